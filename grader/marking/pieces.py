"""Sets of values as a few closed intervals, and formulas evaluated on them.

A column is a piece too: its ends are the exact and the rounded form of the rows.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from grader.stats.formula import UNDEFINED, Formula
from grader.stats.rounding import to_digits

Piece = tuple[Any, Any]
Pieces = tuple[Piece, ...]

MOST_PIECES = 5
ROWS_BY_HAND = 200  # nobody rounds each row of a longer table


def outcomes(formula: Formula, inputs: Sequence[Pieces], keep: int, by_hand: bool) -> list[Piece]:
    """Over ranges as narrow as rounding errors a formula is monotone, so its extremes lie at the corners."""
    exact, found = formula.exact, []
    hands = formula.by_hand if by_hand else ()
    for combination in product(*inputs):
        corners = list(product(*[piece if piece[0] != piece[1] else piece[:1] for piece in combination]))
        try:
            values = [exact(*corner) for corner in corners]
        except UNDEFINED:
            corners = [corner for corner in corners if is_defined(formula, corner)]
            values = [exact(*corner) for corner in corners]
        if not values:
            continue
        if isinstance(values[0], tuple):
            found.append((values[0], values[-1]))
            continue
        low, high = min(values), max(values)
        if hands:
            extremes = corners if len(corners) < 3 else (corners[values.index(low)], corners[values.index(high)])
            for hand in hands:
                # Rounding each row adds noise that owes nothing to the direction of the inputs.
                for corner in corners if formula.over_rows else extremes:
                    try:
                        value = hand(*corner, keep)
                    except UNDEFINED:
                        continue
                    low, high = min(low, value), max(high, value)
        if low <= high:  # false for nan
            found.append((low, high))
    return found


def is_defined(formula: Formula, values: Sequence[Any]) -> bool:
    try:
        formula.exact(*values)
    except UNDEFINED:
        return False
    return True


def merged(pieces: Iterable[Piece], gap: float) -> Pieces:
    """Join pieces that lie within `gap` of their size. The earliest stay when there are too many."""
    kept: list[Piece] = []
    for low, high in pieces:
        reach = gap * abs(low)
        for position, (start, end) in enumerate(kept):
            if low - reach <= end and start <= high + reach:
                if low < start or high > end:
                    kept[position] = (min(low, start), max(high, end))
                break
        else:
            kept.append((low, high))
    return tuple(kept[:MOST_PIECES])


def written_down(pieces: Iterable[Piece], keep: int) -> list[Piece]:
    """Each piece with what it becomes on paper: `keep` digits or more, a tie going either way."""
    widened = []
    for low, high in pieces:
        below, above = low - abs(low) * 1e-12, high + abs(high) * 1e-12
        lowest = min(low, to_digits(below, keep), to_digits(below, keep + 1), to_digits(below, keep + 2))
        highest = max(high, to_digits(above, keep), to_digits(above, keep + 1), to_digits(above, keep + 2))
        widened.append((lowest, highest))
    return widened


def meets(pieces: Pieces, zone: Piece) -> bool:
    return any(low <= zone[1] and zone[0] <= high for low, high in pieces)
