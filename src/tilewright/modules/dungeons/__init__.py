"""The DungeonGenerator and its layouts."""
