"""Finished PDFs: joined into one, or drawn as a picture."""

from collections.abc import Sequence
from pathlib import Path

import pymupdf

from psg.geometry import Box


def first_page_png(content: bytes, dpi: int) -> bytes:
    with pymupdf.open(stream=content) as document:
        return document[0].get_pixmap(dpi=dpi).tobytes("png")


def join(contents: bytes, parts: Sequence[tuple[str, Path]], entries: Sequence[tuple[int, Box]]) -> bytes:
    """The contents pages, then each part's first page with a bookmark and a link from its entry (page index, box)."""
    with pymupdf.open(stream=contents) as volume:
        first = volume.page_count
        for _, path in parts:
            with pymupdf.open(stream=path.read_bytes()) as part:
                volume.insert_pdf(part, to_page=0, annots=False, widgets=False)
        for target, (index, box) in enumerate(entries, first):
            volume[index].insert_link({"kind": pymupdf.LINK_GOTO, "from": pymupdf.Rect(box), "page": target})
        volume.set_toc(
            [[1, "Contents", 1], *([1, title, number] for number, (title, _) in enumerate(parts, first + 1))]
        )
        return volume.tobytes(no_new_id=True)
