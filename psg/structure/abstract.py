"""Where an abstract begins: at its heading, or in the detector's box."""

import re
from itertools import takewhile

from psg.order import in_reading_order
from psg.page import Line, Page, Region
from psg.structure.abstract_run import SURE, Abstract, differ_in_language, grow_abstract
from psg.structure.landmarks import (
    AFTERWORD,
    FIRST_SECTION,
    PART_LABEL,
    ends_abstract,
    heading_length,
    opens_body,
    opens_part,
)
from psg.structure.layout import Layout, is_prose
from psg.structure.paragraphs import REFERENCES, Paragraph, same_size
from psg.structure.recall import mean_held, of_kind

SHORTEST, SHORTEST_UNHEADED = 40, 150  # characters
AS_SURE = 0.65
MID_SENTENCE = re.compile(r"\(?[a-z]{2,} ")
LONGEST_TRANSLATION = 1.6  # times the original


def _cut_up(layout: Layout, taken: set[int]) -> list[Paragraph]:
    """The page's paragraphs, parted again wherever an abstract can begin or end."""
    groups: list[list[Line]] = []
    for paragraph in layout.paragraphs:
        groups.append([])
        for line in (line for line in paragraph.lines if id(line) not in taken):
            after_heading = len(groups[-1]) == 1 and heading_length(groups[-1][0]) == len(groups[-1][0].text)
            opens = not line.text[0].islower() and (heading_length(line) or AFTERWORD.match(line.text))
            if after_heading or opens or (line.bold and FIRST_SECTION.match(line.text)):
                groups.append([])
            groups[-1].append(line)
    return in_reading_order([Paragraph.of(group, layout.page.number) for group in groups if group], lambda p: p.box)


def _after_heading(heading: Paragraph, paragraphs: list[Paragraph]) -> Paragraph | None:
    """The text that a heading on a line of its own stands over, or beside."""
    near = [
        p
        for p in paragraphs
        if p.page == heading.page and p is not heading and -heading.size < p.box.y0 - heading.box.y0 < 6 * heading.size
        if p.box.x1 > heading.box.x0 and p.box.x_gap(heading.box) < 12 * heading.size and not ends_abstract(p)
        if len(p.text) > SHORTEST or PART_LABEL.match(p.text)
    ]
    if over := [p for p in near if p.box.x_gap(heading.box) < 0]:
        return min(over, key=lambda p: p.box.y0)
    return min(near, key=lambda p: p.box.distance(heading.box), default=None)


def _is_part_before(above: Paragraph, paragraph: Paragraph) -> bool:
    """The box began a paragraph too low."""
    is_alike = same_size(above.size, paragraph.size) and above.lines[0].font == paragraph.lines[0].font
    is_near = above.box.distance(paragraph.box) < above.size and abs(above.box.x0 - paragraph.box.x0) < above.size
    is_part = (opens_part(above) and opens_part(paragraph)) or (is_alike and paragraph.text[0].islower())
    return is_near and bool(is_part) and not ends_abstract(above)


def _first_held(flow: list[Paragraph], regions: list[Region], page: int) -> Paragraph | None:
    """The paragraph at which the best region's prose begins."""
    front = list(takewhile(lambda paragraph: not (opens_body(paragraph) or REFERENCES.match(paragraph.text)), flow))
    best = max((region.confidence for region in regions), default=0)
    # Of boxes that are about as sure, the first comes before the body.
    sure = in_reading_order([r for r in regions if r.confidence > AS_SURE * best], lambda region: region.box)
    for region in sure + sorted(set(regions) - set(sure), key=lambda region: -region.confidence):
        inside = [
            p
            for p in front
            if p.page == page and mean_held(p.lines, [Region(region.kind, region.box)]) >= 0.4 and not ends_abstract(p)
            if PART_LABEL.match(p.text) or (is_prose(p) and len(p.lines) > 1 and _reads_as_sentences(p.text))
        ]
        if inside and region.confidence >= SURE / 2:
            start = front.index(inside[0])
            while start and _is_part_before(front[start - 1], front[start]):
                start -= 1
            return front[start]
    return None


def _reads_as_sentences(text: str) -> bool:
    """Lists of names and addresses have few words in lower case."""
    words = text.split()
    is_unspaced = not text.isascii() and len(words) < len(text) / 20
    return is_unspaced or 2 * sum(word[0].islower() for word in words) > len(words)


def _set_off(flow: list[Paragraph], page: Page) -> list[Abstract]:
    """With neither heading nor box: the page's first prose, if keywords or the first section follow it."""
    for paragraph in (p for p in flow if p.page == page.number):
        if opens_body(paragraph):
            break
        if (
            len(paragraph.text) > 2 * SHORTEST_UNHEADED
            and not ends_abstract(paragraph)
            and _reads_as_sentences(paragraph.text)
        ):
            abstract = grow_abstract(paragraph, None, flow, [], page.ocr)
            return [abstract] if abstract.is_closed and len(abstract.paragraphs) < 4 else []
    return []


def _translation(abstract: Abstract, flow: list[Paragraph], page: Page) -> list[Abstract]:
    """The abstract again in another language, with no heading of its own."""
    last, model = abstract.paragraphs[-1], max(abstract.paragraphs, key=lambda paragraph: len(paragraph.text))
    for following in flow[flow.index(last) + 1 :][:1]:
        if following.page == page.number and not ends_abstract(following) and differ_in_language(following, model):
            other = grow_abstract(following, abstract.heading, flow, [], page.ocr)
            if other.length < LONGEST_TRANSLATION * abstract.length:
                return [other]
    return []


def find_abstracts(layouts: list[Layout], regions: list[Region], taken: set[int]) -> list[Abstract]:
    """Each abstract that begins on the first of these pages. `taken` holds the ids of the title's lines."""
    page = layouts[0].page
    flow = [paragraph for layout in layouts[:2] for paragraph in _cut_up(layout, taken)]
    regions = of_kind(regions, "abstract")
    found = []
    for paragraph in flow:
        if paragraph.page == page.number and (length := heading_length(paragraph.lines[0])):
            first = paragraph if length < len(paragraph.text) else _after_heading(paragraph, flow)
            if first:
                found.append(grow_abstract(first, paragraph, flow, regions, page.ocr))
    found = [abstract for abstract in found if abstract.length >= SHORTEST]
    if not found and (first := _first_held(flow, regions, page.number)):
        abstract = grow_abstract(first, None, flow, regions, page.ocr)
        if abstract.length >= SHORTEST_UNHEADED and not MID_SENTENCE.match(first.text):
            found.append(abstract)
    if not found and taken:
        found += _set_off(flow, page)
    return found + _translation(found[0], flow, page) if len(found) == 1 else found
