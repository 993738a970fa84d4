"""Refusals and notes about the rows, labels and columns that were given."""

from fourfold.messages.text import Text

ROW = Text("row {row:,} (counting from 0)", "{row:,}번 행(0부터 셈)")
ROWS_FROM = Text("{count:row|rows}, first at {where}", "{count:,}개 행, 첫 위치는 {where}")
SOME_ROWS = Text("some rows", "일부 행")
WITH_ENCODING = Text(
    "{problem} The file was read as {encoding}; if that is wrong, set <<encoding>>.",
    "{problem} 파일은 {encoding} 인코딩으로 읽었습니다. 맞지 않으면 <<encoding>> 옵션을 지정하세요.",
)

# Containers
REPEATED_COLUMNS = Text(
    "{name} has several columns of the same name. Rename them.", "{name}에 이름이 같은 열이 있습니다. 이름을 바꾸세요."
)
NOT_A_FRAME = Text(
    "{name} has type {kind}. Give a data frame, a dict of columns or a file's path.",
    "{name}의 형식이 {kind}입니다. 데이터 프레임, 열의 dict, 파일 경로 중 하나를 주세요.",
)
NOT_A_COLUMN = Text(
    "{name} has type {kind}, and is not a column of rows. Give a list, an array or a series.",
    "{name}의 형식이 {kind}입니다. 행이 담긴 리스트, 배열, 시리즈를 주세요.",
)
NAME_WITHOUT_DATA = Text(
    "{name} is the text '{value}'. To use a column of that name, give the frame or file as <<data>>.",
    "{name}에 문자열 '{value}' 하나만 주었습니다. 열 이름이라면 프레임이나 파일을 <<data>> 옵션으로 주세요.",
)
BAD_SHAPE = Text(
    "{name} has shape {shape}. Give one value per row, or one column per class; flatten anything else.",
    "{name}의 모양이 {shape}입니다. 행마다 값 하나, 또는 클래스마다 열 하나가 되도록 펼쳐 주세요.",
)
ONE_COLUMN_ONLY = Text("{name} takes one column, but got several.", "{name}에는 열을 하나만 줄 수 있습니다.")
TOO_MANY_CELLS = Text(
    "{name} has {rows:row|rows} by {columns:label|labels}, over the limit of {limit:,} cells. "
    "Leave out rare labels, or evaluate fewer rows.",
    "{name}의 크기가 {rows:,}행 × 레이블 {columns:,}개로, 한도인 {limit:,}칸을 넘습니다. "
    "드문 레이블을 빼거나 행을 줄이세요.",
)
INDEXES_DIFFER = Text(
    "{first} and {other} have a different pandas index in {count:row|rows}, first at position {row:,}. "
    "Align them with .reindex(), or pass .to_numpy() if their order is already right.",
    "{first}, {other}의 pandas 인덱스가 {count:,}개 행에서 다릅니다(첫 위치 {row:,}). "
    ".reindex()로 맞추거나, 순서가 이미 맞다면 .to_numpy()를 넘기세요.",
)
LENGTHS_DIFFER = Text(
    "{name} has {size:row|rows}, but {truth} has {rows:,}. Give one value for every row.",
    "행 수가 다릅니다: {name} {size:,}행, {truth} {rows:,}행. 모든 행에 값을 하나씩 주세요.",
)
BATCHES_DIFFER = Text(
    "{name} does not have the same columns in every batch. Give each batch the same shape and names.",
    "{name}의 열 구성이 배치마다 다릅니다. 모든 배치의 모양과 열 이름을 같게 하세요.",
)

