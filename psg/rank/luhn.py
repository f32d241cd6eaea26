"""Luhn (1958): a sentence is important where the paper's frequent words crowd together in it."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import chain

SIGNIFICANT_WORDS = 40
WIDEST_GAP = 4


def significant_stems(sentences: Iterable[Sequence[str]]) -> frozenset[str]:
    """Stop words are empty strings."""
    counts = Counter(chain.from_iterable(sentences))
    del counts[""]
    return frozenset(stem for stem, count in counts.most_common(SIGNIFICANT_WORDS) if count > 1)


def luhn(stems: Sequence[str], significant: Set[str]) -> float:
    """The best cluster's significant words, squared, over its length."""
    best, start, last, count = 0.0, 0, 0, 0
    for at in [at for at, stem in enumerate(stems) if stem in significant]:
        if not count or at - last > WIDEST_GAP + 1:
            start, count = at, 0
        last, count = at, count + 1
        best = max(best, count * count / (last - start + 1))
    return best
