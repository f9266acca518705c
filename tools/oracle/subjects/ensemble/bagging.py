"""Bagging, over trees, neighbours (which take no weights) and perceptrons (which only vote)."""

from typing import Any

import numpy as np
from sklearn.ensemble import BaggingClassifier, BaggingRegressor
from sklearn.linear_model import Perceptron
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ... import trees
from ...case import Case
from ...registry import counterparts, operation

counterparts(__name__, BaggingClassifier=BaggingClassifier(), BaggingRegressor=BaggingRegressor())

TREES = ("default", "stump")
LARGE = (20_000, 50)


def _base(case: Case, *more: str) -> str:
    """Keeps neighbours to plain data, where no two different rows are equally far."""
    plain = case.index % 5 == 0 and not case.benchmark
    return case.option("member", *(["neighbors"] if plain else ["default", "stump", *more]))


def _fit(case: Case, kind: Any, estimator: Any, x: Any, y: Any) -> Any:
    bootstrap = case.pick(True, True, False)
    weights = case.option("weights", None, None, 0.1 + 0.9 * case.rng.random(len(y)))
    # scikit-learn's out-of-bag score fails if a member saw only some of the classes.
    scorable = bootstrap and not isinstance(estimator, KNeighborsClassifier)
    count = {"fixture": 3, "parity": case.pick(1, 4, 10), "course": 10, "large": 4}[case.size]
    bagging = kind(
        estimator,
        n_estimators=count,
        bootstrap=bootstrap,
        bootstrap_features=case.option("bootstrap_features", False, False, True),
        oob_score=case.option("oob_score", False, scorable),
        random_state=case.seed(),
        **trees.subset(case, "max_samples", None, 0.7, 1.0, 6),
        **trees.subset(case, "max_features", None, 0.6, 2),
    )
    case.give(estimator=bagging)
    case.time("fit", lambda: bagging.set_params(n_jobs=case.jobs).fit(x, y, sample_weight=weights))
    case.want(features=np.concatenate(bagging.estimators_features_))
    if case.given["member"] in TREES:
        trees.want(case, bagging.estimators_)
    return bagging


@operation(["sklearn.ensemble.BaggingClassifier"], fixtures=21)
def bagging_classifier(case: Case) -> None:
    base = _base(case, "perceptron")
    x, y, query = trees.classification(case, LARGE, "missing" if base in TREES else "plain")
    estimators = {
        "stump": DecisionTreeClassifier(max_depth=2, max_features=1),
        "neighbors": KNeighborsClassifier(),
        "perceptron": Perceptron(),
    }
    model = _fit(case, BaggingClassifier, estimators.get(base), x, y)
    case.want(
        classes=model.classes_,
        predicted=case.time("predict", lambda: model.set_params(n_jobs=case.jobs).predict(query)),
        proba=model.predict_proba(query),
    )
    if base == "perceptron":
        case.want(decisions=model.decision_function(query))
    if model.oob_score:
        case.want(oob=model.oob_decision_function_, oob_score=model.oob_score_)


@operation(["sklearn.ensemble.BaggingRegressor"])
def bagging_regressor(case: Case) -> None:
    base = _base(case)
    x, y, query = trees.regression(case, LARGE, "missing" if base in TREES else "plain")
    estimators = {
        "stump": DecisionTreeRegressor(max_depth=2, max_features=1),
        "neighbors": KNeighborsRegressor(),
    }
    model = _fit(case, BaggingRegressor, estimators.get(base), x, y)
    case.want(predicted=case.time("predict", lambda: model.set_params(n_jobs=case.jobs).predict(query)))
    if model.oob_score:
        case.want(oob=model.oob_prediction_, oob_score=model.oob_score_)
