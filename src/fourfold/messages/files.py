"""What is said about reading files."""

from fourfold.messages.text import Text

# What was read, and where a row is.
STANDARD_INPUT = Text("standard input", "표준 입력")
NAMED = Text("{name}", "{name}")
WITH_DETAILS = Text("{name} ({details})", "{name} ({details})")
FILES_MATCHING = Text("{count:file|files} matching {pattern}", "{pattern}에 맞는 파일 {count:,}개")
SEVERAL_FILES = Text("{count:file|files}, {first} to {last}", "{first}부터 {last}까지 파일 {count:,}개")
SEPARATORS = {
    ",": Text("commas", "쉼표로 구분"),
    "\t": Text("tabs", "탭으로 구분"),
    ";": Text("semicolons", "세미콜론으로 구분"),
    "|": Text("vertical bars", "세로줄로 구분"),
    " ": Text("spaces", "공백으로 구분"),
}
OTHER_SEPARATOR = Text("separated by {separator!r}", "{separator!r} 문자로 구분")
PLAIN_QUOTES = Text("quotes as plain text", "따옴표는 일반 문자")
HEADER_ON_LINE = Text("header on line {line}", "머리글은 {line}번째 줄")
HEADER_ON_ROW = Text("header on row {row}", "머리글은 {row}행")
SHEET = Text("sheet {sheet}", "{sheet} 시트")
UNDER_KEY = Text("rows under {key!r}", "{key!r} 아래의 행")
LINE = Text("line {line:,} of {file}", "{file}의 {line:,}번째 줄")
ROW = Text("row {row:,} of {file}", "{file}의 {row:,}번째 행")
RECORD = Text("record {row:,} of {file}", "{file}의 {row:,}번째 레코드")
SHEET_ROW = Text("row {row:,} of sheet {sheet} in {file}", "{file} {sheet} 시트의 {row:,}행")
READ_AS = Text(
    "{error} The text was read as {encoding}; if that is wrong, give <<encoding>>.",
    "{error} 텍스트는 {encoding} 인코딩으로 읽었습니다. 맞지 않으면 <<encoding>> 옵션을 지정하세요.",
)

# Finding and opening.
NO_PATHS = Text("No file was given.", "파일이 지정되지 않았습니다.")
NOT_FOUND = Text(
    "There is no file {path}. Check the name and the folder.", "{path} 파일이 없습니다. 이름과 폴더를 확인하세요."
)
NO_MATCH = Text(
    "No file matches {path}. Check the pattern and the folder.",
    "{path}에 맞는 파일이 없습니다. 패턴과 폴더를 확인하세요.",
)
IS_URL = Text(
    "{path} is an address, and only local files are read. Download it first.",
    "{path:은/는} 주소입니다. 로컬 파일만 읽을 수 있으니 먼저 내려받으세요.",
)
IS_FOLDER = Text(
    "{path} is a folder. Name a file in it, or several with a pattern such as {pattern}.",
    "{path:은/는} 폴더입니다. 그 안의 파일을 지정하거나 {pattern} 같은 패턴을 쓰세요.",
)
GIVEN_TWICE = Text(
    "{path} is given twice, so its rows would count twice. Give it once.",
    "{path:이/가} 두 번 지정되어 행이 중복 집계됩니다. 한 번만 지정하세요.",
)
NOTHING_PIPED = Text(
    "Nothing is piped to standard input. Pipe a table in, or name a file.",
    "표준 입력으로 들어오는 내용이 없습니다. 표를 파이프로 넘기거나 파일을 지정하세요.",
)
CANNOT_OPEN = Text("{file} cannot be read: {cause}.", "{file} 파일을 읽을 수 없습니다: {cause}.")
DAMAGED = Text(
    "{file} is cut off or damaged ({cause}). Copy or export it again.",
    "{file} 파일이 잘렸거나 손상되었습니다({cause}). 다시 복사하거나 내보내세요.",
)
NO_END_MARK = Text("its end mark is missing", "끝 표시가 없음")
EMPTY = Text("{file} is empty. Export it again.", "{file}에 내용이 없습니다. 다시 내보내세요.")
OTHER_FORMAT = Text(
    "{file} is {format}, which is not read. Save the table as CSV, JSON Lines, Parquet or xlsx.",
    "{file:은/는} 읽을 수 없는 {format} 형식입니다. 표를 CSV, JSON Lines, Parquet 또는 xlsx로 저장하세요.",
)
ARCHIVE = Text(
    "{file} is an archive of {count:file|files}. Unpack it, and name the table.",
    "{file:은/는} 파일 {count:,}개가 든 압축 파일입니다. 압축을 풀고 표 파일을 지정하세요.",
)
NOT_TEXT = Text(
    "{file} holds no table that can be read. If it is UTF-16 text, give <<encoding=utf-16-le>>; "
    "otherwise save it as CSV, JSON Lines, Parquet or xlsx.",
    "{file}에서 읽을 수 있는 표를 찾지 못했습니다. UTF-16 텍스트라면 <<encoding=utf-16-le>> 옵션을 지정하고, "
    "아니라면 CSV, JSON Lines, Parquet 또는 xlsx로 저장하세요.",
)
UNKNOWN_ENCODING = Text(
    "{encoding!r} is no text encoding. Give one such as <<encoding=utf-8>> or <<encoding=cp949>>.",
    "{encoding!r:은/는} 텍스트 인코딩이 아닙니다. <<encoding=utf-8>>, <<encoding=cp949>> 등을 지정하세요.",
)
UNDECODABLE = Text(
    "The bytes on {place} are not {encoding} text. "
    "Give the file's own encoding with <<encoding>>, or save it as UTF-8.",
    "{place}의 내용은 {encoding} 텍스트가 아닙니다. <<encoding>> 옵션으로 인코딩을 지정하거나 UTF-8로 저장하세요.",
)
BAD_SEPARATOR = Text(
    "<<separator>> takes one ASCII character that is no quote or line break, or 'tab', not {value!r}.",
    "<<separator>> 옵션에는 따옴표나 줄바꿈이 아닌 ASCII 문자 하나 또는 'tab'을 지정하세요. 받은 값: {value!r}.",
)
BAD_DECIMAL = Text(
    "<<decimal>> takes '.' or ',', not {value!r}.",
    "<<decimal>> 옵션에는 '.' 또는 ','를 지정하세요. 받은 값: {value!r}.",
)
BAD_QUOTES = Text(
    "<<quotes>> takes 'csv' or 'plain', not {value!r}.",
    "<<quotes>> 옵션에는 'csv' 또는 'plain'을 지정하세요. 받은 값: {value!r}.",
)

