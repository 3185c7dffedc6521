"""Which mods a game uses, and in which order."""

import os
from collections.abc import Sequence
from pathlib import Path

from tilewright.core import limits
from tilewright.core.files import Files, folded
from tilewright.core.problems import Problems, error, quote, suggest
from tilewright.core.source import Node, whole_file
from tilewright.project.mods.manifest import Mod, Need, read_mod
from tilewright.project.packs import SUFFIX, folder_of, is_pack


def choose_mods(
    game: Files, listed: Node | None, extra: Sequence[Path], problems: Problems, opened_by: Path | None = None
) -> list[Mod]:
    """First to last. `listed` is game.json's "mods". The one that the game was `opened_by` is used in any case."""
    installed = _installed(game, problems)
    is_listed = listed is not None and isinstance(listed.value, list)
    chosen = _listed(listed, installed, problems) if listed and is_listed else [one for one in installed if one.enabled]
    chosen += [one for one in installed if one.files.root == opened_by and one not in chosen]
    stated = list(chosen) if is_listed else []
    for path in extra:
        with problems.collecting():
            mod = _given(path, game, [*installed, *chosen])
            chosen = [*(one for one in chosen if one is not mod), mod]
            stated.append(mod)
    for index, mod in enumerate(chosen):
        problems.add(*mod.problems.sorted())
        if twin := next((one for one in chosen[:index] if folded(one.name) == folded(mod.name)), None):
            message = f"the mod in {twin.files.label} is named {quote(mod.name)} too"
            problems.error(mod.span, "duplicate-name", message, 'give one of them another "name" in its mod.json')
    return _Sorter(chosen, installed, stated, problems).sorted()


def _installed(game: Files, problems: Problems) -> list[Mod]:
    mods = []
    zipped = [label for label in game.under("mods", SUFFIX) if label.count("/") == 1]
    for label in sorted(game.folders_in("mods") + zipped, key=folded):
        files = Files(game.root / label, label=label)
        if files.root.is_relative_to(game.root) and files.root != game.root:
            with problems.collecting():
                mods.append(read_mod(Files(folder_of(files.root, label), label=label) if label in zipped else files))
        else:
            message = f"{quote(label)} is a link that leads out of mods/"
            problems.error(whole_file(label), "outside-folder", message, "copy the mod in, or give it with --mod")
    return mods


def _listed(listed: Node, installed: list[Mod], problems: Problems) -> list[Mod]:
    chosen: list[Mod] = []
    for node in listed.value:
        if not isinstance(node.value, str):
            continue  # reported with the other keys of game.json
        mod = _named(node.value, installed)
        if mod is None:
            hint = suggest(node.value, (one.name for one in installed), f"put it in mods/{node.value}/")
            problems.error(node.span, "unknown-mod", f"there is no mod {quote(node.value)} in mods/", hint)
        elif mod in chosen:
            problems.warn(node.span, "duplicate-name", f"the mod {quote(mod.name)} is listed twice", "take one out")
        else:
            chosen.append(mod)
    return chosen


def _named(name: str, mods: Sequence[Mod]) -> Mod | None:
    return next((one for one in mods if one.answers_to(name)), None)


def place_of_mod(path: Path, game: Path) -> Path | None:
    """The path is tried as typed, then from the game's folder, then from its mods/."""
    places = (path, game / path, game / "mods" / path, game / "mods" / f"{path}{SUFFIX}")
    return next((place for place in places if os.path.isdir(place) or is_pack(place)), None)


def _given(path: Path, game: Files, known: Sequence[Mod]) -> Mod:
    folder = place_of_mod(path, game.root)
    if folder is None:
        names = (one.folder_name for one in known)
        hint = (
            "unpack it into a folder, or zip it"
            if os.path.exists(path)
            else suggest(path.name, names, "correct the path")
        )
        raise error(whole_file(str(path)), "unknown-mod", f"the mod {quote(str(path))} is not a folder or a zip", hint)
    folder = folder.resolve()
    if game.root.is_relative_to(folder):
        message = f"{quote(str(path))} holds the game itself, so it cannot be a mod of it"
        raise error(whole_file(str(path)), "unknown-mod", message, "give the mod's own folder")
    label = Path(os.path.relpath(folder, game.root)) if folder.drive == game.root.drive else folder
    folder = folder_of(folder, str(path)) if is_pack(folder) else folder
    same = (one for one in known if one.files.root == folder)
    return next(same, None) or read_mod(Files(folder, label=label.as_posix()))


class _Sorter:
    """Keeps the order, but brings a mod forward to just before the first that needs it."""

    def __init__(self, chosen: list[Mod], installed: list[Mod], stated: list[Mod], problems: Problems) -> None:
        self._chosen = chosen
        self._installed = installed
        self._stated = stated
        self._problems = problems
        self._laid: list[Mod] = []

    def sorted(self) -> list[Mod]:
        for mod in self._chosen:
            self._lay([mod])
        return self._laid

    def _lay(self, chain: list[Mod]) -> None:
        """Each of the chain waits for the next."""
        mod = chain[-1]
        if mod in self._laid:
            return
        for need in (*mod.requires, *mod.after):
            with self._problems.collecting():
                if other := _named(need.name, self._chosen):
                    self._lay_first(other, need, chain)
                elif need in mod.requires:
                    message = f"the mod {quote(mod.name)} requires {quote(need.name)}, which is not in use"
                    raise error(need.span, "missing-mod", message, self._how_to_get(need.name))
        self._laid.append(mod)

    def _lay_first(self, other: Mod, need: Need, chain: list[Mod]) -> None:
        mod = chain[-1]
        if other in chain:
            circle = " → ".join(one.name for one in (*chain[chain.index(other) :], other))
            message = f"each of these mods must come after the next: {circle}"
            raise error(need.span, "mod-cycle", message, 'take one out of a "requires" or an "after"')
        if len(chain) > limits.NESTING:
            message = f"mods wait for each other past the limit of {limits.NESTING} deep here"
            raise error(need.span, "limit", message, 'list them in order under "mods" in game.json')
        if other not in self._laid and other in self._stated and mod in self._stated:
            message = f"{quote(mod.name)} is listed before {quote(other.name)}, but needs it, so is laid after it"
            self._problems.warn(need.span, "mod-order", message, f"put {quote(other.name)} first")
        self._lay([*chain, other])
        if not other.is_at_least(need.least):
            has = f"is version {other.version}" if other.version else 'has no "version"'
            message = f"the mod {quote(mod.name)} needs {quote(other.name)} {need.least} or later, but that {has}"
            raise error(need.span, "old-mod", message, f"put a newer one in {other.files.label}")

    def _how_to_get(self, name: str) -> str:
        if idle := _named(name, self._installed):
            listing = 'add it to "mods" in game.json'
            return listing if idle.enabled else f'it has "enabled": false; change that, or {listing}'
        hint = suggest(name, (one.name for one in (*self._installed, *self._chosen)))
        return hint if hint.startswith("did") else f"put it in mods/{name}/, or give it with --mod"
