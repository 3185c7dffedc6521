"""The keys of powers.txt, and what each one's text means."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from tilewright.core import limits
from tilewright.core.problems import Problems, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.formats.flare.lines import MOST, parts, whole_number
from tilewright.formats.flare.power import ELEMENTS, Power

DEFAULTS: dict[str, Any] = {key: value for key, value in structs.asdict(Power(0)).items() if key != "spans"}
"""By the release's name for each key."""
GUIDE_KEYS = {"requires_mana": "requires_mp", "requires_ammo": "requires_offense_weapon"}
"""The guide's own spellings."""
ASSET_FOLDERS = {"gfx": "images/powers", "sfx": "soundfx/powers"}
STATUS_KEYS = ("bleed_duration", "stun_duration", "slow_duration", "immobilize_duration")
BUFF_KEYS = (
    *("immunity_duration", "haste_duration", "hot_duration", "hot_value"),
    *(key for key in DEFAULTS if key.startswith("buff_")),
)
UNREAD = object()
"""Stands for a value that changes nothing."""

_TEXTS = ("name", "description")
WORDS = {
    "type": ("effect", "missile", "missileX3", "groundray", "single"),
    "new_state": ("swing", "shoot", "cast", "block"),
    "base_damage": ("none", "melee", "ranged", "magic", "ment"),
    "starting_pos": ("source", "target", "melee"),
    "trait_elemental": (*ELEMENTS, "ice", "none"),
}
_SYNONYMS = {("base_damage", "ment"): "magic", ("trait_elemental", "ice"): "water", ("trait_elemental", "none"): ""}
RANGES = {
    **dict.fromkeys(("icon", "requires_item", "active_frame", "post_power", "wall_power"), (-1, MOST)),
    **dict.fromkeys(("visual_random", "visual_option", "frame_size"), (0, limits.IMAGE_SIDE)),
    "frame_offset": (-limits.IMAGE_SIDE, limits.IMAGE_SIDE),
    "frame_duration": (1, MOST),
    "aim_assist": (-4_096, 4_096),
    "speed": (0, 4_096),
    "radius": (0, 64 * limits.MAP_SIDE),
    "trait_crits_impaired": (-MOST, MOST),
}
_MEANT_AS_TRUE = ("true", "1", "yes", "on")


def place_of(power: Power, *keys: str) -> Span:
    """Of the first of these keys that was written, or else of its id."""
    return next(power.spans[key] for key in (*keys, "id") if key in power.spans)


def read_value(key: str, node: Node, problems: Problems) -> Any:
    """`key` is one of DEFAULTS. A file is given by its name, or None."""
    least, most = RANGES.get(key, (0, MOST))
    if key in _TEXTS:
        return node.value
    if key in ASSET_FOLDERS:
        return node.value or None
    if key in WORDS:
        return _word(key, node, WORDS[key], problems)
    if isinstance(DEFAULTS[key], tuple):
        return _pair(node, problems, least, most)
    if isinstance(DEFAULTS[key], bool):
        return _flag(node, problems)
    if key == "requires_mp" and not node.value.lstrip("+-")[:1].isdigit():
        flag = _flag(node, problems)
        return flag if flag is UNREAD else int(flag)
    if key in ("post_power", "wall_power") and node.value[:1].isalpha():
        message = f"{key} takes the id of a power and not its name, so {quote(node.value)} is read as 0"
        problems.warn(node.span, "misread-value", message, "write the number that follows that power's id=")
        return 0
    return whole_number(node, problems, least, most)


def _flag(node: Node, problems: Problems) -> Any:
    if node.value in ("true", "false"):
        return node.value == "true"
    key = node.key_span.text
    meant = "true" if node.value.lower() in _MEANT_AS_TRUE else "true or false"
    message = f"{key} takes true or false, so {quote(node.value)} is ignored"
    problems.warn(node.span, "ignored-value", message, _about_comment(node) or f"write {key}={meant}")
    return UNREAD


def _word(key: str, node: Node, words: Sequence[str], problems: Problems) -> Any:
    if node.value in words:
        return _SYNONYMS.get((key, node.value), node.value)
    message = f"{quote(node.value)} is not a value of {key}, so it is ignored"
    problems.warn(node.span, "ignored-value", message, _about_comment(node) or suggest(node.value, words))
    return UNREAD


def _pair(node: Node, problems: Problems, least: int, most: int) -> tuple[int, int]:
    given, key = parts(node), node.key_span.text
    reported = problems if len(given) == 2 else Problems()
    x, y, *_ = [*(whole_number(part, reported, least, most) for part in given[:2]), 0]
    if len(given) != 2:
        message = f"{key} takes two numbers, so {quote(node.value)} is read as {x},{y}"
        problems.warn(node.span, "misread-value", message, f"write it like {key}={x or 64},{y or x or 64}")
    return x, y


def _about_comment(node: Node) -> str:
    return "put the comment on a line of its own" if "#" in node.value else ""