# Values
MISSING = Text(
    "{name} is missing (empty, null or NaN) in {count:row|rows}, first at {where}. "
    "Fill them in, or leave them out with <<missing=drop>>.",
    "{name}의 값이 {count:,}개 행에서 비어 있습니다(빈칸, null, NaN). 첫 위치는 {where}입니다. "
    "값을 채우거나 <<missing=drop>> 옵션으로 제외하세요.",
)
MISSING_PRED = Text(
    "{name} is missing (empty, null or NaN) in {count:row|rows}, first at {where}. "
    "Count them as mistakes with <<missing=wrong>>, or leave them out with <<missing=drop>>.",
    "{name}의 값이 {count:,}개 행에서 비어 있습니다(빈칸, null, NaN). 첫 위치는 {where}입니다. "
    "<<missing=wrong>> 옵션으로 오답 처리하거나 <<missing=drop>> 옵션으로 제외하세요.",
)
NEGATIVE = Text(
    "{name} is negative in {count:row|rows}, first {value:g} at {where}. Use 0 or more.",
    "{name}의 값이 {count:,}개 행에서 음수입니다. 첫 값은 {where}의 {value:g}입니다. 0 이상이어야 합니다.",
)
OUT_OF_SCALE = Text(
    "{name} is too large or too small to add up in {count:row|rows}, first {value:g} at {where}. "
    "Rescale it so that its largest value lies between 1e-100 and 1e100.",
    "{name}의 값이 {count:,}개 행에서 너무 크거나 작습니다. 첫 값은 {where}의 {value:g}입니다. "
    "최댓값이 1e-100과 1e100 사이가 되도록 배율을 바꾸세요.",
)
FRACTIONAL_COUNT = Text(
    "{name} is no whole number in {count:row|rows}, first {value:g} at {where}. For fractions use <<weight>>.",
    "{name}의 값이 {count:,}개 행에서 정수가 아닙니다. 첫 값은 {where}의 {value:g}입니다. "
    "소수는 <<weight>> 옵션으로 주세요.",
)
COUNTS_TOO_LARGE = Text(
    "The counts add up to more than 2^53, which cannot be kept exact. Give them as <<weight>>.",
    "개수의 합이 2^53을 넘어 정확히 셀 수 없습니다. <<weight>> 옵션으로 주세요.",
)
NOT_NUMBERS = Text(
    "{name} holds something other than a number in {count:place|places}, first {value} at {where}. "
    "Convert it to numbers; predicted labels belong in <<pred>>.",
    "{name}에 숫자가 아닌 값이 {count:,}개 있습니다. 첫 값은 {where}의 {value}입니다. "
    "숫자로 바꾸세요. 예측 레이블이라면 <<pred>> 옵션으로 주세요.",
)
HUGE_INTEGERS = Text(
    "{name} has integers beyond 2^53, which floats cannot tell apart. Subtract an offset, or give their ranks.",
    "{name}에 2^53을 넘는 정수가 있어 실수로는 구별할 수 없습니다. 기준값을 빼거나 순위로 바꾸세요.",
)
RAGGED_SCORES = Text(
    "The rows of {name} have different lengths. Give every row one score per class.",
    "{name}의 행마다 길이가 다릅니다. 모든 행에 클래스별 점수를 하나씩 주세요.",
)
INFINITE_LOGITS = Text(
    "{name} has a row whose largest logit is infinite, so it has no softmax. Clip the logits, or give probabilities.",
    "{name}에 가장 큰 로짓이 무한대인 행이 있어 softmax를 구할 수 없습니다. 로짓을 제한하거나 확률을 주세요.",
)
NO_ROWS = Text(
    "There are no rows to evaluate. Check the input; rows of weight 0 do not count.",
    "평가할 행이 없습니다. 입력을 확인하세요. 가중치가 0인 행은 세지 않습니다.",
)
ALL_DROPPED = Text(
    "No rows are left: {count:row|rows} had a missing value. Check that the right columns were given.",
    "{count:,}개 행에 빈 값이 있어 남은 행이 없습니다. 열을 제대로 지정했는지 확인하세요.",
)

