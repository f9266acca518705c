"""Lays benchmark results out: every row for the terminal, and one row an estimator for the page."""

import math
import statistics
from dataclasses import dataclass
from itertools import groupby

from .case import Size
from .stopwatch import Timing

# Smaller differences in peak memory are the allocators' granularity.
MEMORY_NOISE = 2**21
SIZES: dict[Size, str] = {"course": "Small", "large": "Large"}


@dataclass(frozen=True)
class Row:
    name: str
    scale: str
    ours: Timing
    peer: Timing | None = None
    target: float = 2
    size: Size = "course"

    @property
    def ratio(self) -> float:
        return self.peer["seconds"] / self.ours["seconds"] if self.peer else math.inf

    @property
    def heavier(self) -> bool:
        theirs = self.peer["bytes"] if self.peer else 0
        return theirs > 0 and self.ours["bytes"] > 1.05 * theirs + MEMORY_NOISE


def report(operations: list[Row], commands: list[Row]) -> str:
    """Returns every row, worst ratio first."""
    rows = sorted(operations + commands, key=lambda row: row.ratio / row.target if row.target else math.inf)
    return "\n".join(["", *_table(rows), "", *_summary(operations)]) + "\n"


def page(operations: list[Row], commands: list[Row]) -> str:
    lines = ["", "## Commands", "", *_table(commands), "", "## Estimators", "", *_summary(operations), ""]
    lines += ["| Estimator | Timed | Small | Large |", "|---|---|--:|--:|"]
    for name, group in groupby(operations, key=lambda row: row.name.split()[0]):
        rows = list(group)
        labels = dict.fromkeys(row.name.partition(" ")[2] for row in rows)
        ratios = (", ".join(_ratio(row) for row in rows if row.size == size) for size in SIZES)
        lines.append(f"| {name} | {', '.join(labels)} | {' | '.join(ratios)} |")
    return "\n".join(lines) + "\n"


def _summary(operations: list[Row]) -> list[str]:
    lines = ["| Size | Rows | Geometric mean | Under 2x | Slower | More memory |", "|---" + "|--:" * 5 + "|"]
    for size, title in SIZES.items():
        if rows := [row for row in operations if row.size == size and row.target]:
            mean = statistics.geometric_mean(row.ratio for row in rows)
            under, slower = (sum(row.ratio < bound for row in rows) for bound in (2, 1))
            heavier = sum(row.heavier for row in rows)
            lines.append(f"| {title} | {len(rows)} | {mean:.1f}x | {under} | {slower} | {heavier} |")
    return lines if operations else []


def _table(rows: list[Row]) -> list[str]:
    header = "| Work | Size | Ratio | Target | Ours | Peer | Our memory | Peer's memory |"
    return [header, "|---|---" + "|--:" * 6 + "|", *map(_line, rows)]


def _ratio(row: Row) -> str:
    return _bold_if(row.ratio < row.target, f"{math.floor(10 * row.ratio) / 10}x") if row.peer else ""


def _line(row: Row) -> str:
    target = f"{row.target:g}x" if row.peer and row.target else ""
    memory = _bold_if(row.heavier, _memory(row.ours))
    cells = [
        row.name.removeprefix("command/"),
        row.scale,
        _ratio(row),
        target,
        _duration(row.ours),
        _duration(row.peer),
        memory,
        _memory(row.peer),
    ]
    return "| " + " | ".join(cells) + " |"


def _bold_if(missed: bool, text: str) -> str:
    return f"**{text}**" if missed else text


def _memory(timing: Timing | None) -> str:
    return f"{max(0, timing['bytes']) / 2**20:.0f} MB" if timing and timing["bytes"] else ""


def _duration(timing: Timing | None) -> str:
    if timing is None:
        return ""
    seconds = timing["seconds"]
    unit, factor = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.0009995 else ("µs", 1e6)
    return f"{seconds:.0f} s" if seconds >= 100 else f"{seconds * factor:.3g} {unit}"
