"""Column transformers and pipelines, alone and inside cross-validation and searches."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    StratifiedKFold,
    cross_val_predict,
    cross_validate,
)
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

from .. import samples
from ..case import Case
from ..registry import counterparts, operation, within


def _table(case: Case, large: tuple[int, int] = (100_000, 50)) -> tuple[pd.DataFrame, samples.Ints]:
    """Draws numbers and two categories, all with gaps, and a count."""
    x, y = samples.classification(case, large=large)
    table = pd.DataFrame(samples.with_missing(case, x, 0.05)).add_prefix("x")
    case.give(numeric=list(table))
    labels = np.array(["нове", "добре", "fair", "Poor", "rare", np.nan], dtype=object)
    for name in ("model", "condition"):
        table[name] = case.rng.choice(labels, len(y), p=[0.4, 0.25, 0.15, 0.1, 0.03, 0.07])
    table["count"] = case.rng.integers(4, size=len(y))
    case.give(table=table)
    return table, y


def _prepare(case: Case, *more: Any) -> ColumnTransformer:
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    return ColumnTransformer(
        [
            ("numbers", numbers, case.given["numeric"]),
            ("categories", categories, ["model", "condition"]),
            *more,
        ]
    )


def _fold_scores(search: GridSearchCV) -> samples.Floats:
    return np.transpose([search.cv_results_[f"split{i}_test_score"] for i in range(search.n_splits_)])


@operation(["sklearn.compose.ColumnTransformer"], fixtures=6)
def columns(case: Case) -> None:
    table, _ = _table(case)
    train = table[: case.option("train", len(table), len(table) // 2)]
    prepare = _prepare(case, ("none", StandardScaler(), []), ("rest", "passthrough", ["count"]))
    case.want(
        train_features=case.time("fit_transform", lambda: prepare.fit_transform(train)),
        features=case.time("transform", lambda: prepare.transform(table)),
        names=[name.partition("__")[2] for name in prepare.get_feature_names_out()],
    )


@operation(
    within("sklearn.pipeline", "Pipeline make_pipeline"), "transformers alone (`compose.Chain`)", fixtures=6
)
def table_search(case: Case) -> None:
    table, y = _table(case, large=(20_000, 50))
    search = GridSearchCV(
        make_pipeline(_prepare(case), LogisticRegression()),
        {"logisticregression__C": [0.1, 1, 10], "logisticregression__class_weight": [None, "balanced"]},
        scoring="f1",
        cv=StratifiedKFold(5, shuffle=True, random_state=case.seed()),
    )
    case.time("fit", lambda: search.set_params(n_jobs=case.jobs).fit(table, y))
    case.give(y=y)
    case.want(
        scores=_fold_scores(search),
        best=search.best_index_,
        predicted=case.time("predict", lambda: search.predict(table)),
    )


@operation([], fixtures=5)
def string_labels(case: Case) -> None:
    x, codes = samples.classification(case, case.pick(3, 2), large=(20_000, 50))
    y = np.array(["setosa", "Virginica", "їжак"])[codes]
    pipeline, cv = make_pipeline(StandardScaler(), LogisticRegression(C=0.1)), StratifiedKFold(3)
    scoring = ["f1_macro", "neg_log_loss"]
    scores = case.time(
        "validate", lambda: cross_validate(pipeline, x, y, cv=cv, scoring=scoring, n_jobs=case.jobs)
    )
    case.give(x=x, y=y)
    case.want(
        scores=[scores[f"test_{name}"] for name in scoring],
        predicted=cross_val_predict(pipeline, x, y, cv=cv),
        probabilities=cross_val_predict(pipeline, x, y, cv=cv, method="predict_proba"),
        decisions=cross_val_predict(pipeline, x, y, cv=cv, method="decision_function"),
        classes=pipeline.fit(x, y).classes_,
    )


@operation([], fixtures=5)
def selection_in_groups(case: Case) -> None:
    rows, columns = case.shape()
    x = case.rng.normal(size=(rows, columns))
    y, groups = (
        x @ case.rng.normal(size=columns) + case.rng.normal(size=rows),
        case.rng.integers(rows // 3, size=rows),
    )
    squares = FunctionTransformer(lambda x: np.hstack([x, x * x]))
    search = GridSearchCV(
        make_pipeline(squares, SelectKBest(f_regression), LinearRegression()),
        {"selectkbest__k": [1, 2, 4]},
        cv=GroupKFold(3),
    )
    case.time("fit", lambda: search.set_params(n_jobs=case.jobs).fit(x, y, groups=groups))
    case.give(x=x, y=y, groups=groups)
    case.want(scores=_fold_scores(search), best=search.best_index_, predicted=search.predict(x))


@operation([], fixtures=5)
def clusterer(case: Case) -> None:
    x = case.rng.normal(size=case.shape(large=(1000, 20)))
    pipeline = make_pipeline(
        MinMaxScaler(), KMeans(3, init="random", n_init=1, random_state=case.seed())
    ).fit(x)
    case.give(x=x)
    case.want(centers=pipeline[-1].cluster_centers_, predicted=pipeline.predict(x))


def _documents(case: Case) -> tuple[list[str], samples.Ints]:
    """Draws documents whose words follow Zipf's law, from a start that depends on their class."""
    y = np.arange(case.length(20_000)) % 2
    words = case.rng.zipf(1.5, size=(len(y), 20 if case.benchmark else 6)) % (5000 if case.benchmark else 12)
    return [" ".join(f"w{word}" for word in row) for row in words + y[:, None]], y


