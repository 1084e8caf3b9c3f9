"""Quantities and mistakes in words and symbols, with no numbers: `grade explain`, and docs/mistakes.md."""

import sys
from pathlib import Path

from grader.course.names import quantity_called
from grader.errors import UsageError, quoted, suggestion
from grader.marking.catalogue import Mistake, catalogue
from grader.stats.formula import Formula
from grader.stats.notation import Notation, text_symbols
from grader.stats.quantities import ASKABLE, QUANTITIES, SETTINGS, parts_of
from grader.stats.typeset import TEXT, typeset

_GENERAL = {
    "x_name": "x",
    "y_name": "y",
    "at_value": "at x₀",
    "row_value": "i",
    "k_value": "k",
    "dx_value": "Δx",
    "beta0_value": "the claimed value",
    "level_value": "",
    "alpha_value": "chosen",
    "hypotheses_value": "the test of the slope",
    "use_value": "an interval or a test",
    "line_value": "c + d·x",
    "raw_x": "x as printed",
    "raw_y": "y as printed",
}
_CONDITIONS = {
    "log_x": ("x is logged", "x is not logged"),
    "log_y": ("y is logged", "y is not logged"),
    "given": ("working from given figures", ""),
    "x0_mean": ("x₀ is the mean", ""),
    "beta0_zero": ("the claimed slope is zero", ""),
    "two_sided": ("the test is two-sided", "the test is one-sided"),
    "greater": ("the alternative is `greater`", ""),
    "less": ("the alternative is `less`", ""),
}


def _fill(text: str, notation: Notation) -> str:
    return " ".join(text.format_map(text_symbols(notation) | _GENERAL).split())


def _equation(name: str, formula: Formula, notation: Notation) -> str:
    conditions = [_CONDITIONS[fact][not holds] for fact, holds in formula.conditions.items() if fact in _CONDITIONS]
    when = f", when {' and '.join(filter(None, conditions))}" if any(conditions) else ""
    link = "exactly when" if QUANTITIES[name].kind == "choice" else "="
    return _fill(f"{{{name}}} {link} {typeset(formula, TEXT)}{when}", notation)


def _taught(formula: Formula) -> bool:
    """Leaves out the routes that serve only marking: table look-ups, and variants of other routes."""
    special = any(fact.startswith("asks_") for fact in formula.conditions)
    return not special and "table" not in formula.text and not any(name.endswith("_n") for name in formula.names)


def explain(name: str, notation: Notation) -> tuple[str, list[str]]:
    """A heading and its paragraphs."""
    if mistake := catalogue().get(name.strip().casefold()):
        return mistake.title, [
            f"The mistaken step: {wrong_formula(mistake, notation)}.",
            f"Why it happens: {mistake.why}",
            _fill(f"{mistake.hint} {mistake.rule}", notation),
            *(f"For the right formula, run: grade explain {step}" for step in mistake.steps[:1] if step != "data"),
        ]
    quantity = ASKABLE.get(quantity_called(name))
    if quantity is None:
        advice = suggestion(name, [*ASKABLE, *catalogue()])
        raise UsageError(f"No quantity or mistake is called {quoted(name)}. {advice}")
    routes = [
        (part, route) for part in parts_of(quantity.name)[-2:] for route in QUANTITIES[part].routes if _taught(route)
    ]
    used = dict.fromkeys(source for _, route in routes for source in route.names if source not in ("x", "y"))
    terms = {each: QUANTITIES[each].words if each in QUANTITIES else SETTINGS[each][1] for each in used}
    slips = [mistake.id for mistake in catalogue().values() if quantity.name in mistake.steps]
    return f"{quantity.name}: {_fill(quantity.words, notation)}", [
        _fill(quantity.meaning, notation),
        "\n".join(f"- {_equation(part, route, notation)}" for part, route in routes),
        "Here " + "; ".join(_fill(f"{{{each}}} is {words}", notation) for each, words in terms.items()) + "."
        if terms
        else "",
        f"Usual mistakes, each with its own `grade explain`: {', '.join(slips)}." if slips else "",
    ]


def wrong_formula(mistake: Mistake, notation: Notation) -> str:
    sites = mistake.sites[:2] if mistake.together else mistake.sites[:1]
    return "; ".join(_equation(name, formula, notation).replace(" = ", " taken as ", 1) for name, formula in sites)


def _mistakes_table() -> str:
    rows = [("Id", "Step", "Mistake", "Wrong formula", "Why it happens"), ("---",) * 5]
    for mistake in catalogue().values():
        steps = ", ".join(f"`{step}`" for step in mistake.steps)
        formula = wrong_formula(mistake, Notation()).replace("|", "\\|").replace("*", "\\*")
        rows.append((f"`{mistake.id}`", steps, mistake.title, formula, mistake.why))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def mistakes_page() -> str:
    return (
        "# Mistakes\n\n"
        f"The {len(catalogue())} mistakes that `grade` can name. `grade explain ID` gives one's hint. This page is "
        "written from `grader/marking/mistakes.py`. The catalogue is model-compiled, and does not say how often each "
        "mistake is made.\n\n"
        "Where a mistake can be made at several steps, the formula shown is that of the first. A symbol on the right "
        "stands for its right value. SSE is the residual sum of squares and SSR the explained one.\n\n"
        + _mistakes_table()
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(mistakes_page(), "utf-8", newline="\n")
