"""Holds mlref to cases that nobody here wrote, by the replay that gives a notebook its second opinion."""

import os
import re
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from . import sources, table

# The largest share of a source's compared calls that may be set apart.
MOST_SET_APART = 0.05
UNSTABLE = "unstable: a tie, or mlref's own answer moves as far when the last bits of the input change"

# Disagreements that are understood: a pattern for "case call cause", and the explanation.
EXPLAINED = {
    r"test_lda_orthogonality LinearDiscriminantAnalysis.transform": (
        "the classes are exactly symmetric, so the signs of LDA's directions are LAPACK's choice"
    ),
    r"test_log_loss_eps\[float32\] log_loss": (
        "scikit-learn clips a float32 probability of zero at float32's precision, and mlref at float64's"
    ),
    r"test_euclidean_distances_extreme_values\S+ euclidean_distances": (
        "scikit-learn expands the square of a distance, and loses one that is tiny beside the rows"
    ),
}


def check(pattern: str, seed: int) -> tuple[str, list[str]]:
    """Returns the section of docs/parity.md and the failures, for what matches outside/source/name."""
    names = [name for name, row in table.counterparts().items() if row["options"] is not None]
    parts = {sources.docstrings: names, sources.tests: sources.test_modules(), sources.defaults: names}
    opinions = {}
    for source, everything in parts.items():
        chosen = [name for name in everything if re.search(pattern, f"outside/{source.__name__}/{name}")]
        if chosen:
            opinions[source.__name__] = _opinions(source, seed, chosen)
    return summarise(opinions) if opinions else ("", [])


def _opinions(source: Any, seed: int, names: list[str]) -> list[Any]:
    with tempfile.TemporaryDirectory() as folder:
        record(source, Path(folder), seed, names)
        return table.replay(*sorted(path for path in Path(folder).iterdir() if path.is_file()))


def record(source: Any, folder: Path, seed: int, names: list[str]) -> None:
    workers = min(len(names), os.process_cpu_count() or 1)
    with ProcessPoolExecutor(workers, max_tasks_per_child=1) as pool:
        for done in [
            pool.submit(sources.collect, source, folder, seed, names[i::workers]) for i in range(workers)
        ]:
            done.result()


def summarise(opinions: dict[str, list[Any]]) -> tuple[str, list[str]]:
    lines = [
        "| Source | Calls | Agree | Set apart | Unexplained | Unsupported | Unseeded |",
        "|---|" + "--:|" * 6,
    ]
    failures: list[str] = []
    causes: Counter[str] = Counter()
    lacking: Counter[str] = Counter()
    for source, found in opinions.items():
        counts: Counter[str] = Counter()
        for opinion in found:
            text = f"{Path(opinion['File']).name} {opinion['Call']} {opinion['Cause']}"
            verdict, cause = _classify(opinion["Verdict"], text)
            counts[verdict] += 1
            if verdict == "set apart":
                causes[cause] += 1
            elif verdict == "unsupported":
                lacking[opinion["Cause"].replace("<", "&lt;")] += 1
            elif verdict == "unexplained":
                failures.append(f"outside/{source}: {text}")
        if counts["set apart"] > MOST_SET_APART * (counts["confirmed"] + counts["set apart"]):
            failures.append(
                f"outside/{source}: over {MOST_SET_APART:.0%} of the compared calls are set apart"
            )
        if not counts["confirmed"]:
            failures.append(f"outside/{source}: no call was confirmed")
        columns = ("confirmed", "set apart", "unexplained", "unsupported", "unseeded")
        lines.append(f"| {source} | {len(found):,} | " + " | ".join(f"{counts[c]:,}" for c in columns) + " |")
    lines += ["", "| Set apart | Cause |", "|--:|---|", *(f"| {n} | {c} |" for c, n in causes.most_common())]
    lines += [
        "",
        "Most often unsupported: " + "; ".join(f"{c} ({n})" for c, n in lacking.most_common(8)) + ".",
    ]
    return "\n".join(lines) + "\n", failures


def _classify(verdict: str, text: str) -> tuple[str, str]:
    if verdict == "unstable":
        return "set apart", UNSTABLE
    if verdict == "departs" or "a fault in mlref" in text:
        cause = next((cause for pattern, cause in EXPLAINED.items() if re.search(pattern, text)), "")
        return "set apart" if cause else "unexplained", cause
    return verdict, ""
