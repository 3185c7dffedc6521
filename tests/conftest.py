import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("TILEWRIGHT_CORPUS", ROOT.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip("there is no corpus of real files here; set TILEWRIGHT_CORPUS to its folder")
    return folder
