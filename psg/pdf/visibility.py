"""Which text a reader can see."""

from collections.abc import Callable
from functools import cache

import numpy as np

from psg.pdf.lines import Span

SMALLEST_SIZE = 2.5
FAINT_ALPHA = 140
PALE = 0.72
DARK_GROUND = 200
LEAST_CONTRAST = 12
PAINTED = 16 | 32  # filled or stroked


@cache
def _is_pale(colour: int) -> bool:
    return (0.3 * (colour >> 16) + 0.59 * (colour >> 8 & 255) + 0.11 * (colour & 255)) / 255 > PALE


def is_unpainted(span: Span) -> bool:
    """Drawn in the invisible mode, as a scan's text layer is."""
    return not span["alpha"] or not span["char_flags"] & PAINTED


def _under(span: Span, grey: np.ndarray) -> np.ndarray:
    x0, y0, x1, y1 = (max(0, int(edge)) for edge in span["bbox"])
    return grey[y0 : y1 + 1, x0 : x1 + 1]


def is_visible(span: Span, grey: Callable[[], np.ndarray] | None) -> bool:
    """`grey` gives the page at a pixel a point. Without it, pale text is taken to lie on white paper."""
    if span["alpha"] < FAINT_ALPHA or not span["char_flags"] & PAINTED or span["size"] < SMALLEST_SIZE:
        return False
    if span["color"] and _is_pale(span["color"]):
        return grey is not None and (ground := _under(span, grey())).size > 0 and np.median(ground) < DARK_GROUND
    return True


def is_covered(spans: list[Span], grey: np.ndarray) -> bool:
    """Something was painted over the text, or it has the colour of its ground."""
    patches = (_under(span, grey) for span in spans)
    return not any(patch.size and int(patch.max()) - int(patch.min()) >= LEAST_CONTRAST for patch in patches)
