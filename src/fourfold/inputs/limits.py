"""Sizes beyond which input is refused. Each is far above real use, and keeps a mistake from filling memory."""

CLASSES = 200_000
GROUPS = 1_000_000
GROUPS_TIMES_CLASSES = 10_000_000
INDICATOR_CELLS = 2_000_000_000
# Above this, float64 cannot hold every whole number.
EXACT_INTEGER = 2**53
# Within this range, squared weights neither overflow nor vanish.
WEIGHT_RANGE = (1e-100, 1e100)
# Labels look like row IDs when there are at least this many rows, and nearly each has its own.
ID_ROWS = 1_000
ID_SHARE = 0.95
