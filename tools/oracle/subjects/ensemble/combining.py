"""Voting and stacking, over members of different kinds."""

from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.ensemble import StackingClassifier, StackingRegressor, VotingClassifier, VotingRegressor
from sklearn.model_selection import KFold

from ...case import Case
from ...registry import counterparts, operation
from .members import CLASSIFIERS, REGRESSORS, problem

WITH_PROBABILITIES = ["logistic", "forest", "gaussian"], ["neighbors", "tree", "discriminant", "tree"]
WITHOUT = ["scaled_svc", "perceptron", "logistic"]
REGRESSING = ["ridge", "deeper_tree", "lasso"], ["neighbors", "forest", "tree"]


def _members(by_name: dict[str, Any], names: list[str]) -> list[tuple[str, Any]]:
    """Gives each member the seed 0, as Go's have."""
    members = [clone(by_name[name]) for name in names]
    for member in members:
        member.set_params(**{key: 0 for key in member.get_params() if key.endswith("random_state")})
    return [(f"member{i}", member) for i, member in enumerate(members)]


counterparts(
    __name__,
    VotingClassifier=VotingClassifier(_members(CLASSIFIERS, ["logistic", "tree"])),
    VotingRegressor=VotingRegressor(_members(REGRESSORS, ["ridge", "tree"])),
    StackingClassifier=StackingClassifier(_members(CLASSIFIERS, ["logistic", "tree"])),
    StackingRegressor=StackingRegressor(_members(REGRESSORS, ["ridge", "tree"])),
)


def _fit(case: Case, model: Any) -> Any:
    """Fits the model and asks for its predictions. Returns the samples that they are for."""
    y: Any
    x, y = problem(case, large=(50_000, 50))
    if is_classifier(model):
        y = 3 * (np.argsort(np.argsort(y)) * case.pick(2, 3) // len(x)) - 2
    query = case.rng.permuted(x, axis=0)[: None if case.benchmark else 10]
    case.give(x=x, y=y, query=query)
    case.time("fit", lambda: model.set_params(n_jobs=case.jobs).fit(x, y))
    case.want(predicted=case.time("predict", lambda: model.predict(query)))
    if hasattr(model, "predict_proba"):
        proba = model.predict_proba(query)
        case.want(proba=proba)
        # A logistic regression magnifies rounding, so measure how far scikit-learn's own answer moves.
        nudges = [1 + 2e-16 * case.rng.normal(size=x.shape) for _ in range(0 if case.benchmark else 6)]
        refits = [clone(model).fit(x * nudge, y).predict_proba(query) for nudge in nudges]
        case.give(wobble=max((abs(other - proba).max() / proba.max() for other in refits), default=0.0))
    return query


def _says(case: Case, names: list[str]) -> Any:
    return case.option("says", None, case.rng.integers(1, 4, len(names)).astype(float))


def _stacking(case: Case) -> dict[str, Any]:
    splits = case.option("cv", None, 3)
    return {
        "cv": splits and KFold(splits, shuffle=True, random_state=1),
        "passthrough": case.option("passthrough", False, True),
    }


@operation(["sklearn.ensemble.VotingClassifier"], fixtures=6)
def voting_classifier(case: Case) -> None:
    soft = case.option("soft", True, False)
    names = case.option("members", *WITH_PROBABILITIES, *([] if soft else [WITHOUT]))
    model = VotingClassifier(
        _members(CLASSIFIERS, names), voting="soft" if soft else "hard", weights=_says(case, names)
    )
    _fit(case, model)


@operation(["sklearn.ensemble.VotingRegressor"], fixtures=4)
def voting_regressor(case: Case) -> None:
    names = case.option("members", *REGRESSING)
    _fit(case, VotingRegressor(_members(REGRESSORS, names), weights=_says(case, names)))


@operation(["sklearn.ensemble.StackingClassifier"], fixtures=8)
def stacking_classifier(case: Case) -> None:
    model = StackingClassifier(
        _members(CLASSIFIERS, case.option("members", *WITH_PROBABILITIES, WITHOUT)),
        CLASSIFIERS.get(case.option("final", "default", "gaussian")),
        stack_method=case.option("method", "auto", "auto", "predict"),
        **_stacking(case),
    )
    query = _fit(case, model)
    case.want(features=model.transform(query))


@operation(["sklearn.ensemble.StackingRegressor"], fixtures=4)
def stacking_regressor(case: Case) -> None:
    members = _members(REGRESSORS, case.option("members", *REGRESSING))
    model = StackingRegressor(
        members, REGRESSORS.get(case.option("final", "default", "lasso")), **_stacking(case)
    )
    query = _fit(case, model)
    case.want(features=model.transform(query))
