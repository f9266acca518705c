"""Controls what differs between two honest runs of a notebook, and notices when a statement depends on it.

That is the entropy behind unseeded draws, the last bits of the arithmetic, the order of ties in a sort, the
clock, and the defaults of scikit-learn. A job may vary each of them alone.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import linecache
import random
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import calls
import source
import tracing

# The fits and the functions whose arithmetic goes through BLAS or exp, and so differs between processors.
# Trees, neighbours and encoders are left out: their ties are exact, and the same on every machine.
ROUNDING_FITS = re.compile(
    r"sklearn\.(linear_model|neural_network|decomposition|discriminant_analysis|mixture|manifold|svm|"
    r"gaussian_process|cross_decomposition|kernel_ridge|cluster\._kmeans)\b.*"
)
ROUNDING_FUNCTIONS = ("inv", "pinv", "solve", "lstsq", "det", "eig", "svd", "cond")

RANDOM_CALL = re.compile("rand|rng|sample|shuffle|choice|permut|rvs|split|seed|normal|uniform", re.IGNORECASE)
GIVEN_SEED = re.compile(r"RandomState\((?:seed=)?(\w+)")

# A jump of the clock, in seconds, that shows in every digit of a printed timing.
CLOCK_JUMP = 12.345678

real_clock = time.perf_counter

_job: dict[str, Any] = {}
_report: dict[str, Any] = {}  # of the statement that is running
_entropy = random.Random()
_unseeded: dict[str, Any] = {}  # the state of each global stream that the notebook has not seeded
_clock_offset = 0.0


def prepare() -> None:
    """Puts the hooks in place. This comes before any library is imported, since some copy the clock."""
    for clock in ("time", "perf_counter", "process_time"):
        setattr(time, clock, _jumping(getattr(time, clock)))
    calls.after_import(_hook)


def impose(job: dict[str, Any]) -> None:
    """Starts a run. Both global streams are seeded anew, so nothing of their state comes through the fork."""
    _job.update(job)
    _entropy.seed(job["entropy"])
    for stream in stream_states():
        sys.modules[stream].seed()
    if job["defaults"]:
        calls.after_import(_change_defaults)


@contextlib.contextmanager
def statement(node: ast.stmt, report: dict[str, Any]) -> Iterator[None]:
    global _report
    _report = report
    yield
    _notice_draws("")
    if report.get("drew") == "":
        made = [ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)]
        likely = [name for name in made if RANDOM_CALL.search(name.rpartition(")")[2])] or made[:1]
        report["drew"] = min(likely, key=lambda name: "(" in name, default="a statement")
    _report = {}


def observe(call: calls.Call, proceed: Callable[[], Any]) -> Any:
    """Names the scikit-learn call that draws without a seed. In a long loop it watches the first few."""
    if "drew" in _report or len(_report.get("calls", ())) >= tracing.MOST_CALLS:
        return proceed()
    _notice_draws("")
    try:
        return proceed()
    finally:
        _notice_draws(f"{call.name.rpartition('.')[2]}.{call.method}".rstrip("."))


def stream_states() -> dict[str, Any]:
    """Returns, for each global stream, something that changes with every draw."""
    states: dict[str, Any] = {"random": hash(random.getstate())}
    if numpy_random := sys.modules.get("numpy.random"):
        with contextlib.suppress(Exception):  # it is still being imported, or has another generator
            _, key, *position = numpy_random.get_state()
            states["numpy.random"] = (int(key[0]), *position)
    return states


def holds_a_stream(names: list[str], variables: dict[str, Any]) -> bool:
    """Reports whether using any of the variables could change what a later statement gets."""
    return any(
        hasattr(type(value), "__next__") or hasattr(type(value), "shuffle") or hasattr(type(value), "rvs")
        for value in map(variables.get, names)
    )


def _notice_draws(name: str) -> None:
    if _unseeded:
        states = stream_states()
        if any(states.get(stream) != state for stream, state in _unseeded.items()):
            _report.setdefault("drew", name)
            _unseeded.update({stream: states.get(stream) for stream in _unseeded})


def _hook(module: Any) -> None:
    name = module.__name__
    if name in ("random", "numpy.random"):
        module.seed = _seeding(name, module.seed)
        if name == "numpy.random":
            module.bit_generator.randbits = _fresh_bits
            if _job:
                module.seed()
    elif name == "numpy.linalg":
        for function in ROUNDING_FUNCTIONS:
            setattr(module, function, _rounding(getattr(module, function), position=0))
    elif name == "pandas.core.sorting":
        module.nargsort = _with_ties(module.nargsort)
    elif ROUNDING_FITS.fullmatch(name):
        for cls in vars(module).values():
            for method in ("fit", "fit_transform"):
                found = vars(cls).get(method) if isinstance(cls, type) and cls.__module__ == name else None
                if isinstance(found, FunctionType):
                    _round_inside(cls, method, found)


def _seeding(stream: str, seed: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(seed)
    def seed_and_notice(*args: Any, **kwargs: Any) -> None:
        _notice_draws("")
        if next(iter([*args, *kwargs.values()]), None) is None:
            seed(_entropy.getrandbits(32))
            _unseeded[stream] = stream_states()[stream]
        else:
            seed(*args, **kwargs)
            _unseeded.pop(stream, None)

    seed_and_notice.__module__, seed_and_notice.__qualname__ = stream, "seed"
    return seed_and_notice


def _fresh_bits(count: int) -> int:
    """Stands in for the system's entropy, which NumPy asks for when it makes a generator.

    Another library gets the real thing, and so shows as a source of chance if an output depends on it.
    """
    frame = sys._getframe(1)
    if not source.is_the_courses(sys.modules.get(frame.f_globals.get("__name__", ""))):
        return secrets.randbits(count)
    # RandomState asks even when it is given a seed, and then makes no use of the answer.
    given = GIVEN_SEED.search(linecache.getline(frame.f_code.co_filename, frame.f_lineno))
    if not given or {"None": None, **frame.f_globals, **frame.f_locals}.get(given[1], 0) is None:
        _report.setdefault("drew", "")
    return _entropy.getrandbits(count)


def _jumping(clock: Callable[[], float]) -> Callable[[], float]:
    @functools.wraps(clock)
    def read() -> float:
        global _clock_offset
        _report["read_clock"] = True
        if _job.get("clock"):
            _clock_offset += CLOCK_JUMP
        return clock() + _clock_offset

    return staticmethod(read)  # like the original, it takes no self when a class holds it


def _round_inside(cls: type, method: str, observed: Any) -> None:
    """Changes a fit's samples below the wrapper that shows the call, so that observers see the real ones."""
    fit = _rounding(observed.__wrapped__, position=1)
    setattr(cls, method, calls.wrap(_idle_draw(fit) if cls.__name__ == "BaseLibSVM" else fit, method))


