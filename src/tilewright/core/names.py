"""Kinds of value that name something else in the game."""

import re
from typing import TYPE_CHECKING

from msgspec import structs

from tilewright.core.content import Cast, find_scene
from tilewright.core.kinds import Opaque, Reading, Words
from tilewright.core.problems import error, quote, suggest
from tilewright.core.source import Node

if TYPE_CHECKING:
    from tilewright.core.content import Scope

RESERVED_CHARACTERS = "./:@"


class NewName(Words):
    """A name as it is given to an entity or a tag."""

    title = "a name"
    example = '"Player"'

    def read(self, node: Node, reading: Reading) -> str:
        name = super().read(node, reading).strip()
        if not name:
            raise error(node.span, "bad-name", "a name cannot be empty", "give it one, or leave the key out")
        for character in RESERVED_CHARACTERS:
            if character in name:
                message = f"the name {quote(name)} holds {quote(character)}"
                raise error(node.span, "bad-name", message, "names may hold anything but . / : @, which references use")
        return name


class VariableName(Words):
    title = "a camelCase name"
    example = '"score"'

    def read(self, node: Node, reading: Reading) -> str:
        name = super().read(node, reading)
        if not name.isidentifier() or name[0].isupper():
            words = re.findall(r"[^\W\d]\w*", name) or ["score"]
            better = words[0][0].lower() + words[0][1:] + "".join(word.title() for word in words[1:])
            raise error(node.span, "bad-name", f"{quote(name)} is not a camelCase name", f"write {quote(better)}")
        return name


class EntityName(Words):
    title = "an entity's name"
    example = '"Player"'

    def read(self, node: Node, reading: Reading) -> str:
        return super().read(node, reading).strip()

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        scope.require_entity(value, node.span)


class EntityNames(Words):
    title = "entities' names, separated by commas"
    example = '"Player, Dog"'

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        for found in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", value):
            scope.require_entity(found[0], node.inner(*found.span()))


def split_names(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


class PrefabName(EntityName):
    title = "a prefab's name"
    example = '"Slime"'

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        scope.mention("prefab", value, node.span)
        if value in scope.content.prefabs:
            scope.spawned.add(value)
        else:
            hint = suggest(value, scope.content.prefabs, f"add the file prefabs/{value}.json")
            scope.problems.error(node.span, "unknown-prefab", f"there is no prefab named {quote(value)}", hint)


class LedgerName(Words):
    """A name that nothing declares. `check` reports one that is waited for, but that nothing offers."""

    sort: str
    offers = True

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        if self.offers:
            scope.ledger.offered.add((self.sort, value))
        else:
            scope.ledger.wanted.append((self.sort, value, node.span))


class MessageName(LedgerName):
    """Of a message that is sent."""

    title = "a message's name"
    example = '"Next Floor"'
    sort = "message"


class AwaitedMessage(MessageName):
    offers = False


class SceneName(Words):
    title = "a scene's name"
    example = '"Town"'

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        scope.mention("scene", value, node.span)
        find_scene(node, scope.content.scenes)


class GateName(EntityName):
    """Of an entity in the scene that the argument before it names."""

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        if scope.arguments[-1] is not None:
            scene = find_scene(Node(scope.arguments[-1], node.span), scope.content.scenes)
            cast = Cast(scope.content, scope.content.scenes[scene])
            structs.replace(scope, cast=cast).mention("entity", value, node.span)
            names = [one.name for one in cast.own if one.name]
            if value.rpartition("/")[2] not in names:
                message = f"the scene {quote(scene)} has no entity named {quote(value)}"
                raise error(node.span, "unknown-entity", message, suggest(value, names, "add one to arrive at"))


class ControlUse(Words):
    title = "a control's name"
    example = '"fire"'

    def check(self, value: str, node: Node, scope: "Scope") -> None:
        controls = dict(scope.content.settings.controls)
        if value not in controls:
            raise error(node.span, "unknown-control", f"there is no control {quote(value)}", suggest(value, controls))


class Place(Opaque[tuple[int, int]]):
    """An action's argument: x and y, or a reference to the one entity that stands there."""

    title = "x and y, or an entity"
