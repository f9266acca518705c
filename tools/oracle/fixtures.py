"""Regenerates mlref's committed fixtures."""

import json
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone, is_regressor

from . import casefile, registry, table

MLREF = Path(__file__).parents[2] / "mlref"


def regenerate(pattern: str) -> None:
    if re.search(pattern, "sklearn/"):
        table.write_defaults()
        table.write_examples()
    operations = registry.load(pattern)
    for operation in operations:
        casefile.write(MLREF, operation, casefile.draw(operation, "fixture", operation.fixtures, seed=0))
    for package in {operation.package for operation in operations} & registry.estimators.keys():
        accepts = {name: _accepts(estimator) for name, estimator in registry.estimators[package].items()}
        text = json.dumps(accepts, indent=1, sort_keys=True)
        (MLREF / package / "testdata" / "accepts.json").write_text(text + "\n")


def _accepts(estimator: Any) -> dict[str, bool]:
    """Asks scikit-learn whether an estimator fits on NaN, and on a target that never varies."""
    x = np.random.default_rng(0).random((60, 4))
    y = np.arange(60) % 3 * (1.0 if is_regressor(estimator) else 1)
    holed = x.copy()
    holed[7, 1] = np.nan
    clone(estimator).fit(x, y)
    return {"nan": _fits(estimator, holed, y), "single_class": _fits(estimator, x, y * 0)}


def _fits(estimator: Any, x: Any, y: Any) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            clone(estimator).fit(x, y)
    except (ValueError, IndexError):
        return False
    return True
