"""Kernel temporal segmentation: where one shot ends and the next begins."""

import itertools

import numpy as np
import ruptures
from numpy.typing import NDArray

from psg.video.features import PIXEL_NOISE, Samples, changed_pixels

SHORTEST_SHOT = 2  # samples
SHOT_PENALTY = 0.6  # in squared distances between unit feature vectors
PALETTE_UNIT = 80  # of 255: a shift of all colours by this much counts as a distance of 1
QUANTILES = slice(144, None, 288)  # eight, evenly through a thumbnail's sorted pixels
SLIDE_PENALTY = 25 * (3 * PIXEL_NOISE) ** 2  # in squared pixel values: about one word appearing
MOTION_PENALTY = 8  # times the usual squared change from one sample to the next
STEADY_STEPS = 0.75  # a pixel is steady if it keeps its colour over this share of steps
STILL_PIXELS = 0.6  # a picture is still if this share of it is steady, which leaves room for the speaker
PROJECTED_SIZE = 96
PROJECTION_BLOCK = 256  # samples; an hour of thumbnails as floats would take 200 MB


def find_shots(samples: Samples) -> tuple[range, ...]:
    """Each shot as a range of samples. Together they cover the video in order."""
    shots = _segment(np.hstack([_project(samples.features), palettes(samples.thumbnails)]), SHOT_PENALTY)
    return tuple(
        shot[slide.start : slide.stop]
        for shot in shots
        for slide in _slides(samples.thumbnails[shot.start : shot.stop])
    )


def palettes(thumbnails: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Quantiles of each colour. They jump at a cut between scenes of one kind, which the features barely notice."""
    quantiles = np.stack([np.sort(thumbnail, axis=0, kind="stable")[QUANTILES].ravel() for thumbnail in thumbnails])
    return np.asarray(quantiles / (PALETTE_UNIT * quantiles.shape[1] ** 0.5), np.float32)


def _slides(thumbnails: NDArray[np.uint8]) -> list[range]:
    """Slides of one template look alike to an image classifier, so a still shot is segmented again on its pixels."""
    whole = [range(len(thumbnails))]
    if len(thumbnails) < 2 * SHORTEST_SHOT:
        return whole
    changes = sum(changed_pixels(*pair).astype(np.int32) for pair in itertools.pairwise(thumbnails))
    steady = np.asarray(changes) <= max(1, (1 - STEADY_STEPS) * len(thumbnails))
    if steady.mean() < STILL_PIXELS:
        return whole
    signal = _project(thumbnails[:, steady].reshape(len(thumbnails), -1))
    motion = np.median(np.square(np.diff(signal, axis=0)).sum(axis=1))
    signal[[0, -1]] = signal[[1, -2]]  # at the ends, something passing by looks like a change that lasts
    return _segment(signal, SLIDE_PENALTY + MOTION_PENALTY * float(motion))


def _segment(signal: NDArray[np.float32], penalty: float) -> list[range]:
    if len(signal) < 2 * SHORTEST_SHOT:
        return [range(len(signal))]
    ends = ruptures.KernelCPD("linear", min_size=SHORTEST_SHOT).fit_predict(signal - signal.mean(axis=0), pen=penalty)
    return [range(start, stop) for start, stop in itertools.pairwise([0, *map(int, ends)])]


def _project(rows: NDArray[np.float32] | NDArray[np.uint8]) -> NDArray[np.float32]:
    """A fixed random projection keeps distances, and makes a long shot's quadratic search affordable."""
    signs = np.random.default_rng(0).integers(2, size=(rows.shape[1], PROJECTED_SIZE), dtype=np.int8) * 2 - 1
    basis = signs.astype(np.float32) / PROJECTED_SIZE**0.5
    return np.concatenate([rows[at : at + PROJECTION_BLOCK] @ basis for at in range(0, len(rows), PROJECTION_BLOCK)])
