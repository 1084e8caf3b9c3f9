"""Asking for answers one by one. Each is saved as soon as it is typed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.cli.output import paint, say, terminal
from grader.course.assignment import Paper
from grader.course.names import Slot
from grader.marking.answers import Answer, answers_by_slot
from grader.reading.text import one_line
from grader.render import handout
from grader.workspace.answers import open_answers, save_answers
from grader.workspace.folder import class_file_for

BACK, DONE = "back", "done"
_COMMANDS = {BACK: BACK, DONE: DONE, "quit": DONE, "exit": DONE}
HELP = "Enter skips a question, or keeps the answer in brackets. `back` goes back, and `done` marks what you have."


def ask_for_answers(paper: Paper, path: Path) -> None:
    with suppress(ImportError):  # it makes the arrow keys work; Windows has no such module, and needs none
        import readline  # noqa: F401
    screen = terminal()
    saved = paper.assignment.names.resolve(open_answers(path).entries)[0] if path.exists() else {}
    if not class_file_for(path.parent):  # there is no problem page to read the data from
        say(screen.paper(paper))
    say(screen.wrap(f"{HELP} Answers are saved to {path} as you go, so Ctrl-C loses nothing."))
    turns = [(it, *pair) for it in paper.problems for pair in zip(it.tasks, handout.questions(paper, it), strict=True)]
    position = 0
    with suppress(EOFError):  # Ctrl-D marks what there is
        while position < len(turns):
            problem, task, question = turns[position]
            slot = (problem.exercise.id, question.id)
            if task is problem.tasks[0]:
                say(["", paint(problem.exercise.title, "bold"), *screen.wrap(handout.rounding_rule(problem))])
            say(["", *screen.question(question, len(question.label) + 4)])
            position += 1
            for text in _replies(paper, slot, saved):
                if text in (BACK, DONE):
                    position = max(0, position - 2) if text == BACK else len(turns)
                else:
                    save_answers(path, paper, {slot: text})
                    saved[slot] = text
    say("")


def _replies(paper: Paper, slot: Slot, saved: dict[Slot, str]) -> Iterator[str]:
    """Each readable reply or command, until one needs no second thought."""
    offered = saved.get(slot, "")
    while text := one_line(input(f"  {slot[1]}{f' [{one_line(offered)}]' if offered else ''}: ")):
        answer = answers_by_slot(paper.problems, saved | {slot: text})[slot]
        if answer.unreadable and text.casefold() in _COMMANDS:
            yield _COMMANDS[text.casefold()]
            return
        if answer.unreadable:
            advice = HELP if text.casefold() in ("?", "help") else f"{answer.unreadable}."
        else:
            advice, offered = "" if text == offered else _doubt(answer), text
            yield text
        if not advice:
            return
        say(paint(line, "yellow") for line in terminal().wrap(advice, 2))


def _doubt(answer: Answer) -> str:
    """Judged from the typed text alone, so that asking again says nothing about the key."""
    question = answer.task.question
    if answer.claims and question.ask in ("r2", "adj_r2") and answer.claims[0].value > 1:
        return "If that is a percentage, add the % sign. Type it again, or press Enter to keep it."
    if answer.short:
        return f"Give {question.digits} significant digits. Type it again, or press Enter if the rest are zeros."
    return ""
