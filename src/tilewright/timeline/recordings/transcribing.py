"""Plays a recording as a playtest would, and notes the steps that each tick takes."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from tilewright.core.commands import (
    Aim,
    Choose,
    Click,
    Command,
    CountSaves,
    Do,
    Down,
    Input,
    Join,
    Leave,
    Recall,
    Send,
    Up,
)
from tilewright.core.fixed import ONE, to_cell
from tilewright.core.problems import Problem, quote
from tilewright.modules.ui.focus import navigator_of
from tilewright.modules.wiring.members import SAVES
from tilewright.timeline.choices import redirected
from tilewright.timeline.recordings import spelling
from tilewright.timeline.recordings.aiming import Aims, Understudy, aims_of
from tilewright.timeline.recordings.opening import Replay
from tilewright.timeline.recordings.phrasing import Line
from tilewright.timeline.recordings.writing import problems_of
from tilewright.timeline.run import Run
from tilewright.timeline.state import outputs_of_game


class Transcript:
    """`run` is at `last_tick`, or just before it if that tick has a `failure`."""

    def __init__(self, replay: Replay) -> None:
        recording = self._recording = replay.recording
        self.run = Run(replay.run.world.content, recording.seed, recording.scene)
        self.beats: dict[int, list[Line]] = {}
        self.last_tick = 0
        self.failure: list[Problem] = []
        self.first_outputs = outputs_of_game(self.run.world)
        """Each as it was when its scene began."""
        self._understudy = Understudy(self.run.world)
        self._written_aims: Aims = {}
        self._saves = 0
        while self.last_tick < recording.last_tick + bool(recording.failure) and not self.failure:
            self.last_tick += 1
            self._play_tick()

    def _play_tick(self) -> None:
        world, tick = self.run.world, self.last_tick
        commands, inputs = self._commands()
        remark = self._leave_to_the_keys(commands)
        names = {one: spelling.button_name(world, one) for one in commands if isinstance(one, Choose)}
        for command in commands:
            self.run.issue(command)
        exact, scene = aims_of(inputs), world.scene
        # The last tick has the true aims, since they are part of the state.
        aims = exact if tick >= self._recording.last_tick else self._plainest_aims(commands, exact)
        if aims != exact:
            self._understudy.try_tick(world, [*self.run.log.get(tick, ()), *self._choices_of(commands)], aims)
        try:
            self.run.step()
        except Exception as failure:
            self.failure = problems_of(failure)
        if aims != exact and (self.failure or not self._understudy.agrees_with(world)):
            aims = exact
        if lines := self._lines(commands, names, aims, remark):
            self.beats.setdefault(tick, []).extend(lines)
        if world.scene != scene or tick == 1:
            self.first_outputs |= _of_entities(outputs_of_game(world))
        if world.scene != scene:
            self.beats[tick + 1] = [Line("", remark=f"{world.scene}, from tick {tick:,}")]

    def _commands(self) -> tuple[list[Command], dict[int, Input]]:
        """Those of the next tick that do something, and the inputs that they lead to."""
        world, tick, kept = self.run.world, self.last_tick, list[Command]()
        inputs, lineages = dict(world.inputs), self._recording.chosen.get(tick, {})
        for command in self._recording.commands.get(tick, ()):
            before = inputs.get(command.player, Input())
            inputs[command.player] = before.after(command)
            if isinstance(command, CountSaves):
                self._saves = command.count
            elif isinstance(command, Choose):
                kept.append(redirected(world, command, lineages.get(command.entity)))
            elif isinstance(command, Recall) and command.name not in world.content.settings.stored:
                continue
            elif not isinstance(command, Down | Up) or inputs[command.player] != before:
                kept.append(command)
        # A playtest counts the saves that it makes itself, but knows nothing of the player's.
        counts = [one.count for one in self.run.log.get(tick, ()) if isinstance(one, CountSaves)]
        if [world.notes.get(SAVES, 0), *counts][-1] != self._saves:
            kept.insert(0, CountSaves(0, self._saves))
        return kept, inputs

    def _choices_of(self, commands: Sequence[Command]) -> Sequence[Choose]:
        """What the Run will add to them. The focus stays where it is."""
        navigator = navigator_of(self.run.world)
        navigator.choices(self.run.world, ())
        moves = list(navigator.moves)
        chosen = navigator.choices(self.run.world, commands)
        navigator.moves = moves
        return chosen

    def _leave_to_the_keys(self, commands: list[Command]) -> str:
        """Takes out a Choose that the keys will make again, and returns its label."""
        if commands and isinstance(last := commands[-1], Choose) and last in self._choices_of(commands[:-1]):
            commands.pop()
            spot = spelling.spot_of(self.run.world, last)
            return " ".join(spot.label.split()) if spot else ""
        return ""

    def _plainest_aims(self, commands: list[Command], exact: Aims) -> Aims:
        """As they are written so far, but for a click, which aims at the middle of its cell."""
        clicks = (one for one in commands if isinstance(one, Click) and one.player in exact)
        return self._written_aims | {one.player: (one.x * ONE, one.y * ONE) for one in clicks}

    def _lines(self, commands: list[Command], names: dict[Choose, str | None], aims: Aims, remark: str) -> list[Line]:
        lines = [_line(command, names) for command in commands if not isinstance(command, Aim | Click)]
        if not any(line.verb in ("do", "send") for line in lines):
            lines.sort(key=lambda line: line.verb == "pick")  # last, where it can be a click
        if remark and (downs := [index for index, line in enumerate(lines) if line.verb == "down"]):
            lines[downs[-1]] = structs.replace(lines[downs[-1]], remark=remark)
        clicks = {one.player: (one.x, one.y) for one in commands if isinstance(one, Click)}
        for player, cell in clicks.items():
            aim = aims.get(player)
            if aim and tuple(map(to_cell, aim)) == cell and player == next(reversed(clicks)):
                self._written_aims[player] = aim
                lines.append(Line("click", spelling.place(*aim), player))
            else:
                lines.append(Line("pick", f"{cell[0]},{cell[1]}", player))
        if lines and lines[-1].verb == "pick" and not clicks:
            lines[-1] = structs.replace(lines[-1], verb="click")
        moved = [(player, aim) for player, aim in aims.items() if aim != self._written_aims.get(player)]
        self._written_aims = dict(aims)
        return [Line("aim", spelling.place(*aim), player) for player, aim in moved] + lines


def _line(command: Command, names: dict[Choose, str | None]) -> Line:
    if isinstance(command, Down | Up):
        return Line("down" if isinstance(command, Down) else "up", command.control, command.player)
    if isinstance(command, Join):
        return Line("join", spelling.quoted(command.name) if command.name else "", command.player)
    if isinstance(command, Leave):
        return Line("leave", "", command.player)
    if isinstance(command, CountSaves):
        return Line("saves", str(command.count))
    if isinstance(command, Choose):
        name = names[command]
        return Line("pick", name, command.player) if name else Line("", remark="Left out: a click on a missing button")
    assert isinstance(command, Do | Send | Recall), "a recording with a Reload is refused"
    if text := spelling.order_line(command):
        verb, subject = text.split(" ", 1)
        return Line(verb, subject, command.player, "stored" if isinstance(command, Recall) else "")
    what = command.line.value if isinstance(command, Do) else command.name
    return Line("", remark=f"Left out, since a playtest cannot spell its text: {quote(what)}")


def _of_entities(outputs: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in outputs.items() if not name.startswith("Game.")}
