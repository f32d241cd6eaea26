"""Made-up figures and tables with their captions. The caption, not the content, says which of the two a float is."""

from dataclasses import replace

from psg.geometry import Box, hull
from psg.training.made_up.sheet import BLACK
from psg.training.made_up.template import GUTTER, TYPEWRITER, Template
from psg.training.made_up.wording import LANGUAGES

TALLEST, LEAST_ROOM, CAPTION_ROOM = 430, 130, 75


def _grid(page: Template, room: Box) -> Box:
    random = page.random
    type_ = replace(random.choice([page.body, page.small]), leading=random.uniform(1.2, 1.9))
    width = room.width * random.uniform(0.5, 1)
    across = random.randint(2, max(2, min(9, int(width / 4.5 / type_.size))))
    rows = max(2, min(random.randint(2, 13), int(room.height / type_.pitch)))
    x, cell = room.x0 + (room.width - width) / 2, width / across
    box = Box(x, room.y0, x + width, room.y0 + rows * type_.pitch + 2)
    style, has_words = random.choice(["rules", "rules", "grid", "grid", "columns"]), page.chance(0.3)
    for row in range(rows + 1):
        y = room.y0 + row * type_.pitch
        if style == "grid" or row in (0, 1, rows):
            page.rule(x, y, width)
        for column in range(across * (row < rows)):
            kind = "title" if has_words or not (row and column) else "numbers"
            length = min(cell - 6, 2.6 * type_.size) if kind == "numbers" else (cell - 6) * random.uniform(0.5, 1)
            own = replace(type_, font=page.bold) if not row and style == "grid" else type_
            top = y + (type_.pitch - type_.size) / 2 + 1
            page.line(kind, own, x + column * cell + 3, top, length, (cell - 6) * bool(column))
    for column in range((across + 1) * (style != "rules")):
        page.rule(x + column * cell, room.y0, 0, rows * type_.pitch)
    return box


def _listing(page: Template, room: Box) -> Box:
    """An example, a dialogue or a program, set as text."""
    random = page.random
    type_ = replace(page.small, font=random.choice([TYPEWRITER, page.regular, page.italic]))
    width = room.width * random.uniform(0.55, 0.95)
    x, kind = room.x0 + (room.width - width) / 2, random.choice(["prose", "formula", "mail"])
    boxes = []
    for row in range(max(2, min(random.randint(2, 16), int((room.height - 10) / type_.pitch)))):
        indent = random.choice([0, 0, 12, 24])
        length = (width - indent) * random.uniform(0.3, 1)
        boxes.append(page.line(kind, type_, x + indent, room.y0 + 5 + row * type_.pitch, length))
    return page.fill(hull(boxes).grow(5), None, BLACK) if page.chance(0.65) else hull(boxes)


def _content(page: Template, room: Box) -> tuple[str, Box]:
    lot = page.random.random()
    if lot < 0.13:
        return "figure", _listing(page, room)
    if lot < 0.38:
        kind, box = "table", _grid(page, room)
    else:
        kind, picture = page.cutting()
        width = min(room.width, picture.width * page.random.uniform(0.7, 1.8))
        box = page.paste(picture, room.x0 + (room.width - width) / 2, room.y0, width, room.height)
    return "figure" if page.chance(0.08) else kind, box


def _caption(page: Template, kind: str, x: float, y: float, width: float, lines: int) -> Box:
    word = LANGUAGES[page.language][3 if kind == "figure" else 4]
    word = page.random.choice([word, word, word, word[:3] + "."] if kind == "figure" or word != "Table" else [word])
    label = page.cased(word) + f" {page.random.randint(1, 9)}" + page.random.choice([":", ":", ".", " –"])
    type_ = page.small if page.is_journal or page.chance(0.4) else page.body
    font = page.bold if page.chance(0.7 if page.is_journal else 0.2) else page.regular
    inset = width * page.random.uniform(0, 0.25) * (lines == 1 and width > 180 and not page.is_journal)
    return page.labelled(label, font, "prose", type_, x + inset, y, width - inset, lines)


def captioned_float(page: Template, x: float, y: float, width: float) -> float:
    """Return where the text goes on."""
    if page.foot - y < LEAST_ROOM:
        return y
    random = page.random
    bottom, lines = (
        min(y + random.uniform(100, TALLEST), page.foot - CAPTION_ROOM),
        random.choice([1, 1, 1, 2, 2, 3, 5]),
    )
    if width > 350 and page.is_journal and page.chance(0.3):  # the caption stands beside it
        bar, is_left = random.uniform(100, 150), page.chance(0.5)
        left = x + (bar + GUTTER) * is_left
        kind, box = _content(page, Box(left, y, left + width - bar - GUTTER, bottom))
        caption = _caption(page, kind, x if is_left else x + width - bar, y, bar, lines + 3)
    elif page.chance(0.25):
        lines = min(lines, 2)
        kind, box = _content(page, Box(x, top := y + lines * page.body.pitch + 6, x + width, max(bottom, top + 35)))
        caption = _caption(page, kind, x, y, width, lines)
    else:
        kind, box = _content(page, Box(x, y, x + width, bottom))
        caption = _caption(page, kind, x, box.y1 + random.uniform(5, 16), width, lines)
        if page.is_journal and page.chance(0.3):
            page.shade(caption.grow(3), page.tint)
    return hull([page.mark(kind, box), caption]).y1 + random.uniform(10, 26)
