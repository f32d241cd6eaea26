"""The body's sentences, in reading order, each with its page and its place in the paper."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from psg.order import in_reading_order
from psg.page import Line
from psg.stopwords import word_set
from psg.structure.joining import Joiner
from psg.structure.landmarks import AFTERWORD
from psg.structure.layout import Layout, is_prose
from psg.structure.paragraphs import BULLET, SENTENCE_END, Paragraph
from psg.structure.sections import RUN_IN_BACK_MATTER, Outline, is_heading
from psg.words import letters

ABBREVIATIONS = word_set(
    """al e.g i.e fig figs eq eqs eqn sec secs sect tab tabs ref refs cf vs viz resp approx ca no nos vol pp dr prof st
    mr ms mrs inc ltd w.r.t i.i.d a.k.a s.t sp spp var subsp thm def prop lem alg ch app suppl ex bzw z.b abb"""
)
BOUNDARY = re.compile(
    r"[.?!][\"”’)]?[⁰¹²³⁴⁵⁶⁷⁸⁹⁻,]* +(?=[\"“«(]? ?[A-ZÀ-ÞА-Я]|\(?\d\)|\(i+\)|[\d.]+%? [a-z]|\d[A-Z]|[a-z]+[A-Z])"
    r"|[。！？] *"
)
INLINE_BULLET = re.compile(r"\(?(?:\d|i+)\) +(?=[A-Z])")
GAP = " \ufffd "  # stands for a displayed formula, so that no sentence around one passes as whole
MATHS_LINE = 3
EDGE = 10  # letters
MOST_PAGES = 60


@dataclass(frozen=True)
class BodySentence:
    text: str
    page: int
    section: str
    in_section: int  # sentences before it under its heading
    in_paragraph: int
    is_bullet: bool
    paragraphs: Sequence[Paragraph]  # those that it is among

    def lines_on(self, page: int) -> list[Line]:
        """The printed lines that hold some of it."""
        wording = letters(self.text)
        return [
            line
            for paragraph in self.paragraphs
            if paragraph.page == page
            for line in paragraph.lines
            if (own := letters(line.text))
            and (own[:EDGE] in wording or own[-EDGE:] in wording or wording[:EDGE] in own)
        ]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for boundary in BOUNDARY.finditer(text):
        at = boundary.start()
        if text[at] == ".":
            word = text[text.rfind(" ", 0, at) + 1 : at].lstrip("([")
            is_initial = (
                len(word) == 1 and word.isupper() and not text[: at - 1].endswith(("vitamin ", "ix ", "group "))
            )
            if word.lower() in ABBREVIATIONS or is_initial or (at - start < 3 and word.isdigit()):
                continue
        yield start, boundary.start() + len(boundary[0].rstrip())
        start = boundary.end()
    if text[start:].strip():
        yield start, len(text)


@dataclass
class _Passage:
    """A paragraph as its author wrote it, before columns, pages and floats cut it up."""

    section: str
    heading: int
    is_bullet: bool
    last: Paragraph
    text: str = ""
    starts: list[int] = field(default_factory=list)  # of its paragraphs, in its text
    paragraphs: list[Paragraph] = field(default_factory=list)

    def add(self, text: str, paragraph: Paragraph, joiner: Joiner) -> None:
        self.starts.append(len(self.text))
        self.paragraphs.append(paragraph)
        self.text, self.last = joiner.join([self.text, text]), paragraph


def _without_run_in_heading(paragraph: Paragraph) -> list[str]:
    first, *rest = (line.text for line in paragraph.lines)
    lead = paragraph.lines[0].lead
    after = first[len(lead) :].lstrip(" .:—–") if first.startswith(lead) else first
    is_heading = (
        len(lead) > 3
        and after[:1].isupper()
        and (lead[-1] in ".:" or first[len(lead) :][:1] in ".:—" or " " in lead or "\t" in paragraph.lines[0].marked)
    )
    return [after if is_heading and not paragraph.lines[0].maths else first, *rest]


def _goes_on(passage: _Passage, paragraph: Paragraph) -> bool:
    if SENTENCE_END.search(passage.text[-8:]) and not passage.text.endswith(("al.", "e.g.", "i.e.", "Fig.")):
        return False
    last = passage.last
    moved_on = paragraph.page > last.page or paragraph.box.y0 < last.box.y0
    is_full = last.lines[-1].box.x1 > last.box.x1 - last.size and len(last.lines[-1].text) > 25
    return not BULLET.match(paragraph.text) and (
        paragraph.text[0].islower() or (is_full and (moved_on or len(paragraph.lines) > 1))
    )


def _passages(layouts: list[Layout], skip: set[int], joiner: Joiner) -> list[_Passage]:
    outline, headings = Outline(), 0
    passages: list[_Passage] = []
    current: _Passage | None = None
    for layout in layouts[:MOST_PAGES]:
        sized = [p for p in layout.paragraphs if p.size > 0.78 * layout.body_size]
        own = (
            [Paragraph.of(lines, p.page) for p in sized if (lines := [x for x in p.lines if id(x) not in skip])]
            if layout.page.number < layouts[0].page.number + 3
            else sized
        )
        for paragraph in in_reading_order(own, lambda paragraph: paragraph.box):
            if is_heading(paragraph, layout):
                if not (current and layout.captions and _is_mid_sentence(current)):  # a label in a figure
                    outline.enter(paragraph.text)
                    headings, current = headings + 1, None
                continue
            if RUN_IN_BACK_MATTER.match(paragraph.text) and outline.has_begun and paragraph.page > 1:
                outline.enter("Acknowledgements")
            if (
                outline.kind == "back"
                or (AFTERWORD.match(paragraph.text) and not paragraph.text[0].islower())
                or not layout.in_body_type(paragraph)
            ):
                continue
            goes_on = current is not None and _goes_on(current, paragraph)
            is_tail = goes_on and SENTENCE_END.search(paragraph.text[-8:]) and paragraph.lines[0].maths < MATHS_LINE
            if not (is_tail or is_prose(paragraph)):
                if (
                    current
                    and _is_mid_sentence(current)
                    and current.last.box.distance(paragraph.box) < 3 * paragraph.size
                ):
                    current.text += GAP
                continue
            text = joiner.join(
                [line.text for line in paragraph.lines] if goes_on else _without_run_in_heading(paragraph)
            )
            if current is None or not goes_on:
                bullet = BULLET.match(text)
                text = text[bullet.end() :].lstrip() if bullet else text
                current = _Passage(outline.kind, headings, bool(bullet), paragraph)
                passages.append(current)
            current.add(text + "-" * paragraph.text.endswith("\xad"), paragraph, joiner)
        if outline.kind == "back" and outline.has_begun and layout.page.number > layouts[0].page.number + 1:
            break
    return passages


def _is_mid_sentence(passage: _Passage) -> bool:
    return not passage.text.rstrip().endswith((".", "?", "!", "。"))


def body_sentences(layouts: list[Layout], skip: set[int], joiner: Joiner) -> list[BodySentence]:
    """`skip` holds the ids of the header's lines."""
    sentences: list[BodySentence] = []
    heading = in_section = 0
    for passage in _passages(layouts, skip, joiner):
        if passage.heading != heading:
            heading, in_section = passage.heading, 0
        for index, (start, end) in enumerate(sentence_spans(passage.text)):
            inline = INLINE_BULLET.match(passage.text, start)
            text = passage.text[inline.end() if inline else start : end]
            own = passage.paragraphs[bisect_right(passage.starts, start) - 1 : bisect_right(passage.starts, end - 1)]
            is_bullet = bool(inline) or (passage.is_bullet and index == 0)
            sentences.append(BodySentence(text, own[0].page, passage.section, in_section, index, is_bullet, own))
            in_section += 1
    return sentences