# Rows and columns.
WHICH_SEPARATOR = Text(
    "The columns of {file} could be split at any of {separators}. Say which with <<separator>>.",
    "{file}의 열 구분자가 {separators} 중 어느 것인지 알 수 없습니다. <<separator>> 옵션으로 지정하세요.",
)
NO_HEADER = Text(
    "The first row, on {place}, looks like data and not like column names: {cells}. "
    "Give <<header>> and name the columns 1, 2, ..., or put a row of names above it.",
    "첫 행({place})이 열 이름이 아니라 데이터로 보입니다: {cells}. "
    "<<header>> 옵션을 주고 열을 1, 2, ...로 지정하거나, 맨 위에 열 이름 행을 넣으세요.",
)
RAGGED = Text(
    "The table has {width:column|columns}, but {place} has {found:,}: {cells}. "
    "Complete or delete that line, put quotes around cells that hold the separator, or give <<separator>>.",
    "표의 열은 {width:,}개인데 {place}에는 칸이 {found:,}개입니다: {cells}. "
    "그 줄을 채우거나 지우고, 구분자가 든 칸은 따옴표로 감싸세요. 구분자가 틀렸다면 <<separator>> 옵션을 지정하세요.",
)
STRAY_QUOTE = Text(
    "A quote opens on {place} and does not close at the end of a cell. "
    "Fix it, or give <<quotes=plain>> if quotes in this file are ordinary text.",
    "{place}에서 열린 따옴표가 칸 끝에서 닫히지 않습니다. "
    "그 줄을 고치거나, 따옴표가 일반 문자라면 <<quotes=plain>> 옵션을 지정하세요.",
)
SWALLOWED_ROWS = Text(
    "A quote on {place} joins {lines:,} lines that each look like a row. "
    "Give <<quotes=plain>> if they are rows, or <<quotes=csv>> if they are one cell.",
    "{place}의 따옴표가 각각 한 행으로 보이는 {lines:,}개 줄을 하나로 묶습니다. "
    "각각이 행이면 <<quotes=plain>>, 한 칸이면 <<quotes=csv>> 옵션을 지정하세요.",
)
TOTALS_ROW = Text(
    "The last row, on {place}, looks like totals and not like data: {cells}. Delete it, or move it up if it is data.",
    "마지막 행({place})이 데이터가 아니라 합계로 보입니다: {cells}. 그 행을 지우세요. 데이터가 맞다면 위로 옮기세요.",
)
SECOND_HEADER = Text(
    "The row under the column names, on {place}, looks like units or more names, not like data: {cells}. "
    "Delete it, or move it down if it is data.",
    "열 이름 바로 아래 행({place})이 데이터가 아니라 단위나 또 다른 열 이름으로 보입니다: {cells}. "
    "그 행을 지우세요. 데이터가 맞다면 아래로 옮기세요.",
)
NO_COLUMN = Text(
    "{file} has no column {column!r}. It has {columns}.", "{file}에 {column!r} 열이 없습니다. 있는 열: {columns}."
)
SAME_NAME = Text(
    "{file} has {count:,} columns named {column!r}. Rename all but one.",
    "{file}에 이름이 {column!r}인 열이 {count:,}개 있습니다. 하나만 남기고 이름을 바꾸세요.",
)
COLUMNS_DIFFER = Text(
    "{file} and {first} have different columns: only one of them has {columns}. "
    "Give files with the same columns, in any order.",
    "{file} 파일과 {first} 파일의 열이 다릅니다. "
    "한쪽에만 있는 열: {columns}. 열이 같은 파일들을 지정하세요(순서는 무관).",
)

