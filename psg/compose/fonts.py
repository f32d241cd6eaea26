"""Embedded fonts that cover the text: Noto Sans, with FiraGO and Droid Sans Fallback behind it."""

import io
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from psg.pdf.fonts import font_file

FAMILIES = {False: ("notos", "figo", "cjk"), True: ("notosbo", "figbo", "cjk")}
LOOKALIKES = {
    "∗": "*",
    "⋆": "*",
    "⟨": "‹",
    "⟩": "›",
    "⩽": "≤",
    "⩾": "≥",
    "≲": "≤",
    "≳": "≥",
    "≃": "≈",
    "∥": "‖",
    "◦": "°",
}
UNKNOWN = "\ufffd"


class Run(NamedTuple):
    font: str
    shown: str
    text: str  # differs from `shown` where no font has a glyph
    width: float  # at a type size of 1


@cache
def _font(name: str) -> TTFont:
    font = TTFont(name, io.BytesIO(font_file(name)), asciiReadable=False)
    pdfmetrics.registerFont(font)
    return font


def main_font(bold: bool = False) -> str:
    return _font(FAMILIES[bold][0]).fontName


@cache
def _glyph(character: str, bold: bool) -> Run:
    for shown in (character, LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character), UNKNOWN):
        for name in FAMILIES[bold]:
            # reportlab's character maps end at U+FFFF.
            if all(ord(each) <= 0xFFFF and _font(name).face.charToGlyph.get(ord(each)) for each in shown):
                return Run(name, shown, character, _font(name).stringWidth(shown, 1))
    raise AssertionError("Noto Sans has U+FFFD")


@lru_cache(maxsize=50_000)
def runs_of(text: str, bold: bool) -> tuple[Run, ...]:
    runs = []
    for (font, _), group in groupby((_glyph(c, bold) for c in text), lambda run: (run.font, run.shown == run.text)):
        _, shown, typed, widths = zip(*group, strict=True)
        runs.append(Run(font, "".join(shown), "".join(typed), sum(widths)))
    return tuple(runs)
