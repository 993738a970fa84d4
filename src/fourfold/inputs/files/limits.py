"""The stated limits on files, and the sizes of the pieces that they are read in."""

COLUMNS = 50_000
LINE_BYTES = 64 << 20
JSON_DEPTH = 64
WHOLE_FILE_BYTES = 1 << 30
SHEET_CELLS = 50_000_000

BLOCK_BYTES = 8 << 20
BATCH_ROWS = 1 << 20
BATCH_CELLS = 1 << 23
