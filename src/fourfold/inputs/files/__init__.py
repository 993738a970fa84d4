"""Tables in files, read in batches."""

from fourfold.inputs.files.options import FileOptions, Kind
from fourfold.inputs.files.table import FileTable, open_table

__all__ = ["FileOptions", "FileTable", "Kind", "open_table"]
