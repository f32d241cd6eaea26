"""Reading order, from boxes alone."""

from collections.abc import Callable
from typing import TypeVar

from psg.geometry import Box, hull

Item = TypeVar("Item")
ONE_COLUMN = 0.52  # of the width


def _split(boxes: list[Box], axis: int) -> list[list[Box]]:
    """Cut wherever nothing crosses: into columns for axis 0, into rows for axis 1."""
    parts: list[list[Box]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=lambda box: box[axis]):
        if box[axis] >= reach - 1:
            parts.append([])
        parts[-1].append(box)
        reach = max(reach, box[axis + 2])
    return parts


def _bands(rows: list[list[Box]], narrow: float) -> list[list[Box]]:
    """Rows that share a gutter belong together, and so do those of a column that begins higher than the other."""
    bands = rows[:1]
    for row in rows[1:]:
        both = bands[-1] + row
        if hull(both).width < narrow or len(_split(both, 0)) > 1:
            bands[-1] = both
        else:
            bands.append(row)
    return bands


def _ordered(boxes: list[Box]) -> list[Box]:
    if len(boxes) < 2:
        return boxes
    if len(parts := _split(boxes, 0)) == 1:
        parts = _bands(_split(boxes, 1), ONE_COLUMN * hull(boxes).width)
    return parts[0] if len(parts) == 1 else [box for part in parts for box in _ordered(part)]


def in_reading_order(items: list[Item], box_of: Callable[[Item], Box]) -> list[Item]:
    """Columns left to right, between the items that span them."""
    places = {box: place for place, box in enumerate(_ordered([box_of(item) for item in items]))}
    return sorted(items, key=lambda item: places[box_of(item)])
