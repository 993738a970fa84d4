"""Whatever users hold (arrays, frames, tensors, files), turned into checked batches of rows."""
