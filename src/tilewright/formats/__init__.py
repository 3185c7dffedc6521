"""Readers: text in, frozen records with source spans out. They know nothing of a world."""
