"""The words of training and of scorers: steps, notes and refusals."""

from fourfold.messages.text import Text

READING = Text("Reading", "읽는 중")
FITTING = Text("Fitting model {number} of {total}", "모델 학습 중({number}/{total})")
TEST_PART = Text("the test part", "테스트 세트")
TEST_PART_OF = Text("the test part of {source}", "{source}의 테스트 세트")
BOTH_SOURCES = Text("{training} and {test}", "{training}, {test}")
LEARNS_FROM = Text("Features: {kinds}.", "특성: {kinds}.")
FEATURES = {
    "text": Text("the text in {columns}", "텍스트 {columns}"),
    "numbers": Text("numbers in {columns}", "수치형 {columns}"),
    "categories": Text("categories in {columns}", "범주형 {columns}"),
}
SET_ASIDE = Text(
    "Set aside {rows:row|rows} for the test, stratified by class (seed {seed}).",
    "클래스 비율을 유지하며 {rows:,}개 행을 테스트용으로 떼어 두었습니다(시드 {seed}).",
)
TEST_GIVEN = Text("The test part is as given: {rows:row|rows}.", "지정한 {rows:,}개 행을 테스트 세트로 썼습니다.")
CLUSTERS_KEPT = Text("Each cluster stayed on one side of every split.", "같은 군집의 행은 항상 같은 쪽에 두었습니다.")
REPEATS_KEPT = Text(
    "Kept {count:repeat|repeats} on the same side as the first copy.",
    "내용이 중복된 {count:,}개 행은 원본과 같은 쪽에 두었습니다.",
)

STEP_TITLES = (
    Text("Train", "학습"),
    Text("Predict", "예측"),
    Text("Threshold", "임계값"),
    Text("Matrix", "오차행렬"),
    Text("Metrics", "지표"),
)
ESTIMATOR = Text("{name}", "{name}")
TEXT_MODEL = Text("logistic regression on TF-IDF of character 1- to 4-grams", "문자 1~4-gram TF-IDF와 로지스틱 회귀")
TABLE_MODEL = Text("gradient-boosted trees", "그레이디언트 부스팅 트리")
TRAINED = Text("Fitted {model} to {rows:row|rows}.", "{rows:,}개 행으로 학습했습니다({model}).")
PREDICTED = Text("Scored the {rows:test row|test rows}.", "테스트 행 {rows:,}개의 점수를 구했습니다.")
PREDICTED_IN_FOLDS = Text(
    "Scored each training row with a model that had not seen it ({folds} folds), and the {rows:test row|test rows} "
    "with the final one.",
    "학습 행은 {folds}겹 교차 검증으로, 테스트 행 {rows:,}개는 최종 모델로 점수를 구했습니다.",
)
THRESHOLD_FOUND = Text(
    "Chose {value} for the goal {goal}, from the training rows' scores alone.",
    "학습 행의 점수만 보고 {goal} 목표에 맞는 임계값 {value:을/를} 골랐습니다.",
)
THRESHOLD_GIVEN = Text("Used {value}, as given.", "지정한 값 {value:을/를} 썼습니다.")
NO_THRESHOLD = Text(
    "None: with many classes, the model picks one for each row.",
    "다중 클래스에서는 모델이 행마다 클래스를 하나 고르므로 임계값이 없습니다.",
)
COUNTED = Text(
    "Counted the {rows:test row|test rows}, once: {wrong:mistake|mistakes}.",
    "테스트 행 {rows:,}개 중 {wrong:,}개를 틀렸습니다.",
)
REPORTED = {
    "f1": Text(
        "Accuracy {accuracy} and F1 {f1}; the rest follows.", "정확도 {accuracy}, F1 {f1}. 나머지는 아래에 있습니다."
    ),
    "f1_macro": Text(
        "Accuracy {accuracy} and macro F1 {f1}; the rest follows.",
        "정확도 {accuracy}, 매크로 F1 {f1}. 나머지는 아래에 있습니다.",
    ),
}
SIDE_BY_SIDE = Text(
    "The test rows at three thresholds, all chosen without them", "테스트 행 없이 고른 세 임계값의 테스트 결과"
)
ERRORS = Text("Errors", "오분류")
CHOICES = {
    "chosen": Text("Chosen", "선택한 값"),
    "default": Text("Default", "기본값"),
    "fewest_errors": Text("Fewest errors", "오분류 최소"),
}
WROTE_PREDICTIONS = Text(
    "Wrote {path}. This gives the same matrix from it:",
    "{path} 파일을 저장했습니다. 다음 명령으로 같은 오차행렬을 얻습니다:",
)

