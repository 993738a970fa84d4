"""Refusals about thresholds, goals, costs and guarantees."""

from fourfold.messages.text import Text

BAD_GOAL = Text(
    "{goal} is no threshold. "
    "Give a number, a metric such as f1, or a constraint such as 'recall>=0.95' or 'fpr<=0.01'.",
    "{goal:은/는} 임계값으로 쓸 수 없습니다. 숫자, f1 같은 지표, 또는 'recall>=0.95', 'fpr<=0.01' 같은 조건을 주세요.",
)
NOT_A_GOAL = Text(
    "{name} cannot choose a threshold. Use a metric of TP, FP, FN and TN, such as f1, youden or error_rate.",
    "{name} 지표로는 임계값을 고를 수 없습니다. f1, youden, error_rate처럼 TP, FP, FN, TN으로 구하는 지표를 쓰세요.",
)
WON_TRIVIALLY = {
    "all": Text(
        "{name} alone is best when every row is flagged. Use it as a constraint: '{example}'.",
        "{name}만 보면 모든 행을 양성으로 하는 것이 최선입니다. '{example}' 같은 조건으로 쓰세요.",
    ),
    "none": Text(
        "{name} alone is best when almost nothing is flagged. Use it as a constraint: '{example}'.",
        "{name}만 보면 거의 아무것도 양성으로 하지 않는 것이 최선입니다. '{example}' 같은 조건으로 쓰세요.",
    ),
}
WRONG_DIRECTION = Text(
    "'{goal}' asks for a worse result, not a better one. Did you mean '{example}'?",
    "'{goal}' 조건은 더 나쁜 결과를 요구합니다. '{example}' 아닌가요?",
)
LIMIT_OUT_OF_RANGE = Text(
    "In '{goal}', {name} can only lie between {low:g} and {high:g}. Write a share as 0.9 or as 90%.",
    "'{goal}'에서 {name}의 범위는 {low:g}부터 {high:g}까지입니다. 비율은 0.9 또는 90%처럼 쓰세요.",
)
BAD_FLAGGED = Text(
    "'{goal}' is no limit on flagged rows. Write a number of rows, 'flagged<=300', or a share, 'flagged<=1%'.",
    "'{goal}' 조건을 이해할 수 없습니다. 행 수('flagged<=300')나 비율('flagged<=1%')로 쓰세요.",
)
FLAGGED_WITH_WEIGHTS = Text(
    "'{goal}' counts rows, which <<weight>> and <<prevalence>> rescale. Give a share, such as 'flagged<=1%'.",
    "'{goal}' 조건은 행 수를 세므로 <<weight>>, <<prevalence>> 옵션과 함께 쓸 수 없습니다. "
    "'flagged<=1%'처럼 비율로 쓰세요.",
)
OUT_OF_REACH = Text(
    "No threshold gives {goal}: the best {name} on these rows is {best}. Ask for that or less.",
    "{goal} 조건을 만족하는 임계값이 없습니다. 이 데이터에서 가장 좋은 {name} 값은 {best}입니다. 조건을 낮추세요.",
)
GOAL_UNDEFINED = Text(
    "{goal} cannot choose a threshold here: it needs rows of both classes, and scores that differ. "
    "Give a number as <<threshold>>.",
    "여기서는 {goal} 기준으로 임계값을 고를 수 없습니다. 두 클래스의 행과 서로 다른 점수가 필요합니다. "
    "<<threshold>> 옵션에 숫자를 주세요.",
)
NO_DEFAULT = Text(
    "The scores are no probabilities, so the threshold is chosen by Youden's J. {problem}",
    "점수가 확률이 아니어서 유든 지수로 임계값을 고릅니다. {problem}",
)
FOR_CLASS = Text("For the class '{label}': {problem}", "'{label}' 클래스: {problem}")
THRESHOLD_NEEDS_SCORES = Text(
    "A threshold cuts scores, and there are only labels. Give the scores as <<score>>.",
    "임계값은 점수에 적용하는데 레이블만 있습니다. <<score>> 옵션으로 점수를 주세요.",
)
THRESHOLD_NEEDS_POSITIVE = Text(
    "With many classes the highest score wins, and there is no threshold. "
    "To cut one class's score against the rest, name it with <<positive>>.",
    "다중 클래스에서는 점수가 가장 높은 클래스를 고르므로 임계값이 없습니다. "
    "한 클래스를 나머지와 가르려면 <<positive>> 옵션으로 지정하세요.",
)
THRESHOLDS_AND_COLUMNS = Text(
    "There are {given:threshold|thresholds} for {columns:score column|score columns}. "
    "Give one number, or one for each.",
    "점수 열은 {columns:,}개인데 임계값은 {given:,}개입니다. 숫자 하나만 주거나 열마다 하나씩 주세요.",
)
THRESHOLD_AFTER_LINK = Text(
    "Several columns of logits become probabilities before they are cut, so give a threshold between 0 and 1. "
    "A logit of 0 is 0.5.",
    "로짓이 여러 열이면 확률로 바꾼 뒤 임계값을 적용하므로 0과 1 사이의 값을 주세요. 로짓 0은 0.5입니다.",
)
BAD_COST = Text(
    "A cost of {value} leaves nothing to weigh. Give both kinds of mistake a finite cost above 0.",
    "비용이 {value}이면 비교할 수 없습니다. 두 가지 오류 모두 0보다 큰 유한한 비용을 주세요.",
)
COSTS_NOT_KEPT = Text(
    "Costs per row must come with the rows. Pass this Cost as the threshold of evaluate(), not later.",
    "행별 비용은 행과 함께 주어야 합니다. 이 Cost를 evaluate()의 threshold로 넘기세요.",
)
TOO_FEW_TO_SMOOTH = Text(
    "<<smooth>> needs at least {needed} different scores, and there are {count}. Leave it out.",
    "<<smooth>> 옵션에는 서로 다른 점수가 {needed}개 이상 필요한데 {count}개뿐입니다. 이 옵션을 빼세요.",
)

