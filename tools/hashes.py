"""Prints the last hash of every playtest of every template, to compare one Python or system with another.

It needs only an installed Tilewright: `python tools/hashes.py > hashes.txt`.
"""

import sys
from pathlib import Path

import tilewright
from tilewright.api import Game
from tilewright.timeline.opening import open_run

if __name__ == "__main__":
    templates = Path(tilewright.__file__).parent / "templates"
    for name in sorted(path.relative_to(templates).as_posix() for path in templates.glob("*/tests/*.playtest")):
        opened = open_run(templates / name)
        opened.advance(0)
        sys.stdout.buffer.write(f"{Game(opened.run, []).hash} {name}\n".encode())
