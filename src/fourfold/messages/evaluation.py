"""Refusals about the options of an evaluation, typed matrices and curves."""

from fourfold.messages.text import Text

NOTHING_TO_EVALUATE = Text(
    "Give the true labels first, then predicted labels as <<pred>> or scores as <<score>>.",
    "실제 레이블을 먼저 주고, 예측 레이블은 <<pred>>, 점수는 <<score>> 옵션으로 주세요.",
)
NOT_AN_OPTION = Text(
    "{option} cannot be {value}. Use one of {allowed}.",
    "{option}에 {value} 값은 쓸 수 없습니다. {allowed} 중에서 고르세요.",
)
NOT_A_SHARE = Text(
    "{option} must lie between 0 and 1, not be {value}. Write 95% as 0.95.",
    "{option} 값은 0과 1 사이여야 하는데 {value}입니다. 95%는 0.95로 쓰세요.",
)
LEVEL_TOO_LOW = Text(
    "<<level>> is the confidence of an interval, so {value:g} is too low. Did you mean {meant:g}?",
    "<<level>> 옵션은 구간의 신뢰수준이므로 {value:g} 값은 너무 낮습니다. {meant:g} 아닌가요?",
)
BAD_SEED = Text(
    "<<seed>> must be a whole number from 0 up, not {value}.", "<<seed>> 옵션은 0 이상의 정수여야 하는데 {value}입니다."
)
CLASSES_NEED_ORDER = Text(
    "<<classes>> takes a list of labels in order, such as ['cat', 'dog'].",
    "<<classes>> 옵션에는 ['cat', 'dog']처럼 순서가 있는 레이블 목록을 주세요.",
)
MERGE_NEEDS_A_FILE = Text(
    "<<labels=merge>> applies to files. In memory labels are used as they are, so trim and lower-case them first.",
    "<<labels=merge>> 옵션은 파일에만 적용됩니다. 메모리의 레이블은 그대로 쓰므로 먼저 공백과 대소문자를 정리하세요.",
)
SCORE_AND_LOGITS = Text("Give <<score>> or <<logits>>, not both.", "<<score>>, <<logits>> 옵션 중 하나만 주세요.")

TYPED_MATRIX = Text("the counts given", "입력한 개수")
MATRIX_NOT_SQUARE = Text(
    "The matrix has {rows:row|rows} and {columns:column|columns}. Give one row and one column for each of at least "
    "two classes, without totals.",
    "행렬이 {rows:,}행 {columns:,}열입니다. 합계는 빼고, 둘 이상의 클래스마다 행과 열을 하나씩 주세요.",
)
MATRIX_AND_CLASSES = Text(
    "The matrix has {size:,} rows, but <<classes>> names {count:,}. Name one class for each row.",
    "행렬은 {size:,}행인데 <<classes>> 옵션의 클래스는 {count:,}개입니다. 행마다 클래스를 하나씩 주세요.",
)
MATRIX_AXES_DIFFER = Text(
    "The matrix's rows are {rows}, but its columns are {columns}. Give both the same classes.",
    "행렬의 행({rows})과 열({columns})이 다릅니다. 양쪽에 같은 클래스를 주세요.",
)
TOTALS = Text(
    "The last row and column of the matrix are the totals of the others. Leave them out, or, if they really are a "
    "class, name all {size:,} classes with <<classes>>.",
    "행렬의 마지막 행과 열이 나머지의 합계입니다. 합계는 빼세요. 정말 클래스라면 <<classes>> 옵션으로 클래스 "
    "{size:,}개의 이름을 모두 주세요.",
)
NOT_COUNTS = Text(
    "The matrix holds {value:g}, which is no count. Give whole numbers of rows from 0 up, not shares.",
    "행렬의 {value:g} 값은 개수가 아닙니다. 비율이 아닌 0 이상의 정수를 주세요.",
)
TOO_WIDE_FOR_SQUARE = Text(
    "A square of {classes:,} classes is over the limit of {limit:,}. Use .cells, which lists those that are not zero.",
    "클래스 {classes:,}개의 정사각 행렬은 한도({limit:,}개)를 넘습니다. 0이 아닌 칸만 담은 .cells를 쓰세요.",
)

A_CURVE = Text("This curve", "이 곡선")
NO_SUCH_CLASS = Text(
    "There is no class {label}. The classes are {classes}.", "{label} 클래스는 없습니다. 클래스는 {classes}입니다."
)
CURVE_NEEDS_CLASS = Text(
    "Each class has its own curve. Name one of {classes}.",
    "곡선은 클래스마다 따로 있습니다. {classes} 중 하나를 지정하세요.",
)
CURVE_OF_NEGATIVE = Text(
    "The score is for the positive class, {positive}. For the other's curve, give its score and make it <<positive>>.",
    "점수는 양성 클래스 {positive}의 것입니다. "
    "다른 클래스의 곡선을 보려면 그 점수를 주고 <<positive>> 옵션으로 지정하세요.",
)
BAD_POINTS = Text(
    "points must be a whole number from 2 up, not {value}.", "points는 2 이상의 정수여야 하는데 {value}입니다."
)
COUNTS_AND_POSITIVE = Text(
    "The four counts already say which side is positive. To name it, give <<classes>> with the positive class last.",
    "네 가지 개수에 어느 쪽이 양성인지 이미 담겨 있습니다. "
    "이름을 붙이려면 <<classes>> 옵션에 양성 클래스를 뒤에 쓰세요.",
)
