"""A page's visible text, upright and without its furniture: what psg.pdf hands to every later stage."""

from dataclasses import dataclass
from typing import NamedTuple

from psg.geometry import Box

# In Line.marked, these enclose raised text, such as affiliation and footnote marks.
RAISED_START, RAISED_END = "\ue000", "\ue001"


class Line(NamedTuple):
    """One text box. A tuple, because a paper has thousands."""

    text: str
    marked: str  # the text with raised runs enclosed, and a tab at each wide gap
    box: Box
    baseline: float
    size: float
    font: str
    bold: bool  # every letter is
    lead: str  # the opening words, where their type differs from what follows
    maths: int  # characters in a maths font
    opening: tuple[str, float]  # the font and size of its first word


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    turn: int  # degrees clockwise from the page as a viewer shows it
    lines: tuple[Line, ...]
    furniture: tuple[Box, ...] = ()  # running heads, page and line numbers, stamps in the margin
    aside: tuple[str, ...] = ()  # the text of that furniture
    sideways: tuple[tuple[int, str], ...] = ()  # lines that read upright at another turn
    line_numbers: tuple[Box, ...] = ()  # of a review copy; they are among the furniture too
    ocr: bool = False
    skipped: bool = False  # its text was not wanted

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def as_viewed(self, box: Box) -> Box:
        return box.turned(-self.turn, self.width, self.height)


@dataclass(frozen=True)
class Region:
    """What the detector, or a label, says lies in a box."""

    kind: str
    box: Box
    confidence: float = 1.0


COVER_LINES = 45  # a page with more is no cover sheet
HEADER_KINDS = ("title", "author", "abstract")
FLOAT_KINDS = ("figure", "table")
KINDS = HEADER_KINDS + FLOAT_KINDS
