"""Runs a notebook's cells in IPython's shell, and reports what each top-level statement did."""

from __future__ import annotations

import ast
import builtins
import contextlib
import getpass
import json
import os
import platform
import re
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import IO, Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import calls
import conditions
import drawing
import guard
import outputs
import record
import source
import tracing
import ways

LIBRARIES = {"numpy": "numpy", "pandas": "pandas", "scipy": "scipy", "sklearn": "scikit-learn"}

# A rerun may leave out a statement that took this many seconds. Quicker ones are not worth the risk that they
# have an effect which we do not see.
SLOW = 0.02


class Shell(InteractiveShell):
    """IPython's shell, which here runs one statement at a time and keeps a report on each."""

    kernel = None  # pandas formats its tables for Jupyter if the shell has this attribute

    cell: dict[str, Any]
    statements: list[dict[str, Any]]
    failure: BaseException | None = None
    streams: dict[str, Any]  # the states of the global random streams after the last statement
    whole_code = False
    depth = 0  # magics such as %%capture run cells inside a cell

    def run_notebook_cell(self, cell: dict[str, Any]) -> list[dict[str, Any]]:
        self.cell, self.statements, self.failure = cell, [], None
        with outputs.cell(long_tables=cell["long_tables"]):
            self.run_cell(cell["code"], store_history=True)
        drawing.close_figures()
        if self.failure and not self.statements:
            line = (getattr(self.failure, "lineno", None) or 1) + source.blank_lines(cell["code"])
            names = source.names_assigned_in_text(cell["code"])
            self.statements = [{"line": line, "writes": names, "error": describe(self.failure, line)}]
        self.user_ns.update({name: source.literal(text) for name, text in (cell["set"] or {}).items()})
        return self.statements

    async def run_ast_nodes(  # type: ignore[override]
        self, nodes: list[ast.stmt], cell_name: str, interactivity: str = "last_expr", **more: Any
    ) -> bool:
        if self.depth:
            return bool(await super().run_ast_nodes(nodes, cell_name, interactivity, **more))
        stopped = False
        for node in nodes:
            line = node.lineno + source.blank_lines(self.cell["code"])
            report = {"line": line, **source.describe(node, self)}
            if self.whole_code:
                report["code"] = getattr(node, "code", "")
            self.statements.append(report)
            if stopped or line in (self.cell["leave_out"] or ()):
                report["not_run"] = True
                continue
            shown = interactivity if node is nodes[-1] or interactivity == "all" else "none"
            stopped = await self.run_statement(node, report, cell_name, shown, more)
        self.failure = None
        return stopped

    async def run_statement(
        self, node: ast.stmt, report: dict[str, Any], cell_name: str, shown: str, more: dict[str, Any]
    ) -> bool:
        """Runs one statement and fills in its report. It returns True if the cell must stop there."""
        self.failure, self.depth = None, 1
        only_draws = drawing.only_draws(node, self.user_ns)
        writes, start = guard.writes, conditions.real_clock()
        figures = drawing.open_figures()
        with (
            conditions.statement(node, report),
            tracing.statement(report),
            outputs.statement(report, only_draws),
        ):
            await super().run_ast_nodes([node], cell_name, shown, **more)
        self.depth = 0
        report["slow"] = only_draws or conditions.real_clock() - start > SLOW
        streams, self.streams = self.streams, conditions.stream_states()
        report["acts"] = (
            self.streams != streams
            or guard.writes != writes
            or conditions.holds_a_stream(report["reads"], self.user_ns)
            or source.acts_outside(node)
        )
        if not self.failure and not only_draws:
            drew = drawing.open_figures() > figures
            report["writes"] += source.may_change(node, report, self.user_ns, arrays_too=not drew)
        report["installs"] = source.skipped_installs()

        failure = self.failure
        frames = traceback.extract_tb(failure.__traceback__) if failure else []
        if "conclusion" in report and (
            not failure or isinstance(failure, AssertionError) and len(frames) <= 2
        ):
            report["holds"] = not failure
        elif failure:
            line = next((f.lineno or node.lineno for f in frames if f.filename == cell_name), node.lineno)
            report["error"] = describe(failure, line + source.blank_lines(self.cell["code"]))
            report["drawing"] = drawing.failed_to_draw(node, line, frames, self.user_ns)
            goes_on = report["drawing"] or isinstance(node, (ast.Import, ast.ImportFrom))
            return self.cell["raises"] or not goes_on
        return False

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        self.failure = (exc_tuple if isinstance(exc_tuple, tuple) else sys.exc_info())[1]

    showsyntaxerror = showindentationerror = showtraceback  # type: ignore[assignment]

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {}  # nobody reads it, and formatting a traceback is slow

    def system(self, cmd: str) -> None:  # type: ignore[override]
        """Runs a ! line without the terminal that IPython gives it, which would let it outlive the run."""
        command = self.var_expand(cmd, depth=1)
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, shell=True, text=True, errors="replace", **pipes) as process:
            while process.stdout and (text := process.stdout.read(4096)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = process.returncode

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        return super().run_line_magic(magic_name, time_once(magic_name, line), _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        return super().run_cell_magic(magic_name, time_once(magic_name, line), cell)

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "inline"

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def ask_exit(self) -> None:
        raise SystemExit


def time_once(magic: str, line: str) -> str:
    """Has %timeit run its statement once, since a timing is never checked."""
    return "-n1 -r1 " + re.sub(r"^(\s*-[nr]\s*\d+)*", "", line) if magic == "timeit" else line


def describe(error: BaseException, line: int) -> dict[str, Any]:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"name": type(error).__name__, "message": str(message)[:2000], "line": line}


def refuse_input(*args: Any, **kwargs: Any) -> NoReturn:
    raise EOFError("the cell waits for input(), and nobody is there to type; tag it skip-execution")


def prepare() -> Shell:
    """Makes the shell. This comes before any library is imported, since some of them look for it."""
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, displayhook_class=outputs.Result, display_pub_class=outputs.Display)
    shell.set_hook("show_in_pager", lambda *args, **kwargs: None)
    vars(builtins).update(get_ipython=shell.get_ipython, input=refuse_input, breakpoint=refuse_input)
    getpass.getpass = refuse_input
    calls.watch()
    return shell


