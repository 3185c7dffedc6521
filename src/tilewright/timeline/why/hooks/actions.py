"""Commands and action lines, and what they leave to be done later."""

from typing import Any

from msgspec import structs

from tilewright.core.commands import (
    CANCEL,
    Aim,
    Choose,
    Click,
    Command,
    CountSaves,
    Down,
    Input,
    Join,
    Leave,
    Recall,
    Reload,
)
from tilewright.core.component import Component
from tilewright.core.fixed import to_number
from tilewright.core.problems import quote
from tilewright.core.source import Span
from tilewright.core.world import World
from tilewright.formats.wiring.tree import Member
from tilewright.modules.ui import menus
from tilewright.modules.ui.button import Button
from tilewright.modules.ui.dialogue import Dialogue
from tilewright.modules.ui.widget import Widget
from tilewright.modules.wiring import actions, commands, scenes, tweening
from tilewright.modules.wiring.references import Context
from tilewright.modules.wiring.tween import Tween
from tilewright.modules.wiring.wire import Wire, watch_wires
from tilewright.timeline.editions import Editions
from tilewright.timeline.run import Run
from tilewright.timeline.why.hooks.table import after, before
from tilewright.timeline.why.own_work import flip_of
from tilewright.timeline.why.trail import Cause, Trail

_PARTY = {Join: "joined", Leave: "left"}


@before(commands.obey)
def _command(trail: Trail, world: World, command: Command) -> Cause | None:
    def told(text: str) -> Cause:
        return trail.cause("command", text + _by(command), 0, trail.span_of(command), None)

    match command:
        case Down(player=player, control=control) if control not in world.inputs.get(player, Input()).held:
            trail.presses[player, control] = told(f"the control {quote(control)} was pressed")
        case Click(player=player, x=x, y=y):
            trail.presses[player, None] = told(f"the cell {x}, {y} was clicked")
        case Aim(x=x, y=y):
            return told(f"the aim moved to {to_number(x):g}, {to_number(y):g}")
        case Recall(name=name):
            return told(f"{name} was stored when the game was last played")
        case Join() | Leave():
            return trail.cause(
                "command", f"player {command.player} {_PARTY[type(command)]}", 0, trail.span_of(command), None
            )
        case CountSaves():
            return told("the player's saves were counted")
    return None


@before(Editions.carry_over)
def _carrying_over(trail: Trail, editions: Editions, world: World, reload: Reload) -> None:
    text = "the game was reloaded, with changes to " + ", ".join(name for name, _ in reload.files)
    trail.reload = Cause(world.tick + 1, "command", text, 0, trail.span_of(reload), None)
    trail.is_elsewhere = True


@after(Editions.carry_over)
def _carried_over(trail: Trail, *_: Any) -> None:
    trail.is_elsewhere = False


@before(Run._enter)
def _reload(trail: Trail, *_: Any) -> Cause | None:
    return trail.reload


@before(menus.choose)
def _choice(trail: Trail, world: World, command: Choose) -> Cause | None:
    widget = menus.widget_at(world, command.entity, command.component)
    if widget is None:
        return None
    # A menu turns a key into a choice within the tick.
    keys = (cause for (player, key), cause in trail.presses.items() if player == command.player and key)
    given = next(filter(trail.fresh, keys), None)
    given = given or trail.cause("command", f"it was clicked{_by(command)}", 0, trail.span_of(command), None)
    if command.choice == CANCEL:
        return trail.deed(widget, "was backed out of", given, "cancel")
    if isinstance(widget, Dialogue) and widget.number:
        return _answer(trail, widget, command.choice, given)
    if isinstance(widget, Button):
        label = widget.label_.digest
        return trail.deed(widget, f"{quote(label)} was pressed" if label else "was pressed", given)
    return trail.deed(widget, "was used", given)


