"""Labels for one paper's pages, without a person drawing boxes."""

from dataclasses import dataclass, field

from psg.geometry import Box, hull
from psg.page import HEADER_KINDS, Region
from psg.pdf.document import Pdf
from psg.pdf.teacher import teacher_regions
from psg.reader import Reader
from psg.structure.abstract import find_abstracts
from psg.structure.floats import find_floats
from psg.structure.header import HEADER_PAGES, header_regions
from psg.structure.landmarks import opens_body
from psg.structure.layout import Layout
from psg.training.header_labels import abstract_lines, author_lines, title_lines

# Snapping must not have to mend much: where teacher and ink disagree, neither is trusted.
AGREEMENT = 0.75
SMALLEST_FIGURE = 35
MOST_TEXT = 0.1
STRAY_SHARE = 0.012


@dataclass(frozen=True)
class Known:
    """What a row of the metadata file says about a paper."""

    title: str = ""
    authors: list[str] = field(default_factory=list)
    abstract: str = ""
    repo: str = ""


def matched_header(pdf: Pdf, layouts: list[Layout], known: Known) -> tuple[Layout, list[Region]] | None:
    """The page that holds all three fields, with their boxes."""
    for index, layout in enumerate(layouts[:HEADER_PAGES]):
        lines = layout.page.lines
        if not (title := title_lines(lines, known.title)):
            continue
        abstract = abstract_lines(lines, known.abstract)
        headed = find_abstracts(layouts[index:], [], set(map(id, title)))
        is_plain = bool(headed) and all(found.heading and found.is_closed for found in headed)
        # Metadata can give only the first part of a structured abstract.
        if is_plain and set(abstract) <= set(headed[0].lines) and 1.5 * len(abstract) < len(headed[0].lines):
            abstract = [line for p in headed[0].paragraphs if p.page == layout.page.number for line in p.lines]
        # Or the introduction, where a paper has no abstract.
        if abstract and not headed and any(opens_body(p) and p.box.y1 < abstract[0].box.y1 for p in layout.paragraphs):
            continue
        authors = author_lines(
            [line for line in lines if line not in abstract], known.authors, hull(x.box for x in title)
        )
        if not (abstract and authors):
            continue
        translations = [("abstract", other.lines) for other in headed if not set(other.lines) & set(abstract)]
        fields = [("title", title), ("author", authors), ("abstract", abstract), *translations]
        regions = header_regions(fields, layout.page, pdf.glance(layout.page))
        if all(a.box.recall(b.box) < 0.2 for a in regions for b in regions if a is not b):
            return layout, regions
    return None


def _is_graphic(box: Box, layout: Layout) -> bool:
    """Large enough for a figure, and not made of text or formulas."""
    inside = [line for line in layout.page.lines if box.recall(line.box) > 0.5]
    prose = sum(line.box.area for line in inside if line.size > 0.93 * layout.body_size)
    return box.height > SMALLEST_FIGURE and prose < MOST_TEXT * box.area


def taught_floats(pdf: Pdf, layout: Layout) -> list[Region] | None:
    """None unless every caption got a float, and every float of some size a caption."""
    if not layout.captions:
        return []
    page = layout.page
    taught = teacher_regions(pdf, page)
    image = pdf.glance(page)
    floats = find_floats(layout, taught, image)
    gaps = {} if page.number == 1 else {found.caption: found.box for found in find_floats(layout, [], image)}
    regions = []
    for found in (found for found in floats if found.caption):
        box, gap = found.box, gaps.get(found.caption)
        parts = [region.box for region in taught if max(box.recall(region.box), region.box.recall(box)) > 0.5]
        others = [other.box for other in floats if other.caption and other is not found]
        # The teacher often sees only some panels; the gap in the text holds them all.
        if found.kind == "figure" and gap and gap.recall(box) > 0.95 and _is_graphic(gap, layout):
            box = box if any(gap.clip(other).area for other in others) else gap
        if box is not gap and not (parts and min(box.recall(hull(parts)), hull(parts).recall(box)) >= AGREEMENT):
            return None
        regions.append(Region(found.kind, box))
    strays = [
        region
        for region in taught
        if region.box.area > STRAY_SHARE * page.box.area and region.box.y0 > 0.1 * page.height
        if sum(kept.box.recall(region.box) for kept in regions) < 0.5
    ]
    return regions if len(regions) == len(layout.captions) and not strays else None


def detected_regions(reader: Reader, layout: Layout) -> list[Region] | None:
    """What psg itself finds on a page; None if a header field or a caption's float is missing."""
    regions = [Region(found.kind, found.box) for found in reader.floats(layout) if found.caption]
    if len(regions) < len(layout.captions):
        return None
    if layout.page.number != reader.header.page:
        return regions
    header = reader.header_regions(layout.page)
    return header + regions if {region.kind for region in header} == set(HEADER_KINDS) else None