def frame(message: dict[str, Any] | bytes) -> bytes:
    """Packs a report as J, or a recorded call as R, then its length in four bytes, then itself."""
    kind, body = (b"R", message) if isinstance(message, bytes) else (b"J", json.dumps(message).encode())
    return kind + len(body).to_bytes(4, "big") + body


def run(shell: Shell, job: dict[str, Any], requests: IO[bytes], channel: IO[bytes]) -> NoReturn:
    """Runs a job, and ends the process."""
    owner = os.getpid()

    def send(message: dict[str, Any] | bytes) -> None:
        if os.getpid() == owner:  # a notebook may fork too
            channel.write(frame(message))
            channel.flush()

    os.chdir(job["folder"])
    sys.path.insert(0, "")
    guard.protect(job["protect"], job["scratch"])
    outputs.capture(shell, keeps_digits=job["exact"])
    if job.get("stays"):
        ways.serve(shell.user_ns, requests, send)
        os._exit(0)
    conditions.impose(job)
    shell.whole_code, shell.streams = job["whole_code"], conditions.stream_states()
    shell.ast_transformers.append(source.Rewriter(job["seed"], outputs.note if job["exact"] else None))
    observers: list[Callable[..., Any]] = [conditions.observe, tracing.observe]
    calls.watch(*observers, *([record.Recorder(send)] if job["record"] else []))

    for cell in job["cells"]:
        send({"cell": {"number": cell["number"], "statements": shell.run_notebook_cell(cell)}})
    versions = {"python": platform.python_version()}
    for module, name in LIBRARIES.items():
        with contextlib.suppress(KeyError, AttributeError):
            versions[name] = sys.modules[module].__version__
    send({"versions": versions})
    os._exit(0)
