"""NumPy's two random streams. Each case draws many kinds from one stream, so that order counts too."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.utils.random import sample_without_replacement

from ..case import Case
from ..registry import operation, within

type Stream = np.random.Generator | np.random.RandomState


CHOICE = "size; for choice, p and replace=False (random.Sample)"


@operation(
    within(
        "numpy.random.Generator",
        "random integers uniform normal lognormal exponential poisson permutation choice shuffle",
    )
    + ["numpy.random.default_rng"],
    CHOICE,
)
def generator(case: Case) -> None:
    seed = case.option("seed", case.pick(int(case.rng.integers(2**63)), int(case.rng.integers(100))))
    _draws(case, lambda: np.random.default_rng(seed))


@operation(
    within(
        "numpy.random",
        "RandomState seed random rand randn randint uniform normal lognormal exponential "
        "poisson permutation choice shuffle",
    )
    + within(
        "numpy.random.RandomState",
        "rand randn randint uniform normal lognormal exponential poisson permutation choice shuffle",
    ),
    CHOICE,
)
def legacy(case: Case) -> None:
    seed = case.seed()
    _draws(case, lambda: np.random.RandomState(seed))


@operation(["numpy.random.RandomState.binomial", "numpy.random.binomial"], "n, p, size", fixtures=20)
def binomial(case: Case) -> None:
    rng, n = np.random.RandomState(case.seed()), case.option("n", 5 * case.length(large=100_000))
    trials = case.option("trials", 10, 0, 1, 61, 100, 500, 10_000, 10**7)
    p = case.option("p", 0.3, 0.0, 0.5, 1.0, 0.999, *case.rng.random(4))
    case.scale = f"{n:,}"
    case.want(draws=rng.binomial(trials, p, n), next=rng.rand())
    case.time("draw", lambda: rng.binomial(trials, p, n))


@operation(
    ["numpy.random.RandomState.multivariate_normal", "numpy.random.multivariate_normal"],
    "mean, cov, size; up to 25 dimensions",
)
def multivariate(case: Case) -> None:
    rng, n = np.random.RandomState(case.seed()), case.option("n", case.length(large=100_000))
    size = case.pick(10, 1, 2, 2, 3, 4, 5, *([25] if case.size == "parity" else []))
    root, rho = case.rng.normal(size=(size, size + 3)), case.pick(0.8, -0.5, 0.3)
    covariance = case.pick(
        root @ root.T,
        np.diag(case.rng.integers(0, 4, size=size).astype(float)),
        np.array([[1, rho], [rho, 1]]),
        np.array([[case.pick(2, 1), rho], [case.pick(rho, 0.1), 3]]),
    )
    mean = case.rng.normal(size=len(covariance))
    case.give(mean=mean, covariance=covariance)
    case.want(draws=rng.multivariate_normal(mean, covariance, n))
    case.time("draw", lambda: rng.multivariate_normal(mean, covariance, n))


@operation(["sklearn.utils.random.sample_without_replacement"], fixtures=20)
def subset(case: Case) -> None:
    rng = np.random.RandomState(case.seed())
    population = case.option("population", case.pick(case.length(), 1, 100, 200))
    n = case.option("n", int(population * case.pick(0.5, 0, 0.01, 0.02, 0.99, 1)))
    case.want(draws=sample_without_replacement(population, n, random_state=rng), next=rng.rand())
    case.time("draw", lambda: sample_without_replacement(population, n, random_state=rng))


def _draws(case: Case, start: Callable[[], Stream]) -> None:
    n = case.option("n", case.length(large=500_000))
    low = case.option("low", 0, -5, 2017)
    high = case.option(
        "high", low + case.pick(1000, 1, 2, 7, 2**31 + 1, 2**32 - 1, 2**32, 2**32 + 1, 2**62 + 9)
    )
    mean, sd = case.option("mean", 1.5, 0.0, -30.1), case.option("sd", 0.7, 1.0, 0.0, 75.3)
    rate = case.option("rate", 3.0, 0.0, 0.03, 9.99, 10.0, 47.5, 1e6)
    population = case.option("population", case.pick(2 * n, n, 10_000, 10_001, 50 * n - 1, 50 * n))
    weights = case.rng.random(case.pick(20, 3, 40)) ** 3
    weights[case.rng.integers(len(weights))] = 0
    weights /= weights.sum()
    case.give(weights=weights)

    case.time("seed", start)
    rng = start()
    integers = rng.integers if isinstance(rng, np.random.Generator) else rng.randint
    items = np.arange(population)  # given a bare count, NumPy would not look its draws up, as Go must
    draws: dict[str, Callable[[], Any]] = {
        "integers": lambda: integers(low, high, n),
        "random": lambda: rng.random(n),
        "normal": lambda: rng.normal(mean, sd, n),
        "choice": lambda: rng.choice(items, n),
        "uniform": lambda: rng.uniform(mean, mean + sd, n),
        "lognormal": lambda: rng.lognormal(mean, sd, n),
        "exponential": lambda: rng.exponential(sd, n),
        "permutation": lambda: rng.permutation(n),
        "poisson": lambda: rng.poisson(rate, n),
        "weighted": lambda: rng.choice(len(weights), n, p=weights),
        "sample": lambda: rng.choice(items, n, replace=False),
        "weighted_sample": lambda: rng.choice(len(weights), len(weights) - 1, replace=False, p=weights),
    }
    case.want(**{label: draw() for label, draw in draws.items()})
    for label, draw in draws.items():
        case.time(label, draw)
