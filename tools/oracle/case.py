"""One drawn problem for an operation: its inputs, its answers and the time they took."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from .stopwatch import Timing, measure

type Size = Literal["fixture", "parity", "course", "large"]


@dataclass
class Case:
    """What an operation draws from and records to.

    Fixtures are tiny and parity cases small, and both vary shapes and options. The two benchmark
    sizes take the first of each choice, so list the usual setting first.
    """

    size: Size
    index: int
    rng: np.random.Generator
    given: dict[str, Any] = field(default_factory=dict)
    wanted: dict[str, Any] = field(default_factory=dict)
    timings: dict[str, Timing] = field(default_factory=dict)
    jobs: int = 1  # for n_jobs; `time` tries one core and all
    scale: str = ""

    @property
    def benchmark(self) -> bool:
        return self.size in ("course", "large")

    def give(self, **inputs: Any) -> None:
        """Hands inputs to Go. One named estimator is what oracle.Estimator sets up from the table."""
        self.given.update(inputs)

    def want(self, **answers: Any) -> None:
        self.wanted.update(answers)

    def pick[T](self, *choices: T) -> T:
        return choices[0 if self.benchmark else self.rng.integers(len(choices))]

    def option[T](self, name: str, *choices: T) -> T:
        """Picks a setting and gives it to Go under that name."""
        choice = self.pick(*choices)
        self.given[name] = choice
        return choice

    def seed(self, name: str = "random_state") -> int:
        return self.option(name, int(self.rng.integers(2**32)))

    def shape(self, large: Sequence[int] = (100_000, 50)) -> tuple[int, int]:
        """Draws rows and columns. Lower `large` only where the peer needs over three seconds."""
        shapes: dict[Size, Sequence[Any]] = {
            "fixture": (self.rng.integers(24, 41), self.rng.integers(2, 6)),
            "parity": (self.rng.integers(30, 300), self.rng.integers(2, 13)),
            "course": (1000, 20),
            "large": large,
        }
        rows, columns = shapes[self.size]
        self.scale = f"{rows:,} × {columns}"
        return int(rows), int(columns)

    def length(self, large: int = 1_000_000) -> int:
        """Draws the length of a vector."""
        length = large if self.size == "large" else self.shape()[0]
        self.scale = f"{length:,}"
        return length

    def time[T](self, label: str, work: Callable[[], T]) -> T:
        """Runs work, which must be repeatable, and times it in a benchmark."""
        if not self.benchmark:
            return work()

        def use_cores(cores: int) -> None:
            self.jobs = cores

        result, self.timings[label] = measure(work, use_cores)
        return result
