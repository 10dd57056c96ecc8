"""The roster, what was issued, what was handed in, and the marks: all that is stored."""
