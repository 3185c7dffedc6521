"""Which widget edits which kind. A kind that is not listed has that of its nearest base, or else is typed as JSON."""

from typing import Any

from tilewright.core import containers, kinds
from tilewright.core.names import EntityNames
from tilewright.editor.values import lines, names, nested, simple, tiles
from tilewright.editor.values.base import ValueEditor
from tilewright.formats.media import Picture, SoundFile
from tilewright.modules.powers.kinds import PowerName
from tilewright.modules.tiles.grid import Cell, LegendEntry, Rows
from tilewright.modules.tiles.numbers import NumberRanges, TileNumber
from tilewright.modules.ui.captions import CaptionText
from tilewright.modules.wiring.kinds import Actions, Expression
from tilewright.modules.wiring.prefab_counts import PrefabCounts

_EDITORS: dict[type, type[ValueEditor]] = {
    kinds.Flag: simple.FlagEditor,
    kinds.Whole: simple.NumberEditor,
    kinds.Number: simple.NumberEditor,
    kinds.Choice: simple.ChoiceEditor,
    kinds.Colour: simple.ColourEditor,
    kinds.Words: names.TextEditor,
    kinds.ParsedText: names.TextEditor,
    containers.Numbers: simple.NumbersEditor,
    containers.Maybe: nested.MaybeEditor,
    containers.ListOf: nested.ListEditor,
    containers.MapOf: nested.MapEditor,
    containers.Record: nested.RecordEditor,
    LegendEntry: simple.JsonEditor,
    Picture: names.TextEditor,
    SoundFile: names.SoundEditor,
    EntityNames: names.NamesEditor,
    Expression: names.ExpressionEditor,
    CaptionText: names.CaptionEditor,
    PowerName: names.PowerEditor,
    TileNumber: tiles.TilesEditor,
    Cell: tiles.TilesEditor,
    NumberRanges: tiles.TilesEditor,
    Rows: simple.RowsEditor,
    Actions: lines.ActionsEditor,
    PrefabCounts: lines.PrefabCountsEditor,
}


def editor_class(kind: kinds.Kind[Any], value: Any) -> type[ValueEditor]:
    found = next((_EDITORS[base] for base in type(kind).__mro__ if base in _EDITORS), simple.JsonEditor)
    return found if found.accepts(kind, value) else simple.JsonEditor
