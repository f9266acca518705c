"""Writes each scikit-learn call as a record, for mlref to compute again. record.go gives the format."""

from __future__ import annotations

import contextlib
import functools
import inspect
import json
import math
import operator
import sys
import time
import weakref
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

if TYPE_CHECKING:
    from calls import Call

    Fits = weakref.WeakKeyDictionary[Any, tuple[list[Any], int]]

# The most numbers that one record may copy: 64 MB, or a table of 100,000 rows and 80 columns.
MOST_CELLS = 8_000_000
MOST_CHECKED_CELLS = 10_000
PLAIN = {str, int, bool, type(None)}
# These fitted attributes are properties, which vars() does not list.
PROPERTIES = ("coef_", "feature_importances_", "idf_")


class Unsupported(Exception):
    """A call that cannot be copied, with the cause."""


class Recorder:
    """An observer for calls.watch that sends one record for each call that returns."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.send = send
        # Each model's attributes as they were after its last recorded fit.
        self.fits: Fits = weakref.WeakKeyDictionary()

    def __call__(self, call: Call, proceed: Callable[[], Any]) -> Any:
        record = Record(self.fits, call.name, call.method)
        record.attempt(record.before, call)
        start = time.perf_counter()
        result = proceed()
        record.header["seconds"] = time.perf_counter() - start
        record.attempt(record.after, call, result)
        with contextlib.suppress(Exception):
            self.send(record.encoded())
        return result


class Record:
    """One call: a JSON header, and the numbers of its arrays."""

    def __init__(self, fits: Fits, name: str, method: str) -> None:
        self.fits = fits
        self.header: dict[str, Any] = {"name": name, "method": method, "changed": []}
        self.arrays: list[bytes] = []
        self.size = 0  # of the arrays, in bytes
        self.cells = 0

    def attempt(self, step: Callable[..., None], *arguments: Any) -> None:
        try:
            step(*arguments)
        except Exception as error:
            cause = (
                str(error) if isinstance(error, Unsupported) else f"a value that cannot be copied: {error!r}"
            )
            self.header.setdefault("refused", cause)
            self.arrays.clear()

    def before(self, call: Call) -> None:
        self.header["owner"] = self.value(call.owner)
        self.header["arguments"] = self.settings(call.name, call.function, call.arguments())
        if not call.method or "fit" in call.method or call.method == "split":
            self.header["seed"] = fresh_seed(np.random)

    def after(self, call: Call, result: Any) -> None:
        fits = "fit" in call.method
        if fits:
            self.remember(call.owner)
        if "refused" in self.header:
            return
        if fits:
            self.header["fitted"] = self.fitted(call.owner)
        if result is not call.owner:
            self.header["result"] = self.value(call.splits if call.method == "split" else result)

    def encoded(self) -> bytes:
        return b"".join([json.dumps(self.header).encode(), b"\n", *self.arrays])

    def remember(self, model: Any) -> None:
        self.fits[model] = public_values(model), checksum(model)
        self.header["changed"].append(id(model))
        for part in parts(model).values():
            self.remember(part)

    def identity(self, model: Any) -> int:
        """Returns a model's id while it is as its last recorded fit left it, 0 before any fit, or else -1."""
        (then, summed), now = self.fits.get(model, ([], None)), public_values(model)
        if len(then) == len(now) and all(map(operator.is_, then, now)) and summed == checksum(model):
            return id(model)
        return -any(name.endswith("_") for name in vars(model))

    def fitted(self, model: Any) -> Any:
        """Copies what a model has learnt, apart from values that have no counterpart in mlref."""
        learnt = {name: self.fitted(part) for name, part in parts(model).items()}
        public = [
            name for name in vars(model) if name.endswith("_") and not name.startswith(("_", "estimator"))
        ]
        members = vars(model).get("estimators_")
        if isinstance(members, list) and members:  # the last depends on those before it, or on their seeds
            learnt["last_member"] = self.fitted(members[-1])
        for name in sorted({*public, *PROPERTIES} - learnt.keys()):
            with contextlib.suppress(Exception), np.errstate(all="ignore"):
                learnt[name] = self.value(getattr(model, name))
        return {"kind": "object", "id": id(model), "given": learnt}

    def settings(self, name: str, function: Any, given: dict[str, Any]) -> dict[str, Any]:
        """Copies the arguments of a class or function, and lists those that stand at their defaults."""
        defaults, rest = signature(function)
        given = {**defaults, **given, **given.get(rest, {})}
        given.pop(rest, None)
        left = [key for key, default in defaults.items() if is_same(given[key], default)]
        return {
            "kind": "object",
            "name": name,
            "given": {k: self.value(v) for k, v in given.items()},
            "left": left,
        }

    def value(self, v: Any) -> Any:
        if isinstance(v, np.generic):
            v = v.item()
        if type(v) in PLAIN:
            return v
        if isinstance(v, float):
            return v if math.isfinite(v) else {"kind": "float", "name": str(v)}
        if isinstance(v, (list, tuple, range, set, frozenset)):
            self.count(len(v))
            return [item if type(item) in PLAIN else self.value(item) for item in v]
        if isinstance(v, np.ndarray):
            return self.array(v)
        if sparse.issparse(v) and v.ndim == 2:
            self.count(2 * v.nnz)
            rows = v.tocsr(copy=True)
            rows.sum_duplicates()
            stored = [self.array(part) for part in (rows.indptr, rows.indices, rows.data)]
            return {"kind": "sparse", "shape": [int(n) for n in rows.shape], "items": stored}
        if isinstance(v, dict):  # which some sparse matrices are too
            return {"kind": "dict", "names": self.value(list(v)), "items": self.value(list(v.values()))}
        pandas = sys.modules.get("pandas")
        if pandas and isinstance(v, pandas.DataFrame):
            return self.table(v)
        if pandas and isinstance(v, (pandas.Series, pandas.Index, pandas.api.extensions.ExtensionArray)):
            return self.array(v.to_numpy())
        return self.instance(v)

    def count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MOST_CELLS:
            raise Unsupported(f"too large to copy: over {MOST_CELLS:,} values")

    def array(self, array: Any) -> Any:
        if array.dtype.kind in "OUT":
            return self.value(array.tolist())
        if array.dtype.kind not in "fiubmM" or array.dtype == np.float16:
            raise Unsupported(f"an array of {array.dtype}")
        self.count(array.size)
        start = self.size
        self.arrays.append(np.asarray(array, dtype="<f8").tobytes())
        self.size += len(self.arrays[-1])
        return {"kind": "array", "name": array.dtype.str[1:], "shape": array.shape, "start": start}

    def table(self, table: Any) -> Any:
        types = list(table.dtypes)
        if len(set(types)) == 1 and isinstance(types[0], np.dtype) and types[0].kind != "O":
            items = [self.array(table.to_numpy())]
        else:
            items = [self.array(column.to_numpy()) for _, column in table.items()]
        kinds = "".join("C" if type(t).__name__ == "CategoricalDtype" else t.kind for t in types)
        return {"kind": "table", "name": kinds, "names": self.value(list(table.columns)), "items": items}

    def instance(self, v: Any) -> Any:
        """Copies an estimator, a splitter, a scorer, a library's function or a random stream."""
        if isinstance(v, np.random.RandomState):
            return {"kind": "object", "name": "numpy.random.RandomState", "given": {"seed": fresh_seed(v)}}
        if isinstance(v, slice):
            return {
                "kind": "object",
                "name": "slice",
                "given": {"ends": self.value([v.start, v.stop, v.step])},
            }
        if isinstance(v, np.ufunc):
            return {"kind": "object", "name": f"numpy.{v.__name__}"}
        if (
            isinstance(v, np.dtype)
            or any(v is kind for kind in (int, float, bool, object))
            or inspect.isclass(v)
            and issubclass(v, np.generic)
        ):
            return str(v) if isinstance(v, np.dtype) else v.__name__
        kind: Any = v if inspect.isroutine(v) or inspect.isclass(v) else type(v)
        module = kind.__module__ or ""
        name = f"{module.partition('._')[0]}.{kind.__name__}"
        if module.startswith("scipy.stats") and hasattr(v, "dist"):
            given = {"args": self.value(v.args), **{key: self.value(item) for key, item in v.kwds.items()}}
            return {"kind": "object", "name": f"scipy.stats.{v.dist.name}", "given": given}
        if not module.startswith("sklearn.") or ".tests." in module:
            raise Unsupported(f"the function or class {kind.__name__}, which is not scikit-learn's")
        if kind is v:
            return {"kind": "object", "name": name}
        if hasattr(v, "_score_func"):
            scorer = {"metric": v._score_func, "sign": v._sign, "keywords": v._kwargs}
            scorer["response"] = getattr(v, "_response_method", kind.__name__)
            given = {key: self.value(item) for key, item in scorer.items()}
            return {"kind": "object", "name": "sklearn.metrics.make_scorer", "given": given}
        # A repeated splitter keeps some of its arguments in cvargs.
        state = {**getattr(v, "cvargs", {}), **vars(v)}
        copy = self.settings(name, kind, {key: state[key] for key in parameters(kind) if key in state})
        return {**copy, "id": self.identity(v)}