# Workbooks and JSON.
WHICH_SHEET = Text(
    "{file} has several sheets with data: {sheets}. Choose one with <<sheet>>.",
    "{file}에 데이터가 있는 시트가 여러 개입니다: {sheets}. <<sheet>> 옵션으로 하나를 고르세요.",
)
NO_SHEET = Text(
    "{file} has no sheet {sheet!r}. It has {sheets}.", "{file}에 {sheet!r} 시트가 없습니다. 있는 시트: {sheets}."
)
NOT_A_WORKBOOK = Text(
    "<<sheet>> is for workbooks, and {file} is none. Leave it out.",
    "<<sheet>> 옵션은 통합 문서용인데 {file:은/는} 통합 문서가 아닙니다. 이 옵션을 빼세요.",
)
LOCKED = Text(
    "{file} is locked with a password. Save a copy without one.",
    "{file}에 암호가 걸려 있습니다. 암호 없는 사본을 저장하세요.",
)
BAD_JSON = Text(
    "The JSON on {place} is not valid ({cause}). Fix it, or export the file again.",
    "{place}의 JSON이 올바르지 않습니다({cause}). 그 줄을 고치거나 파일을 다시 내보내세요.",
)
MORE_FOLLOWS = Text("more follows the first value", "첫 값 뒤에 내용이 더 있음")
RECORD_WIDTH = Text(
    "The table has {width:column|columns}, but {place} has {found:,}. Give every row one value per column.",
    "표의 열은 {width:,}개인데 {place}의 값은 {found:,}개입니다. 모든 행에 열마다 값이 하나씩 있어야 합니다.",
)
NOT_AN_OBJECT = Text(
    'Each row must be a JSON object such as {{"label": 1, "score": 0.9}}, and {place} is none.',
    '각 행은 {{"label": 1, "score": 0.9}} 같은 JSON 객체여야 하는데 {place:은/는} 그렇지 않습니다.',
)
KEY_TWICE = Text(
    "The key {key!r} occurs twice in one object of {file}. Keep one.",
    "{file}의 한 객체에 {key!r} 키가 두 번 나옵니다. 하나만 남기세요.",
)
WHICH_LIST = Text(
    "{file} holds several lists of rows: {keys}. Save the one you mean in a file of its own.",
    "{file}에 행 목록이 여러 개 있습니다: {keys}. 평가할 목록만 따로 저장하세요.",
)
UNEQUAL_LISTS = Text(
    "The lists in {file} differ in length: {first!r} has {first_length:,} values and {other!r} has {length:,}. "
    "Give every column one value per row.",
    "{file}의 목록 길이가 서로 다릅니다. {first!r}: {first_length:,}개, {other!r}: {length:,}개. "
    "모든 열에 행마다 값이 하나씩 있어야 합니다.",
)

