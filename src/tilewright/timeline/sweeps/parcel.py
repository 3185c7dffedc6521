"""A sweep and its game's files as one value, for a machine that shares no disk with this one."""

import os
from pathlib import Path, PurePath

import msgspec
import zstandard
from msgspec import Struct, structs

from tilewright.core import limits
from tilewright.core.files import Files
from tilewright.core.problems import ContentError
from tilewright.project.locating import locate
from tilewright.project.mods.ordering import place_of_mod
from tilewright.project.packs import is_pack, origin_of
from tilewright.timeline.sweeps.loading import load
from tilewright.timeline.sweeps.plan import Plan, SweepError, Task
from tilewright.timeline.sweeps.preparing import Prepared, engine_digest, playtest_outside, require_unchanged
from tilewright.timeline.sweeps.results import Row
from tilewright.timeline.sweeps.runner import Runner

# A running game can ask for these by a name that it works out, so they go whether or not it has read them.
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".wav", ".ogg", ".flac", ".mp3")
_CONTENT = (".json", ".jsonc", ".lua", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ini", ".txt", ".lvl", ".props")


class _Parcel(Struct):
    """Its paths keep the places of the game and its mods relative to each other, since problems show those."""

    engine: str
    plan: Plan
    files: dict[str, bytes]
    folders: list[str]
    playtest_name: str | None
    sample_values: dict[str, str]
    sample_digest: str


def pack(prepared: Prepared) -> bytes:
    plan, sample = prepared.plan, prepared.sample
    layers, paths = sample.content.files.layers, {Path(path) for path in prepared.files}
    paths.update(layer.root / name.removeprefix(layer.shown("")) for layer in layers for name in layer.used())
    if locate(Path(plan.path)).in_game_folder:
        paths.update(path for layer in layers for path in _usable(layer))
    paths.update(origin for layer in layers if is_pack(origin := origin_of(layer.root)))
    files = {_inner(path): path.read_bytes() for path in sorted(paths)}
    require_unchanged(prepared.files)
    game, playtest = layers[0].root, playtest_outside(plan)
    mods = [(place_of_mod(Path(mod), game) or Path(mod)).resolve() for mod in plan.mods]
    if plan.playtest and not playtest:
        playtest = str(next(filter(Path.exists, (layer.root / plan.playtest for layer in reversed(layers)))))
    path = Path(os.path.abspath(plan.path))
    sent = structs.replace(
        plan,
        path=_inner(path.resolve() if path.is_dir() else path.parent.resolve() / path.name),
        playtest=playtest and _inner(Path(playtest)),
        mods=tuple(map(_inner, mods)),
        # Every value has been loaded here, which Python that is not trusted would have stopped.
        trust=True,
        failures=None,
    )
    name = sample.first.playtest.file if sample.first.playtest else None
    folders = [_inner(layer.root) for layer in layers]
    parcel = _Parcel(engine_digest(), sent, files, folders, name, prepared.sample_values, sample.content.digest)
    return zstandard.compress(msgspec.msgpack.encode(parcel))


def _usable(layer: Files) -> list[Path]:
    paths = (layer.root / name for name in layer.under("", *_MEDIA, *_CONTENT))
    inside = (path for path in paths if path.is_file() and path.resolve().is_relative_to(layer.root))
    return [path for path in inside if path.stat().st_size <= limits.FILE_BYTES]


def _inner(path: PurePath) -> str:
    return "/".join(os.path.normpath(path).split(os.sep)[1:])


class Unpacked:
    """Writes a parcel into an empty folder. Raises SweepError unless it is then the game that was packed."""

    def __init__(self, packed: bytes, folder: Path) -> None:
        parcel = msgspec.msgpack.decode(zstandard.decompress(packed), type=_Parcel)
        if parcel.engine != engine_digest():
            raise SweepError("a worker has another Tilewright than this one; install the same on all, and restart them")
        for name in parcel.folders:
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name, data in parcel.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        plan = structs.replace(
            parcel.plan,
            path=str(folder / parcel.plan.path),
            playtest=parcel.plan.playtest and str(folder / parcel.plan.playtest),
            mods=tuple(str(folder / mod) for mod in parcel.plan.mods),
        )
        trouble = "the game is not the same on a worker; see that it names its files by relative paths"
        try:
            sample = load(plan, parcel.sample_values)
        except ContentError as failure:
            raise SweepError(f"{trouble}\n{failure}") from None
        if sample.content.digest != parcel.sample_digest:
            raise SweepError(trouble)
        self._runner = Runner(plan, {})
        self._names = {plan.playtest: parcel.playtest_name}

    def play(self, task: Task) -> Row:
        """A playtest from outside the game is named as it was typed, not by where it lies here."""
        row = self._runner.play(task)
        told = [
            one and structs.replace(one, file=self._names.get(one.file) or one.file)
            for one in (row.problem, *row.warnings)
        ]
        return structs.replace(row, problem=told[0], warnings=told[1:])
