"""Going back, comparing, asking why, and testing."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import structs

from tilewright.agent.answers import Answer, Edited, Finding, Limit, Offset, Plain, clipped, findings, page
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.agent.tools.playing import MOST_TICKS, Status, status_of
from tilewright.core.problems import Problems, Refused, quote, suggest
from tilewright.core.world import World
from tilewright.timeline.branch import Branch
from tilewright.timeline.differences import differences, facts_of
from tilewright.timeline.recordings.keeping import add_playtest
from tilewright.timeline.run import Run
from tilewright.timeline.sweeps.plan import Plan, SweepError, read_axis, read_seeds
from tilewright.timeline.sweeps.running import run_sweep
from tilewright.timeline.sweeps.summary import figures_of, headlines, values_of
from tilewright.timeline.testing import run_playtests
from tilewright.timeline.why import asking
from tilewright.timeline.why.answers import Link

Tick = Annotated[int, doc("From 0.", ge=0)]
_MOST_CAUSES, _MOST_RUNS, _MOST_COMBINATIONS, _MOST_FAILURES, _MOST_OUTCOMES = 25, 500, 25, 5, 50


class Unlike(Answer):
    entity: int
    name: str
    key: str
    first: Any
    second: Any


class Comparison(Answer):
    parted_at: Annotated[int | None, doc("The first tick whose input differs.")]
    ticks: tuple[int, int]
    differences: list[Unlike]
    total: int
    next: int | None = None


class Cause(Answer):
    tick: int
    text: str
    file: str | None = None
    line: int | None = None


class Reasons(Answer):
    summary: str
    value: Any
    causes: Annotated[list[Cause], doc("Of the latest change, the nearest first.")]
    changed_at: int | None = None
    before: Any = None
    earlier: list[Cause] = []


class Outcome(Answer):
    file: str
    passed: bool
    tick: int
    problems: list[Finding] = []


class Outcomes(Answer):
    passed: int
    failed: int
    playtests: Annotated[list[Outcome], doc("Those that failed come first.")]


class Combination(Answer):
    runs: int
    ok: int
    outputs: dict[str, dict[str, Any]]
    varied: dict[str, Plain] = {}


class Failure(Answer):
    seed: int
    problem: Finding
    varied: dict[str, Plain] = {}


class Swept(Answer):
    combinations: list[Combination]
    failed: int
    failures: list[Failure] = []


@tool("plays")
def play_seek(
    desk: Desk,
    tick: Annotated[int, doc("By default the branch's last.", ge=0)] | None = None,
    branch: int | None = None,
) -> Status:
    """Goes to the end of any tick that was played, on this branch or another. The future stays until you play on."""
    run, wanted = desk.run, _branch(desk, branch)
    tick = _within(run, wanted, tick)
    if wanted is not run.branch:
        run.switch_to(wanted)
    run.seek(tick)
    return status_of(desk)


@tool("plays")
def branch_create(desk: Desk, tick: Tick) -> Status:
    """Rewinds to a tick to try something else. What followed stays as a numbered branch, to compare or go back to."""
    desk.branches()
    desk.run.rewind(_within(desk.run, desk.run.branch, tick))
    return status_of(desk)


@tool("reads")
def branch_compare(
    desk: Desk,
    first: int,
    second: Annotated[int | None, doc("By default the one that is being played.")] = None,
    tick: Annotated[int, doc("By default each one's last.", ge=0)] | None = None,
    search: Annotated[str, doc("Only where the entity's name or the key has this.")] = "",
    offset: Offset = 0,
    limit: Limit = 30,
) -> Comparison:
    """Lists the values that differ between two branches."""
    run, one, other = desk.run, _branch(desk, first), _branch(desk, second)
    worlds = [_world_at(run, branch, _within(run, branch, tick)) for branch in (one, other)]
    found = differences(facts_of(worlds[0]), facts_of(worlds[1]), worlds[1])
    found = [unlike for unlike in found if search.casefold() in f"{unlike.who}.{unlike.key}".casefold()]
    shown, following = page(found, offset, limit)
    rows = [
        Unlike(
            row.entity,
            row.name or ("" if row.entity else "Game"),
            row.key,
            *("…" if value is ... else clipped(value) for value in (row.first, row.second)),
        )
        for row in shown
    ]
    parted = min((at for at in one.log.keys() | other.log.keys() if one.log.get(at) != other.log.get(at)), default=None)
    return Comparison(parted, (worlds[0].tick, worlds[1].tick), rows, len(found), following)


@tool("reads")
def why(
    desk: Desk,
    value: Annotated[
        str,
        doc(
            "Such as Player.Health.current, Game.score, Player.at or #12.Health; or an entity alone, "
            "for why it came or went."
        ),
    ],
    tick: Annotated[int, doc("By default the present one.", ge=0)] | None = None,
) -> Reasons:
    """Explains a value of the running game: the chain of causes of its latest change, each with its file and line."""
    answer = asking.why(desk.run, value, tick)
    earlier = [
        structs.replace(
            _cause(one.cause), text=f"{asking.spelt(one.before)} to {asking.spelt(one.after)}: {one.cause.text}"
        )
        for one in answer.earlier
        if one.cause
    ]
    changed_at, before = (answer.change.tick, clipped(answer.change.before)) if answer.change else (None, None)
    return Reasons(
        answer.summary, clipped(answer.value), [*map(_cause, answer.chain[:_MOST_CAUSES])], changed_at, before, earlier
    )


@tool("reads")
def playtest_run(
    desk: Desk, name: Annotated[str | None, doc("One of those in tests/. By default all.")] = None
) -> Outcomes:
    """Runs the game's playtests, each from a fresh start. The running game is left alone."""
    path, outcomes = desk.root / _playtest(desk, name) if name else desk.root, list[Outcome]()
    total = 1 if name else sum(file.lower().endswith(".playtest") for file in desk.workspace.names())
    for one in run_playtests(path, Problems(), trust=desk.trust):
        outcomes.append(
            Outcome(one.file, one.passed, one.tick, findings(sorted(one.problems, key=lambda one: one.severity), 3))
        )
        desk.report(len(outcomes), max(total, len(outcomes)))
    passed = sum(one.passed for one in outcomes)
    return Outcomes(passed, len(outcomes) - passed, sorted(outcomes, key=lambda one: one.passed)[:_MOST_OUTCOMES])


