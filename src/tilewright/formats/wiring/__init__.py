"""The syntax of references, expressions and action lines. Every part of a tree keeps its span."""
