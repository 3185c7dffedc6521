"""The actions that every entity has, and the game's."""

from collections.abc import Sequence
from typing import Any

from tilewright.core import fixed
from tilewright.core.component import Action, action, declared
from tilewright.core.content import Blueprint, Content, find_scene
from tilewright.core.drawlist import WHITE
from tilewright.core.kinds import Choice, Colour, Flag, Kind, Number, Opaque, Scalar, Value, Whole, Words, to_plain
from tilewright.core.names import GateName, MessageName, Place, PrefabName, SceneName
from tilewright.core.outbox import QUICK_SLOT, AskToHost, AskToJoin, Load, Quit, Rewind, Save
from tilewright.core.source import Node, Span
from tilewright.formats.media import Asset, SoundFile
from tilewright.formats.wiring.tree import Literal, Member
from tilewright.modules.movement.contacts import arrive_on
from tilewright.modules.movement.heading import face_heading, face_place, rotate
from tilewright.modules.sprites import marks
from tilewright.modules.sprites.draw import LONGEST_FLASH
from tilewright.modules.wiring import members, scenes, speed, tweening
from tilewright.modules.wiring.evaluate import as_number
from tilewright.modules.wiring.references import GAME, Context
from tilewright.modules.wiring.sounds import VOLUME, play_music
from tilewright.modules.wiring.spawning import spawn_for

CELLS = Number(-1_000_000, 1_000_000)
SECONDS = Number(0, 1_000_000)


class MemberName(Opaque[Member]):
    title = "a variable, or Component.key"

    def kind_of(self, content: Content, blueprints: Sequence[Blueprint], member: Member) -> Kind[Any]:
        """Raises Refused if the action cannot change that member."""
        return members.kind_to_set(members.lookup(content, blueprints, member), member)


class AddedMember(MemberName):
    def kind_of(self, content: Content, blueprints: Sequence[Blueprint], member: Member) -> Kind[Any]:
        kind = super().kind_of(content, blueprints, member)
        members.require_readable(content, blueprints, member)
        return kind


class TweenedMember(MemberName):
    title = "X, Y, a variable, or Component.key"

    def kind_of(self, content: Content, blueprints: Sequence[Blueprint], member: Member) -> Kind[Any]:
        return tweening.kind_to_tween(content, blueprints, member)


class Spelt(Opaque[Node]):
    """Passed on as written, because only the member that it is for knows its kind."""

    title = "a value"


class Bearing(Place):
    title = "an entity, x and y, degrees, left, right, up, down or random"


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

    @action("Adds to a variable or a property.", member=AddedMember(), amount=Number())
    def add(self, member: Member, amount: int) -> None:
        now = members.read(self._world, self._entity, member)
        total = as_number(now, Literal(now, member.span)) + amount
        members.write(self._world, self._entity, member, Node(to_plain(total), self._span))

    @action(
        "Changes a number, a pair of numbers or a colour little by little.",
        member=TweenedMember(),
        value=Spelt(),
        seconds=SECONDS,
        easing=Choice(*tweening.EASINGS),
    )
    def tween(self, member: Member, value: Node, seconds: int, easing: str = "smooth") -> None:
        tweening.start_tween(self._world, self._entity, member, value, seconds, easing)

    @action("Sends a message to whatever listens for it.", message=MessageName(), data=Scalar())
    def send(self, message: str, data: Value = None) -> None:
        self._world.send(message, data, self._entity, self._span)

    @action(
        "Makes an entity from a prefab, x and y cells from this one. It is `spawned` for the rest of the list.",
        prefab=PrefabName(),
        x=CELLS,
        y=CELLS,
    )
    def spawn(self, prefab: str, x: int = 0, y: int = 0) -> None:
        origin = self._context.last_place if self._context.stands_in else (0, 0)
        own_x, own_y = origin if self._entity == GAME else self._world.entities.at(self._entity)
        self._context.spawned = spawn_for(self._world, self._entity, prefab, own_x + x, own_y + y)

    @action("Plays a sound.", sound=SoundFile(), volume=VOLUME)
    def play_sound(self, sound: Asset, volume: int = fixed.ONE) -> None:
        self._world.play_sound(sound.file, volume)

    @action("Delays the rest of the list, even if its entity is removed meanwhile.", seconds=SECONDS)
    def wait(self, seconds: int) -> None:
        self._context.wait = max(1, fixed.to_ticks(seconds, self._world.tick_rate))


