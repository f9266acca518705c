"""The oracle's commands. The Makefile calls them."""

import argparse
import secrets

from . import bench, commands, fixtures, pages, parity, scoreboard
from .case import Size


def main() -> int:
    parser = argparse.ArgumentParser(prog="oracle", description=__doc__)
    parser.add_argument("command", choices=["fixtures", "parity", "bench"])
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression over package/operation")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--cases", type=int, default=50, help="parity: cases an operation")
    parser.add_argument("--write-page", action="store_true", help="rewrite the tables under docs/")
    parser.add_argument(
        "--size", choices=["course", "large"], help="bench: only this size; commands count as course"
    )
    arguments = parser.parse_args()
    if arguments.write_page and (arguments.pattern or arguments.size):
        parser.error("a page holds every row, so it takes no filter")

    if arguments.command == "parity":
        return parity.check(arguments.pattern, arguments.cases, arguments.seed, arguments.write_page)
    if arguments.command == "fixtures":
        fixtures.regenerate(arguments.pattern)
    else:
        sizes: list[Size] = [arguments.size] if arguments.size else ["course", "large"]
        whole_commands = list(commands.rows(arguments.pattern)) if "course" in sizes else []
        operations, failures = bench.operations(
            arguments.pattern, sizes, arguments.seed, arguments.write_page
        )
        print(scoreboard.report(operations, whole_commands), *failures, sep="\n")
        if failures:
            return 1
        if arguments.write_page:
            pages.rewrite("performance.md", "bench-page", scoreboard.page(operations, whole_commands))
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
