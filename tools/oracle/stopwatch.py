"""Times the peer: warm, and at its better thread setting.

mlref/internal/oracle/benchmark.go times Go by the same rules.
"""

import ctypes
import os
import re
import statistics
import time
from collections.abc import Callable
from multiprocessing import active_children
from pathlib import Path
from typing import TypedDict

from threadpoolctl import ThreadpoolController

BUDGET_SECONDS = 0.1
# Beyond this, warming up no longer shows, so the first run counts.
LONG_SECONDS = 0.3


class Timing(TypedDict):
    seconds: float
    bytes: int


def measure[T](work: Callable[[], T], use_cores: Callable[[int], None]) -> tuple[T, Timing]:
    """Returns work's result on one core, its best median time, and the memory that it adds on all cores."""
    pools = ThreadpoolController()
    use_cores(1)
    with pools.limit(limits=1):
        before = _reset_peak()
        result, first = _once(work)
        peak = memory("VmHWM") - before
        seconds = _median(work, first)

    cores = len(os.sched_getaffinity(0))
    use_cores(cores)
    with pools.limit(limits=cores):
        workers, before = _cpu_ticks(), _reset_peak()
        first = _once(work)[1]
        busy = [pid for pid, ticks in _cpu_ticks().items() if ticks != workers.get(pid)]
        peak = max(peak, memory("VmHWM") - before + sum(memory("VmRSS", pid) for pid in busy))
        if _cpu_ticks().keys() - workers.keys():  # joblib starts its processes once, and keeps them
            first = _once(work)[1]
        seconds = min(seconds, _median(work, first))
    return result, Timing(seconds=seconds, bytes=peak)


def _once[T](work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def _median(work: Callable[[], object], first: float) -> float:
    if first > LONG_SECONDS:
        return first
    times: list[float] = []
    deadline = time.perf_counter() + BUDGET_SECONDS
    while len(times) < 3 or time.perf_counter() < deadline:
        times.append(_once(work)[1])
    return statistics.median(times)


def _cpu_ticks() -> dict[str, str]:
    """Returns the user time of each of joblib's worker processes, which shows whether it has worked."""
    pids = (str(worker.pid) for worker in active_children())
    return {pid: Path("/proc", pid, "stat").read_text().rpartition(")")[2].split()[11] for pid in pids}


def _reset_peak() -> int:
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    return memory("VmRSS")


def memory(name: str, pid: str = "self") -> int:
    return 1024 * int(re.findall(rf"{name}:\s*(\d+)", Path("/proc", pid, "status").read_text())[0])