class GameActions(SharedActions):
    @action(
        "Loops a piece of music in place of any other. One that is playing plays on.", music=SoundFile(), volume=VOLUME
    )
    def play_music(self, music: Asset, volume: int = fixed.ONE) -> None:
        play_music(self._world, music, volume)

    @action("Stops the music.")
    def stop_music(self) -> None:
        play_music(self._world, None)

    @action("Shakes the view by up to so many pixels. It is only seen.", pixels=Number(0, 100), seconds=Number(0, 60))
    def shake(self, pixels: int = 3 * fixed.ONE, seconds: int = fixed.ONE // 4) -> None:
        self._world.show("shake", GAME, (pixels, seconds))

    @action(
        "Goes to a scene as the next tick starts. Kept entities stand at `gate`.", scene=SceneName(), gate=GateName()
    )
    def scene(self, scene: str, gate: str = "") -> None:
        scenes.ask_for_scene(self._world, self._scene_named(scene), gate, self._span)

    @action("Begins again, by default in the start scene. Only stored variables last.", scene=SceneName())
    def restart(self, scene: str = "") -> None:
        scene = self._scene_named(scene or self._world.content.settings.start)
        scenes.ask_for_scene(self._world, scene, "", self._span, restart=True)

    @action("Makes the window run so many times as many ticks a second, in this scene.", times=Whole(1, speed.FASTEST))
    def set_speed(self, times: int) -> None:
        speed.set_speed(self._world, times)

    @action("Holds this scene still from the next tick, or lets it go on. Buttons and presses work.", paused=Flag())
    def set_paused(self, paused: bool) -> None:
        speed.hold(self._world, paused)

    @action("Does SetPaused with the opposite of Paused.")
    def toggle_pause(self) -> None:
        speed.hold(self._world, not speed.is_held(self._world))

    @action("Saves the game as this tick ends. A slot has any name; by default it is the quick save.", slot=Words())
    def save(self, slot: str = QUICK_SLOT) -> None:
        self._world.outbox.append(Save(self._world.tick, self._span, slot))

    @action("Goes on from a save as this tick ends, by default from the latest. With none, it warns.", slot=Words())
    def load(self, slot: str = "") -> None:
        self._world.outbox.append(Load(self._world.tick, self._span, slot))

    @action("Goes back so far in time as this tick ends, with all that has happened.", seconds=SECONDS)
    def rewind(self, seconds: int) -> None:
        ticks = max(1, fixed.to_ticks(seconds, self._world.tick_rate))
        self._world.outbox.append(Rewind(self._world.tick, self._span, ticks))

    @action("Asks the player, in the window, whether to let others join this game.")
    def host(self) -> None:
        self._world.outbox.append(AskToHost(self._world.tick, self._span))

    @action("Asks the player, in the window, for a host to join. `address` is filled in for them.", address=Words())
    def join(self, address: str = "") -> None:
        self._world.outbox.append(AskToJoin(self._world.tick, self._span, address))

    @action("Closes the window, or ends `run --ticks` early.")
    def quit(self) -> None:
        self._world.outbox.append(Quit(self._world.tick))

    def _scene_named(self, name: str) -> str:
        return find_scene(Node(name, self._span), self._world.content.scenes)


class EntityActions(SharedActions):
    """Of every entity."""

    @action("Removes it and its children.")
    def remove(self) -> None:
        if self._entity == self._context.owner:
            self._context.owner_is_removed = True
        else:
            self._context.note_place()
            self._world.remove(self._entity)

    @action("Puts it at `x y` on the map, or where an entity is, at once and with its children.", place=Place())
    def move_to(self, place: tuple[int, int]) -> None:
        self._world.place(self._entity, *place)
        arrive_on(self._world, self._entity, self._context.destination)

    @action("Puts it so many cells further right and down, at once and through anything.", x=CELLS, y=CELLS)
    def move(self, x: int, y: int) -> None:
        own_x, own_y = self._world.entities.at(self._entity)
        self._world.place(self._entity, own_x + x, own_y + y)

    @action("Makes it face an entity, `x y`, degrees clockwise from the right, or a direction.", way=Bearing())
    def aim(self, way: tuple[int, int] | int | str) -> None:
        if isinstance(way, tuple):
            face_place(self._world, self._entity, *way)
        else:
            face_heading(self._world, self._entity, way, "aiming")

    @action("Turns the way it faces clockwise.", degrees=Number(-100_000, 100_000))
    def rotate(self, degrees: int) -> None:
        rotate(self._world, self._entity, degrees)

    @action("Floats some text up from it. It is only seen.", text=Words(), color=Colour())
    def float(self, text: str, color: int = WHITE) -> None:
        marks.float_text(self._world, self._entity, text, color)

    @action(
        "Makes its sprite and its children's flash. It is only seen.", color=Colour(), seconds=Number(0, LONGEST_FLASH)
    )
    def flash(self, color: int = WHITE, seconds: int = marks.FLASH_SECONDS) -> None:
        marks.flash(self._world, self._entity, color, seconds)

    @action("Switches it on.")
    def enable(self) -> None:
        self._world.entities.set_enabled(self._entity, True)

    @action("Switches it off, with its children: they do nothing and are not drawn.")
    def disable(self) -> None:
        self._world.entities.set_enabled(self._entity, False)

    @action("Switches it off if it is on, or else on.")
    def toggle(self) -> None:
        self._world.entities.set_enabled(self._entity, not self._world.entities.value(self._entity, "enabled"))


class BuiltIn(GameActions, EntityActions):
    """What a built-in action runs on."""


GAME_ACTIONS: dict[str, Action] = declared(GameActions, Action)
ENTITY_ACTIONS: dict[str, Action] = declared(EntityActions, Action)
