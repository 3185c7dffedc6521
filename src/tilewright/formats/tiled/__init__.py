"""Maps, tilesets and templates of the Tiled editor, in XML or JSON."""
