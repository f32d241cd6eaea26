"""Tesseract, for scans and for fonts that extract as gibberish."""

import os
import re
from functools import cache

import pymupdf

from psg.errors import InputError
from psg.page import Page
from psg.pdf.render import View, blocks_of, pixels_for
from psg.pdf.reading import assemble, is_scan

DPI = 250
LONGEST_SIDE = 4000
LEAST_TEXT = 200
LEAST_WORDY = 0.35
WORD = re.compile(r"(?<![^\W\d_])(?:[A-Z]?[a-z]{2,20}|[A-Z]{3,20})(?![^\W\d_])")
VOWEL = re.compile(r"[aeiouyAEIOUY]")
OTHER_SCRIPT = re.compile(r"[\u0370-\u0e7f\u3040-\u9fff\uac00-\ud7af]")
COMMON = re.compile(
    r"\b(the|of|and|in|to|for|is|we|de|la|le|et|der|die|und|el|en|que|di|il|het|van|och|na|ve|bir|dan|yang|ja|az|se)\b",
    re.I,
)
LEAST_COMMON = 1 / 400
SAMPLE = 2000
HOW_TO_INSTALL = (
    "has no readable text (a scan, or fonts without a character map), and OCR needs Tesseract's data: "
    "install it (apt install tesseract-ocr, brew install tesseract) or point TESSDATA_PREFIX at it"
)


def _is_gibberish(text: str) -> bool:
    if len(OTHER_SCRIPT.findall(text)) > LEAST_WORDY * len(text):
        return False
    wordy = sum(len(word) for word in WORD.findall(text) if VOWEL.search(word))
    return wordy < LEAST_WORDY * len(text) or len(COMMON.findall(text)) < LEAST_COMMON * len(text) - 2


def is_unreadable(view: View, page: Page) -> bool:
    text = " ".join(line.text for line in page.lines)
    return is_scan(view.page) if len(text) < LEAST_TEXT else _is_gibberish(text[:SAMPLE])


@cache
def _tessdata() -> str:
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    try:
        folder = pymupdf.get_tessdata()
    except RuntimeError as error:
        raise InputError(HOW_TO_INSTALL) from error
    if not os.path.isfile(f"{folder}/eng.traineddata"):  # noqa: PTH113
        raise InputError(HOW_TO_INSTALL)
    return folder


def recognize(view: View) -> Page:
    tessdata = _tessdata()
    pixels = view.pixmap(view.box, pixels_for(view.box, min(DPI / 72, LONGEST_SIDE / max(view.box))))
    pixels.set_dpi(DPI, DPI)
    with pymupdf.open(stream=pixels.pdfocr_tobytes(compress=False, tessdata=tessdata)) as document:
        layer = View(document[0], 0)
        return assemble(view, blocks_of(layer.text(view.box.width / layer.box.width)), ocr=True)
