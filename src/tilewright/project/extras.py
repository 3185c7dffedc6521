"""The libraries that only some commands need."""

import shlex
import sys
from importlib.util import find_spec
from pathlib import Path


def is_installed(module: str) -> bool:
    return find_spec(module) is not None


def how_to_install(extra: str) -> str:
    checkout = Path(__file__).parents[3]
    is_here = (checkout / "pyproject.toml").is_file()
    words = ["-e", f"{checkout}[{extra}]"] if is_here else [f".[{extra}]"]
    command = shlex.join([sys.executable, "-m", "pip", "install", *words])
    return f"{'' if is_here else 'in a checkout of Tilewright, '}run: {command}"
