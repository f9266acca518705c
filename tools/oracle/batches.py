"""Fitting one batch after another. The Go half is mlref/internal/cart/carttest/batches.go."""

from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier

from .case import Case


def fit_batches(case: Case, estimator: Any, x: Any, y: Any) -> Any:
    """Gives Go the data, and returns a copy of the estimator after a partial_fit on each batch."""
    size = case.option("batch", len(y) // 10 + 1, len(y) // 2 + 1)
    weights = case.option("weights", None, None, case.rng.uniform(0.2, 3, len(y)).round(2))
    classes = {"classes": np.unique(y)} if is_classifier(estimator) else {}
    case.give(estimator=estimator, x=x, y=y, **classes)
    cuts = [slice(start, start + size) for start in range(0, len(y), size)]
    batches = [(x[cut], y[cut], None if weights is None else weights[cut]) for cut in cuts]

    def fit() -> Any:
        model = clone(estimator)
        for samples, targets, own in batches:
            model.partial_fit(samples, targets, sample_weight=own, **classes)
        return model

    return case.time("fit", fit)
