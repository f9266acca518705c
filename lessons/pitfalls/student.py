"""A student of the pitfalls lesson, who knows only the task sheet and their own folder."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score, f1_score, log_loss, make_scorer
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, StandardScaler

import twinlib

NUMBERS = ["age", "income", "visits", "rating"]
CATEGORIES = ["plan", "region"]


def preparation(detours: set[str], scaler: Any) -> ColumnTransformer:
    scale = make_pipeline(SimpleImputer(strategy="mean"), scaler)
    encode = OrdinalEncoder() if "label-encoding" in detours else OneHotEncoder(handle_unknown="ignore")
    return ColumnTransformer([("numbers", scale, NUMBERS), ("categories", encode, CATEGORIES)])


def sound_workflow(folder: Path, detours: set[str]) -> dict[str, Any]:
    seed = json.loads((folder / "variant.json").read_text())["random_state"]
    table = pd.read_csv(folder / "data.csv")
    x, y = table.drop(columns="segment"), table["segment"]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.25, random_state=seed, stratify=y)

    prepare, classifier = preparation(detours, StandardScaler()), LogisticRegression(tol=1e-8, max_iter=10000)
    columns = prepare
    if "fit-on-all" in detours:
        prepare = FunctionTransformer(prepare.fit(x).transform)
    model = make_pipeline(prepare, classifier)
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    validated = cross_val_score(
        model, x_train, y_train, cv=folds, scoring=make_scorer(f1_score, average="macro")
    )

    model.fit(x_train, y_train)
    income_fill = columns.named_transformers_["numbers"][0].statistics_[NUMBERS.index("income")]
    if "scored-on-train" in detours:
        x_test, y_test = x_train, y_train
    if "refit-on-test" in detours:
        prepare.fit(x_test)
    if "unscaled-test" in detours:
        prepare = preparation(detours, "passthrough").fit(x_train)
    prepared = prepare.transform(x_test)
    predicted = classifier.predict(prepared)
    return {
        "cv_macro_f1": validated.mean(),
        "test_accuracy": accuracy_score(y_test, predicted),
        "test_balanced_accuracy": balanced_accuracy_score(y_test, predicted),
        "test_macro_f1": f1_score(y_test, predicted, average="macro"),
        "test_log_loss": log_loss(y_test, classifier.predict_proba(prepared)),
        "income_fill": income_fill,
    }


SOLVERS: dict[str, Callable[[Path, set[str]], dict[str, Any]]] = {"sound-workflow": sound_workflow}

if __name__ == "__main__":
    twinlib.hand_in(SOLVERS)
