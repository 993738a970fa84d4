"""Notes on a doubtful evaluation: one sentence each, with what to do."""

from fourfold.messages.text import Text

HARD_LABELS = Text(
    "The scores take only two values, so AUC is just balanced accuracy; give probabilities as <<score>>, "
    "or these as <<pred>>.",
    "점수가 두 가지 값뿐이어서 AUC가 균형 정확도와 같아집니다. "
    "확률을 <<score>> 옵션으로 주거나 이 값을 <<pred>> 옵션으로 주세요.",
)
AUC_BELOW_HALF = Text(
    "AUC is {auc}, worse than chance; check that a high score means the positive class.",
    "AUC가 {auc:으로/로} 우연보다 낮습니다. 점수가 높을수록 양성 클래스인지 확인하세요.",
)
MACRO_AUC_BELOW_HALF = Text(
    "Macro AUC is {auc}, worse than chance; check that the score columns are in the order of the classes.",
    "매크로 AUC가 {auc:으로/로} 우연보다 낮습니다. 점수 열이 클래스 순서와 맞는지 확인하세요.",
)
TUNED_HERE = Text(
    "The threshold was chosen on these same rows, which flatters its metrics; quote the expected values.",
    "임계값을 이 데이터에서 골랐으므로 지표가 실제보다 좋게 나옵니다. 새 데이터에서의 기대값을 인용하세요.",
)
IMBALANCED = Text(
    "Always answering class {label} would have accuracy {share}, against {accuracy} here; "
    "judge by precision, recall or F1.",
    "항상 {label:으로/로} 답해도 정확도가 {share}입니다(이 모델은 {accuracy}). 정밀도, 재현율, F1으로 판단하세요.",
)
NEVER_PREDICTED = Text(
    "No row is predicted as class {labels}; check the threshold, or the model.",
    "{labels:으로/로} 예측한 행이 없습니다. 임계값이나 모델을 확인하세요.",
)
NEVER_PREDICTED_AVERAGED = Text(
    "No row is predicted as class {labels}, so precision is undefined there and counts as 0 in averages; "
    "check the model.",
    "{labels:으로/로} 예측한 행이 없어 정밀도가 정의되지 않으며 평균에는 0으로 넣었습니다. 모델을 확인하세요.",
)
NEVER_TRUE = Text(
    "No row truly is of class {labels}, so recall is undefined there and counts as 0 in averages; check the spelling.",
    "실제로 {labels}인 행이 없어 재현율이 정의되지 않으며 평균에는 0으로 넣었습니다. 표기를 확인하세요.",
)
FEW_ROWS = Text(
    "There are under {limit} rows of class {labels}, too few to be sure of; collect more before relying on this.",
    "{labels} 클래스의 행이 {limit}개 미만이어서 결과가 불확실합니다. 데이터를 더 모으세요.",
)
FEW_EFFECTIVE_ROWS = Text(
    "With these weights, the rows of class {labels} are worth under {limit}; collect more before relying on this.",
    "가중치를 반영하면 {labels} 클래스의 유효 행이 {limit}개 미만이어서 결과가 불확실합니다. 데이터를 더 모으세요.",
)
LOG_LOSS_CLIPPED = Text(
    "Some rows give their true class a probability of 0, and each adds 36 to the sum behind log loss; "
    "prefer the Brier score, or save unrounded probabilities.",
    "정답 클래스의 확률이 0인 행이 있어 행마다 로그 손실을 36으로 계산했습니다. "
    "브라이어 점수를 보거나 반올림하지 않은 확률을 쓰세요.",
)
