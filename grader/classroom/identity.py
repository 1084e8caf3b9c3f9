"""Deciding whose each submission is, and on whose data it is to be marked."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from grader.classroom.adjustments import Adjustments
from grader.classroom.roster import Directory, Student
from grader.classroom.submissions import Sender, Submission
from grader.course.streams import normal_id
from grader.errors import quoted
from grader.limits import ID_LENGTH


class Claimed(NamedTuple):
    """A submission in one student's pile."""

    submission: Submission
    data_of: tuple[str, ...]  # the ids whose data it may answer
    status: str = ""  # `held` or `mistyped id`
    note: str = ""


class Pile(NamedTuple):
    student: Student
    papers: list[Claimed]
    on_roster: bool


class Sorter:
    def __init__(self, students: list[Student], adjustments: Adjustments) -> None:
        self.directory, self.rulings = Directory(students), adjustments.students
        self.piles = {key: Pile(student, [], True) for key, student in self.directory.by_id.items()}
        self.strays: list[Submission] = []  # files that belong to nobody

    def sort(self, submissions: Iterable[Submission]) -> None:
        for submission in submissions:
            self._place(submission)
        for pile in self.piles.values():
            pile.papers.sort(key=lambda paper: paper.submission.arrival)
            self._hold_second_senders(pile)

    def _sender(self, sender: Sender) -> Student | None:
        find = self.directory
        return find.by_other_id(sender.canvas_id) or (
            find.find(sender.email) if sender.email else find.named(sender.name)
        )

    def _place(self, submission: Submission) -> None:
        typed = normal_id(submission.student)
        if len(typed) > ID_LENGTH or not typed.isprintable():
            typed, submission = "", submission._replace(problems=("Its `student` is not an id.", *submission.problems))
        by_path = [student for word in submission.path_words if (student := self.directory.by_id.get(normal_id(word)))]
        meant = self.rulings[typed].same_as or typed if typed in self.rulings else typed
        named = self.directory.find(meant) if typed else None
        owner = self._sender(submission.sender) or (named if named in by_path else next(iter(by_path), None)) or named
        key = normal_id(owner.id) if owner else meant or self._from_path(submission)
        if submission.ignored or not key:
            self.strays.append(submission)
            return
        pile = self.piles.setdefault(key, Pile(Student(key), [], not self.directory.by_id))
        allowed = self.rulings[key].data_of if key in self.rulings else ""
        if allowed:
            claimed = Claimed(submission, (allowed, key))
        elif typed in ("", key):
            claimed = Claimed(submission, (key,))
        elif named and named is not owner:
            note = f"It is under the id of a classmate, {quoted(named.id)}."
            claimed = Claimed(
                submission, (), "held", f"{note} To mark it on that data, rule `data_of` in the adjustments."
            )
        else:
            claimed = Claimed(submission, (key, typed), "mistyped id", f"It is under the id {quoted(typed)}.")
        pile.papers.append(claimed)

    def _from_path(self, submission: Submission) -> str:
        """With no roster and no id inside, a file such as ada.yaml or ada/answers.yaml is ada's."""
        if not submission.typed or any(submission.sender):
            return ""
        words = [word for word in submission.path_words if word and not word.casefold().startswith("answers")]
        return normal_id(words[0]) if words and words[0].isprintable() and len(words[0]) <= ID_LENGTH else ""

    def _hold_second_senders(self, pile: Pile) -> None:
        """Two people sent papers under one id. Unless the roster vouches for a sender, a person must decide."""
        if len(pile.papers) < 2 or normal_id(pile.student.id) in self.rulings:
            return
        senders = [paper.submission.sender for paper in pile.papers]
        if len({sender.canvas_id or (sender.name or sender.email).casefold() for sender in senders} - {""}) > 1:
            for position, (paper, sender) in enumerate(zip(pile.papers, senders, strict=True)):
                if any(sender) and self._sender(sender) is not pile.student:
                    note = f"{quoted(sender.name or sender.email)} sent it, and somebody else used the same id."
                    pile.papers[position] = Claimed(paper.submission, (), "held", note)

    @cached_property
    def _absent_by_edit(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, pile in self.piles.items():
            for variant in set(_one_shorter(key)) if not pile.papers else ():
                found.setdefault(variant, []).append(key)
        return found

    def near_misses(self, key: str) -> list[str]:
        """Students who sent nothing and whose id is one keystroke, or one swap, from this."""
        return sorted({other for variant in _one_shorter(key) for other in self._absent_by_edit.get(variant, ())})


def _one_shorter(key: str) -> Iterator[str]:
    yield key
    yield from (key[:at] + key[at + 1 :] for at in range(len(key)))
