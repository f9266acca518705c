"""Feature selection, by a test of each feature or by a model."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn import feature_selection
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.tree import DecisionTreeClassifier

from ... import samples
from ...case import Case
from ...registry import counterparts, operation, within

counterparts(
    __name__,
    SelectKBest=feature_selection.SelectKBest(k=2),
    SelectPercentile=feature_selection.SelectPercentile(),
    SelectFromModel=feature_selection.SelectFromModel(Ridge()),
    RFE=feature_selection.RFE(LogisticRegression()),
)


def _select(case: Case, test: Any, x: Any, y: Any) -> None:
    if case.pick(False, False, True):
        x = sparse.csr_array(np.where(case.rng.random(x.shape) < 0.5, 0, x))
    k, percentile = case.option("k", 10, 0, 1, 3), case.option("percentile", None, None, 0, 25, 50, 62.5, 100)
    if percentile is None:
        selector = feature_selection.SelectKBest(test, k=k)
    else:
        selector = feature_selection.SelectPercentile(test, percentile=percentile)
    case.time("fit", lambda: selector.fit(x, y))
    case.give(x=x, y=y)
    case.want(
        scores=selector.scores_,
        pvalues=selector.pvalues_,
        names=selector.get_feature_names_out(),
        kept=selector.get_support(indices=True),
        features=case.time("transform", lambda: selector.transform(x)),
    )


@operation(within("sklearn.feature_selection", "SelectKBest SelectPercentile f_classif chi2"), fixtures=15)
def select_for_classes(case: Case) -> None:
    x, y = samples.classification(case, case.pick(2, 3, 5))
    name = case.option("score_func", "f_classif", "f_classif", "chi2")
    if name == "chi2":
        x = np.abs(x).round()
    if case.pick(False, True):
        x[:, -1] = x[:, 0]  # equal scores
    _select(case, getattr(feature_selection, name), x, y)


@operation(["sklearn.feature_selection.f_regression"])
def select_for_numbers(case: Case) -> None:
    _select(case, feature_selection.f_regression, *samples.regression(case))


@operation(within("sklearn.feature_selection", "SelectFromModel RFE"), fixtures=4)
def select_by_model(case: Case) -> None:
    estimators = {
        "ridge": Ridge(),
        "lasso": Lasso(0.05),
        "logistic": LogisticRegression(),
        "tree": DecisionTreeClassifier(max_depth=3, random_state=0),
    }
    name = case.option("estimator", list(estimators)[case.index % 4])
    x = case.rng.normal(size=case.shape(large=(20_000, 50)))
    y: Any = x @ case.rng.normal(size=x.shape[1]) + case.rng.normal(size=len(x))
    if name in ("logistic", "tree"):
        y = np.digitize(y, np.quantile(y, [0.3, 0.7]))
    selector = feature_selection.SelectFromModel(
        estimators[name],
        threshold=case.option("threshold", None, None, "median"),
        max_features=case.option("max_features", None, None, 2),
    )
    rfe = feature_selection.RFE(
        estimators[name],
        n_features_to_select=case.option("n_features_to_select", None, 1, 3),
        step=case.option("step", 1, 3),
    )
    case.give(x=x, y=y)
    case.want(
        selected=case.time("from_model", lambda: selector.fit(x, y)).get_support(indices=True),
        ranking=case.time("rfe", lambda: rfe.fit(x, y)).ranking_,
        predicted=rfe.predict(x),
    )
