"""Support vector classification and regression."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.svm import SVC, SVR

from ..case import Case
from ..registry import counterparts, operation
from ..samples import Floats, classification, regression, sample_weights

counterparts(__name__, SVC=SVC(), SVR=SVR())


def _pair_scores(model: Any, queries: Floats) -> Any:
    model.decision_function_shape = "ovo"
    scores = model.decision_function(queries).reshape(len(queries), -1)
    model.decision_function_shape = "ovr"
    return scores


def _path(model: Any) -> list[Any]:
    return [np.round(part, 8).tolist() for part in (model.n_iter_, model.dual_coef_, model.intercept_)]


def _give_spreads(
    case: Case, model: Any, data: tuple[Floats, Any, Any], **answers: Callable[[Any], Any]
) -> None:
    """Measures how far each answer moves with the last bits of the samples: zero if the path is the same."""
    if case.benchmark:  # too slow to measure, so a parted path need only end near
        case.give(**{f"{name}_spread": float(model.tol) for name in answers})
        return
    x, y, weights = data

    def refits(count: int) -> list[Any]:
        return [
            clone(model).fit(x * (1 + 2e-16 * case.rng.normal(size=x.shape)), y, weights)
            for _ in range(count)
        ]

    def moved(answer: Callable[[Any], Any], other: Any) -> float:
        change = np.abs(answer(other) - answer(model)).max() / max(np.abs(answer(model)).max(), 1e-5)
        return max(change, 1e-9) if change > 1e-9 or _path(other) != _path(model) else 0.0

    others = refits(12)
    if any(moved(answer, other) for answer in answers.values() for other in others):
        others += refits(30)  # the spread will set Go's bound, so measure it well
    case.give(**{f"{name}_spread": max(moved(answer, o) for o in others) for name, answer in answers.items()})


def _settings(case: Case, kernel: str, x: Floats) -> dict[str, Any]:
    """Draws the settings that both estimators have, and scales x if the kernel needs that."""
    if kernel in ("linear", "poly") and case.index % 5 == 4:
        x /= np.abs(x).max() / 5  # or libsvm takes millions of steps
    gamma = case.pick(None, None, 0.05, 0.3)
    auto = case.pick(False, gamma is None)
    return {
        "C": case.pick(1.0, 0.1, 10.0),
        "kernel": kernel,
        "gamma": gamma or ("auto" if auto else "scale"),
        "degree": case.pick(3, 2),
        "coef0": case.pick(0.0, 1.0),
        "tol": case.pick(1e-3, 1e-3, 1e-5 if kernel == "rbf" else 1e-2),  # the others crawl
        "max_iter": case.pick(None, None, None, 20) or -1,
    }


def _svc(case: Case, kernel: str, rows: int, probability: bool = False) -> None:
    x, y = classification(case, case.pick(2, 2, 3, 4), large=(rows, 50))
    y = 3 * y - 1
    weightings = {"none": None, "balanced": "balanced", "given": {2: 2.5}}
    estimator = SVC(
        class_weight=weightings[case.pick("none", "none", "balanced", "given")],
        probability=probability,
        random_state=case.seed(),
        **_settings(case, kernel, x),
    )
    queries = case.rng.permuted(x, axis=0)[: 2000 if case.benchmark else 10]
    weights = sample_weights(case, len(y))
    if weights is not None:
        weights[np.unique(y, return_index=True)[1]] += 1  # libsvm loses a class without weight
    kept = np.arange(len(y)) if weights is None else np.flatnonzero(weights)  # all that support_ counts
    model = case.time("fit", lambda: estimator.fit(x, y, weights))
    predicted = case.time("predict", lambda: model.predict(queries))
    scores = _pair_scores(model, queries)
    decided = np.flatnonzero(np.abs(scores).min(axis=1) > 1e-7)
    case.give(estimator=estimator, x=x, y=y, queries=queries, decided=decided)
    answers = {"scores": lambda fitted: _pair_scores(fitted, queries)}
    if probability:
        answers["proba"] = lambda fitted: fitted.predict_proba(queries)
        case.want(proba=case.time("proba", lambda: model.predict_proba(queries)))
    _give_spreads(case, model, (x, y, weights), **answers)
    case.want(
        iterations=model.n_iter_,
        support=kept[model.support_],
        support_counts=model.n_support_,
        dual_coef=model.dual_coef_,
        intercept=model.intercept_,
        scores=scores,
        predicted=predicted[decided],
        decisions=model.decision_function(queries)[decided],
    )
    if kernel == "linear":
        case.want(coef=model.coef_)


@operation(["sklearn.svm.SVC"], fixtures=15)
def svc(case: Case) -> None:
    _svc(case, case.pick("rbf", "rbf", "poly", "linear", "sigmoid"), rows=8000)


@operation([], fixtures=5)
def svc_linear(case: Case) -> None:
    """Spends its time on steps, where the others spend it on the kernel."""
    _svc(case, "linear", rows=4000)


@operation(["sklearn.svm.SVC"])
def svc_probability(case: Case) -> None:
    _svc(case, case.pick("rbf", "rbf", "linear"), rows=4000, probability=True)


@operation(["sklearn.svm.SVR"], fixtures=12)
def svr(case: Case) -> None:
    x, y = regression(case, large=(8000, 50))
    kernel = case.pick("rbf", "rbf", "poly", "linear", "sigmoid")
    estimator = SVR(epsilon=case.pick(0.1, 0.1, 0.0, 1.0), **_settings(case, kernel, x))
    queries = case.rng.permuted(x, axis=0)[: 2000 if case.benchmark else 10]
    weights = sample_weights(case, len(y))
    kept = np.arange(len(y)) if weights is None else np.flatnonzero(weights)
    model = case.time("fit", lambda: estimator.fit(x, y, weights))
    case.give(estimator=estimator, x=x, y=y, queries=queries)
    _give_spreads(case, model, (x, y, weights), scores=lambda fitted: fitted.predict(queries))
    case.want(
        iterations=model.n_iter_,
        support=kept[model.support_],
        dual_coef=model.dual_coef_,
        intercept=model.intercept_,
        scores=case.time("predict", lambda: model.predict(queries)),
    )
