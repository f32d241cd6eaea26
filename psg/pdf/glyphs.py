"""A front page's spans, spelt again from where their glyphs stand.

Names are often parted only by a wider space, and a loose accent can belong to the letter before it or after it.
"""

from itertools import pairwise
from statistics import median
from typing import Any

from psg.pdf.characters import ACCENTS, seated
from psg.pdf.lines import Span

Glyph = dict[str, Any]

# In units of the type size.
WIDE_SPACE, WIDER_THAN_USUAL = 0.42, 1.6
TIGHT_SPACE, TOUCHING = 0.1, 0.03
DISPLAY_SIZE = 12  # points
LONGEST_BYLINE = 130
MOSTLY, PARTLY = 0.6, 0.25
WITH_COMMA = {"S,": "Ș", "s,": "ș", "T,": "Ț", "t,": "ț"}
WITH_STROKE = {" l": "ł", " L": "Ł"}  # Computer Modern has the stroke where other fonts have the space


def _overlap(one: Glyph, other: Glyph) -> float:
    return min(one["bbox"][2], other["bbox"][2]) - max(one["bbox"][0], other["bbox"][0])


def _width(glyph: Glyph) -> float:
    return glyph["bbox"][2] - glyph["bbox"][0]


def _seat_accents(glyphs: list[Glyph], is_byline: bool) -> None:
    for at, accent in enumerate(glyphs):
        if accent["c"] not in ACCENTS:
            continue
        near = [
            index
            for index in range(max(0, at - 2), min(at + 3, len(glyphs)))
            if glyphs[index]["c"].isalpha() and glyphs[index]["c"] not in ACCENTS
        ]
        base = max(near, key=lambda index: _overlap(glyphs[index], accent), default=None)
        if base is None or _overlap(glyphs[base], accent) <= PARTLY * _width(accent):
            # Over no letter, it is a footnote mark from a symbol font.
            accent["c"] = "*" if _width(accent) > 1 and accent["c"] in "˚ˆ˜˘˝˛˙¯" and is_byline else accent["c"]
            continue
        glyphs[base]["c"] = seated(glyphs[base]["c"], accent["c"])
        accent["c"] = ""
        # MuPDF takes the jump to and from an accent for a space.
        for index in (at - 1, at + 1):
            if 0 < index < len(glyphs) - 1 and glyphs[index]["c"] == " ":
                before = next((g for g in glyphs[index - 1 :: -1] if g["c"].strip()), None)
                after = next((g for g in glyphs[index + 1 :] if g["c"].strip()), None)
                if before and after and -_overlap(before, after) < 0.3 * _width(glyphs[base]):
                    glyphs[index]["c"] = ""


def _join_built_letters(glyphs: list[Glyph], font: str) -> None:
    """TeX builds some letters from two glyphs."""
    built = WITH_COMMA | WITH_STROKE if font.startswith("CM") else WITH_COMMA
    for one, other, after in zip(glyphs, glyphs[1:], [*glyphs[2:], glyphs[-1]], strict=False):
        letter = built.get(one["c"] + other["c"])
        if letter and _overlap(one, other) > MOSTLY * min(_width(one), _width(other)) > 0:
            one["c"], other["c"], other["bbox"] = "", letter, max(one, other, key=_width)["bbox"]
            if after["c"] == " " and _overlap(after, other) > MOSTLY * _width(after):
                after["c"] = ""


def _judge_spaces(glyphs: list[Glyph], size: float) -> None:
    solid = [(at, glyph) for at, glyph in enumerate(glyphs) if glyph["c"].strip()]
    gaps = [(at, next_at, (b["bbox"][0] - a["bbox"][2]) / size) for (at, a), (next_at, b) in pairwise(solid)]
    spaces = [(at + 1, gap) for at, next_at, gap in gaps if glyphs[at + 1]["c"] == " " and glyphs[at]["c"] != "."]
    usual = min((gap for at, gap in spaces if glyphs[at - 1]["c"][-1].isalpha()), default=0)
    for at, gap in spaces:
        if gap > max(WIDE_SPACE, WIDER_THAN_USUAL * usual):
            glyphs[at]["c"] = "\t"
    if size > DISPLAY_SIZE and len(gaps) > 20 and median(gap for *_, gap in gaps) < TOUCHING:
        for at, next_at, gap in gaps:
            if next_at == at + 1 and gap > TIGHT_SPACE and glyphs[at]["c"].isalpha() and glyphs[next_at]["c"].isalpha():
                glyphs[at]["c"] += " "


def spell(spans: list[Span]) -> None:
    """Give each span of a line its "text"."""
    glyphs = [glyph for span in spans for glyph in span["chars"]]
    text = "".join([glyph["c"] for glyph in glyphs])
    words = text.split()
    is_byline = len(text) < LONGEST_BYLINE and 2 * sum(word[0].isupper() for word in words) > len(words)
    if not ACCENTS.keys().isdisjoint(text):
        _seat_accents(glyphs, is_byline)
    if is_byline or (len(text) < LONGEST_BYLINE and spans[0]["size"] > DISPLAY_SIZE):
        _join_built_letters(glyphs, spans[0]["font"])
        _judge_spaces(glyphs, spans[0]["size"])
    for span in spans:
        span["text"] = "".join([glyph["c"] for glyph in span["chars"]])
