"""`shot --whole` against Tiled's own tmxrasterizer, on maps of our own."""

import numpy as np
import pytest
from PIL import Image, ImageFilter
from tiled_play import cases
from tiled_play.maps import difference

ROUNDING = 2


@pytest.mark.parametrize("name", cases.EXACT)
def test_solid_pixels_are_the_same(folder, name):
    assert not difference(*folder.both(cases.EXACT[name])).any()


@pytest.mark.parametrize("name", cases.BLENDED)
def test_blended_and_filtered_pixels_differ_only_by_rounding(folder, name):
    assert difference(*folder.both(cases.BLENDED[name])).max() <= ROUNDING


def test_half_clear_pixels_blend_with_each_other(folder):
    assert difference(*folder.both(cases.GLASS_ON_GLASS)).max() <= ROUNDING


@pytest.mark.parametrize("name", cases.TURNED)
def test_turned_tiles_differ_in_a_few_pixels_of_their_edges(folder, name):
    ours, theirs = folder.both(cases.TURNED[name])
    assert (difference(ours, theirs) > ROUNDING).sum() < 0.02 * (theirs[..., 3] > 0).sum()


@pytest.mark.parametrize("name", cases.OUTLINED)
def test_shapes_differ_only_beside_their_outlines(folder, name):
    ours, theirs = folder.both(cases.OUTLINED[name])
    lines = Image.fromarray((theirs[..., 3] > 60).astype(np.uint8))
    elsewhere = np.asarray(lines.filter(ImageFilter.MaxFilter(5))) == 0
    assert (theirs[elsewhere, 3] > 0).sum() > 500
    assert difference(ours, theirs)[elsewhere].max() <= ROUNDING


def test_an_infinite_isometric_map_has_the_same_size_and_tiles(folder):
    ours, theirs = folder.both(cases.MISPLACED)
    assert not difference(np.roll(ours, -88, axis=1), theirs).any()
