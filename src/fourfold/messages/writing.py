"""Refusals about files that are written, and the headings of the Markdown report."""

from fourfold.messages.text import Text

UNKNOWN_FORMAT = Text(
    "The name {path} does not say what to write. End it with one of {formats}.",
    "{path} 이름으로는 저장할 형식을 알 수 없습니다. 확장자를 {formats} 중 하나로 하세요.",
)
FORMAT_NOT_OFFERED = Text(
    "This result cannot be written as {format}. End the name with one of {formats}.",
    "이 결과는 {format} 형식으로 저장할 수 없습니다. 확장자를 {formats} 중 하나로 하세요.",
)
IS_INPUT = Text(
    "{path} is a file that is being evaluated, and writing would destroy it. Choose another name.",
    "{path} 파일은 평가할 입력이어서 덮어쓰면 데이터가 사라집니다. 다른 이름을 쓰세요.",
)
NO_FOLDER = Text(
    "Cannot write {path}, because its folder does not exist. Make the folder, or choose another.",
    "폴더가 없어 {path} 파일을 저장할 수 없습니다. 폴더를 만들거나 다른 폴더를 고르세요.",
)
NOT_A_FILE = Text(
    "{path} is a folder or a device, not a file. Choose another name.",
    "{path} 경로는 파일이 아니라 폴더나 장치입니다. 다른 이름을 쓰세요.",
)
READ_ONLY = Text(
    "{path} is read-only. Choose another place, or allow writing there.",
    "{path} 경로는 읽기 전용입니다. 다른 곳을 고르거나 쓰기 권한을 주세요.",
)
CANNOT_WRITE = Text(
    "Cannot write {path}: {cause}. If another program has it open, close that; or choose another place.",
    "{path} 파일을 저장할 수 없습니다({cause}). 다른 프로그램에서 열려 있으면 닫고, 아니면 다른 곳을 고르세요.",
)

EVALUATION = Text("Evaluation", "평가 결과")
MEANING = Text("Meaning", "뜻")
REQUIREMENT_COLUMNS = (Text("Requirement", "조건"), Text("Verdict", "판정"), Text("Why", "근거"))
