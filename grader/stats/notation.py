"""The symbols that a course uses."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from grader.stats.quantities import QUANTITIES, SETTINGS

# name: (intercept, slope, population slope)
LINES = {
    "ab": ("a", "b", "β"),
    "b0b1": ("b_0", "b_1", "β_1"),
    "beta": ("β̂_0", "β̂_1", "β_1"),
    "b1b2": ("b_1", "b_2", "β_2"),
}
# the residual sum of squares: the explained one
SUMS = {"SSE": "SSR", "SSR": "SSE", "RSS": "ESS", "ESS": "RSS"}


class Notation(NamedTuple):
    line: str = "ab"
    residual: str = "SSE"


@lru_cache(maxsize=64)
def symbols(notation: Notation, log_x: bool = False) -> dict[str, str]:
    """Every symbol, with `_` before a subscript."""
    a, b, beta = LINES[notation.line]
    own = {"a": a, "b": b, "beta": beta, "sse": notation.residual, "ssr": SUMS[notation.residual]}
    own["x_at"] = "x_log" if log_x else "x_0"
    table = {name: quantity.symbol for name, quantity in QUANTITIES.items()}
    table |= {name: symbol for name, (symbol, _) in SETTINGS.items()}
    return {name: symbol.format_map(own) for name, symbol in table.items()} | {
        "beta": beta,
        "x_row": "x_i",
        "y_row": "y_i",
    }


@lru_cache(maxsize=64)
def text_symbols(notation: Notation, log_x: bool = False) -> dict[str, str]:
    """Every symbol as plain text: b₁, Sxx, x_min."""
    lowered = str.maketrans("012i", "₀₁₂ᵢ")

    def as_text(symbol: str) -> str:
        symbol = re.sub(r"_([012i])(?![a-z])", lambda match: match[1].translate(lowered), symbol)
        return unicodedata.normalize("NFC", symbol.replace("S_", "S"))

    return {name: as_text(symbol) for name, symbol in symbols(notation, log_x).items()}
