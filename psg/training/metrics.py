"""Mean IoU and average precision of boxes against labels."""

from collections.abc import Sequence
from statistics import mean

import numpy as np

from psg.page import Region

Pages = Sequence[tuple[Sequence[Region], Sequence[Region]]]  # (labels, found) for each page

IOU_STEPS = np.linspace(0.5, 0.95, 10)
RECALL_STEPS = np.linspace(0, 1, 101)


def _of_kind(pages: Pages, kind: str) -> Pages:
    return [([r for r in labels if r.kind == kind], [r for r in found if r.kind == kind]) for labels, found in pages]


def mean_iou(pages: Pages, kind: str) -> float:
    """Over all labels; one that nothing overlaps counts as 0."""
    return mean(
        max((label.box.iou(region.box) for region in found), default=0.0)
        for labels, found in _of_kind(pages, kind)
        for label in labels
    )


def average_precision(pages: Pages, kind: str, least_iou: float) -> float:
    """COCO's: the best precision at each of 101 recalls."""
    outcomes, total = [], 0
    for labels, found in _of_kind(pages, kind):
        left = list(labels)
        total += len(left)
        for region in sorted(found, key=lambda region: -region.confidence):
            ious = [region.box.iou(label.box) for label in left]
            hit = max(ious, default=0) >= least_iou
            if hit:
                left.pop(ious.index(max(ious)))
            outcomes.append((region.confidence, hit))
    hits = np.cumsum([hit for _, hit in sorted(outcomes, key=lambda outcome: -outcome[0])])
    precision, recall = hits / np.arange(1, len(hits) + 1), hits / total
    return float(np.mean([precision[recall >= step - 1e-9].max(initial=0) for step in RECALL_STEPS]))


def text_outcome(expected: set[int], found: set[int]) -> str:
    """The method paper's three levels, for the text boxes of one field."""
    if found == expected:
        return "complete"
    return "partial" if 2 * len(found & expected) >= len(expected) else "fail"
