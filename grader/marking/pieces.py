"""Sets of values as a few closed intervals, and formulas evaluated on them. A column is both ends of its piece."""

from collections.abc import Iterable, Sequence
from itertools import product, starmap
from math import floor, hypot, log10, sqrt
from typing import Any

from grader.stats.formula import UNDEFINED, Formula
from grader.stats.rounding import SCALES

Piece = tuple[Any, Any]
Pieces = tuple[Piece, ...]
Box = list[tuple[Any, ...]]  # the corners of one combination of pieces
Noises = dict[tuple[Any, ...], tuple[float, float]]

ROWS_BY_HAND = 200  # nobody rounds each row of a longer table
_TIE = 1e-8
ROW_NOISE = 3.0  # standard deviations


def boxes(inputs: Sequence[Iterable[Piece]]) -> list[Box]:
    ends = [[it[:1] if it[0] is it[1] or it[0] == it[1] else it for it in pieces] for pieces in inputs]
    return [list(product(*combination)) for combination in product(*ends)]


def outcomes(formula: Formula, all_boxes: list[Box], keep: int, noises: Noises | None) -> list[Piece]:
    """Over ranges as narrow as rounding errors a formula is monotone, so its extremes lie at the corners.

    `noises` keeps what `_row_noise` has found for this paper. Without it, nothing is rounded inside the formula.
    """
    exact, found = formula.exact, []
    hand = formula.by_hand if noises is not None and not formula.is_column_total else None
    for corners in all_boxes:
        try:
            values = list(starmap(exact, corners))
        except UNDEFINED:
            corners = [corner for corner in corners if _is_defined(formula, corner)]
            if not (values := [exact(*corner) for corner in corners]):
                continue
        if isinstance(values[0], tuple):
            found.append((values[0], values[-1]))
            continue
        low, high = min(values), max(values)
        if hand:
            try:
                first = hand(*corners[values.index(low)], keep)
                second = first if low == high else hand(*corners[values.index(high)], keep)
                low, high = min(low, first, second), max(high, first, second)
            except UNDEFINED:
                pass
        elif noises is not None and formula.is_column_total:
            index = (formula, keep, *[value for value in corners[-1] if value.__class__ is tuple])
            noise = noises.get(index) or noises.setdefault(index, _row_noise(formula, corners[-1], keep))
            spread = noise[0] * sqrt(max(1.0, abs(high) / noise[1]))
            low, high = low - spread, high + spread
        if low <= high:  # false for nan
            found.append((low, high))
    return found


def _row_noise(formula: Formula, corner: tuple[Any, ...], keep: int) -> tuple[float, float]:
    """How far rounding each row can move a column's total, and the size of the total for which that holds.

    Which way each row rounds changes with the last digit of every input, so the rows' errors are treated as random.
    """
    exact, rounded = formula.row_terms[0](*corner), formula.row_terms[1](*corner, keep)
    errors = [by_hand - term for term, by_hand in zip(exact, rounded, strict=True)]
    return max(ROW_NOISE * hypot(*errors), 1.2 * abs(sum(errors))), sum(map(abs, exact)) or 1.0


def _is_defined(formula: Formula, values: Sequence[Any]) -> bool:
    try:
        formula.exact(*values)
    except UNDEFINED:
        return False
    return True


def merged(pieces: Iterable[Piece], gap: float) -> Pieces:
    """Join pieces that lie within `gap` of their size. They keep their order."""
    kept: list[Piece] = []
    for low, high in pieces:
        reach, home = gap * abs(low), -1
        for position in range(len(kept) - 1, -1, -1):
            start, end = kept[position]
            if low - reach <= end and start <= high + reach:
                low, high = low if low < start else start, high if high > end else end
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
            below, above = SCALES[keep - floor(log10(abs(low)))], SCALES[keep - floor(log10(abs(high)))]
            start, end = low * below - _TIE, high * above + _TIE
            start = min(round(start), round(start * 10) / 10, round(start * 100) / 100) / below
            end = max(round(end), round(end * 10) / 10, round(end * 100) / 100) / above
            widened.append((start if start < low else low, end if end > high else high))
        except (ValueError, OverflowError, KeyError):  # an end is zero, or nothing that rounding applies to
            widened.append((low, high))
    return widened


def within(pieces: Iterable[Piece], zone: Piece) -> list[Piece]:
    low, high = zone
    return [(max(low, start), min(high, end)) for start, end in pieces if start <= high and low <= end]
