"""A made-up publisher's template: its type, margins and running text."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from PIL import Image

from psg.geometry import Box, hull
from psg.page import FLOAT_KINDS
from psg.training.dataset import Example
from psg.training.made_up.sheet import BLACK, WIDTH, Colour, Sheet, Type
from psg.training.made_up.wording import LANGUAGES

GUTTER = 18
# Regular, bold and italic.
FAMILIES = (
    *[("tiro", "tibo", "tiit")] * 6,
    ("tiro", "hebo", "tiit"),
    ("helv", "hebo", "heit"),
    ("notos", "notosbo", "notosit"),
    ("figo", "figbo", "figit"),
)
TYPEWRITER = "cour"


class Template(Sheet):
    def __init__(self, random: Random, sources: Sequence[Example]) -> None:
        super().__init__(random)
        self.sources = sources
        self.regular, self.bold, self.italic = random.choice(FAMILIES)
        self.is_journal = self.chance(0.4)
        self.accent: Colour = (random.randrange(170), random.randrange(130), random.randrange(190))
        self.tint: Colour = (random.randint(215, 245), random.randint(215, 245), random.randint(215, 245))
        self.columns = random.choice([1, 2, 2, 2, 3] if self.is_journal else [1, 1, 2])
        self.left = random.uniform(25, 125) if self.columns == 1 and not self.is_journal else random.uniform(36, 75)
        self.width = WIDTH - 2 * self.left
        self.language = random.choice(list(LANGUAGES)) if self.chance(0.3) else "english"
        size = random.uniform(9, 14) if self.columns == 1 else random.uniform(8.5, 11)
        self.body = Type(self.regular, size, BLACK, random.uniform(1.1, 1.35), self.language)
        self.small = replace(self.body, size=size * random.uniform(0.75, 0.92), leading=1.15)
        self.strong = Type(self.bold, size * random.uniform(1, 1.45 if self.columns == 1 else 1.25), self.ink())
        self.indent, self.spacing = random.choice([(12, 0), (0, random.uniform(4, 14))])
        self.in_capitals = self.chance(0.25)

    def ink(self) -> Colour:
        return self.accent if self.is_journal and self.chance(0.4) else BLACK

    def cased(self, text: str) -> str:
        return text.upper() if self.in_capitals else text

    def cutting(self) -> tuple[str, Image.Image]:
        source = self.random.choice(self.sources)
        region = self.random.choice([region for region in source.regions if region.kind in FLOAT_KINDS])
        with Image.open(source.image) as page:
            size = round(region.box.width * self.image.width) + 1, round(region.box.height * self.image.height) + 1
            return region.kind, page.convert("RGB").crop(region.box.scale(*page.size)).resize(size)

    def rule(self, x: float, y: float, width: float, thickness: float = 0.2) -> Box:
        return self.fill(Box(x, y, x + max(width, 1), y + thickness), self.strong.colour)

    def labelled(
        self, label: str, font: str, kind: str, type_: Type, x: float, y: float, width: float, lines: int
    ) -> Box:
        """A paragraph that opens with a label."""
        if y + type_.pitch > self.foot:
            return Box(x, y, x, y)
        opening = self.words(label, replace(type_, font=font), x, y)
        return hull([opening, self.text(kind, type_, x, y, width, lines, indent=min(opening.width + 5, width - 5))])

    def running_head(self) -> None:
        type_, y = replace(self.small, font=self.random.choice([self.regular, self.italic])), self.random.uniform(8, 42)
        kind, width = self.random.choice(["address", "title"]), self.width * self.random.uniform(0.3, 0.9)
        self.line(kind, type_, self.left, y, width, self.width * self.chance(0.3))
        if self.chance(0.25):
            self.rule(self.left, y + type_.size + 3, self.width)

    def _section_heading(self, x: float, y: float, width: float, is_first: bool) -> float:
        number = self.random.choice(["1", "1."] if is_first else ["2", "3.", "4.1", "2.3", ""])
        x += self.words(number, self.strong, x, y).width + 12 * bool(number)
        if is_first:
            self.words(self.cased(LANGUAGES[self.language][2]), self.strong, x, y)
            return y + 1.8 * self.strong.size
        kind = "capitals" if self.in_capitals else self.random.choice(["title", "prose"])
        return self.text(kind, self.strong, x, y, width - 40, 1 + self.chance(0.15)).y1 + 0.8 * self.strong.size

    def prose(self, x: float, y: float, width: float, bottom: float, opens: bool = False) -> None:
        """One column of running text, with headings, lists and formulas."""
        while (room := int((min(bottom, self.foot) - y) / self.body.pitch)) > 0:
            lot = self.random.random()
            if room > 6 and (opens or lot < 0.17):
                y, opens = self._section_heading(x, y + 8 * (not opens), width, opens), False
                room -= 6
            elif room > 4 and lot < 0.24:
                formula = replace(self.body, font=self.italic)
                y = self.text("formula", formula, x + width / 5, y + 5, 0.6 * width, 1, True).y1 + 9
                room -= 3
            elif room > 2 and lot < 0.34:
                self.words("•", self.body, x + 6, y)
                y = self.text("prose", self.body, x + 18, y, width - 18, self.random.randint(1, 2)).y1 + 5
                continue
            lines = min(max(room, 1), self.random.randint(2, 12))
            self.text("prose", self.body, x, y, width, lines, indent=self.indent)
            y += lines * self.body.pitch + self.spacing

    def column_edges(self, x: float, width: float, count: int) -> list[tuple[float, float]]:
        """The left edge and the width of each column."""
        return [(x + index * (width + GUTTER) / count, (width + GUTTER) / count - GUTTER) for index in range(count)]

    def running_text(self, top: float, bottom: float, opens: bool = False) -> None:
        for index, (x, width) in enumerate(self.column_edges(self.left, self.width, self.columns)):
            self.prose(x, top, width, bottom, opens and not index)
