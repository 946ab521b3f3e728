"""What a column's cells mean: numbers, dates or labels."""
