"""Edits to a powers.txt, and its keys as a form shows them."""

from typing import Any

from tilewright.core.containers import Numbers
from tilewright.core.fields import Field
from tilewright.core.kinds import Choice, Flag, Kind, Whole, Words
from tilewright.core.problems import Problems, Refused
from tilewright.core.source import Node, Source
from tilewright.formats.flare.lines import MOST, sections, whole_number
from tilewright.formats.flare.power import HIGHEST_ID
from tilewright.formats.flare.power_keys import DEFAULTS, GUIDE_KEYS, RANGES, WORDS
from tilewright.formats.media import Picture, SoundFile
from tilewright.modules.powers.kinds import PowerName
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.texts import (
    appending,
    line_after,
    one_line,
    replacing,
    source_of,
    splice,
    without_lines,
)

_FIRST_FREE_ID = 20
"""Those below are the hero's tree."""
_STARTER = {
    "type": "missile",
    "new_state": "cast",
    "face": "true",
    "speed": 24,
    "lifespan": 24,
    "radius": 32,
    "base_damage": "magic",
}
_GROUPS = {
    "": {
        "name": "Its name in menus.",
        "description": "What menus say of it.",
        "type": "An effect stays in its place, and a missile flies. With none, casting does nothing.",
        "icon": "Its square on the game's powerIcons sheet. With -1 its initials are shown.",
    },
    "Needs": {
        "requires_mp": "The cost in mana.",
        "requires_offense_weapon": "A ranged weapon.",
        "requires_physical_weapon": "A melee weapon.",
        "requires_mental_weapon": "A magic weapon.",
        "requires_los": "No wall between the caster and the aim.",
        "requires_empty_target": "A cell at the aim that can be walked on.",
        "requires_item": "That item, carried or worn; -1 for none.",
    },
    "The caster": {
        "new_state": "Its animation. With block it raises its guard and fires nothing.",
        "face": "It turns to the aim.",
        "aim_assist": "Pixels by which the pointer's aim is moved down.",
        "sfx": "A sound in soundfx/powers/.",
    },
    "The picture": {
        "gfx": "A sheet in images/powers/.",
        "rendered": "The hazard is drawn.",
        "frame_size": "One cell of the sheet, in pixels; 0 means 64.",
        "frame_offset": "The pixel of that cell that lies on the hazard's place; 0 means 32.",
        "frame_duration": "Frames of 1/30 s for which each column shows.",
        "frame_loop": "The frame at which the animation starts again; 0 for never.",
        "directional": "The row is the direction of the aim.",
        "visual_random": "Or else it is any of the first so many.",
        "visual_option": "Or else it is this one.",
        "floor": "It is drawn under creatures.",
    },
    "The hazard": {
        "use_hazard": "An effect makes one. Other types always do.",
        "starting_pos": "At the caster, at the aim, or at the caster's reach.",
        "speed": "A missile's 64ths of a cell in each frame.",
        "lifespan": "Frames of 1/30 s.",
        "radius": "It hits what is within so many 64ths of a cell.",
        "active_frame": "It hits only in this frame; -1 for all.",
        "no_attack": "It hits nothing.",
        "multitarget": "It goes on after a hit.",
    },
    "A hit": {
        "base_damage": "Which of the caster's damage ranges is used.",
        "trait_elemental": "The victim's attunement to it scales the damage.",
        "trait_armor_penetration": "Nothing is absorbed.",
        "trait_crits_impaired": "Percent more chance of a critical against the impaired.",
        "bleed_duration": "Frames for which the victim loses a point a second.",
        "stun_duration": "Frames for which it can do nothing.",
        "slow_duration": "Frames at half speed.",
        "immobilize_duration": "Frames for which it cannot move.",
    },
    "Buffs": {
        "buff_heal": "Heals the caster by a draw from its magic damage.",
        "buff_restore_hp": "Health given back.",
        "buff_restore_mp": "Mana given back.",
        "hot_duration": "Frames of healing over time.",
        "hot_value": "What that heals each second.",
        "buff_shield": "A shield as strong as its greatest magic damage.",
        "buff_teleport": "Moves it to the aim.",
        "buff_immunity": "Ends its bleeding, stun, slowness and immobility.",
        "immunity_duration": "Frames for which those are kept off.",
        "haste_duration": "Frames at double speed.",
    },
    "Other powers": {
        "post_power": "Cast by the victim of a hit that does damage.",
        "wall_power": "Cast where a missile meets a wall.",
        "allow_power_mod": "The weapon's power is laid over the hazard.",
    },
}


