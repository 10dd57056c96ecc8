"""What a student typed, typeset. Where that might change its meaning, it is shown as it was typed."""
