"""Draw results: in the terminal, as charts and as a page. Nothing here computes a statistic."""
