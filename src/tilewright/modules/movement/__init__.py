"""Ways to move over the terrain: cell by cell, freely, and to and fro."""
