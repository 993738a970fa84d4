"""What each metric is called, what it means, and when it is undefined."""

from dataclasses import dataclass

from fourfold.messages.text import Message, Text


@dataclass(frozen=True, slots=True)
class Words:
    title: Message
    meaning: Message
    undefined: Message


def words(title: tuple[str, str], meaning: tuple[str, str], undefined: Text, **values: object) -> Words:
    """Each pair is English, then Korean."""
    return Words(Text(*title)(**values), Text(*meaning)(**values), undefined())


NO_ROWS = Text("there are no rows", "행이 없음")
NONE_FLAGGED = Text("nothing was predicted positive", "양성으로 예측한 행이 없음")
ALL_FLAGGED = Text("nothing was predicted negative", "음성으로 예측한 행이 없음")
NO_POSITIVES = Text("no row is truly positive", "실제 양성인 행이 없음")
NO_NEGATIVES = Text("no row is truly negative", "실제 음성인 행이 없음")
ONE_CLASS = Text("only one class occurs in the truth", "실제 클래스가 하나뿐임")
NOTHING_POSITIVE = Text("no row is positive or predicted positive", "실제 양성도 예측 양성도 없음")
EMPTY_MARGIN = Text("the truth or the predictions have only one class", "실제 또는 예측 클래스가 하나뿐임")
ONE_CELL = Text("truth and predictions are all one class", "실제와 예측이 모두 한 클래스임")
NO_DISTANCE = Text("all rows are one class, or an answer is blank", "모든 행이 한 클래스이거나 빈 예측이 있음")
SOME_CLASS = Text("it is undefined for some class, or for all", "일부 또는 모든 클래스에서 정의되지 않음")
NO_FALSE_POSITIVE = Text("there is no false positive, or no positive", "거짓 양성이 없거나 실제 양성이 없음")
NO_TRUE_NEGATIVE = Text("there is no true negative, or no positive", "참 음성이 없거나 실제 양성이 없음")
SEPARATED = Text(
    "the scores separate the classes perfectly, or do not vary", "점수가 클래스를 완전히 가르거나 모두 같음"
)
TOO_FEW_FOR_INTERVAL = Text(
    "too few rows or clusters of a class for an interval", "구간을 구하기에는 한 클래스의 행이나 군집이 너무 적음"
)

