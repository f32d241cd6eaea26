"""Many summaries in one PDF, behind a linked list of contents."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from psg.compose.blocks import ACCENT, new_canvas, rule, side_by_side, stack
from psg.compose.page import MARGIN, PAGE_SIZES
from psg.compose.parts import BOLD, QUIET, SMALLEST_TYPE
from psg.compose.text import PLAIN, Style, paragraph
from psg.geometry import Box
from psg.options import PageSize
from psg.pdf.assembly import join

NUMBER_WIDTH, ENTRY_GAP, HEAD_HEIGHT = 28, 5, 44
ENTRY_TYPE = 9.5


@dataclass(frozen=True)
class Listed:
    title: str
    authors: str
    summary: Path


def digest_pdf(heading: str, papers: Sequence[Listed], page_size: PageSize) -> bytes:
    size = PAGE_SIZES[page_size]
    width, top = size[0] - 2 * MARGIN, size[1] - MARGIN
    entries = [
        stack(
            paragraph([(paper.title, PLAIN)], width - NUMBER_WIDTH, ENTRY_TYPE, 2),
            paragraph([(paper.authors, QUIET)], width - NUMBER_WIDTH, SMALLEST_TYPE, 1),
        )
        for paper in papers
    ]
    places, page, y = [], 0, top - HEAD_HEIGHT
    for entry in entries:
        if y - entry.height < MARGIN:
            page, y = page + 1, top
        places.append((page, y))
        y -= entry.height + ENTRY_GAP

    buffer = io.BytesIO()
    canvas = new_canvas(buffer, size, heading)
    stack(paragraph([(heading, BOLD)], width, 18, 1), rule(width), gap=5).draw(canvas, MARGIN, top)
    links = []
    for number, (entry, (index, y)) in enumerate(zip(entries, places, strict=True), page + 2):
        if index == canvas.getPageNumber():
            canvas.showPage()
        target = paragraph([(str(number), Style(colour=ACCENT))], NUMBER_WIDTH, ENTRY_TYPE)
        side_by_side((0, target), (NUMBER_WIDTH, entry)).draw(canvas, MARGIN, y)
        links.append((index, Box(MARGIN, size[1] - y, MARGIN + width, size[1] - y + entry.height)))
    canvas.save()
    return join(buffer.getvalue(), [(paper.title, paper.summary) for paper in papers], links)
