"""Every region of every page."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from psg.geometry import Box
from psg.page import Page
from psg.pdf.document import open_pdf
from psg.reader import Reader
from psg.structure.floats import Float
from psg.structure.header import header_regions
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


def _header(reader: Reader, page: Page) -> Iterator[Extracted]:
    header = reader.header
    texts = {"title": header.title, "author": ", ".join(header.byline.names) or None, "abstract": header.abstract}
    for region in header_regions(header.lines, page):
        own = of_kind(reader.regions(page), region.kind)
        lines = [line for line in header.lines[region.kind] if region.box.recall(line.box) > 0.5]
        confidence = max(held(line, own) for line in lines)
        yield Extracted(
            region.kind, None, page.number, page.as_viewed(region.box), None, confidence, texts[region.kind]
        )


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


def regions_of(reader: Reader, layout: Layout) -> list[tuple[Extracted, Float | None]]:
    page = layout.page
    regions: list[tuple[Extracted, Float | None]] = [(region, None) for region in _header(reader, page)]
    for found in _floats(reader, layout):
        number, text = (
            (found.caption.number, caption_text(found.caption, reader.joiner)) if found.caption else (None, None)
        )
        regions.append(
            (Extracted(found.kind, number, page.number, page.as_viewed(found.box), text, found.confidence), found)
        )
    return regions


def extract(
    path: str | os.PathLike[str], *, weights: str | os.PathLike[str] | None = None, password: str | None = None
) -> list[Extracted]:
    """The title, author, abstract, figure and table regions of a paper, in page order."""
    with open_pdf(path, password) as pdf:
        reader = Reader(pdf, Path(weights) if weights else None, ocr_pages=None)
        return [region for layout in reader.layouts for region, _ in regions_of(reader, layout)]
