"""How much one shot adds for a viewer who has seen another."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from psg.video.features import Samples, changed_pixels
from psg.video.shots import STILL_PIXELS, palettes

NEW_SCENE_DISTANCE = 0.8  # the squared distance, in features and colours, from which a shot is wholly new
NEW_SLIDE_PIXELS = 0.015  # the share of steady pixels that must differ on a new slide
NEW_SLIDE = 0.6  # worth less than a new scene, since a change of light moves pixels too
STEADY_SAMPLES = 0.9  # a pixel is steady if this share of the shot's samples show its usual colour
PROBES = 16  # samples looked at in each shot
CUT_JUMP = 3.0  # a cut changes the colours this many times more than the steps around it
CUT_CONTEXT = 3  # steps on each side
SAME_TAKE = 0.4  # what is left of the difference between shots that no cut separates


class Likeness:
    def __init__(self, samples: Samples, shots: Sequence[range]) -> None:
        means = np.stack([samples.features[shot.start : shot.stop].mean(axis=0) for shot in shots])
        self.directions = means / np.linalg.norm(means, axis=1, keepdims=True).clip(min=1e-12)
        looks = [_usual_look(samples.thumbnails[shot.start : shot.stop]) for shot in shots]
        self.pictures = np.stack([picture for picture, _ in looks])
        self._palettes = palettes(self.pictures)
        self._steady = np.stack([steady for _, steady in looks])
        self._takes = np.cumsum([0, *(_is_cut(samples.thumbnails, shot.start) for shot in shots[1:])])

    def differences(self, seen: int) -> NDArray[np.float64]:
        """Of every shot from shot `seen`: 0 for a repeat, 1 for something wholly new."""
        colour_distances = np.square(self._palettes - self._palettes[seen]).sum(axis=1)
        as_scenes = (2 - 2 * self.directions @ self.directions[seen] + colour_distances) / NEW_SCENE_DISTANCE
        # Features cannot tell two slides of one template apart. Pixels can, once those that move are left out.
        steady = self._steady & self._steady[seen]
        changed = changed_pixels(self.pictures, self.pictures[seen]) & steady
        as_slides = changed.mean(axis=1) / NEW_SLIDE_PIXELS * (steady.mean(axis=1) >= STILL_PIXELS)
        differences = np.maximum(as_scenes.clip(0, 1), NEW_SLIDE * as_slides.clip(0, 1))
        return np.where(self._takes == self._takes[seen], SAME_TAKE * differences, differences)


def _usual_look(thumbnails: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    probes = thumbnails[:: -(-len(thumbnails) // PROBES)]
    usual = np.median(probes, axis=0).astype(np.uint8)
    return usual, changed_pixels(probes, usual).mean(axis=0) <= 1 - STEADY_SAMPLES


def _is_cut(thumbnails: NDArray[np.uint8], start: int) -> bool:
    """Segmentation also divides a long pan, where the whole picture keeps moving and its colours never jump."""
    first = max(0, start - 1 - CUT_CONTEXT)
    around = thumbnails[first : start + 1 + CUT_CONTEXT]
    steps = np.linalg.norm(np.diff(palettes(around), axis=0), axis=1)
    still = np.median(1 - changed_pixels(around[1:], around[:-1]).mean(axis=1)) >= STILL_PIXELS
    return bool(still or steps[start - 1 - first] > CUT_JUMP * np.median(steps))