# Labels
FRACTIONS = Text(
    "{name} has fractions in {count:row|rows}, first {value:g} at {where}. "
    "A fraction is no class label: give probabilities as <<score>>, after the true labels.",
    "{name}의 값이 {count:,}개 행에서 소수입니다. 첫 값은 {where}의 {value:g}입니다. "
    "소수는 클래스 레이블이 될 수 없습니다. 확률은 <<score>> 옵션으로 주세요.",
)
FRACTIONS_IN_FILE = Text(
    "{name} has fractions such as {values} in {rows}. A fraction is no class label: give probabilities as <<score>>.",
    "{name}에 {values} 같은 소수가 있습니다({rows}). 소수는 클래스 레이블이 될 수 없습니다. "
    "확률은 <<score>> 옵션으로 주세요.",
)
FRACTIONS_IN_GRID = Text(
    "{name} has several columns, so it must hold only 0 and 1. Give class probabilities as <<score>>.",
    "{name}에 열이 여러 개이면 0과 1만 담아야 합니다. 클래스별 확률은 <<score>> 옵션으로 주세요.",
)
NOT_INDICATORS = Text(
    "{name} has several columns, so it must hold only 0 and 1, but it has {values}. "
    "Give one column of labels, or a list of labels for each row.",
    "{name}에 열이 여러 개이면 0과 1만 담아야 하는데 {values} 값이 있습니다. "
    "레이블 열 하나, 또는 행마다 레이블 목록을 주세요.",
)
BAD_LABEL = Text(
    "{name} holds a value of type {kind}, which is no label. Use text, whole numbers or true and false.",
    "{name}에 레이블로 쓸 수 없는 값({kind})이 있습니다. 문자열, 정수, 참/거짓을 쓰세요.",
)
MIXED_SHAPES = Text(
    "{name} mixes single labels with lists or other containers. Give every row one label, or every row a list.",
    "{name}에 단일 레이블과 목록이 섞여 있습니다. 모든 행을 레이블 하나로, 또는 모두 목록으로 맞추세요.",
)
REPEATED_IN_ROW = Text(
    "A row of {name} holds the same label twice. If its rows are batches or sequences, join them into one column. "
    "If each is one row's set of labels, use <<task=multilabel>>.",
    "{name}의 한 행에 같은 레이블이 두 번 있습니다. 배치나 시퀀스라면 한 열로 이어 붙이세요. "
    "행마다의 레이블 집합이라면 <<task=multilabel>> 옵션을 쓰세요.",
)
LISTS_AND_INDICATORS = Text(
    "{name} holds 0/1 indicators, while other rows or columns hold labels. Use one form for all; "
    "sets are always labels.",
    "{name}에는 0/1 표시가 있는데 다른 행이나 열에는 레이블이 있습니다. 한 가지 형식으로 맞추세요. "
    "set은 항상 레이블로 읽습니다.",
)
NOT_ONE_HOT = Text(
    "{name} does not have exactly one class in {count:row|rows}. If rows may have several, use <<task=multilabel>>.",
    "{name}의 {count:,}개 행에 클래스가 정확히 하나가 아닙니다. "
    "한 행에 여러 개일 수 있다면 <<task=multilabel>> 옵션을 쓰세요.",
)
NO_LABELS = Text(
    "Every list of labels is empty. Name the possible labels with <<classes>>.",
    "레이블 목록이 모두 비어 있습니다. 가능한 레이블을 <<classes>> 옵션으로 알려 주세요.",
)
TEXT_AND_NUMBERS = Text(
    "{name} mixes text such as {text} with numbers such as {number}. Convert its labels to one type.",
    "{name}에 문자열({text})과 숫자({number})가 섞여 있습니다. 레이블을 한 가지 형식으로 바꾸세요.",
)
TEXT_AGAINST_NUMBERS = Text(
    "{truth} has {true_labels}, but {pred} has {predicted_labels}: text never equals a number. "
    "Convert one to match the other.",
    "{truth}의 값은 {true_labels}, {pred}의 값은 {predicted_labels}입니다. "
    "문자열과 숫자는 같을 수 없으니 한쪽을 변환하세요.",
)
NO_SHARED_LABEL = Text(
    "{truth} has {true_labels}, but {pred} has {predicted_labels}: they share no label. "
    "Spell them alike, or list them all in <<classes>> if every prediction really is wrong.",
    "{truth}의 값은 {true_labels}, {pred}의 값은 {predicted_labels}로 겹치는 레이블이 없습니다. "
    "표기를 맞추세요. 정말 모두 틀린 예측이라면 <<classes>> 옵션에 전부 나열하세요.",
)
LOOKS_LIKE_IDS = Text(
    "{name} has {labels:,} different labels in {rows:row|rows}, so it looks like an ID, a score or free text. "
    "Choose the column of classes, or list them in <<classes>> if these are they.",
    "{name}의 {rows:,}개 행에 서로 다른 레이블이 {labels:,}개입니다. ID나 점수, 자유 문장으로 보입니다. "
    "클래스가 담긴 열을 고르세요. 이 열이 맞다면 <<classes>> 옵션에 나열하세요.",
)
TOO_MANY_CLASSES = Text(
    "{name} has more than {limit:,} different labels, which is the limit. "
    "If it is an ID, choose the column of classes.",
    "{name}의 서로 다른 레이블이 한도인 {limit:,}개를 넘습니다. ID 열이라면 클래스가 담긴 열을 고르세요.",
)
TOO_MANY_GROUPS = Text(
    "<<by>> makes {groups:group|groups}, but with {classes:class|classes} the limit is {limit:,}. "
    "Group by something coarser; for rows that belong together use <<cluster>>.",
    "<<by>> 옵션으로 그룹이 {groups:,}개 생기는데, 클래스가 {classes:,}개일 때 한도는 {limit:,}개입니다. "
    "더 큰 단위로 묶으세요. 서로 관련된 행을 표시하려면 <<cluster>> 옵션을 쓰세요.",
)

