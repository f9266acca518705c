"""Nearest neighbours. Ties are compared in `ties`, and left out elsewhere, where rounding may break them."""

from typing import Any

import numpy as np
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from ..case import Case
from ..registry import counterparts, operation
from ..samples import Floats, classification, features, regression
from .pairwise import pick_metric

counterparts(
    __name__,
    Nearest=NearestNeighbors(),
    Classifier=KNeighborsClassifier(),
    Regressor=KNeighborsRegressor(),
    KernelDensity=KernelDensity(),
)


def _settings(case: Case) -> dict[str, Any]:
    return {"n_neighbors": case.pick(5, 1, 2, 4, 10)} | pick_metric(case)


def _queries(case: Case, x: Floats, settings: dict[str, Any]) -> Floats:
    """Draws new rows, mixed with training rows where scikit-learn measures those as zero apart."""
    count = min(len(x), 2000) if case.benchmark else 12
    queries = case.rng.permuted(x, axis=0)[:count]
    if settings["metric"] == "cosine":
        queries += case.rng.normal(size=queries.shape) * np.abs(x).max()
    elif not case.benchmark:
        queries[:2] = x[:2]
    case.give(x=x, queries=queries)
    return queries


def _gaps(model: Any, queries: Floats | None) -> Any:
    """Tells whether each neighbour is nearer than the next by more than rounding."""
    distances, _ = model.kneighbors(queries, model.n_neighbors + 1)
    return np.diff(distances) > 1e-9 * distances[:, 1:] + 1e-13


def _predict(case: Case, estimator: Any, x: Floats, y: Any) -> tuple[Any, Floats, Any]:
    settings = _settings(case)
    estimator.set_params(weights=case.option("weights", "uniform", "distance"), **settings)
    queries = _queries(case, x, settings)
    case.give(estimator=estimator, y=y)
    model = case.time("fit", lambda: estimator.fit(x, y))

    def predict() -> Any:
        model.n_jobs = case.jobs
        return model.predict(queries)

    return model, queries, case.time("predict", predict)


@operation(["sklearn.neighbors.NearestNeighbors"])
def nearest(case: Case) -> None:
    x, settings = features(case), _settings(case)
    queries, search = _queries(case, x, settings), NearestNeighbors(**settings)
    model = case.time("fit", lambda: search.fit(x))
    asked = None if case.option("within_training", False, False, True) else queries
    distances, rows = case.time("kneighbors", lambda: model.kneighbors(asked))
    untied = np.flatnonzero(_gaps(model, asked).all(axis=1))
    radius = 1.0123 * np.median(distances[:, -1]) + 1e-6
    around, found = case.time(
        "radius_neighbors", lambda: model.radius_neighbors(queries, radius, sort_results=True)
    )
    case.give(estimator=search, untied=untied, radius=radius)
    case.want(distances=distances, rows=rows[untied])
    case.want(
        radius_distances=np.concatenate(around), radius_rows=np.concatenate([np.sort(f) for f in found])
    )


@operation([], fixtures=8)
def ties(case: Case) -> None:
    """Rows on a coarse grid, where the order of the search decides who is a neighbour."""
    rows = case.pick(130, 70, 12) if case.size == "fixture" else case.pick(250, 61, 130, 12, 3000)
    columns = case.pick(2, 1, 4, 16 if rows <= 256 else 7)
    # Tenths are not exact, so they are left to the tree, which does not expand the square.
    step = case.pick(1, 0.1) if rows > 12 and columns < 16 else 1
    x, queries = (case.rng.integers(5, size=(count, columns)) * step for count in (rows, 15))
    if case.pick(False, True):
        x = x[np.argsort(np.abs(x[:, 0] - 2 * step))]  # an order that quickselect finds hard
    x, queries = x.astype(np.float64), queries.astype(np.float64)
    model = NearestNeighbors(
        n_neighbors=case.pick(5, 1, 2, 10),
        metric=case.option("metric", "euclidean", "manhattan", "chebyshev"),
    ).fit(x)
    case.give(estimator=model, x=x, queries=queries)
    case.want(rows=model.kneighbors(queries)[1], own_rows=model.kneighbors()[1])


def _classify(case: Case, x: Floats, y: Any) -> None:
    model, queries, predicted = _predict(case, KNeighborsClassifier(), x, 3 * y - 1)
    probabilities = model.predict_proba(queries)
    untied = _gaps(model, queries)[:, -1]
    if model.weights == "distance":
        untied &= np.diff(np.sort(probabilities))[:, -1] > 1e-9
    case.give(untied=np.flatnonzero(untied))
    case.want(predicted=predicted[untied], probabilities=probabilities[untied], classes=model.classes_)


@operation(["sklearn.neighbors.KNeighborsClassifier"])
def classifier(case: Case) -> None:
    _classify(case, *classification(case, case.pick(3, 2, 4)))


@operation([], fixtures=5)
def classifier_plane(case: Case) -> None:
    """Two features, where both sides search a tree."""
    x, y = classification(case, 3)
    case.scale = f"{len(x):,} × 2"
    _classify(case, x[:, :2].copy(), y)


@operation(["sklearn.neighbors.KNeighborsRegressor"])
def regressor(case: Case) -> None:
    model, queries, predicted = _predict(case, KNeighborsRegressor(), *regression(case))
    untied = np.flatnonzero(_gaps(model, queries)[:, -1])
    case.give(untied=untied)
    case.want(predicted=predicted[untied])


@operation(["sklearn.neighbors.KernelDensity"], fixtures=4)
def density(case: Case) -> None:
    x = case.rng.normal(size=case.shape(large=(20_000, 5)))
    queries = x[: 500 if case.benchmark else 10] + 0.05
    model = KernelDensity(bandwidth=case.pick(1.0, 0.4, 3.0), kernel=case.pick("gaussian", "tophat")).fit(x)
    case.give(estimator=model, x=x, queries=queries)
    case.want(log_densities=case.time("score", lambda: model.score_samples(queries)))
