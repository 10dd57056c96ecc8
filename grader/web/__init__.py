"""The instructor's desk: pages that call the same services as the command line."""
