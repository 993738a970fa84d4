"""How sure each number is: intervals, resampling and paired tests."""
