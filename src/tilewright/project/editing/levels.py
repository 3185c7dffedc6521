"""Painting and resizing an H-World level."""

import re
import string
from collections.abc import Collection, Iterator
from itertools import pairwise

from tilewright.core.content import Content
from tilewright.core.problems import Problems, Refused, quote
from tilewright.core.source import Span
from tilewright.formats.hworld.layouts import read_layout
from tilewright.formats.hworld.mappings import DEFAULT_IMAGE, LETTERS
from tilewright.formats.hworld.placements import MOST_TRIGGER
from tilewright.formats.hworld.properties import POSITION, lines_of, part
from tilewright.formats.hworld.records import FIRST_TEXTURE, Ground, Layout, Mark, Placement, Trap
from tilewright.formats.hworld.writing import as_lines, can_write_name
from tilewright.formats.jsonc_editing import Splice
from tilewright.modules.levels.features import STAND_IN_CELL, feature_named
from tilewright.modules.levels.plan import Plan, safe_name
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.easel import EMPTY, Cell, Easel, Swatch, inside, require_size
from tilewright.project.editing.looks import picture_swatch, prefab_swatch
from tilewright.project.editing.texts import (
    appending,
    line_after,
    line_start,
    replacing,
    source_of,
    splice,
    without_lines,
)

FEATURES, THINGS, GROUNDS, TRIGGERS, START = range(5)
CHAIN = "chain:"
"""Starts the word of a chain, among the things."""
_CHARACTERS = (
    string.ascii_letters.replace("Q", "") + string.digits + "!$%&*+-/;<>?@_~" + "".join(map(chr, range(0xC0, 0x100)))
)
_OFFERED_TRIGGERS = 16


