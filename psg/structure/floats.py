"""Figures and tables: the detector's boxes paired with captions and snapped to the page's ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from PIL import Image

from psg.geometry import Box, hull
from psg.ink import Ink
from psg.page import FLOAT_KINDS, Page, Region
from psg.structure.captions import Caption
from psg.structure.layout import Layout

# Distances are in points.
FARTHEST_CAPTION = 90
OTHER_KIND_COST, UNUSUAL_SIDE_COST, DOUBT_COST = 40, 12, 40
SURE = 0.35
SURE_WITHOUT_CAPTION = 0.5
PIECE_RECALL = 0.5
SLACK = 3
REACH = {"figure": 11, "table": 4.5}
PANEL = 30  # a piece this large is a panel, and reaches as far
RULE = 3
HEAD_SHARE, HEAD_RULE_REACH = 0.12, 9
OWN_TEXT = 0.7
SMALLEST_SIDE = 14


@dataclass(frozen=True)
class Float:
    kind: str
    page: Page
    box: Box
    caption: Caption | None
    confidence: float


def _side(caption: Box, box: Box) -> str:
    """Where a float lies, seen from its caption."""
    if caption.x_gap(box) > -0.2 * min(caption.width, box.width) and caption.y_gap(box) < 0:
        return "left" if box.x0 < caption.x0 else "right"
    return "above" if box.y0 + box.y1 < caption.y0 + caption.y1 else "below"


def _half_page(caption: Box, side: str, page: Box) -> Box:
    edges = {
        "above": {"y1": caption.y0 - 0.5},
        "below": {"y0": caption.y1 + 0.5},
        "left": {"x1": caption.x0 - 1},
        "right": {"x0": caption.x1 + 1},
    }
    return page._replace(**edges[side])


def _between(caption: Box, box: Box) -> Box:
    """The strip from a float to its caption."""
    side = _side(caption, box)
    if side in ("left", "right"):
        return Box(min(box.x1, caption.x1), caption.y0, max(box.x0, caption.x0), caption.y1)
    return Box(box.x0, box.y1, box.x1, caption.y0) if side == "above" else Box(box.x0, caption.y1, box.x1, box.y0)


def _cost(caption: Caption, region: Region, obstacles: list[Box]) -> float:
    across, down = max(0.0, caption.box.x_gap(region.box)), max(0.0, caption.box.y_gap(region.box))
    strip = _between(caption.box, region.box)
    if (across and down) or any(strip.recall(box) > 0.5 for box in obstacles if box != caption.box):
        return float("inf")
    side = _side(caption.box, region.box)
    unusual = side in ("left", "right") or (side == "below" and caption.kind == "figure")
    return (
        across
        + down
        + OTHER_KIND_COST * (region.kind != caption.kind)
        + UNUSUAL_SIDE_COST * (unusual + (side in ("left", "right")))
        + DOUBT_COST * (1 - region.confidence)
    )


def _pair(captions: list[Caption], regions: list[Region], obstacles: list[Box]) -> dict[Caption, list[Region]]:
    """Give each caption its own best region, then each further sure region to the caption that it belongs with."""
    costs = {(caption, region): _cost(caption, region, obstacles) for caption in captions for region in regions}
    pairs = sorted(
        (pair for pair, cost in costs.items() if cost < FARTHEST_CAPTION + DOUBT_COST), key=costs.__getitem__
    )

    def claim(caption: Caption, tried: set[Region]) -> bool:
        """Take a free region, or one whose owner can do with another."""
        for region in (region for wanting, region in pairs if wanting is caption and region not in tried):
            tried.add(region)
            rivals = [other for other, own in first.items() if other is not caption and own.box.iou(region.box) > 0.4]
            if not rivals or (len(rivals) == 1 and region.confidence >= SURE and claim(rivals[0], tried)):
                first[caption] = region
                return True
        return False

    first: dict[Caption, Region] = {}
    for caption, region in pairs:
        if caption not in first and all(own.box.iou(region.box) <= 0.4 for own in first.values()):
            first[caption] = region
    for caption in captions:
        if caption not in first:
            claim(caption, set())

    owned = {caption: [region] for caption, region in first.items()}
    spare = [region for region in regions if region.confidence >= SURE and region not in first.values()]
    for region in sorted(spare, key=lambda region: min((c.box.distance(region.box) for c in owned), default=0)):
        for caption, own in sorted(owned.items(), key=lambda item: item[0].box.distance(region.box)):
            before = hull(part.box for part in own)
            merged = hull([before, region.box])
            others = obstacles + [part.box for other, parts in owned.items() if other is not caption for part in parts]
            fits = caption.kind in ("figure", region.kind) and before.distance(region.box) < FARTHEST_CAPTION / 2
            if fits and not any(merged.recall(box) > max(0.3, before.recall(box)) for box in others):
                own.append(region)
                break
    return owned


def _room(caption: Caption, box: Box, obstacles: list[Box]) -> Box:
    """The space that a float can fill: from its caption to the nearest text or other float."""
    room = _half_page(caption.box, _side(caption.box, box), caption.page.box)
    core = box.clip(room)
    for other in sorted(obstacles, key=lambda other: -other.clip(core).area or other.distance(core)):
        if not room.clip(other).area:
            continue
        cuts = [_half_page(other, side, room).clip(room) for side in ("above", "below", "left", "right")]
        room = max(cuts, key=lambda cut: (round(cut.recall(core), 2), cut.clip(core.grow(40)).area))
    return room


def snap(kind: str, box: Box, room: Box, ink: Ink, caption: Box | None = None) -> Box | None:
    """Take the pieces of ink that the box mostly holds, then those that cling to them."""
    pieces = ink.pieces(room)
    near = box.grow(SLACK)
    held = [piece for piece in pieces if near.recall(piece) >= PIECE_RECALL]
    if not held or hull(held).clip(box).area < 0.4 * box.clip(room).area:
        # The box holds only part of a large piece. With a caption, the room says how far that piece can be trusted.
        held = [piece for piece in pieces if caption and piece.recall(box) > 0.2] + held
        if not (caption and held):
            return ink.tight(near.clip(room))
    whole = hull(held)
    if caption:
        strip = _between(caption, whole)
        whole = hull([whole, *(piece for piece in pieces if strip.recall(piece) > 0.9 and piece.height > RULE)])
    while clinging := [piece for piece in pieces if whole.recall(piece) < 0.999 and _clings(kind, piece, whole)]:
        whole = hull([whole, *clinging])
    return whole


def _clings(kind: str, piece: Box, whole: Box) -> bool:
    if piece.height < RULE and piece.width > whole.width * 0.9:  # a rule: the table's own, or the page's
        return kind == "table" and whole.distance(piece) < 2 * REACH[kind] and piece.width < whole.width * 1.3
    aligned = piece.x_gap(whole) < -0.7 * piece.width or piece.y_gap(whole) < -0.7 * piece.height
    is_panel = kind == "figure" and min(piece.width, piece.height) > PANEL
    return aligned and whole.distance(piece) < (PANEL if is_panel else REACH[kind])


def _split_shared(captions: list[Caption], regions: list[Region]) -> list[Region]:
    """Part a box that spans floats whose captions stand side by side, or that runs across a caption."""
    parts = []
    for region in regions:
        box = region.box
        row = sorted(
            (c.box for c in captions if box.x_gap(c.box) < -0.6 * c.box.width and box.y_gap(c.box) < 25),
            key=lambda caption: caption.x0,
        )
        crossed = next(
            (c.box for c in captions if box.y0 + 25 < c.box.y0 and c.box.y1 < box.y1 - 25 and c.box in row), None
        )
        if len(row) == 2 and row[0].x_gap(row[1]) > 0 and row[0].y_gap(row[1]) < 15:
            middle = (row[0].x1 + row[1].x0) / 2
            boxes = [box._replace(x1=middle), box._replace(x0=middle)]
        elif crossed and crossed.width > box.width / 2:
            boxes = [box._replace(y1=crossed.y0), box._replace(y0=crossed.y1)]
        else:
            boxes = [box]
        parts += [Region(region.kind, part, region.confidence) for part in boxes]
    return parts


def bare_ink(layout: Layout, image: Image.Image, text: list[Box], sure: list[Box]) -> Ink:
    """The page without its text and furniture, and without the rule under its running head."""
    page, ink = layout.page, Ink(image, layout.page.box)
    furniture = [
        box for box in page.furniture if box in page.line_numbers or not any(r.recall(box) > 0.9 for r in sure)
    ]
    ink.erase(box.grow(1) for box in (*text, *furniture))
    if heads := [box.y1 for box in furniture if box.y1 < HEAD_SHARE * page.height]:
        ink.erase_rules(page.box._replace(y1=max(heads) + HEAD_RULE_REACH), RULE)
    return ink


def _is_large_enough(box: Box | None) -> bool:
    return box is not None and min(box.width, box.height) >= SMALLEST_SIDE


def find_floats(layout: Layout, regions: list[Region], image: Image.Image, header: Sequence[Box] = ()) -> list[Float]:
    """A caption that got no region takes the ink in the gap beside it."""
    page, captions = layout.page, list(layout.captions)
    regions = _split_shared(captions, [region for region in regions if region.kind in FLOAT_KINDS])
    sure = [region.box for region in regions if region.confidence >= SURE]
    # Prose that a region holds is the float's own text.
    prose = [p.box for p in layout.running_text if not any(box.grow(SLACK).recall(p.box) > OWN_TEXT for box in sure)]
    obstacles = [*prose, *header, *(caption.box for caption in captions)]
    ink = bare_ink(layout, image, obstacles, sure)

    owned = _pair(captions, regions, obstacles)
    confidence = {caption: max((r.confidence for r in owned.get(caption, [])), default=0.0) for caption in captions}
    boxes = {caption: hull(region.box for region in own) for caption, own in owned.items()}
    floats = []
    # The surest go first, and their exact boxes then bound the others.
    for caption in sorted(captions, key=lambda caption: -confidence[caption]):
        proposal = boxes.pop(caption, None)
        others = [box for box in obstacles if box != caption.box] + [box.grow(-SLACK / 2) for box in boxes.values()]
        snapped = [snap(caption.kind, proposal, _room(caption, proposal, others), ink, caption.box)] if proposal else []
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
