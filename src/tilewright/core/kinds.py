"""Kinds of value. A kind reads, writes, checks and describes its values, so that no component has to."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from tilewright.core import fixed
from tilewright.core.digest import Digested
from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problems, error, quote, suggest
from tilewright.core.source import Node

if TYPE_CHECKING:
    from tilewright.core.content import Scope

T = TypeVar("T")
D = TypeVar("D", bound=Digested)
Schema: TypeAlias = dict[str, Any]
Value: TypeAlias = int | bool | str | None
"""What expressions and variables hold. An int is fixed-point."""


class Reading:
    """What a kind may use while it reads. `earlier` has the values of the same component that are declared before."""

    def __init__(self, files: Files, problems: Problems, components: Mapping[str, Any] | None = None) -> None:
        self.components = components or {}
        self.files = files
        self.problems = problems
        self.earlier: dict[str, Any] = {}
        self.broken: set[str] = set()
        """The keys among those that had a mistake."""
        self.loaded: dict[Any, Any] = {}
        """For a kind that reads a whole file to keep its result in."""

    def begin_component(self) -> None:
        self.earlier, self.broken = {}, set()


class Kind(ABC, Generic[T]):
    """Its values must be immutable and hashable, because snapshots share them."""

    title = "a value"
    example = ""
    dtype: str | None = None
    """Of its column in a crowd. With None, the column holds places in a pool of distinct values."""
    is_text: bool = False
    """Whether unquoted words, as after `--set`, are text even if they look like JSON."""
    is_scalar: bool = False
    """Whether an expression can read it."""

    @abstractmethod
    def read(self, node: Node, reading: Reading) -> T:
        """Raises ContentError if there is no value to be had."""

    @abstractmethod
    def schema(self) -> Schema: ...

    def write(self, value: T) -> Any:
        """The value as a file spells it."""
        return value

    def check(self, value: T, node: Node, scope: "Scope") -> None:
        """Reports what can be known only once the whole game is read, such as a dangling name."""

    def to_value(self, value: T) -> Value:
        return to_value(self.write(value))

    def wrong(self, node: Node, hint: str = "") -> ContentError:
        subject = f"{node.key.text} must be" if node.key else "expected"
        if not hint and isinstance(node.value, str) and re.fullmatch(r"-?[\d.]+|true|false|null", node.value):
            hint = "" if self.is_text else f"write it without quotes: {node.value}"
        message = f"{subject} {self.title}, not {quote(node.plain())}"
        return error(node.span, "wrong-kind", message, hint or f"for example {self.example}")


def to_value(plain: Any) -> Value:
    if isinstance(plain, int | float) and not isinstance(plain, bool):
        return fixed.from_number(plain)
    return plain if isinstance(plain, bool | str) else None


def to_plain(value: Value) -> Any:
    return fixed.to_number(value) if type(value) is int else value


class Flag(Kind[bool]):
    title = "true or false"
    example = "true"
    dtype = "?"
    is_scalar = True

    def read(self, node: Node, reading: Reading) -> bool:
        if not isinstance(node.value, bool):
            raise self.wrong(node)
        return node.value

    def schema(self) -> Schema:
        return {"type": "boolean"}


class _Ranged(Kind[int]):
    is_scalar = True
    json_type: ClassVar[str]

    def __init__(self, low: float, high: float) -> None:
        self.low = low
        self.high = high

    def schema(self) -> Schema:
        return {"type": self.json_type, "minimum": self.low, "maximum": self.high}

    def _in_range(self, node: Node) -> float:
        number: float = node.value
        if type(number) not in (int, float):
            decimal_comma = isinstance(number, str) and re.fullmatch(r"-?\d+,\d+", number)
            raise self.wrong(node, "write decimals with a point and no quotes, as in 1.5" if decimal_comma else "")
        if not self.low <= number <= self.high:
            subject = f"{node.key.text} is {quote(number)}, which" if node.key else quote(number)
            side = f"below {self.low:,}" if number < self.low else f"above the limit of {self.high:,}"
            hint = f"use a number from {self.low:,} to {self.high:,}"
            raise error(node.span, "out-of-range", f"{subject} is {side}", hint)
        return number


class Whole(_Ranged):
    title = "a whole number"
    json_type = "integer"

    def __init__(self, low: int = -1_000_000_000, high: int = 1_000_000_000) -> None:
        super().__init__(low, high)
        self.example = str(max(low, min(3, high)))
        self.dtype = "i4" if low >= -(2**31) and high < 2**31 else "i8"

    def read(self, node: Node, reading: Reading) -> int:
        if isinstance(node.value, float) and not node.value.is_integer():
            raise self.wrong(node, f"round it to {round(node.value)}")
        return int(self._in_range(node))


def whole_in(text: str) -> int | None:
    """The number, if the text is nothing else. int() alone refuses some of what strip() takes for spaces."""
    text = text.strip()
    return int(text) if len(text) < 12 and text.removeprefix("-").isdecimal() else None


class WholeOrDigits(Whole):
    """It may be written as text, as it must be where it is a key."""

    def read(self, node: Node, reading: Reading) -> int:
        if isinstance(node.value, str) and (number := whole_in(node.value)) is not None:
            node = Node(number, node.span, node.key)
        return super().read(node, reading)


class Number(_Ranged):
    """Fixed-point."""

    title = "a number"
    example = "0.5"
    json_type = "number"
    dtype = "i8"

    def __init__(self, low: float = -1_000_000_000, high: float = 1_000_000_000) -> None:
        super().__init__(low, high)

    def read(self, node: Node, reading: Reading) -> int:
        return fixed.from_number(self._in_range(node))

    def write(self, value: int) -> Any:
        return fixed.to_number(value)

    def to_value(self, value: int) -> Value:
        return value


class Words(Kind[str]):
    title = "text"
    example = '"some words"'
    is_text = True
    is_scalar = True

    def read(self, node: Node, reading: Reading) -> str:
        if not isinstance(node.value, str):
            raise self.wrong(node)
        return node.value

    def schema(self) -> Schema:
        return {"type": "string"}


class ParsedText(Kind[D]):
    """Text that is parsed once, as it is read. The value's digest is the text."""

    is_text = True
    is_scalar = True

    @abstractmethod
    def parse(self, node: Node, reading: Reading) -> D: ...

    def read(self, node: Node, reading: Reading) -> D:
        if not isinstance(node.value, str):
            raise self.wrong(node)
        return self.parse(node, reading)

    def write(self, value: D) -> Any:
        return value.digest

    def schema(self) -> Schema:
        return {"type": "string"}


