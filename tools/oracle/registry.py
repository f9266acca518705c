"""The operations that mlref is compared on, as the subject modules declare them."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import subjects
from .case import Case


@dataclass(frozen=True)
class Operation:
    package: str  # below mlref/
    name: str  # the key of its Go half in that package's oracle.Operations
    names: list[str]
    options: str
    fixtures: int
    run: Callable[[Case], None]

    def __str__(self) -> str:
        return f"{self.package}/{self.name}"


_operations: list[Operation] = []
estimators: dict[str, dict[str, Any]] = {}


def operation(
    names: list[str], options: str = "", fixtures: int = 10
) -> Callable[[Callable[[Case], None]], None]:
    """Declares an operation, with its rows of docs/parity.md.

    `names` are the Python names that it covers, such as "sklearn.linear_model.Ridge". The table of
    mlref/sklearn gives their Go names, and the options of scikit-learn's. For the others, `options` does.
    """

    def declare(run: Callable[[Case], None]) -> None:
        _operations.append(Operation(_package(run.__module__), run.__name__, names, options, fixtures, run))

    return declare


def within(module: str, names: str) -> list[str]:
    """Returns the dotted names for some words: within("numpy", "min max")."""
    return [f"{module}.{name}" for name in names.split()]


def counterparts(module: str, **by_go_name: Any) -> None:
    """Names the scikit-learn estimator behind each Go type, for the shared invariants."""
    estimators.setdefault(_package(module), {}).update(by_go_name)


def load(pattern: str = "") -> list[Operation]:
    """Returns the operations whose package/name matches a regular expression."""
    for module in pkgutil.walk_packages(subjects.__path__, f"{subjects.__name__}."):
        importlib.import_module(module.name)
    return [found for found in _operations if re.search(pattern, str(found))]


def _package(module: str) -> str:
    return module.removeprefix(f"{subjects.__name__}.").partition(".")[0]
