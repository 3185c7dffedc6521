"""Makes every picture and sound that ships with the engine. Run `python -m tools.art` from the repository's root."""
