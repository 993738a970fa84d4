"""The explanation of one class's numbers, and refusals of what `fourfold explain` is given."""

from fourfold.messages.text import Text

ONE_SOURCE = Text(
    "Give one of these: a file of predictions, <<matrix=9 1; 2 8>>, or all four of --tp, --fp, --fn and --tn.",
    "예측 파일, <<matrix=9 1; 2 8>>, 또는 --tp, --fp, --fn, --tn 네 값 중 한 가지만 주세요.",
)
COUNTS_MISSING = Text(
    "All four counts are needed. Add {flags}, as 0 if there are none.",
    "네 값이 모두 필요합니다. {flags} 값도 주세요. 해당하는 행이 없으면 0입니다.",
)
NEEDS_A_FILE = Text(
    "A matrix or four counts cannot be used with {flags}. Leave that out, or give a file of predictions.",
    "행렬이나 네 값을 입력할 때는 {flags} 옵션을 쓸 수 없습니다. 옵션을 빼거나 예측 파일을 주세요.",
)
COUNTS_AND_CLASSES = Text(
    "With four counts, <<classes>> names the negative class and then the positive one, such as ham,spam.",
    "네 값을 입력할 때 <<classes>> 옵션에는 ham,spam처럼 음성 클래스와 양성 클래스를 차례로 주세요.",
)
HOW_TO_TYPE = Text(
    "Put spaces between a row's counts and semicolons between rows, as in <<matrix=9 1; 2 8>>.",
    "<<matrix=9 1; 2 8>>처럼 한 행의 값은 공백으로, 행과 행은 세미콜론으로 구분하세요.",
)
NO_MATRIX = Text(
    "The matrix is empty, or its brackets do not pair. {how}", "행렬이 비었거나 괄호의 짝이 맞지 않습니다. {how}"
)(how=HOW_TO_TYPE)
NOT_A_COUNT = Text(
    "Row {row:,} of the matrix holds {value}, which is no count. Write whole numbers from 0 up, with no separator "
    "for thousands.",
    "행렬 {row:,}행의 {value} 값은 개수가 아닙니다. 천 단위 구분 기호 없이 0 이상의 정수를 쓰세요.",
)
NOT_SQUARE = Text(
    "The matrix has {rows:row|rows}, but row {row:,} has {count:count|counts}. It needs a row and a column for each "
    "of at least two classes, without totals. {how}",
    "행렬은 {rows:,}행인데 {row:,}행의 값은 {count:,}개입니다. 합계는 빼고, 둘 이상의 클래스마다 행과 열이 하나씩 "
    "있어야 합니다. {how}",
)
NEGATIVE, POSITIVE = Text("negative", "음성"), Text("positive", "양성")

ROWS = Text("{count} rows", "{count}개 행")
ONE_ROW = Text("{count} row", "{count}개 행")
ARE = Text("{count} are", "{count}개")
IS = Text("{count} is", "{count}개")
TOTAL = Text("Total", "합계")
WEIGHTS = Text(
    'Each row counts as its weight, so a number of "rows" below is a sum of weights.',
    "행마다 가중치만큼 세므로, 아래의 행 수는 모두 가중치의 합입니다.",
)

FOUR_COUNTS = Text("The four counts of {label}", "{label} 클래스의 TP, FP, FN, TN")
HOW_TO_READ = Text(
    "Each line of the matrix is a true class, and each column is what the model predicted. Take {label} as positive "
    "and everything else as negative.",
    "오차행렬의 가로줄은 실제 클래스, 세로줄은 모델의 예측입니다. {label} 클래스를 양성, 나머지를 모두 "
    "음성으로 봅니다.",
)
HOW_TO_READ_LABELS = Text(
    "A row can have several labels, so each label has its own matrix. Rows with {label} are positive, and rows "
    "without it are negative.",
    "한 행에 레이블이 여러 개일 수 있어 오차행렬도 레이블마다 따로 있습니다. {label} 레이블이 있으면 양성, 없으면 "
    "음성입니다.",
)
LETTERS = Text(
    "P or N is what the model said: positive or negative. T or F is whether that was true or false.",
    "뒤 글자는 모델의 예측이 양성(P)인지 음성(N)인지를, 앞 글자는 그 예측이 맞았는지(T) 틀렸는지(F)를 뜻합니다.",
)
REGIONS = {
    "tp": Text("true positives: positive, and found", "참 양성: 양성을 양성으로 맞힘"),
    "fn": Text("false negatives: positive, but missed", "거짓 음성: 양성인데 놓침"),
    "fp": Text("false positives: negative, but flagged (false alarms)", "거짓 양성: 음성인데 양성으로 잘못 예측(오탐)"),
    "tn": Text("true negatives: negative, and not flagged", "참 음성: 음성을 음성으로 맞힘"),
}
OTHER_MISTAKES = Text(
    "Mistakes among the other classes are TN too, since they do not involve {label}.",
    "다른 클래스끼리 혼동한 행도 {label} 클래스와는 무관하므로 TN에 들어갑니다.",
)

