"""The rows that each splitter draws, and the settings that it refuses."""

from typing import Any

import numpy as np
from sklearn import model_selection

from ... import samples
from ...case import Case
from ...registry import operation


def _labels(case: Case, large: int = 1_000_000) -> samples.Ints:
    """Draws classes that are uneven, or so even that their remainders tie."""
    n, classes = case.length(large), case.pick(2, 3, 6)
    uneven = case.rng.choice(classes, n, p=case.rng.dirichlet(np.full(classes, 3)))
    return case.pick(uneven, case.rng.permutation(n) % classes) * case.pick(1, -3)


def shuffling(case: Case) -> dict[str, Any]:
    shuffle = case.option("shuffle", True, True, False)
    return {"shuffle": shuffle, "random_state": case.seed() if shuffle else case.option("random_state", None)}


def _sizes(case: Case, *more: tuple[Any, Any]) -> dict[str, Any]:
    test, train = case.pick((None, None), (0.3, None), (0.2, 0.5), (None, 0.7), (7, None), (6, 11), *more)
    case.give(test_size=test, train_size=train)
    return {"test_size": test, "train_size": train}


def _want_folds(case: Case, splitter: Any, y: samples.Ints, groups: Any = None) -> None:
    case.give(y=y)
    try:
        folds = case.time("split", lambda: list(splitter.split(y, y, groups)))
    except ValueError:
        case.want(refused=True)
        return
    parts = [part for fold in folds for part in fold]
    case.want(sizes=[len(part) for part in parts], rows=np.concatenate(parts))


@operation(["sklearn.model_selection.train_test_split"])
def train_test_split(case: Case) -> None:
    x, codes = samples.classification(case, case.pick(2, 3))
    y = np.array(["так", "no", "Maybe"])[codes]
    settings = _sizes(case) | shuffling(case)
    stratify = case.option("stratify", settings["shuffle"], False)
    case.give(x=x, y=y)
    parts = case.time(
        "split",
        lambda: model_selection.train_test_split(
            x, y, np.arange(len(y)), stratify=y if stratify else None, **settings
        ),
    )
    case.want(
        **dict(zip(["train_x", "test_x", "train_y", "test_y", "train_rows", "test_rows"], parts, strict=True))
    )


@operation(["sklearn.model_selection.KFold"])
def kfold(case: Case) -> None:
    _want_folds(
        case, model_selection.KFold(case.option("n_splits", 5, 2, 7, 35), **shuffling(case)), _labels(case)
    )


@operation(["sklearn.model_selection.StratifiedKFold"])
def stratified_kfold(case: Case) -> None:
    splitter = model_selection.StratifiedKFold(case.option("n_splits", 5, 2, 7, 20), **shuffling(case))
    _want_folds(case, splitter, _labels(case))


@operation(["sklearn.model_selection.GroupKFold"])
def group_kfold(case: Case) -> None:
    y = _labels(case)
    groups = case.rng.integers(len(y) // case.pick(10, 2, 5), size=len(y)) * case.pick(1, -5)
    case.give(groups=groups)
    _want_folds(
        case, model_selection.GroupKFold(case.option("n_splits", 5, 2, 3), **shuffling(case)), y, groups
    )


@operation(["sklearn.model_selection.LeaveOneOut"], fixtures=2)
def leave_one_out(case: Case) -> None:
    _want_folds(case, model_selection.LeaveOneOut(), _labels(case, 2000))


def _shuffle_split(case: Case, splitter: Any) -> None:
    settings = _sizes(case, (0.6, 0.6), (35, None), (0.99, None))
    splits = case.option("n_splits", 5, 1, 10)
    _want_folds(case, splitter(splits, random_state=case.seed(), **settings), _labels(case))


@operation(["sklearn.model_selection.ShuffleSplit"])
def shuffle_split(case: Case) -> None:
    _shuffle_split(case, model_selection.ShuffleSplit)


@operation(["sklearn.model_selection.StratifiedShuffleSplit"], fixtures=20)
def stratified_shuffle_split(case: Case) -> None:
    _shuffle_split(case, model_selection.StratifiedShuffleSplit)


@operation(["sklearn.model_selection.TimeSeriesSplit"])
def time_series_split(case: Case) -> None:
    splitter = model_selection.TimeSeriesSplit(
        case.option("n_splits", 5, 2, 9),
        test_size=case.option("test_size", None, 3, 12),
        max_train_size=case.option("max_train_size", None, 10),
        gap=case.option("gap", 0, 2, 6),
    )
    _want_folds(case, splitter, _labels(case))
