"""One page's visible and upright text."""

import re
from collections import Counter
from typing import Any

import pymupdf

from psg.geometry import Box
from psg.page import Page
from psg.pdf.furniture import FLOAT_LABEL, take_line_numbers
from psg.pdf.lines import Span, build_lines
from psg.pdf.render import View
from psg.pdf.visibility import is_on_dark_ground, is_plainly_visible, is_unpainted, without_covered

SCAN_COVER = 0.6
LAYER_SHARE = 0.7
SIDE_MARGIN = 0.08
ARXIV_STAMP = re.compile(r"arXiv:\d")
STRAIGHT = 0.995


def _turn_to_upright(line: dict[str, Any]) -> int | None:
    """None for slanted text, such as a watermark."""
    across, down = line["dir"]
    if abs(across) > STRAIGHT:
        return 0 if across > 0 else 180
    if abs(down) > STRAIGHT:
        return 90 if down < 0 else 270
    return None


def main_turn(blocks: list[dict[str, Any]]) -> int:
    """The turn at which most of the text is upright."""
    extent: Counter[int | None] = Counter()
    for block in blocks:
        for line in block["lines"]:
            extent[_turn_to_upright(line)] += len(line["spans"][0]["text"])
    return max((0, 90, 180, 270), key=extent.__getitem__)


def is_scan(page: pymupdf.Page) -> bool:
    covered = sum(pymupdf.Rect(image["bbox"]).get_area() for image in page.get_image_info())
    return covered > SCAN_COVER * page.rect.get_area()


def _is_text_layer(view: View, blocks: list[dict[str, Any]]) -> bool:
    firsts = [line["spans"][0] for block in blocks for line in block["lines"]]
    return sum(map(is_unpainted, firsts)) > LAYER_SHARE * len(firsts) and is_scan(view.page)


def _visible_spans(line: dict[str, Any], view: View, is_drawn: bool) -> list[Span]:
    """Drawing a page is dear, so on most pages only a caption's label is checked against the pixels."""
    spans = line["spans"]
    if not all(map(is_plainly_visible, spans)):
        is_checked = is_drawn or FLOAT_LABEL.match(spans[0]["text"])
        spans = [span for span in spans if is_plainly_visible(span) or (is_checked and is_on_dark_ground(span, view))]
    if is_drawn and line["dir"][0] > STRAIGHT:
        spans = [shown for span in spans if (shown := without_covered(span, view))["text"].strip() or shown is span]
    return spans


def assemble(view: View, blocks: list[dict[str, Any]], is_drawn: bool = False, ocr: bool = False) -> Page:
    width, height = view.box.width, view.box.height
    ocr = ocr or _is_text_layer(view, blocks)
    pieces, sideways, stamps, aside = [], [], [], []
    for index, block in enumerate(blocks):
        for line in block["lines"]:
            spans = line["spans"] if ocr else _visible_spans(line, view, is_drawn)
            if not spans or (extra := _turn_to_upright(line)) is None:
                continue
            if extra == 0:
                pieces.append((index, spans))
                continue
            text, box = "".join(span["text"] for span in spans).strip(), Box(*line["bbox"])
            sideways.append(((view.turn + extra) % 360, text))
            if ARXIV_STAMP.match(text) or not SIDE_MARGIN * width < (box.x0 + box.x1) / 2 < (1 - SIDE_MARGIN) * width:
                stamps.append(box)
                aside.append(text)
    numbers = tuple(take_line_numbers(pieces))
    lines = tuple(build_lines([(index, spans) for index, spans in pieces if spans]))
    return Page(
        view.number, width, height, view.turn, lines, (*stamps, *numbers), tuple(aside), tuple(sideways), numbers, ocr
    )
