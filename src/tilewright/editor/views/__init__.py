"""Widgets that draw a world, and the tools that work in them."""
