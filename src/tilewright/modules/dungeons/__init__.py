"""Floors of rooms and corridors, made from a seed."""
