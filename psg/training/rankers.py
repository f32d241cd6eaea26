"""Fit the rankers on a manifest's labels, and cross-validate them by repository.

python -m psg.training.rankers MANIFEST.jsonl PAPERS -o weights/rankers.json
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from psg.errors import PsgError
from psg.outputs import json_bytes, write_outputs
from psg.pdf.document import open_pdf
from psg.rank.evidence import Weights
from psg.rank.figures import of_kind, rank_figures
from psg.rank.sentences import SENTENCES, choose_sentences, plain_sentences
from psg.rank.takeaway import choose_takeaway
from psg.reader import Reader
from psg.structure.paper import Paper
from psg.textfile import read_json_lines
from psg.training.fitting import (
    Case,
    fit_figures,
    fit_sentences,
    fit_takeaway,
    matcher,
    rouge,
)
from psg.workers import run_each

FOLDS = 5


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
    is_marked = matcher(case.label)
    for method, chosen in (("", choose_sentences(case.paper, weights)), (", plain", plain_sentences(case.paper))):
        yield f"sentence_precision{method}", sum(is_marked(sentence.text) for sentence in chosen) / SENTENCES


def judge_takeaway(case: Case, weights: Weights) -> Iterator[tuple[str, float]]:
    for method, used in (("", weights), (", plain", None), (", first sentence", {})):
        chosen = choose_takeaway(case.paper, used)
        yield f"takeaway_rouge1{method}", rouge(chosen[0] if chosen else "", case.label)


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
        return Reader(pdf, for_summary=True).paper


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
