"""Logistic regression, linear support vector machines and discriminant analysis."""

from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from ... import samples
from ...case import Case
from ...registry import counterparts, operation
from .fitting import fit, maybe_sparse, sample_weights

counterparts(
    __name__,
    Logistic=LogisticRegression(),
    NewtonLogistic=LogisticRegression(solver="newton-cholesky"),
    SVC=LinearSVC(),
    Discriminant=LinearDiscriminantAnalysis(),
)


@operation(["sklearn.linear_model.LogisticRegression"], fixtures=15)
def logistic(case: Case) -> None:
    _logistic(case, classes=2)


@operation(["sklearn.linear_model.LogisticRegression"])
def multinomial(case: Case) -> None:
    _logistic(case, classes=case.pick(3, 4, 5))


@operation(["sklearn.linear_model.LogisticRegression"])
def liblinear(case: Case) -> None:
    _logistic(case, classes=2, solver="liblinear")


@operation(["sklearn.linear_model.LogisticRegression"])
def liblinear_l1(case: Case) -> None:
    _logistic(case, classes=2, solver="liblinear", l1_ratio=1.0)


@operation(["sklearn.linear_model.LogisticRegression"], fixtures=15)
def saga(case: Case) -> None:
    solver, l1_ratio = case.pick(("saga", 1.0), ("saga", 1.0), ("saga", 0.4), ("saga", 0.0), ("sag", 0.0))
    _logistic(case, case.pick(2, 2, 3), solver, l1_ratio)


def _logistic(case: Case, classes: int, solver: str = "lbfgs", l1_ratio: float = 0.0) -> None:
    dense, y = samples.classification(case, classes)
    x, y = maybe_sparse(case, dense), 2 * y - 1
    model = LogisticRegression(
        C=case.pick(1.0, 1.0, 0.01, 10.0, 0.2 if solver == "liblinear" else np.inf),
        class_weight=class_weight(case, y),
        fit_intercept=case.pick(True, True, False),
        tol=case.option("tol", 1e-4, 1e-4, 1e-2, 0.0 if solver == "lbfgs" else 1e-3),
        max_iter=case.option("max_iter", 100, 1000, 5),
        solver=solver,
        l1_ratio=l1_ratio,
        intercept_scaling=case.pick(1.0, 1.0, 5.0),
        random_state=case.seed(),
    )
    fit(case, model, x, y, sample_weights(case, len(y)))
    case.want(
        iterations=model.n_iter_,
        proba=case.time("proba", lambda: model.predict_proba(x)),
        labels=case.time("predict", lambda: model.predict(x)),
    )


@operation(["sklearn.svm.LinearSVC"])
def svc(case: Case) -> None:
    _svc(case, "squared_hinge", "l2", dual=case.pick("auto", False), rows=100_000)


@operation(["sklearn.svm.LinearSVC"])
def svc_dual(case: Case) -> None:
    loss, dual = case.pick(("hinge", "auto"), ("squared_hinge", True))
    _svc(case, loss, "l2", dual, rows=20_000)


@operation(["sklearn.svm.LinearSVC"])
def svc_l1(case: Case) -> None:
    _svc(case, "squared_hinge", "l1", dual="auto", rows=100_000)


def _svc(case: Case, loss: str, penalty: str, dual: Any, rows: int) -> None:
    dense, y = samples.classification(case, case.pick(2, 2, 3, 4), large=(rows, 50))
    x, y = maybe_sparse(case, dense), 2 * y - 1
    model = LinearSVC(
        penalty,
        loss,
        dual=dual,
        C=case.pick(1.0, 1.0, 0.05, 10.0),
        class_weight=class_weight(case, y),
        fit_intercept=case.pick(True, True, False),
        intercept_scaling=case.pick(1.0, 1.0, 5.0),
        tol=case.option("tol", 1e-4, 1e-4, 1e-2),
        max_iter=case.option("max_iter", 1000, 1000, 5),
        random_state=case.seed(),
    )
    weights = samples.sample_weights(case, len(y))
    if weights is not None:
        weights[np.unique(y, return_index=True)[1]] += 1  # liblinear loses a class without weight
    fit(case, model, x, y, weights)
    case.want(iterations=model.n_iter_, labels=case.time("predict", lambda: model.predict(x)))


def class_weight(case: Case, y: samples.Ints) -> Any:
    if case.pick(False, False, True):
        return "balanced"
    weight = case.pick(None, 2.5)
    return weight and {int(y.max()): weight}


@operation(["sklearn.discriminant_analysis.LinearDiscriminantAnalysis"])
def discriminant(case: Case) -> None:
    classes = case.pick(3, 2, 4, 6)
    x, y = samples.classification(case, classes)
    x = x[:, : case.pick(None, None, None, 1)]
    if np.ptp(x) == 0:  # no estimator can use one constant feature
        x = case.rng.normal(size=x.shape)
    model = LinearDiscriminantAnalysis(
        n_components=case.pick(None, None, 1),
        priors=case.pick(None, None, case.rng.dirichlet(np.full(classes, 5))),
    )
    fit(case, model, x, y)
    case.want(
        means=model.means_,
        explained=model.explained_variance_ratio_,
        proba=model.predict_proba(x),
        transformed=case.time("transform", lambda: model.transform(x)),
        labels=case.time("predict", lambda: model.predict(x)),
    )
