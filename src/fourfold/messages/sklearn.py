"""The errors and warnings of the drop-in for `sklearn.metrics`. They use that library's names for arguments."""

from fourfold.messages.text import Text

BAD_OPTION = Text(
    "{name}={value} is not valid here. It takes: {allowed}.",
    "여기서는 {name}={value} 값을 쓸 수 없습니다. 가능한 값: {allowed}.",
)
NOT_AN_ARRAY = Text(
    "{name} must be an array, a list or a column, but it is of type {kind}.",
    "{name}에는 배열, 리스트 또는 열을 주어야 합니다. 받은 자료형: {kind}.",
)
EMPTY = Text("{name} has no rows. Pass at least one.", "{name}에 행이 없습니다. 한 행 이상을 주세요.")
LENGTHS_DIFFER = Text(
    "{name} has {count:row|rows}, but there are {rows:,} to match. Pass one value for each row.",
    "{name}의 행은 {count:,}개인데 {rows:,}개가 필요합니다. 행마다 값을 하나씩 주세요.",
)
WRONG_SHAPE = Text(
    "{name} has the shape {shape}, and must have the shape {wanted}.",
    "{name}의 모양이 {shape}입니다. 필요한 모양: {wanted}.",
)
ONE_COLUMN = Text(
    "{name} must be one column here, with one value for each row.",
    "여기서 {name}에는 행마다 값이 하나인 열 하나만 줄 수 있습니다.",
)
ONE_SCORE = Text(
    "{name} has {count} columns, but two classes take one score for each row. "
    "Pass the positive class's column, such as {name}[:, 1].",
    "{name}의 열이 {count}개입니다. 클래스가 둘이면 행마다 점수가 하나여야 하므로 "
    "{name}[:, 1]처럼 양성 클래스의 열만 주세요.",
)
NEEDS_INDICATORS = Text(
    "{name} must be a matrix of 0 and 1, with a column for each of two or more labels.",
    "{name}에는 레이블마다 열이 하나씩(둘 이상) 있는 0과 1의 행렬을 주어야 합니다.",
)
MIXED_TASKS = Text(
    "One of {first} and {second} is a matrix of indicators, and the other a column of labels. Pass both in one form.",
    "{first}, {second} 중 하나는 지시 행렬이고 다른 하나는 레이블 열입니다. 같은 형태로 맞춰 주세요.",
)
FRACTIONS = Text(
    "{name} holds fractions or infinities, which are not class labels. "
    "If they are scores, turn them into labels first, as with `score >= 0.5`.",
    "{name}에 클래스 레이블이 될 수 없는 소수나 무한대가 있습니다. 점수라면 `score >= 0.5`처럼 먼저 레이블로 바꾸세요.",
)
MISSING_LABELS = Text(
    "{name} is missing in {count:row|rows}, first at row {row:,}. Fill them in, or leave those rows out.",
    "{name}의 {count:,}개 행에 값이 없습니다(처음: {row:,}번 행). 값을 채우거나 그 행을 빼세요.",
)
BAD_LABEL = Text(
    "{name} holds a label of type {kind}. Convert the labels to text, whole numbers or booleans.",
    "{name}에 {kind} 자료형의 레이블이 있습니다. 문자열, 정수 또는 불리언으로 바꾸세요.",
)
TEXT_AND_NUMBERS = Text(
    "The labels in {names} mix text with numbers, such as {values}. Convert them to one type.",
    "{names}의 레이블에 문자열과 숫자가 섞여 있습니다(예: {values}). 한 가지 자료형으로 맞추세요.",
)
NOT_FINITE = Text(
    "{name} is NaN or infinite in {count:row|rows}, first at row {row:,}. Fill them in, or leave those rows out.",
    "{name}의 {count:,}개 행이 NaN이거나 무한대입니다(처음: {row:,}번 행). 값을 채우거나 그 행을 빼세요.",
)
NEGATIVE_WEIGHTS = Text(
    "sample_weight is negative in {count:row|rows}, first at row {row:,}. Weights must be 0 or more.",
    "sample_weight의 {count:,}개 행이 음수입니다(처음: {row:,}번 행). 가중치는 0 이상이어야 합니다.",
)
NO_WEIGHT = Text(
    "sample_weight is 0 in every row. Give at least one row some weight.",
    "sample_weight가 모든 행에서 0입니다. 적어도 한 행에는 가중치를 주세요.",
)
WEIGHTS_OVERFLOW = Text(
    "The integer weights add up to more than int64 holds, so cells may wrap around. Pass them as floats.",
    "정수 가중치의 합이 int64의 범위를 넘어 값이 틀릴 수 있습니다. 가중치를 실수로 주세요.",
)

