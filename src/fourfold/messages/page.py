"""The words of the HTML report."""

from fourfold.messages.text import Text

TITLE = Text("Classifier report", "분류 모델 평가 보고서")
MADE_BY = Text(
    "Made by fourfold {version}. This file is complete in itself: it works offline and sends nothing.",
    "fourfold {version} 버전으로 만들었습니다. 이 파일은 인터넷 없이 열리며 아무것도 전송하지 않습니다.",
)
SEARCH = Text("Find by name", "이름으로 찾기")

# The result in a sentence.
FINDS = Text(
    "{where} model finds {recall} of the {label} rows, and {precision} of the rows it flags are right.",
    "{where}모델은 실제 {label}의 {recall}를 찾아내며, 양성으로 예측한 것 중 {precision}가 맞습니다.",
)
SHOULD_FIND = Text(
    "{where} model should find {recall} of new {label} rows, and {precision} of the rows it flags should be right.",
    "{where}모델은 새 데이터의 실제 {label} 중 {recall}를 찾아내고, 양성 예측의 {precision}가 맞을 것으로 기대됩니다.",
)
IS_RIGHT = Text("{where} model is right on {accuracy} of the rows.", "{where}모델은 전체 행의 {accuracy}를 맞힙니다.")
SHOULD_BE_RIGHT = Text(
    "{where} model should be right on {accuracy} of new rows.",
    "{where}모델은 새 데이터의 {accuracy}를 맞힐 것으로 기대됩니다.",
)
AT_THRESHOLD = Text("At threshold {value}, the", "임계값이 {value}일 때 ")
AS_IT_IS = Text("The", "이 ")
PICKS_CLASS = Text(
    "The model picks the right one of {count:class|classes} for {accuracy} of the rows.",
    "이 모델은 클래스 {count:,}개를 분류해 전체 행의 {accuracy}를 맞힙니다.",
)
FINDS_LABELS = Text(
    "The model finds {recall} of the true labels, and {precision} of the labels it gives are right.",
    "이 모델은 실제 레이블의 {recall}를 찾아내며, 예측한 레이블 중 {precision}가 맞습니다.",
)
SHOULD_FIND_LABELS = Text(
    "On new rows the model should find {recall} of the true labels, and {precision} of the labels it gives should be "
    "right.",
    "이 모델은 새 데이터에서 실제 레이블의 {recall}를 찾아내고, 예측한 레이블의 {precision}가 맞을 것으로 기대됩니다.",
)
GETS_ALL_LABELS = Text(
    "The model gets every label right on {accuracy} of these rows.",
    "이 모델은 이 데이터의 {accuracy}에서 모든 레이블을 맞힙니다.",
)

# The slider.
NO_THRESHOLD = Text("none", "없음")
FLAG_MORE = Text("← flag more", "← 양성 예측 늘리기")
FLAG_FEWER = Text("flag fewer →", "양성 예측 줄이기 →")
RESET = Text("Back to the report", "보고서 값으로")
AT_REPORTED = Text(
    "This is the reported threshold. Move the slider to see what another would trade.",
    "보고서의 임계값입니다. 슬라이더를 움직이면 다른 임계값의 결과를 볼 수 있습니다.",
)
AT_PREDICTIONS = Text(
    "These numbers are for the predicted labels. Move the slider to cut the scores instead.",
    "예측 레이블로 구한 값입니다. 슬라이더를 움직이면 점수에 임계값을 적용한 결과를 볼 수 있습니다.",
)
EXPLORING = Text(
    "Exploring these rows only. The report's intervals and expected values do not apply here.",
    "이 데이터에서 탐색 중인 값입니다. 보고서의 구간과 기대값은 여기에 해당하지 않습니다.",
)
STAYS_AT_THRESHOLD = Text(
    "At the reported threshold, {value}: the slider does not move this.",
    "보고서의 임계값 {value} 기준이며 슬라이더와 무관합니다.",
)
STAYS_AT_PREDICTIONS = Text(
    "For the predicted labels: the slider does not move this.", "예측 레이블 기준이며 슬라이더와 무관합니다."
)