def _idle_draw(fit: Callable[..., Any]) -> Callable[..., Any]:
    """Overlooks the seed that a support vector machine always draws, but only uses for probabilities."""

    @functools.wraps(fit)
    def fit_and_overlook(machine: Any, *args: Any, **kwargs: Any) -> Any:
        before = stream_states().get("numpy.random")
        result = fit(machine, *args, **kwargs)
        if machine.probability is not True and before == _unseeded.get("numpy.random"):
            _unseeded["numpy.random"] = stream_states()["numpy.random"]
        return result

    return fit_and_overlook


def _rounding(function: Callable[..., Any], position: int) -> Callable[..., Any]:
    @functools.wraps(function)
    def with_other_last_bits(*args: Any, **kwargs: Any) -> Any:
        if position or sys._getframe(1).f_globals.get("__name__") == "__main__":
            _report["rounds"] = True
            if _job.get("last_bits") and len(args) > position:
                args = (*args[:position], _nudged(args[position]), *args[position + 1 :])
        return function(*args, **kwargs)

    return with_other_last_bits


def _nudged(samples: Any) -> Any:
    """Moves each number to a neighbouring float, or not. Equal numbers stay equal, and zero stays zero."""
    numpy = sys.modules["numpy"]
    if hasattr(samples, "tocsr"):
        samples = samples.tocsr().astype(samples.dtype if samples.dtype.kind == "f" else float)
        samples.data = _nudged(samples.data)
        return samples
    try:
        values = numpy.asarray(samples)
        values = values if values.dtype in (numpy.float32, numpy.float64) else values.astype(float)
    except (TypeError, ValueError):
        return samples
    bits = values.view(f"i{values.itemsize}")
    mixed = bits.astype("u8") * numpy.uint64(random.Random(_job["last_bits"]).getrandbits(64) | 1)
    step = (mixed >> numpy.uint64(56)).astype(bits.dtype) % 3 - 1
    moved = numpy.where(numpy.isfinite(values) & (values != 0), (bits + step).view(values.dtype), values)
    if hasattr(samples, "columns"):
        return type(samples)(moved, index=samples.index, columns=samples.columns)
    return moved


