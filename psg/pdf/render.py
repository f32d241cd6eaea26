"""Pixels and raw text of a page at a given turn. Neither includes a reader's annotations."""

import re
from functools import cached_property
from typing import Any

import numpy as np
import pymupdf
from PIL import Image
from pymupdf import mupdf

from psg import limits
from psg.errors import LimitError
from psg.geometry import Box
from psg.pdf.glyphs import spell

# A page is drawn once, at twice the detector's size: fine enough to see hidden text and to snap a box to the ink.
GLANCE = (704, 1152)
LEAST_CONTRAST = 16
# Operators that fill a shape, place an image or a form, or choose a broad pen.
PAINTING = re.compile(rb"\s(?:[fFbB]\*?|Do|sh|BI|(?:[3-9]|\d\d+)(?:\.\d*)? w)\s")


def evenness(grey: np.ndarray) -> np.ndarray:
    """Whether each pixel has about the shade of the next in its row."""
    shades = grey // LEAST_CONTRAST
    return shades[:, 1:] == shades[:, :-1]


class View:
    def __init__(self, page: pymupdf.Page, turn: int) -> None:
        self.page, self.turn, self.number = page, turn, page.number + 1
        rotation = pymupdf.Matrix(turn)
        bounds = page.rect * rotation
        self.matrix = rotation * pymupdf.Matrix(1, 0, 0, 1, -bounds.x0, -bounds.y0)
        self.box = Box(0, 0, bounds.width, bounds.height)
        if (inches := max(self.box) / 72) > limits.PAGE_INCHES:
            raise LimitError(
                f"page {self.number} is {inches:.0f} inches long; the limit is {limits.PAGE_INCHES} inches"
            )

    def text(self, scale: float = 1) -> pymupdf.TextPage:
        """Page.get_text would add annotations and ignore the page's rotation, so the contents are run directly."""
        text = mupdf.FzStextPage(mupdf.FzRect(*self.box.scale(scale, scale)))
        device = mupdf.fz_new_stext_device(text, mupdf.FzStextOptions(pymupdf.TEXTFLAGS_TEXT))
        matrix = mupdf.FzMatrix(*(self.matrix * pymupdf.Matrix(scale, scale)))
        mupdf.fz_run_page_contents(self.page.this, device, matrix, mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return pymupdf.TextPage(text)

    @cached_property
    def _drawing(self) -> mupdf.FzDisplayList:
        for _, _, width, height, *_ in self.page.get_images():
            if width * height > limits.IMAGE_MEGAPIXELS * 1e6:
                raise LimitError(
                    f"page {self.number} has an image of {width} by {height} pixels; "
                    f"the limit is {limits.IMAGE_MEGAPIXELS} megapixels"
                )
        return mupdf.fz_new_display_list_from_page_contents(self.page.this)

    def picture(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """Draw `box` so that it fills `size` pixels."""
        drawing = self._drawing
        # PyMuPDF's own pixmaps have room for spot colours, and each drawing on one is then copied twice.
        pixels = mupdf.FzPixmap(mupdf.ll_fz_new_pixmap(mupdf.ll_fz_device_rgb(), *size, None, 0))
        mupdf.fz_clear_pixmap_with_value(pixels, 255)
        shift = pymupdf.Matrix(1, 0, 0, 1, -box.x0, -box.y0)
        matrix = mupdf.FzMatrix(*(self.matrix * shift * pymupdf.Matrix(size[0] / box.width, size[1] / box.height)))
        device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixels)
        mupdf.fz_run_display_list(drawing, device, matrix, mupdf.FzRect(0, 0, *size), mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return Image.frombytes("RGB", size, mupdf.fz_pixmap_samples_memoryview(pixels))

    @cached_property
    def glance(self) -> Image.Image:
        return self.picture(self.box, GLANCE)

    @cached_property
    def _grey(self) -> np.ndarray:
        return np.asarray(self.glance.convert("L"))

    @cached_property
    def even(self) -> np.ndarray:
        return evenness(self._grey)

    @cached_property
    def _paints(self) -> bool:
        return PAINTING.search(self.page.read_contents()) is not None

    def has_shapes_in(self, box: Box) -> bool:
        """Whether anything but text is painted there. Far cheaper than drawing it."""
        if not self._paints:
            return False
        found = mupdf.FzStextPage(mupdf.FzRect(*box))
        options = mupdf.FzStextOptions(mupdf.FZ_STEXT_COLLECT_VECTORS | mupdf.FZ_STEXT_PRESERVE_IMAGES)
        device = mupdf.fz_new_stext_device(found, options)
        matrix = mupdf.FzMatrix(*self.matrix)
        mupdf.fz_run_display_list(self._drawing, device, matrix, mupdf.FzRect(*box), mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return any(block.m_internal.type != mupdf.FZ_STEXT_BLOCK_TEXT for block in found)

    def grey_under(self, box: tuple[float, float, float, float]) -> np.ndarray:
        across, down = GLANCE[0] / self.box.x1, GLANCE[1] / self.box.y1
        x0, y0, x1, y1 = (max(0, int(edge)) for edge in Box(*box).scale(across, down))
        return self._grey[y0 : y1 + 1, x0 : x1 + 1]

    def is_blank(self, box: tuple[float, float, float, float]) -> bool:
        return bool(evenness(self.grey_under(box)).all())


def blocks_of(text: pymupdf.TextPage, by_glyph: bool = False) -> list[dict[str, Any]]:
    blocks = (text.extractRAWDICT() if by_glyph else text.extractDICT())["blocks"]
    for block in blocks:
        block["lines"] = [line for line in block["lines"] if line["spans"]]
        for line in block["lines"] if by_glyph else ():
            spell(line["spans"])
    return blocks


def pixels_for(box: Box, scale: float) -> tuple[int, int]:
    return max(1, round(box.width * scale)), max(1, round(box.height * scale))
