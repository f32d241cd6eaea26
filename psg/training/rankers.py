"""Fitting the rankers' weights on a manifest's labels, cross-validated by repository.

python -m psg.training.rankers MANIFEST.jsonl PAPERS -o weights/rankers.json
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from psg.errors import PsgError
from psg.outputs import json_bytes, write_outputs
from psg.pdf.document import open_pdf
from psg.rank.evidence import WORD, Features, Weights
from psg.rank.figures import figure_features, of_kind, rank_figures
from psg.rank.sentences import SENTENCES, candidates, choose_sentences, plain_sentences, with_words
from psg.rank.takeaway import choose_takeaway, takeaway_features
from psg.reader import Reader
from psg.structure.paper import Paper
from psg.textfile import read_json_lines
from psg.words import letters
from psg.workers import run_each

FOLDS = 5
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


def _matcher(marked: list[str]) -> Callable[[str], bool]:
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
    is_marked, pool = _matcher(case.label), list(candidates(case.paper))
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


def _rouge(text: str, references: list[str]) -> float:
    own, *others = (Counter(re.findall(r"[^\W_]+", each.casefold())) for each in (text, *references))
    return max(2 * (own & other).total() / (own.total() + other.total()) for other in others)


def fit_takeaway(cases: list[Case]) -> dict[str, float]:
    """Ridge regression on a sentence's word overlap with the authors' own, against the paper's other sentences."""
    usable = [case for case in cases if case.paper.abstract_sentences]
    names = list(takeaway_features(usable[0].paper)[0])
    matrices = [_matrix(takeaway_features(case.paper), names) for case in usable]
    overlaps = [np.array([_rouge(text, case.label) for text in case.paper.abstract_sentences]) for case in usable]
    matrix = np.vstack([part - part.mean(axis=0) for part in matrices])
    target = np.concatenate([part - part.mean() for part in overlaps])
    return _named(
        names, np.linalg.solve(matrix.T @ matrix + PENALTIES["takeaway"] * np.eye(len(names)), matrix.T @ target)
    )


def judge_figures(case: Case, weights: Weights) -> Iterator[tuple[str, float]]:
    orders = {
        "": [entry.item for entry in rank_figures(case.paper, weights)],
        ", plain": [entry.item for entry in rank_figures(case.paper, None)],
        ", in printed order": of_kind(case.paper, "figure"),
    }
    for method, order in orders.items():
        for top in (1, 3):
            yield f"figure_top{top}{method}", case.label["number"] in [item.caption.number for item in order[:top]]


def judge_sentences(case: Case, weights: Weights) -> Iterator[tuple[str, float]]:
    is_marked = _matcher(case.label)
    for method, chosen in (("", choose_sentences(case.paper, weights)), (", plain", plain_sentences(case.paper))):
        yield f"sentence_precision{method}", sum(is_marked(sentence.text) for sentence in chosen) / SENTENCES


def judge_takeaway(case: Case, weights: Weights) -> Iterator[tuple[str, float]]:
    for method, used in (("", weights), (", plain", None), (", first sentence", {})):
        chosen = choose_takeaway(case.paper, used)
        yield f"takeaway_rouge1{method}", _rouge(chosen[0] if chosen else "", case.label)


RANKERS = {
    "figure": ("key_figure", fit_figures, judge_figures),
    "sentence": ("key_sentences", fit_sentences, judge_sentences),
    "takeaway": ("takeaways", fit_takeaway, judge_takeaway),
}


def _folds(cases: list[Case]) -> list[list[Case]]:
    """Whole groups, the largest first, each to the fold that is smallest so far."""
    folds: list[list[Case]] = [[] for _ in range(FOLDS)]
    for group, _ in Counter(case.group for case in cases).most_common():
        min(folds, key=len).extend(case for case in cases if case.group == group)
    return folds


def _cases(rows: list[dict[str, Any]], papers: dict[str, Paper], label: str) -> list[Case]:
    """Grouped by repository. Labels from fewer repositories than folds are grouped by folder, or else by paper."""
    rows = [row for row in rows if label in row and row["id"] in papers]
    groupings = (
        [row["repo"] for row in rows],
        [row["path"].split("/")[0] for row in rows],
        [row["id"] for row in rows],
    )
    groups = next(groups for groups in groupings if len(set(groups)) >= FOLDS)
    return [Case(papers[row["id"]], row[label], group) for row, group in zip(rows, groups, strict=True)]


def fit_rankers(rows: list[dict[str, Any]], papers: dict[str, Paper]) -> dict[str, Any]:
    weights, scores = {}, {}
    for name, (label, fit, judge) in RANKERS.items():
        cases = _cases(rows, papers, label)
        folds, values = _folds(cases), dict[str, list[float]]()
        for fold in folds:
            fitted = fit([case for other in folds if other is not fold for case in other])
            for measure, value in (pair for case in fold for pair in judge(case, fitted)):
                values.setdefault(measure, []).append(value)
        scores[name] = {"papers": len(cases)} | {measure: round(mean(each), 3) for measure, each in values.items()}
        weights[name] = fit(cases)
    return {"schema": 1, "cross_validation": scores, "weights": weights}


def read_paper(path: Path) -> Paper:
    with open_pdf(path) as pdf:
        return Reader(pdf, skim=True).paper


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("-o", dest="output", type=Path, required=True)
    arguments = parser.parse_args()
    rows = [
        row for _, row in read_json_lines(arguments.manifest) if any(label in row for label, *_ in RANKERS.values())
    ]
    outcomes = run_each(read_paper, [arguments.papers / f"{row['id']}.pdf" for row in rows])
    card = fit_rankers(rows, {path.stem: paper for path, paper in outcomes if not isinstance(paper, PsgError)})
    write_outputs({arguments.output: json_bytes(card)})
    print(json_bytes(card["cross_validation"]).decode())


if __name__ == "__main__":
    main()
