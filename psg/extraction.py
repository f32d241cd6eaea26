"""Every region of every page."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from psg.geometry import Box
from psg.page import Line, Page
from psg.pdf.document import open_pdf
from psg.reader import Reader
from psg.structure.floats import Float
from psg.structure.layout import Layout
from psg.structure.paper import caption_text
from psg.structure.recall import held, of_kind


@dataclass(frozen=True)
class Extracted:
    kind: str
    number: str | None
    page: int
    box: Box
    caption: str | None
    confidence: float  # the detector's; 0 where the text alone placed the region
    text: str | None = None  # of a title, author or abstract region


@dataclass(frozen=True)
class Placed:
    """A region with what it takes to draw it."""

    region: Extracted
    upright_box: Box
    lines: tuple[Line, ...]  # matched to it, or those of its caption
    found: Float | None = None


def _header(reader: Reader, page: Page) -> Iterator[Placed]:
    header = reader.header
    texts = {"title": header.title, "author": ", ".join(header.byline.names) or None, "abstract": header.abstract}
    for region in reader.header_regions(page):
        kind, box = region.kind, region.box
        lines = tuple(line for line in header.lines if line in page.lines and held(line, [region]))
        confidence = max(held(line, of_kind(reader.regions(page), kind)) for line in lines)
        yield Placed(Extracted(kind, None, page.number, page.as_viewed(box), None, confidence, texts[kind]), box, lines)


def _placed(reader: Reader, found: Float) -> Placed:
    page, caption = found.page, found.caption
    number, text = (caption.number, caption_text(caption, reader.joiner)) if caption else (None, None)
    region = Extracted(found.kind, number, page.number, page.as_viewed(found.box), text, found.confidence)
    return Placed(region, found.box, caption.paragraph.lines if caption and caption.page is page else (), found)


def _floats(reader: Reader, layout: Layout) -> list[Float]:
    floats = reader.floats(layout)
    plates = [found for found in reader.plates.values() if found.page is layout.page]
    floats = plates or [found for found in floats if found.caption not in reader.plates]
    # A page with a sideways float is searched twice, and only the view that has its caption counts.
    has_two_views = sum(other.page.number == layout.page.number for other in reader.layouts) > 1
    is_front = layout.page.number <= reader.header.page  # where logos and badges are
    kept = [
        found
        for found in floats
        if found.caption or not (has_two_views or (is_front and found.box.area < 0.05 * layout.page.box.area))
    ]
    return sorted(kept, key=lambda found: (found.box.y0, found.box.x0))


def regions_of(reader: Reader, layout: Layout) -> list[Placed]:
    return [*_header(reader, layout.page), *(_placed(reader, found) for found in _floats(reader, layout))]


def extract(
    path: str | os.PathLike[str], *, weights: str | os.PathLike[str] | None = None, password: str | None = None
) -> list[Extracted]:
    """The title, author, abstract, figure and table regions of a paper, in page order."""
    with open_pdf(path, password) as pdf:
        reader = Reader(pdf, Path(weights) if weights else None, ocr_pages=None)
        return [placed.region for layout in reader.layouts for placed in regions_of(reader, layout)]
