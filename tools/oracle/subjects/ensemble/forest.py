"""Random forests and extra trees."""

from typing import Any

from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)

from ... import trees
from ...case import Case
from ...registry import counterparts, operation

counterparts(
    __name__,
    ForestClassifier=RandomForestClassifier(5),
    ForestRegressor=RandomForestRegressor(5),
    ExtraTreesClassifier=ExtraTreesClassifier(5),
    ExtraTreesRegressor=ExtraTreesRegressor(5),
)


def _settings(case: Case, course: int, large: int) -> dict[str, Any]:
    count = {"fixture": 2, "parity": case.pick(1, 5, 12), "course": course, "large": large}[case.size]
    bootstrap = case.pick(*([False, False, True] if case.given["extra"] else [True] * 3 + [False]))
    return {
        "n_estimators": count,
        "bootstrap": bootstrap,
        "oob_score": case.option("oob_score", False, bootstrap),
        "random_state": case.seed(),
        **trees.subset(case, "max_samples", None, *([None, 0.5, 1.5, 20] if bootstrap else [])),
        **trees.limits(case),
    }


@operation(["sklearn.ensemble.RandomForestClassifier"], fixtures=12)
def forest_classifier(case: Case) -> None:
    _classify(case, RandomForestClassifier)


@operation(["sklearn.ensemble.ExtraTreesClassifier"])
def extra_classifier(case: Case) -> None:
    _classify(case, ExtraTreesClassifier)


def _classify(case: Case, kind: Any) -> None:
    case.give(extra=kind is ExtraTreesClassifier)
    x, y, query = trees.classification(case, (100_000, 50))
    weights = trees.weights(case, y)
    forest = kind(
        criterion=case.pick("gini", "entropy"),
        class_weight=trees.class_weight(case, y, "balanced_subsample"),
        **_settings(case, course=100, large=4),
    )
    case.give(estimator=forest)
    case.time("fit", lambda: forest.set_params(n_jobs=case.jobs).fit(x, y, sample_weight=weights))
    trees.want(case, forest.estimators_)
    case.want(
        classes=forest.classes_,
        predicted=case.time("predict", lambda: forest.set_params(n_jobs=case.jobs).predict(query)),
        proba=forest.predict_proba(query),
        importances=forest.feature_importances_,
    )
    if forest.oob_score:
        case.want(oob=forest.oob_decision_function_, oob_score=forest.oob_score_)


@operation(["sklearn.ensemble.RandomForestRegressor"])
def forest_regressor(case: Case) -> None:
    _regress(case, RandomForestRegressor)


@operation(["sklearn.ensemble.ExtraTreesRegressor"])
def extra_regressor(case: Case) -> None:
    _regress(case, ExtraTreesRegressor)


def _regress(case: Case, kind: Any) -> None:
    case.give(extra=kind is ExtraTreesRegressor)
    x, y, query = trees.regression(case, (20_000, 50))
    weights = trees.weights(case, y)
    forest = kind(**_settings(case, course=100, large=4))
    case.give(estimator=forest)
    case.time("fit", lambda: forest.set_params(n_jobs=case.jobs).fit(x, y, sample_weight=weights))
    trees.want(case, forest.estimators_)
    case.want(
        predicted=case.time("predict", lambda: forest.set_params(n_jobs=case.jobs).predict(query)),
        importances=forest.feature_importances_,
    )
    if forest.oob_score:
        case.want(oob=forest.oob_prediction_, oob_score=forest.oob_score_)
