"""Shows an observer each outermost call that a program makes to scikit-learn."""

from __future__ import annotations

import functools
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from types import FunctionType, ModuleType
from typing import Any

METHODS = (
    *("fit", "partial_fit", "fit_transform", "fit_predict", "transform", "inverse_transform", "split"),
    *("predict", "predict_proba", "predict_log_proba", "decision_function", "kneighbors"),
    *("score", "score_samples"),
)

# The functions that compute something, as opposed to those that load data or build an object.
FUNCTIONS = re.compile(
    r"sklearn\.(datasets\.make_\w+|utils\.(shuffle|resample)|metrics\.pairwise\.(cosine|euclidean|manhattan)_\w+|"
    r"(metrics|model_selection|preprocessing|feature_selection|inspection|cluster)\.(?!_|make_|get_|check_)\w+)"
)

# A splitter's folds are listed up front only while they hold at most this many row numbers.
MOST_SPLIT_ROWS = 10_000_000

signature = functools.cache(inspect.signature)


@dataclass
class Call:
    """One call of a function, or of a method of an estimator or a splitter."""

    name: str  # of the function or the owner's class, such as sklearn.svm.SVC
    method: str  # empty for a function
    owner: Any
    function: Callable[..., Any]
    args: tuple[Any, ...]  # without the owner
    kwargs: dict[str, Any]
    splits: list[Any] | None = None  # what a splitter yields, once the call has been made

    def arguments(self) -> dict[str, Any]:
        """Returns the arguments that were given, by name. Raises TypeError if they do not fit."""
        bound = signature(self.function).bind(*self._receiver(), *self.args, **self.kwargs)
        return dict(list(bound.arguments.items())[len(self._receiver()) :])

    def proceed(self) -> Any:
        """Makes the call, with any change that an observer has made to its arguments."""
        result = self.function(*self._receiver(), *self.args, **self.kwargs)
        if self.method == "split":
            self.splits = list(result)
            return (split for split in self.splits)
        return result

    def _receiver(self) -> tuple[Any, ...]:
        return (self.owner,) if self.method else ()


Observer = Callable[[Call, Callable[[], Any]], Any]
_observers: list[Observer] = []
_busy = False  # shared by all threads, since scikit-learn starts its own inside a call


def watch(*observers: Observer) -> None:
    """Runs each outermost call as observer(call, proceed). An earlier observer surrounds the later."""
    _observers.extend(observers)
    if _wrap_module not in _Importer.hooks:
        after_import(_wrap_module)


def after_import(hook: Callable[[ModuleType], None]) -> None:
    """Shows the hook each module that has been imported, and later each new one."""
    if not _Importer.hooks:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Importer)
    _Importer.hooks.append(hook)
    for module in list(sys.modules.values()):
        if isinstance(module, ModuleType):
            hook(module)


def public_name(thing: Any) -> str:
    """Returns the name under which a class or a function is documented."""
    return f"{thing.__module__.split('._')[0]}.{thing.__name__}"


class _Importer(PathFinder):
    hooks: list[Callable[[ModuleType], None]] = []

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path, target)
        loader: Any = spec and spec.loader
        if type(loader).__name__ == "SourceFileLoader":  # which serves this module alone
            execute = loader.exec_module

            def execute_and_show(module: ModuleType) -> None:
                del loader.exec_module
                execute(module)
                for hook in cls.hooks:
                    hook(module)

            loader.exec_module = execute_and_show
        return spec

    @staticmethod
    def find_distributions(*args: Any, **kwargs: Any) -> Any:
        return ()  # PathFinder lists them already


def _wrap_module(module: ModuleType) -> None:
    if not module.__name__.startswith("sklearn."):
        return
    for name, thing in list(vars(module).items()):
        if isinstance(thing, type) and thing.__module__ == module.__name__:
            _wrap_methods(thing)
        elif (
            isinstance(thing, FunctionType)
            and (name in getattr(module, "__all__", ()) or thing.__module__ == module.__name__)
            and FUNCTIONS.fullmatch(f"{module.__name__}.{name}")
        ):
            # The defining module keeps the original, so that pickle finds each under its own name.
            wrapper = wrap(thing, "", f"{module.__name__}.{name}")
            wrapper.__module__ = module.__name__
            setattr(module, name, wrapper)


def _wrap_methods(cls: type) -> None:
    for method in METHODS:
        found: Any = vars(cls).get(method)
        if isinstance(found, FunctionType):
            setattr(cls, method, wrap(found, method))
        elif hasattr(found, "fn"):  # a method that only some settings make available
            found.fn = wrap(found.fn, method)


def wrap(function: Callable[..., Any], method: str, name: str = "") -> Callable[..., Any]:
    """Returns a function or a method that shows its outermost calls to the observers."""

    @functools.wraps(function)
    def observed(*args: Any, **kwargs: Any) -> Any:
        global _busy
        if _busy or not _observers:
            return function(*args, **kwargs)
        if method:
            call = Call(public_name(type(args[0])), method, args[0], function, args[1:], kwargs)
        else:
            call = Call(name, "", None, function, args, kwargs)
        _busy = True
        try:
            if method == "split" and _must_stay_lazy(call):
                return _unobserved(function(*args, **kwargs))
            proceed = call.proceed
            for observer in reversed(_observers):
                proceed = functools.partial(observer, call, proceed)
            return proceed()
        finally:
            _busy = False

    return observed


def _must_stay_lazy(call: Call) -> bool:
    """Reports whether listing the folds up front would reorder random draws, or fill the memory."""
    splitter = call.owner
    shuffles = getattr(splitter, "shuffle", hasattr(splitter, "random_state"))
    if shuffles and not hasattr(splitter.random_state, "__index__"):
        return True
    try:
        data = call.arguments()["X"]
        rows = data.shape[0] if hasattr(data, "shape") else len(data)
        return bool(splitter.get_n_splits(*call.args, **call.kwargs) * rows > MOST_SPLIT_ROWS)
    except Exception:  # the splitter will say what is wrong
        return True


def _unobserved(splits: Any) -> Any:
    """Yields a splitter's folds, without showing the calls that it makes to other splitters."""
    global _busy
    splits = iter(splits)
    while True:
        was_busy, _busy = _busy, True
        try:
            split = next(splits, None)
        finally:
            _busy = was_busy
        if split is None:
            return
        yield split
