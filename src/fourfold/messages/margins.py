"""What the metrics of margins and of label rankings are called."""

from fourfold.messages.metrics import NO_ROWS, words
from fourfold.messages.text import Text

HINGE_LOSS = words(
    ("Hinge loss", "힌지 손실"),
    ("how far margins fall short of 1", "마진이 1에 못 미치는 정도"),
    Text("the scores are probabilities or infinite, not margins", "점수가 마진이 아니라 확률이거나 무한대임"),
)
COVERAGE_ERROR = words(
    ("Coverage error", "커버리지 오차"),
    ("top labels needed to hold all true ones", "실제 레이블을 모두 담는 데 필요한 상위 레이블 수"),
    NO_ROWS,
)
LABEL_RANKING_PRECISION = words(
    ("Label ranking AP", "레이블 순위 평균 정밀도"),
    ("average precision within each row", "각 행 안에서 구한 평균 정밀도"),
    NO_ROWS,
)
LABEL_RANKING_LOSS = words(
    ("Label ranking loss", "레이블 순위 손실"),
    ("pairs of labels in the wrong order", "순서가 뒤바뀐 레이블 쌍의 비율"),
    NO_ROWS,
)
