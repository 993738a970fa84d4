"""Rows in a Spark frame. Executors run the same checks and formulas on NumPy arrays, and the driver gets only sums."""
