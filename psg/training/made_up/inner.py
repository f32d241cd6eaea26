"""Made-up later pages: floats across the page, side by side and in columns, and things that are no floats."""

from psg.training.made_up.floats import captioned_float
from psg.training.made_up.template import Template


def _portrait(page: Template, x: float, y: float, width: float) -> float:
    page.paste(page.cutting()[1].resize((70, 90)), x, y, 70, 90)
    page.text("prose", page.small, x + 78, y, width - 78, int(95 / page.small.pitch))
    return y + 115


def _column(page: Template, x: float, y: float, width: float) -> None:
    for _ in range(page.random.choice([0, 1, 1, 2, 3])):
        if page.chance(0.6):
            page.prose(x, y, width, y := y + page.random.uniform(50, 260))
            y += page.random.uniform(6, 16)
        if page.is_journal and y < page.foot - 110 and page.chance(0.08):
            y = _portrait(page, x, y, width)
        elif width > 350 and page.chance(0.2):
            y = max(captioned_float(page, left, y, half) for left, half in page.column_edges(x, width, 2))
        else:
            y = captioned_float(page, x, y, width)
    page.prose(x, y, width, page.foot)


def inner_page(page: Template) -> None:
    y = page.random.uniform(58, 95)
    if page.chance(0.7):
        page.running_head()
    if page.columns > 1 and page.chance(0.4):
        y = captioned_float(page, page.left, y, page.width)
    for x, width in page.column_edges(page.left, page.width, page.columns):
        _column(page, x, y, width)
