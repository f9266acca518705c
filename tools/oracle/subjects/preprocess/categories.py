"""Transformers of a table, fitted on its first rows and applied to all."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn import preprocessing
from sklearn.impute import SimpleImputer

from ...case import Case
from ...registry import operation

LABELS = np.array(["нове", "добре", "Zeta", "alpha", "10", "9", "é", "a b"], dtype=object)


def _table(case: Case, numbers: bool = True) -> pd.DataFrame:
    """Draws columns of text, ints and floats, with gaps and rare values. The first is text."""
    rows, columns = case.shape(large=(100_000, 20))
    table = {}
    for j in range(columns):
        count = case.pick(8, 1, 2, 4)
        codes = case.rng.choice(count, rows, p=case.rng.dirichlet(np.ones(count)))
        values: Any = LABELS[codes]
        if numbers and j > 0:
            values = case.pick(values, codes * 7 - 5, codes / 2 - 1)
        if values.dtype.kind != "i":
            values[1:][case.rng.random(rows - 1) < case.pick(0.03, 0, 0.3)] = np.nan
        table[f"c{j}"] = values
    case.give(table=pd.DataFrame(table))
    return case.given["table"]


def _train(case: Case, table: pd.DataFrame) -> pd.DataFrame:
    return table[: case.option("train", len(table), len(table) // 2)]


def _categories(case: Case, train: pd.DataFrame) -> Any:
    """Perhaps gives the first column an order of its own, and the others what they would learn."""
    if case.pick(True, False):
        return "auto"
    order = case.rng.permutation(LABELS)
    case.give(order=order)
    return [order, *preprocessing.OrdinalEncoder().fit(train).categories_[1:]]


def _want_encoded(case: Case, encoder: Any, train: pd.DataFrame, table: pd.DataFrame) -> None:
    try:
        case.time("fit", lambda: encoder.fit(train))
        case.want(features=case.time("transform", lambda: encoder.transform(table)))
    except ValueError:
        case.want(refused=True)
    else:
        case.want(names=encoder.get_feature_names_out())


@operation(["sklearn.impute.SimpleImputer"])
def category_imputer(case: Case) -> None:
    fill = case.option("fill_value", None, None, "missing")
    table = _table(case, numbers=fill is None)
    train = _train(case, table)
    imputer = SimpleImputer(strategy="constant" if fill else "most_frequent", fill_value=fill)
    case.time("fit", lambda: imputer.fit(train))
    filled = case.time("transform", lambda: imputer.transform(table))
    case.want(filled=pd.DataFrame(filled, columns=table.columns).astype(table.dtypes))


@operation(["sklearn.preprocessing.OneHotEncoder"], fixtures=20)
def one_hot(case: Case) -> None:
    table = _table(case)
    train = _train(case, table)
    encoder = preprocessing.OneHotEncoder(
        categories=_categories(case, train),
        drop=case.option("drop", None, "first", "if_binary"),
        handle_unknown=case.option("handle_unknown", "ignore", "ignore", "error"),
    )
    _want_encoded(case, encoder, train, table)


@operation(["sklearn.preprocessing.OrdinalEncoder"], fixtures=20)
def ordinal(case: Case) -> None:
    table = _table(case)
    train = _train(case, table)
    unknown = case.option("unknown_value", None, -1, np.nan, 4)
    encoder = preprocessing.OrdinalEncoder(
        categories=_categories(case, train),
        handle_unknown="error" if unknown is None else "use_encoded_value",
        unknown_value=unknown,
    )
    _want_encoded(case, encoder, train, table)


@operation(["sklearn.preprocessing.LabelEncoder"], fixtures=4)
def label_encoder(case: Case) -> None:
    labels = case.rng.choice(LABELS[: case.pick(8, 1, 3)], case.length())
    encoder = case.time("fit", lambda: preprocessing.LabelEncoder().fit(labels))
    codes = case.time("transform", lambda: encoder.transform(labels[len(labels) // 2 :]))
    case.give(labels=labels)
    case.want(classes=encoder.classes_, codes=codes, restored=encoder.inverse_transform(codes[:5]))
