"""The public functions, and the results that they hand to the views."""
