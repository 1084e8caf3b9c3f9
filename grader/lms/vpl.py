"""Moodle's Virtual Programming Lab: from an upload and VPL's variables to the lines that it reads."""

import os
from collections.abc import Mapping
from pathlib import Path

from grader.classroom.class_folder import ClassFolder, open_class
from grader.errors import SubmissionError
from grader.lms import upload
from grader.reading.text import one_line
from grader.render.terminal import mark_line
from grader.stats.rounding import plain

_VPLS_OWN = ("vpl_", "common_script.sh")


def main(class_folder: Path, arguments: list[str]) -> None:
    """The argument is the folder that holds the upload."""
    try:
        lines = _evaluation(open_class(class_folder), Path(arguments[0]), os.environ)
    except SubmissionError as problem:
        # No grade line: VPL does not tell us the earlier score, and a zero would be a claim about the work.
        lines = [_comment(str(problem)), _comment("This upload was not marked. Evaluate again once that is mended.")]
    except Exception as problem:  # a traceback could put a student's text on a line of its own
        lines = [_comment(f"{upload.FAULT_MESSAGE} ({type(problem).__name__})")]
    print("\n".join(lines))


def _evaluation(dealt: ClassFolder, folder: Path, variables: Mapping[str, str]) -> list[str]:
    ids = upload.ids_of(dealt, [upload.Account(variables.get("MOODLE_USER_EMAIL", ""))])
    file = upload.open_upload([path for path in upload.uploaded_files(folder) if not path.name.startswith(_VPLS_OWN)])
    # VPL keeps nothing between evaluations but their number, so all questions' hints rise together.
    level = max(1, int(variables.get("VPL_EVALUATION_COUNT") or 0) + 1)
    report = upload.mark_upload(dealt, ids, file, lambda _: level)
    if dealt.assignment.feedback == "none":  # VPL shows students the grade that it is given
        return [_comment(line) for line in upload.receipt(report)]
    names = dealt.assignment.names
    lines = upload.overview(report, names) + [mark_line(mark, names) for mark in report.marks]
    lowest, highest = (
        float(variables.get("VPL_GRADEMIN") or 0),
        float(variables.get("VPL_GRADEMAX") or report.max_score),
    )
    grade = lowest + (highest - lowest) * report.score / report.max_score
    return [*map(_comment, lines), f"Grade :=>> {plain(round(grade, 2))}"]


def _comment(text: str) -> str:
    """One line, whatever it quotes. VPL takes a leading - for a heading and a leading > for preformatted text."""
    line = one_line(text).replace(":=>>", ":=> >")  # no tag survives, wherever a reader looks for it
    return f"Comment :=>>{' ' * line.startswith(('-', '>'))}{line}"