HOW_OFTEN_RIGHT = Text("How often the model is right", "모델은 얼마나 자주 맞히는가")
DIAGONAL = Text("diagonal / total", "대각선의 합 / 전체")
OFF_DIAGONAL = Text("off the diagonal / total", "대각선 밖의 합 / 전체")
ALL = Text("total", "전체")
ACCURACY = Text(
    "Of all {bottom}, {top} predicted right: accuracy is {sum}.",
    "전체 {bottom} 중 {top}를 맞혔으므로 정확도는 {sum}입니다.",
)
ERROR_RATE = Text(
    "Of all {bottom}, {top} predicted wrong: the error rate is {sum}.",
    "전체 {bottom} 중 {top}를 틀렸으므로 오분류율은 {sum}입니다.",
)
SUBSET_ACCURACY = Text(
    "That is for {label} alone. Every label is right in {share} of rows, which is the subset accuracy.",
    "이 값은 {label} 레이블만 본 것입니다. 모든 레이블을 맞힌 행의 비율(완전 일치율)은 {share}입니다.",
)

ONE_CLASS = Text("How well it does on {label}", "{label} 클래스는 얼마나 잘 맞히는가")
PRECISION = Text(
    "Of the {bottom} predicted {label}, {top} {label}: precision is {sum}.",
    "{label} 클래스로 예측한 {bottom} 중 {top}가 실제로 {label}이므로 정밀도는 {sum}입니다.",
)
RECALL = Text(
    "Of the {bottom} of {label}, {top} found: recall is {sum}.",
    "실제 {label}인 {bottom} 중 {top}를 찾아냈으므로 재현율은 {sum}입니다.",
)
SPECIFICITY = Text(
    "Of the {bottom} other than {label}, {top} not flagged: specificity is {sum}.",
    "실제로 {label} 클래스가 아닌 {bottom} 중 {top}를 음성으로 맞혔으므로 특이도는 {sum}입니다.",
)
UNDEFINED = Text("undefined", "정의되지 않음")
NOTHING_TO_DIVIDE = Text(
    "There is nothing to divide by: {reason}. So the value is undefined, which is not the same as 0.",
    "분모가 0이어서({reason}) 값이 정의되지 않습니다. 값이 0이라는 뜻은 아닙니다.",
)
HARMONIC = Text(
    "F1 is the harmonic mean of precision and recall. It leans towards the lower one, so it is high only if both are.",
    "F1은 정밀도와 재현율의 조화평균입니다. 낮은 쪽에 더 가까워서 둘 다 높아야 높아집니다.",
)
PLAIN_MEAN = Text("Their plain mean would be {mean}.", "산술평균이었다면 {mean}입니다.")
F1_FROM_COUNTS = Text(
    "F1 is the harmonic mean of precision and recall. With no TP that would divide by 0, so it is taken from the "
    "counts, which otherwise give the same value.",
    "F1은 정밀도와 재현율의 조화평균입니다. TP가 없으면 그 식의 분모가 0이 되므로, 개수로 나타낸 같은 식으로 구합니다.",
)
HOW_SURE = Text(
    "Another sample would give other numbers. The {interval} is {precision} for precision and {recall} for recall.",
    "데이터가 달라지면 값도 달라집니다. {interval}은 정밀도가 {precision}, 재현율이 {recall}입니다.",
)

