"""The GitHub Actions workflow that `new --workflow` gives a game."""

from pathlib import Path

FILE = ".github/workflows/game.yml"
_TEXT = """# Checks and tests the game, and builds it for each system. The builds are among the run's artifacts.
name: Game

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  # Where pip gets the engine: set the repository variable TILEWRIGHT to git+URL@COMMIT, or to a wheel's URL.
  TILEWRIGHT: ${{ vars.TILEWRIGHT }}

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only on systems as new as its builder.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install "tilewright[export] @ ${TILEWRIGHT:?set the repository variable TILEWRIGHT}"
      - name: Get the licence texts of SDL and its codecs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libsdl2-image-2.0-0 libsdl2-mixer-2.0-0 libsdl2-ttf-2.0-0 libwavpack1 libxmp4
      - name: Check
        run: tilewright check . --trust
      - name: Test
        run: tilewright test .
      - name: Build
        run: |
          tilewright export . -o dist/game.zip
          tilewright export . --app -o dist/app
          tar -czf dist/app.tar.gz -C dist app
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ runner.os }}
          path: |
            dist/game.zip
            dist/app.tar.gz
"""


def add_workflow(folder: Path) -> None:
    """One that is there already stays."""
    for name, text in ((FILE, _TEXT), (".gitattributes", "# Co-op needs the same bytes on every system.\n* -text\n")):
        if not (path := folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8", newline="\n")
