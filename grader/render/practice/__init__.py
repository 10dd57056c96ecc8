"""What a student is told in practice: marks, the state of each line, hints and solutions."""
