"""The parts of the summary page, each set to a given width."""

import io
from collections.abc import Sequence
from itertools import groupby

from PIL import Image

from psg.compose import wording
from psg.compose.blocks import ACCENT, GREY, NOTHING, Block, image, rule, side_by_side, stack
from psg.compose.text import PLAIN, Style, paragraph, text_width
from psg.skim_file import KeyFrame, clock_time
from psg.summary import Exhibit, Sentence, Summary

SMALLEST_TYPE = 8.5
TITLE_SIZES = (20, 18.5, 17, 15.5, 14)
TITLE_LEADING = 1.2
QUIET, HEADING, BOLD = Style(colour=GREY), Style(bold=True, colour=ACCENT), Style(bold=True)
STRIP_FRAMES, STRIP_GAP, STRIP_HEIGHT = 6, 4, 62


def masthead(summary: Summary, width: float) -> Block:
    spans = [(wording.title_of(summary), BOLD if summary.title else QUIET)]
    titles = ((paragraph(spans, width, size, 5, TITLE_LEADING), size) for size in TITLE_SIZES)
    title = next(
        block for block, size in titles if block.height < 2.5 * TITLE_LEADING * size or size == TITLE_SIZES[-1]
    )
    facts = [(" · ".join(wording.facts(summary)), QUIET)]
    for label, address in summary.links:
        facts += [(" · ", QUIET), (label, Style(colour=ACCENT, link=address))]
    authors = paragraph([(wording.byline(summary), PLAIN if summary.authors else QUIET)], width, 10, 3)
    return stack(title, stack(authors, paragraph(facts, width, SMALLEST_TYPE, 2), gap=1), rule(width), gap=5)


def caption(exhibit: Exhibit, width: float, length: int, lines: int) -> Block:
    spans = [(wording.exhibit_label(exhibit) + " ", HEADING), (wording.caption_of(exhibit, length), QUIET)]
    return paragraph(spans, width, SMALLEST_TYPE, lines, 1.28)


def picture(exhibit: Exhibit, width: float, scale: float) -> Block:
    """Centred in the width."""
    assert exhibit.picture
    shown = exhibit.picture.width * scale
    return side_by_side(((width - shown) / 2, image(exhibit.picture.jpeg, shown, exhibit.picture.height * scale)))


def _heading(text: str, width: float) -> Block:
    return paragraph([(text.upper(), HEADING)], width, SMALLEST_TYPE)


def abstract(summary: Summary, width: float, size: float, lines: int | None) -> Block:
    before, takeaway, after = wording.around_takeaway(summary)
    spans = [(before, PLAIN), (takeaway, BOLD), (after, PLAIN)] if summary.abstract else [(wording.NO_ABSTRACT, QUIET)]
    return stack(_heading("Abstract", width), paragraph(spans, width, size, lines), gap=2)


def sentences(chosen: Sequence[Sentence], width: float, size: float) -> Block:
    margin = text_width(f"p. {max((sentence.page for sentence in chosen), default=0)}", SMALLEST_TYPE) + 6
    groups = []
    for role, group in groupby(chosen, lambda sentence: sentence.role):
        rows = (
            side_by_side(
                (0, paragraph([(sentence.text, PLAIN)], width - margin, size)),
                (
                    width - margin + 6,
                    stack(
                        Block(size - SMALLEST_TYPE, NOTHING.draw),
                        paragraph([(f"p. {sentence.page}", QUIET)], margin, SMALLEST_TYPE),
                    ),
                ),
            )
            for sentence in group
        )
        groups.append(stack(_heading(role, width), stack(*rows, gap=0.45 * size), gap=2))
    return stack(*groups, gap=0.8 * size)


def strip(frames: Sequence[KeyFrame], width: float) -> Block:
    """A video's key frames in a row, with their times."""
    if not frames:
        return NOTHING
    count = min(len(frames), STRIP_FRAMES)
    cell = (width + STRIP_GAP) / STRIP_FRAMES - STRIP_GAP
    cells = []
    for index in range(count):
        frame = frames[index * (len(frames) - 1) // max(1, count - 1)]
        across, down = Image.open(io.BytesIO(frame.jpeg)).size
        scale = min(cell / across, STRIP_HEIGHT / down)
        time = paragraph([(clock_time(frame.seconds), QUIET)], cell, SMALLEST_TYPE)
        cells.append((index * (cell + STRIP_GAP), stack(image(frame.jpeg, across * scale, down * scale), time, gap=1)))
    return stack(_heading("Video", width), side_by_side(*cells), gap=2)
