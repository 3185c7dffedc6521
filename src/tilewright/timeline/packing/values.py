"""The values of a world as plain data. A tuple is a list, and anything else but a scalar is `{"is": SORT, …}`.

Saves hold these sorts' names and their fields' names, so a new field needs a default, and none may be renamed.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import Struct, structs

from tilewright.core.content import Content
from tilewright.core.files import BUILT_IN
from tilewright.core.kinds import Kind, Reading
from tilewright.core.problems import ContentError, Problems
from tilewright.core.source import as_node, whole_file
from tilewright.formats.media import Asset, Picture, SoundFile
from tilewright.modules.backgrounds.loading import Loaded, load_file, loaded_so_far
from tilewright.modules.backgrounds.steering import Drift, Fade, Steering
from tilewright.modules.effects.particles import Style
from tilewright.modules.fog import memory as fog
from tilewright.modules.levels.plan import Plan
from tilewright.modules.levels.travel import Arrival
from tilewright.modules.powers.fighter import Slot
from tilewright.modules.scripting import packing as scripts
from tilewright.modules.sprites.sprite import Animation, Look
from tilewright.modules.tiles.art import TileAnimation, Tileset
from tilewright.modules.tiles.grid import Grid, Meaning
from tilewright.modules.tiles.numbers import Picked
from tilewright.modules.tiles.pictures import TilePicture
from tilewright.modules.tiles.tiled.file import TiledFile
from tilewright.modules.tiles.tilemap import Layer
from tilewright.modules.towers.tiers import Tier
from tilewright.modules.ui.captions import Caption, CaptionText
from tilewright.modules.wiring.actions import ActionList, Waiting
from tilewright.modules.wiring.kinds import Actions, Entities, Expression, Formula, Who
from tilewright.modules.wiring.party import Seat
from tilewright.modules.wiring.prefab_counts import PrefabCounts, Spawns
from tilewright.modules.wiring.scenes import LeftSpot, SceneRequest
from tilewright.modules.wiring.sounds import Music
from tilewright.modules.wiring.tween import EndValue, TweenEnd
from tilewright.modules.wiring.tweening import Dial, RunningTween
from tilewright.modules.wiring.undo import TakenMove
from tilewright.timeline.packing.catalogue import catalogue_of

_STRUCTS: dict[str, type[Struct]] = {
    "animation": Animation,
    "arrival": Arrival,
    "dial": Dial,
    "drift": Drift,
    "fade": Fade,
    "layer": Layer,
    "left spot": LeftSpot,
    "legend entry": Meaning,
    "look": Look,
    "music": Music,
    "numbers": Picked,
    "particle style": Style,
    "power slot": Slot,
    "seat": Seat,
    "steering": Steering,
    "tier": Tier,
    "tile animation": TileAnimation,
    "tile picture": TilePicture,
    "tileset": Tileset,
    "tween": RunningTween,
    "waiting": Waiting,
}
_WRITTEN: dict[str, tuple[type, Kind[Any]]] = {
    "actions": (ActionList, Actions()),
    "caption": (Caption, CaptionText()),
    "entities": (Who, Entities()),
    "expression": (Formula, Expression()),
    "prefab counts": (Spawns, PrefabCounts(chances=True)),
    "tween end": (TweenEnd, EndValue()),
}
"""Those that are kept as a file spells them."""
_OF_CONTENT: dict[str, type] = {"background": Loaded, "level": Plan, "Tiled map": TiledFile}
"""Those that are kept by name, and found in the content again."""
_NAMES = {sort: name for name, sort in (_STRUCTS | _OF_CONTENT).items()} | {one[0]: n for n, one in _WRITTEN.items()}
_SPAN = whole_file("a save")


class Lost(Exception):
    """The content or the engine no longer has what a value needs."""


class ValueWriter:
    def __init__(self, content: Content, pack_moves: Callable[[TakenMove], Any]) -> None:
        self._content = content
        self._pack_moves = pack_moves

    def write(self, value: Any) -> Any:
        if value is None or isinstance(value, int | str | bytes | float):
            return value
        if isinstance(value, tuple):
            return list(map(self.write, value))
        name = _NAMES.get(type(value))
        if name in _STRUCTS:
            return {"is": name} | {key: self.write(getattr(value, key)) for key in value.__struct_fields__}
        if name in _WRITTEN:
            return {"is": name, "digest": value.digest, "written": _WRITTEN[name][1].write(value)}
        if name:
            return {"is": name, "digest": value.digest}
        match value:
            case Asset():
                return {"is": "picture" if value.width else "sound"} | structs.asdict(value)
            case Grid():
                return self._grid(value)
            case fog.Memory():
                return {"is": "seen", "width": value.width, "height": value.height, "bands": value.bands}
            case scripts.Memory():
                return {"is": "script memory", "values": self.write(tuple(value.values.items()))}
            case SceneRequest():
                return {"is": "scene request", "scene": value.scene, "gate": value.gate, "restart": value.restart}
            case TakenMove():
                return {"is": "moves", "moves": self._pack_moves(value)}
        raise TypeError(f"a {type(value).__name__} cannot be saved; add it to {__name__}")

    def _grid(self, grid: Grid) -> dict[str, Any]:
        """One that came from the files by single changes has how it was there, so that edits can be told from play."""
        height, width = grid.cells.shape
        plain = {"is": "grid", "width": width, "height": height, "cells": _bytes(grid), "origin": grid.origin}
        written = catalogue_of(self._content).value(Grid, grid.origin)
        return plain | {"written": _bytes(written)} if written else plain


def _bytes(grid: Grid) -> bytes:
    return grid.cells.astype("<u4").tobytes()


class ValueReader:
    def __init__(self, content: Content, unpack_moves: Callable[[Any], TakenMove | None]) -> None:
        self._content = content
        self._unpack_moves = unpack_moves
        self.origins: dict[bytes, Grid] = {}
        """By digest, the grids as the files had them."""

    def read(self, plain: Any) -> Any:
        """Raises Lost."""
        if isinstance(plain, list):
            return tuple(map(self.read, plain))
        if not isinstance(plain, dict):
            return plain
        try:
            return self._read_sort(plain["is"], plain)
        except ContentError:
            raise Lost from None

    def _read_sort(self, name: str, plain: dict[str, Any]) -> Any:
        if name in _STRUCTS:
            fields = {key: self.read(plain[key]) for key in _STRUCTS[name].__struct_fields__ if key in plain}
            try:
                return _STRUCTS[name](**fields)
            except TypeError:
                raise Lost from None
        if name in _WRITTEN:
            sort, kind = _WRITTEN[name]
            # The files' own knows its line.
            return catalogue_of(self._content).value(sort, plain["digest"]) or self._as_kind(kind, plain["written"])
        if name in _OF_CONTENT:
            return catalogue_of(self._content).value(_OF_CONTENT[name], plain["digest"]) or self._background(plain)
        match name:
            case "picture" if plain["file"].startswith(BUILT_IN):  # it may be a part of a sheet
                return Asset(plain["written"], plain["file"], plain["width"], plain["height"])
            case "picture" | "sound":
                file = plain["file"]
                found = self._as_kind(Picture() if name == "picture" else SoundFile(), file) if file else Asset("")
                return Asset(plain["written"], found.file, found.width, found.height)
            case "grid":
                shape = plain["height"], plain["width"]
                if "written" in plain:
                    self.origins[plain["origin"]] = Grid(np.frombuffer(plain["written"], "<u4").reshape(shape))
                return Grid(
                    np.frombuffer(plain["cells"], "<u4").astype(np.uint32).reshape(shape), origin=plain["origin"]
                )
            case "seen":
                return fog.Memory(plain["width"], plain["height"], self.read(plain["bands"]))
            case "script memory":
                return scripts.Memory(dict(self.read(plain["values"])))
            case "scene request" if plain["scene"] in self._content.scenes:
                return SceneRequest(plain["scene"], plain["gate"], plain["restart"], _SPAN)
            case "moves":
                return self._unpack_moves(plain["moves"])
        raise Lost

    def _as_kind(self, kind: Kind[Any], written: Any) -> Any:
        return kind.read(as_node(written, _SPAN), Reading(self._content.files, Problems(), self._content.components))

    def _background(self, plain: dict[str, Any]) -> Loaded:
        """One that an action chose. The other sorts can come only from the files."""
        if plain["is"] != "background":
            raise Lost
        files = self._content.files
        known = (one for one in loaded_so_far(files) if one.digest == plain["digest"])
        return next(known, None) or load_file(plain["digest"], _SPAN, files, Problems())
