"""A comparison of models in each view. `content` words it once, and the others lay that out."""