class Choice(Words):
    def __init__(self, *choices: str) -> None:
        self.choices = choices
        self.title = "one of " + ", ".join(map(quote, choices))
        self.example = quote(choices[0])

    def read(self, node: Node, reading: Reading) -> str:
        word = super().read(node, reading)
        for choice in self.choices:
            if choice.casefold() == word.strip().casefold():
                return choice
        raise self.wrong(node, suggest(word, self.choices))

    def schema(self) -> Schema:
        return {"enum": list(self.choices)}


class Colour(Kind[int]):
    """0xRRGGBBAA."""

    title = "a colour"
    example = '"#ff8800", or "#ff880080" for half see-through'
    dtype = "u4"
    is_text = True
    is_scalar = True
    _PATTERN = "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"

    def read(self, node: Node, reading: Reading) -> int:
        if not isinstance(node.value, str) or not re.match(self._PATTERN, node.value.strip()):
            raise self.wrong(node)
        digits = node.value.strip()[1:]
        if len(digits) <= 4:
            digits = "".join(digit * 2 for digit in digits)
        return int(digits.ljust(8, "f"), 16)

    def write(self, value: int) -> Any:
        return f"#{value:08x}".removesuffix("ff")

    def schema(self) -> Schema:
        return {"type": "string", "pattern": self._PATTERN, "format": "color-hex"}


class Scalar(Kind[Value]):
    """What a variable holds."""

    title = "a number, text, true or false"
    example = "0"
    is_scalar = True

    def read(self, node: Node, reading: Reading) -> Value:
        if node.value is None or isinstance(node.value, list | dict):
            raise self.wrong(node)
        return node.value if isinstance(node.value, bool | str) else Number().read(node, reading)

    def write(self, value: Value) -> Any:
        return to_plain(value)

    def schema(self) -> Schema:
        return {"type": ["number", "string", "boolean"]}


class Opaque(Kind[T]):
    """State that no file spells."""

    def read(self, node: Node, reading: Reading) -> T:
        raise self.wrong(node)

    def schema(self) -> Schema:
        return {"not": {}}
