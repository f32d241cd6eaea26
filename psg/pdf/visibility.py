"""Which text a reader can see."""

from functools import cache

import numpy as np

from psg.pdf.lines import Span
from psg.pdf.render import View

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


def is_plainly_visible(span: Span) -> bool:
    return (
        span["alpha"] >= FAINT_ALPHA
        and span["char_flags"] & PAINTED
        and span["size"] >= SMALLEST_SIZE
        and not _is_pale(span["color"])
    )


def is_on_dark_ground(span: Span, view: View) -> bool:
    """Pale text, as in a banner, that can be read."""
    if not is_plainly_visible(span | {"color": 0}):
        return False
    ground = view.grey_under(span["bbox"])
    return ground.size > 0 and bool(np.median(ground) < DARK_GROUND)


def is_covered(line: Span, view: View) -> bool:
    """Something was painted over the text, or it has the colour of its ground."""
    patch = view.grey_under(line["bbox"])
    return not patch.size or int(patch.max()) - int(patch.min()) < LEAST_CONTRAST
