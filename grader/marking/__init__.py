"""An answer and a key in, a verdict out."""
