"""The first cell of the starter notebook. Students get all that follows this line, so it holds no English."""

import json
from pathlib import Path
from typing import Any

import pandas as pd


def load_files(names: list[str], hint: str) -> tuple[dict[str, pd.DataFrame], dict[str, Any]]:
    missing = [name for name in [*names, "variant.json"] if not Path(name).exists()]
    if missing:
        try:
            from google.colab import files
        except ImportError:
            raise FileNotFoundError(f"{hint} {', '.join(missing)}") from None
        print(hint, ", ".join(missing))
        files.upload()
    return {name: pd.read_csv(name) for name in names}, json.loads(Path("variant.json").read_bytes())
