"""Where the rows are: in memory, in files, or on Spark. Every engine ends in the same summaries."""
