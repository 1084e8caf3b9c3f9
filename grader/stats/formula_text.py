"""The formula that a plan uses for a quantity, as plain text in the course's symbols."""

from grader.stats.plan import Plan, Route
from grader.stats.quantities import QUANTITIES, parts_of
from grader.stats.typeset import TEXT, typeset


def _routes(plan: Plan, name: str, context: int) -> list[Route]:
    """One route; for an interval, those of its centre and margin, or of its limits when it has no centre."""
    steps = [plan.find(part, context) for part in parts_of(name)[-2:]]
    return [step.routes[0] for step in steps if step and step.routes]


def formula_text(plan: Plan, name: str, context: int, symbols: dict[str, str]) -> str:
    """Empty for a figure that is given."""
    symbols = symbols | {"x": "x", "y": "y"}  # in running text these two stand for the labels
    texts = [typeset(route.formula, TEXT).format_map(symbols) for route in _routes(plan, name, context)]
    if len(texts) == 2:
        return " ± ".join(texts) if len(parts_of(name)) == 4 else f"from {texts[0]} to {texts[1]}"
    if not texts:
        return ""
    return (
        f"{symbols[name]} exactly when {texts[0]}"
        if QUANTITIES[name].kind == "choice"
        else f"{symbols[name]} = {texts[0]}"
    )


def formula_inputs(plan: Plan, name: str, context: int) -> list[int]:
    """The steps that `formula_text` names."""
    return [source for route in _routes(plan, name, context) for source in route.inputs]
