"""Readers of files. What they return remembers where it was written, and none of them touches a World."""
