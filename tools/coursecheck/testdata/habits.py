"""Has a lesson's model student solve exercises with habits that any student may have.

A habit replaces scikit-learn names in student.py, so it is written once for all lessons, and apart
from the Go that it tests. A name that is no habit goes to the student as one of its own detours.

`habits.py JOBS` reads the jobs that students_test.go writes, and prints the solutions to each.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd
from sklearn import metrics, model_selection, preprocessing

# A habit gives, for each name that it concerns, a function from the usual object to its replacement.
Habit = dict[str, Callable[[Any], Any]]

FOLDS = "KFold StratifiedKFold"
SCORES = "precision_score recall_score f1_score"
MODELS = "LogisticRegression LinearRegression Ridge Lasso ElasticNet"


def wrapping(names: str, replace: Callable[[Any], Any]) -> Habit:
    return dict.fromkeys(names.split(), replace)


def using(names: str, other: Any) -> Habit:
    return wrapping(names, lambda _: other)


def passing(names: str, **settings: Any) -> Habit:
    return wrapping(names, lambda usual: lambda *args, **given: usual(*args, **{**given, **settings}))


def reading(change: Callable[[pd.DataFrame], pd.DataFrame]) -> Habit:
    return wrapping("read_csv", lambda usual: lambda path: change(usual(path)))


def seeded(seed: int) -> Habit:
    return passing(f"train_test_split {FOLDS}", random_state=seed)


def averaged(average: str) -> Habit:
    return passing(SCORES, average=average)


def splits(count: int) -> Habit:
    return wrapping(FOLDS, lambda usual: lambda _, **given: usual(count, **given))


def fed(change: Callable[[Any], Any]) -> Habit:
    """Changes the features on their way into a model."""

    def subclass(usual: Any) -> Any:
        def changed(method: str) -> Any:
            return lambda self, x, *y: getattr(usual, method)(self, change(x), *y)

        methods = [method for method in ("fit", "predict", "predict_proba") if hasattr(usual, method)]
        renamed = {method: changed(method) for method in methods}
        for method, function in renamed.items():
            function.__name__ = method  # Scorers look a method up by this name.
        return type(usual.__name__, (usual,), renamed)

    return wrapping(MODELS, subclass)


class SampleScaler(preprocessing.StandardScaler):
    def fit(self, x: Any, y: Any = None) -> SampleScaler:
        super().fit(x)
        self.scale_ = pd.DataFrame(x).std().to_numpy()
        return self


class RoundingScaler(preprocessing.StandardScaler):
    def transform(self, x: Any) -> Any:
        return super().transform(x).round(4)


HARMLESS: dict[str, Habit] = {
    "sample-deviation": using("StandardScaler", SampleScaler),
    "rounded-scaling": using("StandardScaler", RoundingScaler),
    "rounded-feature": {},  # Each student.py rounds the feature that it computes.
    "float32": {
        **reading(lambda table: table.astype(dict.fromkeys(table.select_dtypes(float), np.float32))),
        **fed(lambda x: x.astype(np.float32)),
    },
}

# The common slips, under the names that the key gives them.
COMMON: dict[str, Habit] = {
    "random-state-42": seeded(42),
    "random-state-0": seeded(0),
    "default-test-size": passing("train_test_split", test_size=None),
    "no-stratify": passing("train_test_split", stratify=None),
    "stratified": wrapping("train_test_split", lambda usual: lambda x, y, **k: usual(x, y, stratify=y, **k)),
    "unshuffled-folds": passing(FOLDS, shuffle=False, random_state=None),
    "default-strategy": wrapping(
        "SimpleImputer",
        lambda usual: lambda strategy: usual() if strategy == "median" else usual(strategy=strategy),
    ),
    "drop-first": passing("OneHotEncoder", drop="first"),
    "default-c": passing("LogisticRegression", C=1),
    "default-tol": passing("LogisticRegression Lasso ElasticNet", tol=1e-4),
    "precision-recall-swapped": wrapping(SCORES, lambda usual: lambda y, said, **k: usual(said, y, **k)),
    "accuracy-for-f1": using("f1_score", lambda y, said, **_: metrics.accuracy_score(y, said)),
    "weighted-average": averaged("weighted"),
    "macro-average": averaged("macro"),
    "micro-average": averaged("micro"),
    "log-loss-of-labels": using("log_loss", lambda y, chance: metrics.log_loss(y, chance > 0.5)),
    "negative-log-loss": using("log_loss", lambda y, chance: -metrics.log_loss(y, chance)),
}

# Slips that no key lists, and that must never be taken for one that is.
UNLISTED: dict[str, Habit] = {
    "random-state-1": seeded(1),
    "folds-of-seed-42": passing(FOLDS, random_state=42),
    "test-size-0.2": passing("train_test_split", test_size=0.2),
    "three-folds": splits(3),
    "ten-folds": splits(10),
    "plain-folds": using("StratifiedKFold", model_selection.KFold),
    "min-max-scaler": using("StandardScaler", preprocessing.MinMaxScaler),
    "robust-scaler": using("StandardScaler", preprocessing.RobustScaler),
    "commonest-fill": passing("SimpleImputer", strategy="most_frequent"),
    "missing-indicators": passing("SimpleImputer", add_indicator=True),
    "c-5": passing("LogisticRegression", C=5),
    "c-100": passing("LogisticRegression", C=100),
    "balanced": passing("LogisticRegression", class_weight="balanced"),
    "liblinear": passing("LogisticRegression", solver="liblinear"),
    "fifteen-steps": passing("LogisticRegression", max_iter=15),
    "no-intercept": passing(MODELS, fit_intercept=False),
    "l1-ratio": passing("ElasticNet", l1_ratio=0.8),
    "degree-too-high": wrapping("PolynomialFeatures", lambda usual: lambda degree: usual(degree + 1)),
    "last-feature-dropped": fed(lambda x: x[:, :-1]),
    "negative-class": passing(SCORES, pos_label=0),
    "f2": using("f1_score", lambda y, said, **k: metrics.fbeta_score(y, said, beta=2, **k)),
    "median-error": using("mean_absolute_error", metrics.median_absolute_error),
    "explained-variance": using("r2_score", metrics.explained_variance_score),
    "first-row-skipped": reading(lambda table: table.iloc[1:]),
    "gaps-dropped": reading(lambda table: table.dropna()),
    "rounded-table": reading(lambda table: table.round(1)),
}


def solutions(student: Any, job: dict[str, Any]) -> Iterator[dict[str, Any]]:
    def replacements(habit: Habit) -> list[Any]:
        owners = {name: pd if name == "read_csv" else student for name in habit}
        return [
            mock.patch.object(owner, name, habit[name](getattr(owner, name)))
            for name, owner in owners.items()
            if hasattr(owner, name)
        ]

    def solve(kind: str, way: list[str], count: int) -> Iterator[dict[str, Any]]:
        habits = {**HARMLESS, **COMMON, **UNLISTED}
        patches = [patch for name in way for patch in replacements(habits.get(name, {}))]
        if way and not patches and not any(f'"{name}"' in Path(student.__file__).read_text() for name in way):
            if kind == "listed":
                raise LookupError(f"neither student.py nor a habit knows the detour {way[0]}")
            return
        with contextlib.ExitStack() as stack:
            for patch in patches:
                stack.enter_context(patch)
            for position, folder in enumerate(job["folders"][:count]):
                try:
                    answers = student.SOLVERS[job["exercise"]](Path(folder), set(way))
                except ValueError:
                    if kind == "unlisted":  # scikit-learn refuses it, so no student would hand it in.
                        return
                    raise
                plain = {name: np.asarray(value).item() for name, value in answers.items()}
                yield {"kind": kind, "way": way, "student": position, "answers": plain}

    yield from solve("sheet", [], len(job["folders"]))
    for name in HARMLESS:
        yield from solve("harmless", [name], job["styled"])
    for way in job["ways"]:
        yield from solve("listed", way, job["detoured"])
    for name in list(UNLISTED)[job["unlisted_from"] :: job["unlisted_step"]]:
        yield from solve("unlisted", [name], job["detoured"])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    student = importlib.import_module("student")
    print(json.dumps([list(solutions(student, job)) for job in json.loads(Path(sys.argv[1]).read_text())]))
