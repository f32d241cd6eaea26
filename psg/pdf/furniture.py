"""What is printed on a page but is not the paper's text: line numbers, running heads, page numbers, stamps."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from psg.geometry import Box
from psg.page import Line, Page
from psg.pdf.lines import Span

LEAST_LINE_NUMBERS = 5
SAME_MARGIN = 4
LONG_LINE = 30
MARGIN_SHARE = 0.115
SAME_PLACE = 4
WATERMARK_SIZE = 24
DIGITS = re.compile(r"\d+")
PAGE_NUMBER = re.compile(r"(page )?\W{0,2}\d{1,5}\W{0,2}( (of|/) \d+)?", re.I)
FLOAT_LABEL = re.compile(r"(fig|tab)\w*\.? ?\d", re.I)


def take_line_numbers(pieces: list[tuple[int, list[Span]]]) -> list[Box]:
    """Remove columns of rising numbers that stand clear of the text, and return their boxes."""
    columns: dict[tuple[int, int], list[tuple[list[Span], Span]]] = defaultdict(list)
    for _, spans in pieces:
        for span in spans[:1] + spans[1:][-1:]:
            if len(text := span["text"].strip()) <= 4 and text.isdecimal():
                for edge in (0, 2):  # set flush left or flush right
                    columns[edge, round(span["bbox"][edge] / SAME_MARGIN)].append((spans, span))
    boxes: list[Box] = []
    for column in sorted(columns.values(), key=len, reverse=True):
        if len(column) < LEAST_LINE_NUMBERS:
            break
        numbers = sorted((span for _, span in column), key=lambda span: span["bbox"][1])
        steps = [int(below["text"].strip()) - int(above["text"].strip()) for above, below in pairwise(numbers)]
        if max(steps.count(step) for step in (1, 5)) < 0.7 * len(steps):
            continue
        middle = (numbers[0]["bbox"][0] + numbers[0]["bbox"][2]) / 2
        long_spans = [span["bbox"] for _, spans in pieces for span in spans if len(span["text"]) > LONG_LINE]
        if sum(x0 < middle < x1 for x0, _, x1, _ in long_spans) > 0.15 * len(long_spans) or not long_spans:
            continue
        for spans, span in column:
            if span in spans:
                spans.remove(span)
                boxes.append(Box(*span["bbox"]))
    return boxes


def _in_margin(line: Line, page: Page) -> bool:
    return line.box.y1 < MARGIN_SHARE * page.height or line.box.y0 > (1 - MARGIN_SHARE) * page.height


def _candidates(page: Page) -> list[Line]:
    """Lines in the margins, the outermost lines wherever the margins are, and very large ones."""
    if not page.lines:
        return []
    baselines = [line.baseline for line in page.lines]
    top, bottom = min(baselines) + SAME_PLACE, max(baselines) - SAME_PLACE
    return [
        line
        for line in page.lines
        if not top < line.baseline < bottom or line.size >= WATERMARK_SIZE or _in_margin(line, page)
    ]


def _wording(line: Line) -> tuple[str, int]:
    return DIGITS.sub("", line.text).strip(), round(line.size)


def without_running_text(pages: list[Page]) -> list[Page]:
    """Move lines that recur in the same place on other pages, and page numbers, to the furniture."""
    candidates = [_candidates(page) for page in pages]
    places: dict[tuple[tuple[str, int], int], set[int]] = defaultdict(set)
    for page, lines in zip(pages, candidates, strict=True):
        for line in lines:
            for nudge in (0, 1):
                places[_wording(line), int(line.baseline / SAME_PLACE) + nudge].add(page.number)
    enough = 2 if len(pages) < 8 else 3

    def is_furniture(line: Line, page: Page) -> bool:
        if FLOAT_LABEL.match(line.text):
            return False
        if PAGE_NUMBER.fullmatch(line.text) and line.box.y0 > (1 - MARGIN_SHARE) * page.height:
            return True
        wording, row = _wording(line), int(line.baseline / SAME_PLACE)
        if len(wording[0]) < 4 and not PAGE_NUMBER.fullmatch(line.text):
            return False
        return len(places[wording, row] | places[wording, row + 1]) >= enough

    cleaned = []
    for page, lines in zip(pages, candidates, strict=True):
        running = [line for line in lines if is_furniture(line, page)]
        gone = {id(line) for line in running}
        cleaned.append(
            replace(
                page,
                lines=tuple(line for line in page.lines if id(line) not in gone),
                furniture=page.furniture + tuple(line.box for line in running if line.size < WATERMARK_SIZE),
                aside=page.aside + tuple(line.text for line in running),
            )
        )
    return cleaned
