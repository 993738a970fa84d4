"""Charts on Matplotlib. Each draws on the axes that it is given, and none changes rcParams."""
