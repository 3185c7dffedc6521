"""Draws docs/speed.png from the table of docs/speed.md, so that the figures are written once."""

import re
from pathlib import Path

from matplotlib.figure import Figure

PAGE = Path(__file__).parent.parent / "docs" / "speed.md"
_ROW = re.compile(
    r"^\| ?(.*?) ?\|.*?\| (.*?), [\d.,]+ m?s \| ([\d.]+) times as (fast|long).*\| ([\d.]+): (.*) \|$", re.MULTILINE
)
_MET, _MISSED = "#2f98b8", "#bb3145"


def main() -> None:
    labels, margins, colours, workload = [], [], [], ""
    for named, peer, ratio, way, target, verdict in _ROW.findall(PAGE.read_text("utf-8")):
        workload = named or workload
        name, _, detail = workload.partition(": ")
        variant = detail.rpartition(", ")[2] if name in ("Tiled", "Background", "Small tile") else peer
        labels.append(f"{name}: {variant}")
        margins.append(float(ratio) / float(target) if way == "fast" else float(target) / float(ratio))
        colours.append(_MISSED if "missed" in verdict else _MET)
    figure = Figure((8, 5.5), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.barh(labels, [margin - 1 for margin in margins], left=1, color=colours)
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xscale("log")
    axes.set_xticks([0.5, 1, 2, 4, 8], ["half", "the target", "twice", "4 times", "8 times"])
    axes.minorticks_off()
    axes.invert_yaxis()
    axes.set_title("Speed as a multiple of each target. Red is missed.")
    figure.savefig(PAGE.with_suffix(".png"))


if __name__ == "__main__":
    main()
