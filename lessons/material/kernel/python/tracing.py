"""Keeps a fingerprint of what each scikit-learn call was given and what it gave, to compare two runs by."""

from __future__ import annotations

import contextlib
import math
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import calls

MOST_CALLS = 50  # of one statement, which may be a long loop
SAMPLE = 2_000  # numbers of an array that go into its fingerprint
MOST_MEMBERS = 4  # of an ensemble or a list

_report: dict[str, Any] = {}  # of the statement that is running


@contextlib.contextmanager
def statement(report: dict[str, Any]) -> Iterator[None]:
    global _report
    _report = report
    report["calls"] = []
    yield
    _report = {}


def observe(call: calls.Call, proceed: Callable[[], Any]) -> Any:
    if not _report or len(_report["calls"]) >= MOST_CALLS:
        return proceed()
    trace: dict[str, Any] = {"name": f"{call.name.rpartition('.')[2]}.{call.method}".rstrip(".")}
    with contextlib.suppress(Exception):  # the call itself will say what is wrong with it
        trace["parameters"] = _parameters(call)
        trace["input"] = _fingerprints([*call.args, *call.kwargs.values()], fitted=False)
    result = proceed()
    with contextlib.suppress(Exception):
        fits = "fit" in call.method
        trace["output"] = _fingerprints(call.splits or [result, call.owner if fits else None], fitted=True)
        if fits and hasattr(call.owner, "best_params_"):
            _report["winner"] = ", ".join(f"{k}={_plain(v)}" for k, v in call.owner.best_params_.items())
    _report["calls"].append(trace)
    return result


def _plain(value: Any) -> str:
    return repr(value.item() if type(value).__module__ == "numpy" and value.ndim == 0 else value)


def _parameters(call: calls.Call) -> dict[str, str]:
    """Returns the settings of the call that are plain values, those left at their default included."""
    if call.method and "fit" not in call.method:
        return {}
    settings = (
        {} if call.method else {p.name: p.default for p in calls.signature(call.function).parameters.values()}
    )
    settings.update(call.arguments())
    for estimator in [call.owner, *settings.values()]:
        if hasattr(type(estimator), "get_params"):
            settings.update(estimator.get_params())
    return {name: repr(v) for name, v in settings.items() if v is None or isinstance(v, (str, int, float))}


def _fingerprints(value: Any, fitted: bool) -> dict[str, float]:
    return {path: number for path, number in _walk(value, "", fitted) if math.isfinite(number)}


def _walk(value: Any, path: str, fitted: bool) -> Iterator[tuple[str, float]]:
    """Yields a number for each array inside a value, under a path that is the same in every version."""
    numpy = sys.modules["numpy"]
    if hasattr(type(value), "get_params"):
        learned = {name: v for name, v in vars(value).items() if name.endswith("_") or name == "steps"}
        yield from _walk(learned if fitted else {}, path, fitted)
    elif isinstance(value, dict):
        for name, item in list(value.items())[:50]:
            if "time" not in str(name) and name not in ("n_iter_", "t_"):
                yield from _walk(item, f"{path}.{name}", fitted)
    elif isinstance(value, (list, tuple)) and not all(map(numpy.isscalar, value[:MOST_MEMBERS])):
        for i, item in enumerate(value[:MOST_MEMBERS]):
            yield from _walk(item, f"{path}.{i}", fitted)
    elif hasattr(value, "node_count"):  # a tree
        yield from _walk(value.threshold, path, fitted)
    elif hasattr(value, "tocsr"):
        yield from _walk(value.tocsr().data, path, fitted)
    elif isinstance(value, (list, tuple, int, float)) or hasattr(value, "__array__"):
        rows = value if not hasattr(value, "iloc") else value.iloc[:: 1 + value.size // SAMPLE]
        array = numpy.asarray(rows)
        sample = array.flat[:: 1 + array.size // SAMPLE]
        if sample.dtype.kind not in "biuf":
            sample = numpy.array([_number(item) for item in sample])
        # The weights make the order count. No term is negative, so nothing cancels, yet signs count too.
        sample = numpy.nan_to_num(sample.astype(float), posinf=0, neginf=0)
        yield path, float((abs(sample) + sample / 2) @ (1 + numpy.arange(sample.size) * 7919 % 1009 / 1009))


def _number(item: Any) -> float:
    if isinstance(item, str):
        return zlib.crc32(item.encode(errors="replace")) / 2**32
    return float(item) if isinstance(item, (int, float)) else 0.0
