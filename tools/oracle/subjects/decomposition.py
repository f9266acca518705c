"""Principal components. Those beyond the rank of the data are arbitrary, and are not compared."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA, TruncatedSVD

from ..case import Case
from ..registry import counterparts, operation
from ..samples import features

counterparts(__name__, PCA=PCA(), TruncatedSVD=TruncatedSVD())


def _pca(case: Case, x: Any, solver: str, components: float | None) -> None:
    estimator = PCA(components, whiten=case.pick(False, True), svd_solver=solver, random_state=case.seed())
    model = case.time("fit", lambda: estimator.fit(x))
    variance = model.explained_variance_
    rank = int(np.sum(variance > 1e-12 * variance[0]))
    queries = x if case.benchmark else x[:5]
    transformed = case.time("transform", lambda: model.transform(queries))
    coordinates = transformed * (np.arange(len(variance)) < rank)
    # A component turns by the covariance's rounding error over its gap to the next.
    gap = -np.diff(variance[: rank + 1]).max(initial=-variance[rank - 1])
    bound = max(1e-8, 1e-15 * (x * x).mean(axis=0).sum() / gap)
    case.give(estimator=estimator, x=x, queries=queries, coordinates=coordinates, rank=rank, bound=bound)
    case.want(
        mean=model.mean_,
        variance=[model.noise_variance_, *variance],
        ratio=model.explained_variance_ratio_,
        singular=model.singular_values_[:rank],
        components=model.components_[:rank],
        transformed=transformed[:, :rank],
        restored=case.time("inverse_transform", lambda: model.inverse_transform(coordinates)),
    )


def _exact(case: Case, solver: str) -> None:
    x = features(case)
    if case.pick(False, False, False, True):
        x = x[: x.shape[1] // 2 + 2] + case.rng.normal(size=(x.shape[1] // 2 + 2, x.shape[1]))
    _pca(case, x, solver, case.pick(min(10, *x.shape), None, 1, 2, 0.6, 0.95))


@operation(["sklearn.decomposition.PCA"], fixtures=15)
def pca(case: Case) -> None:
    _exact(case, case.pick("auto", "auto", "covariance_eigh"))


@operation([])
def pca_full(case: Case) -> None:
    _exact(case, "full")


@operation([], fixtures=3)
def pca_randomized(case: Case) -> None:
    """Needs more features than it has random vectors, or it would be exact."""
    tall = (14, 16) if case.size == "fixture" else case.pick((600, 100), (520, 60), (40, 510), (30, 20))
    shape = (2000, 1000) if case.size == "large" else tall
    case.scale = f"{shape[0]:,} × {shape[1]:,}"
    x = case.rng.normal(size=shape) * np.linspace(1, 3, shape[1])
    components = case.pick(10, 2, 5) if case.size != "fixture" else 2
    _pca(case, x, case.pick("auto" if max(shape) > 500 else "randomized"), components)


def _sparse(case: Case) -> Any:
    """Draws a matrix like the weights of words in documents, either tall or wide."""
    small = (30, 24) if case.size == "fixture" else case.pick((600, 100), (60, 520), (40, 15))
    shape = (5000, 2000) if case.size == "large" else small
    case.scale = f"{shape[0]:,} × {shape[1]:,}, sparse"
    density = 0.01 if case.size == "large" else 0.2
    return sparse.random_array(shape, density=density, format="csr", rng=case.rng)


@operation([], fixtures=3)
def pca_sparse(case: Case) -> None:
    _pca(case, _sparse(case), "auto", case.pick(10, 2, 1))


@operation(["sklearn.decomposition.TruncatedSVD"], fixtures=4)
def truncated_svd(case: Case) -> None:
    x = _sparse(case)
    x = x.toarray() if case.pick(False, True) else x
    estimator = TruncatedSVD(case.pick(10, 2, 1), n_iter=case.pick(5, 7, 1), random_state=case.seed())
    model = case.time("fit", lambda: estimator.fit(x))
    transformed = case.time("transform", lambda: model.transform(x))[:2]
    case.give(estimator=estimator, x=x)
    case.want(
        components=model.components_,
        singular=model.singular_values_,
        variance=model.explained_variance_,
        ratio=model.explained_variance_ratio_,
        transformed=transformed,
        restored=model.inverse_transform(transformed),
    )
