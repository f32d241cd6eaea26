"""Spend the time budget: first on as many different shots as fit, then on showing more of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from psg.video.features import PIXEL_NOISE, SAMPLE_RATE, Samples
from psg.video.likeness import Likeness

SHORTEST_EXCERPT = 1.0  # seconds; anything shorter is a flash or a transition
COMFORTABLE_EXCERPT = 3.0  # seconds that each key shot gets once the budget holds FEW_SHOTS of them
LONGEST_EXCERPT = 30.0
FEW_SHOTS = 8
ROUNDING = 1e-6  # eight eighths of the budget must fit in it
REPEAT = 0.12  # a shot that differs less than this from a chosen one is never shown


@dataclass(frozen=True)
class Excerpt:
    shot: int
    start: float
    seconds: float
    key_time: float  # of the frame that stands for it


def excerpt_floor(budget: float) -> float:
    """The seconds set aside for each key shot, which decides how many the budget has room for."""
    return min(budget, float(np.clip(budget / FEW_SHOTS, SHORTEST_EXCERPT, COMFORTABLE_EXCERPT)))


def choose_excerpts(
    samples: Samples, shots: Sequence[range], scores: NDArray[np.float64], budget: float
) -> list[Excerpt]:
    """Best first. A shot costs the same however long it runs, so a long scene is neither left out nor dominant."""
    likeness = Likeness(samples, shots)
    # A cut lies somewhere between two samples, so only the span from first to last is surely the shot's.
    spans = np.array([min((len(shot) - 1) / SAMPLE_RATE, LONGEST_EXCERPT) for shot in shots])
    spans = spans if spans.any() else spans + 1 / SAMPLE_RATE
    costs = np.minimum(spans, excerpt_floor(budget))
    novelty = _worth_showing(likeness.pictures, spans).astype(np.float64)
    chosen: list[int] = []
    while (open_shots := (novelty >= REPEAT) & (costs + costs[chosen].sum() <= budget + ROUNDING)).any():
        chosen.append(int(np.where(open_shots, scores * novelty, -1).argmax()))
        novelty = np.minimum(novelty, likeness.differences(chosen[-1]))
        novelty[chosen] = 0
    lengths = _share_out(budget, spans[chosen])
    return [
        _around_key_frame(index, shots[index], samples.features, likeness.directions[index], float(seconds))
        for index, seconds in zip(chosen, lengths, strict=True)
    ]


def _worth_showing(pictures: NDArray[np.uint8], spans: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Neither a flash nor an empty black or white screen, unless the video has nothing else."""
    long_enough = spans >= min(SHORTEST_EXCERPT, spans.max())
    blank = (pictures.max(axis=(1, 2)) <= 2 * PIXEL_NOISE) | (pictures.min(axis=(1, 2)) >= 255 - PIXEL_NOISE)
    worthy: NDArray[np.bool_] = long_enough & ~blank
    return worthy if worthy.any() else long_enough


def _share_out(budget: float, spans: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equal parts; what a short shot cannot use goes to the longer ones."""
    lengths = np.zeros(len(spans))
    for served, index in enumerate(spans.argsort()):
        lengths[index] = min(spans[index], (budget - lengths.sum()) / (len(spans) - served))
    return lengths


def _around_key_frame(
    index: int, shot: range, features: NDArray[np.float32], direction: NDArray[np.float32], seconds: float
) -> Excerpt:
    typical = shot[int((features[shot.start : shot.stop] @ direction).argmax())] / SAMPLE_RATE
    start = max(shot[0] / SAMPLE_RATE, min(typical - seconds / 2, shot[-1] / SAMPLE_RATE - seconds))
    return Excerpt(index, start, seconds, typical)
