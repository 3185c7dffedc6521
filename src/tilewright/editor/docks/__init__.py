"""The panels that are about the whole game."""
