"""Transformers of a matrix, fitted on its first rows and applied to all."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn import preprocessing
from sklearn.base import clone
from sklearn.impute import SimpleImputer

from ... import samples
from ...case import Case
from ...registry import counterparts, operation

counterparts(
    __name__,
    Imputer=SimpleImputer(),
    StandardScaler=preprocessing.StandardScaler(),
    MinMaxScaler=preprocessing.MinMaxScaler(),
    MaxAbsScaler=preprocessing.MaxAbsScaler(),
    Normalizer=preprocessing.Normalizer(),
    Binarizer=preprocessing.Binarizer(),
    RobustScaler=preprocessing.RobustScaler(),
    FunctionTransformer=preprocessing.FunctionTransformer(),
    PolynomialFeatures=preprocessing.PolynomialFeatures(),
)


def _want_features(case: Case, transformer: Any, x: Any) -> tuple[Any, Any]:
    train = x[: case.option("train", x.shape[0], x.shape[0] * 3 // 4)]
    model = clone(transformer)
    case.time("fit", lambda: model.fit(train))
    features = case.time("transform", lambda: model.transform(x))
    case.give(x=x)
    case.want(features=features, names=model.get_feature_names_out())
    return model, features


def _perhaps_missing(case: Case) -> samples.Floats:
    return samples.with_missing(case, samples.features(case), case.pick(0.0, 0.1))


def _impute(case: Case, strategy: str) -> None:
    x = samples.with_missing(case, samples.features(case), case.pick(0.1, 0.01, 0.6))
    if case.pick(False, False, True):
        x[:, 0] = np.nan
    imputer = SimpleImputer(
        strategy=case.option("strategy", strategy),
        fill_value=case.option("fill_value", *((None, -1.5) if strategy == "constant" else (None,))),
        keep_empty_features=case.option("keep_empty_features", False, True),
        add_indicator=case.option("add_indicator", False, True),
    )
    model, _ = _want_features(case, imputer, x)
    case.want(statistics=model.statistics_.astype(float))


@operation(["sklearn.impute.SimpleImputer"])
def imputer(case: Case) -> None:
    _impute(case, case.pick("mean", "median", "most_frequent", "constant"))


@operation([], fixtures=5)
def median_imputer(case: Case) -> None:
    _impute(case, "median")


@operation(["sklearn.preprocessing.StandardScaler"])
def standard_scaler(case: Case) -> None:
    x: Any = _perhaps_missing(case)
    with_mean = case.option("with_mean", True, False)
    if not with_mean and case.pick(True, False):
        x = sparse.csr_array(np.where(case.rng.random(x.shape) < 0.6, 0, x))
    scaler = preprocessing.StandardScaler(
        with_mean=with_mean, with_std=case.option("with_std", True, True, False)
    )
    model, features = _want_features(case, scaler, x)
    moments = preprocessing.StandardScaler(with_mean=False).fit(x[: case.given["train"]])
    case.want(mean=moments.mean_, var=moments.var_, restored=model.inverse_transform(features[:2]))


@operation(["sklearn.preprocessing.PolynomialFeatures"])
def polynomial(case: Case) -> None:
    x = samples.features(case, large=(100_000, 15))
    degree = case.option("degree", 2, 0, 1, 3, 7)
    x = x[:8, :3] if degree > 2 else x
    expansion = preprocessing.PolynomialFeatures(
        degree,
        interaction_only=case.option("interaction_only", False, True),
        include_bias=case.option("include_bias", True, degree == 0),
    )
    model, _ = _want_features(case, expansion, x)
    case.want(powers=model.powers_)


@operation(["sklearn.preprocessing.MinMaxScaler"])
def min_max_scaler(case: Case) -> None:
    scaler = preprocessing.MinMaxScaler(
        case.option("feature_range", (0, 1), (-1, 1), (-2.5, 0)), clip=case.option("clip", False, True)
    )
    model, features = _want_features(case, scaler, _perhaps_missing(case))
    case.want(
        learned=[model.data_min_, model.data_max_, model.scale_, model.min_],
        restored=model.inverse_transform(features[:2]),
    )


@operation(["sklearn.preprocessing.RobustScaler"])
def robust_scaler(case: Case) -> None:
    scaler = preprocessing.RobustScaler(
        quantile_range=case.option("quantile_range", (25, 75), (10, 90), (0, 33.3)),
        with_centering=case.option("with_centering", True, True, False),
        with_scaling=case.option("with_scaling", True, True, False),
    )
    model, features = _want_features(case, scaler, _perhaps_missing(case))
    case.want(restored=model.inverse_transform(features[:2]))


@operation(["sklearn.preprocessing.FunctionTransformer"], fixtures=6)
def function(case: Case) -> None:
    x, name = np.abs(_perhaps_missing(case)), case.option("func", "log1p", "sqrt", "cos", None)
    transformer = preprocessing.FunctionTransformer(getattr(np, name) if name else None)
    case.give(x=case.pick(x, sparse.csr_array(x)))
    case.want(features=case.time("fit_transform", lambda: transformer.fit_transform(x)))


def _perhaps_sparse(case: Case) -> Any:
    x = samples.features(case)
    return sparse.csr_array(x * (case.rng.random(x.shape) < 0.4)) if case.pick(False, True) else x


@operation(["sklearn.preprocessing.MaxAbsScaler"], fixtures=3)
def max_abs_scaler(case: Case) -> None:
    _want_features(case, preprocessing.MaxAbsScaler(), _perhaps_sparse(case))


@operation(["sklearn.preprocessing.Normalizer"], fixtures=4)
def normalizer(case: Case) -> None:
    _want_features(
        case, preprocessing.Normalizer(case.option("norm", "l2", "l1", "max")), _perhaps_sparse(case)
    )


@operation(["sklearn.preprocessing.Binarizer"], fixtures=3)
def binarizer(case: Case) -> None:
    transformer = preprocessing.Binarizer(threshold=case.option("threshold", 0.0, 1.0))
    _want_features(case, transformer, _perhaps_sparse(case))


@operation([], fixtures=4)
def partial_fits(case: Case) -> None:
    x = _perhaps_missing(case)
    batch = case.option("batch", len(x) // 3, 7)
    x = x[: len(x) // batch * batch]  # scikit-learn's variance turns NaN for good after a batch of NaN
    standard, min_max = preprocessing.StandardScaler(), preprocessing.MinMaxScaler()
    for rows in np.split(x, len(x) // batch):
        standard.partial_fit(rows)
        min_max.partial_fit(rows)
    case.give(x=x)
    case.want(standard=standard.transform(x), min_max=min_max.transform(x))
