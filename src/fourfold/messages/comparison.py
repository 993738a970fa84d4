"""The words of a comparison, and its refusals."""

from fourfold.messages.text import Text

TITLE = Text("Model comparison", "모델 비교")
SAME_ROWS = Text("All models were given on the same rows.", "모든 모델의 예측을 같은 행에서 읽었습니다.")
BY_POSITION = Text("Rows are paired by position.", "행은 순서대로 짝지었습니다.")
BY_ID = Text("Rows are paired by {column}.", "행은 {column} 열로 짝지었습니다.")
SOURCES = Text("{sources}", "{sources}")
OF_MODEL = Text("{model}: {text}", "{model}: {text}")
BASELINE = Text("The baseline is {model}.", "기준 모델은 {model}입니다.")
AGAINST = Text("{model} against {baseline}", "{baseline} 대비 {model}")
DIFFERENCE = Text("Difference", "차이")
DIFFERENCE_IN_SHORT = Text("Diff.", "차이")
UNDEFINED = Text("undefined", "정의 안 됨")
VERDICT = Text("Verdict", "판정")
VERDICTS = {
    "better": Text("better", "개선"),
    "worse": Text("worse", "악화"),
    "different": Text("different", "다름"),
    "cannot tell": Text("cannot tell", "판단 불가"),
}
FOUND = {
    "better": Text("Better: {metrics}.", "나아진 지표: {metrics}."),
    "worse": Text("Worse: {metrics}.", "나빠진 지표: {metrics}."),
    "different": Text("Different: {metrics}.", "달라진 지표: {metrics}."),
}
HEADLINES = {
    "better": Text(
        "‘{model}’ is better than ‘{baseline}’ on {better} of {count} metrics, and shown worse on none.",
        "‘{model}’ 모델은 ‘{baseline}’보다 지표 {count}개 중 {better}개가 낫고, 나빠졌다고 확인된 지표는 없습니다.",
    ),
    "worse": Text(
        "‘{model}’ is worse than ‘{baseline}’ on {worse} of {count} metrics, and shown better on none.",
        "‘{model}’ 모델은 ‘{baseline}’보다 지표 {count}개 중 {worse}개가 나쁘고, 나아졌다고 확인된 지표는 없습니다.",
    ),
    "mixed": Text(
        "‘{model}’ is better than ‘{baseline}’ on {better} of {count} metrics, and worse on {worse}.",
        "‘{model}’ 모델은 ‘{baseline}’보다 지표 {count}개 중 {better}개가 낫고 {worse}개가 나쁩니다.",
    ),
    "neither": Text(
        "These rows cannot tell whether ‘{model}’ is better than ‘{baseline}’.",
        "이 데이터로는 ‘{model}’ 모델이 ‘{baseline}’보다 나은지 알 수 없습니다.",
    ),
}
NOTHING_FOUND = Text(
    "These rows cannot tell the two apart on any metric, which does not show that they are equal.",
    "이 데이터로는 어느 지표에서도 두 모델을 구별할 수 없습니다. 성능이 같다는 뜻은 아닙니다.",
)
HOLM = Text(
    "Each metric's p-values and verdicts are adjusted for {count} comparisons by Holm's method. Intervals are not.",
    "지표마다 p값과 판정은 비교 {count}개에 대해 Holm 방법으로 보정했습니다. 구간은 보정하지 않았습니다.",
)
CROSS_FITTED = Text(
    "Thresholds were tuned on these rows, so metrics marked * are those to expect on new rows, and their tests allow "
    "for the tuning.",
    "임계값을 이 데이터에서 골랐으므로 * 표시한 지표는 새 데이터에서의 기대값이며, "
    "검정에도 임계값 선택의 영향을 반영했습니다.",
)
AUC_TESTED_BY = Text("AUC is compared by {test}.", "AUC 비교 방법: {test}.")
AUC_TESTS = {
    "delong": Text("DeLong's paired test", "DeLong 대응 검정"),
    "delong-pooled": Text("DeLong's paired test with a pooled variance", "합동 분산을 쓴 DeLong 대응 검정"),
    "obuchowski": Text("Obuchowski's test for clusters", "군집 자료용 Obuchowski 검정"),
    "obuchowski-pooled": Text("Obuchowski's test with a pooled variance", "합동 분산을 쓴 Obuchowski 검정"),
    "bootstrap": Text("a paired bootstrap", "대응 부트스트랩"),
}
NO_TEST = Text("Not tested ({reason}): {metrics}.", "검정하지 못한 지표({reason}): {metrics}.")
EACH_ALONE = Text("Each model alone, with its {interval}", "모델별 값과 {interval}")
OVERLAP_IS_NO_TEST = Text(
    "These intervals can overlap where the paired test shows a difference.",
    "이 구간들이 겹쳐도 대응 검정에서는 차이가 확인될 수 있습니다.",
)
CHANGES = Text(
    "{model} fixed {fixed:row|rows} and broke {broken:,}",
    "{model}: 새로 맞힌 행 {fixed:,}개, 새로 틀린 행 {broken:,}개",
)
CHANGE = {"fixed": Text("Fixed", "새로 맞힘"), "broken": Text("Broken", "새로 틀림")}
DETAILS = Text("Each model alone, and what changed", "모델별 값과 달라진 행")
CHANGE_COLUMN = Text("Change", "변화")
ROW = Text("Row", "행 번호")
MORE_CLASSES = Text(
    "These are the {shown} classes, of {count:,}, with the most broken rows.",
    "클래스 {count:,}개 중 새로 틀린 행이 가장 많은 {shown}개입니다.",
)
FIRST_CHANGES = Text("The first rows that {model} broke and fixed", "{model}에서 달라진 행(처음 몇 개)")
ID_LISTS_ROWS = Text(
    "To list those rows, name their IDs with <<id>>.", "해당 행을 보려면 <<id>> 옵션으로 ID 열을 지정하세요."
)
GROUPS = Text("{metric} of {model} by group, worst difference first", "{model}의 그룹별 {metric}(차이가 나쁜 순)")
GROUPS_ADJUSTED = Text(
    "The p-values are adjusted for the number of groups, by Holm's method.",
    "p값은 그룹 수에 대해 Holm 방법으로 보정했습니다.",
)
MORE_GROUPS = Text("These are {shown} of {count:,} groups.", "그룹 {count:,}개 중 {shown}개입니다.")
STAR = Text("* expected on new rows", "* 새 데이터 기대값")
CURVES = Text("Curves", "곡선")
DOTS = Text("Each dot is where a model predicts now.", "점은 각 모델의 현재 예측 위치입니다.")
FIRST_CURVES = Text("These are the first {shown} of {count} models.", "모델 {count}개 중 처음 {shown}개입니다.")

