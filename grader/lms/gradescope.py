"""Gradescope's autograder: from an upload and its metadata to results.json."""

import json
import traceback
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.class_folder import ClassFolder, open_class
from grader.errors import SubmissionError, quoted
from grader.files import write_file
from grader.lms import upload
from grader.marking.report import Mark, rising_levels, times_wrong
from grader.reading.text import one_line

Json = dict[str, Any]

PUBLISHED_HINT_LEVEL = 2  # as in the feedback that `grade mark` writes


class Standing(NamedTuple):
    """A student's position. Gradescope keeps only the latest results, so every run has to pass all of it on."""

    score: float
    tests: list[Json]
    attempts: int
    times_wrong: dict[str, int]

    def as_results(self, lines: list[str]) -> Json:
        return {
            "score": self.score,
            "output": "\n".join(map(one_line, lines)),
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "tests": self.tests,
            "extra_data": {"attempts": self.attempts, "times_wrong": self.times_wrong},
        }


def main(class_folder: Path, arguments: list[str]) -> None:
    """The arguments are the autograder's root and the limit on attempts, or just `check`."""
    if arguments == ["check"]:
        dealt = open_class(class_folder)
        dealt.assignment.deal("trial")
        print(f"Ready to mark {dealt.assignment.title}.")
        return
    root, limit = Path(arguments[0]), int(arguments[1])
    earlier = Standing(0, [], 0, {})
    try:
        metadata = json.loads((root / "submission_metadata.json").read_bytes())
        earlier = _standing(metadata.get("previous_submissions") or [])
        results = _results(open_class(class_folder), root / "submission", metadata, earlier, limit)
    except SubmissionError as problem:
        results = _refusal(earlier, str(problem))
    except Exception:
        traceback.print_exc()  # only staff see this
        results = _refusal(earlier, upload.FAULT_MESSAGE)
    write_file(root / "results" / "results.json", json.dumps(results, indent=1, allow_nan=False))


def _refusal(earlier: Standing, reason: str) -> Json:
    kept = " Your score stays that of your last marked upload." if earlier.attempts else ""
    return earlier.as_results([reason, f"This upload was not marked, and does not count as an attempt.{kept}"])


def _results(dealt: ClassFolder, folder: Path, metadata: Json, earlier: Standing, limit: int) -> Json:
    if limit and earlier.attempts >= limit:
        return _refusal(earlier, f"You have no attempts left: the limit is {limit}.")
    file = upload.open_upload(upload.uploaded_files(folder))
    accounts = [upload.Account(str(it.get("email") or ""), str(it.get("sid") or "")) for it in metadata["users"]]
    ids = upload.ids_of(dealt, accounts) if accounts else [file.student]
    withheld = dealt.assignment.feedback == "none"
    levels = (lambda _: PUBLISHED_HINT_LEVEL) if withheld else rising_levels(earlier.times_wrong)
    report = upload.mark_upload(dealt, ids, file, levels)
    names = dealt.assignment.names
    lines = upload.receipt(report) if withheld else upload.overview(report, names)
    if limit:
        lines.append(f"This was attempt {earlier.attempts + 1} of {limit}.")
    if not accounts:
        lines.append("Gradescope named no student, so this is a trial run on the id in the file.")
    tests = [_test(mark, names.label(mark.slot), withheld) for mark in report.marks]
    wrong = {} if withheld else times_wrong(earlier.times_wrong, report)
    return Standing(report.score, tests, earlier.attempts + 1, wrong).as_results(lines)


def _test(mark: Mark, label: str, withheld: bool) -> Json:
    answer = f": {quoted(mark.typed)}" if mark.typed else ""
    return {
        "name": label,
        "score": round(mark.score, 6),
        "max_score": round(mark.max_score, 6),
        "status": "passed" if mark.score >= mark.max_score else "failed",
        "output": f"{mark.verdict.capitalize()}{answer}\n{mark.hint}".rstrip(),
        "visibility": "after_published" if withheld else "visible",
    }


def _standing(previous: list[Json]) -> Standing:
    entries = [entry for entry in sorted(previous, key=_time) if not entry.get("autograder_error")]
    for entry in reversed(entries):
        try:
            results, extra = entry["results"], entry["results"]["extra_data"]
            counts = {name: int(count) for name, count in extra["times_wrong"].items()}
            return Standing(float(results["score"]), list(results["tests"]), int(extra["attempts"]), counts)
        except (KeyError, TypeError, ValueError, AttributeError):
            continue
    # A run that crashed has broken the chain, and only scores are left. A refused upload repeats a score, so the
    # number of different ones never charges a student too many attempts.
    scores = [score for entry in entries if (score := float(entry.get("score") or 0))]
    if not scores:
        return Standing(0, [], 0, {})
    # A test that is hidden until publication hides the total too, which `feedback: none` needs.
    kept = {"name": "An earlier upload", "score": scores[-1], "visibility": "after_published"}
    return Standing(scores[-1], [kept], len(set(scores)), {})


def _time(entry: Json) -> float:
    """Gradescope does not promise an order. Entries with no readable time keep theirs."""
    try:
        return datetime.fromisoformat(entry["submission_time"].replace("Z", "+00:00")).timestamp()
    except (KeyError, ValueError, AttributeError):
        return 0.0
