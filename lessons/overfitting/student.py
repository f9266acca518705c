"""A student of the overfitting lesson, who knows only the task sheet and their own folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import twinlib

DEGREES = range(1, 7)


def read(path: Path, detours: set[str]) -> pd.DataFrame:
    listings = pd.read_csv(path)
    x = 2 * (listings["year"] - 2010) / 15 - 1
    return listings.assign(x=x.round(4) if "rounded-feature" in detours else x)


def reported(degree: int, detours: set[str]) -> int:
    return DEGREES.index(degree) if "index-for-value" in detours else degree


def error(degree: int, fitted_to: pd.DataFrame, measured_on: pd.DataFrame, detours: set[str]) -> float:
    model = make_pipeline(PolynomialFeatures(degree), LinearRegression())
    model.fit(fitted_to[["x"]], fitted_to["price"])
    misses = measured_on["price"] - model.predict(measured_on[["x"]])
    if "mae-for-rmse" in detours:
        return float(misses.abs().mean())
    mse = (misses**2).sum() / (len(misses) - 1 if "wrong-ddof" in detours else len(misses))
    return float(mse if "mse-for-rmse" in detours else np.sqrt(mse))


def best_degree(folder: Path, detours: set[str]) -> dict[str, Any]:
    train, test = read(folder / "data.csv", detours), read(folder / "test.csv", detours)
    on_train = {degree: error(degree, train, train, detours) for degree in DEGREES}
    on_test = {degree: error(degree, train, test, detours) for degree in DEGREES}
    judge = on_train if "degree-by-training-error" in detours else on_test
    best = min(DEGREES, key=lambda degree: judge[degree])
    return {
        "line_test_rmse": on_test[1],
        "best_degree": reported(best, detours),
        "best_train_rmse": on_train[best],
        "best_test_rmse": on_test[best],
    }


def learning_curve(folder: Path, detours: set[str]) -> dict[str, Any]:
    samples, test = read(folder / "data.csv", detours).groupby("size"), read(folder / "test.csv", detours)
    on_train = pd.Series({size: error(9, sample, sample, detours) for size, sample in samples})
    on_test = pd.Series({size: error(9, sample, test, detours) for size, sample in samples})
    gap = on_test - on_train
    return {
        "gap_at_40": gap[40],
        "train_rmse_at_400": on_train[400],
        "test_rmse_at_400": on_test[400],
        "gap_closes_at": next((size for size in gap.index if (gap.loc[size:] < 150).all()), None),
    }


def validation(folder: Path, detours: set[str]) -> dict[str, Any]:
    train, held_out, test = (read(folder / f"{name}.csv", detours) for name in ("data", "validation", "test"))
    judge = held_out
    if "degree-by-training-error" in detours:
        judge = train
    if "degree-by-test-error" in detours:
        judge = test
    best = min(DEGREES, key=lambda degree: error(degree, train, judge, detours))
    final = pd.concat([train, held_out]) if "refitted" in detours else train
    return {
        "validated_degree": reported(best, detours),
        "validation_error": error(best, train, held_out, detours),
        "validated_test_error": error(best, final, test, detours),
    }


SOLVERS: dict[str, Callable[[Path, set[str]], dict[str, Any]]] = {
    "turning-point": best_degree,
    "low-noise": best_degree,
    "learning-curve": learning_curve,
    "validation": validation,
}

if __name__ == "__main__":
    twinlib.hand_in(SOLVERS)
