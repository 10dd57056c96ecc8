"""All wording: sheets, solutions, feedback, results and the report."""
