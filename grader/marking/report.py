"""Marking a paper: a verdict, a score and a hint for each question."""

from collections.abc import Callable, Mapping
from math import fsum
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from grader import errors
from grader.course.names import Slot
from grader.course.problem import Problem
from grader.marking.answers import Answer, read_answers
from grader.marking.sheets import Sheet, keys_for, sheets_for
from grader.reading.text import one_line

if TYPE_CHECKING:
    from grader.course.assignment import Paper
    from grader.marking.findings import Findings

Verdict = Literal["correct", "carried", "imprecise", "wrong", "blank", "unreadable", "received"]
HintLevels = Callable[[Slot], int]

_VERDICTS: dict[str, Verdict] = {
    "carried": "carried",
    "short": "imprecise",
    "rounding": "imprecise",
    "shortcut": "imprecise",
}


class Mark(NamedTuple):
    exercise: str
    question: str
    typed: str
    verdict: Verdict
    score: float
    max_score: float
    mistakes: tuple[tuple[str, str], ...] = ()  # (id, step)
    hint: str = ""
    is_either: bool = False  # the mistakes are rival explanations, the likeliest first
    depth: int = 0  # its place in the graph: what comes first is to be mended first

    @property
    def slot(self) -> Slot:
        return self.exercise, self.question


class Report(NamedTuple):
    student: str
    marks: list[Mark]
    problems: list[str]  # with the submission, beyond single answers
    pass_mark: float
    withheld: bool = False  # the set has `feedback: none`, so answers were only read

    @property
    def score(self) -> float:
        return round(fsum(mark.score for mark in self.marks), 6)

    @property
    def max_score(self) -> float:
        return round(fsum(mark.max_score for mark in self.marks), 6)

    @property
    def exit_code(self) -> int:
        if self.reading_faults:
            return errors.UNREADABLE
        passed = self.withheld or passes(self.score, self.max_score, self.pass_mark)
        return errors.PASSED if passed else errors.NOT_PASSED

    @property
    def unreadable_hints(self) -> list[str]:
        return [mark.hint for mark in self.marks if mark.verdict == "unreadable"]

    @property
    def reading_faults(self) -> list[str]:
        return self.problems + self.unreadable_hints

    @property
    def nothing_was_read(self) -> bool:
        return all(mark.verdict in ("blank", "unreadable") for mark in self.marks)

    @property
    def first_to_fix(self) -> Mark | None:
        order = list(dict.fromkeys(mark.exercise for mark in self.marks))
        faulty = [mark for mark in self.marks if mark.verdict in ("unreadable", "wrong", "imprecise")]
        return min(
            faulty, key=lambda it: (it.verdict != "unreadable", order.index(it.exercise), it.depth), default=None
        )

    def to_dict(self) -> dict[str, Any]:
        """What `grade submit --json` prints."""
        answers = [
            {
                "exercise": mark.exercise,
                "question": mark.question,
                "verdict": mark.verdict,
                "score": None if self.withheld else _whole(mark.score),
                "max_score": _whole(mark.max_score),
                "mistakes": [{"id": mistake, "step": step} for mistake, step in mark.mistakes],
                "hint": mark.hint,
            }
            for mark in self.marks
        ]
        return {
            "format": errors.JSON_FORMAT,
            "exit_code": self.exit_code,
            "student": self.student,
            "score": None if self.withheld else _whole(self.score),
            "max_score": _whole(self.max_score),
            "answers": answers,
            "problems": self.problems,
        }


def passes(score: float, most: float, pass_mark: float) -> bool:
    return score >= pass_mark * most - 1e-6


def _whole(score: float) -> float:
    return int(score) if score == int(score) else round(score, 6)


def times_wrong(earlier: Mapping[str, int], report: Report) -> dict[str, int]:
    """How many times running each question has been wrong, this report included."""
    counts = dict(earlier)
    for mark in report.marks:
        if mark.verdict in ("wrong", "imprecise"):
            counts[".".join(mark.slot)] = counts.get(".".join(mark.slot), 0) + 1
        elif mark.verdict == "correct":
            counts.pop(".".join(mark.slot), None)
    return counts


def rising_levels(counts: Mapping[str, int]) -> HintLevels:
    return lambda slot: 1 + max(0, counts.get(".".join(slot), 0))


def mark_paper(paper: "Paper", typed: Mapping[Slot, str], problems: list[str], levels: HintLevels) -> Report:
    withheld = paper.assignment.withholds_marks
    marks = []
    for problem, answers in zip(paper.problems, read_answers(paper.problems, typed), strict=True):
        marks += [_unmarked(problem, each) for each in answers] if withheld else mark_problem(problem, answers, levels)
    return Report(paper.student, marks, problems, paper.assignment.pass_mark, withheld)


def _mark(problem: Problem, answer: Answer, verdict: Verdict, score: float = 0.0) -> Mark:
    question = answer.task.question
    return Mark(problem.exercise.id, question.id, one_line(answer.text[:200]), verdict, score, question.points)


