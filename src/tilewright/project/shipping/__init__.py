"""A game as one file, as a program of its own, and as a workflow that builds that."""