@operation([], fixtures=4)
def text_search(case: Case) -> None:
    documents, y = _documents(case)
    search = GridSearchCV(
        make_pipeline(TfidfVectorizer(), MultinomialNB()),
        {"multinomialnb__alpha": [0.1, 1.0], "tfidfvectorizer__ngram_range": [(1, 1), (1, 2)]},
        scoring="neg_log_loss",
        cv=3,
    )
    case.time("fit", lambda: search.set_params(n_jobs=case.jobs).fit(documents, y))
    case.give(documents=documents, y=y)
    case.want(
        scores=_fold_scores(search), best=search.best_index_, probabilities=search.predict_proba(documents)
    )


@operation([], fixtures=2)
def text_column(case: Case) -> None:
    documents, y = _documents(case)
    table = pd.DataFrame({"title": documents, "price": case.rng.random(len(y))})
    branches = [("words", CountVectorizer(), "title"), ("numbers", StandardScaler(), ["price"])]
    prepare = ColumnTransformer(branches, verbose_feature_names_out=False)
    case.give(table=table)
    case.want(
        features=case.time("fit_transform", lambda: prepare.fit_transform(table)),
        names=prepare.get_feature_names_out(),
    )


counterparts(__name__, Pipeline=make_pipeline(StandardScaler(), LogisticRegression()))


def _unprefixed(names: Any) -> list[str]:
    return [name.rpartition("__")[2] for name in names]


@operation([], fixtures=3)
def remainder(case: Case) -> None:
    table, _ = _table(case)
    transformer = ColumnTransformer(
        [("numbers", StandardScaler(), ["x1"]), ("categories", "drop", ["model", "condition"])],
        remainder=MinMaxScaler() if case.option("scaled", False, True) else "passthrough",
    )
    features = case.time("fit_transform", lambda: transformer.fit_transform(table))
    case.want(features=features, names=_unprefixed(transformer.get_feature_names_out()))


@operation(["sklearn.pipeline.FeatureUnion"], fixtures=2)
def union(case: Case) -> None:
    x, y = samples.regression(case)
    steps = make_union(StandardScaler(), PolynomialFeatures(1), SelectKBest(f_regression, k=1))
    model = case.time("fit", lambda: steps.fit(x, y))
    case.give(x=x, y=y, inputs=[f"x{j}" for j in range(x.shape[1])])
    case.want(
        features=case.time("transform", lambda: model.transform(x)),
        names=_unprefixed(model.get_feature_names_out()),
    )
