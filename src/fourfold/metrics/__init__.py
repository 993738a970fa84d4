"""The catalogue: one formula per metric, with its name, range and direction beside it."""
