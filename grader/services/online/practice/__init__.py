"""Practice: problems with fresh numbers, marked at once, that count for nothing."""
