"""Pages that stand alone: one HTML file with its styles, script and charts inside."""