# Classes
REPEATED_CLASSES = Text(
    "<<classes>> lists {labels} twice. List each once.", "<<classes>> 옵션에 중복이 있습니다: {labels}."
)
OUTSIDE_CLASSES = Text(
    "{name} has {labels} in {rows}, but the classes are {classes}. "
    "Add what is missing to <<classes>>, or fix the rows.",
    "{name}에 클래스 목록({classes})에 없는 {labels} 값이 있습니다({rows}). "
    "<<classes>> 옵션에 추가하거나 해당 행을 고치세요.",
)
THIRD_CLASS = Text(
    "A binary task has two classes, but there are {count:,}: {classes}. "
    "Fix the labels, or leave out <<task>> to set the positive class against the rest.",
    "이진 분류의 클래스는 둘인데 {count:,}개가 있습니다: {classes}. "
    "레이블을 고치거나, <<task>> 옵션을 빼고 양성 클래스와 나머지를 비교하세요.",
)
MULTICLASS_CONFLICT = Text(
    "<<task=multiclass>> takes no positive class and no single score column. Leave out one or the other.",
    "<<task=multiclass>> 옵션은 양성 클래스나 점수 열 하나와 함께 쓸 수 없습니다. 둘 중 하나를 빼세요.",
)
POSITIVE_IN_MULTILABEL = Text(
    "A multi-label task has no single positive class. Leave out <<positive>>, or give only that label's column.",
    "다중 레이블 분류에는 양성 클래스가 따로 없습니다. <<positive>> 옵션을 빼거나 그 레이블의 열만 주세요.",
)
WHICH_POSITIVE = Text(
    "The classes are {classes}. Say which is positive, the one that a high score points to, with <<positive>>.",
    "클래스는 {classes}입니다. 어느 쪽이 양성(점수가 높을수록 가까운 쪽)인지 <<positive>> 옵션으로 알려 주세요.",
)
ONE_SCORE_MANY_CLASSES = Text(
    "There is one score, but the classes are {classes}. "
    "Name the class that it scores with <<positive>>, or give one score column per class.",
    "점수는 하나인데 클래스는 {classes}입니다. "
    "어느 클래스의 점수인지 <<positive>> 옵션으로 알려 주거나 클래스마다 점수 열을 주세요.",
)
POSITIVE_NOT_FOUND = Text(
    "The positive class {positive} is not among the classes: {classes}. Set <<positive>> to one of them.",
    "양성 클래스 {positive:이/가} 클래스({classes}) 중에 없습니다. <<positive>> 옵션에 이 중 하나를 주세요.",
)
COLUMNS_MATCH_NO_CLASS = Text(
    "The columns of {name} are {columns}, which do not match the classes {classes} by name. "
    "Rename them, or list all classes, any without rows too, in the columns' order with <<classes>>.",
    "{name}의 열 이름({columns})이 클래스({classes})와 맞지 않습니다. "
    "이름을 바꾸거나 <<classes>> 옵션에 열 순서대로 클래스를 나열하세요.",
)
COLUMNS_OUT_OF_ORDER = Text(
    "The columns of {name} are {columns}. Some name a class, but not in the order of the classes {classes}. "
    "Rename the others too, or put <<classes>> in the columns' order.",
    "{name}의 열({columns}) 중 일부가 클래스 이름인데 클래스 순서({classes})와 맞지 않습니다. "
    "나머지 열도 이름을 맞추거나 <<classes>> 옵션을 열 순서대로 쓰세요.",
)
NUMBERED_COLUMNS = Text(
    "The columns of {name} are numbered from 0, and the classes are {classes}, so they could match by name or by "
    "order. For names, use .rename(columns=str); for order, use .to_numpy().",
    "{name}의 열이 0부터 매긴 번호이고 클래스는 {classes}여서, 이름으로 맞출지 순서로 맞출지 알 수 없습니다. "
    "이름이면 .rename(columns=str), 순서이면 .to_numpy()를 쓰세요.",
)
DOUBTFUL_REST = Text(
    "{labels} would count as negative, but looks like a missing value or like the positive class {positive}. "
    "Empty or correct those cells, or list every class in <<classes>> if it is a class of its own.",
    "{labels} 값이 음성으로 계산되는데, 결측값이거나 양성 클래스 {positive}의 다른 표기로 보입니다. "
    "그 칸을 비우거나 고치세요. 별도의 클래스가 맞다면 <<classes>> 옵션에 모든 클래스를 나열하세요.",
)
COLUMNS_AND_CLASSES = Text(
    "{name} has {columns:column|columns}, but there are {count:class|classes}: {classes}. "
    "Give one column per class, and list the classes in the columns' order with <<classes>>.",
    "{name}의 열은 {columns:,}개인데 클래스는 {count:,}개({classes})입니다. "
    "클래스마다 열을 하나씩 주고 <<classes>> 옵션에 열 순서대로 나열하세요.",
)
PREVALENCE_NEEDS_BINARY = Text(
    "<<prevalence>> is the share of positives, so it needs a binary task. Name a class with <<positive>>.",
    "<<prevalence>> 옵션은 양성 비율이므로 이진 분류에서만 쓸 수 있습니다. <<positive>> 옵션으로 클래스를 지정하세요.",
)
PREVALENCE_NEEDS_BOTH = Text(
    "<<prevalence>> needs both positive and negative rows. Add the other class, or leave the option out.",
    "<<prevalence>> 옵션에는 양성과 음성 행이 모두 필요합니다. 다른 클래스의 행을 더하거나 옵션을 빼세요.",
)

