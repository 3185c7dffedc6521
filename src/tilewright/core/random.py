"""Counter-based random numbers. Seeds and recordings depend on every bit of this, so it never changes."""

from functools import lru_cache

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15


def _mix(bits: int) -> int:
    """The finaliser of SplitMix64."""
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31


@lru_cache(maxsize=256)
def _key(seed: int, name: str) -> int:
    key = _mix(seed & _MASK)
    for byte in name.encode():
        key = _mix((key + _GOLDEN + byte) & _MASK)
    return key


class Stream:
    """The numbers for one use. The nth depends on the seed, the name and n alone, so no stream disturbs another."""

    __slots__ = ("_key", "drawn")

    def __init__(self, seed: int, name: str, drawn: int = 0) -> None:
        self._key = _key(seed, name)
        self.drawn = drawn

    def below(self, count: int) -> int:
        """From 0 to `count` - 1."""
        self.drawn += 1
        return _mix((self._key + self.drawn * _GOLDEN) & _MASK) * count >> 64

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + self.below(high - low + 1)
