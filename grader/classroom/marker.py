"""Marking one student's pile, and writing their feedback."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from grader.classroom.adjustments import read_adjustments
from grader.classroom.copies import Evidence, evidence_of
from grader.classroom.identity import Claimed, Pile
from grader.classroom.submissions import IGNORED
from grader.course.assignment import Paper
from grader.course.streams import normal_id
from grader.course.targets import load_target
from grader.errors import quoted
from grader.files import Folder, is_safe_name
from grader.marking.report import Report
from grader.render.pages import feedback_page
from grader.render.terminal import mark_line, score_text


class Result(NamedTuple):
    """What the class's files need from one student. It is kept small, since a class holds them all."""

    status: str
    score: float | None  # None is never written as zero
    notes: list[str]
    files: list[tuple[str, str, str]]  # name, what became of it, why
    evidence: Evidence
    scores: tuple[float, ...] = ()
    verdicts: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()
    feedback: str = ""
    page: str = ""
    data_of: str = ""


class _Marked(NamedTuple):
    claimed: Claimed
    paper: Paper
    report: Report


class Marker:
    def __init__(self, root: Path, adjustments: Path | None, out: Path, keep_best: bool, hint_level: int) -> None:
        self.assignment = load_target(root)
        self.adjustments = read_adjustments(adjustments, self.assignment)
        self.folder, self.keep_best, self.hint_level = Folder(out), keep_best, hint_level

    def __call__(self, pile: Pile) -> Result:
        own = self.assignment.deal(pile.student.id)
        marked: list[_Marked] = []
        files: list[tuple[str, str, str]] = []
        for claimed in pile.papers:
            outcome = self._mark(claimed, own)
            if isinstance(outcome, _Marked):
                marked.append(outcome)
            else:
                files.append((claimed.submission.file, *outcome))
        fates = {fate for _, fate, _ in files}
        notes = [f"{file} is {fate}. {why}" for file, fate, why in files if fate != "ignored"]
        ruling = self.adjustments.students.get(own.student)
        if not marked:
            if fates == {"ignored"}:
                fates, notes = {"unreadable"}, [f"They sent {files[0][0]}, and no answers file."]
            status = next((fate for fate in ("held", "other data", "unreadable", "empty") if fate in fates), "missing")
            if ruling and ruling.score is not None:
                score, remark = self._ruled(0.0, own.student)
                return Result(
                    "set by hand", score, notes + remark, files, evidence_of(own, None, {}), feedback=" ".join(remark)
                )
            return Result(status, None, notes, files, evidence_of(own, None, {}))
        kept = max(reversed(marked), key=lambda each: each.report.score) if self.keep_best else marked[-1]
        claimed, paper, report = kept
        which = "best" if self.keep_best else "latest"
        for each in marked:
            file = each.claimed.submission.file
            files.append((file, "marked", "") if each is kept else (file, "replaced", f"The {which} paper counts."))
        unreadable = report.reading_faults
        score, remark = self._ruled(report.score, own.student)
        if claimed.note or paper is not own:
            notes.append(f"{claimed.note} It is marked on the data of {quoted(paper.student)}.".strip())
        if len(marked) > 1:
            notes.append(f"{len(marked)} papers came in, and the {which} counts: {claimed.submission.file}.")
        status = claimed.status or (
            "partly unreadable" if unreadable else "sent twice" if len(marked) > 1 else "marked"
        )
        report = report._replace(student=pile.student.id)
        lines = [mark_line(mark, self.assignment.names) for mark in report.marks if mark.verdict != "correct"]
        return Result(
            status,
            score,
            notes + unreadable + remark,
            files,
            evidence_of(paper, report, claimed.submission.typed or {}),
            tuple([mark.score for mark in report.marks]),
            tuple([mark.verdict for mark in report.marks]),
            tuple(
                {mistake: None for mark in report.marks for mistake, _ in mark.mistakes[: 1 if mark.is_either else 2]}
            ),
            " ".join(
                [f"Score: {score_text(score)} of {score_text(report.max_score)}.", *remark, *report.problems, *lines]
            ),
            self._write_page(paper, report, score, remark + report.problems),
            paper.student,
        )

    def _mark(self, claimed: Claimed, own: Paper) -> _Marked | tuple[str, str]:
        """The marked paper, or what became of it and why."""
        submission = claimed.submission
        if submission.ignored:
            return "ignored", IGNORED
        if not submission.typed:
            return (
                ("unreadable", " ".join(submission.problems))
                if submission.problems
                else ("empty", "It has no answers.")
            )
        if claimed.status == "held":
            return "held", claimed.note
        papers = [own if key == own.student else self.assignment.deal(key) for key in claimed.data_of]
        papers = [paper for paper in papers if not paper.other_data(dict(submission.datasets))]
        if not papers:
            return (
                "other data",
                "Its `dataset` line is not what this class deals to that id: it was started from another file or id.",
            )
        marked = [
            _Marked(
                claimed,
                paper,
                self.adjustments.mark(paper, submission.typed, list(submission.problems), lambda _: self.hint_level),
            )
            for paper in papers
        ]
        # With no `dataset` line, the answers themselves show which data they came from.
        best = max(marked, key=lambda each: each.report.score)
        if best.report.nothing_was_read:
            return "unreadable", " ".join(best.report.unreadable_hints)
        return best

    def _ruled(self, score: float, student: str) -> tuple[float, list[str]]:
        ruling = self.adjustments.students.get(student)
        if not ruling or (ruling.score is None and not ruling.penalty):
            return score, []
        changes = [f"score set to {score_text(ruling.score)}"] if ruling.score is not None else []
        changes += [f"penalty of {score_text(ruling.penalty)}"] if ruling.penalty else []
        score = max(0.0, (score if ruling.score is None else ruling.score) - ruling.penalty)
        return score, [f"Adjusted ({', '.join(changes)}): {ruling.reason.rstrip('.')}."]

    def _write_page(self, paper: Paper, report: Report, score: float, notes: list[str]) -> str:
        student = report.student
        name = (
            student if is_safe_name(student) else f"id-{hashlib.sha256(normal_id(student).encode()).hexdigest()[:12]}"
        )
        texts = [problem.text(task) for problem in paper.problems for task in problem.tasks]
        page = feedback_page(self.assignment.title, report, self.assignment.names, texts, score, notes)
        self.folder.write(f"feedback/{name}.html", page)
        return f"feedback/{name}.html"