# Columns
NO_SUCH_COLUMN = Text(
    "There is no column {name} to use as {role}. The columns are {columns}.",
    "{role}에 쓸 {name} 열이 없습니다. 있는 열은 {columns}입니다.",
)
SEVERAL_FIT = {
    "truth": Text(
        "Each of {fits} could hold the true labels. Choose one with <<truth>>.",
        "실제 레이블일 수 있는 열이 여럿입니다: {fits}. <<truth>> 옵션으로 하나를 고르세요.",
    ),
    "pred": Text(
        "Each of {fits} could hold the predictions. Choose one with <<pred>>.",
        "예측일 수 있는 열이 여럿입니다: {fits}. <<pred>> 옵션으로 하나를 고르세요.",
    ),
    "score": Text(
        "Each of {fits} could hold the scores. Choose one with <<score>>, or name only <<pred>>.",
        "점수일 수 있는 열이 여럿입니다: {fits}. <<score>> 옵션으로 하나를 고르거나 <<pred>> 옵션만 지정하세요.",
    ),
}
NO_TRUTH_COLUMN = Text(
    "Say which column holds the true labels with <<truth>>. The columns are {columns}.",
    "실제 레이블이 담긴 열을 <<truth>> 옵션으로 알려 주세요. 있는 열은 {columns}입니다.",
)
NO_OUTPUT_COLUMN = Text(
    "Name the predicted labels with <<pred>>, or the scores with <<score>>. The columns are {columns}.",
    "예측 레이블은 <<pred>> 옵션으로, 점수는 <<score>> 옵션으로 알려 주세요. 있는 열은 {columns}입니다.",
)
SAME_COLUMN = Text(
    "{columns} is given both as truth and as {role}, which would look perfect. Name two different columns.",
    "{columns} 열을 truth와 {role}에 모두 지정해 완벽한 결과처럼 보이게 됩니다. 서로 다른 열을 지정하세요.",
)
ARRAY_BESIDE_FILE = Text(
    "With a file as <<data>>, {role} must name its columns. Load the file into a frame to mix it with arrays.",
    "<<data>> 옵션이 파일이면 {role}에는 열 이름을 주어야 합니다. 배열과 함께 쓰려면 파일을 프레임으로 읽어 주세요.",
)
PICKED_SCORE_MANY_CLASSES = Text(
    "There are over two classes, so {name} may be the top class's probability, which is no score. "
    "If it does score one class, name the column with <<score>> and the class with <<positive>>.",
    "클래스가 셋 이상이어서 {name} 열이 가장 높은 클래스의 확률일 수 있고, 그렇다면 점수로 쓸 수 없습니다. "
    "한 클래스의 점수가 맞다면 열은 <<score>>, 클래스는 <<positive>> 옵션으로 지정하세요.",
)
PICKED_CONFIDENCE = Text(
    "{name} is 50% or more whichever class is predicted, so it looks like the predicted class's probability, which "
    "a threshold cannot cut. Give the positive class's probability, or name this column with <<score>> to use it.",
    "{name} 열은 어느 클래스를 예측하든 50% 이상이어서 예측한 클래스의 확률로 보이며, 여기에는 임계값을 쓸 수 "
    "없습니다. "
    "양성 클래스의 확률을 주거나, 그래도 쓰려면 <<score>> 옵션으로 지정하세요.",
)

