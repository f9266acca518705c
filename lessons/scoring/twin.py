"""The scoring lesson on real NumPy, pandas and scikit-learn."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import LabelEncoder, StandardScaler

import twinlib

# The range of whole numbers drawn, their divisor, and the effect on merit.
FEATURES = {
    "account": (-1, 2, 1, 0.6),
    "duration": (4, 72, 100, -2.5),
    "credit_history": (0, 4, 1, 0.4),
    "amount": (100, 9200, 10000, -0.8),
    "savings": (0, 4, 1, 0.1),
    "employment": (0, 4, 1, 0.35),
    "guarantors": (0, 1, 1, -0.5),
    "residence": (1, 4, 1, 0),
    "age": (19, 75, 100, 0.8),
    "credits_number": (1, 4, 1, -0.45),
    "job": (0, 3, 1, 0.1),
    "maintenance_people": (1, 2, 1, 0),
    "telephone": (0, 1, 1, 0.2),
    "foreign": (0, 1, 1, -0.9),
    "real_estate": (0, 1, 1, 0.9),
    "life_insurance": (0, 1, 1, 0.2),
    "car": (0, 1, 1, 0.8),
    "housing_rent": (0, 1, 1, -0.9),
    "sex": (0, 1, 1, 0),
}
# The share of the applications, and the effect on merit.
PURPOSES = {
    "business": (0.10, 0),
    "car_new": (0.24, -2),
    "car_used": (0.10, 3),
    "domestic_appliances": (0.03, 0),
    "education": (0.05, -2),
    "furniture": (0.18, 0),
    "others": (0.03, 1),
    "repairs": (0.03, -1),
    "retraining": (0.02, 1.5),
    "television": (0.22, 1.5),
}
THRESHOLDS = [k / 20 for k in range(21)]
SPARSE_ALPHAS = [0.001, 0.003, 0.01, 0.03, 0.1]
FAMILIES = {
    "ridge": (Ridge(), [1.0, 10.0, 100.0, 1000.0, 10000.0]),
    "lasso": (Lasso(tol=1e-10, max_iter=100), SPARSE_ALPHAS),
    "elastic_net": (ElasticNet(tol=1e-10, max_iter=100), SPARSE_ALPHAS),
}


def theory(r: twinlib.Run) -> None:
    r.step("theory")
    score = np.dot([0.1, -0.2, 0.5, -1.1, 0], [1, 0, 0, 1, 1]) + 0.35
    r.record("score", score)
    r.record("prediction", int(np.sign(score)))
    weights, bias = np.array([-1.0, 2.0]), 0.5
    line = r.table("line", "x1", "x2")
    for x1 in (0, 1):
        line.add(x1, -(bias + weights[0] * x1) / weights[1])
    sides = r.table("sides", "side", "score", "class")
    for side, point in {"above": (0, 0.25), "below": (1, -0.25)}.items():
        score = weights @ np.array(point) + bias
        sides.add(side, score, int(np.sign(score)))


def generate(seed: int, n: int = 600) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    shares, effects = np.array(list(PURPOSES.values())).T
    chosen = rng.choice(len(PURPOSES), n, p=shares)
    merit, table = effects[chosen] + rng.normal(0, 1.8, n), pd.DataFrame()
    for name, (low, high, divisor, effect) in FEATURES.items():
        table[name] = rng.integers(low, high + 1, n) / divisor
        merit += effect * table[name].to_numpy()
    return table.assign(
        purpose=np.array(list(PURPOSES))[chosen], target=(merit > np.median(merit)).astype(int)
    )


def read(path: str, encoding: str) -> pd.DataFrame:
    """Reads a clean file. Untidy ones are the business of the Go reader."""
    if path.lower().endswith((".xls", ".xlsx")):
        table = pd.read_excel(path)
    else:
        table = pd.read_csv(path, encoding=encoding or None)
    return table[[*FEATURES, "purpose", "target"]].astype(dict.fromkeys(FEATURES, float))


def scaled(model: Any) -> Pipeline:
    return Pipeline([("scale", StandardScaler()), ("model", model)])


def scores_at(truth: Any, outputs: np.ndarray, threshold: float) -> list[float]:
    granted = (outputs > threshold).astype(int)
    return list(
        metrics.precision_recall_fscore_support(truth, granted, average="binary", zero_division=0)[:3]
    )


def f1_at_half(model: Any, x: Any, truth: Any) -> float:
    return scores_at(truth, model.predict(x), 0.5)[2]


def rmse(truth: Any, outputs: np.ndarray) -> float:
    return float(np.sqrt(metrics.mean_squared_error(truth, outputs)))


def report(r: twinlib.Run, name: str, table: pd.DataFrame, random_state: int) -> tuple[Any, np.ndarray]:
    r.step(name.replace("_", "-"))
    x = table.drop(columns="target")
    x_train, x_test, y_train, y_test = train_test_split(
        x, table.target, test_size=0.3, random_state=random_state
    )
    model = scaled(LinearRegression()).fit(x_train, y_train)
    outputs = model.predict(x_test)
    r.table(f"{name}_design", "count", "value").add("features", x.shape[1]).add("rank", model[-1].rank_)
    values = [
        metrics.accuracy_score(y_test, outputs > 0.5),
        *scores_at(y_test, outputs, 0.5),
        rmse(y_test, outputs),
    ]
    r.frame(name, pd.DataFrame({"score": ["accuracy", "precision", "recall", "f1", "rmse"], "value": values}))
    refused, granted = metrics.confusion_matrix(y_test, outputs > 0.5, labels=[0, 1])
    r.table(f"{name}_confusion", "truth", "said_refused", "said_granted").add("refused", *refused).add(
        "granted", *granted
    )
    return model[-1], outputs


def analyse(
    r: twinlib.Run, data: str = "", encoding: str = "", seed: int = 42, random_state: int = 0
) -> None:
    theory(r)

    r.step("data")
    table = read(data, encoding) if data else generate(seed)
    r.data("applications", table)
    r.record("purposes", table.purpose.nunique())

    r.step("split")
    train, test = train_test_split(table, test_size=0.3, random_state=random_state)
    r.data("train", train)
    r.data("test", test)
    classes = r.table("classes", "part", "refused", "granted")
    for name, part in (("all", table), ("train", train), ("test", test)):
        classes.add(name, *np.bincount(part.target, minlength=2))

    outputs = {}
    model, outputs["without_purpose"] = report(
        r, "without_purpose", table.drop(columns="purpose"), random_state
    )
    r.frame(
        "weights",
        pd.DataFrame({"feature": list(FEATURES), "weight": model.coef_}).sort_values("weight", kind="stable"),
    )
    _, outputs["one_hot"] = report(r, "one_hot", pd.get_dummies(table, columns=["purpose"]), random_state)
    numbered = table.assign(purpose=LabelEncoder().fit_transform(table.purpose))
    _, outputs["label_encoded"] = report(r, "label_encoded", numbered, random_state)

    r.step("thresholds")
    curves = {
        name: [[t, *scores_at(test.target, output, t)] for t in THRESHOLDS]
        for name, output in outputs.items()
    }
    r.frame(
        "thresholds",
        pd.DataFrame(curves["without_purpose"], columns=["threshold", "precision", "recall", "f1"]),
    )
    best = r.table("best_thresholds", "design", "threshold", "f1")
    for name, curve in curves.items():
        threshold, _, _, f1 = max(curve, key=lambda row: row[3])
        best.add(name, threshold, f1)

    r.step("regularisation")
    folds, x_train, x_test = (
        KFold(5, shuffle=True, random_state=random_state),
        train[list(FEATURES)],
        test[list(FEATURES)],
    )
    for name, (model, alphas) in FAMILIES.items():
        search = GridSearchCV(scaled(model), {"model__alpha": alphas}, scoring=f1_at_half, cv=folds).fit(
            x_train, train.target
        )
        r.frame(
            f"{name}_search", pd.DataFrame({"alpha": alphas, "cv_f1": search.cv_results_["mean_test_score"]})
        )
        r.record(f"{name}_alpha", alphas[search.best_index_])
        r.record(f"{name}_f1", f1_at_half(search, x_test, test.target))
        r.record(f"{name}_rmse", rmse(test.target, search.predict(x_test)))


if __name__ == "__main__":
    twinlib.main("scoring", analyse)
