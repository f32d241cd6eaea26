"""Weights for the rankers' evidence, from labelled papers."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import numpy as np

from psg.rank.evidence import WORD, Features
from psg.rank.figures import figure_features, of_kind
from psg.rank.sentence_evidence import candidates, with_words
from psg.rank.takeaway import takeaway_features
from psg.structure.paper import Paper
from psg.words import letters

SAME_SENTENCE = 0.85
WORD_IN_PAPERS = 0.12  # rarer words would fit the labelled papers' topics
PENALTIES = {"figure": 15.0, "sentence": 1.0, "word": 6.0, "takeaway": 8.0}
NEWTON_STEPS, ADAM_STEPS = 8, 200


@dataclass(frozen=True, eq=False)
class Case:
    paper: Paper
    label: Any
    group: str


def _matrix(rows: list[Features], names: list[str]) -> np.ndarray:
    columns = {name: index for index, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), np.float32)
    for index, row in enumerate(rows):
        for name in row.keys() & columns.keys():
            matrix[index, columns[name]] = row[name]
    return matrix


def _named(names: list[str], weights: np.ndarray, least: float = 0) -> dict[str, float]:
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True) if abs(weight) > least}


def fit_figures(cases: list[Case]) -> dict[str, float]:
    """A softmax over each paper's figures. A large site counts for less, paper by paper, than a small one."""
    sizes = Counter(case.group for case in cases)
    choices = []
    for case in cases:
        numbers = [figure.caption.number for figure in of_kind(case.paper, "figure")]
        if case.label["number"] in numbers:
            choices.append(
                (
                    figure_features(case.paper),
                    numbers.index(case.label["number"]),
                    min(1, 3.5 / sizes[case.group] ** 0.5),
                )
            )
    names = list(choices[0][0][0])
    papers = [(_matrix(rows, names), chosen, weight) for rows, chosen, weight in choices]
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        gradient, hessian = PENALTIES["figure"] * weights, PENALTIES["figure"] * np.eye(len(names))
        for matrix, chosen, weight in papers:
            odds = np.exp(matrix @ weights)
            chances = odds / odds.sum()
            centred = matrix - chances @ matrix
            gradient -= weight * centred[chosen]
            hessian += weight * (centred.T * chances) @ centred
        weights -= np.linalg.solve(hessian, gradient)
    return _named(names, weights)


def matcher(marked: list[str]) -> Callable[[str], bool]:
    wanted = [letters(text) for text in marked]

    def is_marked(text: str) -> bool:
        own = letters(text)
        near = (other for other in wanted if len(own) > 30 and (own[5:25] in other or own[-25:-5] in other))
        return own in wanted or any(
            SequenceMatcher(None, own, other, autojunk=False).ratio() >= SAME_SENTENCE for other in near
        )

    return is_marked


@cache
def _marked_rows(case: Case) -> tuple[list[Features], list[bool]]:
    is_marked, pool = matcher(case.label), list(candidates(case.paper))
    return [with_words(candidate) for candidate in pool], [is_marked(candidate.sentence.text) for candidate in pool]


def fit_sentences(cases: list[Case]) -> dict[str, float]:
    """Logistic regression on whether readers marked a sentence."""
    rows, marks, spread = [], [], Counter[str]()
    for case in cases:
        own, own_marks = _marked_rows(case)
        spread.update({name for row in own for name in row})
        rows += own
        marks += own_marks
    names = sorted(
        name for name, count in spread.items() if not name.startswith(WORD) or count >= WORD_IN_PAPERS * len(cases)
    )
    columns = {name: index for index, name in enumerate(names)}
    cells = [
        (at, columns[name], value)
        for at, row in enumerate(rows)
        for name, value in row.items()
        if value and name in columns
    ]
    at, column, value = (np.array(part) for part in zip(*cells, strict=True))
    penalty = np.array([PENALTIES["word" if name.startswith(WORD) else "sentence"] for name in names])
    # Adam, on the sparse cells: the matrix is too wide for Newton's method.
    weights, pace, spread_of_pace = np.zeros((3, len(names)))
    marked = np.array(marks)
    for step in range(1, ADAM_STEPS + 1):
        errors = 1 / (1 + np.exp(-np.bincount(at, weights[column] * value, len(rows)))) - marked
        gradient = np.bincount(column, errors[at] * value, len(names)) + penalty * weights
        pace, spread_of_pace = 0.9 * pace + 0.1 * gradient, 0.95 * spread_of_pace + 0.05 * gradient**2
        weights = weights - 0.15 * (1 - step / ADAM_STEPS) * pace / (np.sqrt(spread_of_pace) + 1e-6)
    return _named(names, weights, least=0.05)


def rouge(text: str, references: list[str]) -> float:
    own, *others = (Counter(re.findall(r"[^\W_]+", each.casefold())) for each in (text, *references))
    return max(2 * (own & other).total() / (own.total() + other.total()) for other in others)


def fit_takeaway(cases: list[Case]) -> dict[str, float]:
    """Ridge regression on a sentence's word overlap with the authors' own, against the paper's other sentences."""
    usable = [case for case in cases if case.paper.abstract_sentences]
    names = list(takeaway_features(usable[0].paper)[0])
    matrices = [_matrix(takeaway_features(case.paper), names) for case in usable]
    overlaps = [np.array([rouge(text, case.label) for text in case.paper.abstract_sentences]) for case in usable]
    matrix = np.vstack([part - part.mean(axis=0) for part in matrices])
    target = np.concatenate([part - part.mean() for part in overlaps])
    return _named(
        names, np.linalg.solve(matrix.T @ matrix + PENALTIES["takeaway"] * np.eye(len(names)), matrix.T @ target)
    )
