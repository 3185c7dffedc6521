"""Tilemaps: their tiles, what blocks the way, and where a cell is on the screen."""
