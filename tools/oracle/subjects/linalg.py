"""Least squares, polynomial bases and products."""

import numpy as np
from numpy.polynomial import legendre
from scipy import sparse

from .. import samples
from ..case import Case
from ..registry import operation, within


@operation(["numpy.linalg.lstsq"], "rcond (`linalg.LstsqCutoff`); one right-hand side")
def lstsq(case: Case) -> None:
    a, b = samples.regression(case)
    match case.pick("tall", "tall", "wide", "dependent", "polynomial"):
        case "wide":
            a, b = a[: a.shape[1] - 1], b[: a.shape[1] - 1]
        case "dependent":
            a = np.column_stack([a, a[:, 0] - a[:, -1]])
        case "polynomial":
            basis = legendre.legvander(case.rng.uniform(-1, 1, 16), case.pick(4, 9, 12, 15))
            a, b = basis.astype(np.float64), b[:16]
    cutoff = case.option("cutoff", None, None, None, 0.3)
    case.give(a=a, b=b)
    coef, _, rank, singular = case.time("solve", lambda: np.linalg.lstsq(a, b, rcond=cutoff))
    case.want(coef=coef, rank=rank, singular=singular)


@operation(["numpy.polynomial.legendre.legvander"], fixtures=5)
def legvander(case: Case) -> None:
    x = case.rng.uniform(-1.2, 1.2, case.length(large=100_000))
    degree = case.option("degree", 15, 0, 1, 2, 7)
    case.give(x=x)
    case.want(basis=case.time("basis", lambda: legendre.legvander(x, degree)))


@operation(["numpy.matmul"], "a dense or sparse matrix times a vector", fixtures=5)
def matvec(case: Case) -> None:
    a = samples.features(case)
    matrix = sparse.csr_array(a * (a > 0)) if case.pick(False, True) else a
    v = case.rng.normal(size=a.shape[1])
    case.give(a=matrix, v=v)
    case.want(product=case.time("product", lambda: matrix @ v))


@operation(within("numpy.linalg", "inv solve pinv"), fixtures=4)
def inverses(case: Case) -> None:
    rows, n = case.shape(large=(2000, 200))
    square, b, other = (case.rng.normal(size=size) for size in ((n, n), n, (rows, n)))
    other = case.pick(other, other.T, np.column_stack([other, np.zeros(rows)]))
    case.give(square=square, b=b, other=other)
    case.want(
        inv=case.time("inv", lambda: np.linalg.inv(square)),
        solve=case.time("solve", lambda: np.linalg.solve(square, b)),
        pinv=case.time("pinv", lambda: np.linalg.pinv(other)),
    )


@operation(within("numpy", "polyfit polyval"), "deg", fixtures=4)
def polyfit(case: Case) -> None:
    x = case.rng.uniform(-1, 2, case.length(large=100_000)) * case.pick(1, 100)
    y, degree = np.sin(x) + case.rng.normal(size=len(x)), case.option("degree", 3, 0, 1, 7)
    coefficients = case.time("fit", lambda: np.polyfit(x, y, degree))
    case.give(x=x, y=y)
    case.want(coefficients=coefficients, values=np.polyval(coefficients, x))
