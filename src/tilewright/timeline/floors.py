"""Create Dungeon and Generate Dungeon: edits that need a floor to be made."""

from tilewright.core.content import Content
from tilewright.core.fixed import to_number
from tilewright.core.problems import Refused, quote
from tilewright.core.world import World
from tilewright.modules.dungeons.generator import DungeonGenerator
from tilewright.modules.dungeons.laying import exits_of, players_of
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.project.editing import entities, starters
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.outline import Item, Outline
from tilewright.project.editing.typed_tiles import TypedTiles
from tilewright.timeline.staging import entities_of, still_world

GENERATOR = ("components", "DungeonGenerator")


def create_dungeon(draft: Draft, outline: Outline) -> str:
    """With a Player, Stairs and a Camera, unless the scene has them. Returns the dungeon's name."""
    items = list(outline.all())
    taken = {item.name for item in items}
    generator = {"seed": 1, "floorTile": 1, "exit": "Stairs"}
    name = entities.free_name("Dungeon", taken)
    added = {name: {"Tilemap": starters.stock_tilemap(draft), "DungeonGenerator": generator}}
    if "Stairs" not in taken:
        added["Stairs"] = {"Sprite": {"image": starters.stock_art(draft, "stairs.png"), "anchor": "floor", "z": -1}}
    if "Player" not in taken:
        added["Player"] = starters.stock_player(draft)
    if not any("Camera" in item.components for item in items):
        added[entities.free_name("Camera", taken)] = {"Camera": {"follow": "Player"}}
    for one, components in added.items():
        entities.create_entity(draft, outline, None, {"name": one, "components": components})
    return name


def generate_dungeon(draft: Draft, item: Item, content: Content, seed: int) -> None:
    """Writes the first floor into the scene, to be painted over and played so. `seed` stands in for a seed of 0."""
    if "DungeonGenerator" not in item.components:
        raise Refused(
            "unknown-component", f"{quote(item.name)} has no DungeonGenerator", "select one, or create a dungeon"
        )
    outline = item.outline
    world = still_world(content, outline.name, is_prefab=outline.sort == "prefab", floors="all", seed=seed)
    ids = entities_of(outline, world)
    dungeon = world.get(ids.get(item.places, 0), DungeonGenerator) if item.places in ids else None
    tilemap = dungeon and world.get(dungeon.entity, Tilemap)
    if not (dungeon and tilemap and dungeon.started) or dungeon.set_aside or dungeon.vault_list or tilemap.map:
        cause = "it is disabled, or its first floor has a vault, a hand-made map or a Tiled map"
        raise Refused(
            "unsupported", f"this floor cannot be written as tiles: {cause}", "`convert` writes any floor as a level"
        )
    TypedTiles(item, content).replace(draft, tilemap.own_layers()[0].tiles.cells.tolist())
    entities.set_value(draft, item, (*GENERATOR, "generateOnPlay"), False)
    moved = {*players_of(dungeon), *exits_of(dungeon)}
    for places, entity in ids.items():
        if entity in moved and (one := outline.at(places)):
            entities.set_value(draft, one, ("at",), _place_of(world, entity))
    holder = next(one for one in world.entities.named(dungeon.holder) if world.entities.parent(one) == dungeon.entity)
    spawns = [
        {"prefab": prefabs[0], "at": _place_of(world, child)}
        for child in world.entities.children(holder)
        if child not in moved and (prefabs := world.entities.blueprint(child).prefabs)
    ]
    if old := next((child for child in item.children if child.name == dungeon.holder), None):
        entities.set_value(draft, old, ("children",), spawns)
    elif spawns:
        entities.create_entity(draft, outline, item, {"name": dungeon.holder, "children": spawns})


def _place_of(world: World, entity: int) -> list[float]:
    """From its parent."""
    parent = world.entities.parent(entity)
    origin = world.entities.at(parent) if parent else (0, 0)
    return [to_number(along - start) for along, start in zip(world.entities.at(entity), origin, strict=True)]
