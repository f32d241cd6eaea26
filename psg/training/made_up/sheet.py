"""A blank page, and the means to put text and pictures on it. Lengths are in points."""

import io
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFont

from psg.geometry import Box, hull
from psg.page import Region
from psg.pdf.fonts import font_file
from psg.training.made_up.wording import token

WIDTH, HEIGHT = 600, 800
SCALE = 1.25
STRIP_TOKENS = 110
Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


@dataclass(frozen=True)
class Type:
    font: str
    size: float
    colour: Colour = BLACK
    leading: float = 1.2
    language: str = "english"

    @property
    def pitch(self) -> float:
        return self.size * self.leading

    @property
    def pixels(self) -> int:
        return round(self.size * SCALE)


@cache
def _face(font: str, pixels: int) -> ImageFont.FreeTypeFont:
    """Twice the size: hinted small type is darker and squarer than what a PDF viewer draws."""
    return ImageFont.truetype(io.BytesIO(font_file(font)), 2 * pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _set(text: str, font: str, pixels: int) -> Image.Image:
    face = _face(font, pixels)
    mask = Image.new("L", (round(face.getlength(text)) + 2, round(2.6 * pixels)))
    ImageDraw.Draw(mask).text((0, 2 * pixels), text, 255, face, anchor="ls")
    return mask.reduce(2)


@cache
def _strip(kind: str, language: str, font: str, pixels: int) -> tuple[Image.Image, list[int]]:
    """One very long line, and where its words begin. Lines are cut from it, which is far quicker than setting them."""
    random, face = Random(f"{kind} {font} {pixels}"), _face(font, pixels)
    tokens = [token(kind, language, random) for _ in range(STRIP_TOKENS * (2 if kind == "prose" else 1))]
    starts = accumulate((face.getlength(text) / 2 for text in tokens), initial=0)
    return _set("".join(tokens), font, pixels), list(map(round, starts))


class Sheet:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.image = Image.new("RGB", (round(WIDTH * SCALE), round(HEIGHT * SCALE)), "white")
        self.regions: list[Region] = []
        self.foot = HEIGHT - random.uniform(35, 90)  # no paragraph runs below it

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fill(self, box: Box, colour: Colour | None, outline: Colour | None = None) -> Box:
        ImageDraw.Draw(self.image).rectangle(box.scale(SCALE, SCALE), colour, outline)
        return box

    def shade(self, box: Box, colour: Colour) -> None:
        """Tint the ground of what is already there."""
        x0, y0, x1, y1 = map(round, box.scale(SCALE, SCALE))
        patch = self.image.crop((x0, y0, x1, y1))
        self.image.paste(ImageChops.multiply(patch, Image.new("RGB", patch.size, colour)), (x0, y0))

    def paste(self, picture: Image.Image, x: float, y: float, width: float, tallest: float) -> Box:
        scale = min(width / picture.width, tallest / picture.height)
        left = x + (width - picture.width * scale) / 2
        box = Box(left, y, left + picture.width * scale, y + picture.height * scale)
        size = max(1, round(box.width * SCALE)), max(1, round(box.height * SCALE))
        self.image.paste(picture.resize(size, Image.Resampling.BICUBIC), (round(left * SCALE), round(y * SCALE)))
        return box

    def _print(self, mask: Image.Image, type_: Type, x: float, y: float, centre_in: float) -> Box:
        width = (mask.getbbox() or (0, 0, 1, 0))[2] / SCALE
        x += (centre_in - width) / 2 if centre_in else 0
        self.image.paste(type_.colour, (round(x * SCALE), round((y - 0.2 * type_.size) * SCALE)), mask)
        return Box(x, y, x + width, y + 1.02 * type_.size)

    def words(self, text: str, type_: Type, x: float, y: float, centre_in: float = 0) -> Box:
        return self._print(_set(text, type_.font, type_.pixels), type_, x, y, centre_in)

    def line(
        self, kind: str, type_: Type, x: float, y: float, width: float, centre_in: float = 0, justify: bool = False
    ) -> Box:
        strip, starts = _strip(kind, type_.language if kind == "prose" else "english", type_.font, type_.pixels)
        room, start = max(1, round(width * SCALE)), self.random.choice(starts[: len(starts) * 2 // 3])
        end = max((later for later in starts if start < later <= start + room), default=start + room)
        mask = strip.crop((start, 0, start + room if justify else end, strip.height))
        return self._print(mask, type_, x, y, centre_in)

    def text(
        self,
        kind: str,
        type_: Type,
        x: float,
        y: float,
        width: float,
        lines: int,
        centred: bool = False,
        indent: float = 0,
    ) -> Box:
        """A paragraph with a short last line. It has no height if the page is full."""
        boxes = []
        lines = min(lines, int((self.foot - y) / type_.pitch))
        for index in range(lines):
            is_last, skip = index == lines - 1, 0 if index else indent
            room = (width - skip) * (self.random.uniform(0.4 if lines == 1 else 0.15, 1) if is_last else 1)
            is_justified = kind == "prose" and not (is_last or centred)
            boxes.append(self.line(kind, type_, x + skip, y + index * type_.pitch, room, width * centred, is_justified))
        return hull(boxes or [Box(x, y, x, y)])

    def mark(self, kind: str, box: Box) -> Box:
        if box.area:
            self.regions.append(Region(kind, box))
        return box
