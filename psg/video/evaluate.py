"""Measure a generator beside chance and beside the annotators themselves."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from psg.errors import InputError
from psg.video.design import Recipe
from psg.video.examples import Example, Labels
from psg.video.metrics import best_summary, coverage, f_scores, rank_correlations
from psg.video.network import Generator
from psg.video.train import train

SPLITS = 5
RANDOM_DRAWS = 50
KNOWN_COLLECTIONS = ("SumMe", "TVSum")


@dataclass(frozen=True)
class Measures:
    """All but coverage need labels."""

    coverage: float
    f_mean: float | None = None
    f_best: float | None = None
    tau: float | None = None
    rho: float | None = None


def evaluate(examples: Sequence[Example], model: Generator | Recipe) -> dict[str, dict[str, Measures]]:
    """By collection, the levels of the model, chance and people. A recipe is cross-validated in each collection."""
    return {
        name: {
            "model": mean(cross_validate(members, model) if isinstance(model, Recipe) else measure_all(members, model)),
            **baselines(members),
        }
        for name, members in collections(examples).items()
    }


def collections(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """SumMe and TVSum differ too much to share one figure. They are known by their files' names."""
    groups: dict[str, list[Example]] = {}
    for example in examples:
        name = next((name for name in KNOWN_COLLECTIONS if name.lower() in example.name.lower()), "videos")
        groups.setdefault(name, []).append(example)
    return groups


def cross_validate(examples: Sequence[Example], recipe: Recipe) -> list[Measures]:
    """Five seeded 80/20 splits that test each video once, so that chance and people are measured on the same videos."""
    if len(examples) < SPLITS:
        raise InputError(f"{SPLITS} splits need at least {SPLITS} videos; to measure a trained model, give --weights")
    order = np.random.default_rng(recipe.seed).permutation(len(examples))
    measures: dict[int, Measures] = {}
    for split, tested in enumerate(np.array_split(order, SPLITS)):
        rest = [examples[index] for index in order if index not in tested]
        generator = train(rest, replace(recipe, seed=recipe.seed * SPLITS + split))
        measures.update(zip(tested, measure_all([examples[index] for index in tested], generator), strict=True))
    return [measures[index] for index in sorted(measures)]


def measure_all(examples: Sequence[Example], generator: Generator) -> list[Measures]:
    for example in examples:
        if example.feature_size != generator.feature_size:
            sizes = f"{example.feature_size} features, but the weights take {generator.feature_size}"
            raise InputError(f"{example.name}: has {sizes}")
    return [_measure(generator.score(example.shots), example, example.labels) for example in examples]


def baselines(examples: Sequence[Example]) -> dict[str, Measures]:
    random = np.random.default_rng(0)
    draws = ((random.random(len(example.shots)), example) for example in examples for _ in range(RANDOM_DRAWS))
    levels = {
        "random": mean(_measure(scores, example, example.labels) for scores, example in draws),
        # Equal scores fill the knapsack with the shortest shots, which alone can earn a high F-score.
        "equal": mean(_measure(np.ones(len(example.shots)), example, example.labels) for example in examples),
    }
    people = [mean(measures) for example in examples if (measures := _each_annotator(example))]
    return {**levels, "human": mean(people)} if people else levels


def mean(measures: Iterable[Measures]) -> Measures:
    coverages, *columns = zip(*map(astuple, measures), strict=True)
    known = [[value for value in column if value is not None] for column in columns]
    return Measures(float(np.mean(coverages)), *(float(np.mean(values)) if values else None for values in known))


def _each_annotator(example: Example) -> list[Measures]:
    """Each annotator's scores as the prediction, judged by the others."""
    if example.labels is None or len(example.labels.references) < 2:
        return []
    measures = []
    for index, scores in enumerate(example.labels.annotator_scores):
        others = np.delete(example.labels.annotator_scores, index, axis=0)
        judges = Labels(others.mean(axis=0), others, np.delete(example.labels.references, index, axis=0))
        measures.append(_measure(scores, example, judges))
    return measures


def _measure(scores: NDArray[np.float64], example: Example, labels: Labels | None) -> Measures:
    chosen = best_summary(scores, example.durations)
    covered = coverage(chosen, np.stack([frames.mean(axis=0) for frames in example.shots]))
    if labels is None:
        return Measures(covered)
    overlaps = f_scores(chosen, labels.references, example.durations)
    return Measures(covered, float(overlaps.mean()), float(overlaps.max()), *rank_correlations(scores, labels.scores))
