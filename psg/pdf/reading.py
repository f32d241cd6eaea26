"""One page's visible text, turned so that most of it is upright."""

import re
from collections import Counter
from functools import cache
from typing import Any

import numpy as np
import pymupdf

from psg.geometry import Box
from psg.page import Page
from psg.pdf import render
from psg.pdf.furniture import FLOAT_LABEL, take_line_numbers
from psg.pdf.lines import Span, build_lines
from psg.pdf.visibility import is_covered, is_unpainted, is_visible

FRONT_PAGES = 2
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


def _main_turn(blocks: list[dict[str, Any]]) -> int:
    extent: Counter[int] = Counter()
    for block in blocks:
        for line in block["lines"]:
            if (turn := _turn_to_upright(line)) is not None:
                extent[turn] += len(line["spans"][0]["text"])
    return max(extent, key=extent.__getitem__, default=0)


def is_scan(page: pymupdf.Page) -> bool:
    covered = sum(pymupdf.Rect(image["bbox"]).get_area() for image in page.get_image_info())
    return covered > SCAN_COVER * page.rect.get_area()


def _is_text_layer(page: pymupdf.Page, spans: list[Span]) -> bool:
    unpainted = sum(len(span["text"]) for span in spans if is_unpainted(span))
    return unpainted > 0 and unpainted > LAYER_SHARE * sum(len(span["text"]) for span in spans) and is_scan(page)


def read_page(page: pymupdf.Page, turn: int | None = None) -> Page:
    """With no `turn`, take the one at which most text is upright."""
    blocks = render.text_blocks(page, turn or 0)
    if turn is None and (turn := _main_turn(blocks)):
        blocks = render.text_blocks(page, turn)
    return assemble(page, turn, blocks)


def assemble(page: pymupdf.Page, turn: int, blocks: list[dict[str, Any]], ocr: bool = False) -> Page:
    width, height = render.page_size(page, turn)
    whole = Box(0, 0, width, height)
    is_front = page.number < FRONT_PAGES

    @cache
    def grey() -> np.ndarray:
        return np.asarray(render.picture(page, turn, whole, render.pixels_for(whole, 1)).convert("L"))

    ocr = ocr or _is_text_layer(page, [span for block in blocks for line in block["lines"] for span in line["spans"]])
    pieces, sideways, stamps, aside = [], [], [], []
    for index, block in enumerate(blocks):
        for line in block["lines"]:
            spans = line["spans"]
            if not ocr:
                # Drawing a page is dear, so only banners and caption labels are checked for a dark ground.
                ground = grey if is_front or (spans[0]["color"] and FLOAT_LABEL.match(spans[0]["text"])) else None
                spans = [span for span in spans if is_visible(span, ground)]
                if page.number == 0 and is_covered(spans, grey()):
                    continue
            if not spans or (extra := _turn_to_upright(line)) is None:
                continue
            if extra == 0:
                pieces.append((index, spans))
                continue
            text, box = "".join(span["text"] for span in spans).strip(), Box(*line["bbox"])
            sideways.append(((turn + extra) % 360, text))
            if ARXIV_STAMP.match(text) or not SIDE_MARGIN * width < (box.x0 + box.x1) / 2 < (1 - SIDE_MARGIN) * width:
                stamps.append(box)
                aside.append(text)
    stamps += take_line_numbers(pieces)
    lines = build_lines([(index, spans) for index, spans in pieces if spans])
    return Page(page.number + 1, width, height, turn, tuple(lines), tuple(stamps), tuple(aside), tuple(sideways), ocr)