CHOSEN_APART = Text(
    "The goal chose the threshold on out-of-fold scores, without the test rows, so it does not flatter these figures.",
    "임계값은 테스트 행 없이 교차 검증 점수로 골랐으므로 임계값 때문에 수치가 부풀려지지 않았습니다.",
)
TEST_ROWS_SEEN = Text(
    "The training part has copies of {count:test row|test rows}, which flatters the model; remove them from one part.",
    "테스트 행 {count:,}개가 학습 세트에도 있어 결과가 실제보다 좋게 나옵니다. 한쪽에서 지우세요.",
)
GIVES_AWAY = Text(
    "{column} alone gives the class away (balanced accuracy {share}); if it is known only afterwards, leave it out "
    "with <<ignore>>.",
    "{column} 열만으로 클래스를 맞힐 수 있습니다(균형 정확도 {share}). 결과가 나온 뒤에야 아는 값이면 "
    "<<ignore>> 옵션으로 빼세요.",
)
COLUMN_DOUBTS = {
    "id-column": Text(
        "Left out {columns}, where each row has its own value, as with an ID; to use it, name the features with "
        "<<feature>>.",
        "{columns} 열은 ID처럼 행마다 값이 달라 제외했습니다. 쓰려면 <<feature>> 옵션으로 특성을 지정하세요.",
    ),
    "text-column": Text(
        "Left out {columns}, which looks like free text; to learn from it, give it as <<text>>.",
        "{columns} 열은 자유 텍스트로 보여 제외했습니다. 이 열로 학습하려면 <<text>> 옵션으로 지정하세요.",
    ),
    "id-repeats": Text(
        "{columns} looks like an ID that several rows share; if they are one person's or one thing's, give it as "
        "<<cluster>>, or the test flatters the model.",
        "{columns} 열은 여러 행이 공유하는 ID로 보입니다. 같은 사람이나 대상의 행이라면 <<cluster>> 옵션으로 지정해야 "
        "결과가 부풀려지지 않습니다.",
    ),
    "numbers-as-categories": Text(
        "{columns} holds mostly numbers, but was used as categories because some cells are text; empty those cells.",
        "{columns} 열은 대부분 숫자이지만 텍스트인 칸이 있어 범주형으로 썼습니다. 그 칸을 비우세요.",
    ),
}
ID_KEPT = Text(
    "In {columns} each row has its own value, as with an ID; a model may learn the file's order from it, so "
    "leave it out.",
    "{columns} 열은 ID처럼 행마다 값이 달라 모델이 파일의 순서를 배울 수 있습니다. 이 열을 빼세요.",
)

