"""The exit codes, and the faults that a user can mend."""

from collections.abc import Iterable

PASSED = 0
NOT_PASSED = 1
BAD_COMMAND = 2
UNREADABLE = 3
FAULTY_EXERCISE = 4
FAULT = 5
INTERRUPTED = 130

JSON_FORMAT = 1


class GradeError(Exception):
    """A fault with a message for people. On its own it means that the surroundings failed."""

    exit_code = FAULT


class UsageError(GradeError):
    """The command line, or a call from Python, is wrong."""

    exit_code = BAD_COMMAND


class SubmissionError(GradeError):
    """An answer or a submission cannot be read."""

    exit_code = UNREADABLE


class ExerciseError(GradeError):
    """An exercise, set, roster or data file is faulty."""

    exit_code = FAULTY_EXERCISE


def quoted(text: object, longest: int = 60) -> str:
    """A user's text for a message: on one line, and cut short."""
    line = "".join(it if it.isprintable() else "\ufffd" for it in " ".join(str(text)[: 4 * longest].split()))
    return f"`{line[:longest]}…`" if len(line) > longest else f"`{line}`"


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word or, when none is near, the list of them."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    if near := get_close_matches(word[:60].casefold(), names, n=1):
        return f"Did you mean {quoted(names[near[0]])}?"
    listed = list(names.values())
    return f"Use one of: {', '.join(listed[:50])}{', …' if len(listed) > 50 else ''}."
