"""A float's box, made exact: it takes in whole pieces of ink, and stops at its caption and at running text."""

import re
from collections.abc import Iterator

from PIL import Image

from psg.geometry import Box, hull
from psg.ink import Ink
from psg.structure.captions import Caption
from psg.structure.layout import Layout
from psg.structure.pairing import between, side_of

# Distances are in points.
SLACK = 3
REACH = {"figure": 11, "table": 4.5}
PANEL = 30  # a piece this large is a panel, and reaches as far
RULE = 3
PIECE_RECALL = 0.5
HEAD_SHARE, HEAD_RULE_REACH, HEAD_RULE_SPAN = 0.12, 9, 0.6
ALGORITHM = re.compile(r"Algorithm \d")
LISTING_WIDTH = 150


def _half_page(caption: Box, side: str, page: Box) -> Box:
    edges = {
        "above": {"y1": caption.y0 - 0.5},
        "below": {"y0": caption.y1 + 0.5},
        "left": {"x1": caption.x0 - 1},
        "right": {"x0": caption.x1 + 1},
    }
    return page._replace(**edges[side])


def room_for(caption: Caption, box: Box, obstacles: list[Box]) -> Box:
    """The space that a float can fill: from its caption to the nearest text or other float."""
    room = _half_page(caption.box, side_of(caption.box, box), caption.page.box)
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
        strip = between(caption, whole)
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


def bare_ink(layout: Layout, image: Image.Image, text: list[Box], sure: list[Box]) -> Ink:
    """The page without its text and furniture, and without the rule under its running head."""
    page, ink = layout.page, Ink(image, layout.page.box)
    furniture = [
        box for box in page.furniture if box in page.line_numbers or not any(r.recall(box) > 0.9 for r in sure)
    ]
    ink.erase(box.grow(1) for box in (*text, *furniture))
    if heads := [box.y1 for box in furniture if box.y1 < HEAD_SHARE * page.height]:
        rules = ink.rules(page.box._replace(y1=max(heads) + HEAD_RULE_REACH), RULE, HEAD_RULE_SPAN)
        ink.erase(rule.grow(1) for rule in rules)
    return ink


def listings_of(layout: Layout, ink: Ink) -> Iterator[Box]:
    """An algorithm is a float of its own, from the rule over its title to the second rule under it."""
    for title in (line.box for line in layout.page.lines if ALGORITHM.match(line.text) and (line.bold or line.lead)):
        rules = ink.rules(Box(title.x0, title.y0 - title.height, title.x0 + LISTING_WIDTH, layout.page.height), RULE)
        if (
            len(rules) > 2
            and rules[0].y0 < title.y0 + RULE
            and (box := ink.tight(rules[0].grow(RULE)._replace(x1=title.x0 + layout.column_width + RULE)))
        ):
            box = box._replace(y1=rules[2].y1 + 1)
            if all(caption.box.distance(box) > PANEL / 2 for caption in layout.captions if caption.box.y0 > box.y0):
                yield box
