"""Times coursecheck's commands end to end, each beside its Python peer if it has one."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from . import notebookpeers, process, warmloop
from .fixtures import MLREF
from .scoreboard import Row
from .stopwatch import Timing

ROOT = MLREF.parent
LESSONS = sorted(twin.parent.name for twin in ROOT.glob("lessons/*/twin.py"))
EXAMPLE, PUBLIC = ROOT / "docs" / "example-course", ROOT.parent / "shared" / "notebooks"
SEEDS, CLASS, PEER_CLASS = 20, 200, 6
NOTEBOOK_SEEDS = 50
ALL_CORES = ["-n", "auto", "--dist", "loadscope"]


def rows(pattern: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        timers: dict[str, Callable[[str], Row]] = {
            "verify notebooks, example": partial(bench.verify_notebooks, EXAMPLE, []),
            "verify notebooks, public": partial(bench.verify_notebooks, PUBLIC, []),
            "verify notebooks, public, all cores": partial(bench.verify_notebooks, PUBLIC, ALL_CORES),
            "sweep notebook": bench.sweep_notebook,
            "assign notebook": bench.assign_notebook,
            **{f"verify {lesson}": partial(bench.verify, lesson) for lesson in LESSONS},
            "verify": bench.verify_all,
            "sweep fraud": bench.sweep,
            "assign fraud": bench.assign,
            "grade": bench.grade,
            "audit": bench.audit,
            "run fraud 12000": partial(bench.run, 12_000),
            "run fraud 120000": partial(bench.run, 120_000),
            "list": partial(bench.plain, ["list"]),
            "verify --html": partial(bench.plain, ["verify", "--html", "report.html"]),
            "drift": partial(bench.plain, ["drift", "--python", sys.executable]),
            "update": bench.update,
            "init": bench.init,
            "new": bench.new,
        }
        for name, timer in timers.items():
            if re.search(pattern, f"command/{name}") and (PUBLIC.exists() or "public" not in name):
                yield timer(f"command/{name}")


class Bench:
    """Runs an installed binary in an empty folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.verified: dict[Path, Timing] = {}
        (folder / "roster.csv").write_text("id\n" + "".join(f"s{k}\n" for k in range(CLASS)))

    @cached_property
    def binary(self) -> Path:
        binary = self.folder / "coursecheck"
        subprocess.run(["go", "build", "-o", binary, "./tools/coursecheck"], cwd=ROOT, check=True)
        return binary

    def ours(self, *arguments: str | Path, fresh: str = "") -> Timing:
        """Times a command, removing the folder `fresh` before each run."""
        clear = partial(shutil.rmtree, self.folder / fresh, ignore_errors=True) if fresh else lambda: None
        return process.time([self.binary, *arguments], self.folder, clear)

    def plain(self, arguments: list[str], name: str) -> Row:
        return Row(name, f"{len(LESSONS)} lessons", self.ours(*arguments))

    def verify_notebooks(self, folder: Path, nbval_flags: list[str], name: str) -> Row:
        if folder not in self.verified:
            command: process.Command = [self.binary, "verify", folder, "--python", sys.executable]
            self.verified[folder] = process.time(command, self.folder, status=1)
        with tempfile.TemporaryDirectory() as scratch:
            peer = notebookpeers.nbval(folder, Path(scratch), *nbval_flags)
        count = len(list(folder.rglob("*.ipynb")))
        return Row(
            name, f"{count} notebooks, against nbval", self.verified[folder], peer, 2 if nbval_flags else 4
        )

    def sweep_notebook(self, name: str) -> Row:
        notebook = EXAMPLE / "3-trees.ipynb"
        ours = self.ours("sweep", notebook, "--seeds", str(NOTEBOOK_SEEDS), "--python", sys.executable)
        peer = notebookpeers.nbclient(notebook, NOTEBOOK_SEEDS)
        return Row(name, f"{NOTEBOOK_SEEDS} seeds, against nbclient", ours, peer, 8)

    def assign_notebook(self, name: str) -> Row:
        """The peer runs the solution once a student, and is spared the mistakes and the redraws."""
        folder, flags = EXAMPLE / "homework", ["--roster", "roster.csv", "--python", sys.executable]
        ours = self.ours("assign", folder / "hw1.toml", "--out", "lab", *flags, fresh="lab")
        peer = notebookpeers.nbclient(folder / "solution.ipynb", CLASS)
        return Row(name, f"{CLASS} students, against nbclient", ours, peer, 10)

    def verify(self, lesson: str, name: str) -> Row:
        self.agree(lesson)
        twin = process.time([sys.executable, ROOT / "lessons" / lesson / "twin.py"], self.folder)
        return Row(name, "against its twin", self.ours("verify", lesson), twin, 30)

    def agree(self, *lessons: str) -> None:
        drift: process.Command = [self.binary, "drift", *lessons, "--python", sys.executable]
        subprocess.run(drift, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def notebook(self, lesson: str) -> Path:
        """Returns the twin as a notebook that has been run."""
        code, _, _ = (ROOT / "lessons" / lesson / "twin.py").read_text().partition("if __name__")
        show = f"for result in twinlib.outcome({lesson!r}, analyse)['results']:\n    print(result)"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in (code, show)])
        path = self.folder / f"{lesson}.ipynb"
        nbformat.write(NotebookClient(notebook).execute(), path)
        return path

    def verify_all(self, name: str) -> Row:
        nbval: process.Command = [
            sys.executable,
            "-m",
            "pytest",
            "--nbval",
            "--nbval-current-env",
            *map(self.notebook, LESSONS),
        ]
        return Row(name, "against nbval", self.ours("verify"), process.time(nbval, self.folder), 50)

    def sweep(self, name: str) -> Row:
        ours = self.ours("sweep", "fraud", "--seeds", str(SEEDS))
        return Row(name, f"{SEEDS} seeds", ours, warmloop.sweep("fraud", SEEDS), 15)

    def run(self, listings: int, name: str) -> Row:
        return Row(name, f"{listings:,} listings", self.ours("run", "fraud", "--set", f"listings={listings}"))

    @cached_property
    def assigned(self) -> Timing:
        return self.ours("assign", "fraud", "--roster", "roster.csv", "--out", "homework", fresh="homework")

    def assign(self, name: str) -> Row:
        ours, peer = self.assigned, warmloop.keys("fraud", self.folder / "homework", PEER_CLASS)
        peer["seconds"] *= CLASS / PEER_CLASS
        return Row(name, f"{CLASS:,} students; the peer scaled from {PEER_CLASS}", ours, peer, 20)

    def grade(self, name: str) -> Row:
        _ = self.assigned
        header, *entries = map(json.loads, (self.folder / "homework" / "key.jsonl").read_text().splitlines())
        (self.folder / "handed-in").mkdir()
        for k, entry in enumerate(entries):
            ways = entry["honest"] + entry["wrong"]
            answers = zip(header["questions"], ways[k % len(ways)]["answers"], strict=True)
            lines = [f"{question['name']} = {value:.6f}\n" for question, value in answers]
            (self.folder / "handed-in" / f"{entry['id']}.txt").write_text("".join(lines))
        return Row(
            name,
            f"{CLASS:,} students",
            self.ours("grade", "homework", "handed-in", "--out", "marks", fresh="marks"),
        )

    def audit(self, name: str) -> Row:
        pages = [(ROOT / "lessons" / "fraud" / "README.md").read_text()]
        pages += [f"Epoch {k}: loss {k * 7919 % 1000 / 1000}, " * 20 for k in range(17_000)]
        path = self.folder / "long.ipynb"
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(page) for page in pages]), path
        )
        return Row(
            name, f"a notebook of {path.stat().st_size / 1e6:.0f} MB", self.ours("audit", "fraud", path)
        )

    def init(self, name: str) -> Row:
        clear = partial(shutil.rmtree, self.folder / "course", ignore_errors=True)
        return Row(name, "", process.time([self.binary, "init", self.folder / "course"], ROOT, clear))

    def new(self, name: str) -> Row:
        course = self.folder / "course"

        def start() -> None:
            shutil.rmtree(course, ignore_errors=True)
            subprocess.run([self.binary, "init", course], cwd=ROOT, check=True, capture_output=True)

        return Row(
            name,
            "from a notebook",
            process.time([self.binary, "new", "copy", "--from", self.notebook("fraud")], course, start),
        )

    def update(self, name: str) -> Row:
        """Without --yes it writes nothing. Most of its time goes to building the checkout."""
        return Row(
            name, "nothing to change", process.time([self.binary, "update", "--reason", "benchmark"], ROOT)
        )
