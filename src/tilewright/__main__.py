"""The process that the `tilewright` command runs in."""

import gc
import os
import sys
from pathlib import Path

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def start(game: Path | None = None) -> None:
    """An exported app gives its `game`."""
    # NumPy would start a thread a core for linear algebra, which the engine never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and almost no garbage, and nothing needs collecting on the way out.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    from tilewright.cli import main

    words = None
    if game:
        from tilewright.cli.app import words_for

        words = words_for(game, sys.argv[1:])
    try:
        main(words, prog_name=game.name if game else "tilewright")
    finally:
        gc.freeze()


if __name__ == "__main__":
    start()
