"""Made-up pages, for layouts that a collection of papers lacks.

Journal front pages with banners, margin authors, side bars and structured abstracts; cover sheets; side captions,
framed figures and portraits. Their figures and tables are cut from the dataset's own training pages.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from PIL import Image

from psg.geometry import Box, hull
from psg.page import FLOAT_KINDS, Region
from psg.training.dataset import Example
from psg.training.sheet import BLACK, HEIGHT, WIDTH, Sheet, Type

WHITE = (255, 255, 255)
FOOT = HEIGHT - 55
GUTTER = 16
FRONT_SHARE, COVER_SHARE = 0.72, 0.08


class _Composer:
    def __init__(self, seed: int, sources: Sequence[Example]) -> None:
        self.random = random = Random(seed)
        self.sheet, self.sources = Sheet(random), sources
        self.chance = self.sheet.chance
        self.left = random.uniform(36, 80)
        self.width = WIDTH - 2 * self.left
        self.body = Type(self.sheet.regular, random.uniform(8.5, 11), leading=random.uniform(1.12, 1.4))
        self.small = Type(random.choice([self.sheet.regular, self.sheet.italic]), random.uniform(6.8, 9))
        self.strong = Type(self.sheet.bold, self.body.size + random.uniform(0, 2), self._ink())

    def _ink(self) -> tuple[int, int, int]:
        return self.sheet.accent if self.chance(0.35) else BLACK

    def _cutting(self) -> tuple[str, Image.Image]:
        source = self.random.choice(self.sources)
        region = self.random.choice([region for region in source.regions if region.kind in FLOAT_KINDS])
        with Image.open(source.image) as page:
            return region.kind, page.crop(region.box.scale(*page.size))

    def _rule(self, x: float, y: float, width: float) -> None:
        self.sheet.fill(Box(x, y, x + width, y + self.random.choice([0.2, 0.2, 1.5])), self.strong.colour)

    def _banner(self) -> float:
        sheet, random = self.sheet, self.random
        y = sheet.line("address", self.small, self.left, random.uniform(18, 40), random.uniform(120, self.width)).y1 + 6
        if self.chance(0.55):
            height, is_filled = random.uniform(24, 66), self.chance(0.4)
            if is_filled:
                sheet.fill(
                    Box(self.left, y, self.left + self.width, y + height), random.choice([sheet.accent, sheet.tint])
                )
            name = Type(
                random.choice([sheet.bold, sheet.regular, sheet.italic]),
                min(height - 8, random.uniform(12, 28)),
                WHITE if is_filled and self.chance(0.4) else self._ink(),
            )
            sheet.line(
                random.choice(["title", "capitals"]),
                name,
                self.left + random.choice([5, 70, self.width - 300]),
                y + 5,
                random.uniform(110, 300),
            )
            if self.chance(0.6):  # a logo is not a figure
                sheet.paste(
                    self._cutting()[1].resize((60, 50)), self.left + random.choice([0, self.width - 62]), y, 60, height
                )
            y += height + 4
        if self.chance(0.5):
            self._rule(self.left, y, self.width)
        y += random.uniform(8, 30)
        if self.chance(0.6):  # "Original Article"
            kind = Type(random.choice([sheet.bold, sheet.italic]), random.uniform(9, 15), self._ink())
            if self.chance(0.35):
                sheet.fill(
                    Box(self.left, y - 3, self.left + random.choice([140, self.width]), y + kind.size + 3), sheet.accent
                )
                kind = replace(kind, colour=WHITE)
            y = sheet.line(random.choice(["title", "capitals"]), kind, self.left + 3, y, 125).y1 + random.uniform(
                10, 28
            )
        return y

    def _title(self, x: float, y: float, width: float, centred: bool) -> float:
        sheet, random = self.sheet, self.random
        kind = random.choice(["title", "title", "prose", "capitals"])
        size = random.uniform(11, 16 if kind == "capitals" else 24)
        type_ = Type(sheet.bold if self.chance(0.75) else sheet.regular, size, self._ink(), random.uniform(1.1, 1.35))
        lines = random.choice([1, 2, 2, 2, 3, 3, 4] if size > 15 else [1, 2, 2, 3])
        return sheet.mark("title", sheet.text(kind, type_, x, y, width, lines, centred)).y1 + random.uniform(8, 24)

    def _byline(self, x: float, y: float, width: float, centred: bool, lines: int, addresses: int) -> float:
        sheet, random = self.sheet, self.random
        names = Type(
            random.choice([sheet.regular, sheet.bold, sheet.bold, sheet.italic]),
            random.uniform(8.5, 12),
            self._ink(),
            1.3,
        )
        y = sheet.mark("author", sheet.text("names", names, x, y, width, lines, centred)).y1 + random.uniform(4, 14)
        for _ in range(addresses):
            y = sheet.text("address", self.small, x, y, width, random.choice([1, 1, 2, 3]), centred).y1 + 2
        return y + random.uniform(8, 22)

    def _notes(self, x: float, y: float, width: float, bottom: float) -> None:
        """Dates, correspondence and keywords in a side bar."""
        while y < bottom - 45:
            label = Type(self.sheet.bold, self.small.size) if self.chance(0.6) else None
            y = (
                self.sheet.text(
                    self.random.choice(["address", "prose"]),
                    self.small,
                    x,
                    y,
                    width,
                    self.random.randint(1, 4),
                    label=label,
                ).y1
                + 9
            )

    def _abstract(self, x: float, y: float, width: float) -> float:
        sheet, random = self.sheet, self.random
        font = random.choice([sheet.regular] * 5 + [sheet.bold, sheet.italic])
        type_ = Type(font, self.body.size + random.uniform(-1.5, 0.3), leading=random.uniform(1.15, 1.4))
        label = Type(sheet.bold, type_.size, self.strong.colour)
        total = max(
            3, min(round(random.uniform(2600, 8500) / width), int((FOOT - y - 90) / (type_.size * type_.leading)))
        )
        parts = [max(1, total // 4 + random.randint(-1, 1)) for _ in range(4)] if self.chance(0.45) else [total]
        heading, spacing = random.choice(["above", "above", "run-in", "none"]), random.choice([0, 0, 3, 6])
        height = (heading == "above") * 18 + sum(parts) * type_.size * type_.leading + spacing * len(parts)
        frame = random.choice(["none", "none", "tint", "box", "rules"])
        if frame in ("tint", "box"):
            sheet.fill(
                Box(x - 6, y - 6, x + width + 6, y + height + 28),
                sheet.tint if frame == "tint" else None,
                sheet.accent if frame == "box" else None,
            )
        if frame == "rules":
            self._rule(x, y - 7, width)
            self._rule(x, y + height + 28, width)
        if heading == "above":
            sheet.line(random.choice(["title", "capitals"]), self.strong, x, y, 70, width * self.chance(0.3))
            y += 18
        boxes = []
        for lines in parts:
            boxes.append(
                sheet.text(
                    "prose", type_, x, y, width, lines, label=label if len(parts) > 1 or heading == "run-in" else None
                )
            )
            y += lines * type_.size * type_.leading + spacing
        sheet.mark("abstract", hull(boxes))
        if self.chance(0.75):
            sheet.text(
                "address",
                replace(type_, font=random.choice([sheet.regular, sheet.italic])),
                x,
                y + random.uniform(3, 9),
                width,
                1,
                label=label,
            )
        return y + random.uniform(38, 52)

    def _columns(self, x: float, top: float, width: float, bottom: float, count: int) -> None:
        column = (width + GUTTER) / count - GUTTER
        for index in range(count):
            y, at = top, x + index * (column + GUTTER)
            while (room := int((bottom - y - 18) / (self.body.size * self.body.leading))) > 0:
                if (y == top and not index) or self.chance(0.15):
                    y = (
                        self.sheet.line(
                            self.random.choice(["title", "capitals"]), self.strong, at, y + 3, min(column, 110)
                        ).y1
                        + 5
                    )
                y = self.sheet.text("prose", self.body, at, y, column, min(room, self.random.randint(4, 14))).y1 + 3

    def front(self) -> None:
        random = self.random
        y, centred = self._banner(), self.chance(0.4)
        bar = random.uniform(105, 165)
        layout = random.choice(
            [
                "plain",
                "plain",
                "plain",
                "bar left",
                "bar left",
                "bar right",
                "margin authors",
                "all beside",
                "in a column",
            ]
        )
        x = self.left + (bar + GUTTER) * (layout in ("bar left", "margin authors", "all beside"))
        width = self.width - (bar + GUTTER) * (layout not in ("plain", "in a column"))
        head = (x, width) if layout == "all beside" else (self.left, self.width)
        y = self._title(head[0], y, head[1], centred)
        if layout == "margin authors":
            self._notes(self.left, self._byline(self.left, y, bar, False, random.randint(2, 7), 2), bar, y + 260)
        else:
            y = self._byline(
                head[0], y, head[1], centred, random.choice([1, 1, 1, 2, 2, 3, 5]), random.choice([0, 1, 2, 3, 4])
            )
        if layout == "in a column":
            half = (self.width - GUTTER) / 2
            self._columns(self.left, self._abstract(x, y, half), half, FOOT, 1)
            self._columns(self.left + half + GUTTER, y, half, FOOT, 1)
            return
        inset = random.choice([0, 0, 30]) * (layout == "plain")
        end = self._abstract(x + inset, y, width - 2 * inset)
        if layout.startswith(("bar", "all")):
            self._notes(
                self.left + (width + GUTTER) * (layout == "bar right"), y, bar, FOOT if layout == "all beside" else end
            )
        bottom = FOOT - random.choice([0, 45])
        if layout == "all beside":
            self._columns(x, end, width, bottom, 1)
        else:
            self._columns(
                self.left,
                max(end, y + 270 * (layout == "margin authors")),
                self.width,
                bottom,
                random.choice([1, 2, 2, 2, 3]),
            )
        self.sheet.text("address", self.small, self.left, max(bottom, end) + 8, self.width, 1 + 2 * (bottom < FOOT))

    def cover(self) -> None:
        centred = self.chance(0.4)
        y = self._title(self.left, self._banner() + self.random.uniform(0, 90), self.width, centred)
        y = self._byline(self.left, y, self.width, centred, self.random.choice([1, 1, 2]), 0)
        while (y := y + self.random.uniform(15, 110)) < FOOT - 40:
            label = self.strong if self.chance(0.5) else None
            y = self.sheet.text(
                "address",
                self.random.choice([self.small, self.body]),
                self.left,
                y,
                self.width,
                self.random.randint(1, 4),
                label=label,
            ).y1

    def _float(self, y: float) -> float:
        sheet, random = self.sheet, self.random
        kind, picture = self._cutting()
        label, lines = Type(sheet.bold, self.small.size, self.strong.colour), random.randint(1, 5)
        place = random.choice(["left", "right", "above", "below", "framed"] if kind == "figure" else ["above", "left"])
        if place in ("left", "right"):
            bar = random.uniform(100, 160)
            width = min(self.width - bar - GUTTER, picture.width * 1.1)
            box = sheet.paste(picture, self.left + (bar + GUTTER) * (place == "left"), y, width, 250)
            text = sheet.text(
                "prose", self.small, self.left if place == "left" else box.x1 + GUTTER, y, bar, lines + 3, label=label
            )
        elif place == "above":
            text = sheet.text("prose", self.small, self.left, y, self.width, min(lines, 2), label=label)
            box = sheet.paste(picture, self.left, text.y1 + 7, self.width, min(250, picture.height * 1.1))
        else:
            box = sheet.paste(picture, self.left + 8, y + 6, self.width - 16, min(250, picture.height * 1.1))
            if place == "framed":
                sheet.fill(
                    Box(self.left, box.y1 + 5, self.left + self.width, box.y1 + 14 + lines * 1.2 * self.small.size),
                    sheet.tint,
                )
            text = sheet.text("prose", self.small, self.left + 4, box.y1 + 9, self.width - 8, lines, label=label)
        return hull([sheet.mark(kind, box), text]).y1 + 20

    def inner(self) -> None:
        count, y = self.random.choice([1, 2, 2, 3]), self.random.uniform(55, 75)
        self.sheet.line("address", self.small, self.left, 30, self.width * 0.7)
        if self.chance(0.4):
            self._columns(self.left, y, self.width, y := y + self.random.uniform(80, 300), count)
        y = self._float(y + 8)
        if y < 380 and self.chance(0.5):
            y = self._float(y)
        while y < FOOT - 110 and self.chance(0.15):  # an author's portrait and biography
            self.sheet.paste(self._cutting()[1].resize((70, 90)), self.left, y, 70, 90)
            y = (
                self.sheet.text("prose", self.small, self.left + 80, y, self.width / 2 - 80, 10, label=self.strong).y1
                + 25
            )
        self._columns(self.left, y, self.width, FOOT, count)


def generated_page(seed: int, sources: Sequence[Example]) -> tuple[Image.Image, list[Region]]:
    """The same seed and sources give the same page. Its regions are in fractions of the page."""
    composer = _Composer(seed, sources)
    lot = composer.random.random()
    (composer.front if lot < FRONT_SHARE else composer.cover if lot < FRONT_SHARE + COVER_SHARE else composer.inner)()
    regions = [Region(region.kind, region.box.scale(1 / WIDTH, 1 / HEIGHT)) for region in composer.sheet.regions]
    return composer.sheet.image, [region for region in regions if region.box.y1 < 1]
