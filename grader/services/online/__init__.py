"""What can be done when a course is served to its class."""
