"""What the linear models' cases share."""

from collections.abc import Callable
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
    refits = [_refit(case, model, x, y, extra) for _ in range(trials)]
    if any(_change(parameters(model), parameters(refit)) > 1e-10 for refit in refits):
        refits += [_refit(case, model, x, y, extra) for _ in range(30)]  # this spread will set Go's bound

    def wobble(answer: Callable[[Any], Any]) -> float:
        """Measures how far scikit-learn's own answer moves when the features change in their last bits."""
        return max((_change(answer(model), answer(refit)) for refit in refits), default=0.0)

    output = "predict_proba" if hasattr(model, "predict_proba") else "predict"
    case.give(
        wobble=max(wobble(parameters), wobble(lambda fitted: getattr(fitted, "best_score_", 0.0))),
        output_wobble=wobble(lambda fitted: getattr(fitted, output)(x)),
    )


def _unscaled(x: Any) -> bool:
    return bool(abs(x).max() > 10)


def _refit(case: Case, model: Any, x: Any, y: Any, extra: dict[str, Floats]) -> Any:
    nudged = x.copy()
    values = nudged.data if sparse.issparse(x) else nudged
    values *= 1 + np.finfo(float).eps * case.rng.integers(-2, 3, values.shape)
    return clone(model).fit(nudged, y, **extra)


def _change(before: Floats | float, after: Floats | float) -> float:
    return float(np.max(np.abs(after - before)) / max(np.max(np.abs(before)), 1e-5))