NEEDS_SCIKIT_LEARN = Text(
    'Training needs scikit-learn. Install it with: pip install "fourfold[train]"',
    '학습에는 scikit-learn이 필요합니다. 다음 명령으로 설치하세요: pip install "fourfold[train]"',
)
NOT_AN_ESTIMATOR = Text(
    "The estimator is a {kind}. Give an instance of a scikit-learn classifier, such as LogisticRegression().",
    "estimator가 {kind}입니다. LogisticRegression() 같은 scikit-learn 분류기 객체를 주세요.",
)
NO_SCORES = Text(
    "This {kind} has neither predict_proba nor decision_function, so it gives no scores. Use a classifier that "
    "has one.",
    "이 {kind}에는 predict_proba도 decision_function도 없어 점수를 구할 수 없습니다. 둘 중 하나가 있는 분류기를 "
    "쓰세요.",
)
SCORES_NOT_PER_CLASS = Text(
    "The estimator's scores have shape {shape}, but it has {classes:class|classes}. It must give one column for each.",
    "분류기의 점수는 모양이 {shape}인데 클래스는 {classes:,}개입니다. 클래스마다 열이 하나여야 합니다.",
)
WEIGHTS_FOR_OTHER_CLASSES = Text(
    "The estimator's {name} is for {given}, but one class against the rest is learnt as {classes}. Give the weights "
    'for those two, or use "balanced".',
    "분류기의 {name} 값은 {given}에 대한 것인데, 한 클래스 대 나머지는 {classes} 두 클래스로 학습합니다. "
    '이 둘에 가중치를 주거나 "balanced"를 쓰세요.',
)
FROZEN = Text(
    "A frozen estimator cannot be refitted, and may have seen the test rows. Give the estimator inside it, or its "
    "predictions to evaluate().",
    "고정된(frozen) 분류기는 다시 학습할 수 없고 테스트 행을 이미 보았을 수 있습니다. 안에 든 분류기를 주거나 "
    "예측을 evaluate()에 넘기세요.",
)
PRECOMPUTED = Text(
    "A precomputed kernel or distance matrix has the test rows among its columns. Give the features, and the kernel "
    "or metric as a function.",
    "미리 계산한 커널이나 거리 행렬은 열에 테스트 행이 들어 있습니다. 특성을 주고 커널이나 거리는 함수로 지정하세요.",
)
BAD_FEATURES = Text(
    "X is a {kind}. Give an array, a data frame, a sparse matrix or a list of rows.",
    "X가 {kind}입니다. 배열, 데이터프레임, 희소 행렬, 또는 행의 리스트를 주세요.",
)
ONE_LABEL_PER_ROW = Text(
    "Training takes one label for each row. Give one column of labels; for several labels, train once for each.",
    "학습에는 행마다 레이블이 하나여야 합니다. 레이블 열 하나를 주세요. 다중 레이블이면 레이블마다 따로 학습하세요.",
)
ONE_CLASS = Text(
    "Every training row is {label}, so there is nothing to learn. Add rows of another class.",
    "학습할 행이 모두 {label}이어서 배울 것이 없습니다. 다른 클래스의 행을 추가하세요.",
)
CLASS_TOO_SMALL = Text(
    "The class {label} has {rows:row|rows}, too few to split: each class needs at least {needed}. Add rows, merge it "
    "with another class, or remove it.",
    "{label} 클래스는 행이 {rows:,}개뿐이어서 나눌 수 없습니다. 클래스마다 {needed}개 이상 필요합니다. 행을 "
    "늘리거나, 다른 클래스와 "
    "합치거나, 이 클래스를 빼세요.",
)
CLASS_IN_FEW_CLUSTERS = Text(
    "The class {label} has {rows:row|rows}, but clusters and identical rows stay together, which leaves "
    "{clusters:set|sets}: too few to split. Each class needs at least {needed}, so add rows from other sources.",
    "{label} 클래스는 행이 {rows:,}개이지만 같은 군집이나 같은 내용의 행을 묶으면 {clusters:,}묶음뿐이어서 나눌 "
    "수 없습니다. "
    "클래스마다 {needed}묶음 이상 필요하니 다른 행을 더 모으세요.",
)
OTHERS_TOO = Text("{problem} Also too small: {labels}.", "{problem} {labels} 클래스도 너무 작습니다.")
CLUSTERS_TOO_UNEVEN = Text(
    "The clusters cannot be split so that every class is on both sides. Use smaller clusters, another <<seed>>, or "
    "your own <<test>> part.",
    "모든 클래스가 양쪽에 들어가도록 군집을 나눌 수 없습니다. 더 작은 군집을 쓰거나, <<seed>> 옵션을 바꾸거나, "
    "<<test>> 옵션으로 직접 나누세요.",
)
BAD_TEST = Text(
    "<<test>> takes (X_test, y_test), or a boolean mask with one value for each row.",
    "<<test>> 옵션에는 (X_test, y_test) 또는 행마다 값이 하나인 불리언 마스크를 주세요.",
)
EMPTY_PART = Text(
    "<<test>> marks every row or none. Leave some rows to train on, and some to test.",
    "<<test>> 옵션이 모든 행을 고르거나 아무 행도 고르지 않습니다. 학습할 행과 테스트할 행이 모두 있어야 합니다.",
)
TEST_HAS_NEW_CLASS = Text(
    "The test part has {labels} in {rows:row|rows}, but the training part has only {classes}. Fix the spelling, or "
    "train on that class too.",
    "테스트 세트의 {rows:,}개 행이 {labels}인데 학습 세트에는 {classes}뿐입니다. 표기를 고치거나 그 클래스도 "
    "학습에 넣으세요.",
)
CLUSTERS_ON_BOTH_SIDES = Text(
    "The training part and the test part share {count:cluster|clusters} ({clusters}), which would flatter the model. "
    "Move each to one side, or leave out <<test>>.",
    "군집 {count:,}개({clusters})가 학습 세트와 테스트 세트에 모두 있어 결과가 부풀려집니다. 한쪽으로 옮기거나 "
    "<<test>> 옵션을 빼세요.",
)
CLUSTERS_OF_BOTH_PARTS = Text(
    "Give the clusters of both parts or of neither: <<cluster>>, with test=(X_test, y_test, cluster_test).",
    "군집은 양쪽 모두에 주거나 모두 빼세요. <<cluster>> 옵션과 test=(X_test, y_test, cluster_test)를 함께 씁니다.",
)
COSTS_PER_ROW = Text(
    "Here each cost must be one number. For costs per row, evaluate saved predictions.",
    "여기서는 비용을 숫자 하나로 주어야 합니다. 행별 비용은 저장한 예측을 평가할 때 쓰세요.",
)
NO_GUARANTEE = Text(
    "A guarantee holds for the model that gave the scores, and out-of-fold scores come from other models than the "
    "final one. Train without <<guarantee>>, then evaluate the test predictions with it.",
    "보장은 점수를 낸 그 모델에만 성립하는데 교차 검증 점수는 최종 모델이 낸 것이 아닙니다. <<guarantee>> 옵션 "
    "없이 학습한 뒤 "
    "테스트 예측을 평가할 때 쓰세요.",
)
FLAGGED_ROWS = Text(
    "'{goal}' counts rows, and the training and test parts differ in size. Give a share, such as 'flagged<=1%'.",
    "'{goal}' 조건은 행 수를 세는데 학습 세트와 테스트 세트는 크기가 다릅니다. 'flagged<=1%'처럼 비율로 쓰세요.",
)
TEXT_AND_FEATURES = Text(
    "With <<text>>, the model learns from that column alone. Leave out <<feature>> and <<ignore>>, or <<text>>.",
    "<<text>> 옵션을 주면 그 열만으로 학습합니다. <<feature>>, <<ignore>> 옵션을 빼거나 <<text>> 옵션을 빼세요.",
)
NO_FEATURES = Text(
    "No column is left to learn from. The file needs messages or features beside its labels.",
    "학습에 쓸 열이 없습니다. 파일에 레이블 말고도 메시지나 특성 열이 있어야 합니다.",
)
ONLY_IDS = Text(
    "There is only {columns} to learn from, where nearly each row has its own value. If it holds messages, give it "
    "as <<text>>; if it is a measurement, as <<feature>>.",
    "학습에 쓸 열이 {columns}뿐인데 거의 행마다 값이 다릅니다. 메시지라면 <<text>> 옵션으로, 측정값이라면 "
    "<<feature>> 옵션으로 지정하세요.",
)
FEATURES_ABSENT = Text(
    "The model needs {absent}, but the columns are {columns}. Add them, with None where a value is unknown.",
    "모델에는 {absent} 열이 필요한데 {columns} 열뿐입니다. 모르는 값은 None으로 채워 추가하세요.",
)
PREDICTIONS_ARE_CSV = Text(
    "Predictions are written as CSV, so {path} is the wrong name. End it with .csv.",
    "예측은 CSV로 저장하므로 {path} 이름은 쓸 수 없습니다. 확장자를 .csv로 하세요.",
)

NO_BEST_VALUE = Text(
    "Neither a higher nor a lower {name} is always better, so it cannot rank models. Choose another metric.",
    "{name} 지표는 높거나 낮다고 좋은 것이 아니어서 모델의 순위를 매길 수 없습니다. 다른 지표를 고르세요.",
)
THRESHOLD_UNUSED = Text(
    "{name} does not depend on a threshold. Leave out <<threshold>>, or choose a metric such as precision.",
    "{name} 지표는 임계값과 무관합니다. <<threshold>> 옵션을 빼거나 precision 같은 지표를 고르세요.",
)
SCORES_PER_PAIR = Text(
    "The estimator scores pairs of classes, not each class. Set decision_function_shape='ovr'.",
    "이 모델은 클래스별이 아니라 클래스 쌍별 점수를 냅니다. decision_function_shape='ovr'로 설정하세요.",
)
