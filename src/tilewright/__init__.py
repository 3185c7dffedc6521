"""Tilewright: a game is a folder of text files, and every run is exactly repeatable."""

__version__ = "0.1.0"
