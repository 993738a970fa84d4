"""Rows reduced to what the metrics need. The hot loops live here."""
