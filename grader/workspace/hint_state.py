"""How often each question has been wrong, so that its hint can rise."""

import json
from pathlib import Path

from grader.files import Folder

HINT_STATE = ".grade-hints.json"


def read_hint_state(folder: Path) -> dict[str, int]:
    try:
        return {str(name): int(count) for name, count in json.loads((folder / HINT_STATE).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):  # without it, hints start again at the first level
        return {}


def write_hint_state(folder: Path, state: dict[str, int]) -> None:
    with Folder(folder).locked() as locked:
        locked.write(HINT_STATE, json.dumps(state))
