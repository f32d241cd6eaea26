"""From MuPDF's spans to text boxes, one for each printed line."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from psg.geometry import Box
from psg.page import RAISED_END, RAISED_START, Line
from psg.pdf.characters import readable, superscript

Span = dict[str, Any]

BOLD_FLAG, ITALIC_FLAG = 16, 2
BOLD_FONT = re.compile(r"bold|(?-i:[a-z]BI?$)|ssbx|black|heavy|demi|medi(?!um)|cmbx|sfbx|[-.]b[di]?(\+\w+)?$|TB$", re.I)
ITALIC_FONT = re.compile(r"ital|obli|cmti|[-.]b?it?(\+\w+)?$", re.I)
MATHS_FONT = re.compile(r"cm(mi|sy|ex|bsy)|ms[ab]m|math|mt(mi|sy|ex)|[tp]x(mi|sy|ex)|symbol|eu[fsr][mb]|rsfs", re.I)
# All in units of the type size.
RAISED_SIZE, RAISED_LIFT = 0.87, 0.18
SAME_BASELINE = 0.55
WORD_GAP, WIDE_GAP, COLUMN_GAP, STRETCHED_GAP = 0.19, 0.9, 1.6, 6
FORMULA_SHIFT, FORMULA_WIDTH = 1.25, 8
DROP_CAP_SIZE = 1.7
ASCENT, DESCENT = 0.8, 0.22


@cache
def _face(font: str, flags: int) -> tuple[bool, bool, bool]:
    """Whether a font is bold, italic and for maths."""
    bold = bool(flags & BOLD_FLAG or BOLD_FONT.search(font))
    return bold, bool(flags & ITALIC_FLAG or ITALIC_FONT.search(font)), bool(MATHS_FONT.search(font))


def _main_span(spans: list[Span]) -> Span:
    """The longest span, unless that is a row of small marks beside a short name."""
    if len(spans) == 1:
        return spans[0]
    lengths = [len(span["text"].strip(" ,0123456789*∗†‡[]-−")) * span["size"] for span in spans]
    main = spans[lengths.index(max(lengths))]
    if main["text"].isupper():  # small capitals have the size of their initials
        return max((span for span in spans if span["font"] == main["font"]), key=lambda span: span["size"])
    return main


def _read(spans: list[Span], size: float, baseline: float, bold: bool) -> tuple[str, str, bool, str, int]:
    """The text plain and marked, whether it is all bold, its lead and its count of maths characters."""
    plain, marked, lead, maths = [], [], None, 0
    opening = _face(spans[0]["font"], spans[0]["flags"])
    right = spans[0]["bbox"][0]
    for span in spans:
        text, face = span["text"], _face(span["font"], span["flags"])
        if (gap := span["bbox"][0] - right) > WORD_GAP * size and not text.startswith(" "):
            plain.append(" ")
            marked.append("\t" if gap > WIDE_GAP * size else " ")
        if span["bbox"][2] > right:
            right = span["bbox"][2]
        if face[2]:
            maths += len(text)
        if span["size"] < RAISED_SIZE * size and baseline - span["origin"][1] > RAISED_LIFT * size:
            plain.append(superscript(text))
            marked.append(RAISED_START + text + RAISED_END)
            continue
        if text.isspace():
            marked.append("\t" if right - span["bbox"][0] > WIDE_GAP * size else text)
        else:
            marked.append(text)
            if not face[2] and face != opening and any(map(str.isalpha, text)):
                bold = bold and face[0] and opening[0]
                lead = "".join(plain) if lead is None else lead
        plain.append(text)
    return "".join(plain), "".join(marked), bold, readable(lead).strip() if lead else "", maths


def _line(row: "_Row") -> Line | None:
    spans, main = row.spans, _main_span(row.spans) if row.is_joined else row.main
    size, baseline = main["size"], main["origin"][1]
    bold, _, is_maths = _face(main["font"], main["flags"])
    if len(spans) == 1:
        joined, with_marks, lead, maths = main["text"], main["text"], "", len(main["text"]) * is_maths
    else:
        joined, with_marks, bold, lead, maths = _read(spans, size, baseline, bold)
    cleaned = readable(joined)
    if not (text := " ".join(cleaned.split())):
        return None
    # Fonts state wild ascenders, so the height comes from the type size.
    box = Box(row.left, baseline - ASCENT * size, max(row.right, row.left + 1), baseline + DESCENT * size)
    with_marks = (cleaned if with_marks == joined else readable(with_marks)).strip()
    first = spans[0] if spans[0]["size"] > RAISED_SIZE * size else main
    return Line(text, with_marks, box, baseline, size, main["font"], bold, lead, maths, (first["font"], first["size"]))


@dataclass(slots=True)
class _Row:
    spans: list[Span]
    block: int
    left: float
    right: float
    baseline: float
    size: float
    main: Span
    is_joined: bool = False

    @classmethod
    def of(cls, block: int, spans: list[Span]) -> "_Row":
        main = _main_span(spans)
        return cls(spans, block, spans[0]["bbox"][0], spans[-1]["bbox"][2], main["origin"][1], main["size"], main)


def _continues(row: _Row, piece: _Row, above: _Row | None) -> bool:
    size = max(row.size, piece.size)
    gap, shift = (piece.left - row.right) / size, abs(piece.baseline - row.baseline) / size
    if shift > FORMULA_SHIFT:
        return False
    # The parts of a fraction or a large bracket stand above and below each other.
    is_formula = piece.size < RAISED_SIZE * row.size or _face(piece.spans[0]["font"], piece.spans[0]["flags"])[2]
    if (
        is_formula
        and piece.left > row.left + size
        and -FORMULA_WIDTH < gap < WIDE_GAP
        and (shift < SAME_BASELINE or (piece.right - piece.left < FORMULA_WIDTH * size and len(row.spans) > 1))
    ):
        return True
    if shift > SAME_BASELINE or gap < -1:
        return False
    if row.block != piece.block:
        return gap < WIDE_GAP
    # Justifying a narrow column can stretch a space far, but the line above then runs across it.
    is_spanned = (
        above is not None and abs(above.size - size) < 0.3 and above.left < row.right and piece.right <= above.right + 1
    )
    return gap < (
        STRETCHED_GAP if is_spanned and above and 0 < row.baseline - above.baseline < 2 * size else COLUMN_GAP
    )


def _lower_drop_cap(cap: Span, spans: list[Span]) -> bool:
    """Make a drop cap the first letter of the line beside it."""
    first = spans[0]
    if cap["size"] < DROP_CAP_SIZE * first["size"] or len(cap["text"].strip()) != 1:
        return False
    x0, _, x1, _ = cap["bbox"]
    beside = (
        abs(first["bbox"][0] - x1) < first["size"] and 0.5 * first["size"] < cap["origin"][1] - first["origin"][1] < 60
    )
    if beside and cap["text"].isupper():
        first["text"] = cap["text"].strip() + first["text"].lstrip()
        first["bbox"] = (x0, *first["bbox"][1:])
        return True
    return False


def build_lines(pieces: list[tuple[int, list[Span]]]) -> list[Line]:
    """Join the (block, spans) pieces that MuPDF cut at wide spaces, marks and formulas."""
    rows: list[_Row] = []
    for block, spans in pieces:
        if len(spans) > 1 and _lower_drop_cap(spans[0], spans[1:]):
            spans = spans[1:]
        if rows and len(rows[-1].spans) == 1 and _lower_drop_cap(rows[-1].spans[0], spans):
            rows.pop()
        piece = _Row.of(block, spans)
        if rows and _continues(row := rows[-1], piece, rows[-2] if len(rows) > 1 else None):
            row.spans += spans
            row.is_joined = True
            row.right = max(row.right, piece.right)
            if piece.size > row.size / RAISED_SIZE:  # the line opened with a mark
                row.baseline, row.size = piece.baseline, piece.size
        else:
            rows.append(piece)
    return [line for row in rows if (line := _line(row))]
