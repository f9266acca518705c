"""Distances and similarities between rows."""

from typing import Any

from scipy import sparse
from sklearn.metrics import pairwise

from ..case import Case
from ..registry import operation, within
from ..samples import features


def pick_metric(case: Case, *names: str) -> dict[str, Any]:
    """Picks a metric for Go's Case.Metric, and returns scikit-learn's keywords for it."""
    name = case.option(
        "metric", *(names or ["euclidean"] * 3 + ["manhattan", "chebyshev", "minkowski", "cosine"])
    )
    return {"metric": name} | ({"p": case.option("p", 3, 1.5, 2, 1)} if name == "minkowski" else {})


def _pair(case: Case, thinned: bool = False) -> tuple[Any, Any]:
    x: Any = features(case, large=(20_000, 50))
    if thinned:
        x = sparse.csr_array(x * (case.rng.random(x.shape) < 0.4))
    y = x[: 1000 if case.benchmark else 6]
    case.give(x=x, y=y)
    return x, y


def _distances(case: Case, metric: dict[str, Any]) -> None:
    x, y = _pair(case, metric["metric"] == "cosine" and case.pick(False, True))
    if case.option("same", False, False, True):
        x = y
        case.give(x=x)
    case.want(
        distances=case.time("all", lambda: pairwise.pairwise_distances(x, y, n_jobs=case.jobs, **metric))
    )


@operation(["sklearn.metrics.pairwise.euclidean_distances"], fixtures=5)
def euclidean(case: Case) -> None:
    _distances(case, pick_metric(case, "euclidean"))


@operation(
    within("sklearn.metrics.pairwise", "manhattan_distances cosine_distances")
    + ["sklearn.metrics.pairwise_distances"]
)
def distances(case: Case) -> None:
    _distances(case, pick_metric(case, "manhattan", "chebyshev", "minkowski", "cosine"))


@operation(["sklearn.metrics.pairwise.cosine_similarity"], fixtures=6)
def cosine_similarity(case: Case) -> None:
    x, y = _pair(case, case.pick(False, True))
    case.want(similarity=case.time("all", lambda: pairwise.cosine_similarity(x, y)))
