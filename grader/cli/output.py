"""Printing: colour in a terminal, plain text in a pipe, and readable text in a console without Greek."""

import codecs
import io
import json
import os
import shutil
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

import typer

lazy from grader.reading.text import printable
lazy from grader.render.terminal import Terminal

_SPELLED = {
    **{"β": "beta", "α": "alpha", "σ": "sigma", "Σ": "sum ", "Δ": "delta ", "√": "sqrt ", "±": "+/-", "≠": "!="},
    **{"−": "-", "–": "-", "·": "*", "×": "x", "€": "EUR", "…": "...", "²": "^2", "\u0302": "-hat", "\u0304": "-bar"},
}


def _spell(problem: UnicodeError) -> tuple[str, int]:
    assert isinstance(problem, UnicodeEncodeError)
    spelled = ""
    for character in problem.object[problem.start : problem.end]:
        parts = _SPELLED.get(character) or unicodedata.normalize("NFKD", character)
        accents = character in "ŷȳ" or len(parts) == 1  # these two carry meaning; in a name, an accent can go
        spelled += "".join(_SPELLED.get(part, part) if accents else part for part in parts if accents or part.isascii())
    return spelled.encode("ascii", "replace").decode() or "?", problem.end


def prepare_streams() -> None:
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def paint(text: str, style: str) -> str:
    if not text or not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return typer.style(text, bold=style == "bold", dim=style == "dim", fg=None if style in ("bold", "dim") else style)


def terminal() -> Terminal:
    return Terminal(paint, min(100, shutil.get_terminal_size((100, 24)).columns - 1))


def say(lines: str | Iterable[str]) -> None:
    text = lines if isinstance(lines, str) else "\n".join(lines)
    if sys.stdout.isatty():
        typer.echo(text)  # which turns colour codes into calls on older Windows consoles
    else:
        print(text, flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def say_json(document: dict[str, Any]) -> None:
    print(json.dumps(document), flush=True)


def progress[Item](items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """A bar in a terminal; in a log, a line for each tenth of a long run."""
    if sys.stderr.isatty() and total >= 100:
        with typer.progressbar(items, total, label, file=sys.stderr, update_min_steps=total // 100) as bar:
            yield from bar
        return
    for done, item in enumerate(items, 1):
        yield item
        if total >= 2000 and done % (total // 10) == 0:
            warn(f"{label}: {done:,} of {total:,}")
