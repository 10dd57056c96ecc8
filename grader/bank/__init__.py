"""Problem files, their variants, and marking a whole problem."""
