"""Which of the detector's regions belongs to which caption."""

from psg.geometry import Box, hull
from psg.page import Region
from psg.structure.captions import Caption

# Distances and costs are in points.
FARTHEST_CAPTION = 90
OTHER_KIND_COST, UNUSUAL_SIDE_COST, DOUBT_COST = 40, 12, 40
PARTS_APART = {"figure": 45, "table": 20}
SURE = 0.35


def side_of(caption: Box, box: Box) -> str:
    """Where a float lies, seen from its caption."""
    if caption.x_gap(box) > -0.2 * min(caption.width, box.width) and caption.y_gap(box) < 0:
        return "left" if box.x0 < caption.x0 else "right"
    return "above" if box.y0 + box.y1 < caption.y0 + caption.y1 else "below"


def between(caption: Box, box: Box) -> Box:
    """The strip from a float to its caption."""
    side = side_of(caption, box)
    if side in ("left", "right"):
        return Box(min(box.x1, caption.x1), caption.y0, max(box.x0, caption.x0), caption.y1)
    return Box(box.x0, box.y1, box.x1, caption.y0) if side == "above" else Box(box.x0, caption.y1, box.x1, box.y0)


def _cost(caption: Caption, region: Region, obstacles: list[Box]) -> float:
    across, down = max(0.0, caption.box.x_gap(region.box)), max(0.0, caption.box.y_gap(region.box))
    strip = between(caption.box, region.box)
    if (across and down) or any(strip.recall(box) > 0.5 for box in obstacles if box != caption.box):
        return float("inf")
    side = side_of(caption.box, region.box)
    unusual = side in ("left", "right") or (side == "below" and caption.kind == "figure")
    return (
        across
        + down
        + OTHER_KIND_COST * (region.kind != caption.kind)
        + UNUSUAL_SIDE_COST * (unusual + (side in ("left", "right")))
        + DOUBT_COST * (1 - region.confidence)
    )


def pair(captions: list[Caption], regions: list[Region], obstacles: list[Box]) -> dict[Caption, list[Region]]:
    """Give each caption its own best region, then each further sure region to the caption that it belongs with."""
    costs = {(caption, region): _cost(caption, region, obstacles) for caption in captions for region in regions}
    pairs = sorted(
        (both for both, cost in costs.items() if cost < FARTHEST_CAPTION + DOUBT_COST), key=costs.__getitem__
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
            fits = caption.kind in ("figure", region.kind) and before.distance(region.box) < PARTS_APART[caption.kind]
            if fits and not any(merged.recall(box) > max(0.3, before.recall(box)) for box in others):
                own.append(region)
                break
    return owned


def split_shared(captions: list[Caption], regions: list[Region]) -> list[Region]:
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