def _unmarked(problem: Problem, answer: Answer) -> Mark:
    if not answer.unreadable:
        return _mark(problem, answer, "received" if answer.text else "blank")
    hint = f"The answer to `{answer.task.question.id}` cannot be read: {one_line(answer.unreadable)}."
    return _mark(problem, answer, "unreadable")._replace(hint=hint)


def mark_problem(problem: Problem, answers: list[Answer], levels: HintLevels) -> list[Mark]:
    numeric = [answer for answer in answers if answer.claims]
    sheet, findings = _findings(problem, numeric)
    marks, faulty = {}, []
    for answer in answers:
        question = answer.task.question
        if answer.unreadable or not answer.text:
            marks[question.id] = _unmarked(problem, answer)
        elif question.id not in findings if answer.claims else question.choices[answer.choice or 0].right:
            marks[question.id] = _mark(problem, answer, "correct", question.points)
        else:
            marks[question.id] = _mark(problem, answer, "wrong")
            faulty.append(answer)
    if faulty:
        _mark_faulty(problem, sheet, findings, numeric, faulty, marks, levels)
    return list(marks.values())


def _findings(problem: Problem, answers: list[Answer]) -> tuple[Sheet, "Findings"]:
    """One for each answer that is not right. Most papers have none, and are spared loading the catalogue."""
    sheets = _sheets(problem, answers)
    if _is_in_band(sheets, answers):
        found = sheets[0], _second_look(problem, sheets[0], answers)
    else:
        from grader.marking.diagnosis import diagnose

        found = diagnose(sheets, answers)
    for sheet in sheets:
        sheet.release()
    return found


def are_all_right(problem: Problem, answers: list[Answer]) -> bool:
    """As marking would judge them, without the work of finding out why not."""
    sheets = _sheets(problem, answers)
    return _is_in_band(sheets, answers) and not _second_look(problem, sheets[0], answers)


def _is_in_band(sheets: list[Sheet], answers: list[Answer]) -> bool:
    return any(all(map(sheet.is_right, answers)) for sheet in sheets)


def _sheets(problem: Problem, answers: list[Answer]) -> list[Sheet]:
    sheets = sheets_for(problem, answers)
    if all(map(sheets[-1].is_right, answers)):
        sheets = sheets[:1]
    if sheets[0].strayed():
        from grader.marking.scatter import hold_to_one_scatter

        for sheet in sheets:
            hold_to_one_scatter(sheet)
    return sheets


def _second_look(problem: Problem, sheet: Sheet, answers: list[Answer]) -> "Findings":
    if not (strayed := sheet.strayed()):
        return {}
    from grader.marking.retrace import Retracing
    from grader.marking.second_look import second_look

    return second_look(Retracing(sheet, list(keys_for(problem))), answers, strayed)


def _looks_invented(findings: "Findings", has_dependents: Callable[[str], bool]) -> bool:
    """Invented numbers, or a friend's, hang together too. Their sign is several errors with no sure cause."""
    causes = {name: it for name, it in findings.items() if it.cause not in ("carried", "barred", "short")}
    unexplained = [name for name, it in causes.items() if it.is_unexplained]
    sources = [name for name in unexplained if causes[name].cause == "hidden slip" or has_dependents(name)]
    weak = [name for name, it in causes.items() if it.is_weak]
    return len(sources) > 1 or bool(sources and weak) or (len(causes) > 2 and len(unexplained) + len(weak) > 1)


def _mark_faulty(
    problem: Problem,
    sheet: Sheet,
    findings: "Findings",
    numeric: list[Answer],
    faulty: list[Answer],
    marks: dict[str, Mark],
    levels: HintLevels,
) -> None:
    from grader.marking.findings import Finding
    from grader.marking.hints import Hints

    policy = problem.exercise.policy
    hints = Hints(problem, sheet, numeric, findings)
    depth = {name: position for position, name in enumerate(findings)}
    doubtful = _looks_invented(findings, hints.has_dependents)
    if doubtful:
        findings |= {name: Finding("unknown") for name, it in findings.items() if it.is_weak and it.mistakes}
    credit = {"carried": policy.carried / (2 if doubtful else 1), "imprecise": policy.imprecise, "wrong": 0.0}
    for answer in faulty:
        question = answer.task.question
        finding = findings.get(question.id, Finding("unknown"))
        verdict = _VERDICTS.get(finding.cause, "wrong")
        level = min(levels((problem.exercise.id, question.id)), policy.max_hint_level)
        marks[question.id] = marks[question.id]._replace(
            verdict=verdict,
            score=question.points * credit[verdict],
            mistakes=tuple((named.mistake.id, named.mistake.step_at(named.step)) for named in finding.mistakes),
            hint=hints.for_carried(answer, credit["carried"], doubtful)
            if verdict == "carried"
            else hints.for_faulty(answer, finding, level),
            is_either=finding.cause == "either",
            depth=depth.get(question.id, len(depth)),
        )
