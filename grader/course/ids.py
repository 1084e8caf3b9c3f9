"""Warning a student of a mistyped id, from a class file that holds none."""

import re
from collections.abc import Iterable
from itertools import groupby

from grader.course.assignment import IdAdvice
from grader.errors import quoted

MOST_SHAPES = 3


def _shape(student: str) -> str:
    """Such as `letters + 6 digits`. Names vary in length and numbers do not."""
    if "@" in student:
        return "an email address"
    kinds = (
        "digit" if it.isdigit() else "letters" if it.isalpha() else "a space" if it == " " else "a mark"
        for it in student
    )
    runs = [(kind, len(list(run))) for kind, run in groupby(kinds)]
    return " + ".join(f"{length} digit{'s' * (length > 1)}" if kind == "digit" else kind for kind, length in runs)


def advice_for(column: str, students: Iterable[str]) -> IdAdvice:
    shapes = sorted(set(map(_shape, students)))
    return IdAdvice(column, tuple(shapes) if len(shapes) <= MOST_SHAPES else ())


def id_warning(student: str, advice: IdAdvice) -> str:
    if advice.shapes and _shape(student) not in advice.shapes:
        reason = f"Ids in this class have the form: {', or '.join(advice.shapes)}."
    elif not advice.shapes and re.search(r"""[\s<>"',;]|^(your_?)?id$""", student):
        reason = "Ids are usually one word or number."
    else:
        return ""
    return f"{quoted(student)} looks mistyped. {reason} If it is not your {advice.name or 'id'}, run grade start again."
