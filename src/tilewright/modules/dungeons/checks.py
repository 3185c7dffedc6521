"""Settings of a DungeonGenerator that do not go together."""

from collections.abc import Iterator, Mapping
from typing import Any

from tilewright.core.content import Part, Scope
from tilewright.core.names import split_names
from tilewright.core.problems import quote
from tilewright.modules.tiles.tilemap import Tilemap, is_solid, require_tile


def size_mistakes(values: Mapping[str, Any]) -> Iterator[tuple[tuple[str, str], str, str]]:
    """Each is the two keys that clash, a message and a hint."""
    least, most = values["min_room_size"], values["max_room_size"]
    if least > most:
        message = f"minRoomSize is {least}, which is above maxRoomSize, {most}"
        yield ("minRoomSize", "maxRoomSize"), message, "lower minRoomSize, or raise maxRoomSize"
    for key in ("width", "height"):
        if values[key] < least + 2:
            message = f"a {key} of {values[key]} is too small for one room with a minRoomSize of {least} and its walls"
            yield (key, "minRoomSize"), message, f"make {key} at least {least + 2}, or lower minRoomSize"


def check_generator(part: Part, scope: Scope) -> None:
    for keys, message, hint in size_mistakes(part.values):
        if part.sound(*keys):
            scope.problems.error(part.span_of(*keys), "conflict", message, hint)
    if "players" not in part.nodes and not scope.find("Player"):
        message = 'the dungeon places "Player", but there is no entity with that name'
        scope.problems.warn(part.span, "unknown-entity", message, 'name the hero "Player", or say who in "players"')
    if part.values["floor_message"] and part.values["floor_message"] == part.values["next_floor_message"]:
        message = f"each new floor sends {quote(part.values['floor_message'])}, which would make another, without end"
        scope.problems.error(part.span_of("nextFloorMessage"), "conflict", message, "use two different messages")
    _check_placing(part, scope)
    for tilemap in scope.owner.parts_of(Tilemap) if scope.owner else ():
        if tilemap.sound("backgroundTiles", "map"):
            _check_tiles(part, tilemap, scope)


def _check_placing(part: Part, scope: Scope) -> None:
    players, exit_name = split_names(part.values["players"] or ""), part.values["exit"]
    if exit_name in players:
        message = f"{quote(exit_name)} is both a player and the exit"
        scope.problems.error(part.span_of("exit"), "conflict", message, 'name another entity, such as "Stairs"')
    for key, names in (("players", players), ("exit", [exit_name])):
        if scope.owner and scope.owner.name and scope.owner.name in names:
            message = f"the dungeon {quote(scope.owner.name)} cannot be placed inside itself"
            scope.problems.error(part.span_of(key), "conflict", message, "name another entity")


def _check_tiles(part: Part, tilemap: Part, scope: Scope) -> None:
    wall, floor = part.values["wall_tile"], part.values["floor_tile"]
    in_tiled = tilemap.values["map"] is not None
    if part.sound("wallTile"):
        require_tile(tilemap, wall, part.span_of("wallTile"), scope)
        if not is_solid(tilemap.values, wall):
            span = part.span_of("wallTile") if "wallTile" in part.nodes else tilemap.span_of("backgroundTiles")
            cure = 'give it the property "solid" in Tiled' if in_tiled else "take it out of the backgroundTiles"
            message = f"wallTile {wall} is not solid, so the walls would stop nothing"
            scope.problems.error(span, "conflict", message, f"pick another tile, or {cure}")
    if floor >= 0:
        require_tile(tilemap, floor, part.span_of("floorTile"), scope)
        if is_solid(tilemap.values, floor):
            cure = "make it not solid in Tiled" if in_tiled else f'add "backgroundTiles": "{floor}" to the Tilemap'
            message = f"floorTile {floor} is solid, so nothing could walk on the floor"
            scope.problems.error(part.span_of("floorTile"), "conflict", message, f"{cure}, or pick another tile")
    layers = tilemap.values["layers"]
    if layers and not layers[0].solid:
        message = "the dungeon is made in the first layer, which is not solid, so its walls would stop nothing"
        scope.problems.error(tilemap.span_of("layers"), "conflict", message, 'take "solid": false out of that layer')
