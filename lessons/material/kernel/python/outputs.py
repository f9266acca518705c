"""Captures what a statement prints and displays."""

from __future__ import annotations

import contextlib
import io
import itertools
import math
import re
import sys
from collections.abc import Iterator
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher

import drawing

MOST_CHARACTERS = 10_000_000  # that one cell may print
MOST_EXACT = 5_000  # numbers whose every digit is kept, for one statement

FORMS = ("text/plain", "text/html", "text/markdown", "text/latex")
PICTURE = "image/png"

# What such code prints describes the machine, and is no result of the course.
ABOUT_THE_MACHINE = re.compile(
    r"get_ipython\(\)\.(system|getoutput|run_line_magic\('(?!time'|run'|precision')|"
    r"run_cell_magic\('(?!time'|capture'))|__version__|__file__|__doc__|show_versions|\bsys\.|"
    r"\bplatform\.|getcwd|\.cwd\(|listdir|os\.walk|\b(help|dir|id|hash)\(|\.DESCR|'DESCR'|get_params"
)


class TooMuchOutput(BaseException):
    """Ends a cell that prints without end. An `except Exception` in the cell does not catch it."""


_outputs: list[dict[str, Any]] = []  # of the statement that is running
_cell_outputs: list[list[dict[str, Any]]] = []
_exact: list[float] = []
_printed = 0
_clear_first = False


def _spend(characters: int) -> None:
    global _printed, _clear_first
    _printed += characters
    if _printed > MOST_CHARACTERS:
        _outputs.clear()
        raise TooMuchOutput(f"the cell printed more than {MOST_CHARACTERS:,} characters, and was stopped")
    if _clear_first:
        _clear_first = False
        for outputs in _cell_outputs:
            outputs.clear()


class Stream(io.TextIOBase):
    encoding = "UTF-8"

    def __init__(self, kept: bool) -> None:
        self.kept = kept

    def write(self, text: str) -> int:
        _spend(len(text))
        if self.kept:
            if not _outputs or "pieces" not in _outputs[-1]:
                _outputs.append({"printed": True, "pieces": []})
            _outputs[-1]["pieces"].append(text)
        return len(text)

    def fileno(self) -> int:
        return 1  # which leads nowhere

    def close(self) -> None:
        pass


def show(data: dict[str, Any]) -> None:
    forms = {mime.removeprefix("text/"): data[mime] for mime in FORMS if isinstance(data.get(mime), str)}
    _spend(sum(map(len, forms.values())))
    picture = any(not mime.startswith("text/") and mime != "application/json" for mime in data)
    _outputs.append({"unchecked": True} if picture else forms)


class Result(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        show(format_dict)

    def finish_displayhook(self) -> None:
        self._is_active = False


class Display(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        show(data)

    def clear_output(self, wait: bool = False) -> None:
        global _clear_first
        _clear_first = True
        if not wait:
            _spend(0)


def capture(shell: Any, keeps_digits: bool) -> None:
    """Takes over the standard streams, and spares the work of pictures and of estimators' diagrams."""
    sys.stdout, sys.stderr = Stream(kept=True), Stream(kept=False)
    format_fully = shell.display_formatter.format

    def format_cheaply(value: Any, *args: Any, **kwargs: Any) -> Any:
        if drawing.is_picture(value):
            return {PICTURE: ""}, {}
        if hasattr(type(value), "get_params"):
            return {"text/plain": repr(value)}, {}
        if keeps_digits:
            note(value)
        return format_fully(value, *args, **kwargs)

    shell.display_formatter.format = format_cheaply


@contextlib.contextmanager
def cell(long_tables: bool) -> Iterator[None]:
    """Surrounds a cell. Old pandas showed sixty rows of a long table, where it now shows ten."""
    global _printed, _clear_first
    _printed, _clear_first = 0, False
    _cell_outputs.clear()
    pandas = sys.modules.get("pandas")
    with (
        pandas.option_context("display.min_rows", None)
        if pandas and long_tables
        else contextlib.nullcontext()
    ):
        yield


@contextlib.contextmanager
def statement(report: dict[str, Any], only_draws: bool) -> Iterator[None]:
    global _outputs, _exact
    _outputs = report["outputs"] = []
    _exact = report["exact"] = []
    _cell_outputs.append(_outputs)
    yield
    about_the_machine = bool(ABOUT_THE_MACHINE.search(report["code"]))
    for output in _outputs:
        if "pieces" in output:
            output["plain"] = "".join(output.pop("pieces"))
        output["unchecked"] = (
            "unchecked" in output or about_the_machine or only_draws and "printed" not in output
        )
    _outputs = []


def note(value: Any) -> Any:
    """Keeps every digit of the floats in a value that is about to be printed, and returns the value."""
    if len(_exact) < MOST_EXACT:
        with contextlib.suppress(Exception):
            floats = (number for number in _floats(value) if math.isfinite(number))
            _exact.extend(itertools.islice(floats, MOST_EXACT - len(_exact)))
    return value


def _floats(value: Any) -> Iterator[float]:
    """Yields the floats of a value in reading order. Of a long array or table, those at its two ends."""
    library = type(value).__module__.partition(".")[0]
    if isinstance(value, float):
        yield float(value)
    elif isinstance(value, (list, tuple, dict)):
        for item in itertools.islice(value.values() if isinstance(value, dict) else value, MOST_EXACT):
            yield from _floats(item)
    elif library == "pandas" and hasattr(value, "iloc"):
        ends = [value] if len(value) <= 60 else [value.iloc[:5], value.iloc[-5:]]
        yield from _floats([end.to_numpy().tolist() for end in ends])
    elif library == "numpy":
        for axis in range(value.ndim if value.size > 1000 else 0):
            value = value.take([0, 1, 2, -3, -2, -1], axis) if value.shape[axis] > 6 else value
        yield from _floats(value.tolist())
