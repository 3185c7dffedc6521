"""Running the game, a tick at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from tilewright.agent.answers import Answer, Finding, Limit, Plain, clipped, findings
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.core import limits
from tilewright.core.fixed import to_number
from tilewright.core.kinds import to_plain
from tilewright.core.outbox import Message
from tilewright.core.problems import ContentError, Problem, Problems, Refused
from tilewright.core.snapshot import world_hash
from tilewright.core.source import Source
from tilewright.core.world import World
from tilewright.formats.playtest import Playtest
from tilewright.modules.ui.finding import buttons_on_screen
from tilewright.timeline.opening import open_playtest
from tilewright.timeline.playtests import play_steps
from tilewright.timeline.reading import value_of, values_of
from tilewright.timeline.staging import start_run
from tilewright.timeline.state import outputs_of_game, uniquely_named

Expressions = Annotated[
    Sequence[str],
    doc('To be read at the end, such as "Player.Health", "count(@Rat)" or "@Rat.X" for each.', max_length=50),
]
MOST_TICKS = 216_000
_MOST_MESSAGES, _MOST_CHANGES, _MOST_WATCHED = 20, 30, 300
_TICKS_BETWEEN_REPORTS = 60


class Said(Answer):
    tick: int
    name: str
    data: Plain = None
    sender: int | None = None


class Status(Answer):
    tick: int
    scene: str
    hash: str
    branch: int
    last_tick: Annotated[int | None, doc("Of this branch, if the game is showing its past.")] = None
    other_branches: dict[str, str] = {}
    values: dict[str, Plain | list[Plain]] = {}
    changed: Annotated[
        dict[str, Plain | list[float]], doc("Variables, outputs and places that this call changed.")
    ] = {}
    made: Annotated[dict[str, int], doc("How many more entities of each name there are.")] = {}
    removed: Annotated[dict[str, int], doc("How many fewer.")] = {}
    messages: list[Said] = []
    left_out: Annotated[int, doc("How many more changes and messages there were.")] = 0
    buttons: Annotated[list[str], doc("Those on the screen, for `click`.")] = []
    warnings: list[Finding] = []
    has_quit: bool = False


@tool("plays")
def play_start(
    desk: Desk,
    scene: Annotated[str | None, doc("By default the game's first.")] = None,
    seed: Annotated[
        int, doc("The same seed and lines always give the same game.", ge=-limits.SEED, le=limits.SEED)
    ] = 1,
) -> Status:
    """Starts the game afresh, in place of any other run, and runs its first tick."""
    opened = start_run(desk.workspace, scene, seed)
    opened.run.step()
    desk.begin(opened.run)
    return status_of(desk, since=0)


@tool("plays")
def play_run(
    desk: Desk,
    lines: Annotated[
        str,
        doc(
            "Playtest steps, one a line: `press right x3`, `hold fire 0.5s`, `down left`, `up left`, "
            "`aim 12,5`, `click 4,7`, "
            '`click "Play"`, `wait 60`, `wait until Dungeon.Floor == 2 within 600`, `do Player Damage 3`, '
            "`expect Player.Health > 0`, `player 2 press use`. `send Alarm`. Bare numbers are ticks."
        ),
    ],
    read: Expressions = (),
) -> Status:
    """Plays some steps, and stops, even at one that fails. Playing on from the past makes a new branch."""
    run, problems = desk.run, Problems()
    playtest = open_playtest(Source("lines", lines), desk.content, problems, run.world.scene)
    problems.raise_errors()
    _require_playable(playtest, run.world.tick_rate)
    desk.prepare_tick()
    before, census, first = _watched(run.world), _census(run.world), run.world.tick
    try:
        for count, _ in enumerate(play_steps(playtest, run), 1):
            if run.has_quit:
                break
            if not count % _TICKS_BETWEEN_REPORTS:
                desk.report(count, None)
        values = _values(run.world, read)
    except ContentError as failure:
        where = Problem(
            "",
            0,
            0,
            "error",
            "stopped",
            f"The game is at tick {run.world.tick:,}.",
            f"these lines began at tick {first:,}; play_seek goes back",
        )
        raise ContentError(*failure.problems, where) from None
    status = status_of(desk, since=first, before=before)
    now = _census(run.world)
    status.made, status.removed = (dict(more.most_common(_MOST_CHANGES)) for more in (now - census, census - now))
    status.values, status.warnings = values, findings(problems.sorted()) + status.warnings
    return status


@tool("plays")
def action_do(
    desk: Desk,
    action: Annotated[
        str, doc('Such as "Dungeon NextFloor", "Player Set Health.max 20" or ":12 MoveTo 4 7" for the id 12.')
    ],
    read: Expressions = (),
) -> Status:
    """Does one action line in the running game, which takes one tick. No file changes."""
    return play_run(desk, f"do {' '.join(action.splitlines())}\nwait 1", read)


@tool("reads")
def play_read(
    desk: Desk,
    read: Expressions = (),
    search: Annotated[
        str | None, doc("Also gives the variables, outputs and messages whose names have this. Empty for all.")
    ] = None,
    since: Annotated[int, doc("Only messages after this tick.", ge=0)] = 0,
    limit: Limit = 50,
) -> Status:
    """Reads expressions, outputs and the latest messages of the running game. With no argument, all of them."""
    run, status = desk.run, status_of(desk)
    status.values = _values(run.world, read)
    if search is not None or not read:
        wanted = (search or "").casefold()
        outputs = [
            (name, clipped(value)) for name, value in outputs_of_game(run.world).items() if wanted in name.casefold()
        ]
        said = [one for one in run.messages if since < one.tick <= run.world.tick and wanted in one.name.casefold()]
        status.values, status.messages = dict(outputs[:limit]) | status.values, [*map(_said, said[-limit:])]
        status.left_out = max(0, len(outputs) - limit) + max(0, len(said) - limit)
    return status


def status_of(desk: Desk, since: int | None = None, before: dict[str, Plain | list[float]] | None = None) -> Status:
    run, branches = desk.run, desk.branches()
    world, own = run.world, next(number for number, branch in branches.items() if branch is run.branch)
    status = Status(
        world.tick, world.scene, world_hash(world), own, run.last_tick if run.last_tick > world.tick else None
    )
    status.other_branches = {
        str(number): f"ticks {one.forked_at:,} to {one.last_tick:,}"
        for number, one in branches.items()
        if number != own
    }
    status.buttons, status.has_quit = (
        clipped([spot.label for spot in buttons_on_screen(world) if spot.label and not spot.is_greyed]),
        run.has_quit,
    )
    if since is not None:
        said = [one for one in run.messages if since < one.tick <= world.tick]
        changed = [
            (name, clipped(value))
            for name, value in _watched(world).items()
            if before and before.get(name, value) != value
        ]
        status.messages, status.changed = [*map(_said, said[-_MOST_MESSAGES:])], dict(changed[:_MOST_CHANGES])
        status.left_out = max(0, len(said) - _MOST_MESSAGES) + max(0, len(changed) - _MOST_CHANGES)
        status.warnings = findings(
            [*dict.fromkeys(one.problem for one in run.notices if since < one.tick <= world.tick)]
        )
    return status


def _require_playable(playtest: Playtest, tick_rate: int) -> None:
    if playtest.scene or playtest.seed is not None:
        raise Refused("syntax", "a game that has started cannot take a scene or a seed", "give them to play_start")
    if sum(step.duration.in_ticks(tick_rate) for step in playtest.steps if step.verb != "rewind") > MOST_TICKS:
        raise Refused(
            "limit",
            f"these lines may take more than {MOST_TICKS:,} ticks, the limit for one call",
            "play fewer at a time",
        )


def _watched(world: World) -> dict[str, Plain | list[float]]:
    named = list(uniquely_named(world).items())
    places = {f"{name}.at": [*map(to_number, world.entities.at(entity))] for name, entity in named[:_MOST_WATCHED]}
    return {**places, **outputs_of_game(world, _MOST_WATCHED)}


def _census(world: World) -> Counter[str]:
    known = world.entities
    names = known.pools["name"].values
    return Counter((names[place] or "entity")[:60] for place in known["name"][known["alive"] != 0].tolist())


def _values(world: World, expressions: Sequence[str]) -> dict[str, Plain | list[Plain]]:
    return {
        text: clipped(values_of(world, text) if text.lstrip().startswith("@") else value_of(world, text))
        for text in expressions
    }


def _said(message: Message) -> Said:
    return Said(message.tick, clipped(message.name), clipped(to_plain(message.data)), message.sender or None)
