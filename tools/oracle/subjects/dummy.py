"""The baselines that ignore the features."""

import numpy as np
from sklearn.dummy import DummyClassifier, DummyRegressor

from ..case import Case
from ..registry import counterparts, operation
from ..samples import sample_weights

counterparts(__name__, Classifier=DummyClassifier(), Regressor=DummyRegressor())


@operation(["sklearn.dummy.DummyClassifier"], fixtures=30)
def classifier(case: Case) -> None:
    n = case.length(large=100_000)
    y = 3 * case.rng.integers(case.pick(2, 1, 3, 5), size=n) - 1
    strategy = case.pick("most_frequent", "prior", "stratified", "uniform", "constant")
    constant = case.pick(int(y[0]) if strategy == "constant" else None)
    model = DummyClassifier(strategy=strategy, constant=constant, random_state=case.seed())
    x = np.zeros((n, 1))
    case.give(estimator=model, y=y)
    weights = sample_weights(case, len(y))
    if weights is not None and weights[y != y[0]].any() and case.pick(False, True):
        weights[y == y[0]] = 0  # a class that a bootstrap missed
    case.time("fit", lambda: model.fit(x, y, sample_weight=weights))
    labels = case.time("predict", lambda: model.predict(x))
    case.want(classes=model.classes_, labels=labels, proba=model.predict_proba(x))


@operation(["sklearn.dummy.DummyRegressor"], fixtures=20)
def regressor(case: Case) -> None:
    y = case.rng.normal(size=case.length(large=100_000)).round(case.pick(9, 1))
    strategy = case.pick("mean", "median", "quantile", "constant")
    setting = case.pick(0.0, 0.29, 0.57, 1.0)
    model = DummyRegressor(strategy=strategy, quantile=setting, constant=setting)
    x = np.zeros((len(y), 1))
    case.give(estimator=model, y=y)
    weights = sample_weights(case, len(y))
    case.time("fit", lambda: model.fit(x, y, sample_weight=weights))
    case.want(predicted=case.time("predict", lambda: model.predict(x)))
