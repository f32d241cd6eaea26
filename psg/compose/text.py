"""Wrapped text. reportlab's Paragraph would read a paper's text as markup, so lines are set here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from psg.compose.blocks import INK, NOTHING, Block
from psg.compose.fonts import Run, runs_of
from psg.words import UNSPACED

LEADING = 1.34
ASCENT = 0.95
LONGEST_WORD = 24  # characters; a longer one may break anywhere, so that it fits any column
# A word with its space, up to a hyphen or slash; in Chinese and Japanese, a character with its punctuation.
PIECE = re.compile(
    rf"[{UNSPACED}][、。，．）」；：]? ?|[^ {UNSPACED}]{{1,{LONGEST_WORD}}}?(?:[-/—](?=[^\W\d]{{3}})"
    rf"|(?=[ {UNSPACED}]|$)) ?|[^ ]{{1,8}} ?| "
)


@dataclass(frozen=True)
class Style:
    bold: bool = False
    colour: Color = INK
    link: str | None = None


PLAIN = Style()
Spans = Sequence[tuple[str, Style]]


class _Piece(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    style: Style


@lru_cache(maxsize=64)
def _measured(text: str, bold: bool) -> list[tuple[tuple[Run, ...], float]]:
    pieces = (runs_of(piece, bold) for piece in PIECE.findall(re.sub(r"\s+", " ", text)))
    return [(runs, sum(run.width for run in runs)) for runs in pieces]


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(width for _, width in _measured(text, bold))


def _wrap(spans: Spans, room: float) -> Iterator[list[_Piece]]:
    line: list[_Piece] = []
    used = 0.0
    for text, style in spans:
        for runs, width in _measured(text, style.bold):
            # A piece's trailing space may hang over the edge.
            if line and used + width > room + 0.25:
                yield line
                line, used = [], 0.0
            line.append(_Piece(runs, width, style))
            used += width
    if line:
        yield line


def _draw_line(canvas: Canvas, line: list[_Piece], x: float, baseline: float, size: float) -> None:
    runs = ((piece.style, run) for piece in line for run in piece.runs)
    for (style, font, is_exact), group in groupby(
        runs, lambda item: (item[0], item[1].font, item[1].shown == item[1].text)
    ):
        _, shown, typed, widths = zip(*(run for _, run in group), strict=True)
        width = size * sum(widths)
        writer = canvas.beginText(x, baseline)
        writer.setFillColor(style.colour)
        writer.setFont(font, size)
        writer.textLine("".join(shown))
        if not is_exact:  # copying and searching still give the paper's character
            canvas.addLiteral(f"/Span <</ActualText <FEFF{''.join(typed).encode('utf-16-be', 'replace').hex()}>>> BDC")
        canvas.drawText(writer)
        if not is_exact:
            canvas.addLiteral("EMC")
        if style.link:
            canvas.linkURL(style.link, (x, baseline - 0.25 * size, x + width, baseline + size))
        x += width


def paragraph(
    spans: Spans, width: float, size: float, most_lines: int | None = None, leading: float = LEADING
) -> Block:
    """Text past `most_lines` gives way to an ellipsis."""
    lines = list(_wrap(spans, width / size))
    if most_lines is not None and len(lines) > most_lines:
        lines = lines[:most_lines]
        ellipsis = runs_of("…", False)
        lines[-1] = [*lines[-1][:-1], _Piece(ellipsis, ellipsis[0].width, lines[-1][-1].style)]

    def draw(canvas: Canvas, x: float, top: float) -> None:
        for index, line in enumerate(lines):
            _draw_line(canvas, line, x, top - size * (ASCENT + index * leading), size)

    return Block(len(lines) * size * leading, draw) if lines else NOTHING
