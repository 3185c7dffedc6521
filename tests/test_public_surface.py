import subprocess
import sys

from games import REPOSITORY

DIFFERENCE = "from tools.write_surface import *; print(sorted(names_in({}()) - names_in({}())))"


def only_in(one, other):
    script = DIFFERENCE.format(one, other)
    return subprocess.run(
        [sys.executable, "-c", script], cwd=REPOSITORY, capture_output=True, text=True, check=True
    ).stdout


def test_nothing_that_was_promised_has_gone():
    assert only_in("promised", "surface") == "[]\n"


def test_all_that_is_public_is_on_the_page():
    assert only_in("surface", "promised") == "[]\n", "run ./dev docs"
