"""A table of responses from a web form or a spreadsheet: a row for each paper, and a column for each question."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.classroom import roster
from grader.classroom.submissions import Sender, Submission
from grader.course.names import Names, Slot
from grader.errors import SubmissionError, quoted, suggestion
from grader.reading.answers_file import Entry
from grader.reading.tables import Row, Table, has_any, heading, overflow, read_table

_ABOUT_THE_ROW = (
    *(*roster.ID_COLUMNS, *roster.NAME_COLUMNS, *roster.FIRST_NAME_COLUMNS, *roster.LAST_NAME_COLUMNS),
    *(
        "timestamp",
        "start time",
        "completion time",
        "last modified time",
        "score",
        "max score",
        "dataset",
        "section",
        "",
    ),
)
_LIMIT = re.compile(r"(.+?)[\s_.(\[-]+(low|lower|lo|high|upper|hi)(?: limit)?[)\]]?", re.IGNORECASE)


def read_responses(path: Path, order: int, names: Names) -> Iterator[Submission]:
    table = read_table(path, has_any(*roster.ID_COLUMNS), SubmissionError)
    # `student` comes first here: a form's own ID column only numbers its rows.
    own = [column for column in (table.find("student id", "student"), *roster.id_columns(table)) if column is not None]
    if not own:
        table.fail("no column holds student ids. Head one `student`.")
    email = table.find(*roster.EMAIL_COLUMNS)
    columns: dict[Slot, dict[str, int]] = {}
    for column, title in enumerate(table.header):
        limit = None if names.find(title) else _LIMIT.fullmatch(title)
        slot = _slot(limit[1] if limit else title, names) if column != own[0] else None
        part = limit[2].casefold()[0].replace("u", "h") if limit else ""
        if slot and any(part == other or "" in (part, other) for other in columns.get(slot, ())):
            table.fail(f"two columns answer {quoted(names.label(slot))}, the second being {quoted(title)}. Keep one.")
        if slot:
            columns.setdefault(slot, {})[part] = column
        elif heading(title) not in map(heading, _ABOUT_THE_ROW):
            advice = suggestion(title, map(names.label, names.slots))
            problem = f"No question is called {quoted(title)}, so that column is not marked. {advice}"
            yield Submission(table.place(None, column), (order,), Sender(), (), problems=(problem,))
    if not columns:
        table.fail(f"no column is named after a question. {suggestion('', map(names.label, names.slots))}")
    for position, row in _in_order_of_time(table):
        sender = Sender(email=row.cells[email] if email not in (None, own[0]) else "")
        submission = Submission(table.place(row), (order, position), sender, (), row.cells[own[0]].removeprefix("'"))
        if problem := overflow(table, row):
            yield submission._replace(problems=(f"The row cannot be read: {problem}",))
            continue
        entries = [Entry(names.label(slot), _answer(row.cells, parts)) for slot, parts in columns.items()]
        yield submission._replace(typed=names.resolve(entries)[0])


def _in_order_of_time(table: Table) -> Iterator[tuple[int, Row]]:
    """Forms add rows at the bottom. A sorted sheet is put back in order where its times leave no doubt (year first)."""
    rows, column = table.rows, table.find("timestamp", "completion time")
    if column is not None and all(
        re.fullmatch(r"\d{4}[-/]\d\d[-/]\d\d([ T][\d:.]+Z?)?", row.cells[column]) for row in rows
    ):
        rows = sorted(rows, key=lambda row: [int(number) for number in re.findall(r"\d+", row.cells[column])])
    return enumerate(rows)


def _slot(title: str, names: Names) -> Slot | None:
    """A form's heading may be the whole question, with its name first or in brackets."""
    marked = [*re.findall(r"^([\w.-]+) ?(?::|\)|\. |[-–] |\()", title), *re.findall(r"[(\[]([\w.²-]+)[)\]]\W*$", title)]
    return next((slots[0] for name in (title, *marked) if len(slots := names.find(name)) == 1), None)


def _answer(cells: list[str], parts: dict[str, int]) -> str:
    if "" in parts:
        return cells[parts[""]]
    limits = [cells[column] for column in parts.values()]
    return f"[{'; '.join(limits)}]" if any(limits) else ""