# Cells.
NOT_A_NUMBER = Text(
    "Column {column!r} must hold numbers, but has {value} on {place}. Correct that cell, or empty it.",
    "{column!r} 열에는 숫자가 있어야 하는데 {place}의 값은 {value}입니다. 그 칸을 고치거나 비우세요.",
)
WHICH_DECIMAL = Text(
    "In column {column!r}, {value} on {place} could have a decimal mark or a thousands mark. "
    "Give <<decimal=,>> if decimals follow a comma, or <<decimal=.>> if they follow a point.",
    "{column!r} 열 {place}의 값 {value}에 든 기호가 소수점인지 천 단위 구분인지 알 수 없습니다. "
    "소수점이 쉼표이면 <<decimal=,>>, 마침표이면 <<decimal=.>> 옵션을 지정하세요.",
)
ERROR_CELL = Text(
    "Column {column!r} has the spreadsheet error {value} on {place}. Fix the formula, or empty that cell.",
    "{column!r} 열 {place}에 스프레드시트 오류 값이 있습니다: {value}. 수식을 고치거나 그 칸을 비우세요.",
)
LISTS_AND_VALUES = Text(
    "Column {column!r} mixes lists with single values, as {value} on {place} shows. "
    "Write every cell as a list, or none.",
    "{column!r} 열에 목록과 단일 값이 섞여 있습니다({place}: {value}). "
    "모든 칸을 목록으로 쓰거나 모두 단일 값으로 쓰세요.",
)
LIST_LENGTH = Text(
    "The lists in column {column!r} have {width:number|numbers}, but the one on {place} has {found:,}. "
    "Give every row one number per class.",
    "{column!r} 열의 목록에는 숫자가 {width:,}개씩 있는데 {place}에는 {found:,}개입니다. "
    "행마다 클래스별로 숫자 하나씩을 넣으세요.",
)
WRONG_TYPE = Text(
    "Column {column!r} holds {type}, which cannot be used here (see {place}). Name another column.",
    "{column!r} 열의 자료형({type})은 여기에 쓸 수 없습니다({place} 참고). 다른 열을 지정하세요.",
)
GROUPS_MAY_DIFFER = Text(
    "{name} has names that differ only in case, width or a final period: {spellings}. Use <<labels=merge>> to read "
    "such names as one group, or <<labels=exact>> to keep them, and such labels, apart.",
    "{name} 열에 대소문자, 전각 여부, 끝의 마침표만 다른 이름이 있습니다: {spellings}. 한 그룹으로 읽으려면 "
    "<<labels=merge>>, 그룹과 레이블 모두 표기대로 구별하려면 <<labels=exact>> 옵션을 쓰세요.",
)
SPELLINGS_MAY_DIFFER = Text(
    "The labels {spellings} differ only in case, width or a final period, and may be different classes. "
    "Give <<labels=merge>> if they are the same, or <<labels=exact>> if they differ.",
    "레이블 {spellings:은/는} 대소문자, 전각·반각, 끝의 마침표만 달라서 서로 다른 클래스인지 알 수 없습니다. "
    "같은 클래스이면 <<labels=merge>>, 다른 클래스이면 <<labels=exact>> 옵션을 지정하세요.",
)

# Limits.
TOO_MANY_COLUMNS = Text(
    "{file} has more than {limit:,} columns, which is the limit. Save only the columns that you need.",
    "{file}의 열이 한도인 {limit:,}개를 넘습니다. 필요한 열만 저장하세요.",
)
LINE_TOO_LONG = Text(
    "The row on {place} is longer than {limit:,} bytes, which is the limit. Save the table with one row per line.",
    "{place}의 행이 한도인 {limit:,}바이트보다 깁니다. 한 줄에 한 행씩 저장하세요.",
)
TOO_DEEP = Text(
    "The JSON on {place} is nested more than {limit} levels deep, which is the limit. "
    "Save only the keys that you need.",
    "{place}의 JSON이 한도인 {limit}단계보다 깊게 중첩되어 있습니다. 필요한 키만 저장하세요.",
)
TOO_BIG = Text(
    "{file} unpacks to more than {limit:,} bytes, the limit for a format that is read whole. "
    "Save it as CSV, JSON Lines or Parquet, which have no such limit.",
    "{file}의 크기(압축을 푼 기준)가 한 번에 읽는 형식의 한도인 {limit:,}바이트를 넘습니다. "
    "크기 제한이 없는 CSV, JSON Lines 또는 Parquet로 저장하세요.",
)
TOO_MANY_CELLS = Text(
    "A sheet in {file} spans more than {limit:,} cells, which is the limit. "
    "Delete stray cells far from the table, or save it as CSV.",
    "{file}의 시트 범위가 한도인 {limit:,}칸을 넘습니다. 표에서 멀리 떨어진 칸을 지우거나 CSV로 저장하세요.",
)