ACCURACY = words(("Accuracy", "정확도"), ("rows that are predicted right", "맞게 예측한 행의 비율"), NO_ROWS)
ERROR_RATE = words(("Error rate", "오분류율"), ("rows that are predicted wrong", "틀리게 예측한 행의 비율"), NO_ROWS)
PRECISION = words(
    ("Precision", "정밀도"), ("predicted positives that are right", "양성 예측 중 실제 양성"), NONE_FLAGGED
)
RECALL = words(("Recall", "재현율"), ("positives that are found", "실제 양성 중 찾아낸 비율"), NO_POSITIVES)
SPECIFICITY = words(("Specificity", "특이도"), ("negatives that are cleared", "실제 음성 중 맞힌 비율"), NO_NEGATIVES)
NPV = words(("NPV", "음성 예측도"), ("predicted negatives that are right", "음성 예측 중 실제 음성"), ALL_FLAGGED)
FPR = words(("FPR", "거짓 양성률"), ("negatives that are flagged", "실제 음성 중 양성으로 본 비율"), NO_NEGATIVES)
FNR = words(("FNR", "거짓 음성률"), ("positives that are missed", "실제 양성 중 놓친 비율"), NO_POSITIVES)
F1 = words(("F1", "F1"), ("harmonic mean of precision, recall", "정밀도와 재현율의 조화평균"), NOTHING_POSITIVE)
BALANCED_ACCURACY = words(
    ("Balanced accuracy", "균형 정확도"), ("mean recall of the classes", "클래스별 재현율의 평균"), NO_ROWS
)
MCC = words(("MCC", "MCC"), ("correlation of truth, prediction", "실제와 예측의 상관계수"), EMPTY_MARGIN)
KAPPA = words(("Kappa", "카파"), ("agreement beyond chance", "우연을 넘는 일치도"), ONE_CELL)
KAPPA_LINEAR = words(
    ("Linear kappa", "선형 가중 카파"),
    ("kappa, by distance in class order", "클래스 간 거리를 반영한 카파"),
    NO_DISTANCE,
)
KAPPA_QUADRATIC = words(
    ("Quadratic kappa", "이차 가중 카파"), ("kappa, by squared distance", "거리의 제곱을 반영한 카파"), NO_DISTANCE
)
JACCARD = words(
    ("Jaccard", "자카드 지수"), ("overlap of true and predicted", "실제 양성과 예측 양성의 겹침"), NOTHING_POSITIVE
)
YOUDEN = words(("Youden's J", "유든 지수"), ("recall + specificity - 1", "재현율 + 특이도 - 1"), ONE_CLASS)
CORNER_DISTANCE = words(
    ("Corner distance", "모서리 거리"), ("distance to the ROC's best corner", "ROC 왼쪽 위까지의 거리"), ONE_CLASS
)
LR_PLUS = words(
    ("LR+", "양성 우도비"), ("how a flag multiplies the odds", "양성 예측이 오즈를 바꾸는 배수"), NO_FALSE_POSITIVE
)
LR_MINUS = words(
    ("LR-", "음성 우도비"), ("how no flag multiplies the odds", "음성 예측이 오즈를 바꾸는 배수"), NO_TRUE_NEGATIVE
)
SUBSET_ACCURACY = words(
    ("Subset accuracy", "완전 일치율"), ("rows with every label right", "모든 레이블을 맞힌 행의 비율"), NO_ROWS
)
HAMMING_LOSS = words(
    ("Hamming loss", "해밍 손실"), ("label decisions that are wrong", "틀린 레이블 판단의 비율"), NO_ROWS
)
ROC_AUC = words(
    ("ROC AUC", "ROC AUC"), ("a positive outscores a negative", "양성 점수가 음성보다 높을 확률"), ONE_CLASS
)
AVERAGE_PRECISION = words(
    ("Average precision", "평균 정밀도"), ("precision over all recalls", "재현율 전 구간의 정밀도 평균"), NO_POSITIVES
)
KS = words(("KS", "KS 통계량"), ("largest gap of recall and FPR", "재현율과 거짓 양성률의 최대 차"), ONE_CLASS)
LOG_LOSS = words(
    ("Log loss", "로그 손실"), ("surprise at the truth; low is good", "정답에 준 확률의 음의 로그"), NO_ROWS
)
BRIER = words(("Brier score", "브라이어 점수"), ("squared error; low is good", "확률의 제곱 오차"), NO_ROWS)
ECE = words(("ECE", "기대 보정 오차"), ("gap of stated and seen chances", "예측 확률과 실제 비율의 차"), NO_ROWS)
MISCALIBRATION = words(
    ("Miscalibration", "보정 오차"), ("Brier score lost to calibration", "보정으로 줄일 수 있는 오차"), NO_ROWS
)
DISCRIMINATION = words(("Discrimination", "판별력"), ("Brier score won by ranking", "순위 덕분에 줄어든 오차"), NO_ROWS)
CALIBRATION_SLOPE = words(
    ("Calibration slope", "보정 기울기"), ("1 is ideal; less is overconfident", "1이 이상적, 작으면 과신"), SEPARATED
)


def f_beta(beta: str) -> Words:
    meaning = ("recall counts {beta} times precision", "재현율을 {beta}배 중시한 F 점수")
    return words(("F{beta}", "F{beta}"), meaning, NOTHING_POSITIVE, beta=beta)


def partial_auc(limit: str) -> Words:
    meaning = ("ROC area up to FPR {limit}", "거짓 양성률 {limit}까지의 ROC 넓이")
    return words(("Partial AUC {limit}", "부분 AUC {limit}"), meaning, ONE_CLASS, limit=limit)


def recall_at_specificity(share: str) -> Words:
    title = ("Sensitivity at Sp {share}", "민감도(특이도 {share})")
    meaning = ("positives found where specificity is {share}", "특이도가 {share}일 때 찾아내는 양성의 비율")
    return words(title, meaning, ONE_CLASS, share=share)


