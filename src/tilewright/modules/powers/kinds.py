"""The kind of value that names a power."""

from typing import Any

from tilewright.core.content import Content, Scope
from tilewright.core.kinds import Kind, Reading, Schema, Whole
from tilewright.core.problems import Refused, quote, suggest
from tilewright.core.source import Node
from tilewright.formats.flare.built_in_powers import warn_of_missing_files
from tilewright.formats.flare.power import HIGHEST_ID, Power
from tilewright.modules.wiring.checks import located


class PowerName(Kind[int | str]):
    title = "a power's id or name"
    example = '6, or "Fireball"'
    is_scalar = True

    def read(self, node: Node, reading: Reading) -> int | str:
        if isinstance(node.value, str) and not node.value.strip().isdecimal():
            return node.value.strip()
        if type(node.value) not in (str, int, float):
            raise self.wrong(node)
        number = int(node.value.strip()[:20]) if isinstance(node.value, str) else node.value
        return Whole(0, HIGHEST_ID).read(Node(number, node.span, node.key), reading)

    def check(self, value: int | str, node: Node, scope: Scope) -> None:
        with located(node.span):
            warn_of_missing_files(find_power(scope.content, value), node.span, scope.problems)

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}

    def write(self, value: int | str) -> Any:
        return value


def find_power(content: Content, wanted: int | str) -> Power:
    """Raises Refused if there is none."""
    if content.powers is None:
        raise Refused("unknown-power", f"there is no power {quote(wanted)}", "add the file powers/powers.txt")
    power: Power | None = content.powers.find(wanted)
    if power is None:
        known = [str(one.id if isinstance(wanted, int) else one.name) for one in content.powers.by_id.values()]
        raise Refused("unknown-power", f"there is no power {quote(wanted)}", suggest(str(wanted), filter(None, known)))
    return power
