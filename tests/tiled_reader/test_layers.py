import pytest
from tiled_reader.samples import COMPRESSORS, packed, tile_layer, tmj, tmx

from tilewright.formats import tiled

GIDS = [1, 0, 8, 3 | tiled.FLIPPED_HORIZONTALLY | tiled.FLIPPED_DIAGONALLY]
ROWS = [GIDS[:2], GIDS[2:]]


def chunks(*corners):
    written = (f'<chunk x="{x}" y="{y}" width="2" height="1">1,2</chunk>' for x, y in corners)
    return tile_layer("".join(written))


@pytest.mark.parametrize(
    "text",
    [
        tmx(tile_layer(f"\n1,0,\n8,{GIDS[3]}\n")),
        tmx(tile_layer(f" 1 ,\t0, <!-- row 2 --> 8, {GIDS[3]},")),
        tmx(f'<layer><data><tile gid="1"/><tile/><tile gid="8"/><tile gid="{GIDS[3]}"/></data></layer>'),
        tmx(f"<layer><data><tile gid='1'></tile><tile/><tile gid='8'/><tile gid='{GIDS[3]}'/></data></layer>"),
        tmj({"type": "tilelayer", "data": GIDS}),
        tmj({"type": "tilelayer", "data": [float(gid) for gid in GIDS]}),
    ],
    ids=["csv", "loose csv", "elements", "loose elements", "array", "array of floats"],
)
def test_cells_as_text(folder, text):
    assert folder.read(text).layers[0].cells.tolist() == ROWS


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_cells_as_base64(folder, compression):
    data = packed(GIDS, compression)
    as_xml = tmx(tile_layer(f"\n  {data[:8]}\n  {data[8:]}\n", "base64", compression))
    as_json = tmj({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data})
    assert [folder.read(text).layers[0].cells.tolist() for text in (as_xml, as_json)] == [ROWS, ROWS]


def test_every_flip_bit_is_kept_except_on_an_empty_cell(folder):
    gids = [2 | tiled.FLIPPED_VERTICALLY, 2 | tiled.ROTATED_120, 0xF000_0002, tiled.FLIPPED_HORIZONTALLY]
    assert folder.read(tmx(tile_layer(packed(gids), "base64"))).layers[0].cells.ravel().tolist() == [*gids[:3], 0]


def test_chunks_are_merged(folder):
    (layer,) = folder.read(tmx(chunks((-2, -1), (1, 0)), infinite=1)).layers
    assert (layer.start, layer.cells.tolist()) == ((-2, -1), [[1, 2, 0, 0, 0], [0, 0, 0, 1, 2]])


def test_chunks_in_json(folder):
    chunk = {"x": -4, "y": 6, "width": 2, "height": 2, "data": packed(GIDS, "zlib")}
    written = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "chunks": [chunk]}
    (layer,) = folder.read(tmj(written, infinite=True)).layers
    assert (layer.start, layer.cells.tolist()) == ((-4, 6), ROWS)


@pytest.mark.parametrize("text", [tmx(chunks(), infinite=1), tmj({"type": "tilelayer", "chunks": []}, infinite=True)])
def test_an_infinite_layer_may_be_empty(folder, text):
    assert folder.read(text).layers[0].cells.shape == (0, 0)


def test_a_layer_of_another_size_is_fitted_to_the_map(folder):
    tiled_map, (problem,) = folder.attempt(tmj({"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}))
    assert tiled_map.layers[0].cells.tolist() == [[1, 2], [0, 0]]
    assert (problem.severity, problem.code) == ("warning", "layer-size")


def test_a_group_keeps_its_values_apart_from_its_layers(folder):
    look = 'opacity="0.25" tintcolor="#80102030" parallaxx="0.5" parallaxy="2" offsetx="-3" offsety="1.5" visible="0"'
    (group,) = folder.read(tmx(f'<group {look}><group><objectgroup name="deep"/></group></group>')).layers
    deep = group.layers[0].layers[0]
    assert (group.opacity, group.tint, group.parallax, group.offset) == (0.25, 0x10203080, (0.5, 2), (-3, 1.5))
    assert (deep.name, deep.opacity, deep.tint, deep.parallax, deep.offset) == ("deep", 1, None, (1, 1), (0, 0))
    assert (group.visible, deep.visible) == (False, True)


def test_image_layers(folder):
    body = '<imagelayer repeatx="1" x="4" y="5"><image source="sheet.png" trans="ff00fe"/></imagelayer><imagelayer/>'
    sky, blank = folder.read(tmx(body)).layers
    assert sky.image == tiled.Picture(
        source="sheet.png", file="sheet.png", width=32, height=16, transparent_color=0xFF00FEFF
    )
    assert (sky.repeat, sky.offset, blank.image) == ((True, False), (4, 5), None)


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])
def test_orientations(folder, orientation):
    read = folder.read(tmx(orientation=orientation, staggeraxis="x", staggerindex="even", hexsidelength=4))
    assert (read.orientation, read.stagger_axis, read.stagger_index) == (orientation, "x", "even")
    assert read.hex_side_length == 4


def test_look_of_the_map(folder):
    read = folder.read(tmx(renderorder="left-up", backgroundcolor="#010203", parallaxoriginx=7, parallaxoriginy=-1))
    assert (read.render_order, read.background_color, read.parallax_origin) == ("left-up", 0x010203FF, (7, -1))