# Notes
LABELS_SHIFTED = Text(
    "{truth} has {true_labels} and {pred} has {predicted_labels}: if these are the same classes numbered "
    "differently, renumber one of them.",
    "{truth}의 값은 {true_labels}, {pred}의 값은 {predicted_labels}입니다. "
    "같은 클래스에 번호만 다르게 붙인 것이라면 번호를 맞추세요.",
)
LABELS_MERGED = Text(
    "Spellings were read as one label ({spellings}); to keep them apart, use <<labels=exact>>.",
    "여러 표기를 한 레이블로 읽었습니다({spellings}). 구별하려면 <<labels=exact>> 옵션을 쓰세요.",
)
CONFIDENCE_LEFT_OUT = Text(
    "{name} was left out: it is 50% or more whichever class is predicted, so it looks like the predicted class's "
    "probability; to use it anyway, name it with <<score>>.",
    "{name} 열은 어느 클래스를 예측하든 50% 이상이어서, 예측한 클래스의 확률로 보고 제외했습니다. "
    "그래도 쓰려면 <<score>> 옵션으로 지정하세요.",
)
CONFIDENCE_USED = Text(
    "{name} is 50% or more whichever class is predicted: if it is the predicted class's probability, "
    "replace it by 1 minus itself on rows predicted negative.",
    "{name}의 값이 어느 클래스를 예측하든 50% 이상입니다. "
    "예측한 클래스의 확률이라면 음성으로 예측한 행에서는 1에서 뺀 값으로 바꾸세요.",
)
