"""Making a floor, and noticing a step onto its exit."""

import numpy as np

from tilewright.core.fixed import ONE, to_cell
from tilewright.core.names import split_names
from tilewright.core.problems import error, quote, suggest
from tilewright.core.random import Stream
from tilewright.core.world import World
from tilewright.modules.dungeons.checks import size_mistakes
from tilewright.modules.dungeons.generator import DungeonGenerator
from tilewright.modules.dungeons.layout import Layout, Plan, make_layout, player_cells, spawn_cells, walls_around
from tilewright.modules.tiles.tilemap import Tilemap, is_solid

_LARGEST_DRAWN_SEED = 999_999_999


def make_floors(world: World) -> None:
    for dungeon in world.active(DungeonGenerator):
        if not world.entities.is_active(dungeon.entity):
            continue  # it stood on the floor that an earlier one has just cleared
        if not dungeon.first_seed:
            dungeon.first_seed = dungeon.seed or world.stream("dungeon seeds").between(1, _LARGEST_DRAWN_SEED)
        if not dungeon.started:
            dungeon.started, dungeon.floor = True, max(1, dungeon.floor)
            if dungeon.generate_on_play:
                _make_floor(dungeon)
            dungeon.on_exit = _players_on_exit(dungeon)
        elif dungeon.descending:
            dungeon.descending = False
            dungeon.floor += 1
            _make_floor(dungeon)
            dungeon.on_exit = _players_on_exit(dungeon)
            world.play_sound(dungeon.floor_sound.file if dungeon.floor_sound else None)
            if dungeon.floor_message:
                world.send(dungeon.floor_message, ONE, dungeon.entity, dungeon.span("floorMessage"))


def watch_exits(world: World) -> None:
    """Only arriving counts, so a player who starts on the exit stays."""
    for dungeon in world.active(DungeonGenerator):
        before, dungeon.on_exit = dungeon.on_exit, _players_on_exit(dungeon)
        if dungeon.started and dungeon.descend_on_exit and any(player not in before for player in dungeon.on_exit):
            dungeon.next_floor()


def _players(dungeon: DungeonGenerator) -> list[int]:
    find = dungeon.world.entities.find
    return list({found: None for name in split_names(dungeon.players or "") for found in find(name, dungeon.entity)})


def _exits(dungeon: DungeonGenerator) -> list[int]:
    return dungeon.world.entities.find(dungeon.exit, dungeon.entity) if dungeon.exit else []


def _players_on_exit(dungeon: DungeonGenerator) -> tuple[int, ...]:
    entities = dungeon.world.entities

    def cell(entity: int) -> tuple[int, int]:
        x, y = entities.at(entity)
        return to_cell(x), to_cell(y)

    exits = [cell(one) for one in _exits(dungeon) if entities.is_active(one)]
    return tuple(one for one in _players(dungeon) if cell(one) in exits and entities.is_active(one)) if exits else ()


def _make_floor(dungeon: DungeonGenerator) -> None:
    world = dungeon.world
    tilemap = world.get(dungeon.entity, Tilemap)
    assert tilemap is not None, "it is required"
    _refuse_bad_settings(dungeon, tilemap)
    dungeon.used_seed = dungeon.first_seed
    if dungeon.floor > 1:
        dungeon.used_seed = Stream(dungeon.first_seed, "dungeon floors", dungeon.floor).between(1, _LARGEST_DRAWN_SEED)
    layout = make_layout(Plan(*(getattr(dungeon, name) for name in Plan.__struct_fields__)), dungeon.used_seed)
    dungeon.exit_cell, dungeon.room_list = layout.exit, layout.rooms

    cells = np.zeros(layout.floor.shape, np.uint32)
    cells[layout.floor] = dungeon.floor_tile + 1
    cells[~layout.floor if dungeon.fill_walls else walls_around(layout.floor)] = dungeon.wall_tile + 1
    tilemap.replace_tiles(cells)

    holder = _clear(dungeon, tilemap)
    players = _players(dungeon)
    starts = player_cells(layout, len(players))
    left, top = map(to_cell, world.entities.at(dungeon.entity))
    for entity, (x, y) in [*zip(players, starts, strict=True), *((one, layout.exit) for one in _exits(dungeon))]:
        world.place(entity, (left + x) * ONE, (top + y) * ONE)
    _scatter(dungeon, layout, holder, starts)
    dungeon.emit("FloorMade")


def _refuse_bad_settings(dungeon: DungeonGenerator, tilemap: Tilemap) -> None:
    """Those in the files were checked as the game loaded, so these come from actions."""
    mistakes = [(keys[0], message, hint) for keys, message, hint in size_mistakes(vars(dungeon))]
    if dungeon.floor_tile >= 0 and is_solid(vars(tilemap), dungeon.floor_tile):
        mistakes.append(("floorTile", f"floorTile {dungeon.floor_tile} is solid", "use one of the backgroundTiles"))
    if not is_solid(vars(tilemap), dungeon.wall_tile):
        mistakes.append(("wallTile", f"wallTile {dungeon.wall_tile} is not solid", "use none of the backgroundTiles"))
    for key, message, hint in mistakes:
        message = f"at tick {dungeon.world.tick}, after a Set action, {message}"
        raise error(dungeon.span(key), "conflict", message, hint)


def _clear(dungeon: DungeonGenerator, tilemap: Tilemap) -> int:
    """Removes what belonged to the last floor, but for players and the exit. Returns the Spawns entity."""
    world, entities = dungeon.world, dungeon.world.entities
    holder = next((one for one in entities.named(dungeon.holder) if entities.parent(one) == dungeon.entity), 0)
    holder = holder or world.spawn(entities.blueprint(dungeon.entity).holders()[0], dungeon.entity)
    kept = {above for one in [*_players(dungeon), *_exits(dungeon), holder] for above in entities.ancestry(one)}
    world.remove(*(one for one in entities.children(holder) + tilemap.placed_entities() if one not in kept))
    return holder


def _scatter(dungeon: DungeonGenerator, layout: Layout, holder: int, taken: list[tuple[int, int]]) -> None:
    world, lines = dungeon.world, dungeon.spawns.lines
    stream = Stream(dungeon.used_seed, "dungeon spawns")
    counts = [stream.between(line.least, line.most) for line in lines]
    cells = spawn_cells(layout, stream, sum(counts), taken)
    corner = [to_cell(along) * ONE for along in world.entities.at(dungeon.entity)]
    shift_x, shift_y = (edge - along for edge, along in zip(corner, world.entities.at(holder), strict=True))
    for line, count in zip(lines, counts, strict=True):
        name, prefabs = line.prefab.value, world.content.prefabs
        if name not in prefabs:
            raise error(line.span, "unknown-prefab", f"there is no prefab named {quote(name)}", suggest(name, prefabs))
        own, cells = cells[:count], cells[count:]
        for x, y in own:
            world.spawn(prefabs[name], holder, (shift_x + x * ONE, shift_y + y * ONE))
        if len(own) < count:
            message = f"floor {dungeon.floor} has room for only {len(own):,} of {count:,} {quote(name)}"
            hint = "spawn fewer, or make more or larger rooms; the first room gets none"
            world.warn(line.span, "spawns-dropped", message, hint)