def _with_ties(argsort: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps the sort behind sort_values and value_counts, whose order of ties differs between processors."""

    @functools.wraps(argsort)
    def sort(items: Any, kind: str = "quicksort", *args: Any, **kwargs: Any) -> Any:
        if kind != "quicksort" or kwargs.get("mask") is not None:
            return argsort(items, kind, *args, **kwargs)
        _report["sorts"] = True
        if not _job.get("ties"):
            return argsort(items, kind, *args, **kwargs)
        order = sys.modules["numpy"].arange(len(items))
        order = order[::-1] if _job["ties"] == 1 else order
        return order[argsort(items.take(order), "stable", *args, **kwargs)]

    return sort


def _change_defaults(module: Any) -> None:
    for change in _job["defaults"]:
        package, _, name = change["name"].rpartition(".")
        if module.__name__ == package and hasattr(module, name):
            thing = getattr(module, name)
            function = inspect.unwrap(thing if inspect.isfunction(thing) else thing.__init__)
            if change["values"].get("solver") == "'liblinear'":
                _fit_one_class_at_a_time(thing)
            values = {parameter: source.literal(text) for parameter, text in change["values"].items()}
            positional = function.__code__.co_varnames[: function.__code__.co_argcount]
            old = function.__defaults__ or ()
            names = positional[len(positional) - len(old) :]
            function.__defaults__ = tuple(map(values.get, names, old)) or None
            keywords = function.__kwdefaults__ or {}
            keywords.update({parameter: values[parameter] for parameter in keywords.keys() & values.keys()})


def _fit_one_class_at_a_time(logistic: Any) -> None:
    """Has LogisticRegression treat several classes as it did when liblinear was its default solver."""
    fit, predict_proba, numpy = logistic.fit, logistic.predict_proba, sys.modules["numpy"]

    def fit_each(model: Any, X: Any, y: Any, *args: Any, **kwargs: Any) -> Any:
        classes = numpy.unique(y)
        if model.solver != "liblinear" or len(classes) < 3:
            return fit(model, X, y, *args, **kwargs)
        fits = [vars(fit(model, X, numpy.ravel(y) == label, *args, **kwargs)).copy() for label in classes]
        model.coef_ = numpy.vstack([each["coef_"] for each in fits])
        model.intercept_, model.classes_ = numpy.hstack([each["intercept_"] for each in fits]), classes
        return model

    def share_out(model: Any, X: Any) -> Any:
        return model._predict_proba_lr(X) if model.solver == "liblinear" else predict_proba(model, X)

    logistic.fit, logistic.predict_proba = fit_each, share_out
