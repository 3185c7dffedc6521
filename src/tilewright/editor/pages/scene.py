"""The page of a scene or a prefab."""

from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from tilewright.core.world import World
from tilewright.editor.inspector.entity import Entities
from tilewright.editor.inspector.subject import Subject, json_keys
from tilewright.editor.pages.page import Page
from tilewright.editor.pages.scene_commands import SceneCommands
from tilewright.editor.pages.scene_tree import Places, SceneTree, icon_name
from tilewright.editor.session import Session
from tilewright.editor.views import overlays
from tilewright.editor.views.brush import Brush
from tilewright.editor.views.map_view import MapView, Place
from tilewright.editor.views.selecting import Selecting
from tilewright.editor.views.view_bar import view_actions
from tilewright.editor.widgets import action, column, pop_up, row, search_box, tool_button, toolbar
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.project.documents import SCENE_FIELDS
from tilewright.project.editing.easel import Easel
from tilewright.project.editing.entities import place_of
from tilewright.project.editing.looks import values_of
from tilewright.project.editing.outline import Item, Keys, Outline
from tilewright.project.editing.tiled_tiles import TiledTiles
from tilewright.project.editing.typed_tiles import TypedTiles
from tilewright.timeline.links import Connection, connections_of
from tilewright.timeline.staging import Floors, entities_of, mended_world


class _Staged:
    """What is worked out once for each world that is shown."""

    def __init__(self, view: MapView, world: World) -> None:
        self._view, self._world = view, world

    @cached_property
    def connections(self) -> list[Connection]:
        return connections_of(self._world)

    @cached_property
    def screen(self) -> tuple[QRectF, QImage] | None:
        return overlays.screen_of(self._view)


