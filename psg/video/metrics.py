"""The field's measures of a summary, over whole shots."""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

BENCHMARK_SHARE = 0.15


def best_summary(scores: NDArray[np.float64], durations: NDArray[np.int64]) -> NDArray[np.bool_]:
    """The shots of highest total score within 15% of the frames: an exact 0/1 knapsack."""
    room = int(BENCHMARK_SHARE * durations.sum())
    best = np.zeros(room + 1)
    taken = np.zeros((len(scores), room + 1), bool)
    for shot, (score, length) in enumerate(zip(scores, durations, strict=True)):
        if length <= room:
            with_shot = best[: room + 1 - length] + score
            taken[shot, length:] = with_shot > best[length:]
            best[length:] = np.maximum(with_shot, best[length:])
    chosen = np.zeros(len(scores), bool)
    for shot in reversed(range(len(scores))):
        if taken[shot, room]:
            chosen[shot] = True
            room -= durations[shot]
    return chosen


def f_scores(
    chosen: NDArray[np.bool_], references: NDArray[np.float64], durations: NDArray[np.int64]
) -> NDArray[np.float64]:
    """One per reference: the harmonic mean of precision and recall, counted in frames."""
    shared = references @ (chosen * durations)
    return np.asarray(2 * shared / np.maximum(chosen @ durations + references @ durations, 1))


def rank_correlations(scores: NDArray[np.float64], annotated: NDArray[np.float64]) -> tuple[float, float]:
    """Kendall's tau-b and Spearman's rho. Scores that are all equal rank nothing, and get 0."""
    if np.ptp(scores) == 0 or np.ptp(annotated) == 0:
        return 0.0, 0.0
    ranks = stats.rankdata([scores, annotated], axis=1)
    return float(stats.kendalltau(scores, annotated).statistic), float(np.corrcoef(ranks)[0, 1])


def coverage(chosen: NDArray[np.bool_], shot_features: NDArray[np.float32]) -> float:
    """Needs no labels: the mean cosine between each shot and the chosen shot most like it."""
    directions = shot_features / np.linalg.norm(shot_features, axis=1, keepdims=True).clip(min=1e-12)
    return float((directions @ directions[chosen].T).max(axis=1, initial=0).mean())