def specificity_at_recall(share: str) -> Words:
    title = ("Specificity at Se {share}", "특이도(민감도 {share})")
    meaning = ("negatives cleared where sensitivity is {share}", "민감도가 {share}일 때 바르게 가려내는 음성의 비율")
    return words(title, meaning, ONE_CLASS, share=share)


def top_k(k: str) -> Words:
    meaning = ("truth among the {k} highest scores", "상위 {k}개 안에 정답이 있는 비율")
    return words(("Top-{k} accuracy", "Top-{k} 정확도"), meaning, NO_ROWS, k=k)


def net_benefit(risk: str) -> Words:
    meaning = ("net true positives per row", "행당 순수 참 양성 수")
    return words(("Net benefit {risk}", "순편익 {risk}"), meaning, NO_ROWS, risk=risk)


# For each way of averaging: the title around the metric's own, and the meaning.
AVERAGES = {
    "macro": (
        Text("{title}, macro", "{title}(매크로)"),
        Text("every class counts the same", "모든 클래스를 똑같이 평균"),
    ),
    "weighted": (
        Text("{title}, weighted", "{title}(가중)"),
        Text("classes count by their rows", "클래스의 행 수로 가중 평균"),
    ),
    "micro": (Text("{title}, micro", "{title}(마이크로)"), Text("all classes pooled", "모든 클래스를 합쳐서 계산")),
    "samples": (Text("{title}, per row", "{title}(행 평균)"), Text("every row counts the same", "행마다 구해서 평균")),
    "ovo": (
        Text("{title}, one-vs-one", "{title}(일대일)"),
        Text("mean over pairs of classes", "클래스 쌍마다 구해서 평균"),
    ),
    "top": (Text("{title}", "{title}"), Text("of the top class's probability", "가장 높은 클래스의 확률 기준")),
}


def averaged(base: Words, how: str) -> Words:
    title, meaning = AVERAGES[how]
    return Words(title(title=base.title), meaning(), base.undefined if how == "micro" else SOME_CLASS())


TASKS = {
    "binary": Text("binary", "이진"),
    "multiclass": Text("multi-class", "다중 클래스"),
    "multilabel": Text("multi-label", "다중 레이블"),
}
UNKNOWN_METRIC = Text(
    "There is no metric {name}. The nearest names are: {names}.",
    "{name} 지표는 없습니다. 비슷한 이름은 다음과 같습니다: {names}.",
)
NEEDS_AVERAGE = Text(
    "Here {name} has one value per class. Ask for an average such as {example}, or name a class with <<positive>>.",
    "여기서 {name} 지표는 클래스마다 값이 다릅니다. "
    "{example} 같은 평균을 쓰거나 <<positive>> 옵션으로 클래스를 지정하세요.",
)
NOT_FOR_TASK = Text(
    "{name} does not apply to a {task} task. Choose another metric, or set <<task>>.",
    "{name} 지표는 {task} 분류에 쓸 수 없습니다. 다른 지표를 고르거나 <<task>> 옵션을 지정하세요.",
)
NEEDS_POSITIVE = Text(
    "{name} is a metric of one class against the rest. Name that class with <<positive>>.",
    "{name} 지표는 한 클래스 대 나머지의 지표입니다. 그 클래스를 <<positive>> 옵션으로 지정하세요.",
)
NEEDS_ORDER = Text(
    "{name} depends on the order of the classes, and {classes} is only alphabetical. Give their order as <<classes>>.",
    "{name} 지표는 클래스 순서에 따라 달라지는데 {classes} 순서는 사전순일 뿐입니다. "
    "<<classes>> 옵션으로 순서를 주세요.",
)
NEEDS = {
    "scores": Text(
        "{name} needs scores, and there are only labels. Give the scores as <<score>>.",
        "{name}에는 점수가 필요한데 레이블만 있습니다. <<score>> 옵션으로 점수를 주세요.",
    ),
    "probabilities": Text(
        "{name} needs probabilities: between 0 and 1, and adding up to 1 over a row's classes. "
        "Give those as <<score>>, or log odds as <<logits>>.",
        "{name}에는 확률(0과 1 사이, 한 행의 클래스별 합이 1)이 필요합니다. "
        "확률은 <<score>>, 로짓은 <<logits>> 옵션으로 주세요.",
    ),
}
