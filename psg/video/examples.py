"""A video cut into shots, with what people thought of each: the input of training and evaluation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Labels:
    scores: NDArray[np.float64]  # (shots,): the annotators' mean
    annotator_scores: NDArray[np.float64]  # (annotators, shots)
    references: NDArray[np.float64]  # (annotators, shots): the share of each shot in that annotator's summary


@dataclass(frozen=True)
class Example:
    name: str
    shots: tuple[NDArray[np.float32], ...]  # each (frames, features)
    durations: NDArray[np.int64]  # (shots,), in frames
    labels: Labels | None

    @property
    def feature_size(self) -> int:
        return int(self.shots[0].shape[1])