BAD_GUARANTEE = Text(
    "<<guarantee>> is a confidence of at least 0.5 and below 1, such as 0.95, not {value}.",
    "<<guarantee>> 옵션에는 0.95처럼 0.5 이상 1 미만의 신뢰수준을 주세요. 받은 값은 {value}입니다.",
)
CANNOT_GUARANTEE = Text(
    "'{goal}' cannot be guaranteed. <<guarantee>> takes a limit on recall, fnr, specificity, fpr or precision, "
    "such as 'recall>=0.9'.",
    "'{goal}' 목표는 보장할 수 없습니다. "
    "<<guarantee>> 옵션은 'recall>=0.9'처럼 recall, fnr, specificity, fpr, precision의 조건에만 씁니다.",
)
GUARANTEE_OF_CERTAINTY = Text(
    "No number of rows can guarantee '{goal}'. Choose a limit strictly between 0 and 1.",
    "행이 아무리 많아도 '{goal}' 조건은 보장할 수 없습니다. 0보다 크고 1보다 작은 기준을 주세요.",
)
GUARANTEE_ASSUMES = {
    "smooth": Text(
        "A guarantee rests on the observed scores, so it cannot be smoothed. Leave out <<smooth>> or <<guarantee>>.",
        "보장은 관측한 점수에 근거하므로 평활할 수 없습니다. <<smooth>>, <<guarantee>> 옵션 중 하나를 빼세요.",
    ),
    "cluster": Text(
        "A guarantee needs independent rows, and <<cluster>> says that they are not. "
        "Keep one random row of each cluster, or leave out <<guarantee>>.",
        "보장에는 서로 독립인 행이 필요해 <<cluster>> 옵션과 함께 쓸 수 없습니다. "
        "군집마다 무작위로 한 행만 남기거나 <<guarantee>> 옵션을 빼세요.",
    ),
    "weight": Text(
        "A guarantee needs a plain random sample, so it cannot use <<weight>> or <<prevalence>>. "
        "Find the threshold without them, then give it as a number.",
        "보장에는 단순 무작위 표본이 필요해 <<weight>>, <<prevalence>> 옵션과 함께 쓸 수 없습니다. "
        "이 옵션 없이 임계값을 구한 뒤 숫자로 주세요.",
    ),
}
TOO_FEW_TO_GUARANTEE = {
    "pos": Text(
        "Guaranteeing {goal} with confidence {confidence:g} needs at least {needed:,} positive rows, and there are "
        "{rows:,}. Add rows, or ask for less.",
        "{goal} 조건을 신뢰수준 {confidence:g}에서 보장하려면 양성 행이 {needed:,}개 이상 필요한데 {rows:,}개뿐입니다. "
        "행을 늘리거나 조건을 낮추세요.",
    ),
    "neg": Text(
        "Guaranteeing {goal} with confidence {confidence:g} needs at least {needed:,} negative rows, and there are "
        "{rows:,}. Add rows, or ask for less.",
        "{goal} 조건을 신뢰수준 {confidence:g}에서 보장하려면 음성 행이 {needed:,}개 이상 필요한데 {rows:,}개뿐입니다. "
        "행을 늘리거나 조건을 낮추세요.",
    ),
}
PRECISION_NOT_SHOWN = Text(
    "These rows cannot show {goal} with confidence {confidence:g}: that takes {needed:,} top-scoring rows without a "
    "mistake, or more with some. Add rows, or ask for less.",
    "이 데이터로는 {goal} 조건을 신뢰수준 {confidence:g}에서 보일 수 없습니다. "
    "점수 상위 {needed:,}개 행이 모두 맞거나, "
    "틀린 행이 있다면 그보다 많아야 합니다. 행을 늘리거나 조건을 낮추세요.",
)
