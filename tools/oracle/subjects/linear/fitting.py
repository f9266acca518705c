"""What the linear models' cases share."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from ...case import Case
from ...samples import Floats


def maybe_sparse(case: Case, x: Floats) -> Any:
    return sparse.csr_array(x * (case.rng.random(x.shape) < 0.5)) if case.pick(False, False, True) else x


def word_counts(case: Case) -> tuple[Any, Floats]:
    """Draws a wide sparse matrix with rows of unit length, as text gives, and a noisy linear target."""
    rows, columns = case.shape(large=(20_000, 500))
    columns *= 20
    case.scale = f"{rows:,} × {columns:,}, sparse"
    x = normalize(sparse.random_array((rows, columns), density=min(0.1, 50 / columns), rng=case.rng).tocsr())
    return x, x @ case.rng.normal(size=columns) + case.rng.normal(scale=0.5, size=rows)


def sample_weights(case: Case, rows: int) -> Floats | None:
    return case.option("weights", None, None, case.rng.uniform(0.2, 3, rows).round(2))


def parameters(model: Any) -> Floats:
    return np.append(model.coef_, np.broadcast_to(model.intercept_, np.atleast_2d(model.coef_).shape[0]))


def fit(case: Case, model: Any, x: Any, y: Any, weights: Floats | None = None) -> None:
    """Fits the model, gives it to Go with the data, and asks for the coefficients and intercepts."""
    case.give(estimator=model, x=x, y=y)
    extra = {} if weights is None else {"sample_weight": weights}
    case.time("fit", lambda: model.fit(x, y, **extra))
    case.want(coef=parameters(model))
    # Stochastic descent calls no BLAS, so Go must keep to even a chaotic path, unless it takes powers.
    exact = getattr(model, "learning_rate", "invscaling") != "invscaling"
    # On wide samples, liblinear's conjugate gradients magnify rounding even in a benchmark.
    timed = case.benchmark and not (isinstance(model, LinearSVC) and sparse.issparse(x))
    trials = 0 if timed or exact else 20 if _unscaled(x) else 3
    wobbles = [_wobble(case, model, x, y, extra) for _ in range(trials)]
    if max(wobbles, default=0.0) > 1e-10:  # the spread will set Go's bound, so measure it well
        wobbles += [_wobble(case, model, x, y, extra) for _ in range(30)]
    case.give(wobble=max(wobbles, default=0.0))


def _unscaled(x: Any) -> bool:
    return bool(abs(x).max() > 10)


def _wobble(case: Case, model: Any, x: Any, y: Any, extra: dict[str, Floats]) -> float:
    """Measures how far scikit-learn's own fit moves when the features change in their last bits."""
    nudged = x.copy()
    values = nudged.data if sparse.issparse(x) else nudged
    values *= 1 + np.finfo(float).eps * case.rng.integers(-2, 3, values.shape)
    refit = clone(model).fit(nudged, y, **extra)
    scores = [getattr(fitted, "best_score_", 0.0) for fitted in (model, refit)]
    return max(_change(parameters(model), parameters(refit)), _change(*scores))


def _change(before: Floats | float, after: Floats | float) -> float:
    return float(np.max(np.abs(after - before)) / max(np.max(np.abs(before)), 1e-5))
