"""Sentences about batches, big files and Spark."""

from fourfold.messages.text import Text

# Big files
TOO_MANY_KEYS = Text(
    "{name} has more than {limit:,} different values, which is the limit for groups. "
    "Group by something coarser; for rows that belong together use <<cluster>>.",
    "{name}의 서로 다른 값이 그룹 수 한도인 {limit:,}개를 넘습니다. "
    "더 큰 단위로 묶으세요. 서로 관련된 행을 표시하려면 <<cluster>> 옵션을 쓰세요.",
)
_TO_SPARK = Text(
    "Evaluate them on Spark (install fourfold[spark] and give a Spark frame as data), "
    "or give only <<pred>>, which needs no scores in memory.",
    "Spark에서 평가하거나(fourfold[spark]를 설치하고 Spark 프레임을 data로 전달), "
    "점수를 메모리에 두지 않아도 되도록 <<pred>> 옵션만 주세요.",
)
SCORES_TOO_BIG = Text(
    "The scores of about {rows:,} rows need {needed:,.1f} GB of memory, and this machine has {memory:,.1f} GB. "
    + _TO_SPARK.en,
    "약 {rows:,}개 행의 점수에는 메모리 {needed:,.1f}GB가 필요한데, 이 컴퓨터의 메모리는 {memory:,.1f}GB입니다. "
    + _TO_SPARK.ko,
)
SCORE_LEFT_OUT = Text(
    "{name} was left out, as it would not fit in memory. For metrics of the scores, evaluate on Spark.",
    "{name} 열은 메모리에 들어가지 않아 제외했습니다. 점수에 대한 지표가 필요하면 Spark에서 평가하세요.",
)
OUT_OF_MEMORY = Text(
    "These rows do not fit in memory. " + _TO_SPARK.en,
    "행이 너무 많아 메모리가 부족합니다. " + _TO_SPARK.ko,
)
STOPPED_EARLY = Text(
    "{problem} Reading stopped after {rows:row|rows}, so there may be more.",
    "{problem} {rows:,}개 행까지만 읽고 멈췄으므로 더 있을 수 있습니다.",
)

# Accumulators
ARGUMENTS_DIFFER = Text(
    "The rows so far came with {old}, but these come with {new}. Give every batch the same arguments.",
    "지금까지의 행에는 {old} 인자가 있었는데 이번 행에는 {new} 인자가 있습니다. 모든 배치에 같은 인자를 주세요.",
)
SETTINGS_DIFFER = Text(
    "These accumulators differ in {option}: {own} against {other}. Create them with the same options to merge them.",
    "두 Accumulator의 {option} 옵션이 {own}, {other:으로/로} 서로 다릅니다. 합치려면 같은 옵션으로 만드세요.",
)
NOT_AN_ACCUMULATOR = Text(
    "merge takes accumulators, not a {kind}. To merge a list of them, write merge(*others).",
    "merge에는 {kind:이/가} 아니라 Accumulator를 주어야 합니다. 여러 개가 담긴 리스트는 merge(*others)로 합치세요.",
)
CANNOT_READ = Text("Cannot read {file}: {cause}.", "{file} 파일을 읽을 수 없습니다: {cause}.")
NOT_SAVED_HERE = Text(
    "{file} is not a saved accumulator. Give a file that Accumulator.save wrote.",
    "{file} 파일은 저장된 Accumulator가 아닙니다. Accumulator.save로 저장한 파일을 주세요.",
)
OTHER_VERSION = Text(
    "{file} has format {found}, and this fourfold reads format {known}. Load it with the fourfold that saved it.",
    "{file} 파일의 형식 버전은 {found}인데, 이 fourfold는 버전 {known}만 읽습니다. 저장할 때 쓴 fourfold로 불러오세요.",
)
DAMAGED = Text(
    "{file} is cut off or damaged, so none of it was loaded. Copy or save it again.",
    "{file} 파일이 잘렸거나 손상되어 불러오지 않았습니다. 다시 복사하거나 저장하세요.",
)

