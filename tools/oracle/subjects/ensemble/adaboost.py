"""AdaBoost."""

from typing import Any

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor

from ... import trees
from ...case import Case
from ...registry import counterparts, operation
from .members import CLASSIFIERS, REGRESSORS

counterparts(__name__, AdaBoostClassifier=AdaBoostClassifier(), AdaBoostRegressor=AdaBoostRegressor())

LARGE = (50_000, 50)


def _fit(case: Case, model: Any, x: Any, y: Any, query: Any) -> Any:
    count = {"fixture": 4, "parity": case.pick(3, 10, 50), "course": 50, "large": 4}[case.size]
    model.set_params(
        n_estimators=count,
        learning_rate=case.pick(1.0, 1.0, 0.3),
        random_state=case.seed(),
    )
    weights = trees.weights(case, y)
    case.give(estimator=model)
    case.time("fit", lambda: model.fit(x, y, sample_weight=weights))
    kept = len(model.estimators_)
    case.want(
        member_weights=model.estimator_weights_[:kept],
        member_errors=model.estimator_errors_[:kept],
        predicted=case.time("predict", lambda: model.predict(query)),
    )
    if hasattr(model.estimators_[0], "tree_"):
        trees.want(case, model.estimators_)
        case.want(importances=model.feature_importances_)
    return model


@operation(["sklearn.ensemble.AdaBoostClassifier"])
def adaboost_classifier(case: Case) -> None:
    x, y, query = trees.classification(case, LARGE, "plain")
    member = CLASSIFIERS.get(case.option("member", "default", "default", "tree", "gaussian"))
    model = _fit(case, AdaBoostClassifier(member), x, y, query)
    case.want(
        staged=np.concatenate(list(model.staged_predict(query))),
        proba=model.predict_proba(query),
        decisions=model.decision_function(query),
    )


@operation(["sklearn.ensemble.AdaBoostRegressor"])
def adaboost_regressor(case: Case) -> None:
    x, y, query = trees.regression(case, LARGE, "plain")
    member = REGRESSORS.get(case.option("member", "default", "default", "tree", "ridge"))
    loss = case.pick("linear", "square", "exponential")
    model = _fit(case, AdaBoostRegressor(member, loss=loss), x, y, query)
    case.want(staged=np.concatenate(list(model.staged_predict(query[:3]))))
