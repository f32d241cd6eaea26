"""Tesseract, for scans and for fonts that extract as gibberish."""

import os
import re
from bisect import bisect
from collections import defaultdict
from functools import cache
from itertools import accumulate, pairwise
from statistics import median
from typing import Any

import pymupdf
from PIL import Image

from psg.errors import InputError
from psg.geometry import Box
from psg.ink import Ink
from psg.order import in_reading_order
from psg.page import Page
from psg.pdf.lines import Span
from psg.pdf.reading import assemble, is_scan
from psg.pdf.render import View, blocks_of, pixels_for

DPI = 250
LONGEST_SIDE = 4000  # pixels
TEXT_CONTRAST, CUTS = 90, 4
SCANNER_EDGE, GUTTER, SPECK, PADDING, PHOTO_HEIGHT = 8, 9, 3, 8, 40  # points
PHOTO_DENSITY = 0.35
SIZE_WAVER = 0.2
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


def _text_pieces(image: Image.Image, page: Box) -> list[Box]:
    """The page cut into blocks of one column each, without its photographs."""
    ink = Ink(image, page, TEXT_CONTRAST)
    pieces = ink.pieces(page.grow(-SCANNER_EDGE), CUTS, GUTTER)
    kept = [
        box
        for box in pieces
        if min(box.width, box.height) > SPECK and (box.height < PHOTO_HEIGHT or ink.density(box) < PHOTO_DENSITY)
    ]
    return in_reading_order(kept, lambda box: box)


def _read(image: Image.Image, scale: float) -> list[list[Span]]:
    """Each line's words, in points."""
    pixels = pymupdf.Pixmap(pymupdf.csGRAY, *image.size, image.tobytes(), False)
    pixels = pymupdf.Pixmap(pymupdf.csRGB, pixels)
    pixels.set_dpi(DPI, DPI)
    with pymupdf.open(stream=pixels.pdfocr_tobytes(compress=False, tessdata=_tessdata())) as document:
        blocks = blocks_of(View(document[0], 0).text(DPI / 72 / scale))
    return [
        words
        for block in blocks
        for line in block["lines"]
        if (words := [s for s in line["spans"] if s["text"].strip()])
    ]


def _placed(lines: list[list[Span]], across: float, down: float) -> dict[str, Any]:
    """One block, as MuPDF would give it. Tesseract's sizes and baselines waver from word to word, so medians stand."""
    usual = median(word["size"] for words in lines for word in words)
    placed = []
    for words in lines:
        size = median(word["size"] for word in words)
        size = usual if abs(size - usual) < SIZE_WAVER * usual else size
        baseline = sorted(word["origin"][1] for word in words)[len(words) // 4] + down  # descenders pull words down
        box = (words[0]["bbox"][0] + across, baseline - size, words[-1]["bbox"][2] + across, baseline)
        text = " ".join(word["text"].strip() for word in words)
        span = words[0] | {"text": text, "size": size, "bbox": box, "origin": (box[0], baseline)}
        placed.append({"dir": (1, 0), "bbox": box, "spans": [span]})
    return {"lines": placed}


def _read_stacked(image: Image.Image, scale: float, pieces: list[Box]) -> list[dict[str, Any]]:
    """MuPDF runs Tesseract as if a page were one column, so the pieces are stacked into one, read, and put back."""
    tops = list(accumulate((piece.height + PADDING for piece in pieces), initial=PADDING))
    size = pixels_for(Box(0, 0, max(piece.width for piece in pieces) + 2 * PADDING, tops[-1]), scale)
    column = Image.new("L", size, "white")
    for piece, top in zip(pieces, tops, strict=False):
        column.paste(image.crop(piece.scale(scale, scale)), (round(PADDING * scale), round(top * scale)))
    lines = defaultdict(list)
    for words in _read(column, scale):
        lines[min(bisect(tops, words[0]["origin"][1] + PADDING / 3), len(pieces)) - 1].append(words)
    return [_placed(own, pieces[at].x0 - PADDING, pieces[at].y0 - tops[at]) for at, own in sorted(lines.items())]


def _stacks(pieces: list[Box], tallest: float) -> list[list[Box]]:
    """Tesseract's memory grows with the area of a stack."""
    stacks: list[list[Box]] = []
    for piece in pieces:
        if not stacks or sum(own.height + PADDING for own in (*stacks[-1], piece)) > tallest:
            stacks.append([])
        stacks[-1].append(piece)
    return stacks


def recognize(view: View) -> Page:
    scale = min(DPI / 72, LONGEST_SIDE / max(view.box))
    image = view.picture(view.box, pixels_for(view.box, scale)).convert("L")
    pieces = [piece.grow(1) for piece in _text_pieces(image, view.box)]
    blocks = [block for stack in _stacks(pieces, LONGEST_SIDE / scale) for block in _read_stacked(image, scale, stack)]
    # A line without tall letters seems small. One that goes on in lower case has the size of the line above.
    for above, span in pairwise(line["spans"][0] for block in blocks for line in block["lines"]):
        is_next = 0 < span["origin"][1] - above["origin"][1] < 2 * above["size"]
        if is_next and span["text"][0].islower() and abs(span["size"] / above["size"] - 1) < 2 * SIZE_WAVER:
            span["size"] = above["size"]
    return assemble(view, blocks, ocr=True)
