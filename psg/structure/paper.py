"""Everything that the rankers know of a paper."""

import re
from dataclasses import dataclass

from psg.structure.captions import LABEL, Caption
from psg.structure.header import Header
from psg.structure.joining import Joiner
from psg.structure.layout import Layout
from psg.structure.sentences import BodySentence, body_sentences, sentence_spans

NUMERIC = re.compile(r"[\d.,%−\s-]+")


@dataclass(frozen=True)
class Captioned:
    """A figure or table before any page is drawn: its caption, and what the gap in the text says of it."""

    caption: Caption
    text: str  # without the label
    width: float  # of the gap, as a share of the page
    height: float
    top: float
    word_labels: int  # text boxes inside the gap
    number_labels: int
    page_images: int


@dataclass(frozen=True)
class Paper:
    title: str
    abstract_sentences: tuple[str, ...]
    sentences: tuple[BodySentence, ...]
    floats: tuple[Captioned, ...]
    first_page: int
    language: str


def caption_text(caption: Caption, joiner: Joiner) -> str:
    return joiner.join([line.text for line in caption.paragraph.lines])


def _captioned(caption: Caption, layout: Layout, joiner: Joiner, images: int) -> Captioned:
    page, text = layout.page, caption_text(caption, joiner)
    gap = max(layout.gaps(caption), key=lambda gap: min(gap.height, 40))
    inside = [p.text for p in layout.paragraphs if gap.y0 <= p.box.y0 < gap.y1 and gap.x0 <= p.box.x0 < gap.x1]
    numbers = sum(NUMERIC.fullmatch(label) is not None for label in inside)
    label = LABEL.match(text)
    shares = gap.width / page.width, max(0.0, gap.height) / page.height, gap.y0 / page.height
    return Captioned(caption, text[label.end() if label else 0 :], *shares, len(inside) - numbers, numbers, images)


def build_paper(layouts: list[Layout], header: Header, joiner: Joiner, language: str, images: dict[int, int]) -> Paper:
    """`images` counts the bitmaps on each page that has a caption."""
    layouts = [layout for layout in layouts if layout.page.number >= header.page]
    skip = set(map(id, header.lines))
    if abstract := header.found_abstract:
        # What stands above the abstract is affiliations and notices.
        front = next(layout.page for layout in layouts if layout.page.number == abstract.paragraphs[0].page)
        start = abstract.paragraphs[0].box
        skip |= {id(line) for line in front.lines if line.box.y1 < start.y0 and line.box.x_gap(start) < 0}
    text = header.abstract or ""
    floats: dict[tuple[str, str, bool], Captioned] = {}
    for layout in layouts:
        for caption in layout.captions:
            key = caption.kind, caption.number, caption.is_supplement
            if key not in floats:
                floats[key] = _captioned(caption, layout, joiner, images[layout.page.number])
    return Paper(
        header.title or "",
        tuple(text[start:end] for start, end in sentence_spans(text)),
        tuple(body_sentences([layout for layout in layouts if not layout.is_second_view], skip, joiner)),
        tuple(floats.values()),
        header.page,
        language,
    )
