"""scikit-learn's data generators and classic data sets."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn import datasets

from ..case import Case
from ..registry import operation

LARGE = (100_000, 20)


def _make(case: Case, generator: Callable[..., Any], **settings: Any) -> Any:
    """Runs a generator, leaving at its default each setting that is None."""
    settings |= {"shuffle": case.pick(True, True, False), "random_state": case.seed()}
    case.give(**settings)
    made = case.time("make", partial(generator, **{k: v for k, v in settings.items() if v is not None}))
    case.want(x=made[0], y=made[1])
    return made


@operation(["sklearn.datasets.make_classification"])
def classification(case: Case) -> None:
    rows, columns = case.shape(LARGE)
    classes, clusters = case.pick(None, 2, 3, 4), case.pick(None, 1, 2)
    informative = case.pick(5, 3, 10, *([33] if case.size == "parity" else []), *([] if classes else [None]))
    shares = [0.1, 0.2, 0.3][: (classes or 2) - 1]
    _make(
        case,
        datasets.make_classification,
        n_samples=case.pick(rows, rows, None),
        n_features=columns if case.benchmark else (informative or 2) + 3 + columns,
        n_informative=informative,
        n_redundant=case.pick(None, 0, 3),
        n_repeated=case.pick(None, 2),
        n_classes=classes,
        n_clusters_per_class=clusters,
        weights=case.pick(None, shares, [0.35, *shares], [0.999, *[0.0] * len(shares)]),
        flip_y=case.pick(None, 0.0, 0.2),
        class_sep=case.pick(None, 0.3, 2.0),
        hypercube=case.pick(True, True, False),
    )


@operation(["sklearn.datasets.make_regression"])
def regression(case: Case) -> None:
    rows, columns = case.shape(LARGE)
    made = _make(
        case,
        partial(datasets.make_regression, coef=True),
        n_samples=rows,
        n_features=case.pick(columns, columns, 1, *([None] if case.size == "parity" else [])),
        n_informative=case.pick(None, 0, 2),
        bias=case.pick(None, -4.5),
        noise=case.pick(10.0, None),
    )
    case.want(coef=made[2])


@operation(["sklearn.datasets.make_blobs"])
def blobs(case: Case) -> None:
    (rows, columns), count = case.shape(LARGE), case.pick(3, 1, 2, 5)
    sizes = case.option("sizes", None, None, case.rng.integers(1, 20, size=count).tolist())
    fixed = case.option("fixed", None, None, case.rng.normal(size=(count, columns)))
    clusters = None if sizes or fixed is not None or count == 3 else count
    case.give(samples=None if sizes else rows, clusters=clusters)
    made = _make(
        case,
        partial(datasets.make_blobs, sizes or rows, centers=clusters or fixed, return_centers=True),
        n_features=case.pick(columns, None),
        cluster_std=case.pick(None, 0.6, 0.0, case.rng.random(count)),
        center_box=case.pick(None, (0.0, 4.5)),
    )
    case.want(centers=made[2])


@operation(["sklearn.datasets.make_moons"])
def moons(case: Case) -> None:
    samples = case.pick(case.length(large=100_000), None, 1, 3)
    _make(case, datasets.make_moons, n_samples=samples, noise=case.pick(0.2, None))


@operation(["sklearn.datasets.make_circles"])
def circles(case: Case) -> None:
    samples, factor = case.pick(case.length(large=100_000), None, 1, 3), case.pick(None, 0.3, 0.0)
    _make(case, datasets.make_circles, n_samples=samples, noise=case.pick(0.2, None), factor=factor)


CLASSIC = ["iris", "wine", "breast_cancer", "digits", "diabetes"]


@operation(
    [f"sklearn.datasets.load_{name}" for name in CLASSIC],
    "for diabetes, scaled=False (datasets.UnscaledDiabetes)",
    fixtures=1,
)
def classic(case: Case) -> None:
    case.scale = "whole"
    loaders = {name: getattr(datasets, f"load_{name}") for name in CLASSIC}
    for name, load in (
        loaders | {"unscaled_diabetes": partial(datasets.load_diabetes, scaled=False)}
    ).items():
        data = case.time(name, load)
        answers = {
            "shape": data.data.shape,
            "checksum": zlib.crc32(data.data.astype("<f8").tobytes()),
            "y": data.target,
            "names": [*map(str, data.feature_names), *map(str, data.get("target_names", []))],
        }
        case.want(**{f"{name}_{part}": answer for part, answer in answers.items()})
