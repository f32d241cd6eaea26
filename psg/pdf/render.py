"""Pixels and raw text of a page at a given turn. Neither includes a reader's annotations."""

from typing import Any

import pymupdf
from PIL import Image
from pymupdf import mupdf

from psg.geometry import Box

TEXT_FLAGS = pymupdf.TEXTFLAGS_TEXT


def _upright(page: pymupdf.Page, turn: int) -> pymupdf.Matrix:
    rotation = pymupdf.Matrix(turn)
    bounds = page.rect * rotation
    return rotation * pymupdf.Matrix(1, 0, 0, 1, -bounds.x0, -bounds.y0)


def _run(page: pymupdf.Page, device: mupdf.FzDevice, matrix: pymupdf.Matrix) -> None:
    mupdf.fz_run_page_contents(page.this, device, mupdf.FzMatrix(*matrix), mupdf.FzCookie())
    mupdf.fz_close_device(device)


def page_size(page: pymupdf.Page, turn: int) -> tuple[float, float]:
    rect = page.rect
    return (rect.height, rect.width) if turn % 180 else (rect.width, rect.height)


def text_blocks(page: pymupdf.Page, turn: int, scale: float = 1) -> list[dict[str, Any]]:
    """Page.get_text would add annotations and ignore the page's rotation, so the contents are run directly."""
    width, height = page_size(page, turn)
    text = mupdf.FzStextPage(mupdf.FzRect(0, 0, width * scale, height * scale))
    device = mupdf.fz_new_stext_device(text, mupdf.FzStextOptions(TEXT_FLAGS))
    _run(page, device, _upright(page, turn) * pymupdf.Matrix(scale, scale))
    return pymupdf.TextPage(text).extractDICT()["blocks"]


def pixmap(page: pymupdf.Page, turn: int, box: Box, size: tuple[int, int]) -> pymupdf.Pixmap:
    """Draw `box` of the turned page so that it fills `size` pixels."""
    pixels = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, *size), False)
    pixels.clear_with(255)
    shift = pymupdf.Matrix(1, 0, 0, 1, -box.x0, -box.y0)
    zoom = pymupdf.Matrix(size[0] / box.width, size[1] / box.height)
    _run(page, mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixels.this), _upright(page, turn) * shift * zoom)
    return pixels


def picture(page: pymupdf.Page, turn: int, box: Box, size: tuple[int, int]) -> Image.Image:
    pixels = pixmap(page, turn, box, size)
    return Image.frombytes("RGB", size, pixels.samples_mv)


def pixels_for(box: Box, scale: float) -> tuple[int, int]:
    return max(1, round(box.width * scale)), max(1, round(box.height * scale))