def _answer(trail: Trail, dialogue: Dialogue, choice: int, given: Cause) -> Cause:
    choices, written = (
        dialogue.pages[dialogue.number - 1].choices,
        dialogue.part.nodes["pages"].each()[dialogue.number - 1],
    )
    text = f"went on from page {dialogue.number}"
    if 0 <= choice < len(choices):
        answer = written.value["choices"].each()[choice]
        text = f"was answered with {quote(choices[choice].text.digest)}"
        written = answer.value.get("text", answer) if isinstance(answer.value, dict) else answer
    return structs.replace(trail.deed(dialogue, text, given), span=written.span)


@before(actions._run_on)
def _line(trail: Trail, entity: int, blueprints: Any, bound: Any, span: Span, context: Context) -> Cause | None:
    if trail.is_called_by(actions.perform):
        return trail.now
    if not (context.owner or trail.now):
        return trail.cause("command", f"{_written(span)} was given as a command", 0, span, None)
    return trail.cause("action", f"{trail.name(context.owner)} ran {_written(span)}", context.owner, span, trail.now)


def component_action(name: str, trail: Trail, component: Component, *_: Any) -> Cause | None:
    """Any component's, whoever calls it. A menu's choice has no line that would name it, so it gets a link."""
    caller = trail.calling_object()
    if caller is component:
        return None
    cause = trail.deed(component, f"ran {name}", trail.now) if isinstance(caller, Widget) else trail.now
    trail.stir(component, cause)
    return cause


@before(World.set_property)
def _property(trail: Trail, world: World, component: Component, *_: Any) -> None:
    if not getattr(component, "player", 0):  # what a player steers is not set going by that
        trail.stir(component, trail.now)


@before(actions._wait)
def _wait(trail: Trail, listed: actions.ActionList, index: int, context: Context) -> None:
    span = listed.lines[index - 1].span
    cause = trail.cause("action", f"{trail.name(context.owner)} ran {_written(span)}", context.owner, span, trail.now)
    trail.waits.setdefault(_waiter(listed, index, context), []).append((trail.world.clock + context.wait, cause))


@before(actions.run_actions)
def _list(trail: Trail, listed: actions.ActionList, context: Context, first: int) -> Cause | None:
    if trail.is_called_by(watch_wires):
        wires = trail.world.records[Wire].of(context.owner)
        return flip_of(trail, next(one for one in wires if listed is (one.input if one.is_on else one.off)))
    if not first:
        return None
    key = _waiter(listed, first, context)
    waits = trail.waits.pop(key, None)
    if not waits:  # an Undo or a reload has brought it back
        return trail.cause("action", "a Wait ended", context.owner, listed.lines[first - 1].span, None)
    due = min(waits, key=lambda one: abs(one[0] - trail.world.clock))
    if others := [one for one in waits if one is not due]:
        trail.waits[key] = others
    return due[1]


@before(tweening.start_tween)
def _tween_begun(trail: Trail, world: World, entity: int, member: Member, *_: Any) -> None:
    trail.tweens[entity, member.component, member.name] = trail.now


@before(tweening.Dial.turn)
def _tween(trail: Trail, dial: tweening.Dial, *_: Any) -> Cause | None:
    if trail.is_called_by(Tween.advance):
        return None
    begun = trail.tweens.get((dial.entity, dial.component, dial.name))
    return trail.cause(
        "action", f"a tween of {dial.name} was under way", dial.entity, begun.span if begun else None, begun
    )


@before(scenes.ask_for_scene)
def _scene_asked_for(trail: Trail, *_: Any) -> None:
    trail.scene_request = trail.now


@before(scenes.change_scene)
def _scene(trail: Trail, world: World) -> Cause | None:
    request = world.notes.get(scenes._NEXT)
    if request is None:
        return None
    text = f"the game began again in {request.scene}" if request.restart else f"the scene changed to {request.scene}"
    trail.arrival = trail.cause("scene", text, 0, request.span, trail.scene_request)
    return trail.arrival


def _waiter(listed: actions.ActionList, index: int, context: Context) -> tuple[int, ...]:
    return id(listed), index, context.owner, context.other, context.spawned


def _by(command: Command) -> str:
    return f" by player {command.player}" if command.player > 1 else ""


def _written(span: Span) -> str:
    text = span.text.strip()
    return text if text.startswith('"') else f'"{text}"'
