"""Runs the notebooks that are named, each in its own folder, and saves them with their output."""

import sys
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

kernel = AsyncKernelManager()  # One serves them all, since starting it takes most of the time.
for path in map(Path, sys.argv[1:]):
    book = nbformat.read(path, as_version=nbformat.NO_CONVERT)
    nbformat.validate(book)
    book.cells.insert(0, nbformat.v4.new_code_cell(f"%reset -f\nimport os\nos.chdir({str(path.parent)!r})"))
    NotebookClient(book, km=kernel).execute(cleanup_kc=path == Path(sys.argv[-1]))
    del book.cells[0]
    nbformat.write(book, path)
