"""The tools, by what they are for. Importing a module declares its tools."""

from tilewright.agent.tools import debugging, entities, files, learning, looking, maps, playing, projects

__all__ = ["debugging", "entities", "files", "learning", "looking", "maps", "playing", "projects"]
