"""The hook through which `pip install` of a checkout or a git URL has Go build the wheel (PEP 517)."""

from __future__ import annotations

import shutil
import subprocess


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """Builds the wheel for this machine, and returns its name."""
    if shutil.which("go") is None:
        raise SystemExit(
            "Building coursecheck needs Go 1.26 on the PATH. Without Go, install one of its wheels."
        )
    command = ["go", "run", "./tools/dist", "-wheel", wheel_directory]
    return subprocess.check_output(command, text=True).strip()