WHY_DIFFERENT = Text("Why precision and recall differ", "정밀도와 재현율이 다른 이유")
WHY_EQUAL = Text("Why precision and recall are equal here", "여기서 정밀도와 재현율이 같은 이유")
SAME_TOP = Text(
    "Both divide the same TP, {tp}. Precision divides it by the column: the {predicted} predicted {label}. Recall "
    "divides it by the line: the {true} of {label}.",
    "분자는 둘 다 TP({tp})이고 분모만 다릅니다. 정밀도는 세로줄의 합({label} 클래스로 예측한 {predicted})으로, "
    "재현율은 가로줄의 합(실제 {label}인 {true})으로 나눕니다.",
)
MORE_FALSE_ALARMS = Text(
    "False alarms (FP {fp}) outnumber misses (FN {fn}): the model says {label} more often than it occurs, so "
    "precision is lower.",
    "오탐(FP {fp})이 놓친 것(FN {fn})보다 많습니다. 모델이 {label} 클래스를 실제보다 자주 예측해서 "
    "정밀도가 더 낮습니다.",
)
MORE_MISSES = Text(
    "Misses (FN {fn}) outnumber false alarms (FP {fp}): the model says {label} less often than it occurs, so "
    "recall is lower.",
    "놓친 것(FN {fn})이 오탐(FP {fp})보다 많습니다. 모델이 {label} 클래스를 실제보다 드물게 예측해서 "
    "재현율이 더 낮습니다.",
)
AS_MANY = Text(
    "Here there are as many false alarms (FP {fp}) as misses (FN {fn}), so the two agree.",
    "여기서는 오탐(FP {fp})과 놓친 것(FN {fn})의 수가 같아서 두 값도 같습니다.",
)
ALARMS_FROM = Text(
    "The commonest false alarm is a true {other} ({rows}).", "오탐은 실제 {other}인 경우가 가장 많습니다({rows})."
)
MISSES_TO = Text(
    "The commonest miss goes to {other} ({rows}).", "놓친 행은 {other} 클래스로 예측한 경우가 가장 많습니다({rows})."
)

AVERAGES = Text("One number for all classes", "모든 클래스를 숫자 하나로")
AVERAGE_NAMES = {
    "macro": Text("Macro average", "매크로 평균"),
    "weighted": Text("Weighted average", "가중 평균"),
    "micro": Text("Micro average", "마이크로 평균"),
}
MACRO = Text(
    "Macro is the plain mean, so a rare class counts as much as a common one.",
    "매크로 평균은 단순 평균이어서 드문 클래스도 흔한 클래스와 똑같이 반영됩니다.",
)
WEIGHTED = Text(
    "Weighted counts each class by its true rows, so common classes decide it.",
    "가중 평균은 클래스마다 실제 행 수만큼 반영하므로 흔한 클래스가 값을 좌우합니다.",
)
MICRO = Text(
    "Micro adds up the counts of all classes first, and divides once.",
    "마이크로 평균은 모든 클래스의 개수를 먼저 더한 뒤 한 번만 나눕니다.",
)
MICRO_IS_ACCURACY = Text(
    "Each mistake is one class's FP and another's FN, so it equals accuracy.",
    "틀린 행은 한 클래스의 FP이자 다른 클래스의 FN이어서 정확도와 같아집니다.",
)
MACRO_F1 = Text(
    "Macro F1 is the mean of the classes' F1. It is not the harmonic mean of macro precision and macro recall, "
    "which would be {harmonic}.",
    "매크로 F1은 클래스별 F1의 평균입니다. 매크로 정밀도와 매크로 재현율의 조화평균({harmonic})과는 다른 값입니다.",
)
MACRO_F1_AGREES = Text(
    "Macro F1 is the mean of the classes' F1. It is not the harmonic mean of macro precision and macro recall, "
    "although here the two come out alike.",
    "매크로 F1은 클래스별 F1의 평균입니다. 매크로 정밀도와 매크로 재현율의 조화평균과는 다른 식이며, 여기서는 우연히 "
    "값이 비슷합니다.",
)
ZERO_IN_AVERAGES = Text(
    "An undefined value (–) counts as 0 in these averages.", "정의되지 않은 값(–)은 평균에 0으로 넣습니다."
)

