"""The font files that come with PyMuPDF."""

import pymupdf


def font_file(name: str) -> bytes:
    return pymupdf.Font(name).buffer
