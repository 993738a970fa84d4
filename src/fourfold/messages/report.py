"""The words of a report, in every view."""

from fourfold.messages.text import Text

READ = Text("Read {rows:row|rows}.", "{rows:,}개 행을 읽었습니다.")
READ_FROM = Text("Read {rows:row|rows} from {source}.", "{source}에서 {rows:,}개 행을 읽었습니다.")
COLUMNS = Text("Columns: {roles}.", "사용한 열: {roles}.")
ROLE_COLUMNS = Text("{role} {columns}", "{role} {columns}")
ROLES = {
    "truth": Text("truth", "실제"),
    "pred": Text("prediction", "예측"),
    "score": Text("score", "점수"),
    "logits": Text("logits", "로짓"),
    "weight": Text("weight", "가중치"),
    "count": Text("count", "개수"),
    "cluster": Text("cluster", "군집"),
    "by": Text("group", "그룹"),
    "id": Text("ID", "ID"),
    "cost_fp": Text("cost of an FP", "FP 비용"),
    "cost_fn": Text("cost of an FN", "FN 비용"),
}
CLASSES = Text("The task is {task}, with {count:class|classes}.", "클래스가 {count:,}개인 {task} 분류입니다.")
POSITIVE = Text(
    "The positive class is {label} ({count}, or {share}).", "양성 클래스는 {label}입니다({count}개, {share})."
)
POSITIVE_AGAINST_REST = Text(
    "The positive class is {label} ({count}, or {share}), against all the others: {rest}.",
    "양성 클래스는 {label}({count}개, {share})이고 나머지({rest})는 모두 음성입니다.",
)
COUNTED = Text("By their counts, the rows stand for {count:,}.", "개수를 반영하면 모두 {count:,}개입니다.")
FROM_LOGITS = Text("The logits were turned into probabilities.", "로짓은 확률로 바꾸었습니다.")
DROPPED = Text("Left out {count:row|rows} with a missing value.", "빈 값이 있는 {count:,}개 행은 제외했습니다.")
BLANK = Text(
    "Counted {count:blank prediction|blank predictions} as wrong.", "빈 예측 {count:,}개는 오답으로 처리했습니다."
)
CLUSTERS = Text("Intervals allow for {count:cluster|clusters}.", "구간에는 군집 {count:,}개를 반영했습니다.")
WEIGHTED = Text("Counts are sums of weights.", "개수는 가중치의 합입니다.")
RESTATED = Text(
    "Counts and metrics are restated for {count} positives.", "개수와 지표는 양성 비율 {count} 기준으로 환산했습니다."
)

FROM_PREDICTIONS = Text("The matrix comes from the predicted labels", "오차행렬은 예측 레이블로 구했습니다")
FROM_TOP_SCORE = Text(
    "Each row is predicted as its highest-scoring class", "행마다 점수가 가장 높은 클래스로 예측했습니다"
)
THRESHOLD = Text("Threshold: score >= {value} is positive ({why})", "임계값: 점수 >= {value}이면 양성({why})")
THRESHOLD_PER_CLASS = Text("Threshold: one for each class ({why})", "임계값: 클래스마다 따로 정함({why})")
DEFAULT_FOR = {
    "probability": Text("the default for probabilities", "확률의 기본값"),
    "logit": Text("the default for logits", "로짓의 기본값"),
}
AS_GIVEN = Text("as given", "지정한 값")
APART = Text("{why}, found without these rows", "{why}, 이 데이터 없이 선택")
LOWEST_COST = Text("lowest cost", "비용 최소")
MEETS = Text("chosen for {goal}", "{goal} 조건")
BEST = Text("best {metric}", "{metric} 최적")
NO_PROBABILITIES = Text(
    "That goal is the default for scores that are no probabilities.", "확률이 아닌 점수에는 이 목표가 기본값입니다."
)
GUARANTEED = Text(
    "It meets that on the population with {confidence}% confidence.",
    "모집단에서도 {confidence}% 신뢰수준으로 이 조건을 만족합니다.",
)
SMOOTHED = Text("It was chosen from smoothed score distributions.", "평활한 점수 분포에서 골랐습니다.")
TIES = Text(
    "It is the highest of {count:,} that tie: {ties}.", "성능이 같은 임계값 {count:,}개({ties}) 중 가장 높은 값입니다."
)
COSTS = Text(
    "Total cost: {total} here and {expected} expected, against {flag_all} for flagging all and {flag_none} for "
    "flagging nothing.",
    "총비용은 {total}(기대값 {expected})입니다. 모두 양성으로 하면 {flag_all}, 모두 음성으로 하면 {flag_none}입니다.",
)

MATRIX = Text("Confusion matrix", "오차행렬")
TRUE_BY_PREDICTED = Text("true ↓  predicted →", "실제 ↓  예측 →")
TRUE = Text("True", "실제")
PREDICTED = Text("Predicted", "예측")
NO_ANSWER = Text("(blank)", "(빈 값)")
METRIC = Text("Metric", "지표")
VALUE = Text("Value", "값")
HERE = Text("These rows", "이 데이터")
EXPECTED = Text("Expected on new", "새 데이터 기대값")
INTERVAL = Text("{level}% interval", "{level}% 구간")
UNDEFINED = Text("undefined: {reason}", "정의되지 않음: {reason}")
UNDEFINED_METRIC = Text("{metric} is undefined: {reason}.", "{metric:은/는} 정의되지 않습니다: {reason}.")
NOTES = Text("Notes", "참고")
CLASS = Text("Class", "클래스")
ROWS = Text("Rows", "행")
PER_CLASS = Text("Each class against the rest", "클래스별 결과")
WORST_CLASSES = Text("The {shown} worst of {count:,} classes, by F1", "클래스 {count:,}개 중 F1이 가장 낮은 {shown}개")
CONFUSIONS = Text("The commonest confusions", "가장 잦은 혼동")
GROUPS = Text("Groups, worst F1 first", "그룹별 결과(F1이 낮은 순)")
WORST_GROUPS = Text("The {shown} worst of {count:,} groups, by F1", "그룹 {count:,}개 중 F1이 가장 낮은 {shown}개")
THRESHOLD_COLUMN = Text("Threshold", "임계값")
NEARBY = Text(
    "Lower thresholds find more positives, and raise more false alarms",
    "임계값을 낮추면 양성을 더 찾지만 오탐도 늘어납니다",
)
