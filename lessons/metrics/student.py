"""A student of the metrics lesson, who knows only the task sheet and their own folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import (
    f1_score,
    mean_absolute_error,
    mean_squared_error,
    precision_score,
    r2_score,
    recall_score,
    roc_auc_score,
)

import twinlib


def forecast(days: pd.DataFrame, detours: set[str]) -> dict[str, Any]:
    sales, predicted = days["sales"], 35 - 0.5 * days["temperature"]
    residuals = predicted - sales if "residual-sign" in detours else sales - predicted
    sizes = residuals if "signed-residuals" in detours else residuals.abs()
    mse = mean_squared_error(sales, predicted)
    pair = (predicted, sales) if "r2-arguments-swapped" in detours else (sales, predicted)
    return {
        "mae": mean_absolute_error(sales, predicted),
        "rmse": mse if "mse-for-rmse" in detours else np.sqrt(mse),
        "r2": r2_score(*pair),
        "residual_mean": residuals.mean(),
        "residual_std": residuals.std() if "wrong-ddof" in detours else residuals.std(ddof=0),
        "residual_correlation": sizes.corr(days["temperature"]),
    }


def diagnosis(patients: pd.DataFrame, detours: set[str]) -> dict[str, Any]:
    sick, flagged = patients["sick"] == 1, patients["score"] >= 0.5
    precision, recall = precision_score(sick, flagged), recall_score(sick, flagged)
    return {
        "precision": precision,
        "recall": recall,
        "f1": (precision + recall) / 2 if "arithmetic-f1" in detours else f1_score(sick, flagged),
        "auc": roc_auc_score(sick, flagged if "auc-of-labels" in detours else patients["score"]),
    }


def two_models(folder: Path, detours: set[str]) -> dict[str, Any]:
    days, patients = pd.read_csv(folder / "data.csv"), pd.read_csv(folder / "patients.csv")
    if "rounded-feature" in detours:
        days, patients = days.round(4), patients.round(4)
    return {**forecast(days, detours), **diagnosis(patients, detours)}


SOLVERS: dict[str, Callable[[Path, set[str]], dict[str, Any]]] = {"two-models": two_models}

if __name__ == "__main__":
    twinlib.hand_in(SOLVERS)
