"""Checks and runs playtests."""

from collections.abc import Iterator

from tilewright.core.commands import Aim, Choose, Click, CountSaves, Do, Down, Join, Leave, Send, Up
from tilewright.core.content import Content, Ledger, Scope, find_scene
from tilewright.core.fixed import to_cell
from tilewright.core.outbox import Notice
from tilewright.core.problems import ContentError, Problems, error, problem_at, quote, suggest
from tilewright.core.source import Node
from tilewright.formats.playtest import Playtest, Step
from tilewright.formats.wiring.tree import Expression
from tilewright.modules.ui.finding import check_click, find_button
from tilewright.modules.wiring.binding import action_names, parse_line
from tilewright.modules.wiring.checks import check_expression
from tilewright.modules.wiring.evaluate import evaluate, explain
from tilewright.modules.wiring.line_checks import check_line
from tilewright.modules.wiring.references import Context
from tilewright.timeline.run import Run


def scene_of(playtest: Playtest | None, content: Content) -> str:
    return find_scene(playtest.scene, content.scenes) if playtest and playtest.scene else content.settings.start


def check_playtest(playtest: Playtest, content: Content, problems: Problems, scene: str | None = None) -> None:
    """`scene` wins over its own."""
    with problems.collecting():
        scene = scene or scene_of(playtest, content)
    if scene not in content.scenes:
        return
    mentions = content.ledger.mentions if content.ledger else None
    scope = Scope(content, problems, content.everyone, ledger=Ledger(mentions=mentions))
    if playtest.scene:
        scope.mention("scene", playtest.scene.value, playtest.scene.span)
    for step in playtest.steps:
        with problems.collecting():
            if step.condition:
                check_expression(step.condition, scope, only_reads=True)
            elif step.subject and step.verb == "do":
                check_line(parse_line(step.subject, action_names(content.components.values())), scope)
            elif step.subject and step.verb in ("click", "pick"):
                check_click(step.subject, content)
                if step.subject.span.text == step.subject.value:
                    scope.mention("entity", step.subject.value, step.subject.span)
            elif step.subject and step.verb != "send":
                require_control(step.subject, content)


def warn_of_unplayed_steps(playtest: Playtest, problems: Problems) -> None:
    """For a playtest that nothing runs on from."""
    for step in reversed(playtest.steps):
        if step.verb in ("do", "send", "pick", "saves", "join", "leave"):
            message = f"the playtest ends before {quote(step.span.text)} takes effect"
            problems.warn(step.span, "no-effect", message, 'it acts as the next tick starts, so add "wait 1" after it')
        elif step.verb not in ("expect", "down", "up", "aim"):
            return


def play_steps(playtest: Playtest, run: Run) -> Iterator[None]:
    """Yields after each tick. Raises ContentError at the first step that fails."""
    for step in playtest.steps:
        ticks = step.duration.in_ticks(run.world.tick_rate)
        if step.verb == "rewind":
            _rewind(step, run)
        elif step.condition:
            for _ in range(ticks):
                if _holds_yet(step.condition, run):
                    break
                run.step()
                yield
            _expect(step, step.condition, run)
        else:
            for _ in range(_issue(step, ticks, run)):
                run.step()
                yield


def _issue(step: Step, ticks: int, run: Run) -> int:
    """Returns how many ticks the step takes."""
    player, subject = step.player, step.subject
    if step.verb in ("aim", "click", "pick"):
        if subject:
            _click(step, subject, run)
        if not subject and step.verb != "pick":
            run.issue(Aim(player, *step.place))
        if not subject and step.verb != "aim":
            run.issue(Click(player, *map(to_cell, step.place)))
        return int(step.verb == "click")
    if step.verb == "saves":
        run.issue(CountSaves(0, int(step.data or 0)))
    if step.verb in ("join", "leave"):
        run.issue(Join(player, str(step.data or "")) if step.verb == "join" else Leave(player))
    if subject is None:
        return ticks
    if step.verb in ("hold", "press"):
        if ticks:
            run.hold(player, require_control(subject, run.world.content), ticks)
        return ticks
    if step.verb in ("down", "up"):
        run.issue((Down if step.verb == "down" else Up)(player, require_control(subject, run.world.content)))
    else:
        run.issue(Do(player, subject) if step.verb == "do" else Send(player, subject.value, step.data, step.span))
    return 0


def _click(step: Step, button: Node, run: Run) -> None:
    """As with the mouse, a click on a button that is out of reach does nothing."""
    world = run.world
    target, obstacle = find_button(world, button, _is_early(run))
    run.issue(Choose(step.player, *target.address))
    if obstacle and not _is_early(run):
        message = f"{quote(button.value)} is {obstacle} at tick {world.tick:,}, so the click does nothing"
        problem = problem_at(button.span, "warning", "no-effect", message, "to test that, expect its output Available")
        run.notices.append(Notice(world.tick, problem))


def _is_early(run: Run) -> bool:
    """Whether a step before this one has yet to take effect."""
    return any(isinstance(command, Do | Send) for command in run.log.get(run.world.tick + 1, ()))


def require_control(name: Node, content: Content) -> str:
    controls = [control for control, _ in content.settings.controls]
    for control in sorted(controls, key=lambda control: control != name.value):
        if control.lower() == name.value.lower():
            return control
    raise error(name.span, "unknown-control", f"there is no control {quote(name.value)}", suggest(name.value, controls))


def _holds_yet(condition: Expression, run: Run) -> bool:
    try:
        return bool(evaluate(condition, Context(run.world)))
    except ContentError:
        # What it reads may not have been made yet. If that lasts, the last try says so.
        return False


def _expect(step: Step, condition: Expression, run: Run) -> None:
    context, tick = Context(run.world), run.world.tick
    if evaluate(condition, context):
        return
    facts = "; ".join(dict.fromkeys(explain(condition, context))) or "it is never true"
    if not tick or _is_early(run):
        facts += '; the game starts, and "do" and "send" apply, with the next tick, so try "wait 1" first'
    if step.verb == "until":
        ticks = step.duration.in_ticks(run.world.tick_rate)
        message = f"{condition.span.text} is still false after {ticks:,} ticks, at tick {tick:,}"
        raise error(condition.span, "wait-timed-out", message, facts)
    raise error(condition.span, "expect-failed", f"{condition.span.text} is false at tick {tick:,}", facts)


def _rewind(step: Step, run: Run) -> None:
    tick, now = step.duration.ticks, run.world.tick
    if tick < run.first_tick:
        message = f"the game was loaded at tick {run.first_tick:,}, so it cannot go back to tick {tick:,}"
        raise error(step.span, "out-of-range", message, "give a tick since the Load")
    if tick > now:
        message = f"the game is at tick {now:,}, so it cannot go back to tick {tick:,}"
        raise error(step.span, "out-of-range", message, "give the number of a tick that has run, not a count of ticks")
    run.rewind(tick)
