"""Evaluate classifiers."""

__version__ = "0.1.0"
