"""Pieces of a page that know their height, and ways to arrange them."""

import io
from collections.abc import Callable
from dataclasses import dataclass

from reportlab import rl_config
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from psg.compose.fonts import main_font
from psg.pdf.document import PRODUCER

rl_config.useA85 = 0

INK, GREY, ACCENT, HAIRLINE = HexColor("#1b1f24"), HexColor("#5b6470"), HexColor("#0b5cad"), HexColor("#d3d8de")


@dataclass(frozen=True)
class Block:
    height: float
    draw: Callable[[Canvas, float, float], None]  # at x and top, with y counting upwards


NOTHING = Block(0, lambda canvas, x, top: None)


def new_canvas(buffer: io.BytesIO, size: tuple[float, float], title: str) -> Canvas:
    """Reproducible, and marked so that psg never takes it for a paper."""
    canvas = Canvas(buffer, size, invariant=1, pageCompression=1, initialFontName=main_font())
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(PRODUCER)
    canvas.setProducer(PRODUCER)
    return canvas


def stack(*blocks: Block, gap: float = 0) -> Block:
    present = [block for block in blocks if block.height]

    def draw(canvas: Canvas, x: float, top: float) -> None:
        for block in present:
            block.draw(canvas, x, top)
            top -= block.height + gap

    return Block(sum(block.height + gap for block in present) - gap, draw) if present else NOTHING


def side_by_side(*placed: tuple[float, Block]) -> Block:
    """Each block at its offset from the left."""

    def draw(canvas: Canvas, x: float, top: float) -> None:
        for offset, block in placed:
            block.draw(canvas, x + offset, top)

    return Block(max(block.height for _, block in placed), draw)


def rule(width: float, colour: Color = ACCENT, weight: float = 1) -> Block:
    def draw(canvas: Canvas, x: float, top: float) -> None:
        canvas.setFillColor(colour)
        canvas.rect(x, top - weight, width, weight, stroke=0, fill=1)

    return Block(weight, draw)


class _Jpeg(ImageReader):
    """reportlab embeds a JPEG as it is, but first decodes it, only to name it by a hash of the pixels."""

    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self.content, self._dataA = content, None

    def getRGBData(self) -> bytes:
        return self.content


def image(jpeg: bytes, width: float, height: float) -> Block:
    def draw(canvas: Canvas, x: float, top: float) -> None:
        canvas.drawImage(_Jpeg(jpeg), x, top - height, width, height)

    return Block(height, draw)
