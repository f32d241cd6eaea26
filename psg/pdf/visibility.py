"""Which text a reader can see."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from psg.geometry import hull
from psg.page import Line
from psg.pdf.lines import Span
from psg.pdf.render import GLANCE, View, evenness, pixels_for

SMALLEST_SIZE = 2.5
FAINT_ALPHA = 140
PALE = 0.72
DARK_GROUND = 200
PAINTED = 16 | 32  # filled or stroked
MIDDLE, WORD_WIDTH = 0.25, 1.6  # type sizes
PIXELS_PER_POINT = 2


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


def _blank_stretches(even: np.ndarray, left: float, right: float, baseline: float, size: float) -> list[range]:
    """Where a line drawn through the small letters crosses no stroke for a word's width. All in pixels."""
    row = even[min(max(0, int(baseline - MIDDLE * size)), len(even) - 1), max(0, int(left)) : int(right)].tobytes()
    least = b"\1" * min(int(WORD_WIDTH * size), len(row))
    if least not in row:
        return []
    return [range(int(left) + run.start() - 2, int(left) + run.end() + 3) for run in re.finditer(least + b"\1*", row)]


def without_covered(span: Span, view: View) -> Span:
    """Drop the glyphs that something was painted over, or that have the colour of their ground."""
    left, _, right, _ = span["bbox"]
    across, down = GLANCE[0] / view.box.x1, GLANCE[1] / view.box.y1
    blank = _blank_stretches(
        view.even, left * across, right * across + 1, span["origin"][1] * down, span["size"] * down
    )
    # A sign or a tall bracket can miss that line, so a short span must be blank all over.
    if not blank or ((right - left) * across < WORD_WIDTH * span["size"] * down and not view.is_blank(span["bbox"])):
        return span
    shown = [glyph["c"] for glyph in span["chars"]]
    for stretch in blank:
        # Punctuation beside a white bar misses the line too, and stays.
        hidden = [
            index
            for index, glyph in enumerate(span["chars"])
            if glyph["c"].isalnum() and abs(glyph["origin"][1] - span["origin"][1]) < MIDDLE / 2 * span["size"]
            if all(int(glyph["bbox"][edge] * across) in stretch for edge in (0, 2))
        ]
        for index in range(hidden[0], hidden[-1] + 1) if hidden else ():
            shown[index] = "\t"
    return span if (text := "".join(shown)) == span["text"] else span | {"text": text}


def are_uncovered(lines: Sequence[Line], view: View) -> bool:
    """For pages that were read without being drawn. These lines are drawn only if a shape lies on or under them."""
    if not lines or not view.has_shapes_in(area := hull(line.box for line in lines)):
        return True
    even = evenness(np.asarray(view.picture(area, pixels_for(area, PIXELS_PER_POINT)).convert("L")))
    places = (
        (line.box.x0 - area.x0, line.box.x1 - area.x0, line.baseline - area.y0, line.size)
        for line in lines
        if "\t" not in line.marked
    )
    return not any(_blank_stretches(even, *(length * PIXELS_PER_POINT for length in place)) for place in places)
