"""How far an abstract runs from its first paragraph: down its column, and on to the next column or page."""

import re
from dataclasses import dataclass

from psg.page import Line, Region
from psg.structure.landmarks import (
    AFTERWORD,
    FIRST_SECTION,
    FOOTNOTE,
    KEYWORDS,
    PART_LABEL,
    ends_abstract,
    opens_part,
)
from psg.structure.layout import is_prose
from psg.structure.paragraphs import BULLET, SENTENCE_END, Paragraph, same_size
from psg.structure.recall import mean_held
from psg.words import language_of, words_of

SURE = 0.25
NEXT_PARAGRAPH = 2.0  # type sizes
# In characters.
LONGEST_LABEL, TELLS_LANGUAGE, LONGEST_UNSEEN, LONGEST = 40, 150, 2800, 4500


@dataclass(frozen=True)
class Abstract:
    paragraphs: tuple[Paragraph, ...]
    heading: Paragraph | None
    is_closed: bool  # keywords or the first section follow it

    @property
    def lines(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph.lines]

    @property
    def length(self) -> int:
        return sum(len(paragraph.text) for paragraph in self.paragraphs)


def differ_in_language(later: Paragraph, earlier: Paragraph) -> bool:
    if len(later.text) <= TELLS_LANGUAGE:
        return False
    return language_of(words_of(later.text)) != language_of(words_of(earlier.text))


def _is_bold(paragraph: Paragraph) -> bool:
    return 2 * sum(line.bold for line in paragraph.lines) > len(paragraph.lines)


