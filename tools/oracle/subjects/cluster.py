"""Clustering, and its score."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
from sklearn.metrics import silhouette_samples, silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import ThreadpoolController

from ..case import Case
from ..registry import counterparts, operation, within
from ..samples import Floats, classification, features
from .pairwise import pick_metric

counterparts(
    __name__,
    KMeans=KMeans(),
    DBSCAN=DBSCAN(),
    Agglomerative=AgglomerativeClustering(),
    GaussianMixture=GaussianMixture(),
)

_pools = ThreadpoolController()


def _tied(case: Case, x: Floats, outcome: Callable[[Floats], Any]) -> bool:
    """Tells whether an outcome changes with the last bits of the samples."""
    if case.benchmark or len(x) > 300:
        return False
    with _pools.limit(limits=1):  # threads only slow these small fits
        original = outcome(x)
        return any(outcome(x * (1 + 1e-15 * case.rng.normal(size=x.shape))) != original for _ in range(12))


@operation(["sklearn.cluster.KMeans"], fixtures=15)
def kmeans(case: Case) -> None:
    x = features(case)
    if case.size == "parity" and case.index % 4 == 0:  # enough rows for several blocks
        x = np.repeat(x, 30, axis=0) + case.rng.normal(size=(30 * len(x), x.shape[1]))
    k = case.pick(8, 1, 2, 3, 5, 11)
    init: Any = case.pick("k-means++", "k-means++", "random", "given")
    if init == "given":
        init = x[:k] + case.rng.normal(size=(k, x.shape[1]))
        init[0] += case.pick(0, 1e4)  # leaves its cluster empty
    estimator = KMeans(
        k,
        init=init,
        n_init=case.pick(None, 1, 4) or "auto",
        max_iter=case.pick(300, 300, 2),
        tol=case.pick(1e-4, 0.0, 0.05),
        random_state=case.seed(),
    )

    def outcome(samples: Floats) -> Any:
        other = clone(estimator).fit(samples)
        return other.labels_.tolist(), other.n_iter_

    model = case.time("fit", lambda: estimator.fit(x))
    queries = (x if case.benchmark else x[:10]) + case.rng.normal(size=x.shape[1])
    case.give(estimator=estimator, x=x, queries=queries, tied=_tied(case, x, outcome))
    case.want(
        labels=model.labels_,
        iterations=model.n_iter_,
        centers=model.cluster_centers_,
        inertia=model.inertia_,
        predicted=case.time("predict", lambda: model.predict(queries)),
        distances=case.time("transform", lambda: model.transform(queries)),
    )


def _dbscan(case: Case, x: Floats) -> None:
    metric, min_samples = pick_metric(case), case.option("min_samples", 5, 1, 3, 8)
    distances, _ = NearestNeighbors(n_neighbors=6, **metric).fit(x).kneighbors(x[:200])
    eps = 1.0123 * np.quantile(distances[:, -1], case.pick(0.5, 0.2, 0.8)) + 1e-6
    if metric["metric"] in ("euclidean", "manhattan") and case.index % 5 == 1:
        eps = np.ceil(eps)  # whole-number samples lie exactly this far apart
    case.give(x=x, eps=eps)
    model = case.time("fit", lambda: DBSCAN(eps, min_samples=min_samples, n_jobs=case.jobs, **metric).fit(x))
    case.want(labels=model.labels_, core=model.core_sample_indices_)


@operation(["sklearn.cluster.DBSCAN"])
def dbscan(case: Case) -> None:
    _dbscan(case, features(case, large=(20_000, 50)))


@operation([], fixtures=5)
def dbscan_plane(case: Case) -> None:
    """Two features, where both sides search a tree."""
    x = features(case)
    case.scale = f"{len(x):,} × 2"
    _dbscan(case, x[:, :2].copy())


def _agglomerate(case: Case, linkage: str) -> None:
    x = features(case, large=(5000, 50))
    if case.size == "parity" and case.index % 3 == 0:  # one-hot columns: nearly every distance ties
        x = np.hstack([np.eye(6)[case.rng.integers(6, size=len(x))] for _ in range(case.pick(1, 2, 4))])
    names = ["euclidean"] if linkage == "ward" else ["euclidean", "manhattan", "chebyshev", "cosine"]
    metric = pick_metric(case, *names)
    cosine = metric["metric"] == "cosine"
    if cosine:
        x = x[x.any(axis=1)]
    estimator = AgglomerativeClustering(linkage=linkage, compute_distances=True, **metric)
    clusters = case.pick(2, 1, 3, 7, 12, None)
    threshold = None if clusters else 1.0123 * np.median(estimator.fit(x).distances_) + 1e-6
    estimator.set_params(n_clusters=clusters, distance_threshold=threshold)
    tied = cosine and _tied(case, x, lambda samples: estimator.fit(samples).children_.tolist())
    model = case.time("fit", lambda: estimator.fit(x))
    case.give(estimator=estimator, x=x, tied=tied)
    case.want(
        children=model.children_, distances=model.distances_, labels=model.labels_, clusters=model.n_clusters_
    )


@operation(["sklearn.cluster.AgglomerativeClustering"], fixtures=15)
def agglomerative(case: Case) -> None:
    _agglomerate(case, case.pick("ward", "complete", "average", "single"))


@operation([], fixtures=5)
def single_linkage(case: Case) -> None:
    """Has an algorithm of its own, on both sides."""
    _agglomerate(case, "single")


@operation(within("sklearn.metrics", "silhouette_score silhouette_samples"))
def silhouette(case: Case) -> None:
    x, labels = classification(case, case.pick(3, 2, 6), large=(10_000, 50))
    labels[0] = case.pick(0, -1)  # a cluster of one
    metric = pick_metric(case)
    case.give(x=x, labels=labels)
    case.want(
        score=case.time("score", lambda: silhouette_score(x, labels, n_jobs=case.jobs, **metric)),
        samples=silhouette_samples(x, labels, **metric),
    )


@operation(["sklearn.mixture.GaussianMixture"], fixtures=6)
def gaussian_mixture(case: Case) -> None:
    rows, columns = case.shape(large=(50_000, 20))
    count = case.pick(3, 1, 2)
    centers = case.rng.normal(scale=3 / np.sqrt(columns), size=(count, columns))
    x = case.rng.choice(centers, rows) + case.rng.normal(size=(rows, columns))
    shapes = ["full", "tied", "diag", "spherical"]
    estimator = GaussianMixture(
        count,
        covariance_type=case.pick(shapes[case.index % 4]),
        n_init=case.pick(1, 1, 1, 3),
        max_iter=case.pick(100, 100, 2),
        reg_covar=case.pick(1e-6, 0.1),
        random_state=case.seed(),
    )
    model = case.time("fit", lambda: estimator.fit(x))
    covariances = model.covariances_
    if model.covariance_type in ("diag", "spherical"):
        covariances = covariances.reshape(count, 1, -1) * np.eye(columns)
    case.give(estimator=estimator, x=x)
    case.want(
        lower_bound=model.lower_bound_,
        criteria=[model.aic(x), model.bic(x)],
        log_densities=model.score_samples(x),
        labels=case.time("predict", lambda: model.predict(x)),
        iterations=model.n_iter_,
        converged=model.converged_,
        weights=model.weights_,
        means=model.means_,
        covariances=np.broadcast_to(covariances, (count, columns, columns)).ravel(),
        probabilities=model.predict_proba(x),
    )
