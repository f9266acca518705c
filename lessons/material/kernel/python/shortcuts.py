"""Spares scikit-learn from checking the same input repeatedly, which is most of its work on a small table.

No result changes. Without these, assigning an exercise that cross-validates takes 1.4 times as long.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

import calls

MOST_REMEMBERED = 500  # results, which is enough for every way through one variant
GOES_BY_NAME = re.compile(r"\.compose\.|FunctionTransformer|FeatureUnion|Encoder|HistGradient")

_results: dict[Any, Any] = {}


def prepare() -> None:
    with contextlib.suppress(KeyError, TypeError):  # the notebook's own run has validated the parameters
        sys.modules["sklearn"].set_config(skip_parameter_validation=True)
    if multiclass := sys.modules.get("sklearn.utils.multiclass"):
        known = multiclass.type_of_target
        remembering = functools.partial(_once, known)
        for name, module in list(sys.modules.items()):
            if name.startswith("sklearn.") and vars(module).get("type_of_target") is known:
                vars(module)["type_of_target"] = remembering


def proceed(call: calls.Call, involved: Iterable[Any]) -> Any:
    """Makes a call, in which some estimators are involved."""
    if call.name.startswith("sklearn.metrics."):
        return _once(call.function, *call.args, **call.kwargs)
    if call.name.endswith(".cross_val_score") and _ignores_column_names(call, list(involved)):
        call.args = (call.args[0], *(_numbers(argument, otherwise=argument) for argument in call.args[1:]))
    return call.proceed()


def _ignores_column_names(call: calls.Call, involved: list[Any]) -> bool:
    """Reports whether a cross-validation uses only those of scikit-learn's classes that go by position."""
    steps = [step for thing in involved for _, step in getattr(thing, "steps", ())]
    names = [calls.public_name(type(thing)) for thing in [*call.args[:1], *involved, *steps]]
    by_position = all(name.startswith("sklearn.") and not GOES_BY_NAME.search(name) for name in names)
    return by_position and len(call.args) > 1 and not callable(call.kwargs.get("scoring"))


def _numbers(value: Any, otherwise: Any = None) -> Any:
    """Returns an array, a Series or a DataFrame as an array, if it holds only numbers."""
    array = sys.modules["numpy"].asarray(value) if hasattr(value, "__array__") else None
    return array if array is not None and array.dtype.kind in "biuf" else otherwise


def _once(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Calls a function that only reads some arrays, unless its result for them is known."""
    arrays = [_numbers(argument) for argument in args]
    plain = all(isinstance(option, (str, int, float, type(None))) for option in kwargs.values())
    if not plain or any(array is None for array in arrays):
        return function(*args, **kwargs)
    key = (
        function,
        repr(kwargs),
        *((a.dtype.str, a.shape, hashlib.sha256(a.tobytes()).digest()) for a in arrays),
    )
    if len(_results) > MOST_REMEMBERED:
        _results.clear()
    if not isinstance(_results.get(key), (float, str)):  # anything else may have been changed in place
        _results[key] = function(*arrays, **kwargs)
    return _results[key]
