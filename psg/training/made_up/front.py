"""Made-up first pages of journals and proceedings, and cover sheets."""

from dataclasses import replace

from psg.geometry import Box
from psg.training.made_up.abstracts import abstracts
from psg.training.made_up.bylines import byline
from psg.training.made_up.floats import captioned_float
from psg.training.made_up.sheet import WHITE, Type
from psg.training.made_up.template import GUTTER, Template

SIDE_BARS = ("left", "left", "right", "with authors", "beside all")


def _banner(page: Template) -> float:
    random, left, width = page.random, page.left, page.width
    y = page.line("address", page.small, left, random.uniform(18, 40), random.uniform(120, width)).y1 + 6
    if page.chance(0.55):
        height, is_filled = random.uniform(24, 66), page.chance(0.4)
        if is_filled:
            page.fill(Box(left, y, left + width, y + height), random.choice([page.accent, page.tint]))
        font = random.choice([page.bold, page.regular, page.italic])
        name = Type(
            font, min(height - 8, random.uniform(12, 28)), WHITE if is_filled and page.chance(0.4) else page.ink()
        )
        x = left + random.choice([5, 70, width - 300])
        page.line(random.choice(["title", "capitals"]), name, x, y + 5, random.uniform(110, 300))
        if page.chance(0.6):  # a logo is not a figure
            page.paste(page.cutting()[1].resize((60, 50)), left + random.choice([0, width - 62]), y, 60, height)
        y += height + 4
    if page.chance(0.5):
        page.rule(left, y, width, random.choice([0.2, 1.5]))
    y += random.uniform(8, 30)
    if page.chance(0.6):
        kind = Type(random.choice([page.bold, page.italic]), random.uniform(9, 15), page.ink())
        if page.chance(0.35):
            page.fill(Box(left, y - 3, left + random.choice([170, width]), y + kind.size + 3), page.accent)
            kind = replace(kind, colour=WHITE)
        words = random.choice(["Original Article", "RESEARCH ARTICLE", "Review", "CASE REPORT", "Research Paper"])
        y = page.words(words, kind, left + 3, y).y1 + random.uniform(10, 28)
    return y


def _top(page: Template) -> float:
    if page.is_journal:
        return _banner(page)
    if page.chance(0.6):
        page.running_head()
    return page.random.uniform(58, 150)


def _title(page: Template, x: float, y: float, width: float, centred: bool) -> float:
    random = page.random
    kind = random.choice(["title", "title", "prose", "prose", "capitals"])
    size = min(26, page.body.size * random.uniform(1.15, 1.7 if kind == "capitals" else 2.4))
    type_ = Type(page.bold if page.chance(0.75) else page.regular, size, page.ink(), random.uniform(1.1, 1.35))
    lines = random.choice([1, 2, 2, 2, 3, 3, 4] if size > 18 else [1, 1, 2, 2, 2, 3])
    box = page.mark("title", page.text(kind, type_, x, y, width, lines, centred))
    if page.chance(0.1):
        page.rule(x, y - 14, width, 2)
        return page.rule(x, box.y1 + 12, width).y1 + random.uniform(10, 30)
    return box.y1 + random.uniform(6, 36)


def _notes(page: Template, x: float, y: float, width: float, bottom: float) -> None:
    """Dates, correspondence and keywords in a side bar."""
    while y < min(bottom, page.foot) - 45:
        label = page.random.choice(["Received:", "Editor:", "Citation:", "Funding:", "Keywords:", ""])
        kind, lines = page.random.choice(["address", "prose"]), page.random.randint(1, 5)
        y = page.labelled(label, page.bold, kind, replace(page.small, size=7.5), x, y, width, lines).y1 + 9


def _with_side_bar(page: Template, y: float) -> None:
    place, bar = page.random.choice(SIDE_BARS), page.random.uniform(105, 165)
    width = page.width - bar - GUTTER
    x, bar_x = (page.left, page.left + width + GUTTER) if place == "right" else (page.left + bar + GUTTER, page.left)
    head_x, head_width = (x, width) if place == "beside all" else (page.left, page.width)
    y = _title(page, head_x, y, head_width, False)
    if place == "with authors":
        notes_top = byline(page, bar_x, y, bar, False)
    else:
        y = notes_top = byline(page, head_x, y, head_width, False)
    end = max(abstracts(page, x, y, width), notes_top)
    _notes(page, bar_x, notes_top, bar, page.foot if place == "beside all" else end)
    if place == "beside all":
        page.prose(x, end, width, page.foot, opens=True)
    else:
        page.running_text(end, page.foot, opens=True)


def _in_a_column(page: Template, y: float) -> None:
    (x, width), (other, _) = page.column_edges(page.left, page.width, 2)
    page.prose(x, abstracts(page, x, y, width), width, page.foot, opens=True)
    if page.chance(0.4):
        y = captioned_float(page, other, y, width)
    page.prose(other, y, width, page.foot)


def front_page(page: Template) -> None:
    y = _top(page)
    if page.is_journal and page.chance(0.45):
        _with_side_bar(page, y)
        return
    centred = page.chance(0.25 if page.is_journal else 0.9)
    y = byline(page, page.left, _title(page, page.left, y, page.width, centred), page.width, centred)
    if y < 300 and page.chance(0.08):
        y = captioned_float(page, page.left, y, page.width)
    if page.columns == 2 and page.chance(0.6):
        _in_a_column(page, y)
        return
    inset = page.random.choice([0, 0, 0, 30])
    y = abstracts(page, page.left + inset, y + page.random.uniform(0, 70) * page.chance(0.2), page.width - 2 * inset)
    if page.chance(0.85):  # else the body begins on the next page
        page.running_text(y, page.foot, opens=page.chance(0.85))


def cover_page(page: Template) -> None:
    centred = page.chance(0.4)
    y = _title(page, page.left, _banner(page) + page.random.uniform(0, 90), page.width, centred)
    y = byline(page, page.left, y, page.width, centred)
    while (y := y + page.random.uniform(15, 110)) < page.foot - 40:
        label, type_ = (
            page.random.choice(["Citation:", "General rights", ""]),
            page.random.choice([page.small, page.body]),
        )
        y = page.labelled(label, page.bold, "address", type_, page.left, y, page.width, page.random.randint(1, 4)).y1
