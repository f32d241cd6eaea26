"""The one page: the most generous plan that fits."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reportlab.lib.pagesizes import A4, LETTER

from psg.compose import parts, wording
from psg.compose.blocks import NOTHING, Block, new_canvas, side_by_side, stack
from psg.options import PageSize
from psg.skim_file import KeyFrame
from psg.summary import Exhibit, Picture, Sentence, Summary

PAGE_SIZES = {"a4": A4, "letter": LETTER}
MARGIN, GAP, WIDEST_GAP, GUTTER = 36, 11, 22, 18
TYPE, LARGER_TYPE = 9.0, (9.5, 10, 10.5, 11.25, 12, 13)
# Scales against the size in the paper.
LARGEST_KEY, LARGEST_SECOND = 2.0, 1.15
TALLEST_KEY = 400
USUAL_LABEL = 7.5  # the type size in a picture that does not tell its own
TALL = 0.95  # height over width
NARROW = 0.62  # a picture up to this share of the width has its caption beside it
FEWEST_SENTENCES = 3
LONG_CAPTION, SHORT_CAPTION = (420, 4), (170, 2)  # characters, and lines at full width


@dataclass(frozen=True)
class Demand:
    """The key figure at this scale or this height, and the second exhibit's text at this size."""

    key_scale: float
    key_height: float
    second_type: float


READABLE, GOOD, ROOMY = Demand(0.7, 185, 6), Demand(0.9, 240, 6), Demand(1.4, 320, 7.5)


@dataclass(frozen=True)
class Plan:
    sentences: tuple[Sentence, ...]
    second: Exhibit | None
    caption: tuple[int, int] = LONG_CAPTION
    size: float = TYPE
    abstract_lines: int | None = None


