"""A score is a weighted sum of named evidence."""

from collections.abc import Mapping

from psg.summary import Evidence

Features = dict[str, float]
Weights = Mapping[str, float]

WORD = "word "  # the prefix of features that are single stems


def score(features: Features, weights: Weights) -> float:
    return sum(value * weights.get(name, 0) for name, value in features.items() if value)


def explained(features: Features, weights: Weights) -> Evidence:
    shares = ((name, round(value * weights.get(name, 0), 2)) for name, value in features.items())
    return tuple(sorted((share for share in shares if share[1]), key=lambda share: (-abs(share[1]), share[0])))


def share(part: frozenset[str], whole: frozenset[str]) -> float:
    """How much of `whole` is in `part`."""
    return len(part & whole) / len(whole) if whole else 0.0
