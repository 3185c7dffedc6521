import os
import tracemalloc

import pytest
from tiled_reader.samples import COMPRESSORS, SHEET, as_base64, objects, tile_layer, tmj, tmx

from tilewright.core import limits
from tilewright.core.files import Files
from tilewright.core.problems import ContentError, Problems
from tilewright.formats import tiled

FAR_CHUNKS = "".join(f'<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>' for x in (0, limits.MAP_SIDE))
PAST_A_LIMIT = {
    "map side": tmx(width=limits.MAP_SIDE + 1),
    "layer side": tmj({"type": "tilelayer", "width": 10**9, "data": []}),
    "chunks far apart": tmx(tile_layer(FAR_CHUNKS), infinite=1),
    "tile side": tmx(tileheight=limits.IMAGE_SIDE + 1),
    "nested xml": tmx("<group>" * 5000),
    "nested json": '{"layers": ' + "[" * 5000,
}


def with_peak(action):
    tracemalloc.start()
    try:
        return action(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("text", PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_refused_before_allocating(folder, text):
    problem, peak = with_peak(lambda: folder.problem(text))
    assert problem.code == "limit"
    assert peak < 2**21


def test_at_the_limits(folder):
    groups = limits.NESTING - 1
    tiled_map = folder.read(tmx("<group>" * groups + "</group>" * groups, width=limits.MAP_SIDE))
    assert (tiled_map.width, len(tiled_map.layers)) == (limits.MAP_SIDE, 1)


def test_a_file_too_large(folder):
    os.truncate(folder.root / folder.write("big.tmx", tmx()), limits.FILE_BYTES + 1)
    with pytest.raises(ContentError, match="limit of 64 MB"):
        tiled.read_map("big.tmx", Files(folder.root), Problems())


@pytest.mark.parametrize("image", ['source="wide.png" width="8"', 'source="gone.png" width="16385" height="8"'])
def test_a_picture_too_large(folder, image):
    folder.picture("wide.png", limits.IMAGE_SIDE + 1, 1)
    problems = folder.problems(tmx(f"<imagelayer><image {image}/></imagelayer>"))
    assert [problem.code for problem in problems if problem.severity == "error"] == ["limit"]


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_no_more_is_decompressed_than_the_layer_holds(folder, compression):
    text = tmx(tile_layer(as_base64(COMPRESSORS[compression](bytes(2**24))), "base64", compression))
    problem, peak = with_peak(lambda: folder.problem(text))
    assert problem.code == "cell-count"
    assert peak < 2**21


def test_all_layers_share_the_limit_on_tile_data(folder, monkeypatch):
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", 2 * 16)
    tiled_map, (problem,) = folder.attempt(tmx("\n".join([tile_layer("1,2,3,4")] * 3)))
    assert (len(tiled_map.layers), problem.code, problem.line) == (2, "limit", 5)


@pytest.mark.parametrize("entity", ['"text"', 'SYSTEM "sheet.png"'])
def test_entities_are_refused(folder, entity):
    tiled_map, (problem,) = folder.attempt(f"<!DOCTYPE map [<!ENTITY a {entity}>]>" + tmx('<group name="&a;"/>'))
    assert tiled_map is None
    assert "may not declare entities" in problem.message


@pytest.mark.parametrize("way", ["../{name}", "..\\{name}", "{parent}/{name}", "link/{name}"])
@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("out.tsx", '<tileset firstgid="20" source="{}"/>'),
        ("out.tx", objects('<object template="{}"/>')),
        ("sheet.png", '<imagelayer><image source="{}"/></imagelayer>'),
    ],
    ids=["tileset", "template", "picture"],
)
def test_only_a_lone_map_reads_outside_its_folder(folder, way, name, body):
    folder.picture("../sheet.png", 8, 8)
    folder.write("../out.tsx", SHEET)
    folder.write("../out.tx", "<template><object/></template>")
    if way.startswith("link"):
        try:
            (folder.root / "link").symlink_to(folder.root.parent)
        except OSError:
            pytest.skip("links cannot be made here")
    text = tmx(body.format(way.format(name=name, parent=folder.root.parent)))
    assert folder.problem(text).code == "outside-folder"
    assert folder.attempt(text, confined=False)[1] == []
