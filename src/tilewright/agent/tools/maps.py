"""Painting tiles, and generating dungeons."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct

from tilewright.agent.answers import Edited, Force, Scene, Who
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Change, Desk
from tilewright.agent.finding import item_of, outline_of
from tilewright.core.problems import Problems, Refused, quote, suggest
from tilewright.formats.tiled import read_map
from tilewright.modules.levels.level import Level
from tilewright.modules.tiles.tiled.file import TiledFile
from tilewright.project.editing import easel as shapes
from tilewright.project.editing import entities, patches, starters
from tilewright.project.editing.easel import EMPTY, Cell, Easel
from tilewright.project.editing.levels import LevelSquares
from tilewright.project.editing.looks import values_of
from tilewright.project.editing.outline import Item
from tilewright.project.editing.tiled_tiles import TiledTiles
from tilewright.project.editing.typed_tiles import TypedTiles
from tilewright.timeline.floors import create_dungeon, generate_dungeon
from tilewright.timeline.staging import lone_loader, mended_world

_Along = Annotated[int, doc("In cells.", ge=-100_000, le=100_000)]
_Word = str | int


class Stroke(Struct, forbid_unknown_fields=True):
    """A tile with one of cells, rect, line and fill; or rows with a legend."""

    tile: Annotated[_Word | None, doc('A number, "12h" flipped, or "" to erase. In a level, a name or a number.')] = (
        None
    )
    cells: list[tuple[_Along, _Along]] = []
    rect: Annotated[tuple[_Along, _Along, _Along, _Along] | None, doc("[x, y, width, height]")] = None
    line: Annotated[tuple[_Along, _Along, _Along, _Along] | None, doc("[x, y, to x, to y]")] = None
    fill: Annotated[tuple[_Along, _Along] | None, doc("Floods from this cell.")] = None
    rows: Annotated[
        list[str], doc("A picture, a character to a cell. A space that the legend lacks leaves the cell.")
    ] = []
    legend: Annotated[dict[str, _Word], doc('Such as {"#": 0, ".": 1}.')] = {}
    at: Annotated[tuple[_Along, _Along], doc("Where the rows begin.")] = (0, 0)
    layer: Annotated[
        str | None, doc("By default the first. A level has features, things, grounds, triggers and start.")
    ] = None


@tool("changes")
def tiles_paint(
    desk: Desk,
    strokes: Annotated[list[Stroke], doc("Painted in order. A typed map grows to fit.", min_length=1, max_length=200)],
    entity: Annotated[str | int | None, doc("The one with the Tilemap. By default the scene's first.")] = None,
    scene: Scene = None,
    file: Annotated[str | None, doc("In place of those: a .lvl or a Tiled map.")] = None,
    force: Force = False,
) -> Edited:
    """Paints a map, in the scene's cells. A scene with no Tilemap gets one in which 0 is a wall and 1 a floor."""
    with desk.change("paint", force) as change:
        item = None if file else _having(desk, "Tilemap", entity, scene) or _new_map(desk, change, scene)
        for stroke in strokes:
            for word, cells in _words_of(stroke):
                item = item and outline_of(desk, item.file).at(item.places)
                easel, (left, top) = (
                    _easel(desk, item, file or ""),
                    (math.floor(along + 0.5) for along in entities.place_of(item)),
                )
                layer, own = easel.layer_named(stroke.layer), {(x - left, y - top) for x, y in cells}
                with change.draft() as draft:
                    easel.paint(draft, layer, easel.flood(layer, *own) if stroke.fill else own, word)
    return change.answer


