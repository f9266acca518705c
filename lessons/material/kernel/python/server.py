"""Imports the libraries once, and forks for each run of a notebook.

The arguments are the path of a socket and the modules to import. Each connection sends one job, as a line of
JSON. Without a socket, the program runs the one job that it reads from standard input.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import select
import signal
import socket
import sys

try:
    import IPython  # noqa: F401
except ImportError:
    sys.exit("it has no IPython, which runs the cells: install ipykernel there, or name another --python")

import conditions
import drawing
import session

# How often, in seconds, the server looks for a run that has crashed. A run that ends well says so itself.
POLL = 0.05

# What some libraries import on first use, which would be once in every run.
IMPORTED_LATE = {
    "IPython": ["IPython.core.magics.pylab", "IPython.core.logger", "bdb"],
    "pandas": ["pandas.io.formats.html", "pandas.io.formats.string"],
    "sklearn": ["sklearn.utils._pprint", "importlib.resources.readers"],
    "narwhals": ["narwhals._pandas_like.namespace", "narwhals._interchange.dataframe", "narwhals._namespace"],
}


def main() -> None:
    address, *modules = sys.argv[1:]
    channel = os.fdopen(os.dup(1), "wb")
    requests = os.fdopen(os.dup(0), "rb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    gc.disable()  # the imports make many objects, and little garbage
    shell = session.prepare()
    conditions.prepare()
    drawing.prepare()
    hide_own_modules()
    preload(modules)
    preload([module for library, late in IMPORTED_LATE.items() if library in sys.modules for module in late])
    os.dup2(nowhere, 2)
    gc.freeze()  # a collection in a child would otherwise copy most of the memory
    gc.enable()

    if not address:
        session.run(shell, json.loads(requests.readline()), requests, channel)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen(128)
        channel.write(b"ready\n")
        channel.close()
        serve(shell, listener, requests.fileno())


def preload(modules: list[str]) -> None:
    for module in modules:
        with contextlib.suppress(Exception):  # the cell that imports it will report the error
            importlib.import_module(module)


def hide_own_modules() -> None:
    """Leaves our modules' names to the notebook's neighbours, and looks for those in the working folder."""
    folder = os.path.dirname(__file__)
    for name in os.listdir(folder):
        sys.modules.pop(name.removesuffix(".py"), None)
    sys.path[:] = [path for path in sys.path if os.path.realpath(path) != os.path.realpath(folder)]
    sys.argv[:] = ["ipykernel_launcher.py"]


def serve(shell: session.Shell, listener: socket.socket, lifeline: int) -> None:
    """Runs jobs until the lifeline closes. Closing a connection ends its run and the run's children.

    A run that stays reads more from its connection, and so notices for itself when that is closed.
    """
    runs: dict[socket.socket, int] = {}
    staying: set[socket.socket] = set()
    while True:
        staying &= runs.keys()
        readable = select.select(
            [lifeline, listener, *runs.keys() - staying], [], [], POLL if runs else None
        )[0]
        for connection, pid in list(runs.items()):
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended or connection in readable or lifeline in readable:
                end(connection, runs.pop(connection), status if ended else None)
        if lifeline in readable:
            os._exit(0)
        if listener in readable:
            connection = listener.accept()[0]
            with connection.makefile("rb") as stream:
                job = json.loads(stream.readline() or "{}")
            if job.get("stays"):
                staying.add(connection)
            pid = os.fork()
            if pid == 0:
                try:
                    os.setpgid(0, 0)
                    for other in (listener, *runs):
                        other.close()
                    session.run(shell, job, connection.makefile("rb"), connection.makefile("wb"))
                finally:
                    os._exit(1)
            with contextlib.suppress(OSError):
                os.setpgid(pid, pid)  # whichever of the two comes first
            runs[connection] = pid


def end(connection: socket.socket, pid: int, status: int | None) -> None:
    with contextlib.suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    if status is None:
        os.waitpid(pid, 0)
    else:
        code = os.waitstatus_to_exitcode(status)
        cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        with contextlib.suppress(OSError):
            connection.sendall(session.frame({"died": cause}))
    connection.close()


if __name__ == "__main__":
    main()
