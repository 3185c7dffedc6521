"""Playtests: one step a line."""

import re
from typing import Any

from msgspec import Struct

from tilewright.core import fixed, limits
from tilewright.core.kinds import Value, to_plain
from tilewright.core.problems import ContentError, Problems, error, quote, suggest
from tilewright.core.source import Node, Source, Span
from tilewright.formats.wiring.expressions import QUOTED, parse_expression
from tilewright.formats.wiring.lines import split_line
from tilewright.formats.wiring.tree import Expression

_LONGEST = 100_000_000
_MOST_SAVES = 1_000_000
USAGE = {
    "scene": "scene Crypt",
    "seed": "seed 7",
    "hold": "hold right 30, or hold right 0.5s",
    "press": "press use, or press left x3 up",
    "down": "down fire",
    "up": "up fire",
    "aim": "aim 12,5",
    "click": 'click 4,7, click "Play" or click Shop/Gun',
    "pick": 'pick 4,7 or pick "Play"',
    "saves": "saves 2",
    "player": "player 2 press use",
    "join": 'player 2 join, or player 2 join "Ann"',
    "leave": "player 2 leave",
    "send": 'send "Next Floor"',
    "do": "do Dungeon NextFloor",
    "wait": "wait 60, wait 0.5s, or wait until Dungeon.Floor == 2 within 600",
    "expect": "expect Dungeon.Floor == 2",
    "rewind": "rewind 120",
}
_NUMBER = r"-?(?:[0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+)"
# A # starts a comment, except in quotes, inside a word, or as an action's colour.
_BEFORE_COMMENT = re.compile(
    rf"(?:(?:(?:Set|Tween)\s+\S+|Flash|Float\s+(?:{QUOTED}|\S+))\s+#[0-9a-fA-F]{{3,8}}\b|(?<!\w)(?:{QUOTED})|[^#]|(?<=\S)#)*"
)


class Duration(Struct, frozen=True):
    ticks: int = 0
    seconds: int = 0

    def in_ticks(self, tick_rate: int) -> int:
        return self.ticks or max(self.seconds > 0, fixed.to_ticks(self.seconds, tick_rate))


class Step(Struct, frozen=True):
    """`verb` is the line's first word, or "until". `subject` is its control, message, action line or button."""

    verb: str
    span: Span
    player: int = 1
    subject: Node | None = None
    duration: Duration = Duration()
    place: tuple[int, int] = (0, 0)
    condition: Expression | None = None
    data: Value = None


class Playtest(Struct):
    file: str
    steps: list[Step]
    scene: Node | None = None
    seed: int | None = None


def read_playtest(source: Source, problems: Problems) -> Playtest:
    playtest = Playtest(source.name, [])
    for line in re.finditer(r"[^\r\n]+", source.text):
        kept = _BEFORE_COMMENT.match(line[0])
        text = kept[0] if kept else ""
        if text.strip():
            with problems.collecting():
                _read_line(_trimmed(Node(text, Span(source, line.start(), line.start() + len(text)))), playtest)
    return playtest


def dump_playtest(playtest: Playtest) -> dict[str, Any]:
    return {
        "scene": playtest.scene and playtest.scene.value,
        "seed": playtest.seed,
        "steps": [_dump_step(step) for step in playtest.steps],
    }


def _dump_step(step: Step) -> dict[str, Any]:
    shown: dict[str, Any] = {"step": "wait until" if step.verb == "until" else step.verb}
    if step.verb in ("hold", "press", "down", "up", "aim", "click", "pick", "join", "leave"):
        shown["player"] = step.player
    if step.verb == "join":
        shown["name"] = step.data
    if step.subject:
        sorts = {"send": "message", "do": "action", "click": "button", "pick": "button"}
        shown[sorts.get(step.verb, "control")] = step.subject.value
    if step.verb == "send":
        shown["data"] = to_plain(step.data)
    if step.verb == "saves":
        shown["count"] = step.data
    if step.verb in ("aim", "click", "pick") and not step.subject:
        shown["at"] = [fixed.to_number(along) for along in step.place]
    if step.condition:
        shown["condition"] = " ".join(step.condition.span.text.split())
    if step.duration.seconds:
        shown["seconds"] = fixed.to_number(step.duration.seconds)
    elif step.verb in ("hold", "wait", "until", "rewind"):
        shown["tick" if step.verb == "rewind" else "ticks"] = step.duration.ticks
    return shown


def _trimmed(node: Node, start: int = 0, end: int | None = None) -> Node:
    text = node.value[start:end]
    first = start + len(text) - len(text.lstrip())
    return node.part(first, first + len(text.strip()))


def _first_word(node: Node) -> tuple[Node, Node]:
    length = len(next(iter(node.value.split()), ""))
    return node.part(0, length), _trimmed(node, length)


def _wrong(verb: str, wanted: str, node: Node) -> ContentError:
    found = f"not {quote(node.value)}" if node.value else "but the line ends"
    return error(node.span, "syntax", f"{verb} needs {wanted}, {found}", f"for example: {USAGE[verb]}")


