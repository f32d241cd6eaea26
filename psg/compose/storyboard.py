"""One page of a video's key frames with their times."""

import io
import math
from collections.abc import Sequence

from PIL import Image
from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfgen.canvas import Canvas

from psg.compose.blocks import GREY, HAIRLINE, Block, image, new_canvas, rule, side_by_side, stack
from psg.compose.text import Style, paragraph
from psg.skim_file import KeyFrame, clock_time

MARGIN, GAP = 36, 10
HEADING_HEIGHT, LABEL_HEIGHT = 56, 15
TITLE_TYPE, SMALL_TYPE = 16, 9
QUIET = Style(colour=GREY)


def storyboard_pdf(title: str, byline: str, key_frames: Sequence[KeyFrame]) -> bytes:
    """Upright or on its side, in whichever grid shows the frames largest."""
    pixels_wide, pixels_high = Image.open(io.BytesIO(key_frames[0].jpeg)).size
    aspect = pixels_wide / pixels_high
    width, page, columns = max(
        (_frame_width(page, columns, len(key_frames), aspect), page, columns)
        for page in (A4, landscape(A4))
        for columns in range(1, len(key_frames) + 1)
    )
    cells = [(index % columns * (width + GAP), _cell(frame, width, aspect)) for index, frame in enumerate(key_frames)]
    rows = (side_by_side(*cells[first : first + columns]) for first in range(0, len(cells), columns))
    title = title.encode(errors="replace").decode()  # a file's name need not be Unicode
    text_width, top = page[0] - 2 * MARGIN, page[1] - MARGIN
    heading = stack(
        paragraph([(title, Style(bold=True))], text_width, TITLE_TYPE, most_lines=1),
        paragraph([(byline, QUIET)], text_width, SMALL_TYPE, most_lines=1),
        rule(text_width),
        gap=4,
    )
    buffer = io.BytesIO()
    canvas = new_canvas(buffer, page, title)
    heading.draw(canvas, MARGIN, top)
    stack(*rows, gap=GAP).draw(canvas, MARGIN, top - HEADING_HEIGHT)
    canvas.save()
    return buffer.getvalue()


def _cell(frame: KeyFrame, width: float, aspect: float) -> Block:
    height = width / aspect

    def draw(canvas: Canvas, x: float, top: float) -> None:
        image(frame.jpeg, width, height).draw(canvas, x, top)
        canvas.setStrokeColor(HAIRLINE)
        canvas.rect(x, top - height, width, height)  # or a white slide would have no edge
        paragraph([(clock_time(frame.seconds), QUIET)], width, SMALL_TYPE).draw(canvas, x, top - height - 2)

    return Block(height + LABEL_HEIGHT, draw)


def _frame_width(page: tuple[float, float], columns: int, count: int, aspect: float) -> float:
    """The widest that `count` frames can be in so many columns."""
    rows = math.ceil(count / columns)
    across = (page[0] - 2 * MARGIN + GAP) / columns - GAP
    down = (page[1] - 2 * MARGIN - HEADING_HEIGHT + GAP) / rows - GAP - LABEL_HEIGHT
    return min(across, down * aspect)
