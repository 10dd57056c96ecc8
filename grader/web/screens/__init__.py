"""A module for each screen, with a Flask `blueprint`. They are found by this folder."""
