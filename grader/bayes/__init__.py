"""Families, models, posteriors, queries and mistakes. Only `families` and `model` load without SymPy."""
