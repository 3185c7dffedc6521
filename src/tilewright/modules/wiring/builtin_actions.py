"""The actions that every entity has, and the game too."""

from tilewright.core.component import Action, action, declared
from tilewright.core.kinds import Number, Opaque, Scalar, Value, to_plain
from tilewright.core.names import MessageName, PrefabName
from tilewright.core.problems import Refused, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.formats.media import Asset, SoundFile
from tilewright.formats.wiring.tree import Literal, Member
from tilewright.modules.wiring import members
from tilewright.modules.wiring.evaluate import as_number
from tilewright.modules.wiring.references import GAME, Context

_CELLS = Number(-1_000_000, 1_000_000)


class MemberName(Opaque[Member]):
    title = "a variable, or Component.key"


class Spelt(Opaque[Node]):
    """Passed on as written, because only the member that it is for knows its kind."""

    title = "a value"


class SharedActions:
    """Of the game and of every entity."""

    def __init__(self, context: Context, entity: int, span: Span) -> None:
        self._context = context
        self._world = context.world
        self._entity = entity
        self._span = span

    @action("Sets a variable or a property.", member=MemberName(), value=Spelt())
    def set(self, member: Member, value: Node) -> None:
        members.write(self._world, self._entity, member, value)

    @action("Adds to a variable or a property.", member=MemberName(), amount=Number())
    def add(self, member: Member, amount: int) -> None:
        now = members.read(self._world, self._entity, member)
        total = as_number(now, Literal(now, member.span)) + amount
        members.write(self._world, self._entity, member, Node(to_plain(total), self._span))

    @action("Sends a message to whatever listens for it.", message=MessageName(), data=Scalar())
    def send(self, message: str, data: Value = None) -> None:
        self._world.send(message, data, self._entity, self._span)

    @action(
        "Makes an entity from a prefab, x and y cells from this one. It is `spawned` for the rest of the list.",
        prefab=PrefabName(),
        x=_CELLS,
        y=_CELLS,
    )
    def spawn(self, prefab: str, x: int = 0, y: int = 0) -> None:
        world, prefabs = self._world, self._world.content.prefabs
        if prefab not in prefabs:
            raise Refused("unknown-prefab", f"there is no prefab named {quote(prefab)}", suggest(prefab, prefabs))
        own_x, own_y = (0, 0) if self._entity == GAME else world.entities.at(self._entity)
        self._context.spawned = world.spawn(prefabs[prefab], at=(own_x + x, own_y + y))

    @action("Plays a sound.", sound=SoundFile())
    def play_sound(self, sound: Asset) -> None:
        self._world.play_sound(sound.file)


class EntityActions(SharedActions):
    """Of every entity."""

    @action("Removes it and its children.")
    def remove(self) -> None:
        if self._entity == self._context.owner:
            self._context.owner_is_removed = True
        else:
            self._world.remove(self._entity)

    @action("Puts it at a place on the map at once, with its children.", x=_CELLS, y=_CELLS)
    def move_to(self, x: int, y: int) -> None:
        self._world.place(self._entity, x, y)

    @action("Switches it on.")
    def enable(self) -> None:
        self._world.set_enabled(self._entity, True)

    @action("Switches it off, with its children: they do nothing and are not drawn.")
    def disable(self) -> None:
        self._world.set_enabled(self._entity, False)


GAME_ACTIONS: dict[str, Action] = declared(SharedActions, Action)
ENTITY_ACTIONS: dict[str, Action] = GAME_ACTIONS | declared(EntityActions, Action)