class LevelSquares(Easel):
    """Features and things go by name, grounds and triggers by number. What the layout lacks gets a mapping."""

    def __init__(self, plan: Plan, content: Content) -> None:
        self._plan, self._content = plan, content
        self._file = plan.level.layout.file
        self.layers = ["features", "things", "grounds", "triggers", "start"]

    def swatches(self, layer: int) -> list[Swatch]:
        plan, layout = self._plan, self._plan.level.layout
        cell = self._content.settings.cell_size or STAND_IN_CELL
        if layer == FEATURES:
            named = {one.name: one for one in reversed(plan.features) if one.name} or {"wall": feature_named("wall")}
            return [picture_swatch(name, name, named[name].drawn(cell)) for name in sorted(named)]
        if layer == THINGS:
            prefabs = self._content.prefabs
            names = sorted({*plan.library.module.things, *plan.names})
            things = [prefab_swatch(name, name, prefabs.get(safe_name(name)), self._content) for name in names]
            return things + [Swatch(CHAIN + name, f"{name} (chain)", tint=0) for name in layout.chains]
        if layer == GROUNDS:
            textures = range(FIRST_TEXTURE, FIRST_TEXTURE + len(plan.level.textures))
            numbers = dict.fromkeys([*textures, *plan.grounds.values(), *range(8)])
            return [picture_swatch(str(one), f"ground {one}", plan.ground_picture(one, cell)) for one in numbers]
        if layer == TRIGGERS:
            used = sorted({*range(1, _OFFERED_TRIGGERS + 1), *(trap.number for trap in layout.traps)})
            return [Swatch(str(one), f"trigger {one}", tint=0) for one in used]
        return [Swatch("start", "start", tint=0)]

    def words(self, layer: int) -> list[list[str]]:
        layout = self._plan.level.layout
        known = {key: word for key, mark in layout.marks.items() if (word := _word_of(mark, layer))}
        if layer == GROUNDS:
            known = {key: str(ground.image) for key, ground in layout.grounds.items()}
        lines = as_lines(layout.lower if layer == GROUNDS else layout.upper)
        rows = [[known.get(key, EMPTY) for key in line] for line in lines]
        extra = {
            THINGS: [(one.at, one.thing) for one in layout.placements],
            TRIGGERS: [(one.at, str(one.number)) for one in layout.traps],
            START: [(self._plan.start, "start")],
        }
        for (x, y), word in extra.get(layer, ()):
            rows[y][x] = word
        return rows

    def paint(self, draft: Draft, layer: int, cells: Collection[Cell], word: str) -> None:
        layout = self._read(draft)
        squares = inside(cells, *layout.upper.shape[::-1])
        if layer == START:
            self._set_start(draft, layout, squares[-1] if word and squares else None)
        elif layer == TRIGGERS:
            splice(draft, self._file, _triggers(layout, squares, word))
        elif layer == GROUNDS:
            splice(draft, self._file, _grounds(layout, squares, word or str(self._plan.level.unseen)))
        else:
            splice(draft, self._file, _standing(layout, layer, squares, word))

    def resize(self, draft: Draft, width: int, height: int) -> None:
        """At the right and the bottom. New squares have the ground of those beside them."""
        require_size(width, height)
        layout = self._read(draft)
        old_height, old_width = layout.upper.shape
        lowers, splices = _lower_lines(layout), []
        texts = [(" " * width, line[:width].ljust(width, line[-1])) for line in as_lines(layout.lower)]
        for first, second, upper, (_, lower) in zip(
            layout.rows[:height], lowers, as_lines(layout.upper), texts, strict=False
        ):
            if width != old_width:
                splices += [replacing(first, upper[:width].ljust(width)), replacing(second, lower)]
        if height < old_height:
            splices.append(without_lines(layout.rows[height], lowers[-1]))
        elif height > old_height:
            splices.append(line_after(lowers[-1], "\n".join(texts[-1] * (height - old_height))))
        records: list[Placement | Trap] = [*layout.placements, *layout.traps]
        splices += [_without_record(one.span) for one in records if one.at[0] >= width or one.at[1] >= height]
        sides = {"width": str(width), "height": str(height)}
        splice(draft, self._file, splices + [replacing(layout.description[key].span, sides[key]) for key in sides])
        if (template := self._plan.level.file) != self._file:
            splice(draft, template, [replacing(self._plan.level.properties[key].span, sides[key]) for key in sides])

    def _read(self, draft: Draft) -> Layout:
        source, floor, problems = source_of(draft, self._file), self._plan.level.floor, Problems()
        layout = read_layout(self._file, source, problems, None if floor is None else Ground(floor, Span(source)))
        problems.raise_errors()
        assert layout, "without one there is an error"
        return layout

    def _set_start(self, draft: Draft, layout: Layout, square: Cell | None) -> None:
        level = self._plan.level
        file, node = (
            (level.file, level.properties["start"])
            if "start" in level.properties
            else (self._file, layout.description.get("start"))
        )
        if node:
            splice(
                draft, file, [replacing(node.span, "{}, {}".format(*square)) if square else without_lines(node.span)]
            )
        elif square:
            key = layout.description["height"].key_span
            margin = re.match(r"[ \t]*", key.source.text[line_start(key) : key.start])
            splice(draft, file, [line_after(key, "{}start = {}, {}".format(margin[0] if margin else "", *square))])


def _word_of(mark: Mark, layer: int) -> str:
    if layer == FEATURES:
        return (mark.name or f"img={mark.image}") * (mark.sort == "feature")
    return CHAIN * (mark.sort == "chain") + mark.name if layer == THINGS and mark.sort != "feature" else EMPTY


