"""Reads the table of mlref/sklearn, and writes the reference's defaults for it."""

import functools
import json
import pkgutil
import subprocess
import sys
import weakref
from pathlib import Path
from typing import Any

from record import Record, signature

ROOT = Path(__file__).parents[2]
RECORDER = ROOT / "mlref" / "sklearn"


def replay(*files: Path) -> list[Any]:
    """Returns mlref's opinions on the records in the files or, without files, the table."""
    command = ["go", "run", "./tools/oracle/replay", *map(str, files)]
    output = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


@functools.cache
def counterparts() -> dict[str, Any]:
    return {row["python"]: row for row in replay()[0]}


def write_examples() -> None:
    """Records the calls that the tests of mlref/sklearn replay."""
    command = [sys.executable, "testdata/examples.py", "testdata/reference.jsonl.gz"]
    subprocess.run(command, cwd=RECORDER, check=True)


def write_defaults() -> None:
    """Writes, as a record a line, the default arguments of each name that a replay follows."""
    lines = []
    for name, row in counterparts().items():
        if row["options"] is not None:
            record = Record(weakref.WeakKeyDictionary(), name, "")
            defaults, _ = signature(pkgutil.resolve_name(name))
            given = {
                key: record.value(value) for key, value in defaults.items() if not getattr(value, "ndim", 0)
            }
            lines.append(json.dumps({"name": name, "arguments": {"given": given}}) + "\n")
    (RECORDER / "defaults.jsonl").write_text("".join(lines))
