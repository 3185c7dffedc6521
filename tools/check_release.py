"""Installs what is committed in three ways, each into an empty environment, and uses it from another folder.

`python -m tools.check_release [PYTHON]`. The wheel is for that Python, and must give this one's hashes. The source
package and the git URL are installed with no C compiler.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
_EXTRAS = {
    "editor": ("edit", "game"),
    "mcp": ("mcp", "game"),
    "export": ("export", "game", "--app", "-o", "app"),
    "plot": ("sweep", "game", "--ticks", "1", "--plot", "a.png"),
}


def run(*words: object, cwd: Path, fails: bool = False, **changes: str) -> str:
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | changes
    done = subprocess.run(list(map(str, words)), cwd=cwd, env=environment, capture_output=True, text=True)
    if bool(done.returncode) != fails:
        sys.exit(f"{' '.join(map(str, words))} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stderr if fails else done.stdout


def try_out(python: str, source: object, place: Path, kernels: str) -> Path:
    """Returns the environment's Python."""
    place.mkdir()
    run(python, "-m", "venv", "venv", cwd=place)
    programs = place / "venv" / ("Scripts" if os.name == "nt" else "bin")
    compiler = {} if kernels == "compiled" else {"CC": "no-such-compiler"}
    run(programs / "python", "-m", "pip", "install", "--no-cache-dir", source, cwd=place, fails=False, **compiler)
    command, home = programs / "tilewright", str(place / "home")
    assert f"({kernels} kernels)" in run(command, "--version", cwd=place)
    run(command, "new", "game", "--template", "showcase", cwd=place)
    for words in (("play", "game"), ("play",), ("shot", "game", "-o", "shot.png")):
        run(command, *words, cwd=place, TILEWRIGHT_HOME=home)
    assert (place / "shot.png").exists() and any(place.glob("venv/**/tilewright/manual/tutorial.md"))
    for extra, words in _EXTRAS.items():
        assert f"[{extra}]" in run(command, *words, cwd=place, fails=True, TILEWRIGHT_HOME=home)
    print(f"{source}: works, with {kernels} kernels", flush=True)
    return programs / "python"


def main(python: str = sys.executable) -> None:
    with tempfile.TemporaryDirectory() as made:
        scratch, script = Path(made), REPOSITORY / "tools" / "hashes.py"
        run("git", "clone", REPOSITORY, "clone", cwd=scratch)
        sdist = "from setuptools.build_meta import build_sdist; build_sdist('../dist')"
        run(sys.executable, "-c", sdist, cwd=scratch / "clone")
        (source,) = scratch.glob("dist/*.tar.gz")
        run(python, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "--wheel-dir", "dist", source, cwd=scratch)
        try_out(sys.executable, source, scratch / "source", "interpreted")
        try_out(sys.executable, f"git+{REPOSITORY.as_uri()}", scratch / "git", "interpreted")
        other = try_out(python, next(scratch.glob("dist/*.whl")), scratch / "wheel", "compiled")
        ours, theirs = (run(one, script, cwd=scratch) for one in (sys.executable, other))
        assert ours == theirs, set(ours.splitlines()) ^ set(theirs.splitlines())
        print(f"{len(ours.splitlines())} playtests end on the same hashes with {run(other, '-V', cwd=scratch)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
