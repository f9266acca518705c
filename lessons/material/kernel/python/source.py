"""Reads a statement's code, and rewrites it before it runs."""

from __future__ import annotations

import ast
import builtins
import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

MOST_CODE = 2_000  # characters of a statement that are reported

INSTALLS = re.compile(
    r"(get_ipython\(\)\.(system|getoutput|run_line_magic|run_cell_magic\('(ba|z)?sh')|subprocess\.|os\.system)"
    r".*(\b|\\n)(pip[\d.]*|conda|mamba|micromamba|uv|apt|apt-get|brew|poetry)\b"
    r"[^;&|]*?\b(install|uninstall|add|remove|update|upgrade)\b"
)
RUNS_SOMETHING = re.compile(
    r"get_ipython\(\)(?!.\w+_magic\('time)|subprocess|\bos\.|\bexec\(|torch|tf\.|keras|\.to_\w+\('"
)
SEED_NAME = re.compile(r"(?i)(\w*_)?(seed|random_?state)")
TAKES_A_SEED = {"seed", "default_rng", "RandomState", "Random", "SeedSequence", "PCG64", "MT19937"}
TAKES_A_SEED |= {"manual_seed", "set_seed", "set_random_seed"}

# The distance between the seeds that a sweep gives to different literals. It exceeds the longest sweep, so
# that data drawn from two seeds never becomes the same data.
SEED_STRIDE = 1_000_003

_installs: list[str] = []


class Chosen(int):
    """A seed that the sweep or the user has chosen, and that is not varied again when it is passed on."""


def blank_lines(code: str) -> int:
    """Counts the blank lines at the top of a cell, which IPython drops."""
    return code[: len(code) - len(code.lstrip())].count("\n")


def literal(text: str) -> Any:
    """Reads the value of a parameter as papermill does: a Python literal if it is one, and otherwise text."""
    try:
        value = ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
    return Chosen(value) if type(value) is int else value


def called(node: ast.Call) -> str:
    """Returns the last part of the name that is called."""
    return getattr(node.func, "attr", "") or getattr(node.func, "id", "")


def root(node: ast.AST) -> str:
    """Returns the name that an expression starts from, as df in df["a"].mean()."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def describe(node: ast.stmt, shell: Any) -> dict[str, Any]:
    """Returns a statement's code, the variables that it reads and writes, and any conclusion."""
    reads: set[str] = set()
    writes: set[str] = set()
    for part in _with_magics(node, shell):
        if isinstance(part, ast.Name):
            (reads if isinstance(part.ctx, ast.Load) else writes).add(part.id)
        elif isinstance(part, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            writes.add(part.name)
        elif isinstance(part, ast.alias):
            writes.add((part.asname or part.name).partition(".")[0])
        elif isinstance(part, ast.AugAssign):
            reads.add(root(part.target))
        elif _changes_its_root(part) and not isinstance(shell.user_ns.get(root(part)), ModuleType):
            writes.add(root(part))
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        writes = {node.name}
    for name in list(reads):
        function = shell.user_ns.get(name)
        if isinstance(function, FunctionType) and function.__globals__ is shell.user_ns:
            reads.update(used for used in _names(function.__code__) if used in shell.user_ns)
    if isinstance(node, ast.For) and isinstance(node.target, ast.Name):
        # A loop sets its variable before it reads it, unless what it goes over may use that name too.
        start = [getattr(part, "id", "") for part in ast.walk(node.iter)]
        if node.target.id not in start and not any(is_the_courses(shell.user_ns.get(name)) for name in start):
            reads.discard(node.target.id)

    report = {"code": getattr(node, "code", "")[:MOST_CODE], "reads": sorted(reads), "writes": sorted(writes)}
    report["literal_seed"] = getattr(node, "literal_seed", False)
    if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant) and node.msg.value:
        report["conclusion"] = str(node.msg.value)
    return report


def is_the_courses(value: Any) -> bool:
    """Reports whether a module, function, class or object comes from the notebook or its neighbours."""
    thing = value if isinstance(value, (FunctionType, type, ModuleType)) else type(value)
    module = thing if isinstance(thing, ModuleType) else sys.modules.get(thing.__module__)
    file = getattr(module, "__file__", None) or ""
    return module is not None and (module.__name__ == "__main__" or file.startswith(os.getcwd()))


