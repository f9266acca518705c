"""What a twin records its results with: the Python side of lessons.Run.

A twin defines `analyse(r, seed=42, ...)` and ends with `twinlib.main(name, analyse)`. It then takes
`--set NAME=VALUE`, and prints the JSON that `coursecheck run --json` prints.

A model student has a solver for each exercise, and ends with `twinlib.hand_in(SOLVERS)`.
"""

from __future__ import annotations

import argparse
import contextlib
import hashlib
import inspect
import itertools
import json
import math
import platform
import sys
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

FORMAT = 1
PREVIEW_ROWS = 3
LIBRARIES = {"numpy": "numpy", "pandas": "pandas", "scikit-learn": "sklearn", "scipy": "scipy"}


class Table:
    """A result that grows a row at a time. Its first column holds each row's key."""

    def __init__(self) -> None:
        self.rows: list[list[Any]] = []

    def add(self, *cells: Any) -> Table:
        self.rows.append([_plain(cell) for cell in cells])
        return self


class Run:
    """Takes results in the order of the analysis."""

    def __init__(self) -> None:
        self.results: list[dict[str, Any]] = []
        self._step = "main"

    def step(self, name: str) -> None:
        self._step = name

    def record(self, name: str, value: Any) -> None:
        """Records a number, a bool or a label, or a whole vector or matrix of them by position."""
        cells = np.asarray(value.toarray() if hasattr(value, "toarray") else value, dtype=object)
        if cells.ndim == 0:
            self.results.append({"step": self._step, "name": name, "value": _plain(cells.item())})
            return
        columns = ["value"] if cells.ndim == 1 else [str(j) for j in range(cells.shape[1])]
        table = self.table(name, "index", *columns)
        for i, row in enumerate(cells.reshape(len(cells), len(columns))):
            table.add(i, *row)

    def table(self, name: str, *columns: str) -> Table:
        table = Table()
        self.results.append({"step": self._step, "name": name, "columns": columns, "rows": table.rows})
        return table

    def frame(self, name: str, data: pd.DataFrame) -> None:
        """Records a whole table, whose first column holds the keys."""
        table = self.table(name, *data.columns)
        for row in data.itertuples(index=False):
            table.add(*row)

    def rows(self, name: str, data: pd.DataFrame) -> None:
        """Records a whole table, with its rows numbered from 0."""
        self.frame(name, data.reset_index(drop=True).rename_axis("row").reset_index())

    def data(self, name: str, data: pd.DataFrame) -> None:
        """Records a data set as NAME_shape, NAME_head and NAME_fingerprint."""
        self.table(f"{name}_shape", "axis", "size").add("rows", len(data)).add("columns", data.shape[1])
        self.rows(f"{name}_head", data.head(PREVIEW_ROWS))
        fingerprint = self.table(f"{name}_fingerprint", "column", "missing", "checksum")
        for column, values in data.items():
            fingerprint.add(column, values.isna().sum(), _checksum(values))


def path(name: str) -> Path:
    """Returns the path of a data file that is named from the top of the course, as lessons.Path does."""
    for folder in [Path.cwd(), *Path.cwd().parents]:
        if all((folder / part).exists() for part in ("go.mod", "lessons", "golden")):
            return folder / name
    return Path(name)


def _checksum(values: pd.Series[Any]) -> float | str:
    """Mirrors checksum in data.go."""
    if pd.api.types.is_float_dtype(values):
        numbers = np.nan_to_num(values.to_numpy(), nan=0.0)
        weights = 1 + np.arange(len(numbers)) * 7919 % 1009 / 1009
        return float(np.sum(weights * (np.abs(numbers) + numbers / 2)) / max(len(numbers), 1))
    if pd.api.types.is_bool_dtype(values):
        values = values.astype(int)
    lines = "".join(f"{value}\n" for value in values.astype(object).where(values.notna(), ""))
    return hashlib.sha256(lines.encode()).hexdigest()[:16]


def _plain(value: Any) -> Any:
    if pd.isna(value):
        return None
    value = value.item() if isinstance(value, np.generic) else value
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def outcome(lesson: str, analyse: Callable[..., None], **settings: Any) -> dict[str, Any]:
    """Runs an analysis, with defaults for the parameters not given."""
    run, parameters = Run(), {**_defaults(analyse), **settings}
    # Standard output is kept for the JSON.
    with warnings.catch_warnings(), contextlib.redirect_stdout(sys.stderr):
        warnings.simplefilter("ignore")
        analyse(run, **parameters)
    versions = {
        name: sys.modules[module].__version__ for name, module in LIBRARIES.items() if module in sys.modules
    }
    return {
        "format": FORMAT,
        "lesson": lesson,
        "parameters": parameters,
        "versions": {"python": platform.python_version(), **versions},
        "results": run.results,
    }


def _defaults(analyse: Callable[..., None]) -> dict[str, Any]:
    _, *parameters = inspect.signature(analyse).parameters.values()
    return {parameter.name: parameter.default for parameter in parameters}


def main(lesson: str, analyse: Callable[..., None]) -> None:
    parser = argparse.ArgumentParser(
        description=f"The {lesson} lesson on real NumPy, pandas and scikit-learn."
    )
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument(
        "--each", action="append", metavar="'NAME=VALUE ...'", help="one more run in this process"
    )
    arguments, defaults = parser.parse_args(), _defaults(analyse)
    for run in arguments.each or [""]:
        settings = {}
        for assignment in arguments.set + run.split():
            name, _, text = assignment.partition("=")
            if name not in defaults:
                parser.error(f"{lesson} has no parameter {name}")
            settings[name] = type(defaults[name])(text)
        print(json.dumps(outcome(lesson, analyse, **settings), allow_nan=False))


def hand_in(solvers: Mapping[str, Callable[[Path, set[str]], dict[str, Any]]]) -> None:
    """Prints a student's answers for each folder. The first solver is the main exercise's."""
    parser = argparse.ArgumentParser(description="Solve an exercise as a student would.")
    parser.add_argument("--exercise", choices=list(solvers), default=next(iter(solvers)))
    parser.add_argument(
        "--detour", action="append", default=[], metavar="NAME", help="a mistake or another choice to make"
    )
    parser.add_argument(
        "--each", action="append", metavar="'NAME ...'", help="one more pass, with these detours too"
    )
    parser.add_argument("folders", nargs="+", metavar="FOLDER", help="what `assign` gave one student")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for more, folder in itertools.product(arguments.each or [""], arguments.folders):
        print(f"# {folder}")
        for name, value in solvers[arguments.exercise](
            Path(folder), {*arguments.detour, *more.split()}
        ).items():
            print(f"{name} = {value}")
