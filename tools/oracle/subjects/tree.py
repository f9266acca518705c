"""Decision trees."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from .. import trees
from ..case import Case
from ..registry import counterparts, operation
from ..samples import Floats

counterparts(__name__, Classifier=DecisionTreeClassifier(), Regressor=DecisionTreeRegressor())

LARGE = (40_000, 50)


def _hard_to_sort(case: Case) -> tuple[Floats, Floats, Floats]:
    """Values that rise and fall again drive a quicksort to its fallback, which orders ties its own way."""
    rising = np.arange(200.0)
    x = np.concatenate([rising, rising[::-1]])[:, None]
    y = (0.1 * (x[:, 0] // 50 + case.rng.integers(2, size=len(x)) * (x[:, 0] < 10))).astype(np.float64)
    case.give(x=x, y=y, query=x[::20])
    return x, y, x[::20]


@operation(["sklearn.tree.DecisionTreeClassifier"], fixtures=15)
def classifier(case: Case) -> None:
    x, y, query = trees.classification(case, LARGE)
    weights = trees.weights(case, y)
    estimator = DecisionTreeClassifier(
        criterion=case.pick("gini", "entropy"),
        splitter=case.pick("best", "best", "best", "random"),
        class_weight=trees.class_weight(case, y),
        random_state=case.seed(),
        **trees.limits(case),
    )
    case.give(estimator=estimator)
    model = case.time("fit", lambda: estimator.fit(x, y, sample_weight=weights))
    trees.want(case, [model])
    case.want(
        classes=model.classes_,
        predicted=case.time("predict", lambda: model.predict(query)),
        proba=model.predict_proba(query),
        applied=model.apply(query),
        importances=model.feature_importances_,
    )


@operation(["sklearn.tree.DecisionTreeRegressor"], fixtures=15)
def regressor(case: Case) -> None:
    x, y, query = trees.regression(case, LARGE)
    if hard := case.index % 15 == 14:
        x, y, query = _hard_to_sort(case)
    weights = trees.weights(case, y)
    splitter = case.pick("best", "best", "best", "best" if hard else "random")
    estimator = DecisionTreeRegressor(splitter=splitter, random_state=case.seed(), **trees.limits(case))
    case.give(estimator=estimator)
    model = case.time("fit", lambda: estimator.fit(x, y, sample_weight=weights))
    trees.want(case, [model])
    case.want(
        predicted=case.time("predict", lambda: model.predict(query)), importances=model.feature_importances_
    )


@operation(["sklearn.tree.DecisionTreeClassifier.cost_complexity_pruning_path"], fixtures=6)
def pruning_path(case: Case) -> None:
    x, y, _ = trees.classification(case, LARGE)
    weights = trees.weights(case, y)
    leaves = case.pick(None, None, 12)
    estimator = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=case.seed())
    case.give(estimator=estimator)
    path = case.time("fit", lambda: estimator.cost_complexity_pruning_path(x, y, weights))
    case.want(alphas=path.ccp_alphas, impurities=path.impurities)
