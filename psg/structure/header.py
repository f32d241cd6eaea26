"""Title, authors and abstract, from the page that really is the paper's first."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from psg.geometry import Box, hull
from psg.ink import Ink
from psg.page import COVER_LINES, Line, Page, Region
from psg.stopwords import COMMON_WORDS
from psg.structure.abstract import find_abstracts
from psg.structure.abstract_run import SURE, Abstract
from psg.structure.authors import Byline, find_authors
from psg.structure.joining import Joiner
from psg.structure.landmarks import INLINE_AFTERWORD, heading_length
from psg.structure.layout import Layout
from psg.structure.recall import mean_held, of_kind
from psg.structure.title import find_title, title_text
from psg.words import language_of, letters, words_of

Fields = Sequence[tuple[str, Sequence[Line]]]  # each kind of region with its lines

HEADER_PAGES = 3
LARGE_TYPE = 1.15
SURE_TITLE = 0.4
PARTED = 2.5  # type sizes
MOST_FRONT_PROSE = 1500  # characters
INTRODUCTION = re.compile(r"[1I]?\.? ?introduction", re.I)
COVER_WORDS = re.compile(
    r"repository|downloaded (?:from|by|on)|terms (?:of use|and conditions)|to cite this|citation for"
    r"|recommended citation"
    r"|take.?down|general rights|accepted (?:manuscript|version)|version of record|open access archive"
    r"|cover (?:sheet|page)"
    r"|see discussions|published version|this content|deposited",
    re.I,
)


@dataclass(frozen=True)
class Header:
    page: int
    title: str | None = None
    byline: Byline = Byline()  # noqa: RUF009
    abstract: str | None = None
    title_lines: tuple[Line, ...] = ()
    found_abstract: Abstract | None = None
    other_abstracts: tuple[Abstract, ...] = ()  # in other languages
    title_confidence: float = 0.0

    def page_of(self, sentence: str) -> int:
        """The page on which a sentence of the abstract begins."""
        paragraphs = self.found_abstract.paragraphs if self.found_abstract else ()
        opening = letters(sentence)[:25]
        return next(
            (p.page for p in paragraphs if opening in letters(p.text)), paragraphs[0].page if paragraphs else self.page
        )

    @property
    def fields(self) -> Fields:
        abstracts = [self.found_abstract, *self.other_abstracts] if self.found_abstract else []
        return [("title", self.title_lines), ("author", self.byline.lines), *(("abstract", a.lines) for a in abstracts)]

    @property
    def lines(self) -> list[Line]:
        return [line for _, lines in self.fields for line in lines]


def _abstract_text(abstract: Abstract, joiner: Joiner) -> str:
    first, *rest = abstract.lines
    text = joiner.join([first.text[heading_length(first) :], *(line.text for line in rest)]).lstrip(" :.—–-")
    afterword = INLINE_AFTERWORD.search(text, len(text) // 2)
    return text[: afterword.start()] if afterword else text


def _is_written_in(abstract: Abstract, language: str) -> bool:
    words = words_of(" ".join(paragraph.text for paragraph in abstract.paragraphs))
    return language_of(words) == language and not COMMON_WORDS[language].isdisjoint(words)


def header_of_page(layouts: list[Layout], regions: list[Region], joiner: Joiner, language: str) -> Header:
    """What the first of these pages holds; an abstract may run on to the second."""
    page = layouts[0].page
    title, confidence = find_title(layouts[0], regions, [text for layout in layouts[:3] for text in layout.page.aside])
    abstracts = find_abstracts(layouts, regions, set(map(id, title)))
    boxes = of_kind(regions, "abstract")
    ranked = sorted(abstracts, key=lambda a: (not _is_written_in(a, language), mean_held(a.lines, boxes) < SURE))
    byline = find_authors(
        page,
        regions,
        title,
        [line for a in abstracts for line in (*(a.heading.lines if a.heading else ()), *a.lines)],
        joiner.as_printed,
    )
    return Header(
        page.number,
        title_text(title, joiner) or None,
        byline,
        _abstract_text(ranked[0], joiner) if ranked else None,
        tuple(title),
        ranked[0] if ranked else None,
        tuple(ranked[1:]),
        confidence,
    )


def _is_cover(page: Page) -> bool:
    return len(page.lines) < COVER_LINES and (
        len(page.lines) < COVER_LINES / 3 or any(COVER_WORDS.search(line.text) for line in page.lines)
    )


def _has_large_type(layout: Layout) -> bool:
    upper = (line for line in layout.page.lines if line.box.y0 < layout.page.height / 2)
    return any(line.size > LARGE_TYPE * layout.body_size and len(line.text) > 12 for line in upper)


def _supersedes(later: Header, earlier: Header, after_cover: bool) -> bool:
    """Whether the earlier page was only a cover sheet, or a title page, before the paper's own header."""
    if not later.title:
        return False
    has_byline = bool(later.byline.names or later.byline.anonymous)
    repeated = letters(later.title) == letters(earlier.title or "")
    witnesses = has_byline + bool(later.abstract) + (later.title_confidence >= SURE_TITLE) + after_cover
    return (repeated and has_byline) or witnesses >= (3 if earlier.title else 2)


