"""The published choice of figure: the caption that shares the most words with the abstract."""

from collections.abc import Set


def overlap(caption: Set[str], abstract: Set[str]) -> int:
    return len(caption & abstract)