NOT_BINARY = Text(
    "There are {count} classes ({values}), and this takes two.",
    "클래스가 {count}개({values})입니다. 여기에는 클래스가 둘이어야 합니다.",
)
NEEDS_AVERAGE = Text(
    "average='binary' takes two classes, but there are {count} classes or labels. "
    "Pass average='macro', 'weighted', 'micro' or None.",
    "average='binary'는 클래스가 둘일 때만 쓸 수 있는데 클래스나 레이블이 {count}개입니다. "
    "average에 'macro', 'weighted', 'micro', None 중 하나를 주세요.",
)
NEEDS_MULTI_CLASS = Text(
    "With more than two classes, pass multi_class='ovr' (each against the rest) or 'ovo' (each pair).",
    "클래스가 셋 이상이면 multi_class='ovr'(하나 대 나머지) 또는 'ovo'(하나 대 하나)를 주세요.",
)
PER_SAMPLE_NEEDS_INDICATORS = Text(
    "Results for each sample need matrices of indicators, and these are columns of labels.",
    "샘플별 결과에는 지시 행렬이 필요한데 레이블 열을 받았습니다.",
)
UNKNOWN_POSITIVE = Text(
    "pos_label is {value}, which is none of the labels {values}. Pass the positive one as pos_label.",
    "pos_label 값({value})이 레이블({values})에 없습니다. 양성 레이블을 pos_label로 주세요.",
)
NEEDS_POSITIVE = Text(
    "y_true holds {values}, so the positive class is not known. Pass it as pos_label.",
    "y_true의 값({values})만으로는 양성 클래스를 알 수 없습니다. pos_label로 알려 주세요.",
)
POSITIVE_IGNORED = Text(
    "pos_label={value} has no effect with average={average}. For that class alone, pass labels=[{value}].",
    "average={average}에서는 pos_label={value} 설정이 쓰이지 않습니다. 그 클래스만 보려면 labels=[{value}]로 주세요.",
)
NO_SUCH_COLUMN = Text(
    "For matrices of indicators, labels are column numbers from 0 to {last}, but it holds {values}.",
    "지시 행렬에서 labels는 0부터 {last}까지의 열 번호여야 합니다. 받은 값: {values}.",
)
NO_LABEL_OCCURS = Text(
    "Nothing in labels occurs in {name}, which holds {values}. List at least one of those.",
    "labels의 어떤 값도 {name}에 없습니다. 다음 중 하나 이상을 넣으세요: {values}.",
)
LABELS_LEFT_OUT = Text(
    "y_true holds {values}, which labels does not list. List every class.",
    "y_true의 값({values})이 labels에 없습니다. 모든 클래스를 적어 주세요.",
)
LABELS_UNSORTED = Text(
    "The columns of {name} are read in sorted order: {values}. Pass labels in that order, each once.",
    "{name}의 열은 정렬된 순서({values})로 읽습니다. labels를 이 순서대로 한 번씩만 적어 주세요.",
)
COLUMNS_FOR_CLASSES = Text(
    "{name} has scores for {width:class|classes}, but there are {count} ({values}). "
    "Pass a column for each class, and list the classes in labels if y_true lacks some.",
    "{name}에는 클래스 {width:,}개의 점수가 있는데 클래스는 {count}개({values})입니다. "
    "클래스마다 열을 하나씩 주고, y_true에 없는 클래스가 있으면 labels에 모두 적어 주세요.",
)
NOT_PROBABILITIES = Text(
    "{name} runs from {low:g} to {high:g}, but probabilities lie between 0 and 1.",
    "{name}의 범위가 {low:g}~{high:g}입니다. 확률은 0과 1 사이여야 합니다.",
)
ROWS_DO_NOT_SUM = Text(
    "Some rows of {name} do not add up to 1. Pass a probability for each class.",
    "{name}에 합이 1이 아닌 행이 있습니다. 클래스별 확률을 주세요.",
)
NAMES_FOR_LABELS = Text(
    "target_names has {names:name|names} for {count:class|classes}. Pass labels, with one name for each.",
    "클래스는 {count:,}개인데 target_names의 이름은 {names:,}개입니다. labels를 주고 이름을 하나씩 맞춰 주세요.",
)
TOO_FEW_POINTS = Text("An area needs two points or more.", "넓이를 구하려면 점이 둘 이상 필요합니다.")
NOT_MONOTONIC = Text(
    "x both rises and falls. Sort the points by x.", "x가 늘기도 하고 줄기도 합니다. 점을 x 순서로 정렬하세요."
)
PAIRS_NEED_AVERAGE = Text(
    "multi_class='ovo' gives no value for each class. Pass average='macro' or 'weighted', or use 'ovr'.",
    "multi_class='ovo'는 클래스별 값을 주지 않습니다. average에 'macro'나 'weighted'를 주거나 'ovr'을 쓰세요.",
)
OLD_NAME = Text(
    "y_pred is now called y_proba. Pass only y_proba.", "y_pred의 새 이름은 y_proba입니다. y_proba만 주세요."
)
BY_KEYWORD = Text("Pass {names} by keyword.", "{names} 인자는 키워드로 주세요.")

ZERO_DIVISION = Text(
    "{metric} is undefined where {reason}, and counts as 0 there. Pass zero_division to choose the value.",
    "{metric} 값이 정의되지 않아({reason}) 0으로 계산합니다. 다른 값은 zero_division으로 정하세요.",
)
UNDEFINED = Text(
    "{metric} is undefined where {reason}, and is given as {value}.",
    "{metric} 값이 정의되지 않아({reason}) {value} 값으로 대신합니다.",
)
ONE_ROW = Text("there is only one row", "행이 하나뿐임")
ONE_LABEL = Text(
    "The confusion matrix has one class only. List all the classes in labels, where the function takes it.",
    "오차행렬에 클래스가 하나뿐입니다. labels를 받는 함수라면 모든 클래스를 적어 주세요.",
)
ONLY_PREDICTED = Text(
    "Some classes have no true rows, so the mean of recalls leaves them out.",
    "실제 행이 없는 클래스는 재현율의 평균에서 뺍니다.",
)
EVERY_CLASS_IN_TOP = Text(
    "With k={k} and {count} classes every row is a hit. Pass a smaller k.",
    "클래스가 {count}개인데 k={k}이면 모든 행이 정답이 됩니다. k를 줄이세요.",
)
