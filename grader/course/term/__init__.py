"""A term's grades, from its assignments and outside scores. All arithmetic is exact."""