@tool("changes")
def playtest_save(
    desk: Desk,
    name: str,
    expect: Annotated[
        Sequence[str], doc("What must hold at the end, beside the outputs that it notes by itself.")
    ] = (),
    replace: Annotated[bool, doc("Write over one of that name.")] = False,
) -> Edited:
    """Writes what was played on this branch, up to the present tick, as tests/NAME.playtest, and runs it once."""
    with desk.change(f"save the playtest {name}") as change, change.draft() as draft:
        file, _ = add_playtest(draft, desk.run, name, replace=replace)
        lines = draft.text(file).splitlines()
        draft.write(
            file,
            "\n".join(
                [*lines, *(one for text in expect if (one := f"expect {' '.join(text.split())}") not in lines), ""]
            ),
        )
    (outcome,) = playtest_run(desk, file).playtests
    return Edited(
        change.answer.files, outcome.problems, note="It passes." if outcome.passed else "It is saved, but it fails."
    )


@tool("reads")
def sweep_run(
    desk: Desk,
    seeds: Annotated[str, doc("Such as 1..20, or 3,7.")] = "1..10",
    vary: Annotated[Sequence[str], doc('Each like "Player.Health.max=10,20,30". Every combination is played.')] = (),
    playtest: Annotated[str | None, doc("One of those in tests/, to play in each run.")] = None,
    ticks: Annotated[int, doc("To run after it.", ge=0, le=MOST_TICKS)] | None = None,
    monkey: Annotated[bool, doc("Press controls at random in those ticks, by default for a minute.")] = False,
    read: Annotated[
        Sequence[str], doc("Expressions to sum up. By default a few outputs that differ.", max_length=10)
    ] = (),
    scene: str | None = None,
) -> Swept:
    """Plays many fresh runs, up to 500, and sums up how they end. For balance, or to find errors."""
    try:
        file = str(desk.root / _playtest(desk, playtest)) if playtest else None
        plan = Plan(
            str(desk.workspace.root),
            read_seeds([seeds]),
            tuple(map(read_axis, vary)),
            file,
            scene,
            trust=desk.trust,
            ticks=ticks,
            monkey=monkey,
            outputs=tuple(read),
        )
        if plan.combinations * len(plan.seeds) > _MOST_RUNS or plan.combinations > _MOST_COMBINATIONS:
            raise ValueError(f"that is past the limit here of {_MOST_RUNS} runs and {_MOST_COMBINATIONS} combinations")
        results = run_sweep(plan, resumable=False, progress=lambda now: desk.report(now.done, now.total))
    except (ValueError, SweepError) as mistake:
        raise Refused("arguments", str(mistake), "`tilewright sweep` has more options, and no such limit") from None
    names = headlines(results)
    combinations = [
        Combination(
            len(rows),
            sum(row.status == "ok" for row in rows),
            clipped({name: figures_of(values_of(rows, name)) for name in names}),
            results.varied(number),
        )
        for number, rows in enumerate(results.by_combination())
    ]
    failures = [
        Failure(row.seed, findings([row.problem])[0], results.varied(row.combination))
        for row in results.rows
        if row.problem
    ]
    return Swept(combinations, len(failures), failures[:_MOST_FAILURES])


def _branch(desk: Desk, number: int | None) -> Branch:
    branches = desk.branches()
    if number is not None and number not in branches:
        raise Refused(
            "unknown-branch", f"there is no branch {number}", f"choose from {', '.join(map(str, sorted(branches)))}"
        )
    return desk.run.branch if number is None else branches[number]


def _within(run: Run, branch: Branch, tick: int | None) -> int:
    if tick is not None and not run.first_tick <= tick <= branch.last_tick:
        hint = f"give one from {run.first_tick:,} to {branch.last_tick:,}; play_run goes further"
        raise Refused("out-of-range", f"that branch has no tick {tick:,}", hint)
    return branch.last_tick if tick is None else tick


def _world_at(run: Run, branch: Branch, tick: int) -> World:
    """In a run of its own, so that the present stays."""
    first = run.history.snapshots[0]
    aside = Run(first.content, first.globals.seed, first.globals.scene)
    aside.go_to(structs.replace(run.bookmark(), now=first, snapshots=(first,), branch=branch, focus=()))
    aside.seek(tick)
    return aside.world


def _cause(link: Link) -> Cause:
    return Cause(link.tick, clipped(link.text), link.file, link.line)


def _playtest(desk: Desk, name: str) -> str:
    files = {
        file.rpartition("/")[2].removesuffix(".playtest"): file
        for file in desk.workspace.names()
        if file.endswith(".playtest")
    }
    if found := name if name in files.values() else files.get(name.removesuffix(".playtest")):
        return found
    raise Refused("missing-file", f"there is no playtest {quote(name)}", suggest(name, files))
