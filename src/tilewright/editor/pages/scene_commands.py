"""What the Edit and Entity menus do to a scene."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QApplication

from tilewright.editor import dialogs
from tilewright.editor.views.map_view import Place
from tilewright.project.editing import entities, starters
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.outline import Item, Outline
from tilewright.project.editing.renaming import rename_entity
from tilewright.project.editing.typed_tiles import TypedTiles
from tilewright.timeline.floors import create_dungeon, generate_dungeon

if TYPE_CHECKING:
    from tilewright.editor.pages.scene import ScenePage
    from tilewright.editor.pages.scene_tree import Places


class SceneCommands:
    def __init__(self, page: "ScenePage") -> None:
        self._page, self._session = page, page.session

    def create(self, *, as_child: bool = False) -> None:
        parent = next(iter(self._page.items()), None) if as_child else None
        keys = {} if parent else {"at": self._middle()}
        self._add("Create Entity", parent, lambda draft, outline: self._create(draft, outline, parent, "Entity", keys))

    def create_tilemap(self) -> None:
        def create(draft: Draft, outline: Outline) -> None:
            self._create(draft, outline, None, "Map", {"components": {"Tilemap": starters.stock_tilemap(draft)}})

        self._add("Create Tilemap", None, create)
        self._page.brush.actions["brush"].trigger()

    def create_player(self) -> None:
        def create(draft: Draft, outline: Outline) -> None:
            self._create(
                draft, outline, None, "Player", {"at": self._middle(), "components": starters.stock_player(draft)}
            )

        self._add("Create Player", None, create)

    def create_dungeon(self) -> None:
        self._page.fits_next = True
        self._add("Create Dungeon", None, create_dungeon)
        self._page.select(self._page.selection[:1])

    def generate_dungeon(self) -> None:
        page = self._page
        self._session.catch_up()
        dungeons = [
            item
            for item in (*page.items(), *(page.outline.all() if page.outline else ()))
            if "DungeonGenerator" in item.components
        ]
        if not (dungeons and (content := self._session.content)):
            self._session.refused.emit("This scene has no DungeonGenerator: choose Entity > Create Dungeon")
            return
        page.previews_floor = None
        self._session.edit("Generate Dungeon", lambda draft: generate_dungeon(draft, dungeons[0], content, page.seed))

    def choose_prefab(self) -> None:
        content = self._session.content
        options = (
            {name: ", ".join(part.key for part in one.parts) for name, one in sorted(content.prefabs.items())}
            if content
            else {}
        )
        dialogs.choose(self._page, "Add Prefab", options, lambda name: self.place_prefab(name, self._middle()))

    def place_prefab(self, name: str, place: Place) -> None:
        entity = {"prefab": name, "at": [math.floor(along + 0.5) for along in place]}
        self._add(f"Add {name}", None, lambda draft, outline: entities.create_entity(draft, outline, None, entity))

    def make_prefab(self) -> None:
        def make(name: str) -> None:
            for item in self._page.items()[:1]:
                self._session.edit("Make Prefab", lambda draft, item=item: entities.make_prefab(draft, item, name))  # type: ignore[misc]

        for item in self._page.items()[:1]:
            dialogs.ask_text(self._page, "Make Prefab", "The new prefab's name:", item.name, make)

    def add_layer(self) -> None:
        def add(name: str) -> None:
            if isinstance(easel := self._page.easel(), TypedTiles):
                self._session.edit("Add Layer", lambda draft: easel.add_layer(draft, name))
                self._page.brush.palette.layers.setCurrentIndex(len(easel.layers))

        dialogs.ask_text(self._page, "Add Layer", "The new layer's name:", "", add)

    def copy(self) -> None:
        if items := self._page.items():
            texts = entities.copied(Draft(self._session.workspace), items)
            QApplication.clipboard().setText(texts[0] if len(texts) == 1 else "[\n" + ",\n".join(texts) + "\n]")

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        self._add("Paste", None, lambda draft, outline: entities.paste_entities(draft, outline, None, [text]))

    def duplicate(self) -> None:
        if items := self._page.items():
            parent = items[0].parent
            self._add(
                "Duplicate",
                parent,
                lambda draft, outline: entities.paste_entities(
                    draft, outline, parent, entities.copied(draft, items), (1, 0)
                ),
            )

    def delete(self) -> None:
        if items := self._page.items():
            self._page.select([])
            self._session.edit("Delete", lambda draft: entities.delete_entities(draft, items))

    def rename(self, places: "Places", name: str) -> None:
        if item := self._page.outline and self._page.outline.at(places):
            self._session.edit(f"Rename {item.name}", lambda draft: rename_entity(draft, item, name))
            self._page.tree.show_outline(self._page.outline)

    def move(self, places: "Places", parent: "Places", before: "Places | None") -> None:
        outline = self._page.outline
        if outline and (item := outline.at(places)) and before != places:
            self._page.select([])
            self._session.edit(
                f"Move {item.name}",
                lambda draft: entities.move_entity(draft, item, outline.at(parent), outline.at(before or ())),
            )

    def shift(self, by: Place, *, merges: bool = False) -> None:
        def move(draft: Draft) -> None:
            for item in entities.outermost(self._page.items()):
                (x, y), (left, top) = entities.place_of(item), entities.place_of(item.parent)
                entities.set_value(draft, item, ("at",), [round(x - left + by[0], 4), round(y - top + by[1], 4)])

        self._session.edit("Move", move, (self._page.file, *self._page.selection) if merges else None)

    def _middle(self) -> Any:
        view = self._page.view
        return [math.floor(along + 0.5) for along in view.projection.cell(view.centre.x(), view.centre.y())]

    def _create(self, draft: Draft, outline: Outline, parent: Item | None, name: str, keys: dict[str, Any]) -> None:
        name = entities.free_name(name, {item.name for item in outline.all()})
        entities.create_entity(draft, outline, parent, {"name": name, **keys})

    def _add(self, label: str, parent: Item | None, deed: Callable[[Draft, Outline], object]) -> None:
        """Selects what it adds."""
        page, outline = self._page, self._page.outline
        if outline is None:
            return
        parent = parent or (outline.roots[0] if outline.sort == "prefab" and outline.roots else None)
        count = len(parent.children if parent else outline.roots)
        self._session.edit(label, lambda draft: deed(draft, outline))
        if page.outline and page.outline is not outline:
            holder = parent and page.outline.at(parent.places)
            page.select([item.places for item in (holder.children if holder else page.outline.roots)[count:]])
