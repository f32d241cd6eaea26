"""A made-up page to draw on. At the detector's size text is only texture, so its words mean nothing."""

import io
from dataclasses import dataclass
from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageFont

from psg.geometry import Box, hull
from psg.page import Region
from psg.pdf.fonts import font_file
from psg.stopwords import COMMON_WORDS

WIDTH, HEIGHT = 600, 800  # points
SCALE = 1.25
STRIP_WORDS = 260
SYLLABLES = "an be com da el fi gen ho in ju ka lo man ne or pre qui ra sta ti un ver wa ly tion ment ing".split()  # noqa: SIM905
# Regular, bold and italic.
FAMILIES = (
    ("tiro", "tibo", "tiit"),
    ("tiro", "tibo", "tiit"),
    ("helv", "hebo", "heit"),
    ("notos", "notosbo", "notosit"),
    ("figo", "figbo", "figit"),
)
Colour = tuple[int, int, int]
BLACK = (0, 0, 0)


@dataclass(frozen=True)
class Type:
    font: str
    size: float
    colour: Colour = BLACK
    leading: float = 1.2


def _word(random: Random) -> str:
    return "".join(random.choices(SYLLABLES, k=random.randint(2, 4)))


def _token(kind: str, random: Random) -> str:
    word = random.choice(sorted(COMMON_WORDS["english"])) if random.random() < 0.3 else _word(random)
    match kind:
        case "names":
            given = random.choice(
                [_word(random)[:6].title(), f"{word[0].upper()}.", f"{_word(random)[:5].title()} {word[0].upper()}."]
            )
            return f"{given} {_word(random).title()}{random.choice(['', '¹', '²', '¹³', '*', '²*'])},"
        case "address":
            return word.title() + random.choice(["", "", ",", ",", f" {random.randrange(99999)},"])
        case "title":
            return word.title() if len(word) > 4 else word
        case "capitals":
            return word.upper()
    return word + random.choice([""] * 14 + [",", ".", f" ({random.randrange(99)})"])


@cache
def _strip(kind: str, font: str, pixels: int) -> tuple[Image.Image, list[int]]:
    """One very long line, and where its words begin. Lines are cut from it, which is far quicker than setting them."""
    random, face = (
        Random(f"{kind} {font}"),
        ImageFont.truetype(io.BytesIO(font_file(font)), pixels, layout_engine=ImageFont.Layout.BASIC),
    )
    tokens = [_token(kind, random) + " " for _ in range(STRIP_WORDS // (1 if kind == "prose" else 3))]
    starts = [0]
    for token in tokens:
        starts.append(starts[-1] + round(face.getlength(token)))
    strip = Image.new("L", (starts[-1], round(1.3 * pixels)))
    draw = ImageDraw.Draw(strip)
    for start, token in zip(starts, tokens, strict=False):
        draw.text((start, pixels), token, 255, face, anchor="ls")
    return strip, starts


class Sheet:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.image = Image.new("RGB", (round(WIDTH * SCALE), round(HEIGHT * SCALE)), "white")
        self.regions: list[Region] = []
        self.regular, self.bold, self.italic = random.choice(FAMILIES)
        self.accent: Colour = (random.randrange(170), random.randrange(130), random.randrange(190))
        self.tint: Colour = (random.randint(215, 245), random.randint(215, 245), random.randint(215, 245))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fill(self, box: Box, colour: Colour | None, outline: Colour | None = None) -> None:
        ImageDraw.Draw(self.image).rectangle(box.scale(SCALE, SCALE), colour, outline)

    def paste(self, picture: Image.Image, x: float, y: float, width: float, tallest: float) -> Box:
        scale = min(width / picture.width, tallest / picture.height)
        box = Box(
            x + (width - picture.width * scale) / 2,
            y,
            x + (width + picture.width * scale) / 2,
            y + picture.height * scale,
        )
        size = max(1, round(box.width * SCALE)), max(1, round(box.height * SCALE))
        self.image.paste(picture.resize(size, Image.Resampling.BILINEAR), (round(box.x0 * SCALE), round(y * SCALE)))
        return box

    def line(
        self, kind: str, type_: Type, x: float, y: float, width: float, centre_in: float = 0, justify: bool = False
    ) -> Box:
        pixels = round(type_.size * SCALE)
        strip, starts = _strip(kind, type_.font, pixels)
        room = max(1, round(width * SCALE))
        first = self.random.randrange(len(starts) * 2 // 3)
        last = max(
            (start for start in starts[first + 1 :] if start - starts[first] <= room), default=starts[first] + room
        )
        mask = strip.crop((starts[first], 0, starts[first] + room if justify else last - pixels // 4, strip.height))
        x += (centre_in - mask.width / SCALE) / 2 if centre_in else 0
        self.image.paste(type_.colour, (round(x * SCALE), round((y - 0.2 * type_.size) * SCALE)), mask)
        return Box(x, y, x + mask.width / SCALE, y + 1.02 * type_.size)

    def text(
        self,
        kind: str,
        type_: Type,
        x: float,
        y: float,
        width: float,
        lines: int,
        centred: bool = False,
        label: Type | None = None,
    ) -> Box:
        """A paragraph with a short last line, and perhaps a run-in label."""
        boxes = [self.line(self.random.choice(["title", "capitals"]), label, x, y, min(65, width / 2))] if label else []
        for index in range(lines):
            indent = boxes[0].width + 4 if label and not index else 0
            is_last = index == lines - 1
            room = (width - indent) * (self.random.uniform(0.45 if lines == 1 else 0.2, 1) if is_last else 1)
            top = y + index * type_.size * type_.leading
            boxes.append(
                self.line(kind, type_, x + indent, top, room, width * centred, kind == "prose" and not is_last)
            )
        return hull(boxes)

    def mark(self, kind: str, box: Box) -> Box:
        self.regions.append(Region(kind, box))
        return box
