"""What the cases of trees and their ensembles share. The Go half is mlref/internal/cart/carttest."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from . import samples
from .case import Case
from .samples import Floats, Ints

# Each has those of the one before.
type Flaws = Literal["plain", "awkward", "missing"]


def limits(case: Case) -> dict[str, Any]:
    """Draws the limits on growth. Those left out keep the estimator's default."""
    drawn = {
        "max_depth": case.pick(None, None, None, 1, 3, 6),
        "min_samples_split": case.pick(None, None, None, 5, 12),
        "min_samples_leaf": case.pick(None, None, None, 2, 7),
        "max_leaf_nodes": case.option("max_leaf_nodes", None, None, None, 2, 7, 20),
        "min_impurity_decrease": case.pick(None, None, None, 0.01),
        "ccp_alpha": case.pick(None, None, None, 0.004, 0.03),
    }
    chosen = {name: value for name, value in drawn.items() if value is not None}
    return chosen | subset(case, "max_features", None, None, "sqrt", "log2", 1, 2, 0.5, 1.0)


def subset(case: Case, name: str, *choices: str | float | None) -> dict[str, Any]:
    choice = case.pick(*choices)
    return {} if choice is None else {name: choice}


def classification(case: Case, large: Sequence[int], flaws: Flaws = "missing") -> tuple[Floats, Ints, Floats]:
    """Draws samples, labels that are not 0, 1, …, and samples to predict."""
    x, codes = samples.classification(case, case.pick(2, 2, 3, 5), large)
    x, query = _features(case, x, flaws)
    case.give(y=(y := 3 * codes - 2))
    return x, y, query


def regression(case: Case, large: Sequence[int], flaws: Flaws = "missing") -> tuple[Floats, Floats, Floats]:
    """Draws samples, targets that may repeat, and samples to predict."""
    x, y = samples.regression(case, large)
    x, query = _features(case, x, flaws)
    case.give(y=(y := case.pick(y, y, np.round(y), np.round(y, 1))))
    return x, y, query


def _features(case: Case, x: Floats, flaws: Flaws) -> tuple[Floats, Floats]:
    if case.benchmark:
        case.give(x=x)
        return x, x
    if flaws != "plain":
        # One-hot, and two kinds of values that are too close to split between.
        first = x[:, 0]
        x[:, 0] = case.pick(first, first, 1.0 * (first > np.median(first)), first * 1e-6, 1 + first * 1e-6)
    x = x.astype(np.float32).astype(np.float64) if case.size == "fixture" else x  # to compress well
    query = case.rng.permuted(x, axis=0)[: len(x) // 2]
    if flaws == "missing":
        x = samples.with_missing(case, x, case.pick(0.0, 0.0, 0.05, 0.4))
        query = samples.with_missing(case, query)
    case.give(x=x, query=query)
    return x, query


def weights(case: Case, y: Floats | Ints) -> Floats | None:
    """Draws no sample weights, whole ones or fractional ones, with some zeros."""
    whole = case.rng.integers(4, size=len(y)).astype(np.float64)
    whole[np.unique(y, return_index=True)[1][:5]] = 1  # no class goes without
    return case.option("weights", None, None, None, whole, whole * 0.3, case.rng.random(len(y)))


def class_weight(case: Case, y: Ints, *more: str) -> str | dict[int, float] | None:
    choice = case.pick(None, None, None, "balanced", "named", *more)
    if choice == "named":
        return {case.pick(int(y[0])): case.pick(3.0, 0.7)}
    return choice


def want(case: Case, estimators: Iterable[Any]) -> None:
    trees = [estimator.tree_ for estimator in estimators]
    case.want(
        structure=np.vstack([_structure(tree) for tree in trees]),
        depths=[tree.max_depth for tree in trees],
        leaves=[tree.n_leaves for tree in trees],
        impurities=np.concatenate([tree.impurity for tree in trees]),
        node_weights=np.concatenate([tree.weighted_n_node_samples for tree in trees]),
        values=np.concatenate([tree.value.ravel() for tree in trees]),
    )


def _structure(tree: Any) -> Floats:
    missing_left = tree.missing_go_to_left * (tree.children_left >= 0)  # a leaf's is never set
    return np.column_stack(
        [
            tree.children_left,
            tree.children_right,
            tree.feature,
            tree.threshold,
            missing_left,
            tree.n_node_samples,
        ]
    )