# Metrics.
METRICS = Text("All metrics", "전체 지표")
ON_THESE_ROWS = Text("on these rows", "이 데이터")
EXPECTED_ON_NEW = Text("expected on new rows", "새 데이터 기대값")
FROM_SCORES = Text("From the scores, whatever the threshold", "점수로 구한 지표(임계값과 무관)")
TOTAL_COST = Text("Total cost", "총비용")
COST_MEANING = Text("what all the mistakes cost", "모든 오류의 비용 합계")
WHY_EXPECTED = Text(
    "An expected value comes from choosing the threshold on some rows and testing it on the others.",
    "기대값은 일부 행으로 임계값을 고른 뒤 나머지 행으로 평가해서 구합니다.",
)
WHY_INTERVALS = Text(
    "An interval shows how far a number could be off, given how many rows there are.",
    "구간은 표본 크기를 고려할 때 실제 값이 있을 만한 범위입니다.",
)

# The matrix.
REGIONS = {
    "TP": Text("found", "찾아냄"),
    "FN": Text("missed", "놓침"),
    "FP": Text("false alarm", "오탐"),
    "TN": Text("cleared", "바르게 제외"),
}
CLICK_A_CLASS = Text(
    "Click a class to light its TP, FN, FP and TN.", "클래스를 누르면 그 클래스의 TP, FN, FP, TN을 표시합니다."
)
MARKED_FOR = Text("Marked for class", "기준 클래스")
MOST_CONFUSED = Text(
    "The {shown} most confused of {count:,} classes. The others are added up in the last row and column.",
    "클래스 {count:,}개 중 가장 많이 혼동한 {shown}개입니다. 나머지는 마지막 행과 열에 합쳤습니다.",
)

# Tables.
TAKEN_FOR = Text("Most often taken for", "가장 잦은 오답")
WITH_COUNT = Text("{label} ({count})", "{label} ({count})")
MISTAKES = Text("Mistakes", "틀린 행")
SCORE = Text("Score", "점수")
SENTENCE = Text("{words}.", "{words}입니다.")
GROUPS = Text("Groups", "그룹별 결과")
WORST_FIRST = Text("Worst F1 first.", "F1이 낮은 순입니다.")
SORTS = Text("Click a heading to sort.", "열 제목을 누르면 정렬됩니다.")
BRACKETS = Text("Brackets hold the {interval}.", "대괄호 안은 {interval}입니다.")
LEFT_OUT = Text(
    "Only the {shown:,} worst of {count:,} are listed; the other {rest:,} are in the JSON output.",
    "{count:,}개 중 성능이 가장 낮은 {shown:,}개만 실었습니다. 나머지 {rest:,}개는 JSON 출력에 있습니다.",
)

# Curves.
CURVES = Text("Each class's score against the rest", "클래스별 점수 곡선")
WORST_CURVES = Text(
    "The {shown} of {count:,} classes with the lowest AUC.", "클래스 {count:,}개 중 AUC가 가장 낮은 {shown}개입니다."
)
DOTS = Text("A dot marks what the reported predictions achieve.", "점은 보고서의 예측이 놓인 위치입니다.")
ROC = Text("ROC curve", "ROC 곡선")
PRECISION_RECALL = Text("Precision and recall", "정밀도-재현율 곡선")
FALSE_POSITIVE_RATE = Text("False positive rate", "거짓 양성률")
RECALL_AXIS = Text("Recall", "재현율")
PRECISION_AXIS = Text("Precision", "정밀도")
GUESSING = Text("guessing", "무작위 예측")
AREA = Text("{metric} {value}", "{metric} {value}")
AREA_OF = Text("{label} ({metric} {value})", "{label} ({metric} {value})")

# The footer.
REPRODUCE = Text("Make this report again", "이 보고서를 다시 만들려면")
RUN_COMMAND = Text(
    "Run this beside the data. Folders are left out of absolute paths.",
    "데이터가 있는 곳에서 실행하세요. 절대 경로의 폴더 이름은 뺐습니다.",
)
RUN_WITH_FILES = Text(
    "Run this beside the data, adding any options that you gave for reading it.",
    "데이터가 있는 곳에서 실행하세요. 파일을 읽을 때 준 옵션이 있으면 함께 지정하세요.",
)
RUN_WITH_ROWS = Text("Run this on the same rows.", "같은 데이터로 실행하세요.")
FULL_REPORT = Text('For the full report: .save("report.html")', '전체 보고서: .save("report.html")')
