"""One mod, and what its optional mod.json says."""

import re

from msgspec import Struct

from tilewright.core.containers import ListOf
from tilewright.core.fields import declared_fields, prop, read_fields
from tilewright.core.files import Files, folded
from tilewright.core.kinds import Flag, Reading, Words
from tilewright.core.problems import Problems, error, quote
from tilewright.core.source import Node, Span, whole_file
from tilewright.project.documents import document_named, open_document

_NUMBERS = r"[0-9]{1,9}(?:\.[0-9]{1,9})*"


class Need(Struct, frozen=True):
    """Another mod's name, with the oldest of its versions that will do."""

    name: str
    least: str
    span: Span


class _Version(Words):
    title = "a version"
    example = '"1.2.0"'

    def read(self, node: Node, reading: Reading) -> str:
        return node.span.text if type(node.value) in (int, float) else super().read(node, reading).strip()


class _OtherMod(Words):
    title = "a mod's name"
    example = '"monsters >= 1.2"'


MOD_FIELDS = declared_fields(
    {
        "name": prop(Words(), "", "What other mods call it. By default the folder's name."),
        "version": prop(_Version(), "", "Its version, which another mod's `requires` can ask for."),
        "description": prop(Words(), "", "What `tilewright mods` says of it."),
        "requires": prop(ListOf(_OtherMod(), "a list of mods"), [], "Mods that must be laid before it."),
        "after": prop(ListOf(_OtherMod(), "a list of mods"), [], "Mods that are laid before it, if they are in use."),
        "overrides": prop(
            ListOf(_OtherMod(), "a list of mods"), [], "As `after`, and `check` says nothing where it wins over these."
        ),
        "enabled": prop(Flag(), True, "With false, it is left out unless it is asked for by name."),
    }
)


class Mod(Struct, eq=False):
    """`problems` are those of its mod.json, which matter only if it is used."""

    files: Files
    name: str
    span: Span
    problems: Problems
    version: str = ""
    description: str = ""
    requires: tuple[Need, ...] = ()
    after: tuple[Need, ...] = ()
    overridden: tuple[Need, ...] = ()
    """These are in `after` too."""
    enabled: bool = True

    @property
    def folder_name(self) -> str:
        return _name_of(self.files)

    def answers_to(self, name: str) -> bool:
        return folded(name.strip()) in (folded(self.name), folded(self.folder_name))

    def builds_on(self, other: "Mod") -> bool:
        return any(other.answers_to(need.name) for need in (*self.requires, *self.after))

    def overrides(self, other: "Mod") -> bool:
        return any(other.answers_to(need.name) for need in self.overridden)

    def is_at_least(self, version: str) -> bool:
        return _numbers_of(self.version) >= _numbers_of(version)


def read_mod(files: Files) -> Mod:
    problems = Problems()
    mod = Mod(files, _name_of(files), whole_file(files.label), problems)
    with problems.collecting():
        if file := document_named("mod", files):
            reading = Reading(files, problems)
            items = open_document(file, reading).value
            given, _ = read_fields(MOD_FIELDS, items, reading, "mod.json")
            if given.get("name", "").strip():
                mod.name, mod.span = given["name"].strip(), items["name"].span
            mod.version, mod.description = given.get("version", ""), given.get("description", "")
            mod.enabled = given.get("enabled", True)
            mod.requires, mod.after, mod.overridden = (
                tuple(_need(node) for node in items[key].value if isinstance(node.value, str)) if key in given else ()
                for key in ("requires", "after", "overrides")
            )
            mod.after += mod.overridden
    return mod


def _name_of(files: Files) -> str:
    return re.sub(r"(?i)\.zip$", "", files.label.rpartition("/")[2])


def _need(node: Node) -> Need:
    name, sign, least = (part.strip() for part in node.value.partition(">="))
    if re.search("[<>=]", name) or (sign and not re.fullmatch(_NUMBERS, least)):
        message = f"{quote(node.value)} is not a mod's name, or a name, >= and a version"
        raise error(node.span, "syntax", message, f"for example {_OtherMod.example}")
    return Need(name, least, node.span)


def _numbers_of(version: str) -> list[int]:
    found = re.search(_NUMBERS, version)
    numbers = [int(number) for number in found[0].split(".")] if found else []
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers
