"""A student of the fraud lesson, who knows only the task sheet and their own folder."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score, log_loss, make_scorer, precision_score, recall_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_validate, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, StandardScaler

import twinlib

NUMBERS = ["price", "year", "memory_gb", "account_age", "deviation", "price_known"]
CATEGORIES = ["model", "condition"]
GROUP = ["model", "year"]


class TypicalPrice(TransformerMixin, BaseEstimator):
    def __init__(self, detours: set[str]) -> None:
        self.detours = detours

    def fit(self, known: pd.DataFrame, y: Any = None) -> TypicalPrice:
        self.medians_ = known.groupby(GROUP)["price"].median().rename("median")
        self.overall_ = known["price"].median()
        return self

    def transform(self, part: pd.DataFrame) -> pd.DataFrame:
        typical = part.join(self.medians_, on=GROUP)["median"].fillna(self.overall_)
        deviation = np.log(part["price"] / typical)
        if "signed-deviation" not in self.detours:
            deviation = np.abs(deviation)
        if "rounded-feature" in self.detours:
            deviation = deviation.round(4)
        return part.assign(typical=typical, deviation=deviation)


class GroupSize(TransformerMixin, BaseEstimator):
    def __init__(self, how: str = "size") -> None:
        self.how = how

    def fit(self, known: pd.DataFrame, y: Any = None) -> GroupSize:
        self.sizes_ = known.groupby(GROUP)["price"].agg(self.how).rename("size")
        return self

    def transform(self, part: pd.DataFrame) -> pd.DataFrame:
        return part.assign(group_size=part.join(self.sizes_, on=GROUP)["size"].fillna(0))


class Project:
    """A student's listings: cleaned, split and given their features."""

    def __init__(self, folder: Path, detours: set[str]) -> None:
        seed = json.loads((folder / "variant.json").read_text())["random_state"]
        table = pd.read_csv(folder / "data.csv")
        table["memory_gb"] = pd.to_numeric(table["memory_gb"].str.replace(" ГБ", ""))
        if "duplicates-kept" not in detours:
            table = table.drop_duplicates()
        table = table.assign(price_known=table["price"].notna().astype(int))

        train, test = train_test_split(table, test_size=0.25, random_state=seed, stratify=table["fraud"])
        features = make_pipeline(
            TypicalPrice(detours), GroupSize("count" if "count-for-size" in detours else "size")
        )
        features.fit(table if "groups-on-all" in detours else train)

        self.train, self.test = features.transform(train), features.transform(test)
        self.folds = StratifiedKFold(5, shuffle=True, random_state=seed)
        self.detours, self.target = detours, "fraud"
        self.tol = 1e-8 if "tol=1e-8" in (folder / "task.html").read_text(encoding="utf-8") else 1e-4

    def encoder(self, categories: list[str]) -> Any:
        fill = SimpleImputer(strategy="most_frequent")
        if "label-encoding" in self.detours:
            return make_pipeline(fill, OrdinalEncoder())
        if "gaps-as-zeros" in self.detours:
            names = pd.get_dummies(self.train[categories], columns=categories).columns
            return FunctionTransformer(
                lambda rows: pd.get_dummies(rows, columns=categories, dtype=float).reindex(
                    columns=names, fill_value=0
                )
            )
        return make_pipeline(fill, OneHotEncoder(handle_unknown="ignore"))

    def pipeline(
        self, numbers: list[str] = NUMBERS, categories: list[str] = CATEGORIES, c: float = 10
    ) -> Pipeline:
        if "leaked-column" in self.detours:
            numbers = [*numbers, "complaints"]
        scale = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        prepare = ColumnTransformer(
            [("numbers", scale, numbers), ("categories", self.encoder(categories), categories)]
        )
        self.columns = prepare
        if "fit-on-all" in self.detours:
            prepare = FunctionTransformer(prepare.fit(pd.concat([self.train, self.test])).transform)
        if "typical-per-fold" in self.detours:
            prepare = make_pipeline(TypicalPrice(self.detours), prepare)
        if "size-per-fold" in self.detours:
            prepare = make_pipeline(GroupSize(), prepare)
        return make_pipeline(prepare, LogisticRegression(C=c, tol=self.tol, max_iter=10000))

    def validate(self, model: Pipeline, **scoring: Any) -> list[float]:
        """Returns the folds' mean of each score."""
        x, y = self.train, self.train[self.target]
        folds = cross_validate(model, x, y, cv=self.folds, scoring=scoring, error_score="raise")
        means = {name: folds[f"test_{name}"].mean() for name in scoring}
        if "pooled-f1" in self.detours:
            means["f1"] = f1_score(y, cross_val_predict(model, x, y, cv=self.folds))
        return list(means.values())

    def price_fill(self, model: Pipeline) -> float:
        model.fit(self.train, self.train[self.target])
        return float(self.columns.named_transformers_["numbers"][0].statistics_[0])

    def final_test(self, model: Pipeline) -> tuple[pd.Series[bool], np.ndarray]:
        """Returns the truth, and the model's probability of it."""
        model.fit(self.train, self.train[self.target])
        judged = self.train if "scored-on-train" in self.detours else self.test
        prepare = model[0].fit_transform if "refit-on-test" in self.detours else model[0].transform
        return judged[self.target] == 1, model[-1].predict_proba(prepare(judged))[:, 1]


