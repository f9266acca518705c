"""Runs a notebook's statements many times in one process, each time from empty variables.

A request is a line of JSON that holds some ways. pool.go describes their fields.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import functools
import json
import math
import sys
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import IO, Any

import calls
import changes
import conditions
import drawing
import guard
import outputs
import shortcuts
import source

_kept: list[dict[str, Any]] = []  # what each step wrote, in the last way that was to be kept


def serve(variables: dict[str, Any], requests: IO[bytes], send: Callable[[dict[str, Any]], None]) -> None:
    empty, modules = dict(variables), len(sys.modules)
    calls.watch(_name_draws, changes.observe)
    shortcuts.prepare()
    send({})
    for line in requests:
        request = json.loads(line)
        for way in request["ways"]:
            variables.clear()
            variables.update(empty, __given__=request["given"] or {})
            with outputs.cell(long_tables=False), outputs.statement({"code": ""}, only_draws=False):
                outcome = _follow(way, variables)
            drawing.close_figures()
            if len(sys.modules) > modules:
                _forget_neighbours(list(sys.modules)[modules:])
                modules = len(sys.modules)
            send({**outcome, "wrote_files": guard.writes > 0})


def _name_draws(call: calls.Call, proceed: Callable[[], Any]) -> Any:
    return conditions.observe(call, proceed) if changes.is_tracing() else proceed()


def _forget_neighbours(names: list[str]) -> None:
    """Has the next way import the course's own modules anew, since they may keep state."""
    for name in filter(lambda name: source.is_the_courses(sys.modules[name]), names):
        del sys.modules[name]


def _follow(way: dict[str, Any], variables: dict[str, Any]) -> dict[str, Any]:
    conditions.impose(way)
    changes.impose(way["changes"] or [], keep=way["keep"])
    if way["keep"]:
        _kept.clear()
    traces: list[dict[str, Any]] = []
    position = 0
    try:
        for step in way["steps"]:
            if step.get("reuse"):
                variables.update(_copy_fragile(_kept[position], step))
            elif way["trace"]:
                traces.append({})
                with (
                    conditions.statement(ast.parse(step["code"]).body[0], traces[-1]),
                    changes.trace(traces[-1]),
                ):
                    exec(_compile(step["code"], "exec"), variables)
            else:
                exec(_compile(step["code"], "exec"), variables)
            if way["keep"]:
                written = {name: variables[name] for name in step.get("writes", ()) if name in variables}
                _kept.append(_copy_fragile(written, step))
            position += 1
        values = [_plain(code, eval(_compile(code, "eval"), variables)) for code in way["ask"]]
    except BaseException as error:
        return {"error": {"name": type(error).__name__, "message": str(error)[:2000]}, "step": position}
    return {"values": values, "traces": traces}


@functools.cache
def _compile(code: str, mode: str) -> CodeType:
    return compile(code, "<cell>", mode, dont_inherit=True)


def _copy_fragile(written: dict[str, Any], step: dict[str, Any]) -> dict[str, Any]:
    written = dict(written)
    for name in step.get("fragile", ()):
        if not isinstance(written.get(name), ModuleType):
            with contextlib.suppress(Exception):  # it is unset, or something like an open file
                written[name] = copy.deepcopy(written[name])
    return written


def _plain(name: str, value: Any) -> Any:
    """Returns a value as JSON can carry it. A number that is not finite is undefined."""
    if getattr(value, "size", None) == 1 and hasattr(value, "item"):
        value = value.item()
    if not isinstance(value, (int, float, str)) and value is not None:
        raise TypeError(f"{name} is of type {type(value).__name__}, and not one number, truth value or name")
    return None if isinstance(value, float) and not math.isfinite(value) else value
