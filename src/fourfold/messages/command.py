"""What only the command says."""

from fourfold.messages.text import Text

ERROR = Text("Error: {problem}", "오류: {problem}")
WROTE = Text("Wrote {path}", "{path} 파일을 저장했습니다")
COSTS_AND_THRESHOLD = Text(
    "Costs choose the threshold by themselves. Leave out <<threshold>>, <<guarantee>> and <<smooth>>, or the costs.",
    "비용을 주면 비용으로 임계값을 고릅니다. <<threshold>>, <<guarantee>>, <<smooth>> 옵션을 빼거나 비용을 빼세요.",
)
NEEDS_A_GOAL = Text(
    "<<guarantee>> and <<smooth>> need a goal, such as <<threshold=recall>=0.9>>.",
    "<<guarantee>>, <<smooth>> 옵션에는 <<threshold=recall>=0.9>> 같은 목표가 필요합니다.",
)
SIMULATED = Text("a simulated spam filter", "가상의 스팸 필터")
TRY_YOUR_OWN = Text(
    "These scores are simulated. Try a file of your own predictions:",
    "이 점수는 시뮬레이션으로 만든 것입니다. 직접 만든 예측 파일로도 해 보세요:",
)
WRITTEN_TWICE = Text(
    "{path} is named for two outputs, and one would replace the other. Give each its own name.",
    "{path} 파일을 두 번 지정해 하나가 다른 하나를 덮어쓰게 됩니다. 서로 다른 이름을 쓰세요.",
)
CHANGED_ROWS_NEED_ID = Text(
    "<<changed_rows>> lists rows by their IDs. Name that column with <<id>>.",
    "<<changed_rows>> 옵션은 행을 ID로 나열합니다. ID 열을 <<id>> 옵션으로 지정하세요.",
)