def parts(model: Any) -> dict[str, Any]:
    """Returns the fitted models inside another that a notebook may go on to use by themselves."""
    state = vars(model)
    steps = state.get("steps") or state.get("transformers_") or state.get("transformer_list") or []
    found = {step[0]: step[1] for step in steps} | {
        name: state.get(name) for name in ("best_estimator_", "final_estimator_")
    }
    return {name: part for name, part in found.items() if hasattr(part, "fit")}


def public_values(model: Any) -> list[Any]:
    return [value for name, value in vars(model).items() if not name.startswith("_")]


def checksum(model: Any) -> int:
    """Sums up a model's small fitted arrays, which a notebook may overwrite in place."""
    arrays = [v for name, v in vars(model).items() if name.endswith("_") and isinstance(v, np.ndarray)]
    return zlib.crc32(b"".join(array.tobytes() for array in arrays if array.size <= MOST_CHECKED_CELLS))


@functools.cache
def parameters(function: Any) -> Any:
    return inspect.signature(function).parameters


@functools.cache
def signature(function: Any) -> tuple[dict[str, Any], str]:
    """Returns the defaults of a class or function, and the name of its ** parameter."""
    declared = parameters(function).values()
    rest = next((p.name for p in declared if p.kind is p.VAR_KEYWORD), "")
    return {p.name: p.default for p in declared if p.default is not p.empty}, rest


def is_same(given: Any, default: Any) -> bool:
    return (
        given is default
        or type(given) is type(default)
        and isinstance(default, (str, int, float))
        and given == default
    )


def fresh_seed(stream: Any) -> int | None:
    """Returns the seed of a legacy stream that nothing has drawn from yet, and otherwise None."""
    state = stream.get_state(legacy=False)["state"]
    if state.get("pos") != 624:
        return None
    # Seeding fills MT19937's state by this recurrence, and the first draw replaces all of it.
    seed, second = map(int, state["key"][:2])
    return seed if second == (1812433253 * (seed ^ seed >> 30) + 1) % 2**32 else None
