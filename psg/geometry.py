"""Boxes in points, from the top left of a page."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(0.0, self.x1 - self.x0) * max(0.0, self.y1 - self.y0)

    def clip(self, other: "Box") -> "Box":
        return Box(max(self.x0, other.x0), max(self.y0, other.y0), min(self.x1, other.x1), min(self.y1, other.y1))

    def grow(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)

    def scale(self, across: float, down: float) -> "Box":
        return Box(self.x0 * across, self.y0 * down, self.x1 * across, self.y1 * down)

    def x_gap(self, other: "Box") -> float:
        """The horizontal distance between two boxes; negative by as much as they overlap."""
        return max(self.x0, other.x0) - min(self.x1, other.x1)

    def y_gap(self, other: "Box") -> float:
        return max(self.y0, other.y0) - min(self.y1, other.y1)

    def distance(self, other: "Box") -> float:
        return max(0.0, self.x_gap(other), self.y_gap(other))

    def recall(self, text: "Box") -> float:
        """|region ∩ text box| / |text box|: equation 1 of the method."""
        return self.clip(text).area / (text.area or 1)

    def iou(self, other: "Box") -> float:
        shared = self.clip(other).area
        return shared / (self.area + other.area - shared or 1)

    def turned(self, degrees: int, width: float, height: float) -> "Box":
        """This box after its page, of the given size, is turned clockwise."""
        box = self
        for _ in range(degrees % 360 // 90):
            box = Box(height - box.y1, box.x0, height - box.y0, box.x1)
            width, height = height, width
        return box

    def rounded(self) -> list[float]:
        return [round(float(edge), 1) for edge in self]


def hull(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))