class ScenePage(Page):
    picture = "scene"

    def __init__(self, session: Session, file: str) -> None:
        super().__init__(session, file)
        self.outline: Outline | None = None
        self.selection: list[Places] = []
        self.ids: dict[Places, int] = {}
        self.seed, self.fits_next = 1, False
        self.previews_floor: bool | None = None
        """With None, a dungeon shows what play would begin with."""
        self._places: dict[int, Places] = {}
        self._maps: list[Item] = []
        self._in_palette: object = None
        self._sources: object = None
        self._staged: _Staged | None = None
        self.view, self.tree, self.commands = MapView(), SceneTree(session), SceneCommands(self)
        self.selecting = Selecting(self, self.view)
        self.brush = Brush(self.view, session, self._easel_to_paint, lambda: place_of(self._map()), self.selecting)
        self.tiles = self.brush.palette
        self.view.overlays.append(self._draw_over)
        self._lay_out()
        self._connect()

    def items(self) -> list[Item]:
        return [item for places in self.selection if self.outline and (item := self.outline.at(places))]

    def item_of(self, entity: int) -> Item | None:
        return self.outline.at(self._places[entity]) if self.outline and entity in self._places else None

    def maps_at(self, place: Place) -> list[Item]:
        found, world = [], self.view.world
        for item in self._maps:
            if world and item.places in self.ids and (tilemap := world.get(self.ids[item.places], Tilemap)):
                (x, y), (left, top, right, bottom) = place_of(item), tilemap.extent()
                found += [item] * (left <= place[0] - x + 0.5 < right and top <= place[1] - y + 0.5 < bottom)
        return found

    def select(self, selection: list[Places]) -> None:
        if selection != self.selection:
            self.form.finish_typing()
        self.selection = selection
        self.tree.show_selection(selection)
        self._inspect()
        self.view.update()

    def easel(self) -> Easel | None:
        item, content = self._map(), self.session.content
        if not (item and content):
            return None
        if not item.setting(("components", "Tilemap", "map")).value:
            return TypedTiles(item, content)
        tiled = values_of(item, "Tilemap", ["map"], content)["map"]
        return TiledTiles(tiled, tiled.map.span.source.name) if tiled else None

    def text_changed(self) -> None:
        self.outline = None
        try:
            self.outline = Outline(self.session.workspace, self.file, self.session.content)
        finally:
            self._maps = [item for item in self.outline.all() if "Tilemap" in item.components] if self.outline else []
            self.tree.show_outline(self.outline)
            self.select([item.places for item in self.items()])

    def content_changed(self) -> None:
        if content := self.session.content:
            # A large scene's outline is slow to make, and only prefabs and components can have changed it.
            sources = (
                {name: data for name, data in content.files.used().items() if name != self.file},
                content.components,
            )
            if self.outline is None or self.outline.sort == "prefab" or sources != self._sources:
                self.text_changed()
            self._sources = sources
        self._inspect()
        self._stage()

    def _stage(self) -> None:
        content, outline, seed = self.session.content, self.outline, self.seed
        if not (content and outline and self.session.is_current):
            return
        floors: Floors = "played" if self.previews_floor is None else "all" if self.previews_floor else "none"
        is_prefab = outline.sort == "prefab"
        self.later(
            lambda: mended_world(content, outline.name, is_prefab=is_prefab, floors=floors, seed=seed),
            lambda world: self._show(world, outline),
        )

    def _show(self, world: World, outline: Outline) -> None:
        if outline is not self.outline:
            return
        self.ids = entities_of(outline, world)
        self._places, self._staged = {entity: places for places, entity in self.ids.items()}, _Staged(self.view, world)
        self.view.show_world(world)
        self.brush.dry()
        if self.fits_next:
            self.fits_next = False
            self.view.fit()
        dungeons = [item for item in self._maps if "DungeonGenerator" in item.components]
        is_generated = any(
            item.setting(("components", "DungeonGenerator", "generateOnPlay")).value for item in dungeons
        )
        self._floor.setChecked(is_generated if self.previews_floor is None else self.previews_floor)
        for one in (self._floor, self._reroll):
            one.setVisible(bool(dungeons))

    def _lay_out(self) -> None:
        view, commands = self.view, self.commands
        self.wires = action(self, "Wires", view.update, "wires", "W", checked=True)
        self.hud = action(self, "The game's view and HUD", view.update, "screen", "H", checked=True)
        self._floor = action(
            self, "Preview the generated floor", lambda: self._preview(self._floor.isChecked()), "dungeon", checked=True
        )
        self._reroll = action(self, "Another floor, where the seed is 0", self._roll, "dice")
        tools = toolbar(
            *self.brush.actions.values(),
            None,
            *view_actions(view),
            self.wires,
            self.hud,
            None,
            self._floor,
            self._reroll,
        )
        column(self, tools, self.banner, view).setStretch(2, 1)
        self.side = QWidget()
        adders = (
            tool_button("add", "Create an entity", commands.create),
            tool_button("prefab", "Add a prefab", commands.choose_prefab),
        )
        column(
            self.side, row(None, *adders, search_box("Filter entities", self.tree.narrow), gap=2, margin=4), self.tree
        )

    def _connect(self) -> None:
        view, tree, commands = self.view, self.tree, self.commands
        tree.chosen.connect(lambda chosen: self.select([tuple(places) for places in chosen]))
        tree.renamed.connect(commands.rename)
        tree.moved.connect(commands.move)
        tree.itemDoubleClicked.connect(self._find_selection)
        tree.customContextMenuRequested.connect(self._offer)
        view.menu_wanted.connect(self._offer_at)
        view.pointed.connect(self.pointed)
        view.dropped.connect(lambda name, point: commands.place_prefab(name, view.place_at(point)))
        self.brush.group.triggered.connect(lambda: self.brush.tool == "select" or self.tiles_wanted.emit())
        self.brush.palette.layer_adder.clicked.connect(lambda: commands.add_layer())
        self.deeds = {
            "Cut": commands.cut,
            "Copy": commands.copy,
            "Paste": commands.paste,
            "Duplicate": commands.duplicate,
            "Delete": commands.delete,
            "Rename": lambda: (item := tree.currentItem()) and tree.editItem(item),
            "Select All": lambda: self.select([item.places for item in self.outline.roots] if self.outline else []),
            "Create Entity": commands.create,
            "Create Child": lambda: commands.create(as_child=True),
            "Add Prefab…": commands.choose_prefab,
            "Add Component…": lambda: (offer := self.form.subject.footer()) and offer[1](),
            "Make Prefab…": commands.make_prefab,
            "Create Tilemap": commands.create_tilemap,
            "Create Player": commands.create_player,
            "Create Dungeon": commands.create_dungeon,
            "Generate Dungeon": commands.generate_dungeon,
            "Find Selection": self._find_selection,
        }

    def _inspect(self) -> None:
        subject: Subject = Subject(self.session)
        if items := self.items():
            subject = Entities(self.session, items, self, self._value_changed)
        elif self.outline and self.outline.sort == "scene":
            subject = json_keys(self.session, self.file, self.outline.name, SCENE_FIELDS)
        if not items and self.outline:
            subject.hint = "Select an entity, in the tree or the view."
        self.form.inspect(subject)
        item = self._map()
        if (shown := (item, self.session.content)) != self._in_palette:
            self._in_palette = shown
            hint = (
                "Give the Tilemap a tileset, in the Inspector." if item else "To paint, choose Entity > Create Tilemap."
            )
            self.brush.palette.show_easel(easel := self.easel(), hint)
            self.brush.palette.layer_adder.setEnabled(isinstance(easel, TypedTiles))

    def _map(self) -> Item | None:
        """The one that is painted on: the selected one, or else the first."""
        return next((item for item in self._maps if item.places in self.selection), next(iter(self._maps), None))

    def _easel_to_paint(self) -> Easel | None:
        item = self._map()
        if item and item.setting(("components", "Tilemap", "map")).value:
            self.session.catch_up()
        elif item and "DungeonGenerator" in item.components and self._floor.isChecked():
            self._preview(False)
            self.session.said.emit(
                "This is the painted map. To paint over a floor, choose Entity > Generate Dungeon first."
            )
        return self.easel()

    def _value_changed(self, keys: Keys) -> None:
        if keys[:2] == ("components", "DungeonGenerator"):
            self.previews_floor = None if keys[2:] == ("generateOnPlay",) else True

    def _preview(self, is_on: bool) -> None:
        self.previews_floor = is_on
        self._stage()

    def _roll(self) -> None:
        self.seed += 1
        self._preview(True)

    def _find_selection(self) -> None:
        boxes, entities = self.view.boxes, [self.ids[places] for places in self.selection if places in self.ids]
        if boxes and entities:
            self.view.look_at(QPointF(*boxes.centres[boxes.row(entities[0])]))

    def _offer_at(self, point: QPointF) -> None:
        if (hits := self.selecting.hits(QRectF(point, point))) and hits[0] not in self.selection:
            self.select(hits[:1])
        self._offer()

    def _offer(self) -> None:
        own = ("Create Child", "Add Component…", "Make Prefab…", "", "Cut", "Copy", "Duplicate", "Rename", "Delete", "")
        names = (*own * bool(self.selection), "Paste", "Create Entity", "Add Prefab…")
        pop_up(self, [(name, self.deeds[name]) if name else None for name in names])

    def _marker_of(self, entity: int) -> str | None:
        item = self.item_of(entity)
        return icon_name(item) if item and item.namesake is None and "Tilemap" not in item.components else None

    def _draw_over(self, painter: QPainter) -> None:
        view, staged = self.view, self._staged
        if staged is None:
            return
        selected = [self.ids[places] for places in self.selection if places in self.ids]
        if self.hud.isChecked() and staged.screen:
            overlays.draw_screen(painter, view, *staged.screen)
        painter.save()
        overlays.draw_markers(painter, view, self._marker_of)
        if self.wires.isChecked():
            overlays.draw_wires(painter, view, staged.connections, set(selected))
        painter.restore()
        overlays.draw_selection(painter, view, selected)