FLATTERS = Text("When accuracy flatters", "정확도가 성능을 부풀릴 때")
ALWAYS = Text(
    "A model that learnt nothing and always answered {label} would have accuracy {sum}, yet find no other class.",
    "아무것도 배우지 않고 항상 {label} 클래스로 답하는 모델도 정확도가 {sum}입니다. 다른 클래스는 하나도 찾지 "
    "못하는데도 그렇습니다.",
)
NEVER_GIVEN = Text(
    "A model that learnt nothing and never gave {label} would have accuracy {sum} on it, with a recall of 0.",
    "아무것도 배우지 않고 {label} 레이블을 전혀 붙이지 않는 모델도 정확도가 {sum}입니다. 재현율은 0인데도 그렇습니다.",
)
ALWAYS_GIVEN = Text(
    "A model that learnt nothing and always gave {label} would have accuracy {sum} on it, with a specificity of 0.",
    "아무것도 배우지 않고 항상 {label} 레이블을 붙이는 모델도 정확도가 {sum}입니다. 특이도는 0인데도 그렇습니다.",
)
ONLY_ONE_CLASS = Text(
    "Every row has the same true answer, so always giving it would have accuracy 100%. These rows cannot show "
    "whether the model tells classes apart.",
    "모든 행의 정답이 같아서 항상 그 답만 내도 정확도가 100%입니다. 이 데이터로는 모델이 클래스를 구분하는지 알 수 "
    "없습니다.",
)
BEATS = Text(
    "So judge this model's {accuracy} against that, not against 0.",
    "그러므로 이 모델의 {accuracy}도 0이 아니라 이 값과 비교해야 합니다.",
)
DOES_NOT_BEAT = Text(
    "This model's {accuracy} is no better.", "이 모델의 정확도 {accuracy}는 그보다 나을 것이 없습니다."
)
BALANCED = Text(
    "The more one class dominates, the more accuracy flatters. Balanced accuracy, the mean recall of the classes, "
    "is {balanced} here and would be {chance} for such a model.",
    "한 클래스가 많을수록 정확도는 더 부풀려집니다. 클래스별 재현율의 평균인 균형 정확도는 이 모델이 {balanced}, "
    "한 가지 답만 내는 모델은 {chance}입니다.",
)

MOVING = Text("Moving the threshold", "임계값을 옮기면")
CUT = Text(
    "A row is flagged as {label} when its score reaches the threshold.",
    "점수가 임계값 이상인 행을 {label} 클래스로 예측합니다.",
)
NOT_CUT = Text(
    "The counts above used no threshold. Suppose that a row were flagged as {label} when its score reached one.",
    "위의 개수는 임계값 없이 구한 것입니다. 이번에는 점수가 임계값 이상인 행을 {label} 클래스로 예측한다고 해 봅시다.",
)
LOWERING = Text(
    "Lowering it from {high} to {low} adds {tp} to TP and {fp} to FP: recall goes from {recall} to {new_recall}, and "
    "precision from {precision} to {new_precision}.",
    "임계값을 {high}에서 {low:으로/로} 낮추면 TP는 {tp}개, FP는 {fp}개 늘어납니다. 재현율은 {recall} → {new_recall}, "
    "정밀도는 {precision} → {new_precision}입니다.",
)
TRADE = Text(
    "A lower threshold never lowers recall, and usually lowers precision.",
    "임계값을 낮추면 재현율은 떨어지지 않고, 정밀도는 대개 떨어집니다.",
)
WHICH_MATTERS = Text(
    "Recall matters more when a miss is the worse mistake, as in screening for cancer. Precision matters more when a "
    "false alarm is, as when a filter deletes real mail.",
    "암 검진처럼 놓치는 것이 더 큰 문제라면 재현율이 중요합니다. 정상 메일을 지워 버리는 스팸 필터처럼 오탐이 더 큰 "
    "문제라면 정밀도가 중요합니다.",
)
ROC_AND_AUC = Text("ROC and AUC", "ROC 곡선과 AUC")
ROC = Text(
    "The ROC curve tries every threshold, and plots recall against the false positive rate, FP / (FP + TN). Guessing "
    "gives the diagonal, and a better model bends towards the top left.",
    "ROC 곡선은 모든 임계값에서 거짓 양성률 FP / (FP + TN)을 가로축에, 재현율을 세로축에 찍은 것입니다. 무작위로 "
    "추측하면 대각선이 되고, 좋은 모델일수록 왼쪽 위로 휩니다.",
)
AUC = Text(
    "AUC, the area under it, is {auc}. Pick one positive and one negative row at random: the positive has the higher "
    "score {share} of the time, counting a tie as half. 0.5 is guessing, and 1 is perfect.",
    "곡선 아래 넓이인 AUC는 {auc}입니다. 양성과 음성을 하나씩 무작위로 뽑았을 때 양성의 점수가 더 높을 확률이 "
    "{share}라는 뜻입니다(동점은 절반으로 셈). 0.5는 무작위 추측, 1은 완벽한 모델입니다.",
)
NO_AUC = Text(
    "AUC, the area under it, is undefined here: it needs both positive and negative rows.",
    "곡선 아래 넓이인 AUC는 양성과 음성이 모두 있어야 구할 수 있어 여기서는 정의되지 않습니다.",
)
