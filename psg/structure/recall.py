"""Text boxes are matched to regions by recall: the share of a box that a region covers."""

from collections.abc import Iterable, Sequence

from psg.page import Line, Region

LINE_RECALL = 0.5


def of_kind(regions: Iterable[Region], kind: str) -> list[Region]:
    return [region for region in regions if region.kind == kind]


def held(line: Line, regions: Iterable[Region]) -> float:
    """The confidence of the surest region that holds most of a line."""
    return max((r.confidence for r in regions if r.box.grow(1).recall(line.box) >= LINE_RECALL), default=0.0)


def mean_held(lines: Sequence[Line], regions: Sequence[Region]) -> float:
    return sum(held(line, regions) for line in lines) / len(lines)
