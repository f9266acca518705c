"""The last cell of the starter notebook. Students get all that follows this line, so it holds no English."""

import re
import sys
from typing import Any


def print_answers(answers: dict[str, Any], checks: dict[str, tuple[str, str, str]]) -> None:
    lines = []
    for name, (pattern, if_missing, if_malformed) in checks.items():
        text = "" if answers.get(name) is None else " ".join(str(answers[name]).split())
        if text:
            lines.append(f"{name} = {text}")
        if not re.fullmatch(pattern, text, re.IGNORECASE):
            print(if_malformed if text else if_missing, file=sys.stderr, flush=True)
    print("\n".join(lines))