def _without_one(sentences: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    """Drop the last sentence of the role that has most."""
    role = Counter(sentence.role for sentence in reversed(sentences)).most_common(1)[0][0]
    dropped = max(index for index, sentence in enumerate(sentences) if sentence.role == role)
    return sentences[:dropped] + sentences[dropped + 1 :]


def _plans(summary: Summary) -> Iterator[Plan]:
    """What is given up, in order: the second exhibit, caption length, sentences, type size, the abstract's end."""
    plan = Plan(summary.sentences, None)
    if len(summary.exhibits) > 1:
        yield replace(plan, second=summary.exhibits[1])
    yield plan
    yield (plan := replace(plan, caption=SHORT_CAPTION))
    while len(plan.sentences) > FEWEST_SENTENCES:
        yield (plan := replace(plan, sentences=_without_one(plan.sentences)))
    yield (plan := replace(plan, size=parts.SMALLEST_TYPE))
    while plan.sentences:
        yield (plan := replace(plan, sentences=_without_one(plan.sentences)))
    for lines in range(45, 0, -4):
        yield replace(plan, abstract_lines=lines)


class _Page:
    def __init__(self, summary: Summary, size: tuple[float, float], frames: Sequence[KeyFrame]) -> None:
        self.summary = summary
        self.width, self.height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
        self.masthead, self.strip = parts.masthead(summary, self.width), parts.strip(frames, self.width)
        self.key = summary.exhibits[0] if summary.exhibits else None

    def _exhibit(self, exhibit: Exhibit, plan: Plan, room: float, largest: float) -> tuple[Block, float]:
        """As large as the room allows, with its caption below it or beside it; and its scale."""
        picture, (length, lines) = _picture(exhibit), plan.caption
        below = parts.caption(exhibit, self.width, length, lines)
        under = min(largest, self.width / picture.width, (room - below.height - 4) / picture.height)
        beside = min(largest, room / picture.height)
        if beside * picture.width <= NARROW * self.width and (
            exhibit is not self.key or len(exhibit.caption) > length / 2
        ):
            shown = beside * picture.width
            text = parts.caption(exhibit, self.width - shown - GUTTER, length, max(1, int(room / 11)))
            return side_by_side((0, parts.picture(exhibit, shown, beside)), (shown + GUTTER, text)), beside
        return stack(parts.picture(exhibit, self.width, under), below, gap=4), under

    def _columns(self, plan: Plan) -> Block:
        """Abstract and sentences side by side, in columns that end level."""
        if not (plan.sentences and self.summary.abstract):
            return self._rows(plan)
        weight = len(self.summary.abstract) / (
            len(self.summary.abstract) + sum(len(s.text) + 55 for s in plan.sentences)
        )
        left = (self.width - GUTTER) * min(0.66, max(0.34, weight))
        best = side_by_side(
            (0, parts.abstract(self.summary, left, plan.size, plan.abstract_lines)),
            (left + GUTTER, parts.sentences(plan.sentences, self.width - GUTTER - left, plan.size)),
        )
        return best if 0.27 < weight < 0.73 else min(best, self._rows(plan), key=lambda block: block.height)

    def _rows(self, plan: Plan) -> Block:
        abstract = parts.abstract(self.summary, self.width, plan.size, plan.abstract_lines)
        return stack(abstract, parts.sentences(plan.sentences, self.width, plan.size), gap=GAP)

    def _tall(self, key: Exhibit, plan: Plan, room: float) -> tuple[list[Block], float]:
        """The figure on the left with its caption and the abstract beside it, and the sentences below."""
        picture = _picture(key)
        sentences = parts.sentences(plan.sentences, self.width, plan.size)
        room -= sentences.height + GAP
        scale = min(LARGEST_KEY, 0.56 * self.width / picture.width, room / picture.height)
        left = max(scale, 0) * picture.width
        rest = self.width - left - GUTTER
        caption = parts.caption(key, rest, plan.caption[0], 2 * plan.caption[1])
        right = stack(caption, parts.abstract(self.summary, rest, plan.size, plan.abstract_lines), gap=GAP)
        row = side_by_side((0, parts.picture(key, left, scale)), (left + GUTTER, right))
        return [row, sentences], scale if right.height <= room else 0

    def arrange(self, plan: Plan, demand: Demand) -> list[Block] | None:
        """The page's blocks, if they fit with the pictures as large as demanded."""
        room = self.height - self.masthead.height - GAP - (self.strip.height and self.strip.height + GAP)
        if not self.key:
            text = self._rows(plan)
            return [self.masthead, text, self.strip] if text.height <= room else None
        picture, second = _picture(self.key), NOTHING
        least = min(demand.key_scale, demand.key_height / picture.height, self.width / picture.width) - 1e-6
        text = self._columns(plan)
        if plan.second:
            type_size = _picture(plan.second).type_size if plan.second.kind == "table" else None
            readable = demand.second_type / (type_size or USUAL_LABEL)
            key_caption = parts.caption(self.key, self.width, *plan.caption).height + 4
            spare = room - text.height - least * picture.height - key_caption - 2 * GAP
            largest = max(readable, min(LARGEST_SECOND, 0.6 * spare / _picture(plan.second).height))
            second, scale = self._exhibit(plan.second, replace(plan, caption=SHORT_CAPTION), spare, largest)
            if scale < min(readable, self.width / _picture(plan.second).width if demand is ROOMY else readable):
                return None
            room -= second.height + GAP
        largest = LARGEST_KEY if self.key.kind == "figure" else LARGEST_SECOND
        figure, scale = self._exhibit(self.key, plan, min(TALLEST_KEY, room - text.height - GAP), largest)
        body = [figure, text]
        if picture.height > TALL * picture.width and (tall := self._tall(self.key, plan, room))[1] > scale * 0.9:
            body, scale = tall
        return [self.masthead, *body, second, self.strip] if scale >= min(least, largest) else None

    def blocks(self) -> list[Block]:
        for plan in _plans(self.summary):
            if blocks := self.arrange(plan, GOOD if plan.second else READABLE):
                break
        else:
            return [self.masthead, parts.abstract(self.summary, self.width, parts.SMALLEST_TYPE, 20)]
        # Room to spare goes to the type, as long as the pictures stay large.
        for size in LARGER_TYPE[: 4 if self.key else None] if plan.size == TYPE else ():
            if not (larger := self.arrange(replace(plan, size=size), ROOMY)):
                break
            blocks = larger
        return blocks


def _picture(exhibit: Exhibit) -> Picture:
    assert exhibit.picture
    return exhibit.picture


def page_pdf(summary: Summary, page_size: PageSize = "a4", frames: Sequence[KeyFrame] = ()) -> bytes:
    size = PAGE_SIZES[page_size]
    page = _Page(summary, size, frames)
    blocks = [block for block in page.blocks() if block.height]
    gap = min(WIDEST_GAP, (page.height - sum(block.height for block in blocks)) / (len(blocks) - 1))
    buffer = io.BytesIO()
    canvas = new_canvas(buffer, size, wording.title_of(summary))
    canvas.setAuthor(", ".join(summary.authors))
    stack(*blocks, gap=gap).draw(canvas, MARGIN, size[1] - MARGIN)
    canvas.save()
    return buffer.getvalue()
