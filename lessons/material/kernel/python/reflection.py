"""Remembers what scikit-learn learns by inspecting classes and functions, which it asks anew in every call.

Every answer still comes from the library's own code, and a name that its version lacks is left alone. Without
this, verifying a course that cross-validates on small tables takes about a tenth longer.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import calls

# The tests by which scikit-learn tells a table from an array.
TYPE_TESTS = {
    "narwhals._utils": ["_hasattr_static"],
    "narwhals.dependencies": ["_is_native_dataframe", "_is_native_series"],
}


def prepare() -> None:
    calls.after_import(_remember)


def _remember(module: Any) -> None:
    for name in TYPE_TESTS.get(module.__name__, ()):
        if hasattr(module, name):
            setattr(module, name, _once_a_type(getattr(module, name)))
    if module.__name__ == "sklearn.utils._param_validation":
        module.signature = calls.signature
    elif module.__name__ == "sklearn.base" and hasattr(module.BaseEstimator, "_get_param_names"):
        read = module.BaseEstimator._get_param_names.__func__
        # The constructor is part of the key, since a notebook may replace it.
        names: Any = functools.lru_cache(lambda cls, constructor: read(cls))
        module.BaseEstimator._get_param_names = classmethod(lambda cls: list(names(cls, cls.__init__)))


def _once_a_type(test: Callable[..., bool]) -> Callable[..., bool]:
    """Remembers a test's answer for each of NumPy's and pandas' types, whose values all give the same."""
    answers: dict[Any, bool] = {}

    def remembering(value: Any, *args: Any) -> bool:
        key = (type(value), *args)
        if (answer := answers.get(key)) is None:
            answer = test(value, *args)
            if type(value).__module__.partition(".")[0] in ("numpy", "pandas"):
                answers[key] = answer
        return answer

    return remembering