def _read_line(line: Node, playtest: Playtest) -> None:
    word, rest = _first_word(line)
    verb, player = word.value.lower(), 1
    if verb == "player":
        number, after = _first_word(rest)
        player = _whole(verb, number, 1, limits.PLAYERS)
        word, rest = _first_word(after)
        verb = word.value.lower()
        if verb not in ("hold", "press", "down", "up", "aim", "click", "pick", "send", "do", "join", "leave"):
            raise _wrong("player", "a step that a player can take", word)
    if verb not in USAGE:
        raise error(word.span, "unknown-step", f"{quote(word.value)} is not a step", suggest(word.value, USAGE))
    if verb == "press" and rest.value:
        playtest.steps += _read_presses(rest, line.span, player)
    elif verb not in ("scene", "seed"):
        playtest.steps.append(_read_step(verb, rest, line.span, player))
    elif playtest.steps or getattr(playtest, verb) is not None:
        message = f"{verb} can be given only once, before the first step"
        raise error(word.span, "syntax", message, "move it to the top, or start another playtest")
    elif verb == "seed":
        playtest.seed = _whole(verb, rest, -limits.SEED, limits.SEED)
    elif rest.value:
        playtest.scene = rest.part(1, len(rest.value) - 1) if re.fullmatch(QUOTED, rest.value) else rest
    else:
        raise _wrong(verb, "a scene's name", rest)


def _read_step(verb: str, rest: Node, span: Span, player: int) -> Step:
    first, after = _first_word(rest)
    if verb == "wait" and first.value.lower() == "until":
        within = re.search(r"\swithin(\s[^'\"()]*|)$", after.value, re.IGNORECASE)
        limit = _duration(verb, _trimmed(after, within.start(1))) if within else Duration(seconds=60 * fixed.ONE)
        condition = parse_expression(_trimmed(after, 0, within.start() if within else None))
        return Step("until", span, duration=limit, condition=condition)
    if verb == "wait":
        return Step(verb, span, duration=_duration(verb, rest))
    if verb == "expect":
        return Step(verb, span, condition=parse_expression(rest))
    if verb == "rewind":
        return Step(verb, span, duration=Duration(_whole(verb, rest, 0, _LONGEST)))
    if verb == "join":
        name = _read_button(verb, rest).value if rest.value else ""
        if len(name) > limits.PLAYER_NAME:
            raise _wrong(verb, f"a name of at most {limits.PLAYER_NAME} characters", rest)
        return Step(verb, span, player, data=name)
    if verb == "leave":
        if rest.value:
            raise _wrong(verb, "nothing after it", rest)
        return Step(verb, span, player)
    if verb == "saves":
        return Step(verb, span, data=_whole(verb, rest, 0, _MOST_SAVES))
    if verb in ("click", "pick") and not re.fullmatch(r"[-+.,;()\[\]\s0-9]*", rest.value):
        return Step(verb, span, player, _read_button(verb, rest))
    if verb in ("aim", "click", "pick"):
        place = re.fullmatch(rf"({_NUMBER})\s*[,\s]\s*({_NUMBER})", rest.value)
        if not place:
            raise _wrong(verb, "a cell, as two numbers of up to 7 digits", rest)
        return Step(verb, span, player, place=(fixed.from_number(float(place[1])), fixed.from_number(float(place[2]))))
    if not rest.value:
        raise _wrong(verb, {"send": "a message", "do": "an entity and an action"}.get(verb, "a control"), rest)
    if verb == "do":
        return Step(verb, span, player, rest)
    if verb == "send":
        return _read_send(rest, span, player)
    if verb != "hold" and after.value:
        raise _wrong(verb, "nothing after its control", after)
    return Step(verb, span, player, first, _duration(verb, after) if verb == "hold" else Duration(1))


def _read_presses(rest: Node, span: Span, player: int) -> list[Step]:
    steps: list[Step] = []
    for word in re.finditer(r"\S+", rest.value):
        times = re.fullmatch(r"[x×]([0-9]{1,4})", word[0])
        if times and steps:
            steps[-1:] *= int(times[1])
        elif word[0].isidentifier():
            steps.append(Step("press", span, player, rest.part(*word.span()), Duration(1)))
        else:
            raise _wrong("press", "only controls and counts such as x3", rest.part(*word.span()))
    return steps


def _read_button(verb: str, rest: Node) -> Node:
    if rest.value[0] not in "'\"":
        return rest
    label, *extra = split_line(rest)
    if extra or not label.text.strip():
        raise _wrong(verb, "one label in quotes", rest)
    return Node(label.text, label.span)


def _read_send(rest: Node, span: Span, player: int) -> Step:
    name, *extra = split_line(rest)
    word = extra[0].text if extra else "null"
    data: Value = word
    if not (extra and extra[0].quoted):
        if re.fullmatch(_NUMBER, word):
            data = fixed.from_number(float(word))
        elif word in ("true", "false", "null"):
            data = None if word == "null" else word == "true"
        elif not (name.quoted or extra[0].computed):
            raise _wrong("send", "quotes round a name with spaces", rest)
    if len(extra) > 1 or any(argument.computed for argument in (name, *extra)):
        raise _wrong("send", "a message and at most one plain value", rest)
    return Step("send", span, player, Node(name.text, name.span), data=data)


def _whole(verb: str, node: Node, low: int, high: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", node.value) or not low <= int(node.value) <= high:
        raise _wrong(verb, "a whole number" + (f" from {low} to {high:,}" if high < limits.SEED else ""), node)
    return int(node.value)


def _duration(verb: str, node: Node) -> Duration:
    if seconds := re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+)\s*[sS]", node.value):
        return Duration(seconds=fixed.from_number(float(seconds[1])))
    if not re.fullmatch(r"[0-9]{1,8}", node.value):
        raise _wrong(verb, "a whole number of ticks of up to 8 digits, or seconds with an s", node)
    return Duration(int(node.value))
