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
    __name__, Logistic=LogisticRegression(), SVC=LinearSVC(), Discriminant=LinearDiscriminantAnalysis()
)


@operation(
    {"sklearn.linear_model.LogisticRegression": "linear.Logistic"},
    "C, class_weight, fit_intercept, tol, max_iter, sample_weight; sparse input; lbfgs with the L2 penalty",
    fixtures=15,
)
def logistic(case: Case) -> None:
    _logistic(case, classes=2)


@operation({"sklearn.linear_model.LogisticRegression": "linear.Logistic"}, "the same, with several classes")
def multinomial(case: Case) -> None:
    _logistic(case, classes=case.pick(3, 4, 5))


@operation(
    {"sklearn.linear_model.LogisticRegression": "linear.Logistic"},
    "the liblinear solver with the L2 penalty; intercept_scaling",
)
def liblinear(case: Case) -> None:
    _logistic(case, classes=2, solver="liblinear")


@operation({"sklearn.linear_model.LogisticRegression": "linear.Logistic"}, "the same, with the L1 penalty")
def liblinear_l1(case: Case) -> None:
    _logistic(case, classes=2, solver="liblinear", l1_ratio=1.0)


@operation(
    {"sklearn.linear_model.LogisticRegression": "linear.Logistic"},
    "the sag and saga solvers; l1_ratio",
    fixtures=15,
)
def saga(case: Case) -> None:
    solver, l1_ratio = case.pick(("saga", 1.0), ("saga", 1.0), ("saga", 0.4), ("saga", 0.0), ("sag", 0.0))
    _logistic(case, case.pick(2, 2, 3), solver, l1_ratio)


def _logistic(case: Case, classes: int, solver: str = "lbfgs", l1_ratio: float = 0.0) -> None:
    dense, y = samples.classification(case, classes)
    x, y = maybe_sparse(case, dense), 2 * y - 1
    model = LogisticRegression(
        C=case.option("C", 1.0, 1.0, 0.01, 10.0, 0.2 if solver == "liblinear" else np.inf),
        class_weight=class_weight(case, y),
        fit_intercept=case.option("fit_intercept", True, True, False),
        tol=case.option("tol", 1e-4, 1e-4, 1e-2, 0.0 if solver == "lbfgs" else 1e-3),
        max_iter=case.option("max_iter", 100, 1000, 5),
        solver=case.option("solver", solver),
        l1_ratio=case.option("l1_ratio", l1_ratio),
        intercept_scaling=case.option("intercept_scaling", 1.0, 1.0, 5.0),
        random_state=case.seed(),
    )
    fit(case, model, x, y, sample_weights(case, len(y)))
    case.want(
        iterations=model.n_iter_,
        proba=case.time("proba", lambda: model.predict_proba(x)),
        labels=case.time("predict", lambda: model.predict(x)),
    )


@operation(
    {"sklearn.svm.LinearSVC": "linear.SVC"},
    "C, class_weight, fit_intercept, intercept_scaling, tol, max_iter, sample_weight; sparse input",
)
def svc(case: Case) -> None:
    _svc(case, "squared_hinge", "l2", dual=case.pick(None, False), rows=100_000)


@operation({"sklearn.svm.LinearSVC": "linear.SVC"}, "the same in the dual, with either loss")
def svc_dual(case: Case) -> None:
    loss, dual = case.pick(("hinge", None), ("squared_hinge", True))
    _svc(case, loss, "l2", dual, rows=20_000)


@operation({"sklearn.svm.LinearSVC": "linear.SVC"}, "the same, with the L1 penalty")
def svc_l1(case: Case) -> None:
    _svc(case, "squared_hinge", "l1", dual=None, rows=100_000)


def _svc(case: Case, loss: str, penalty: str, dual: bool | None, rows: int) -> None:
    dense, y = samples.classification(case, case.pick(2, 2, 3, 4), large=(rows, 50))
    x, y = maybe_sparse(case, dense), 2 * y - 1
    case.give(loss=loss, penalty=penalty, dual=dual)
    model = LinearSVC(
        penalty,
        loss,
        dual="auto" if dual is None else dual,
        C=case.option("C", 1.0, 1.0, 0.05, 10.0),
        class_weight=class_weight(case, y),
        fit_intercept=case.option("fit_intercept", True, True, False),
        intercept_scaling=case.option("intercept_scaling", 1.0, 1.0, 5.0),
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
    if case.option("balanced", False, False, True):
        return "balanced"
    weight = case.option("last_class_weight", None, 2.5)
    return weight and {int(y.max()): weight}


@operation(
    {"sklearn.discriminant_analysis.LinearDiscriminantAnalysis": "linear.Discriminant"},
    "n_components, priors, tol; the svd solver",
)
def discriminant(case: Case) -> None:
    classes = case.pick(3, 2, 4, 6)
    x, y = samples.classification(case, classes)
    x = x[:, : case.pick(None, None, None, 1)]
    if np.ptp(x) == 0:  # no estimator can use one constant feature
        x = case.rng.normal(size=x.shape)
    model = LinearDiscriminantAnalysis(
        n_components=case.option("n_components", None, None, 1),
        priors=case.option("priors", None, None, case.rng.dirichlet(np.full(classes, 5))),
    )
    fit(case, model, x, y)
    case.want(
        means=model.means_,
        explained=model.explained_variance_ratio_,
        proba=model.predict_proba(x),
        transformed=case.time("transform", lambda: model.transform(x)),
        labels=case.time("predict", lambda: model.predict(x)),
    )