@tool("changes")
def dungeon_generate(
    desk: Desk,
    settings: Annotated[
        dict[str, Any] | None, doc('Keys of DungeonGenerator, such as {"seed": 7, "spawns": ["Rat 4"]}.')
    ] = None,
    as_tiles: Annotated[
        bool, doc("Write the first floor into the scene, to paint over. Later ones are still generated.")
    ] = False,
    entity: Who | None = None,
    scene: Scene = None,
    force: Force = False,
) -> Edited:
    """Sets up a dungeon of seeded floors. A scene with none gets Dungeon, Stairs, Player and Camera."""
    with desk.change("generate a dungeon", force) as change:
        if (item := _having(desk, "DungeonGenerator", entity, scene)) is None:
            outline = outline_of(desk, scene)
            with change.draft() as draft:
                name = create_dungeon(draft, outline)
            item, change.note = (
                item_of(desk, name, outline.file),
                f"Made {name}, and any of Stairs, Player and Camera that it lacked.",
            )
        with change.draft() as draft:
            patches.patch_entity(draft, item, {"components": {"DungeonGenerator": settings or {}}})
        if as_tiles and not desk.workspace.loaded.errors:
            with change.draft() as draft:
                generate_dungeon(draft, outline_of(desk, item.file).at(item.places) or item, desk.content, 1)
        elif as_tiles:
            change.note += " No tiles were written, since the game has errors."
    return change.answer


def _having(desk: Desk, component: str, entity: str | int | None, scene: str | None) -> Item | None:
    if entity is None:
        return next((item for item in outline_of(desk, scene).all() if component in item.components), None)
    if component not in (item := item_of(desk, entity, scene)).components:
        raise Refused("unknown-component", f"{quote(entity)} has no {component}", "add one with entity_update")
    return item


def _new_map(desk: Desk, change: Change, scene: str | None) -> Item:
    outline = outline_of(desk, scene)
    name = entities.free_name("Map", {item.name for item in outline.all()})
    with change.draft() as draft:
        entities.create_entity(
            draft, outline, None, {"name": name, "components": {"Tilemap": starters.stock_tilemap(draft)}}
        )
    change.note = f"Made the entity {name}."
    return item_of(desk, name, outline.file)


def _easel(desk: Desk, item: Item | None, file: str) -> Easel:
    content = desk.content
    if item and not (tiled := values_of(item, "Tilemap", ["map"], content)["map"]):
        return TypedTiles(item, content)
    name = tiled.map.span.source.name if item else desk.file_named(file)
    desk.workspace.text(name)
    if name.lower().endswith((".lvl", ".props")):
        content = lone_loader(desk.workspace, name)()
        for level in mended_world(content, content.settings.start).active(Level):
            if level.file:
                return LevelSquares(level.file, content)
        raise Refused("unreadable", f"{quote(name)} cannot be read as a level", "see project_check")
    read = read_map(name, content.files, problems := Problems())
    problems.raise_errors()
    return TiledTiles(TiledFile(name, read, problems), name)


def _words_of(stroke: Stroke) -> Iterator[tuple[str, set[Cell]]]:
    if sum(map(bool, (stroke.cells, stroke.rect, stroke.line, stroke.fill, stroke.rows))) != 1 or (
        stroke.tile is None
    ) != bool(stroke.rows):
        raise Refused(
            "arguments",
            "a stroke is not whole",
            "give a tile with one of cells, rect, line and fill; or rows with a legend",
        )
    cells = {*stroke.cells, *[stroke.fill] * bool(stroke.fill)}
    if stroke.rect:
        x, y, width, height = stroke.rect
        if min(width, height) < 1:
            raise Refused("out-of-range", f"the rect is {width} by {height}", "give [x, y, width, height]")
        cells = {*shapes.rectangle((x, y), (x + width - 1, y + height - 1))}
    elif stroke.line:
        cells = {*shapes.line(stroke.line[:2], stroke.line[2:])}
    if not stroke.rows:
        yield str(stroke.tile), {cell for cell in cells if cell}
    for key in sorted({*"".join(stroke.rows)} - ({" "} - stroke.legend.keys())):
        if key not in stroke.legend:
            raise Refused(
                "bad-tile",
                f"{quote(key)} is not in the stroke's legend",
                suggest(key, stroke.legend, "give it a legend"),
            )
        found = {
            (x + stroke.at[0], y + stroke.at[1])
            for y, row in enumerate(stroke.rows)
            for x, one in enumerate(row)
            if one == key
        }
        yield EMPTY if stroke.legend[key] == "." else str(stroke.legend[key]), found