class PowerId(PowerName):
    """Where a name will not do. -1 is none."""


class PowerPicture(Picture):
    pass


class PowerSound(SoundFile):
    pass


def _kind_of(key: str) -> Kind[Any]:
    own: dict[str, Kind[Any]] = {
        "gfx": PowerPicture(),
        "sfx": PowerSound(),
        "post_power": PowerId(),
        "wall_power": PowerId(),
    }
    default, number = DEFAULTS[key], Whole(*RANGES.get(key, (0, MOST)))
    if key in WORDS:
        return Choice(*[""] * (default == ""), *WORDS[key])
    by_type: dict[type, Kind[Any]] = {bool: Flag(), int: number, tuple: Numbers(number, "x", "y")}
    return own.get(key) or by_type.get(type(default), Words())


POWER_FIELDS = {
    key: Field(
        "property",
        _kind_of(key),
        list(DEFAULTS[key]) if key.startswith(("frame_s", "frame_o")) else DEFAULTS[key],
        doc,
        group,
    )
    for group, docs in _GROUPS.items()
    for key, doc in docs.items()
}


def set_power_key(draft: Draft, file: str, power: int, key: str, value: Any) -> None:
    """None, or empty text, takes the key out."""
    entries = _entries(source_of(draft, file), power)
    own = [entry for entry in entries if GUIDE_KEYS.get(entry.key_span.text, entry.key_span.text) == key]
    text = (
        str(value).lower()
        if isinstance(value, bool)
        else ",".join(map(str, value))
        if isinstance(value, list)
        else one_line(str(value))
    )
    if value is None or not text:
        splice(draft, file, [without_lines(entry.key_span) for entry in own])
    elif own:
        splice(draft, file, [*(without_lines(entry.key_span) for entry in own[:-1]), replacing(own[-1].span, text)])
    else:
        splice(draft, file, [line_after(entries[-1].span, f"{key}={text}")])


def add_power(draft: Draft, file: str, like: int | None = None) -> int:
    """A missile, or a copy of another. Returns its id."""
    source = source_of(draft, file)
    taken = {number for number, _ in _numbered(source)}
    number = next((one for one in range(_FIRST_FREE_ID, HIGHEST_ID + 1) if one not in taken), None)
    if number is None:
        raise Refused("limit", f"every id up to {HIGHEST_ID} is taken", "delete a power")
    keys = _STARTER if like is None else {one.key_span.text: one.value for one in _entries(source, like)}
    keys = {"id": 0, "name": ""} | keys | {"id": number, "name": f"{keys.get('name', 'Power')} {number}"}
    lines = "\n".join(f"{key}={value}" for key, value in keys.items())
    splice(draft, file, [appending(source, "\n" * bool(source.text.strip()) + f"[power]\n{lines}")])
    return number


def delete_power(draft: Draft, file: str, power: int) -> None:
    source = source_of(draft, file)
    starts = {entry.key_span.start for entry in _entries(source, power)}
    splices = []
    for section in sections(source):
        own = [entry for entry in section.entries if entry.key_span.start in starts]
        splices += [without_lines(entry.key_span) for entry in own]
        if own and section.name and len(own) == len(section.entries):
            splices.append(without_lines(section.span))
    splice(draft, file, splices)


def _numbered(source: Source) -> list[tuple[int, Node]]:
    """Each line, with the id of the power that it goes to."""
    number, found = 0, []
    for entry in (entry for section in sections(source) for entry in section.entries):
        number = whole_number(entry, Problems(), -MOST) if entry.key_span.text == "id" else number
        found.append((number, entry))
    return found


def _entries(source: Source, power: int) -> list[Node]:
    if found := [entry for number, entry in _numbered(source) if number == power]:
        return found
    raise Refused("unknown-power", f"{source.name} has no power {power}", "add it first")
