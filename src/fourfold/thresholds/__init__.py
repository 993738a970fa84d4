"""Choosing a threshold: goals, the exact search, what to expect on new rows, and guarantees."""