def _standing(layout: Layout, layer: int, squares: list[Cell], word: str) -> Iterator[Splice]:
    """A thing on a feature's square becomes a placement."""
    marks, rows = layout.marks, as_lines(layout.upper)
    if layer == THINGS:
        yield from (_without_record(one.span) for one in layout.placements if one.at in set(squares))
    if not word:
        own = [(x, y) for x, y in squares if rows[y][x] in marks and _word_of(marks[rows[y][x]], layer)]
        if own and " " in marks:
            raise Refused(
                "conflict", "a space stands for something in this level", "remove that mapping to have empty squares"
            )
        yield from _put(list(layout.rows), own, " ")
        return
    name, sort = (
        word.removeprefix(CHAIN),
        "feature" if layer == FEATURES else "chain" if word.startswith(CHAIN) else "thing",
    )
    key = next((key for key, mark in marks.items() if _word_of(mark, layer) == word), None)
    if key is None and not can_write_name(name):
        raise Refused("bad-name", f"{quote(name)} cannot be written in a level", "choose another name")
    taken = {
        (x, y) for x, y in squares if sort == "thing" and rows[y][x] in marks and marks[rows[y][x]].sort == "feature"
    }
    if taken:
        yield appending(layout.rows[0].source, "\n".join(f"{name}\n{x}, {y}" for x, y in sorted(taken)))
    if free := [square for square in squares if square not in taken]:
        if key is None:
            key = _spare(name[0], marks)
            yield _mapping(layout, f"{key}:{LETTERS[sort]}:{name} img={DEFAULT_IMAGE}")  # type: ignore[index]
        yield from _put(list(layout.rows), free, key)


def _grounds(layout: Layout, squares: list[Cell], word: str) -> Iterator[Splice]:
    if not re.fullmatch("[0-9]{1,9}", word):
        raise Refused(
            "bad-value", f"{quote(word)} is no ground's number", f"a template's textures count from {FIRST_TEXTURE}"
        )
    key = next((key for key, ground in layout.grounds.items() if ground.image == int(word) and key != " "), None)
    if key is None:
        key = _spare(".,:_~", layout.grounds)
        yield _mapping(layout, f"{key}:ground img={int(word)}")
    yield from _put(_lower_lines(layout), squares, key)


def _triggers(layout: Layout, squares: list[Cell], word: str) -> Iterator[Splice]:
    if word and not (re.fullmatch("[0-9]{1,3}", word) and int(word) <= MOST_TRIGGER):
        raise Refused("out-of-range", f"{quote(word)} is no trigger's number", f"use one from 0 to {MOST_TRIGGER}")
    traps = {trap.at: trap for trap in layout.traps}
    for trap in (traps[square] for square in squares if square in traps):
        yield replacing(trap.span, f"^{word}") if word else _without_record(trap.span)
    if word and (new := [square for square in squares if square not in traps]):
        yield appending(layout.rows[0].source, "\n".join(f"^{word}\n{x}, {y}" for x, y in new))


def _put(lines: list[Span], squares: list[Cell], key: str) -> Iterator[Splice]:
    columns: dict[int, set[int]] = {}
    for x, y in squares:
        columns.setdefault(y, set()).add(x)
    for y, xs in columns.items():
        yield replacing(
            lines[y], "".join(key if x in xs else old for x, old in enumerate(lines[y].text.ljust(max(xs) + 1)))
        )


def _lower_lines(layout: Layout) -> list[Span]:
    lines = lines_of(layout.rows[0].source)
    below = {line.start: after for line, after in pairwise(lines)}
    return [below[row.start] for row in layout.rows]


def _spare(wanted: str, taken: Collection[str]) -> str:
    for key in wanted + wanted.swapcase() + _CHARACTERS:
        if key not in taken and key in _CHARACTERS + ".,:":
            return key
    raise Refused("limit", "the level has no character to spare", "remove a mapping that it does not use")


def _mapping(layout: Layout, line: str) -> Splice:
    end = next(one for one in lines_of(layout.rows[0].source) if one.text.strip() == "Q")
    return end.start, end.start, f"{line}\n"


def _without_record(name: Span) -> Splice:
    """Its position follows its name, on the same line or on the next that says something."""
    lines = (line for line in lines_of(name.source) if line.end > name.end and not line.text.lstrip().startswith("#"))
    last = next(line for line in lines if POSITION.search(part(line, max(0, name.end - line.start)).text))
    return without_lines(name, last)
