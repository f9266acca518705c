"""Times each mlref operation beside its peer, on the same data."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import casefile, registry
from .case import Size
from .fixtures import MLREF
from .scoreboard import Row
from .stopwatch import Timing

GO_RESULT = re.compile(r"^BenchmarkOracle/\w+/(\S+?)(?:-\d+)?\s.*?(\S+) median-ns\s+(\S+) peak-bytes", re.M)


class DisagreementError(Exception):
    """Go failed, gave another answer or timed other work."""


def operations(
    pattern: str, sizes: list[Size], seed: int, estimators_only: bool
) -> tuple[list[Row], list[str]]:
    """Returns the rows of the operations on which both sides agree, and what went wrong in the others."""
    rows: list[Row] = []
    failures: list[str] = []
    with tempfile.TemporaryDirectory() as binaries:
        for operation in registry.load(pattern):
            if estimators_only and not _is_estimator(operation):
                continue
            binary = Path(binaries, operation.package)
            if not binary.exists():
                subprocess.run(["go", "test", "-c", "-o", binary], cwd=MLREF / operation.package, check=True)
            for size in sizes:
                if sys.stderr.isatty():
                    print(f"\r\x1b[K{operation} ({size})", end="", file=sys.stderr)
                try:
                    rows += _compare(operation, size, seed, binary)
                except DisagreementError as failure:
                    failures.append(str(failure))
    return rows, failures


def _compare(operation: registry.Operation, size: Size, seed: int, binary: Path) -> Iterator[Row]:
    [case] = casefile.draw(operation, size, 1, seed)
    if not case.timings:
        return
    with tempfile.TemporaryDirectory() as folder:
        casefile.write(Path(folder), operation, [case])
        go = subprocess.run(
            [binary, "-test.run=^$", "-test.bench=^BenchmarkOracle$", "-test.benchtime=1x"],
            cwd=MLREF / operation.package,
            env=os.environ | {"MLREF_CASES": folder},
            capture_output=True,
            text=True,
        )
    ours = {
        label: Timing(seconds=float(nanoseconds) / 1e9, bytes=int(float(peak)))
        for label, nanoseconds, peak in GO_RESULT.findall(go.stdout)
    }
    if go.returncode != 0 or ours.keys() != case.timings.keys():
        raise DisagreementError(
            f"{operation} ({size}, seed {seed}): Go must agree and time {list(case.timings)}\n"
            f"{go.stdout}{go.stderr}"
        )
    for label, peer in case.timings.items():
        yield Row(f"{operation} {label}", case.scale, ours[label], peer, _target(operation, label), size)


def _is_estimator(operation: registry.Operation) -> bool:
    """Searches and table readers count too, since users wait for them."""
    return bool(_target(operation, "")) and operation.package not in {"frame", "metrics", "pairwise"}


def _target(operation: registry.Operation, label: str) -> float:
    """Fitting a classification tree or forest has a higher target than the rest, and array work has none."""
    if re.match(
        r"(stats|random|linalg|datasets)/|frame/select$|selection/time_series_split$", str(operation)
    ):
        return 0
    trees = {"sklearn.tree.DecisionTreeClassifier", "sklearn.ensemble.RandomForestClassifier"}
    return 4 if label.startswith("fit") and trees & set(operation.names) else 2