def final_model(folder: Path, detours: set[str]) -> dict[str, Any]:
    project = Project(folder, detours)
    model = project.pipeline()
    [validated] = project.validate(model, f1=make_scorer(f1_score))
    fraud, chance = project.final_test(model)
    return {
        "cv_f1": validated,
        "test_f1": f1_score(fraud, chance > 0.5),
        "test_precision": precision_score(fraud, chance > 0.5),
        "test_recall": recall_score(fraud, chance > 0.5),
        "test_log_loss": log_loss(fraud, chance),
        "price_fill": project.price_fill(model),
    }


def thresholds(folder: Path, detours: set[str]) -> dict[str, Any]:
    project = Project(folder, detours)
    model = project.pipeline()
    fraud, chance = project.final_test(model)
    answers = {}
    for percent in (30, 50, 70):
        flagged = chance >= percent / 100
        answers[f"f1_at_{percent}"] = f1_score(fraud, flagged)
        answers[f"precision_at_{percent}"] = precision_score(fraud, flagged)
        answers[f"recall_at_{percent}"] = recall_score(fraud, flagged)
        answers[f"missed_at_{percent}"] = (fraud & ~flagged).sum()
        answers[f"false_alarms_at_{percent}"] = (~fraud & flagged).sum()
    return {**answers, "test_log_loss": log_loss(fraud, chance), "price_fill": project.price_fill(model)}


def group_size(folder: Path, detours: set[str]) -> dict[str, Any]:
    project = Project(folder, detours)
    f1, loss = make_scorer(f1_score), make_scorer(log_loss, response_method="predict_proba")
    [before] = project.validate(project.pipeline(), f1=f1)
    after, loss_after = project.validate(project.pipeline([*NUMBERS, "group_size"]), f1=f1, loss=loss)
    return {
        "mean_group_size": project.train["group_size"].mean(),
        "cv_f1_before": before,
        "cv_f1_after": after,
        "cv_log_loss_after": loss_after,
    }


def above_typical(folder: Path, detours: set[str]) -> dict[str, Any]:
    def with_target(part: pd.DataFrame) -> pd.DataFrame:
        if "kept-unpriced" not in detours:
            part = part.dropna(subset="price")
        above = part["price"].ge if "ties-are-above" in detours else part["price"].gt
        return part.assign(above=above(part["typical"]).astype(int))

    project = Project(folder, detours)
    project.train, project.test, project.target = (
        with_target(project.train),
        with_target(project.test),
        "above",
    )
    numbers = ["year", "account_age", "price"] if "price-as-feature" in detours else ["year", "account_age"]
    model = project.pipeline(numbers, [*CATEGORIES, "memory_gb"], c=1)
    _, commonest = project.final_test(
        make_pipeline(FunctionTransformer(), DummyClassifier(strategy="most_frequent"))
    )
    above, chance = project.final_test(model)
    return {
        "train_above": project.train["above"].sum(),
        "baseline_accuracy": accuracy_score(above, commonest > 0.5),
        "cv_accuracy": project.validate(model, accuracy="accuracy")[0],
        "test_accuracy": accuracy_score(above, chance > 0.5),
        "test_log_loss": log_loss(above, chance),
    }


SOLVERS: dict[str, Callable[[Path, set[str]], dict[str, Any]]] = {
    "final-model": final_model,
    "thresholds": thresholds,
    "group-size": group_size,
    "above-typical": above_typical,
}

if __name__ == "__main__":
    twinlib.hand_in(SOLVERS)
