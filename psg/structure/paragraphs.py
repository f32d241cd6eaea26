"""Text boxes grouped into paragraphs, in reading order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from psg.geometry import Box, hull
from psg.page import Line, Page

# All in units of the type size.
SAME_SIZE = 0.07
SAME_SIZE_OCR = 0.25
TIGHT_PITCH, WIDEST_PITCH = 1.45, 2.6
PITCH_SLACK = 0.22
INDENT = 0.6
SHORT_LINE = 2.5
FULL_LINE, LEAST_BODY = 28, 6000  # characters
SENTENCE_END = re.compile(r"[.?!:。][\"”’)\]]?[⁰¹²³⁴⁵⁶⁷⁸⁹⁻,]*$")
LEADS_TO_A_FLOAT = re.compile(r".{25}(?:\b(?:in|see|of|and|from|to|by|at|on|with|dans|la|le)|\(see|cf\.)$")
BULLET = re.compile(r"(?:[•◦▪■●‣·∙⋆➢►–—*-]|\(?(?:\d{1,2}|[ivx]{1,4}|[a-e])\)|\d{1,2}\.)\s+|[•◦▪■●]")
FLOAT_LABEL = re.compile(
    r"(?:Fig(?:ur[ea]|\.)?|Tab(?:leau|elle|l[ea])|Abbildung|FIG(?:URE|\.)?|TABLE) ?[\dIVX]+"
    r"(?:\.? ?:|\.? [|–—]|\.? ?$|\. [A-Z(])"
)
REFERENCES = re.compile(r"^(?:\d+\.? )?(?:References|REFERENCES|Bibliography) ?$", re.M)


@dataclass(frozen=True, eq=False)
class Paragraph:
    lines: tuple[Line, ...]
    page: int
    box: Box

    @classmethod
    def of(cls, lines: Sequence[Line], page: int) -> "Paragraph":
        return cls(tuple(lines), page, lines[0].box if len(lines) == 1 else hull(line.box for line in lines))

    @cached_property
    def text(self) -> str:
        """The lines as printed, with their line-end hyphens."""
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[len(self.lines) // 2].size


def same_size(one: float, other: float, ocr: bool = False) -> bool:
    return abs(one - other) <= (SAME_SIZE_OCR if ocr else SAME_SIZE) * max(one, other)


def body_size(pages: Iterable[Page]) -> float:
    """The type size of most running text. A short paper's references can outweigh its body."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        if len(line.text) > FULL_LINE:  # table cells are short, or open with a capital
            sizes[round(line.size * 2) / 2] += min(len(line.text), 90) * (3 if line.text[0].islower() else 1)
        elif REFERENCES.match(line.text) and sizes.total() > LEAST_BODY:
            break
    return max(sizes, key=sizes.__getitem__, default=10.0)


def _usual_pitches(lines: Sequence[Line]) -> dict[int, float]:
    """For each type size, the commonest distance between the baselines of full lines."""
    steps = Counter(
        (round(below.size), round(below.baseline - above.baseline))
        for above, below in pairwise(lines)
        if len(above.text) > FULL_LINE and 0 < below.baseline - above.baseline < WIDEST_PITCH * below.size
        if not above.text.endswith(".")
    )
    return {size: step for (size, step), count in reversed(steps.most_common()) if count > 1}


def _continues(group: list[Line], line: Line, pitches: dict[int, float], ocr: bool) -> bool:
    last = group[-1]
    size, step = line.size, line.baseline - last.baseline
    if step < 0.5 * size or last.box.x_gap(line.box) > 0 or not same_size(last.size, size, ocr):
        return False
    ended = SENTENCE_END.search(last.text[-8:]) is not None
    if len(group) > 1 and (ended or not line.text[0].islower()):
        pitch = last.baseline - group[-2].baseline
    else:
        pitch = max(pitches.get(round(size), 0), (TIGHT_PITCH - PITCH_SLACK) * size)
    if step > pitch + PITCH_SLACK * size * (2 if ocr or line.maths or last.maths else 1):
        return False
    if line.text[0].islower() and not ended:
        return True
    if last.bold != line.bold and not (last.bold and line.lead and len(last.text) > FULL_LINE):
        return False
    if FLOAT_LABEL.match(line.text) and not LEADS_TO_A_FLOAT.search(last.text):
        return False
    if not ended:
        return line.text[0] not in "•◦▪■●"
    right = max(line.box.x1, group[0].box.x1)
    indented = len(group) > 1 and INDENT * size < line.box.x0 - last.box.x0 < 4 * size
    return not (indented or right - last.box.x1 > SHORT_LINE * size or BULLET.match(line.text))


def paragraphs_of(page: Page) -> list[Paragraph]:
    """In the order in which the PDF draws them."""
    pitches = _usual_pitches(page.lines)
    groups: list[list[Line]] = []
    for line in page.lines:
        if groups and _continues(groups[-1], line, pitches, page.ocr):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Paragraph.of(group, page.number) for group in groups]
