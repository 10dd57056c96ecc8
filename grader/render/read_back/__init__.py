"""What was understood of a student's typing, as HTML that stands under their box."""
