"""What a page's text alone tells about it: paragraphs, captions, running text and the gaps between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from psg.geometry import Box, hull
from psg.page import Page
from psg.structure.captions import Caption, captions_of, distinct
from psg.structure.paragraphs import Paragraph, body_size, paragraphs_of, same_size

PROSE_LINE = 30
PROSE_LETTERS = 0.6
LOWER_CASE = re.compile(r"[a-zà-ÿа-я ]+|[\u3040-\u9fff]+")
NUMBERED_HEADING = re.compile(r"(\d{1,2}(\.\d{1,2})*\.?|[IVX]+\.|[A-H]\.(\d\.?)?) +[A-ZÉ][\w-]{2,}")
PANEL_LABEL = re.compile(r"\(?[a-h]\) ")
USUAL_COLUMN, WRAP = 230, 60  # points
BODY_PAGES = 6
PAGE_MARGIN = 0.055


def is_prose(paragraph: Paragraph) -> bool:
    """Full lines of words, if only beside a float; not table cells, labels or formulas."""
    text, lines = paragraph.text, paragraph.lines
    is_full = len(text) >= PROSE_LINE * max(1, len(lines) - 1) or paragraph.box.width > 15 * paragraph.size
    is_full = is_full or (len(lines) > 5 and all(line.box.width > paragraph.box.width - 1 for line in lines[1:-1]))
    if not is_full or 2 * sum("\t" in line.marked for line in lines) > len(lines):
        return False
    sample = text[:200]
    return len(LOWER_CASE.sub("", sample)) <= (1 - PROSE_LETTERS) * len(sample)


@dataclass(frozen=True, eq=False)
class Layout:
    page: Page
    paragraphs: tuple[Paragraph, ...]  # without the captions
    captions: tuple[Caption, ...]
    body_size: float
    column_width: float
    is_second_view: bool = False  # the page again, turned for a sideways float

    def in_body_type(self, paragraph: Paragraph) -> bool:
        return same_size(paragraph.size, self.body_size, self.page.ocr)

    @cached_property
    def running_text(self) -> list[Paragraph]:
        """Prose and headings: what bounds a float."""

        def is_running(paragraph: Paragraph) -> bool:
            text, width = paragraph.text, paragraph.box.width
            if PANEL_LABEL.match(text) and len(paragraph.lines) < 9:
                return False
            if paragraph.size < 0.93 * self.body_size:
                return len(paragraph.lines) > 3 and width > 0.9 * self.column_width and is_prose(paragraph)
            if NUMBERED_HEADING.match(text) and (paragraph.lines[0].bold or text.isupper()):
                return True
            is_wrapped = len(paragraph.lines) > 3 and self.in_body_type(paragraph)  # beside a float
            has_two_lines = len(paragraph.lines) == 2  # its first line was full, which a table's rows are not
            is_wide = width > (0.95 if has_two_lines else 0.85) * self.column_width
            fills_column = is_wide and (len(paragraph.lines) > 1 or self.in_body_type(paragraph))
            return (is_wrapped or fills_column) and is_prose(paragraph)

        return [paragraph for paragraph in self.paragraphs if is_running(paragraph)]

    @cached_property
    def running_boxes(self) -> list[Box]:
        """A paragraph that flows around a float gives one box for each of its widths."""
        boxes: list[Box] = []
        for paragraph in self.running_text:
            groups = [[paragraph.lines[0].box]]
            for line in paragraph.lines[1:]:
                last, is_last = groups[-1][-1], line is paragraph.lines[-1]
                wider = max(last.x0 - line.box.x0, line.box.x1 - last.x1)
                narrower = max(line.box.x0 - last.x0, 0 if is_last else last.x1 - line.box.x1)
                if max(wider, narrower) > WRAP:
                    groups.append([])
                groups[-1].append(line.box)
            boxes += map(hull, groups)
        return boxes

    def _column(self, caption: Box) -> tuple[float, float]:
        """The caption's width, or that of the column of text in which it stands."""
        fellows = [p.box for p in self.running_text if p.box.x_gap(caption) < -0.3 * min(caption.width, p.box.width)]
        beside = [box for box in (c.box for c in self.captions) if box.y_gap(caption) < 0 and box != caption]
        beside += [box for box in self.running_boxes if box.y_gap(caption) < 0]
        margin = PAGE_MARGIN * self.page.width
        left = min([caption.x0, *(box.x0 for box in fellows)]) if fellows else margin
        right = max([caption.x1, *(box.x1 for box in fellows)]) if fellows else self.page.width - margin
        left = max([left - 6, *((box.x1 + caption.x0) / 2 for box in beside if box.x1 <= caption.x0)])
        right = min([right + 6, *((box.x0 + caption.x1) / 2 for box in beside if box.x0 >= caption.x1)])
        return left, right

    def gaps(self, caption: Caption, obstacles: list[Box] | None = None) -> list[Box]:
        """The spaces free of text above and below a caption, the likelier place for its float first."""
        if obstacles is None:
            obstacles = self.running_boxes + [c.box for c in self.captions if c is not caption]
        left, right = self._column(caption.box)
        in_column = [box for box in obstacles if box.x_gap(Box(left, 0, right, 0)) < -12]
        margin = PAGE_MARGIN * self.page.height
        heads = [box for box in self.page.furniture if box.y1 < 2 * margin and box not in self.page.line_numbers]
        top = max([margin, *(box.y1 for box in in_column + heads if box.y1 <= caption.box.y0 + 1)])
        bottom = min([self.page.height - margin, *(box.y0 for box in in_column if box.y0 >= caption.box.y1 - 1)])
        above = Box(left, top + 1, right, caption.box.y0 - 0.5)
        below = Box(left, caption.box.y1 + 0.5, right, bottom - 1)
        return [above, below] if caption.kind == "figure" else [below, above]


def lay_out(upright: list[Page], turned: Sequence[Page] = ()) -> list[Layout]:
    size = body_size(upright[:BODY_PAGES])
    pages = sorted([*upright, *turned], key=lambda page: page.number)
    paragraphs = [paragraphs_of(page) for page in pages]
    found = [captions_of(page, own, size) for page, own in zip(pages, paragraphs, strict=True)]
    kept = set(distinct([caption for captions in found for caption in captions]))
    widths = [
        p.box.width for own in paragraphs[:BODY_PAGES] for p in own if len(p.lines) > 3 and same_size(p.size, size)
    ]
    column = median(widths or [USUAL_COLUMN])
    layouts = []
    for page, own, candidates in zip(pages, paragraphs, found, strict=True):
        captions = tuple(caption for caption in candidates if caption in kept)
        taken = {id(line) for caption in captions for line in caption.paragraph.lines}
        rest = tuple(paragraph for paragraph in own if id(paragraph.lines[0]) not in taken)
        layouts.append(Layout(page, rest, captions, size, column, any(page is view for view in turned)))
    return layouts
