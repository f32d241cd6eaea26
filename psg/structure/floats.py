"""Figures and tables: the detector's boxes, paired with captions and snapped to the page's ink."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from PIL import Image

from psg.geometry import Box, hull
from psg.page import FLOAT_KINDS, Page, Region
from psg.structure.captions import Caption
from psg.structure.layout import Layout
from psg.structure.pairing import SURE, pair, split_shared
from psg.structure.snapping import SLACK, bare_ink, listings_of, room_for, snap

SURE_WITHOUT_CAPTION = 0.5
OWN_TEXT, MOSTLY_PROSE, PROSE_DOUBT = 0.7, 0.45, 0.35
SMALLEST_SIDE = 14  # points


@dataclass(frozen=True)
class Float:
    kind: str
    page: Page
    box: Box
    caption: Caption | None
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE


def _doubted_on_prose(region: Region, running: list[Box]) -> Region:
    """A box full of running text is seldom a float: it may serve a caption that has no other, but no more."""
    is_prose = sum(box.recall(region.box) for box in running) > MOSTLY_PROSE
    return replace(region, confidence=region.confidence * PROSE_DOUBT) if is_prose else region


def _is_large_enough(box: Box | None) -> bool:
    return box is not None and min(box.width, box.height) >= SMALLEST_SIDE


def find_floats(layout: Layout, regions: list[Region], image: Image.Image, header: Sequence[Box] = ()) -> list[Float]:
    """A caption that got no region takes the ink in the gap beside it."""
    page, captions = layout.page, list(layout.captions)
    regions = split_shared(captions, [region for region in regions if region.kind in FLOAT_KINDS])
    running = layout.running_boxes
    regions = [_doubted_on_prose(region, running) for region in regions]
    others_text = [*header, *(caption.box for caption in captions)]
    owned = pair(captions, regions, running + others_text)
    # Prose that a caption's own region holds is the float's text.
    held = [region.box for own in owned.values() for region in own if region.confidence >= SURE * PROSE_DOUBT]
    obstacles = [
        box for box in running if not any(own.grow(SLACK).recall(box) > OWN_TEXT for own in held)
    ] + others_text
    ink = bare_ink(layout, image, obstacles, held)
    listings = list(listings_of(layout, ink))
    ink.erase(listings)
    obstacles += listings

    confidence = {caption: max((r.confidence for r in owned.get(caption, [])), default=0.0) for caption in captions}
    boxes = {caption: hull(region.box for region in own) for caption, own in owned.items()}
    floats = []
    # The surest go first, and their exact boxes then bound the others.
    for caption in sorted(captions, key=lambda caption: -confidence[caption]):
        proposal = boxes.pop(caption, None)
        others = [box for box in obstacles if box != caption.box] + [box.grow(-SLACK / 2) for box in boxes.values()]
        snapped = (
            [snap(caption.kind, proposal, room_for(caption, proposal, others), ink, caption.box)] if proposal else []
        )
        guesses = (ink.tight(gap) for gap in layout.gaps(caption, others))
        if box := next(filter(_is_large_enough, chain(snapped, guesses)), None):
            boxes[caption] = box
            floats.append(Float(caption.kind, page, box, caption, confidence[caption]))
    for region in sorted(regions, key=lambda region: -region.confidence):
        taken = any(max(f.box.recall(region.box), region.box.recall(f.box)) > 0.3 for f in floats)
        if region.confidence >= SURE_WITHOUT_CAPTION and not taken:
            box = snap(region.kind, region.box, region.box.grow(4 * SLACK).clip(page.box), ink)
            floats += [Float(region.kind, page, box, None, region.confidence)] if box and _is_large_enough(box) else []
    return floats
