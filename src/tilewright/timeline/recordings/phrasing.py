"""From what happens in each tick to the lines that a person would write: holds, presses and merged waits."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from tilewright.timeline.recordings.spelling import comment

_WIDEST = 80
_MOST_REPEATS = 9_999


class Line(Struct, frozen=True):
    """A step. With no `verb` it is a comment, whose text is the `remark`."""

    verb: str
    subject: str = ""
    player: int = 1
    remark: str = ""

    def __str__(self) -> str:
        if not self.verb:
            return f"\n{comment(self.remark)}"
        text = f"player {self.player} " * (self.player > 1) + f"{self.verb} {self.subject}".rstrip()
        return f"{text}  {comment(self.remark)}" if self.remark else text


def phrased(beats: dict[int, list[Line]], last_tick: int) -> list[Line]:
    """`beats` has the lines of each tick, of which only a last `click` takes time."""
    lines: list[Line] = []
    for (is_press, player), group in groupby(_timed(beats, last_tick), lambda one: (_is_plain_press(one), one.player)):
        alike = list(group)
        lines += _joined([line.subject for line in alike], player) if is_press else alike
    return lines


def _timed(beats: dict[int, list[Line]], last_tick: int) -> Iterator[Line]:
    beats = {tick: list(lines) for tick, lines in beats.items() if lines}
    busy = [*sorted(tick for tick, lines in beats.items() if any(line.verb for line in lines)), last_tick + 1]
    now = 1
    for tick in sorted(beats):
        lines = beats[tick]
        if lines and tick > now:
            yield Line("wait", str(tick - now))
            now = tick
        steps = [line for line in lines if line.verb not in ("", "aim")]
        if steps and (down := steps[-1]).verb == "down":
            end = busy[bisect_right(busy, tick)]
            if end > last_tick or _take(Line("up", down.subject, down.player), beats[end]):
                lines.reverse()
                lines.remove(down)
                yield from reversed(lines)
                is_press = end - tick == 1 and down.subject.isidentifier()
                verb, subject = ("press", down.subject) if is_press else ("hold", f"{down.subject} {end - tick}")
                yield Line(verb, subject, down.player, down.remark)
                now = end
                continue
        yield from lines
        now += bool(lines) and lines[-1].verb == "click"
    if now <= last_tick:
        yield Line("wait", str(last_tick + 1 - now))


def _take(release: Line, lines: list[Line]) -> bool:
    """A hold lets go before anything else of its tick, which is the same unless an action comes between."""
    if release not in lines or any(line.verb in ("do", "send", "pick") for line in lines[: lines.index(release)]):
        return False
    lines.remove(release)
    return True


def _is_plain_press(line: Line) -> bool:
    return line.verb == "press" and not line.remark and not re.fullmatch(r"x[0-9]+", line.subject)


def _joined(controls: list[str], player: int) -> Iterator[Line]:
    words: list[str] = []
    for control, same in groupby(controls):
        count = len(list(same))
        for done in range(0, count, _MOST_REPEATS):
            times = min(_MOST_REPEATS, count - done)
            words.append(f"{control} x{times}" if times > 1 else control)
            if len(" ".join(words)) > _WIDEST:
                yield Line("press", " ".join(words), player)
                words = []
    if words:
        yield Line("press", " ".join(words), player)
