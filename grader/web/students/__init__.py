"""A module for each of the pages that students see, with a Flask `blueprint`. They are found by this folder."""
