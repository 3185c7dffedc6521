"""From a recording to its game, and to a run with the whole of its log ahead."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tilewright.core import limits
from tilewright.core.commands import Aim, Click, Command, Do, Join, Recall, Reload, Send
from tilewright.core.content import Content
from tilewright.core.entities import FARTHEST
from tilewright.core.problems import ContentError, Problem, Problems, Refused, error, problem_at, quote
from tilewright.core.source import whole_file
from tilewright.core.world import World
from tilewright.modules import draw_frame
from tilewright.modules.sprites.framing import Framing
from tilewright.modules.tiles.view import Viewer
from tilewright.project.locating import locate
from tilewright.project.overrides import Setting
from tilewright.project.templates import TEMPLATES
from tilewright.timeline.editions import Changes, Editions, load_with
from tilewright.timeline.packing.unpacking import unpack
from tilewright.timeline.recipe import Recipe
from tilewright.timeline.recordings.file import Head, Recording, Whereabouts, damaged, read_file
from tilewright.timeline.recordings.file import is_recording as is_recording
from tilewright.timeline.recordings.rules import are_in_force
from tilewright.timeline.run import Run

_MOST_NAMES = 5
_LAST_TICK = 2**31


class Replay(Struct):
    """Only with `same_rules` can its hashes be compared, and only with `same_content` too should they match."""

    name: str
    head: Head
    recording: Recording
    run: Run
    warnings: list[Problem]
    same_content: bool
    same_rules: bool


def open_recording(
    path: Path, game: Path | None = None, *, mods: Sequence[Path] = (), trust: bool = False, as_on_disk: bool = False
) -> Replay:
    """Raises ContentError. `as_on_disk` leaves out the files that the recording keeps, and their reloads."""
    name, (head, recording) = str(path), read_file(path)
    _refuse_nonsense(recording, name)
    originals = {} if as_on_disk else recording.originals
    if not as_on_disk:
        _refuse_python(recording, name, trust)
    recipe, content, problems = _find_game(path, recording, game, mods, trust, originals)
    warnings = problems.sorted()
    run = _started(recording, content, name, warnings)
    run.recipe, run.editions = recipe, Editions(recipe, content, dict(originals))
    run.branch.last_tick, run.chosen = recording.last_tick, dict(recording.chosen)
    for tick, commands in recording.commands.items():
        run.log[tick] = tuple(one for one in commands if not (as_on_disk and isinstance(one, Reload)))
    same_content, same_rules = content.digest == recording.content, are_in_force(recording.rules)
    if not same_rules:
        message = f"it was made by Tilewright {head.engine}, whose rules differ, so its hashes can't be compared"
        warnings.append(_warning(name, "other-rules", message, "it still plays, but may take another course"))
    if not same_content and not as_on_disk:
        message = f"the files of {recipe.path} have changed since it was made, so it may take another course"
        warnings.append(_warning(name, "other-content", message, "`tilewright diff` tells where"))
    return Replay(name, head, recording, run, warnings, same_content, same_rules)


def world_of(state: bytes, content: Content, name: str, warnings: list[Problem]) -> World:
    """Raises ContentError."""
    try:
        world, lost = unpack(state, content)
    except Refused as refused:
        raise error(whole_file(name), refused.code, refused.message, refused.help) from None
    _require_drawable(world, name)
    if lost:
        names = ", ".join(map(quote, lost[:_MOST_NAMES])) + " and more" * (len(lost) > _MOST_NAMES)
        hint = "to bring one back, give it its old name and place in the files, and load again"
        warnings.append(_warning(name, "unknown-entity", f"the game no longer has {names}, so it is left out", hint))
    return world


def _require_drawable(world: World, name: str) -> None:
    """Drawing reads most values, and changes none, so it finds those that cannot be."""
    try:
        with suppress(ContentError):
            draw_frame(world, Viewer(), Framing())
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as failure:
        raise damaged(name, f"its state makes no sense ({type(failure).__name__}: {failure})") from None


def _started(recording: Recording, content: Content, name: str, warnings: list[Problem]) -> Run:
    if recording.scene not in content.scenes:
        message = f"it starts in the scene {quote(recording.scene)}, which the game does not have"
        raise error(whole_file(name), "unknown-scene", message, "give its own game with --game")
    if recording.scene in content.broken_maps:
        raise ContentError(content.broken_maps[recording.scene])
    run = Run(content, recording.seed, recording.scene)
    if recording.start_state:
        run.begin_from(world_of(recording.start_state, content, name, warnings), recording.start_state)
    if run.first_tick != recording.first_tick:
        raise damaged(name, "its first tick is not that of its first state")
    return run


def _find_game(
    path: Path, recording: Recording, game: Path | None, mods: Sequence[Path], trust: bool, originals: Changes
) -> tuple[Recipe, Content, Problems]:
    """The first with the same files, or else the first of the same name. A given `game` may have any."""
    folder = path.resolve().parent
    own_mods = tuple(mod.resolve() if mod.exists() else mod for mod in mods)
    own_mods = own_mods or tuple(next(_places(mod, folder), Path(mod.absolute or "")) for mod in recording.mods)
    near = (one for one in (folder, *folder.parents, Path.cwd()) if any(one.glob("game.json*")))
    places = [game.resolve()] if game else list(dict.fromkeys([*_places(recording.game, folder), *near]))
    loaded, failures = [], []
    for place in places:
        recipe, problems = Recipe(place, own_mods, tuple(recording.settings), recording.hero, trust), Problems()
        try:
            content = load_with(recipe, locate(place).files.root, originals, problems)
        except ContentError as failure:
            failures.append(failure)
            continue
        if content.digest == recording.content:
            return recipe, content, problems
        if game or content.settings.name == recording.name:
            loaded.append((recipe, content, problems))
    if loaded:
        return loaded[0]
    if failures:
        raise failures[0]
    where = recording.game.absolute or f"the template {recording.game.template}"
    message = f"its game, {quote(recording.name)}, is no longer at {where}"
    raise error(whole_file(str(path)), "missing-game", message, "say where it is with --game DIR")


def _places(whereabouts: Whereabouts, folder: Path) -> Iterator[Path]:
    ways = ((TEMPLATES, whereabouts.template), (folder, whereabouts.relative), (Path(), whereabouts.absolute))
    for start, way in ways:
        # A stranger's file must not make this machine call on another.
        if way and not way.replace("\\", "/").startswith("//") and "\0" not in way and (start / way).exists():
            yield (start / way).resolve()


def _refuse_python(recording: Recording, name: str, trust: bool) -> None:
    """Trust in a folder is no trust in what a recording lays over it."""
    reloads = (one for commands in recording.commands.values() for one in commands if isinstance(one, Reload))
    files = [*recording.originals, *(file for reload in reloads for file, _ in reload.files)]
    if not trust and (python := next((file for file in files if ".py" in file.lower()), None)):
        message = f"it brings its own version of {quote(python)}, and Python can do anything on this computer"
        raise error(whole_file(name), "untrusted", message, "if you trust whoever made the recording, add --trust")


def _refuse_nonsense(recording: Recording, name: str) -> None:
    if not 0 <= recording.first_tick <= recording.last_tick < _LAST_TICK or abs(recording.seed) > limits.SEED:
        raise damaged(name, "its ticks or its seed are out of range")
    try:
        list(map(Setting, recording.settings))
    except ValueError as mistake:
        raise damaged(name, str(mistake)) from None
    for tick, commands in recording.commands.items():
        if not all(map(makes_sense, commands)):
            raise damaged(name, f"a command of tick {tick:,} is out of range")


def makes_sense(command: Command) -> bool:
    match command:
        case Aim(x=x, y=y) | Click(x=x, y=y) if max(abs(x), abs(y)) > FARTHEST * 1_000:
            return False
        case Send(data=int(number)) | Recall(value=int(number)) if abs(number) >= 2**62:
            return False
        case Do(line=line) if not isinstance(line.value, str):
            return False
        case Join(name=name) if len(name) > limits.PLAYER_NAME or not name.isprintable():
            return False
    return 0 <= command.player <= limits.PLAYERS


def _warning(name: str, code: str, message: str, hint: str) -> Problem:
    return problem_at(whole_file(name), "warning", code, message, hint)
