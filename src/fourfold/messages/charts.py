"""The words on charts, and refusals about them."""

from fourfold.messages.text import Text

_INSTALL = Text(
    "Install Noto Sans CJK or NanumGothic (on Debian or Ubuntu: apt install fonts-nanum), then draw it again.",
    "Noto Sans CJK나 나눔고딕을 설치한 뒤(데비안·우분투: apt install fonts-nanum) 다시 그리세요.",
)
NO_HANGUL_FONT = Text(
    "No installed font has Hangul, so this chart would show empty boxes. {install}",
    "한글 글꼴이 없어 차트의 글자가 빈 네모로 나오게 됩니다. {install}",
)(install=_INSTALL)
NO_FONT = Text(
    "No installed font has {characters}, so the chart shows their codes. Install a Noto font for that script.",
    "{characters} 문자가 든 글꼴이 없어 차트에 문자 코드로 표시합니다. 해당 문자용 Noto 글꼴을 설치하세요.",
)
MATRIX_NEEDS_CLASS = Text(
    "In a multi-label task each class has its own matrix. Name one of {classes}.",
    "다중 레이블 분류에서는 오차행렬이 클래스마다 따로 있습니다. {classes} 중 하나를 지정하세요.",
)
NO_GROUPS = Text(
    "This evaluation has no groups. Name their column with <<by>>.",
    "이 평가에는 그룹이 없습니다. <<by>> 옵션으로 그룹 열을 지정하세요.",
)
NOT_BY_THRESHOLD = Text(
    "{name} does not depend on the threshold. Choose metrics of the counts, such as precision, recall or f1.",
    "{name} 지표는 임계값에 따라 달라지지 않습니다. precision, recall, f1처럼 개수로 구하는 지표를 고르세요.",
)
NOT_BY_CLASS = Text(
    "With one score, {name} has a single value, not one per class. Choose a metric of the counts, such as f1.",
    "점수가 하나일 때 {name} 지표는 클래스별 값이 없습니다. f1처럼 개수로 구하는 지표를 고르세요.",
)
BAD_MOST = Text(
    "<<most>> must be a whole number from 1 to {limit:,}, not {value}.",
    "<<most>> 옵션은 1 이상 {limit:,} 이하의 정수여야 하는데 {value}입니다.",
)

TWO_LINES = Text("{title}\n{detail}", "{title}\n{detail}")
AGAINST_REST = Text("{label} against the rest", "{label} 대 나머지")
WORST_CLASSES = Text("the {shown} worst of {count:,} classes", "클래스 {count:,}개 중 가장 나쁜 {shown}개")
WORST_GROUPS = Text("the {shown} worst of {count:,} groups", "그룹 {count:,}개 중 가장 나쁜 {shown}개")
MOST_CONFUSED = Text("the {shown} most confused of {count:,} classes", "클래스 {count:,}개 중 혼동이 잦은 {shown}개")
OTHERS = Text("({count:,} others)", "(그 외 {count:,}개)")
ABSENT = Text("(without it)", "(없음)")
REST = Text("(the rest)", "(나머지)")
MATRIX = {
    None: Text("Confusion matrix", "오차행렬"),
    "true": Text("Share of each true class", "오차행렬(실제 기준 비율)"),
    "pred": Text("Share of each predicted class", "오차행렬(예측 기준 비율)"),
    "all": Text("Share of all rows", "오차행렬(전체 대비 비율)"),
}

ROC = Text("ROC curve", "ROC 곡선")
FPR_AXIS = Text("False positive rate (1 − specificity)", "거짓 양성률(1 − 특이도)")
TPR_AXIS = Text("Recall (true positive rate)", "재현율(참 양성률)")
CHANCE = Text("Chance", "무작위 추측")
PR = Text("Precision-recall curve", "정밀도-재현율 곡선")
BASELINE = Text("Chance: {share} are positive", "무작위 추측: 양성 비율 {share}")
AT_THRESHOLD = Text("Threshold {value}", "임계값 {value}")
AS_PREDICTED = Text("As predicted", "현재 예측")
AT_OWN_THRESHOLD = Text("Each at its own threshold", "각자의 임계값")
BY_THRESHOLD = Text("Metrics at each threshold", "임계값에 따른 지표")
LOGIT_THRESHOLD = Text("Threshold (logit)", "임계값(로짓)")
SCORES = Text("Scores by true class", "실제 클래스별 점수 분포")
SCORE_AXIS = Text("Score", "점수")
LOGIT_AXIS = Text("Score (logit)", "점수(로짓)")
SHARE_OF_CLASS = Text("Share of the class", "클래스 내 비율")
CALIBRATION = Text("Calibration", "보정 곡선")
PREDICTED_PROBABILITY = Text("Predicted probability", "예측 확률")
OBSERVED_SHARE = Text("Share that is truly positive", "실제 양성 비율")
ISOTONIC = Text("Isotonic fit", "등위 회귀 적합")
CALIBRATED = Text("Perfect calibration", "완벽한 보정")
DECISION = Text("Decision curve", "결정 곡선")
RISK_AXIS = Text("Risk at which to act", "임계 확률")
NET_BENEFIT = Text("Net benefit", "순편익")
MODEL = Text("Model", "모델")
FLAG_ALL = Text("Flag all", "모두 양성")
FLAG_NONE = Text("Flag none", "모두 음성")

METRICS = Text("Metrics", "지표")
BY_CLASS = Text("{metric} by class", "클래스별 {metric}")
BY_GROUP = Text("{metric} by group", "그룹별 {metric}")
WITH_INTERVAL = Text("{metric}, with {interval}", "{metric}, {interval}")
OVERALL = Text("All rows: {value}", "전체: {value}")
ON_THESE_ROWS = Text("On these rows", "이 데이터")
EXPECTED = Text("Expected on new rows", "새 데이터 기대값")
