"""Check a derivation step by step."""