TWO_MODELS = Text(
    "Give two or more models: repeat <<score>>, <<logits>> or <<pred>> on the command line, or in Python give it a "
    "dict such as {{'old': a, 'new': b}}. For a file for each model, give the files and <<id>>.",
    "모델을 둘 이상 주세요. 명령줄에서는 <<score>>, <<logits>>, <<pred>> 옵션을 반복하고, 파이썬에서는 "
    "{{'old': a, 'new': b}} 같은 딕셔너리를 주면 됩니다. 모델마다 파일이 따로 있으면 파일들과 <<id>> 옵션을 주세요.",
)
NEEDS_ID = Text(
    "Each file or frame would be one model, and their rows may be in different orders. Name the column that pairs "
    "them with <<id>>.",
    "파일이나 프레임 하나가 모델 하나인데, 행 순서가 서로 다를 수 있습니다. "
    "행을 짝지을 열을 <<id>> 옵션으로 지정하세요.",
)
NAMES_DO_NOT_FIT = Text(
    "<<names>> has {names}, for {count:model|models}. Give one different name for each model's column or file.",
    "모델은 {count:,}개인데 <<names>> 옵션은 {names}입니다. 모델의 열이나 파일마다 서로 다른 이름을 하나씩 주세요.",
)
COLUMNS_FOR_SOURCES = Text(
    "Each file or frame is one model, so {role} takes column names.",
    "파일이나 프레임 하나가 모델 하나이므로 {role}에는 열 이름을 주세요.",
)
WHICH_BASELINE = Text(
    "Scores and labels are given for different models, so none is first. Name one of {models} as <<baseline>>.",
    "모델마다 점수와 레이블이 섞여 있어 첫 번째 모델을 정할 수 없습니다. "
    "{models} 중 하나를 <<baseline>> 옵션으로 지정하세요.",
)
NO_SUCH_MODEL = Text("{model} is not one of the models {models}.", "{model} 모델은 없습니다. {models} 중에서 고르세요.")
WHICH_MODEL = Text(
    "Several models are compared with the baseline. Name one of {models}.",
    "기준 모델과 비교한 모델이 여럿입니다. {models} 중 하나를 지정하세요.",
)
TASKS_DIFFER = Text(
    "The models' classes differ: {first} against {other}. List all the classes as <<classes>>.",
    "모델의 클래스가 서로 다릅니다({first} / {other}). <<classes>> 옵션에 모든 클래스를 나열하세요.",
)
REPEATED_IDS = Text(
    "{column} repeats {count:ID|IDs}, in {rows:row|rows}, such as {examples}. Give each row its own ID; rows that "
    "only belong together are a <<cluster>>.",
    "{column} 열에서 ID {count:,}개가 {rows:,}개 행에 중복됩니다(예: {examples}). 행마다 고유한 ID를 주세요. "
    "같은 대상에 속한 행들은 <<cluster>> 옵션으로 묶습니다.",
)
ONLY_IN = Text(
    "{count:ID is|IDs are} only in {model}, such as {examples}", "{model}에만 있는 ID {count:,}개(예: {examples})"
)
NONE_ONLY_IN = Text("0 IDs are only in {model}", "{model}에만 있는 ID 0개")
MODELS_IN_EVERY_FILE = Text(
    "Each file is one model, yet every file has the columns {columns}. If those are the models, give just one file. "
    "If they are one model's classes: {problem}",
    "파일 하나가 모델 하나인데 모든 파일에 {columns} 열이 다 있습니다. 이 열들이 서로 다른 모델이라면 파일을 하나만 "
    "주세요. 한 모델의 클래스별 열이라면: {problem}",
)
IDS_DIFFER = Text(
    "The models do not cover the same rows: {first}; {other}. Predict the same rows with each model.",
    "모델이 다룬 행이 서로 다릅니다: {first}, {other}. 모든 모델이 같은 행을 예측하게 하세요.",
)
DISAGREE = Text(
    "{name} differs between {first} and {other} in {count:row|rows}, such as ID {examples}. Check that both come from "
    "the same version of the data.",
    "{first}, {other}의 {name} 값이 {count:,}개 행에서 다릅니다(예: ID {examples}). 같은 버전의 데이터인지 확인하세요.",
)
