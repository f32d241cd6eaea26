"""From MuPDF's spans to text boxes, one for each printed line."""

import re
from functools import cache
from typing import Any

from psg.geometry import Box
from psg.page import RAISED_END, RAISED_START, Line
from psg.pdf.characters import readable, superscript

Span = dict[str, Any]

BOLD_FLAG, ITALIC_FLAG = 16, 2
BOLD_FONT = re.compile(r"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|[-.]b[di]?(\+\w+)?$|TB$", re.I)
ITALIC_FONT = re.compile(r"ital|obli|cmti|[-.]b?it?(\+\w+)?$", re.I)
MATHS_FONT = re.compile(r"cm(mi|sy|ex|bsy)|ms[ab]m|math|mt(mi|sy|ex)|[tp]x(mi|sy|ex)|symbol|eu[fsr][mb]|rsfs", re.I)
# All in units of the type size.
RAISED_SIZE, RAISED_LIFT = 0.87, 0.18
SAME_BASELINE = 0.55
WORD_GAP, WIDE_GAP, COLUMN_GAP = 0.15, 0.9, 1.6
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
    return max(spans, key=lambda span: len(span["text"].strip(" ,0123456789*∗†‡")) * span["size"])


def _line(spans: list[Span]) -> Line | None:
    main = _main_span(spans)
    size, baseline = main["size"], main["origin"][1]
    bold, _, _ = _face(main["font"], main["flags"])
    plain, marked, lead, maths = [], [], None, 0
    opening = _face(spans[0]["font"], spans[0]["flags"])
    right = spans[0]["bbox"][0]
    for span in spans:
        text, face = span["text"], _face(span["font"], span["flags"])
        if span.get("joined") and (gap := span["bbox"][0] - right) > WORD_GAP * size:
            plain.append(" ")
            marked.append("\t" if gap > WIDE_GAP * size else " ")
        right = span["bbox"][2]
        if face[2]:
            maths += len(text)
        if span["size"] < RAISED_SIZE * size and baseline - span["origin"][1] > RAISED_LIFT * size:
            plain.append(superscript(text))
            marked.append(RAISED_START + text + RAISED_END)
            continue
        if text.isspace():
            marked.append("\t" if right - span["bbox"][0] > WIDE_GAP * size else " ")
        else:
            marked.append(text)
            if not face[2] and face != opening and any(map(str.isalpha, text)):
                bold = False
                lead = "".join(plain) if lead is None else lead
        plain.append(text)
    joined, with_marks = "".join(plain), "".join(marked)
    cleaned = readable(joined)
    if not (text := " ".join(cleaned.split())):
        return None
    left = min(span["bbox"][0] for span in spans)
    # Fonts state wild ascenders, so the height comes from the type size.
    box = Box(left, baseline - ASCENT * size, max(right, left + 1), baseline + DESCENT * size)
    with_marks = (cleaned if with_marks == joined else readable(with_marks)).strip()
    return Line(text, with_marks, box, baseline, size, main["font"], bold, readable(lead or "").strip(), maths)


def _continues(row: list[Span], spans: list[Span], same_block: bool) -> bool:
    last, first = row[-1], spans[0]
    size = max(last["size"], first["size"])
    if abs(last["origin"][1] - first["origin"][1]) > SAME_BASELINE * size:
        return False
    gap = first["bbox"][0] - last["bbox"][2]
    return -size < gap < (COLUMN_GAP if same_block else WIDE_GAP) * min(size, _main_span(spans)["size"] / RAISED_SIZE)


def _lower_drop_cap(cap: Span, spans: list[Span]) -> bool:
    """Make a drop cap the first letter of the line beside it."""
    first = spans[0]
    x0, _, x1, _ = cap["bbox"]
    is_cap = cap["size"] > DROP_CAP_SIZE * first["size"] and len(cap["text"].strip()) == 1
    beside = (
        abs(first["bbox"][0] - x1) < first["size"] and 0.5 * first["size"] < cap["origin"][1] - first["origin"][1] < 60
    )
    if is_cap and beside and cap["text"].isupper():
        first["text"] = cap["text"].strip() + first["text"].lstrip()
        first["bbox"] = (x0, *first["bbox"][1:])
        return True
    return False


def build_lines(pieces: list[tuple[int, list[Span]]]) -> list[Line]:
    """Join the (block, spans) pieces that MuPDF cut at wide spaces, marks and formulas."""
    rows: list[list[Span]] = []
    last_block = -1
    for block, spans in pieces:
        if len(spans) > 1 and _lower_drop_cap(spans[0], spans[1:]):
            spans = spans[1:]
        if rows and len(rows[-1]) == 1 and _lower_drop_cap(rows[-1][0], spans):
            rows[-1] = spans
        elif rows and _continues(rows[-1], spans, block == last_block):
            spans[0]["joined"] = True
            rows[-1] += spans
        else:
            rows.append(spans)
        last_block = block
    return [line for row in rows if (line := _line(row))]
