"""Runs mlref against live scikit-learn on freshly drawn cases, and writes docs/parity.md."""

import functools
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from . import casefile, outside, pages, registry, table
from .fixtures import MLREF


def check(pattern: str, count: int, seed: int, write_page: bool) -> int:
    print(f"parity: {count} cases an operation, from seed {seed}", file=sys.stderr)
    operations = registry.load(pattern)
    unlisted = {name for operation in operations for name in operation.names} - table.counterparts().keys()
    if unlisted:
        raise SystemExit(f"the table of mlref/sklearn lacks {', '.join(sorted(unlisted))}")
    agreement = _compare(operations, count, seed) if operations else {}
    for name, measured in agreement.items():
        print(f"{name:44} {measured}")
    counts, failures = outside.check(pattern, seed)
    print(counts, *failures, sep="\n")
    if failures:
        return 1
    if write_page:
        heading = f"\nMeasured from seed {seed}, on {count} cases an operation.\n\n## Outside cases\n\n"
        pages.rewrite("parity.md", "parity-page", heading + counts + _tables(operations, agreement))
    return 0


def _draw(folder: Path, count: int, seed: int, name: str) -> None:
    (operation,) = registry.load(f"^{name}$")
    casefile.write(folder, operation, casefile.draw(operation, "parity", count, seed))


def _compare(operations: list[registry.Operation], count: int, seed: int) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor() as pool:
            list(pool.map(functools.partial(_draw, Path(folder), count, seed), map(str, operations)))
        packages = sorted({f"./{operation.package}" for operation in operations})
        command = ["go", "test", "-count=1", "-run=^TestOracle$", *packages]
        if subprocess.run(command, cwd=MLREF, env=os.environ | {"MLREF_CASES": folder}).returncode != 0:
            raise SystemExit(1)
        return {
            str(o): _agreement(json.loads(Path(folder, o.package, "testdata", f"{o.name}.json").read_text()))
            for o in operations
        }


def _agreement(report: dict[str, Any]) -> str:
    parts = [f"{report['largest_error']:.0e}" if report["largest_error"] else "identical"]
    parts += [f"{error:.0e} where {cause}" for cause, error in sorted(report["bounded"].items())]
    parts += [f"{n} of {report['cases']} cases tied: {cause}" for cause, n in sorted(report["ties"].items())]
    return "; ".join(parts)


def _tables(operations: list[registry.Operation], agreement: dict[str, str]) -> str:
    """Lists the table of mlref/sklearn by Go package, with what the operations measured of each name."""
    rows = defaultdict(list)
    for name, counterpart in table.counterparts().items():
        covering = [operation for operation in operations if name in operation.names]
        options = ", ".join(counterpart["options"] or []).replace("|", "/")
        if counterpart["options"] is None:
            options = "; ".join(dict.fromkeys(operation.options for operation in covering))
        measured = "<br>".join(
            (f"{operation.name}: " if len(covering) > 1 else "") + agreement[str(operation)]
            for operation in covering
        )
        go = ", ".join(f"`{go_name}`" for go_name in counterpart["go"])
        rows[counterpart["go"][0].partition(".")[0]].append(f"| `{name}` | {go} | {options} | {measured} |\n")
    header = "| Python | Go | Options | Agreement |\n|---|---|---|---|\n"
    return "".join(f"\n## {package}\n\n{header}{''.join(rows[package])}" for package in sorted(rows))
