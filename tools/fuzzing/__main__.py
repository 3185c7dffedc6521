"""Fuzzes one reader for a while, and keeps the shortest input that it finds for each place that fails."""

import argparse
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

_SLOW_SECONDS = 5
_VALUE = re.compile(rb'-?[0-9][0-9.]*|"[^"\n]*"|[A-Za-z_]+')
_ODD_VALUES = (
    b'0 -1 0.00001 1e999 nan 4096 2147483648 99999999999999999999 null true [] {} [[]] "" "\\ud800" \xc2\xb2'.split()
)


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changing whole values gets past the syntax, which changing bytes seldom does."""
    chance, values = random.Random(seed), list(_VALUE.finditer(data))
    if not values or chance.random() < 0.4:
        return atheris.Mutate(data, most)
    old, new = chance.choice(values), chance.choice([chance.choice(_ODD_VALUES), chance.choice(values)[0]])
    return (data[: old.start()] + new + data[old.end() :])[:most]


def main() -> None:
    watched = [
        "tilewright.formats",
        "tilewright.project",
        "tilewright.net",
        "tilewright.timeline",
        "tilewright.modules.scripting",
    ]
    with atheris.instrument_imports(include=watched):
        from tools.fuzzing.targets import TARGETS, import_the_readers

        import_the_readers()
    parser = argparse.ArgumentParser(prog="python -m tools.fuzzing", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder", type=Path, help="for its corpus and its findings")
    parser.add_argument("--seconds", type=int, default=120)
    options = parser.parse_args()
    corpus = options.folder / options.target
    corpus.mkdir(parents=True, exist_ok=True)
    target = TARGETS[options.target](Path(tempfile.mkdtemp(dir=options.folder)))
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)

    def keep(place: str, data: bytes, why: str) -> None:
        path = options.folder / f"{options.target}-{place}.found"
        if not path.exists() or path.stat().st_size > len(data):
            path.write_bytes(data)
            path.with_suffix(".why").write_text(why, errors="replace")

    def one(data: bytes) -> None:
        began = time.process_time()
        try:
            target.read(data)
        except Exception as failure:
            last = [frame for frame in traceback.extract_tb(failure.__traceback__) if "tilewright" in frame.filename][
                -1
            ]
            keep(f"{Path(last.filename).stem}-{last.name}-{type(failure).__name__}", data, traceback.format_exc())
        if time.process_time() - began > _SLOW_SECONDS:
            keep("slow", data, "slow")

    flags = [f"-max_total_time={options.seconds}", "-timeout=60", f"-artifact_prefix={corpus}-", "-max_len=20000"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], one, custom_mutator=mutate)
    atheris.Fuzz()


main()
