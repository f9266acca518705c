"""Tells how a statement uses scikit-learn, and changes its calls. pool.go describes a change."""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any

import calls
import shortcuts

MOST_MEMBERS = 50  # a longer list is data, and holds no estimators

_changes: list[dict[str, Any]] = []
_keeping = False
_kept: list[calls.Call] = []  # the calls of the last way that was to be kept
_uses: list[dict[str, Any]] | None = None  # of the statement that is being traced


def impose(changes: list[dict[str, Any]], keep: bool) -> None:
    global _changes, _keeping
    _changes, _keeping = changes, keep
    if keep:
        _kept.clear()


@contextlib.contextmanager
def trace(report: dict[str, Any]) -> Iterator[None]:
    global _uses
    _uses = report["uses"] = []
    try:
        yield
    finally:
        _uses = None


def is_tracing() -> bool:
    return _uses is not None


def observe(call: calls.Call, proceed: Callable[[], Any]) -> Any:
    """Makes the call itself, and so must be the last of the observers."""
    if _keeping:
        _kept.append(call)
    if _uses is not None:
        _uses.extend(use for use in _describe(call) if use not in _uses)
    with contextlib.ExitStack() as undo:
        for change in _changes:
            if change["option"]:
                _set_option(call, change, undo)
            elif change["name"] == call.name and change["method"] == call.method:
                return _evaluate(change["code"], call)
        return shortcuts.proceed(call, _involved(call))


@functools.cache
def _defaults(function: Any) -> dict[str, Any]:
    return {name: parameter.default for name, parameter in inspect.signature(function).parameters.items()}


def _objects(value: Any) -> Iterator[Any]:
    """Yields the estimators and splitters in a value, such as the steps of a pipeline."""
    kind = value.__class__
    if isinstance(value, (list, tuple)) and len(value) <= MOST_MEMBERS:
        for item in value:
            yield from _objects(item)
    elif kind.__module__.startswith("sklearn.") and (hasattr(kind, "get_params") or hasattr(kind, "split")):
        yield value
        yield from _objects([getattr(value, name, None) for name in _defaults(kind)])


def _involved(call: calls.Call) -> Iterator[Any]:
    return _objects([call.owner, *call.args, *call.kwargs.values()])


def _describe(call: calls.Call) -> Iterator[dict[str, Any]]:
    def departing(values: dict[str, Any], function: Any) -> list[str]:
        defaults = {name: v for name, v in _defaults(function).items() if v is not inspect.Parameter.empty}
        return [name for name in values if name in defaults and repr(values[name]) != repr(defaults[name])]

    options = [] if call.method else departing(call.kwargs, call.function)
    yield {"name": call.name, "method": call.method, "options": options}
    for thing in _involved(call):
        yield {"name": calls.public_name(type(thing)), "options": departing(vars(thing), type(thing))}


def _set_option(call: calls.Call, change: dict[str, Any], undo: contextlib.ExitStack[Any]) -> None:
    option, code = change["option"], change["code"]
    if not call.method and call.name == change["name"]:
        call.kwargs[option] = _evaluate(code, call) if code else _defaults(call.function)[option]
    for thing in _involved(call):
        if calls.public_name(type(thing)) == change["name"]:
            undo.callback(setattr, thing, option, getattr(thing, option))
            setattr(thing, option, _evaluate(code, call) if code else _defaults(thing.__class__)[option])


def _evaluate(code: str, call: calls.Call) -> Any:
    def with_test_part(rows: Any) -> Any:
        given = (
            next(iter(c.arguments().values())) for c in _kept if c.name == call.name and "fit" not in c.method
        )
        numpy = sys.modules["numpy"]
        test = next(x for x in given if x.shape[1:] == rows.shape[1:] and not _equal(x, rows))
        return (
            sys.modules["pandas"].concat([rows, test])
            if hasattr(rows, "iloc")
            else numpy.vstack([rows, test])
        )

    def other_score(name: str) -> Any:
        score = getattr(importlib.import_module("sklearn.metrics"), name)
        accepted = {option: v for option, v in options.items() if option in _defaults(score)}
        return shortcuts.proceed(calls.Call(f"sklearn.metrics.{name}", "", None, score, (a, b), accepted), ())

    arguments = list(call.arguments().items())
    a, b, *_ = [value for _, value in arguments] + [None]
    options = dict(arguments[2:])
    unsplit = next((c.args for c in _kept if c.name.endswith(".train_test_split")), None)
    names = {"call": call, "f": call.function, "owner": call.owner, "a": a, "b": b, "options": options}
    names |= {"with_test_part": with_test_part, "other_score": other_score, "unsplit": unsplit}
    return eval(code, {**names, "numpy": sys.modules["numpy"], "sklearn": sys.modules["sklearn"]})


def _equal(a: Any, b: Any) -> bool:
    return a is b or bool(a.equals(b) if hasattr(a, "equals") else sys.modules["numpy"].array_equal(a, b))
