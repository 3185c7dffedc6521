"""How far ahead a guest runs: just so far that its commands reach the host in time for their tick."""

from collections import deque

_SAMPLES = 12
_MARGIN = 1.5
_PULL, _SLOWEST, _FASTEST = 0.03, 0.5, 1.5


class Pace:
    """All is in ticks. `clock` is the tick to show, with its part."""

    def __init__(self, tick: int) -> None:
        self.clock = float(tick)
        self._passed = 0.0
        self._sent: dict[int, float] = {}
        self._leads: deque[float] = deque(maxlen=_SAMPLES)

    def note_sent(self, number: int) -> None:
        self._sent[number] = self._passed

    def note_heard(self, number: int, tick: int) -> None:
        """The host had run `tick` when that Press came."""
        if number in self._sent:
            self._leads.append(tick - self._sent[number] + _MARGIN)
            self._sent = {later: sent for later, sent in self._sent.items() if later > number}

    def trail(self, ticks: float, last: int, behind: float) -> None:
        """A spectator's way, which guesses nothing: it keeps a little `behind` the last tick that has come."""
        rate = max(_SLOWEST, min(_FASTEST, 1 + (last - behind - self.clock) * _PULL))
        self.clock = max(last - 4 * behind, min(last, self.clock + ticks * rate))

    def pass_time(self, ticks: float, least: float, most: float) -> None:
        """It eases towards the slowest of the recent journeys, so that jitter does not show."""
        self._passed += ticks
        goal = min(most, self._passed + max(self._leads)) if self._leads else least
        gap = goal - self.clock - ticks
        rate = max(_SLOWEST, min(_FASTEST, 1 + gap * _PULL))
        self.clock = max(least, min(most, self.clock + ticks * rate + gap * (gap > (most - least) / 4)))
