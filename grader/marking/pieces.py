"""Sets of values as a few closed intervals, and formulas evaluated on them. A column is both ends of its piece."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from math import floor, hypot, inf, log10, sqrt
from typing import Any

from grader.stats.formula import FUNCTIONS, UNDEFINED, Formula, Function
from grader.stats.quantities import QUANTITIES
from grader.stats.rounding import SCALES

Piece = tuple[Any, Any]
Pieces = tuple[Piece, ...]
Noises = dict[tuple[Any, ...], tuple[float, float]]

ROWS_BY_HAND = 200  # nobody rounds each row of a longer table
_TIE = 1e-8
_OF_COLUMNS = re.compile(r"(?:stand_ins|fsum)\([xy](?:, [xy])?\)")
ROW_NOISE = 3.0  # standard deviations

# One combination of pieces. Over ranges as narrow as rounding errors a formula is monotone, so its extremes lie at the
# corners; and it is there that rounding inside the formula can take it further.
_CORNER = """\
try: _value = {exact}
except UNDEFINED: continue
if _value < _low: _low, _lowest = _value, ({names})
if _value > _high: _high, _highest = _value, ({names})"""
_BY_HAND = """\
for {names} in ((_lowest,) if _low == _high else (_lowest, _highest)) if keep else ():
 try: _value = {hand}
 except UNDEFINED: continue
 if _value < _low: _low = _value
 elif _value > _high: _high = _value"""


@cache
def sweep(formula: Formula) -> Function:
    """A function from the pieces of each input, and the digits to keep inside (0 for all), to the formula's pieces.

    Marking spends most of its time here, so the loops are written out for each formula.
    """
    names, lines = "".join(f"{name}, " for name in formula.names), ["_found = []"]
    ranged = [name for name in formula.names if name in QUANTITIES and QUANTITIES[name].kind == "number"]
    # What depends on the columns alone is the same at every corner.
    exact, totals = formula.exact_source, dict.fromkeys(_OF_COLUMNS.findall(formula.exact_source))
    for number, total in enumerate(totals):
        exact = exact.replace(total, f"_total{number}")

    def add(depth: int, code: str) -> None:
        lines.extend(" " * depth + line for line in code.splitlines())

    for depth, name in enumerate(sorted(formula.names, key=ranged.__contains__)):
        add(depth, f"for ends_{name} in all_{name}:" if name in ranged else f"for {name}, _ in all_{name}:")
        if depth == len(formula.names) - len(ranged) - 1:
            add(depth + 1, "\n".join(f"_total{number} = {total}" for number, total in enumerate(totals)))
        if name in ranged:
            add(depth + 1, f"if ends_{name}[0] == ends_{name}[1]: ends_{name} = ends_{name}[:1]")
    depth = len(formula.names)
    add(depth, "_low, _high = inf, -inf")
    loops = [f"for {name} in ends_{name}:" for name in ranged] or ["for _ in (0,):"]
    for inner, loop in enumerate(loops):
        add(depth + inner, loop)
    add(depth + len(loops), _CORNER.format(exact=exact, names=names))
    add(depth, "if _low <= _high:")
    if formula.hand_source and not formula.is_column_total:
        add(depth + 1, _BY_HAND.format(hand=formula.hand_source, names=names))
    add(depth + 1, "_found.append((_low, _high))")
    header = f"def sweep({''.join(f'all_{name}, ' for name in formula.names)}keep):"
    scope: dict[str, Any] = FUNCTIONS | {"UNDEFINED": UNDEFINED, "inf": inf}
    exec("\n ".join([header, *lines, "return _found"]), scope)
    function: Function = scope["sweep"]
    return function


def column_outcome(formula: Formula, inputs: Sequence[Pieces]) -> Pieces:
    try:
        column = formula.exact(*[pieces[0][0] for pieces in inputs])
    except UNDEFINED:
        return ()
    return ((column, column),)


def with_rows_rounded(
    formula: Formula, inputs: Sequence[Pieces], totals: list[Piece], keep: int, noises: Noises
) -> list[Piece]:
    """`noises` keeps what `_row_noise` has found for this paper."""
    corner = tuple([pieces[0][1] for pieces in inputs])
    index = (formula, keep, *[value for value in corner if value.__class__ is tuple])
    noise, size = noises.get(index) or noises.setdefault(index, _row_noise(formula, corner, keep))
    return [(low - (spread := noise * sqrt(max(1.0, abs(high) / size))), high + spread) for low, high in totals]


def _row_noise(formula: Formula, corner: tuple[Any, ...], keep: int) -> tuple[float, float]:
    """How far rounding each row can move a column's total, and the size of the total for which that holds.

    Which way each row rounds changes with the last digit of every input, so the rows' errors are treated as random.
    """
    exact, rounded = formula.row_terms("exact")(*corner), formula.row_terms("hand")(*corner, keep)
    errors = [by_hand - term for term, by_hand in zip(exact, rounded, strict=True)]
    return max(ROW_NOISE * hypot(*errors), 1.2 * abs(sum(errors))), sum(map(abs, exact)) or 1.0


def merged(pieces: Iterable[Piece], gap: float) -> Pieces:
    """Join pieces that lie within `gap` of their size. They keep their order."""
    kept: list[Piece] = []
    for low, high in pieces:
        reach, home, position = gap * (low if low > 0.0 else -low), -1, len(kept)
        while position:
            position -= 1
            start, end = kept[position]
            if low - reach <= end and start <= high + reach:
                if start < low:
                    low = start
                if end > high:
                    high = end
                if home >= 0:
                    del kept[home]
                home = position
        if home < 0:
            kept.append((low, high))
        else:
            kept[home] = (low, high)
    return tuple(kept)


def written_down(pieces: Iterable[Piece], keep: int) -> list[Piece]:
    """Each piece with what it becomes on paper: `keep` digits or more, a tie going either way."""
    widened = []
    for low, high in pieces:
        try:
            below = SCALES[keep - floor(log10(abs(low)))]
            above = below if high == low else SCALES[keep - floor(log10(abs(high)))]
            start, end = low * below - _TIE, high * above + _TIE
            # The fewest digits with which an end rounds outwards take it furthest.
            for more in (1.0, 10.0, 100.0):
                if (down := floor(start * more + 0.5) / more) <= start:
                    low = down / below if down / below < low else low
                    break
            for more in (1.0, 10.0, 100.0):
                if (up := floor(end * more + 0.5) / more) >= end:
                    high = up / above if up / above > high else high
                    break
        except (ValueError, OverflowError, KeyError):  # an end is zero, or nothing that rounding applies to
            pass
        widened.append((low, high))
    return widened


def within(pieces: Iterable[Piece], zone: Piece) -> list[Piece]:
    low, high = zone
    return [
        (start if start > low else low, end if end < high else high)
        for start, end in pieces
        if start <= high and low <= end
    ]
