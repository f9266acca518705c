"""A student of the scoring lesson, who knows only the task sheet and their own folder."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge
from sklearn.metrics import (
    accuracy_score,
    f1_score,
    make_scorer,
    mean_squared_error,
    precision_score,
    recall_score,
)
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import twinlib


class Loans:
    """A student's applications, split in two."""

    def __init__(self, folder: Path, detours: set[str]) -> None:
        self.detours = detours
        self.seed = json.loads((folder / "variant.json").read_text())["random_state"]
        table = pd.read_csv(folder / "data.csv")
        self.x, y = table.drop(columns=["purpose", "target"]), table["target"]
        self.x_train, self.x_test, self.y_train, self.y_test = train_test_split(
            self.x, y, test_size=0.3, random_state=self.seed
        )

    def pipeline(self, model: Any) -> Pipeline:
        scale = StandardScaler()
        if "unscaled" in self.detours:
            scale = FunctionTransformer()
        if "fit-on-all" in self.detours:
            scale = FunctionTransformer(scale.fit(self.x).transform)
        return Pipeline([("scale", scale), ("model", model)])

    def fit(self, model: Any) -> Pipeline:
        return self.pipeline(model).fit(self.x_train, self.y_train)

    def account_mean(self) -> float:
        seen = self.x if "fit-on-all" in self.detours else self.x_train
        return float(seen["account"].mean())

    def reported(self, candidates: list[float], best: float) -> float:
        return candidates.index(best) if "index-for-value" in self.detours else best

    def tune(self, model: Any, alphas: list[float]) -> float:
        if "tuned-on-test" in self.detours:
            return max(alphas, key=lambda alpha: self.measure(self.fit(model.set_params(alpha=alpha)))["f1"])
        f1 = make_scorer(lambda y, output: f1_score(y, output > 0.5))
        search = GridSearchCV(
            self.pipeline(model),
            {"model__alpha": alphas},
            scoring=None if "tuned-for-r2" in self.detours else f1,
            cv=KFold(5, shuffle=True, random_state=self.seed),
            refit=False,
        )
        return search.fit(self.x_train, self.y_train).best_params_["model__alpha"]

    def measure(self, model: Pipeline, threshold: float = 0.5) -> dict[str, float]:
        x, y = (
            (self.x_train, self.y_train) if "scored-on-train" in self.detours else (self.x_test, self.y_test)
        )
        if "refit-on-test" in self.detours:
            model["scale"].fit(x)
        output = model.predict(x)
        granted = (output > threshold).astype(int)
        return {
            "accuracy": accuracy_score(y, granted),
            "precision": precision_score(y, granted),
            "recall": recall_score(y, granted),
            "f1": f1_score(y, granted),
            "rmse": np.sqrt(mean_squared_error(y, output)),
        }


def classifier(folder: Path, detours: set[str]) -> dict[str, Any]:
    loans = Loans(folder, detours)
    model = loans.fit(LinearRegression())
    weight = model["model"].coef_[0]
    return {**loans.measure(model), "account_weight": weight, "account_mean": loans.account_mean()}


def weights(folder: Path, detours: set[str]) -> dict[str, Any]:
    loans = Loans(folder, detours)
    ranked = pd.Series(loans.fit(LinearRegression())["model"].coef_, loans.x_train.columns).sort_values()
    return {
        "lowest_feature": ranked.index[0],
        "lowest_weight": ranked.iloc[0],
        "highest_feature": ranked.index[-1],
        "highest_weight": ranked.iloc[-1],
        "account_mean": loans.account_mean(),
    }


def threshold(folder: Path, detours: set[str]) -> dict[str, Any]:
    loans = Loans(folder, detours)
    model = loans.fit(LinearRegression())
    scores = {threshold: loans.measure(model, threshold) for threshold in np.linspace(0, 1, 21)}
    aim = "accuracy" if "threshold-by-accuracy" in detours else "f1"
    best = max(scores, key=lambda threshold: scores[threshold][aim])
    asked = {name: scores[best][name] for name in ("precision", "recall", "f1", "rmse")}
    return {"best_threshold": loans.reported(list(scores), best), **asked}


def regularisation(folder: Path, detours: set[str]) -> dict[str, Any]:
    loans = Loans(folder, detours)
    small = [0.001, 0.003, 0.01, 0.03, 0.1]
    answers: dict[str, Any] = {}
    for name, model, alphas in [
        ("ridge", Ridge(), [1.0, 10.0, 100.0, 1000.0, 10000.0]),
        ("lasso", Lasso(tol=1e-10, max_iter=100), small),
        ("elastic_net", ElasticNet(tol=1e-10, max_iter=100), small),
    ]:
        alpha = loans.tune(model, alphas)
        answers[f"{name}_alpha"] = loans.reported(alphas, alpha)
        scores = loans.measure(loans.fit(model.set_params(alpha=alpha)))
        answers[f"{name}_f1"] = scores["f1"]
        answers[f"{name}_rmse"] = scores["rmse"]
    return answers


SOLVERS: dict[str, Callable[[Path, set[str]], dict[str, Any]]] = {
    "classifier": classifier,
    "weights": weights,
    "threshold": threshold,
    "regularisation": regularisation,
}

if __name__ == "__main__":
    twinlib.hand_in(SOLVERS)
