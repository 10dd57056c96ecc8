"""Work in from files and LMS downloads; questions and grades out."""
