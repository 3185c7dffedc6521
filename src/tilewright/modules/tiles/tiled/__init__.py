"""A Tiled map as a Tilemap: what it means for the simulation, and how it is drawn."""
