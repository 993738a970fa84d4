"""Requirements: their verdicts, and refusals of those that make no sense."""

from fourfold.messages.text import Text

REQUIREMENTS = Text("Requirements", "요구 조건")
TITLE = Text("{require}", "{require}")
TITLE_OF_MODEL = Text("{require} ({model})", "{require} ({model})")
LINE = Text("{outcome} {title}: {detail}", "{outcome} {title}: {detail}")
VERDICTS = {
    "pass": Text("PASS", "통과"),
    "fail": Text("FAIL", "실패"),
    "inconclusive": Text("INCONCLUSIVE", "판단 보류"),
}
LET_THROUGH = Text("INCONCLUSIVE, allowed", "판단 보류(허용)")

THEN = Text("{first} {second}", "{first} {second}")
VALUE = Text("It is {value}", "값은 {value}")
EXPECTED = Text("Expect {value} on new rows", "새 데이터 기대값은 {value}")
AT_LEAST = Text(
    "{value}, and at least {low} with {level}% confidence.", "{value}이고, {level}% 신뢰수준에서 {low} 이상입니다."
)
AT_MOST = Text(
    "{value}, and at most {high} with {level}% confidence.", "{value}이고, {level}% 신뢰수준에서 {high} 이하입니다."
)
BETWEEN = Text("{value}, but may be {low} to {high}.", "{value}이지만 {low}부터 {high}까지일 수 있습니다.")
NO_BOUNDS = Text("{value}, with {reason}.", "{value}입니다({reason}).")
UNDEFINED = Text("It is undefined: {reason}.", "값이 정의되지 않습니다({reason}).")
ROWS_NEEDED = Text("About {rows:,} rows in all would settle it.", "전체 행이 {rows:,}개쯤 되면 판단할 수 있습니다.")
TOO_CLOSE = Text(
    "It is too near the limit for more rows to be likely to settle it.",
    "기준에 너무 가까워 행을 늘려도 판단하기 어렵습니다.",
)
WORST = {
    "group": Text(
        "{passed:,} of {count:,} groups pass; the worst is {name}.",
        "그룹 {count:,}개 중 {passed:,}개가 통과했고, 가장 나쁜 그룹은 {name}입니다.",
    ),
    "class": Text(
        "{passed:,} of {count:,} classes pass; the worst is {name}.",
        "클래스 {count:,}개 중 {passed:,}개가 통과했고, 가장 나쁜 클래스는 {name}입니다.",
    ),
}

BAD_REQUIREMENT = Text(
    "{require} is no requirement. Write one like 'recall>=0.9', 'recall[cat]>=0.9' or 'recall>=0.9 per group', "
    "in quotes, since a shell takes > for a redirection.",
    "{require} 값은 요구 조건이 아닙니다. 'recall>=0.9', 'recall[cat]>=0.9', 'recall>=0.9 per group'처럼 쓰세요. "
    "셸은 > 기호를 리디렉션으로 읽으므로 따옴표로 감싸야 합니다.",
)
NOTHING_REQUIRED = Text(
    "Give at least one requirement, such as 'recall>=0.9'.", "'recall>=0.9' 같은 요구 조건을 하나 이상 주세요."
)
DELTA_NEEDS_COMPARE = Text(
    "{require} is about a difference between models. Use it with compare.",
    "{require} 조건은 모델 간 차이에 대한 것입니다. compare에서 쓰세요.",
)
OUT_OF_RANGE = Text(
    "The limit in {require} must lie between {low:g} and {high:g}. Write a percentage with its % sign.",
    "{require}의 기준은 {low:g} 이상 {high:g} 이하여야 합니다. 백분율에는 % 기호를 붙이세요.",
)
WRONG_DIRECTION = Text(
    "{require} would let a worse model through, and stop a better one. Use {sign}, or for a range give both limits.",
    "{require} 조건은 나쁜 모델을 통과시키고 좋은 모델을 막습니다. "
    "{sign} 기호를 쓰거나, 범위라면 양쪽 기준을 모두 주세요.",
)
NEEDS_GROUPS = Text(
    "{require} needs groups. Name their column with <<by>>.",
    "{require} 조건에는 그룹이 필요합니다. <<by>> 옵션으로 그룹 열을 지정하세요.",
)
CLASS_AND_SCOPE = Text(
    "{require} names a class, so it cannot also be per group or per class. For one class in every group, make that "
    "class <<positive>>.",
    "{require}처럼 클래스를 지정하면 per group이나 per class를 함께 쓸 수 없습니다. 모든 그룹에서 한 클래스를 보려면 "
    "그 클래스를 <<positive>> 옵션으로 지정하세요.",
)
NOT_PER_CLASS = Text(
    "{name} has no value for each class here. Leave the class out of {require}.",
    "여기서 {name} 지표에는 클래스별 값이 없습니다. {require}에서 클래스를 빼세요.",
)
NO_EXPECTED_VALUE = Text(
    "The thresholds were tuned on these rows, and {name} has no value to expect on new ones. Give <<threshold>> "
    "as a number, or use an average such as f1_micro.",
    "임계값을 이 데이터에서 골랐는데 {name} 지표에는 새 데이터 기대값이 없습니다. <<threshold>> 옵션을 숫자로 주거나 "
    "f1_micro 같은 평균을 쓰세요.",
)

MISTAKES = Text(
    "The {shown} most confident of {count:mistake|mistakes}", "틀린 행 {count:,}개 중 가장 확신한 {shown}개"
)
FIRST_MISTAKES = Text("The first {shown} of {count:mistake|mistakes}", "틀린 행 {count:,}개 중 처음 {shown}개")
SCORE = Text("Score", "점수")
ID_ON_SPARK = Text(
    "Mistakes are not listed on Spark. Leave out <<id>>, or collect the rows first.",
    "Spark에서는 틀린 행을 나열하지 않습니다. <<id>> 옵션을 빼거나 행을 먼저 수집하세요.",
)
GROUPS_AFTER_DROP = Text(
    "A group made only of the {count:row|rows} left out was not judged.",
    "제외한 {count:,}개 행으로만 이루어진 그룹은 판정하지 않았습니다.",
)
