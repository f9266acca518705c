"""Lays benchmark results out, worst ratio first."""

import math
import statistics
from dataclasses import dataclass

from .stopwatch import Timing

# Smaller differences in peak memory are the allocators' granularity.
MEMORY_NOISE = 2**21


@dataclass(frozen=True)
class Row:
    name: str
    scale: str
    ours: Timing
    peer: Timing | None = None
    target: float = 2

    @property
    def ratio(self) -> float:
        return self.peer["seconds"] / self.ours["seconds"] if self.peer else math.inf

    @property
    def heavier(self) -> bool:
        return self.peer is not None and self.ours["bytes"] > 1.05 * self.peer["bytes"] + MEMORY_NOISE


def report(operations: list[Row], commands: list[Row]) -> str:
    lines = [""]
    if operations:
        missed = sum(row.ratio < row.target for row in operations)
        slower = sum(row.ratio < 1 for row in operations)
        heavier = sum(row.heavier for row in operations)
        mean = statistics.geometric_mean(row.ratio for row in operations)
        lines += [
            f"Of {len(operations)} rows for operations, {missed} miss their target, {slower} are slower than",
            f"the peer and {heavier} need more memory. The geometric mean of their ratios is {mean:.1f}x.",
            "",
        ]
    lines += [
        "| Work | Size | Ratio | Target | Ours | Peer | Our memory | Peer's memory |",
        "|---|---" + "|--:" * 6 + "|",
    ]
    lines += [
        _line(row)
        for row in sorted(
            operations + commands, key=lambda row: row.ratio / row.target if row.target else math.inf
        )
    ]
    return "\n".join(lines) + "\n"


def _line(row: Row) -> str:
    ratio = _bold_if(row.ratio < row.target, f"{math.floor(10 * row.ratio) / 10}x") if row.peer else ""
    target = f"{row.target:g}x" if row.peer and row.target else ""
    memory = _bold_if(row.heavier, _memory(row.ours))
    cells = [
        row.name,
        row.scale,
        ratio,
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
    return f"{max(0, timing['bytes']) / 2**20:.0f} MB" if timing else ""


def _duration(timing: Timing | None) -> str:
    if timing is None:
        return ""
    seconds = timing["seconds"]
    unit, factor = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.0009995 else ("µs", 1e6)
    return f"{seconds:.0f} s" if seconds >= 100 else f"{seconds * factor:.3g} {unit}"
