"""A page for each sort of file, and one for the running game."""
