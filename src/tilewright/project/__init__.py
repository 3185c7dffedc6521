"""A game folder: finding it, reading it into content, and checking it."""