# Spark
SPARK_FRAME = Text("a Spark frame", "Spark 프레임")
PARTITION_ROW = Text(
    "row {row:,} of partition {partition:,} (counting from 0)", "{partition:,}번 파티션의 {row:,}번 행(0부터 셈)"
)
ARRAY_BESIDE_SPARK = Text(
    "With a Spark frame as <<data>>, {role} must name its columns. Add the values to the frame with withColumn.",
    "<<data>> 옵션이 Spark 프레임이면 {role}에는 열 이름을 주어야 합니다. 값은 withColumn으로 프레임에 추가하세요.",
)
_COLLECT = Text(
    "or, if the rows fit in memory, give frame.toArrow() as <<data>>.",
    "행이 메모리에 들어간다면 frame.toArrow()를 <<data>> 옵션으로 주세요.",
)
NOT_ON_SPARK = Text(
    "Spark cannot serve {option} yet. Do without it " + _COLLECT.en,
    "Spark에서는 아직 {option} 기능을 쓸 수 없습니다. 이를 빼거나, " + _COLLECT.ko,
)
SPARK_LACKS = {
    "cluster": Text("<<cluster>>", "<<cluster>>"),
    "cost_fp": Text("a cost per row (cost_fp)", "행별 비용(cost_fp)"),
    "cost_fn": Text("a cost per row (cost_fn)", "행별 비용(cost_fn)"),
    "one-hot": Text("one-hot truth beside scores", "점수와 원-핫 정답을 함께 쓰는"),
}
SEVERAL_SCORES_ON_SPARK = Text(
    "Spark cannot serve one score per class ({name}) yet. Set <<positive>> to take one class against the rest, "
    "give only <<pred>> for the matrix, " + _COLLECT.en,
    "Spark에서는 아직 클래스별 점수({name})를 쓸 수 없습니다. <<positive>> 옵션으로 한 클래스를 나머지와 비교하거나, "
    "<<pred>> 옵션만 주어 오차행렬을 구하거나, " + _COLLECT.ko,
)
ONLY_EVALUATE_ON_SPARK = Text(
    "Only evaluate runs on Spark so far. Evaluate each model apart " + _COLLECT.en,
    "Spark에서는 아직 evaluate만 실행할 수 있습니다. 모델을 하나씩 평가하거나, " + _COLLECT.ko,
)
NEEDS_CLASSIC_SPARK = Text(
    "A Spark Connect session has no RDDs, which fourfold needs. Run on the cluster with spark-submit " + _COLLECT.en,
    "Spark Connect 세션에는 fourfold에 필요한 RDD가 없습니다. spark-submit으로 클러스터에서 실행하거나, " + _COLLECT.ko,
)
STREAMING_FRAME = Text(
    "A streaming frame has no last row. Evaluate each of its batches in foreachBatch.",
    "스트리밍 프레임에는 끝이 없습니다. foreachBatch에서 배치마다 평가하세요.",
)
EVERY_SCORE_TO_DRIVER = Text(
    "This would bring all {scores:,} different scores to Spark's driver. Thin a curve, as in points=2000, "
    "and use <<intervals=auto>> in place of <<intervals=bootstrap>>.",
    "서로 다른 점수 {scores:,}개를 모두 Spark 드라이버로 가져와야 하는 작업입니다. 곡선은 points=2000처럼 점의 수를 "
    "줄이고, <<intervals=bootstrap>> 대신 <<intervals=auto>> 옵션을 쓰세요.",
)
FRAME_CHANGED = Text(
    "Spark had to compute the frame again, and got other rows. Write it to a table or checkpoint it, then evaluate.",
    "Spark가 프레임을 다시 계산했는데 행이 달라졌습니다. 테이블로 저장하거나 checkpoint한 뒤 평가하세요.",
)
SPARK_STOPPED = Text(
    "The scores of this evaluation were on Spark, which has stopped. Print or save it before spark.stop().",
    "이 평가의 점수는 Spark에 있었는데 Spark가 종료되었습니다. spark.stop() 전에 출력하거나 저장하세요.",
)
STAYS_ON_SPARK = Text(
    "The scores of this evaluation are on Spark, so it cannot be pickled. Keep to_dict(), or save a report.",
    "이 평가의 점수는 Spark에 있어 pickle로 저장할 수 없습니다. to_dict()를 쓰거나 보고서로 저장하세요.",
)