def may_change(
    node: ast.stmt, report: dict[str, Any], variables: dict[str, Any], arrays_too: bool
) -> list[str]:
    """Returns the variables that a statement may have changed through a function that we cannot see into.

    That is a function of the course's own, or one that shuffles.
    """

    def is_mutable(value: Any) -> bool:
        constant = (
            isinstance(value, (ModuleType, int, float, str, tuple, type, FunctionType)) or value is None
        )
        return not constant and (arrays_too or not hasattr(type(value), "shape"))

    made = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)) or not any(
        called(call) == "shuffle" or is_the_courses(variables.get(root(call))) for call in made
    ):
        return []
    return [name for name in report["reads"] if is_mutable(variables.get(name))]


def acts_outside(node: ast.stmt) -> bool:
    """Reports whether a statement imports or runs something, and so may matter although nothing reads it."""
    imports = any(isinstance(part, (ast.Import, ast.ImportFrom)) for part in ast.walk(node))
    return imports or bool(RUNS_SOMETHING.search(getattr(node, "code", "")))


def _with_magics(node: ast.AST, shell: Any) -> Iterator[ast.AST]:
    """Walks a statement, and the code that it hands to magics such as %%time."""
    for part in ast.walk(node):
        yield part
        if isinstance(part, ast.Call) and called(part).endswith("_magic") and part.args:
            with contextlib.suppress(Exception):  # the magic's argument is not Python
                yield from ast.walk(ast.parse(shell.transform_cell(ast.literal_eval(part.args[-1]))))


def _changes_its_root(node: ast.AST) -> bool:
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        return not isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        in_place = any(keyword.arg == "inplace" for keyword in node.keywords)
        return in_place or bool(
            re.search("fit|train|append|extend|insert|update|add|sort$|set_", called(node))
        )
    return False


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def names_assigned_in_text(code: str) -> list[str]:
    """Guesses the variables that a cell would have set, had it been valid Python."""
    targets = re.findall(r"(?m)^\s*(?:(?:def|class) (\w+)|([\w, ]+)=[^=]|.*\bimport (.*))", code)
    return sorted(set(re.findall(r"\w+", " ".join(map(" ".join, targets)))))


def skipped_installs() -> list[str]:
    """Returns the commands that were not run since the last call, because they install packages."""
    skipped, _installs[:] = _installs[:], []
    return skipped


class Rewriter(ast.NodeTransformer):
    """Takes out installs. It may also vary the seeds, and pass each printed value through a function."""

    def __init__(self, seed: int | None, note: Callable[[Any], Any] | None) -> None:
        self.seed, self.notes, self.found_seed = seed, note is not None, False
        self.seeds: dict[int, Chosen] = {}
        vars(builtins).update(__seed__=self.vary, __note__=note, __installs__=_installs.append)

    def vary(self, value: Any) -> Any:
        if type(value) is not int or self.seed is None:
            return value
        return self.seeds.setdefault(value, Chosen((self.seed + len(self.seeds) * SEED_STRIDE) % 2**32))

    def visit_Module(self, module: ast.Module) -> ast.Module:
        for i, node in enumerate(module.body):
            code, self.found_seed = ast.unparse(node), False
            module.body[i] = self.visit(node)
            vars(module.body[i]).update(code=code, literal_seed=self.found_seed)
        return module

    def visit_Expr(self, node: ast.Expr | ast.Assign) -> ast.AST:
        code = ast.unparse(node.value) if isinstance(node.value, ast.Call) else ""
        if INSTALLS.match(code):
            words = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
            node.value = _through("__installs__", ast.Constant(" ".join(map(str, words))))
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.visit_Expr(node)
        if isinstance(node.value, ast.Constant) and SEED_NAME.fullmatch(getattr(node.targets[0], "id", "")):
            node.value = self.seeded(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        for keyword in node.keywords:
            if SEED_NAME.fullmatch(keyword.arg or ""):
                keyword.value = self.seeded(keyword.value)
        if called(node) in TAKES_A_SEED:
            node.args[:1] = map(self.seeded, node.args[:1])
        if called(node) in ("print", "pprint", "format", "round", "str", "repr"):
            node.args[:] = map(self.noted, node.args)
            if isinstance(node.func, ast.Attribute):
                node.func.value = self.noted(node.func.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        for i, key in enumerate(node.keys):
            if isinstance(key, ast.Constant) and SEED_NAME.fullmatch(str(key.value)):
                node.values[i] = self.seeded(node.values[i])
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.generic_visit(node)
        node.value = self.noted(node.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", None), str):
            node.right = self.noted(node.right)
        return node

    def seeded(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred) or isinstance(node, ast.Constant) and type(node.value) is not int:
            return node
        self.found_seed = True
        return node if self.seed is None else _through("__seed__", node)

    def noted(self, node: ast.expr) -> ast.expr:
        return _through("__note__", node) if self.notes and not isinstance(node, ast.Starred) else node


def _through(function: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(function, ast.Load()), [node], []), node)
