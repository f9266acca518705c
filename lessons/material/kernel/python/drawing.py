"""Tells which statements and values are only pictures, and keeps matplotlib from rendering them."""

from __future__ import annotations

import ast
import base64
import os
import sys
import traceback
from types import ModuleType
from typing import Any

import calls
import source

LIBRARIES = {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "bokeh", "altair", "plotnine"}
LIBRARIES |= {"graphviz", "pydot", "pydotplus", "PIL", "ipywidgets"}

# The names under which other libraries draw.
METHODS = {"plot", "hist", "boxplot", "scatter_matrix", "plot_tree", "dendrogram"}
METHODS |= {"from_estimator", "from_predictions"}

ONE_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=="
)


def _is_from_a_library(value: Any) -> bool:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return isinstance(name, str) and name.partition(".")[0] in LIBRARIES


def is_picture(value: Any) -> bool:
    """Reports whether a value is part of a figure, or is a list, a tuple or an array of such parts."""
    while isinstance(value, (list, tuple)) and value and not _is_from_a_library(type(value)):
        value = value[-1]
    if type(value).__name__ == "ndarray" and value.dtype == object and value.size:
        value = value.flat[0]
    return _is_from_a_library(type(value))


def _draws(expression: ast.AST, variables: dict[str, Any]) -> bool:
    start = variables.get(source.root(expression))
    if is_picture(start) or (callable(start) or isinstance(start, ModuleType)) and _is_from_a_library(start):
        return True
    while isinstance(expression, (ast.Call, ast.Attribute)):
        expression = expression.func if isinstance(expression, ast.Call) else expression.value
        if getattr(expression, "attr", getattr(expression, "id", "")) in METHODS:
            return getattr(variables.get(getattr(expression, "id", "")), "__module__", "") != "__main__"
    return False


def only_draws(node: ast.stmt, variables: dict[str, Any]) -> bool:
    """Reports whether a statement is a call to a drawing library, and assigns nothing."""
    return isinstance(node, ast.Expr) and _draws(node.value, variables)


def failed_to_draw(
    node: ast.stmt, line: int, frames: list[traceback.FrameSummary], variables: dict[str, Any]
) -> bool:
    """Reports whether a statement failed inside a drawing library, or on a line that calls one."""
    if any(not LIBRARIES.isdisjoint(frame.filename.split(os.sep)) for frame in frames):
        return True
    return any(
        part.lineno <= line <= (part.end_lineno or part.lineno) and _draws(part.value, variables)
        for part in ast.walk(node)
        if isinstance(part, (ast.Expr, ast.Assign))
    )


def open_figures() -> int:
    """Counts the figures and the axes that are open."""
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    managers = helpers.Gcf.get_all_fig_managers() if helpers else []
    return sum(1 + len(manager.canvas.figure.axes) for manager in managers)


def close_figures() -> None:
    """Closes the figures after a cell, as Jupyter does."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _save_one_pixel(canvas: Any, file: Any, *args: Any, **kwargs: Any) -> None:
    """Stands in for saving a figure. A later cell may look for the file."""
    if isinstance(file, (str, os.PathLike)):
        name = os.fspath(file)
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)  # git keeps no empty folder
        with open(name if os.path.splitext(name)[1] else name + ".png", "wb") as opened:
            opened.write(ONE_PIXEL)
    else:
        file.write("<svg/>" if hasattr(file, "encoding") else ONE_PIXEL)


def _do_nothing(*args: Any, **kwargs: Any) -> None:
    pass


def _stop_rendering(module: Any) -> None:
    if module.__name__ == "matplotlib.backend_bases":
        module.FigureCanvasBase.print_figure = _save_one_pixel
    elif module.__name__ == "matplotlib.backends.backend_agg":
        module.FigureCanvasAgg.draw = lambda canvas: setattr(canvas, "renderer", canvas.get_renderer())
    elif module.__name__ == "matplotlib.figure":
        module.Figure.tight_layout = module.Figure.draw_without_rendering = _do_nothing
    elif module.__name__ == "matplotlib.pyplot":
        module.pause = _do_nothing
        module._get_backend_mod().FigureManager.pyplot_show = lambda **kwargs: close_figures()


def prepare() -> None:
    os.environ["MPLBACKEND"] = "agg"
    calls.after_import(_stop_rendering)
