"""Gradient boosting."""

from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from ... import trees
from ...case import Case
from ...registry import counterparts, operation

counterparts(
    __name__,
    BoostingClassifier=GradientBoostingClassifier(n_estimators=5),
    BoostingRegressor=GradientBoostingRegressor(n_estimators=5),
)

LARGE = (50_000, 50)


def _settings(case: Case) -> dict[str, Any]:
    stages = {"fixture": 3, "parity": case.pick(2, 10, 40), "course": 100, "large": 3}[case.size]
    return {
        "n_estimators": stages,
        "learning_rate": case.pick(0.1, 0.1, 0.5, 0.03),
        "subsample": case.pick(1.0, 1.0, 0.6),
        "random_state": case.seed(),
        **trees.limits(case),
    }


def _want(case: Case, model: Any, query: Any) -> None:
    case.give(estimator=model)
    trees.want(case, model.estimators_.ravel())
    case.want(
        train_score=model.train_score_,
        importances=model.feature_importances_,
        predicted=case.time("predict", lambda: model.predict(query)),
        staged=np.concatenate(list(model.staged_predict(query))),
    )


@operation(["sklearn.ensemble.GradientBoostingRegressor"])
def boosting_regressor(case: Case) -> None:
    x, y, query = trees.regression(case, LARGE, "awkward")
    weights = trees.weights(case, y)
    estimator = GradientBoostingRegressor(**_settings(case))
    _want(case, case.time("fit", lambda: estimator.fit(x, y, sample_weight=weights)), query)


@operation(["sklearn.ensemble.GradientBoostingClassifier"])
def boosting_classifier(case: Case) -> None:
    x, y, query = trees.classification(case, LARGE, "awkward")
    weights = trees.weights(case, y)
    estimator = GradientBoostingClassifier(**_settings(case))
    model = case.time("fit", lambda: estimator.fit(x, y, sample_weight=weights))
    _want(case, model, query)
    case.want(
        classes=model.classes_,
        proba=model.predict_proba(query),
        decisions=model.decision_function(query),
        first_proba=next(model.staged_predict_proba(query)),
    )
