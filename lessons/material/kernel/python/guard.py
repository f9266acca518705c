"""Refuses to change the course's own files, which an absolute path or a link may lead to."""

from __future__ import annotations

import os
import sys
from typing import Any

WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# These audit events change the file that their first argument leads to.
THROUGH_LINKS = {"os.truncate", "os.chmod", "os.utime"}

# These change an entry of a folder, without following it. The numbers say which arguments are paths.
ENTRIES = {"os.remove": [0], "os.rmdir": [0], "os.mkdir": [0], "shutil.rmtree": [0], "os.rename": [0, 1]}
ENTRIES |= {"os.symlink": [1], "os.link": [1]}

writes = 0  # counts the changes to files so far, pictures apart
PICTURES = (".png", ".jpg", ".svg", ".pdf")


def protect(folders: list[str], scratch: str) -> None:
    """Makes it an error to write through a link that leaves the scratch copy, or in the folders themselves.

    Their hidden entries stay open, since a course may lie in the home folder, where libraries keep caches.
    """

    def check(path: Any, follow: bool) -> None:
        global writes
        if not isinstance(path, (str, bytes, os.PathLike)):
            return
        named = os.path.abspath(os.fsdecode(path))
        writes += not named.endswith(PICTURES) and not os.path.isdir(named)
        parent, entry = os.path.split(named)
        real = os.path.realpath(named) if follow else os.path.join(os.path.realpath(parent), entry)
        protected = any(
            _inside(real, folder) and not real.startswith(f"{folder}{os.sep}.") for folder in folders
        )
        if not _inside(real, scratch) and (protected or _inside(named, scratch)):
            raise PermissionError(f"coursecheck never changes the course's own files, such as {real}")

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and args[2] & WRITES or event in THROUGH_LINKS:
            check(args[0], follow=True)
        elif event in ENTRIES and not (event == "os.mkdir" and os.path.isdir(args[0])):
            for position in ENTRIES[event]:
                check(args[position], follow=False)

    sys.addaudithook(audit)


def _inside(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder + os.sep)
