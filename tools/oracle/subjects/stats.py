"""NumPy's reductions, order statistics, rounding and grids."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import samples
from ..case import Case
from ..registry import operation, within


def _vector(case: Case) -> samples.Floats:
    """Draws values that are plain, tied, sorted, of very different sizes, or two-valued."""
    n = case.length()
    if not case.benchmark:
        n = case.pick(n, n, 1, 2, 7, 8, 129, 7 * n if case.size == "fixture" else 70 * n)
    values = case.rng.normal(size=n)
    match 0 if case.benchmark else case.index % 5:
        case 1:
            values = np.round(3 * values)
        case 2:
            values = np.sort(values)[:: case.pick(1, -1)].copy()
        case 3:
            values *= 10.0 ** case.rng.integers(-8, 8, size=n)
        case 4:
            values = np.where(values > 1, 2.0, 1.0)
    return values


def _want_timed(case: Case, **work: Callable[[], Any]) -> None:
    case.want(**{label: case.time(label, answer) for label, answer in work.items()})


@operation(
    within("numpy", "sum mean var std min max cumsum diff argmin argmax"),
    "ddof; with axis=0, ColumnSums, ColumnMeans, ColumnVars and ColumnStds",
)
def reductions(case: Case) -> None:
    v, ddof = _vector(case), case.option("ddof", 0, 1)
    if case.pick(False, False, False, True):
        v[case.rng.integers(len(v))] = np.nan
    case.give(v=v)
    _want_timed(case, sum=v.sum, var=lambda: v.var(ddof=ddof), max=v.max, argmax=v.argmax)
    _want_timed(case, cumsum=v.cumsum, diff=lambda: np.diff(v))
    case.want(mean=v.mean(), std=v.std(ddof=ddof), min=v.min(), argmin=v.argmin())


@operation([])
def columns(case: Case) -> None:
    x, ddof = samples.features(case), case.option("ddof", 0, 1)
    x = x[:, : case.pick(None, None, 1)].copy()
    case.give(x=x)
    _want_timed(case, means=lambda: x.mean(axis=0), vars=lambda: x.var(axis=0, ddof=ddof))
    case.want(sums=x.sum(axis=0), stds=x.std(axis=0, ddof=ddof))


@operation(
    within("numpy", "median quantile percentile argsort sort"),
    'linear interpolation, with q from 0 to 1; kind="stable"',
)
def order(case: Case) -> None:
    v, qs = _vector(case), case.pick([0.25, 0.5, 0.75], [1.0, 0.0], list(case.rng.random(4)))
    if case.pick(False, False, False, True):
        v = samples.with_missing(case, v)
    whole = case.rng.integers(-(limit := case.pick(1000, 3, 2**62)), limit, size=len(v))
    case.give(v=v, qs=qs, whole=whole)
    _want_timed(case, median=lambda: np.median(v), quantiles=lambda: np.quantile(v, qs))
    _want_timed(case, argsort=lambda: np.argsort(v, kind="stable"))
    case.want(sort=np.sort(v), argsort_whole=np.argsort(whole, kind="stable"))


@operation(within("numpy", "nansum nanmean nanvar nanstd nanmin nanmax nanmedian nanquantile"), "ddof")
def missing(case: Case) -> None:
    v = samples.with_missing(case, _vector(case), case.pick(0.1, 0.1, 0.5, 0.0, 1.0))
    ddof, q = case.option("ddof", 0, 1), case.option("q", case.rng.random())
    case.give(v=v)
    _want_timed(case, mean=lambda: np.nanmean(v), var=lambda: np.nanvar(v, ddof=ddof))
    _want_timed(case, median=lambda: np.nanmedian(v))
    case.want(sum=np.nansum(v), std=np.nanstd(v, ddof=ddof), min=np.nanmin(v), max=np.nanmax(v))
    case.want(quantile=np.nanquantile(v, q))


@operation(within("numpy", "corrcoef trapezoid"), "two vectors")
def paired(case: Case) -> None:
    a = _vector(case)
    b = a * case.pick(0.5, -2.0) + case.rng.normal(size=len(a))
    case.give(a=a, b=b)
    _want_timed(case, corr=lambda: np.corrcoef(a, b)[0, 1], trapezoid=lambda: np.trapezoid(a, b))


@operation(["numpy.round", "builtins.round"], "decimals, negative too")
def rounding(case: Case) -> None:
    decimals = case.option("decimals", 2, 0, 1, 3, 9, -1, -2)
    v = np.round(case.rng.normal(size=case.length()) * 10.0 ** (2 - decimals), decimals + 1)  # many halves
    case.give(v=v)
    _want_timed(case, round=lambda: np.round(v, decimals))
    case.want(exact=[round(value, decimals) for value in v[:300].tolist()])


@operation(within("numpy", "linspace logspace arange"), "start, stop, and num or step")
def grids(case: Case) -> None:
    n = case.option("n", case.pick(case.length(), 0, 1, 2, 7))
    start, stop = case.option("start", -3.0, 0.1, case.rng.normal()), case.option("stop", 3.0, 0.9, -4.0)
    step = case.option("step", 0.1, 0.05, -0.3, 1.0)
    _want_timed(
        case, linspace=lambda: np.linspace(start, stop, n), logspace=lambda: np.logspace(start, stop, n)
    )
    case.want(arange=np.arange(start, stop, step))


@operation(["numpy.histogram"], "a number of bins, or edges (`stats.HistogramOver`)", fixtures=5)
def histogram(case: Case) -> None:
    v, edges = _vector(case), case.option("given_edges", [-2.0, -1.0, 0.5, 1.0, 2.0], [0.0, 1.0, 1.0, 3.0])
    case.give(v=v)
    counts, found = np.histogram(v, case.option("bins", 10, 1, 3))
    case.want(counts=counts, edges=found)
    _want_timed(case, over_edges=lambda: np.histogram(v, edges)[0])
