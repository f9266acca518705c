"""The peers of the commands on notebooks: nbval, and nbclient on all cores."""

import os
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from . import process
from .stopwatch import Timing

CORES = len(os.sched_getaffinity(0))
# Each run of nbclient starts its own kernel, so a few of them give the time of any number.
RUNS_A_CORE = 4


def nbval(folder: Path, scratch: Path, *flags: str) -> Timing:
    """Runs nbval on a copy of a folder, since notebooks write files. Some of them fail, which is status 1."""
    copy = shutil.copytree(folder, scratch / "nbval", dirs_exist_ok=True, copy_function=shutil.copyfile)
    return process.time(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", *flags], copy, status=1
    )


def nbclient(notebook: Path, runs: int) -> Timing:
    """Returns the time of so many runs of a notebook, scaled from a few. Memory is not measured."""
    with ProcessPoolExecutor(CORES) as pool:
        list(pool.map(_execute, [notebook] * CORES))  # waits for the workers to start
        start = time.perf_counter()
        list(pool.map(_execute, [notebook] * CORES * RUNS_A_CORE))
        return Timing(seconds=(time.perf_counter() - start) * runs / (CORES * RUNS_A_CORE), bytes=0)


def _execute(notebook: Path) -> None:
    NotebookClient(nbformat.read(notebook, 4), resources={"metadata": {"path": notebook.parent}}).execute()
