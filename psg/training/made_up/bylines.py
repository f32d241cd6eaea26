"""Made-up authors: in rows over their addresses, or in a grid with an address each."""

from dataclasses import replace

from psg.geometry import Box, hull
from psg.training.made_up.sheet import Type
from psg.training.made_up.template import TYPEWRITER, Template

NAME_WIDTH = 8.5  # type sizes


def _types(page: Template) -> tuple[Type, Type, Type]:
    """For names, addresses and e-mail. Often nothing but their words tells the first two apart."""
    random = page.random
    font = random.choice([page.regular] * 5 + [page.bold] * 4 + [page.italic])
    names = Type(font, page.body.size * random.uniform(0.95, 1.25), page.ink(), random.uniform(1.12, 1.45))
    size = names.size * random.choice([1, 1, random.uniform(0.7, 0.95), random.uniform(0.7, 0.95)])
    address = Type(random.choice([page.regular] * 3 + [page.italic]), size, leading=random.uniform(1.1, 1.25))
    return names, address, replace(address, font=random.choice([TYPEWRITER, page.regular]), size=0.9 * size)


def _addresses(page: Template, types: tuple[Type, Type, Type], room: Box, centred: bool, lines: int) -> float:
    _, address, mail = types
    y, style = room.y0, page.random.choice(["plain", "plain", "plain", "numbered", "marked", "marked"])
    kind = "marked addresses" if style == "marked" else "address"
    for index in range(lines):
        is_mail = index == lines - 1 > 0 and page.chance(0.75)
        width = room.width * (page.random.uniform(0.35, 1) if centred else 1)
        x = room.x0 + (room.width - width) / 2 * centred
        box = page.text("mail" if is_mail else kind, mail if is_mail else address, x + 14, y, width - 14, 1, centred)
        if style == "numbered" and box.area and not is_mail:
            page.words(f"({index + 1})", address, box.x0 - 1.4 * address.size, y)
        y += address.pitch + 9 * page.chance(0.08)
    return y


def _rows(page: Template, x: float, y: float, width: float, centred: bool) -> float:
    random, types = page.random, _types(page)
    kind = random.choice(["names", "names", "marked names", "marked names", "spaced names", "spaced names"])
    kind = "capital names" if page.chance(0.06) else kind
    rows = random.choice([1] * 10 + [2, 2, 2, 3, 4] if width > 200 else [2, 3, 5, 7])
    names = replace(types[0], leading=random.uniform(1.5, 2.7)) if rows < 4 and page.chance(0.25) else types[0]
    shortest = min(width, NAME_WIDTH * names.size)
    lengths = [random.uniform(max(shortest, 0.55 * width), width) for _ in range(rows - 1)]
    lengths.append(shortest if page.chance(0.2) else random.uniform(shortest, width))
    boxes = [page.line(kind, names, x, y + row * names.pitch, own, width * centred) for row, own in enumerate(lengths)]
    y = page.mark("author", hull(boxes)).y1 + random.choice([random.uniform(1, 4), random.uniform(3, 16)])
    return _addresses(page, types, Box(x, y, x + width, y), centred, random.choice([0, 1, 2, 2, 3, 3, 4, 4, 5, 7]))


def _grid(page: Template, x: float, y: float, width: float, centred: bool) -> float:
    random, types = page.random, _types(page)
    across, depth, boxes = random.choice([1, 2, 2, 3, 3, 4]), random.randint(1, 4), []
    rows, gap = random.choice([1, 1, 1, 2, 2, 3]), random.uniform(6, 22)
    for row in range(rows):
        count = random.randint(1, across) if row == rows - 1 > 0 else across
        inset = width * (across - count) / across / 2 * centred
        for left, cell in page.column_edges(x + inset, width - 2 * inset if centred else width, count):
            length = min(cell, NAME_WIDTH * types[0].size)
            boxes.append(page.line("spaced names", types[0], left, y, length, cell * centred))
            narrow = min(cell, 260)
            left += (cell - narrow) / 2 * centred
            _addresses(page, types, Box(left, y + types[0].pitch, left + narrow, y), centred, depth)
        y += types[0].pitch + depth * types[1].pitch + gap
    page.mark("author", hull(boxes))
    return y - gap


def byline(page: Template, x: float, y: float, width: float, centred: bool) -> float:
    is_grid = width > 300 and page.chance(0.08 if page.is_journal else 0.25)
    return (_grid if is_grid else _rows)(page, x, y, width, centred) + page.random.uniform(8, 30)