class _Run:
    def __init__(self, first: Paragraph, flow: list[Paragraph], regions: list[Region], ocr: bool) -> None:
        self.flow, self.regions, self.ocr = flow, regions, ocr
        self.paragraphs: list[Paragraph] = []
        self.firm = 0  # so many paragraphs surely belong
        self.take(first, goes_on=True)

    def take(self, paragraph: Paragraph, goes_on: bool, is_held: bool = False) -> None:
        """What only goes on from a doubtful paragraph is as doubtful."""
        if is_held or (goes_on and self.firm == len(self.paragraphs)):
            self.firm = len(self.paragraphs) + 1
        self.paragraphs.append(paragraph)
        self.last, self.model = paragraph, max(self.paragraphs, key=lambda own: len(own.text))
        self.is_closed = False
        text = paragraph.text
        self.ends_in_label = len(text) < LONGEST_LABEL and PART_LABEL.match(text) is not None
        self.is_unfinished = self.ends_in_label or not (SENTENCE_END.search(text) or "/" in text.split()[-1])

    def _is_alike(self, other: Paragraph) -> bool:
        is_heading = len(self.model.lines) < (2 if SENTENCE_END.search(self.model.text) else 4)  # or a translated title
        same_weight = is_heading or _is_bold(other) == _is_bold(self.model)
        return same_size(other.size, self.model.size, self.ocr) and same_weight and not FOOTNOTE.match(other.text)

    def _is_next_part(self, other: Paragraph) -> bool:
        """ "Methods:" after "Background:"."""
        return opens_part(other) and any(map(opens_part, self.paragraphs))

    def _starts_anew(self, other: Paragraph) -> bool:
        """The body's own "Background" after "Conclusions:", or the abstract again in another language."""
        is_concluded = any(re.match("conclusion|interpretation", own.text, re.I) for own in self.paragraphs)
        if is_concluded and self._is_next_part(other) and re.match("background|introduction", other.text, re.I):
            return True
        return not (self.is_unfinished and other.text[0].islower()) and differ_in_language(other, self.model)

    def _below(self) -> Paragraph | None:
        end = self.last.lines[-1].box
        column = self.model.box if self.model.box.x_gap(end) < 0 else self.last.box
        under = [
            p
            for p in self.flow
            if p.page == self.last.page and p not in self.paragraphs and p.box.x_gap(column) < 0
            # A fraction or a root can part a paragraph in the middle of a line.
            if p.box.y0 > end.y0 + 0.4 * end.height
            or (p.box.y0 > end.y0 - 2 and p.box.x0 >= end.x1 - 1)
            or (self.is_unfinished and p.box.y0 > end.y0 - p.size and p.box.y1 > end.y1 + p.size / 2)
        ]
        return min(under, key=lambda p: (round(p.box.y0 / 3), p.box.x0), default=None)

    def go_on(self) -> bool:
        """Take the next paragraph, if there is one."""
        if not (below := self._below()):
            return self._go_to_next_column()
        is_held = below.page == self.paragraphs[0].page and mean_held(below.lines, self.regions) >= SURE
        is_adjacent = is_held or below.box.y0 - self.last.box.y1 < NEXT_PARAGRAPH * self.last.size
        if self._starts_anew(below) or (ends_abstract(below) and (is_adjacent or not self.is_unfinished)):
            self.is_closed = True
            # A copyright line at the foot of a column can stand in the middle of a sentence.
            is_notice = AFTERWORD.match(below.text) and not re.match(KEYWORDS, below.text, re.I)
            return bool(self.is_unfinished and is_notice) and self._go_to_next_column()
        if is_adjacent:
            is_within = len(self.model.lines) < 2 or self.model.box.grow(8).x_gap(below.box) < 1 - below.box.width
            is_within = is_within or (is_held and bool(BULLET.match(below.text)))
            is_formula = self.is_unfinished and below.lines[0].maths
            if self._is_next_part(below) or self.ends_in_label or is_formula or (self._is_alike(below) and is_within):
                self.take(below, self.is_unfinished or self._is_next_part(below), is_held)
                return True
            if below.size > 0.95 * self.model.size and not self.is_unfinished:
                return False
        return self._go_to_next_column()

    def _go_to_next_column(self) -> bool:
        first, last = self.paragraphs[0], self.last
        after = [p for p in self.flow[self.flow.index(last) + 1 :] if p not in self.paragraphs]
        later = [p for p in after if p.page > last.page or p.box.x0 > last.box.x1 - 5]
        # An abstract can have two columns of its own, above those of the body.
        level = [p for p in later if p.page == first.page and abs(p.box.y0 - first.box.y0) < first.size]
        level = [p for p in level if self.is_unfinished and self._is_alike(p)]
        fitting = (
            p for p in level + later if ends_abstract(p) or (self._is_alike(p) and (is_prose(p) or p.text[0].islower()))
        )
        if not (following := next(fitting, None)) or ends_abstract(following):
            self.is_closed |= following is not None
            return False
        passed = [] if level else after[: after.index(following)]
        if any(FIRST_SECTION.match(p.text) and p.size >= self.model.size for p in passed):
            return False
        lacks_only_a_stop = following.text[0].isupper() and last.lines[-1].box.width < 0.8 * last.box.width
        if self.is_unfinished and lacks_only_a_stop:
            return False
        self.take(following, self.is_unfinished or self._is_next_part(following))
        return True


def grow_abstract(
    first: Paragraph, heading: Paragraph | None, flow: list[Paragraph], regions: list[Region], ocr: bool
) -> Abstract:
    """Paragraphs that the detector does not hold count only if keywords or a first section then close the run."""
    # A second box further down the column is another abstract, or a mistake.
    own = [region for region in regions if mean_held(first.lines, [region]) or region.box.x_gap(first.box) > 0]
    run = _Run(first, flow, own, ocr)
    while sum(len(paragraph.text) for paragraph in run.paragraphs) < LONGEST and run.go_on():
        pass
    whole = Abstract(tuple(run.paragraphs), heading, run.is_closed)
    is_trusted = run.is_closed and not run.is_unfinished and whole.length < LONGEST_UNSEEN
    return whole if is_trusted else Abstract(whole.paragraphs[: run.firm], heading, run.is_closed)
