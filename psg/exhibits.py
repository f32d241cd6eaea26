"""Locating and cropping the figures and the table that the page may show."""

import io
from dataclasses import replace
from statistics import median

from psg.errors import InputError
from psg.page import Line
from psg.rank.figures import Ranked
from psg.reader import Reader
from psg.structure.floats import Float
from psg.structure.paper import caption_text
from psg.summary import Exhibit, Picture

TRIES = 3
MOST_TEXT = 0.1  # more, and it is a listing or a formula
PAGES_SEARCHED = 12
SMALLEST_UNCAPTIONED = 0.04  # share of the page
# About 200 dpi at the size at which the page shows it.
PIXELS_PER_POINT, LEAST_PIXELS, MOST_PIXELS = 3.0, 1000, 1500
JPEG_QUALITY = 82
# Heights in points, roughly as psg.compose.page sets them on A4.
ROOM, KEY_HEIGHT, SMALLEST_SCALE, CHARACTERS_PER_POINT = 575, 240, 0.6, 8.2


def _text_in(found: Float) -> list[Line]:
    return [line for line in found.page.lines if found.box.recall(line.box) > 0.5]


def _shown(reader: Reader, exhibit: Exhibit, found: Float) -> Exhibit:
    longest = max(found.box.width, found.box.height)
    scale = PIXELS_PER_POINT if found.kind == "table" else max(PIXELS_PER_POINT, LEAST_PIXELS / longest)
    box, image = reader.crop(found, min(scale, MOST_PIXELS / longest))
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=JPEG_QUALITY)
    sizes = [line.size for line in _text_in(found)]
    picture = Picture(jpeg.getvalue(), box.width, box.height, median(sizes) if sizes else None)
    return replace(exhibit, box=found.page.as_viewed(found.box), picture=picture)


def _exhibit(reader: Reader, entry: Ranked) -> Exhibit:
    caption = entry.item.caption
    text = caption_text(caption, reader.joiner)
    return Exhibit(
        caption.kind, caption.number, caption.page.number, text, entry.role, round(entry.score, 3), entry.evidence
    )


def _first_located(reader: Reader, ranked: list[Ranked]) -> tuple[Ranked, Exhibit] | None:
    for entry in ranked[:TRIES]:
        if found := reader.locate(entry.item.caption):
            return entry, _shown(reader, replace(_exhibit(reader, entry), page=found.page.number), found)
    return None


def _uncaptioned(reader: Reader) -> tuple[Exhibit, ...]:
    """The first figure of some size, in a paper that has no captions."""
    for layout in reader.layouts[reader.header.page - 1 :][:PAGES_SEARCHED]:
        least = SMALLEST_UNCAPTIONED * layout.page.box.area
        figures = [found for found in reader.floats(layout) if found.kind == "figure" and found.box.area > least]
        figures = [f for f in figures if sum(line.box.area for line in _text_in(f)) < MOST_TEXT * f.box.area]
        if best := max(figures, key=lambda found: found.box.area, default=None):
            return (_shown(reader, Exhibit("figure", None, best.page.number, "", "example", 0), best),)
    return ()


def _may_fit(entry: Ranked, key: Exhibit, text: int) -> bool:
    """A hopeful guess at whether the page has room for a second exhibit, made before its page is drawn."""
    assert key.picture
    key_height = min(0.9 * key.picture.height, KEY_HEIGHT)
    own_height = SMALLEST_SCALE * entry.item.height * entry.item.caption.page.height
    return key_height + own_height + text / CHARACTERS_PER_POINT <= ROOM


def choose_exhibits(
    reader: Reader, figures: list[Ranked], tables: list[Ranked], wanted: str | None, text: int
) -> tuple[tuple[Exhibit, ...], Exhibit | None]:
    """Every figure, the key one first, and the main table. The main results are that table, or else a figure.

    `text` counts the characters that the page must hold besides.
    """
    choices = figures if wanted is None else [entry for entry in figures if entry.item.caption.number == wanted]
    key = _first_located(reader, choices)
    if wanted is not None and not key:
        numbers = ", ".join(item.caption.number for item in reader.paper.floats if item.caption.kind == "figure")
        raise InputError(f"figure {wanted} was not found; the captioned figures are: {numbers or 'none'}")
    rest = [entry for entry in figures if not key or entry is not key[0]]
    results = [entry for entry in rest if entry.role == "result"]
    has_table = bool(tables) and (tables[0].role == "result" or not results)
    main_results = tables[:1] if has_table else results[:1]
    second = _first_located(reader, [entry for entry in main_results if not key or _may_fit(entry, key[1], text)])

    def exhibit(entry: Ranked) -> Exhibit:
        return second[1] if second and entry is second[0] else _exhibit(reader, entry)

    ranked = (*([key[1]] if key else []), *map(exhibit, rest))
    return ranked if figures or (tables and second) else _uncaptioned(reader), exhibit(tables[0]) if tables else None
