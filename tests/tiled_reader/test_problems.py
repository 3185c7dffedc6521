import zlib

import pytest
from tiled_reader.samples import COMPRESSORS, SHEET, as_base64, objects, packed, tile_layer, tmj, tmx

from tilewright.formats import tiled
from tilewright.formats.tiled.cell_data import MOST_REPORTS

MISTAKES = {
    "csv word": (tmx(tile_layer("1,2,\nwall,4")), "bad-data", "wall"),
    "csv negative": (tmx(tile_layer("1,2,-3,4")), "bad-data", "-3"),
    "csv too large": (tmx(tile_layer("1,2,3,4294967296")), "bad-data", "4294967296"),
    "csv lacks a comma": (tmx(tile_layer("1,2 3,4")), "bad-data", "2 3"),
    "csv doubles a comma": (tmx(tile_layer("1,2,,3,4")), "bad-data", ",3"),
    "too few cells": (tmx(tile_layer("\n1,2,3")), "cell-count", "1,2,3"),
    "too many cells": (tmj({"type": "tilelayer", "data": [1] * 5}), "cell-count", "["),
    "unknown gid": (tmx(tile_layer("1,2,\n3,99")), "unknown-tile", "99"),
    "unknown gid in json": (tmj({"type": "tilelayer", "data": [1, 99, 3, 4]}), "unknown-tile", "99"),
    "unknown gid of an object": (tmx(objects('<object gid="99"/>')), "unknown-tile", "99"),
    "not base64": (tmx(tile_layer("AAAA!AAA", "base64")), "bad-data", "!"),
    "not zlib": (tmx(tile_layer(packed([1] * 4), "base64", "zlib")), "bad-data", "AQAA"),
    "not zstd": (tmx(tile_layer(packed([1] * 4), "base64", "zstd")), "bad-data", "AQAA"),
    "unknown compression": (tmx(tile_layer("AAAA", "base64", "lzma")), "unknown-choice", "lzma"),
    "unknown orientation": (tmx(orientation="oblique"), "unknown-choice", "oblique"),
    "no width": (tmx(width=None), "missing-key", "<map"),
    "fractional width": (tmx(width=2.5), "wrong-kind", "2.5"),
    "decimal comma": (tmx('<group opacity="0,5"/>'), "wrong-kind", "0,5"),
    "opacity": (tmx('<group opacity="50"/>'), "out-of-range", "50"),
    "infinity": (tmx('<group offsetx="1e999"/>'), "out-of-range", "1e999"),
    "colour": (tmx('<group tintcolor="red"/>'), "wrong-kind", "red"),
    "point": (tmx(objects('<object><polygon points="0,0 7 1,1"/></object>')), "wrong-kind", "7"),
    "property": (tmj(properties=[{"name": "a", "type": "int", "value": "few"}]), "wrong-kind", '"few"'),
    "layers": (tmj(layers=7), "wrong-kind", "7"),
    "key in two cases": (tmj(Width=2), "duplicate-key", '"Width"'),
    "first gid twice": (tmx(tilesets=SHEET * 2), "duplicate-key", "1"),
    "ampersand": (tmx('<group name="salt & pepper"/>'), "syntax", "&"),
    "unquoted": (tmx("<group name=top/>"), "syntax", "name=top"),
    "wrong end tag": (tmx("<group>"), "syntax", "</map>"),
    "cut short": (tmx().removesuffix("</map>\n"), "syntax", "<map"),
    "tileset for a map": (SHEET, "wrong-file", "<tileset"),
    "scene for a map": ('{"format": 1}', "wrong-file", "{"),
    "neither syntax": ("PK\x03\x04", "syntax", "PK"),
}


def text_at(problem, text):
    return text.split("\n")[problem.line - 1][problem.column - 1 :]


@pytest.mark.parametrize(("text", "code", "offending"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_one_error_at_its_place(folder, text, code, offending):
    problem = folder.problem(text)
    assert (problem.file, problem.severity, problem.code) == ("map.tmx", "error", code)
    assert text_at(problem, text).startswith(offending)
    assert problem.help and "^" in problem.excerpt


def test_one_pass_lists_them_all(folder):
    lines = ['<group name="a & b"/>', tile_layer("x,2,\ny,99"), '<group visible="maybe"/>', objects('<object x="a"/>')]
    found = [(problem.line, problem.code) for problem in folder.problems(tmx("\n".join(lines), tilewidth=0))]
    assert found == [
        (1, "out-of-range"),
        (3, "syntax"),
        (4, "bad-data"),
        (5, "bad-data"),
        (5, "unknown-tile"),
        (6, "wrong-kind"),
        (7, "wrong-kind"),
    ]


@pytest.mark.parametrize("cells", [["x"] * 100, range(100, 200)], ids=["words", "unknown gids"])
def test_a_layer_of_bad_cells_gives_only_a_few_problems(folder, cells):
    assert len(folder.problems(tmx(tile_layer(",".join(map(str, cells))), width=10, height=10))) == MOST_REPORTS


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_stream_that_is_cut_short(folder, compression):
    data = as_base64(COMPRESSORS[compression](bytes(16))[:-2])
    assert "cut short" in folder.problem(tmx(tile_layer(data, "base64", compression))).message


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (tmx('<group opacty="0.5"/>'), "opacity"),
        (tmx("<objectgrup/>"), "objectgroup"),
        (tmx('<imagelayer><image sorce="sheet.png"/></imagelayer>'), "source"),
        (tmj({"type": "group", "visble": False}), "visible"),
    ],
    ids=range(4),
)
def test_a_misspelt_name_is_a_warning(folder, text, meant):
    problem = folder.problem(text)
    assert (problem.severity, problem.help) == ("warning", f'did you mean "{meant}"?')


def test_what_another_tool_added_is_passed_over(folder):
    assert folder.read(tmx('<zzz><layer/></zzz><group name="a" exportedBy="me"/>')).layers[0].name == "a"


@pytest.mark.parametrize(
    "body", ['<group mode="multiply"/>', objects('<object opacity="0.5"/>'), objects("<object><capsule/></object>")]
)
def test_what_tiled_draws_otherwise_is_a_warning(folder, body):
    problem = folder.problem(tmx(body))
    assert (problem.severity, problem.code, problem.line) == ("warning", "unsupported", 3)


@pytest.mark.parametrize(
    "text",
    [
        tmx(tile_layer(as_base64(zlib.compress(bytes(16))), "base64", "zlib")).strip(),
        tmj({"type": "tilelayer", "data": [1, 2, 3, 4]}),
    ],
    ids=["xml", "json"],
)
def test_a_file_cut_anywhere_is_a_syntax_error(folder, text):
    for length in range(0, len(text), 3):
        dumped, problems = folder.attempt(text[:length], reader=tiled.dump)
        assert (dumped, [problem.code for problem in problems]) == (None, ["syntax"])