def _is_front_matter(layouts: list[Layout]) -> bool:
    """No section has begun on these pages."""
    has_section = any(INTRODUCTION.match(line.text) for layout in layouts for line in layout.page.lines)
    prose = (sum(len(p.text) for p in layout.running_text if p.text.endswith(".")) for layout in layouts)
    return not has_section and max(prose) < MOST_FRONT_PROSE


def _is_called_summary(text: str) -> bool:
    """As a short paper's closing section can be, too."""
    return text.lower().startswith("summary")


def _may_add(layout: Layout, header: Header, after_cover: bool) -> bool:
    """Whether the text gives a reason to draw and search one more page."""
    if not (header.title and header.found_abstract) or (after_cover and _has_large_type(layout)):
        return True
    has_heading = any(heading_length(line) and not _is_called_summary(line.text) for line in layout.page.lines)
    return has_heading and not header.found_abstract.heading


def _is_better_abstract(later: Abstract, earlier: Abstract | None, before: list[Layout]) -> bool:
    if earlier and (earlier.heading or not later.heading):
        return False
    return bool(later.heading and not _is_called_summary(later.heading.text)) or _is_front_matter(before)


def find_header(layouts: list[Layout], detect: Callable[[Page], list[Region]], joiner: Joiner, language: str) -> Header:
    header = header_of_page(layouts, detect(layouts[0].page), joiner, language)
    for index, layout in enumerate(layouts[1:HEADER_PAGES], 1):
        after_cover = _is_cover(layouts[header.page - 1].page)
        if not _may_add(layout, header, after_cover):
            break
        later = header_of_page(layouts[index:], detect(layout.page), joiner, language)
        if _supersedes(later, header, after_cover):
            header = later
        elif later.found_abstract and _is_better_abstract(later.found_abstract, header.found_abstract, layouts[:index]):
            header = replace(header, abstract=later.abstract, found_abstract=later.found_abstract)
    return header


def header_regions(fields: Fields, page: Page, image: Image.Image) -> list[Region]:
    """A box for each field's lines on a page; for an abstract, one in each column and language."""
    regions, ink = [], Ink(image, page.box)
    for kind, lines in fields:
        boxes: list[Box] = []
        for line in (line for line in lines if line in page.lines):
            if boxes and (kind != "abstract" or -3 * line.size < line.box.y0 - boxes[-1].y1 < PARTED * line.size):
                boxes[-1] = hull([boxes[-1], line.box])
            else:
                boxes.append(line.box)
        # A line that was centred with spaces is wider than its words.
        regions += [Region(kind, box._replace(x0=seen.x0, x1=seen.x1)) for box in boxes if (seen := ink.tight(box))]
    return regions
