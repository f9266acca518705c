"""Least squares, plain and penalised."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import ElasticNet, ElasticNetCV, Lasso, LassoCV, LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import KFold

from ... import samples
from ...case import Case
from ...registry import counterparts, operation
from .fitting import fit, maybe_sparse, sample_weights

counterparts(
    __name__,
    Regression=LinearRegression(),
    Ridge=Ridge(),
    RidgeCV=RidgeCV(),
    Lasso=Lasso(),
    LassoCV=LassoCV(),
    ElasticNet=ElasticNet(),
    ElasticNetCV=ElasticNetCV(),
)


def _design(case: Case) -> tuple[Any, samples.Floats]:
    x, y = samples.regression(case)
    match case.pick("tall", "tall", "tall", "wide", "one-hot"):
        case "wide":
            x = np.column_stack([x[:12], case.rng.normal(size=(12, 12))])
        case "one-hot":
            x = np.column_stack([x, np.eye(3)[case.rng.integers(3, size=len(x))]])
    return maybe_sparse(case, x), y[: len(x)]


def _intercept(case: Case) -> bool:
    return case.pick(True, True, False)


@operation(["sklearn.linear_model.LinearRegression"])
def regression(case: Case) -> None:
    x, y = _design(case)
    model = LinearRegression(fit_intercept=_intercept(case), tol=case.option("tol", 1e-6, 1e-6, 0.1))
    fit(case, model, x, y, sample_weights(case, len(y)))
    case.want(predicted=case.time("predict", lambda: model.predict(x)))
    if not sparse.issparse(x):
        case.want(rank=model.rank_, singular=model.singular_)


@operation(["sklearn.linear_model.Ridge"])
def ridge(case: Case) -> None:
    x, y = _design(case)
    model = Ridge(
        alpha=case.pick(1.0, 0.01, 100.0),
        fit_intercept=_intercept(case),
        tol=case.option("tol", 1e-4, 1e-2),
    )
    fit(case, model, x, y, sample_weights(case, len(y)))


@operation(["sklearn.linear_model.Ridge"], fixtures=6)
def ridge_sag(case: Case) -> None:
    x, y = samples.regression(case)
    model = Ridge(
        alpha=case.pick(1.0, 0.01, 100.0),
        fit_intercept=case.pick(True, True, False),
        tol=case.option("tol", 1e-4, 1e-2),
        solver=case.pick("sag", "saga"),
        max_iter=case.option("max_iter", None, 5),
        random_state=case.seed(),
    )
    weights = case.option("weights", None, case.rng.uniform(0.2, 1, len(y)))  # larger ones make it diverge
    fit(case, model, x if model.fit_intercept else maybe_sparse(case, x), y, weights)


@operation(["sklearn.linear_model.RidgeCV"])
def ridge_cv(case: Case) -> None:
    x, y = _design(case)
    model = RidgeCV(
        alphas=case.pick(np.array([0.1, 1, 10]), np.logspace(-2, 3, 11)),
        fit_intercept=_intercept(case),
        cv=case.pick(None, None, 3),
    )
    fit(case, model, x, y, None if model.cv else sample_weights(case, len(y)))
    case.want(alpha=model.alpha_, best_score=model.best_score_)


def _descent(case: Case) -> dict[str, Any]:
    return {
        "fit_intercept": _intercept(case),
        "positive": case.pick(False, False, True),
        "tol": case.option("tol", 1e-4, 1e-4, 1e-2, 1e-8),
        "max_iter": case.option("max_iter", 1000, 1000, 3),
    }


def _descend(case: Case, model: Any) -> None:
    x, y = _design(case)
    model.set_params(alpha=case.pick(0.1, 1.0, 0.001, 0.5, 30.0), **_descent(case))
    fit(case, model, x, y, sample_weights(case, len(y)))
    case.want(iterations=model.n_iter_)


@operation(["sklearn.linear_model.Lasso"])
def lasso(case: Case) -> None:
    _descend(case, Lasso())


@operation(["sklearn.linear_model.ElasticNet"])
def elastic_net(case: Case) -> None:
    _descend(case, ElasticNet(l1_ratio=case.pick(0.5, 0.1, 0.9, 0.0)))


def _follow_paths(case: Case, model: Any) -> None:
    x, y = _design(case)
    given = case.pick(None, None, [0.01, 1.0, 0.1])
    folds = KFold(3, shuffle=True, random_state=case.seed()) if case.pick(None, 3) else None
    model.set_params(
        alphas=given or case.pick(100 if case.benchmark else 20, 7),
        eps=case.pick(1e-3, 0.05),
        cv=folds,
        **_descent(case),
    )
    fit(case, model, x, y, sample_weights(case, len(y)))
    chosen = [model.alpha_, getattr(model, "l1_ratio_", 1.0)]
    case.want(mse=model.mse_path_, chosen=chosen, iterations=model.n_iter_)


@operation(["sklearn.linear_model.LassoCV"])
def lasso_cv(case: Case) -> None:
    _follow_paths(case, LassoCV())


@operation(["sklearn.linear_model.ElasticNetCV"])
def elastic_net_cv(case: Case) -> None:
    _follow_paths(case, ElasticNetCV(l1_ratio=case.pick([0.5], [0.1, 0.7, 1.0])))
