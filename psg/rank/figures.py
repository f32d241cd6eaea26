"""Figures and tables, ranked on caption–abstract overlap plus named evidence."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import log, log1p, sqrt

from psg.rank.evidence import Features, Weights, explained, score, share
from psg.rank.overlap import overlap
from psg.stopwords import word_set
from psg.structure.captions import LABEL
from psg.structure.paper import Captioned, Paper
from psg.structure.sections import EVALUATION
from psg.summary import Evidence
from psg.words import content_stems, words_of

CAPTION_CUES = {
    "overview": word_set("overview overall framework pipeline flowchart workflow aperçu übersicht graphical"),
    "architecture": word_set("architecture network structure module diagram schematic scheme system schéma model"),
    "ours": word_set("our proposed we ours propose notre"),
    "illustration": word_set("illustration illustrating illustrative concept conceptual idea motivation"),
    "example": word_set("example examples sample samples exemple exemples beispiel visualization qualitative images"),
    "result": word_set(
        "results result performance accuracy comparison comparisons curves curve error errors rate versus vs effect "
        "effects scores mean average survival résultats ergebnisse compared precision efficacy activity levels"
    ),
    "detail": word_set("ablation failure parameter parameters varying sensitivity distribution histogram block"),
}
TABLE_CUES = {
    "result": (CAPTION_CUES["result"] | word_set("outcomes outcome evaluation benchmark test"), 1.5),
    "against others": (word_set("comparison comparisons compared art sota baselines previous existing main"), 0.8),
    "detail": (word_set("ablation varying sensitivity variants impact different"), -0.9),
    "set-up": (
        word_set(
            "statistics hyperparameters parameters settings notation notations characteristics examples example "
            "primers list configuration"
        ),
        -1.5,
    ),
}
MENTION = re.compile(r"\b(?:Fig|fig|Tab|tab|Abb|Рис|рис)\w*\.? ?\(?[\dIVXS]")
NO_ABSTRACT_SENTENCES = 12


@dataclass(frozen=True)
class Ranked:
    item: Captioned
    role: str
    score: float
    evidence: Evidence


def _mentions(paper: Paper) -> dict[tuple[str, str], list[str]]:
    """For each float, the sections of the sentences that cite it."""
    sections = defaultdict(list)
    for sentence in paper.sentences:
        for mention in MENTION.finditer(sentence.text):
            if label := LABEL.match(sentence.text, mention.start()):
                sections["figure" if label["figure"] else "table", label["number"]].append(sentence.section)
    return sections


def gist(paper: Paper) -> frozenset[str]:
    """The abstract's words; without one, those of the title and the introduction."""
    opening = [paper.title, *(sentence.text for sentence in paper.sentences[:NO_ABSTRACT_SENTENCES])]
    return content_stems(" ".join(paper.abstract_sentences or opening), paper.language)


def of_kind(paper: Paper, kind: str) -> list[Captioned]:
    return [item for item in paper.floats if item.caption.kind == kind]


def figure_features(paper: Paper) -> list[Features]:
    figures = of_kind(paper, "figure")
    abstract, title = gist(paper), content_stems(paper.title, paper.language)
    stems = [content_stems(figure.text, paper.language) for figure in figures]
    spread = Counter(stem for own in stems for stem in own)
    mentions = _mentions(paper)
    rows: list[Features] = []
    for index, (figure, own) in enumerate(zip(figures, stems, strict=True)):
        words = words_of(figure.text)
        opening = frozenset(words_of(figure.text.partition(". ")[0])[:14])
        cited = mentions.get(("figure", figure.caption.number), [])
        labels = figure.word_labels + figure.number_labels
        rare = sum(log(1 + len(figures) / spread[stem]) for stem in sorted(own & abstract))
        features = {
            "overlap with the abstract": log1p(overlap(own, abstract)),
            "weighted overlap": rare / sqrt(len(own) + 5) / 2,
            "overlap with the title": share(own, title),
            "first figure": index == 0,
            "second figure": index == 1,
            "position": log1p(index),
            "on the front page": figure.caption.page.number == paper.first_page,
            "page": log1p(figure.caption.page.number - paper.first_page),
            "top of its page": figure.top < 0.15,
            "full width": figure.width > 0.6,
            "size": sqrt(figure.width * figure.height) * 2,
            "flat shape": figure.height < 0.08,
            "caption length": log1p(len(words)) / 2,
            "pictures on its page": log1p(min(figure.page_images, 20)) / 2,
            "plot": figure.number_labels > 5 and figure.number_labels > 0.3 * labels,
            "labelled diagram": figure.word_labels > 5 and figure.number_labels < 0.3 * labels,
            "times cited": log1p(len(cited)),
            "cited in the introduction": "introduction" in cited,
            "cited in the method": "method" in cited,
            "cited in the evaluation": any(section in EVALUATION for section in cited),
            "says we or our": not CAPTION_CUES["ours"].isdisjoint(words),
        }
        features |= {f"cue: {name}": not opening.isdisjoint(cue) for name, cue in CAPTION_CUES.items()}
        features["first overview"] = features["cue: overview"] and not any(row["cue: overview"] for row in rows)
        features["first that the method cites"] = "method" in cited and not any(
            row["cited in the method"] for row in rows
        )
        features["among the first three"] = index < 3
        rows.append({name: float(value) for name, value in features.items()})
    return rows


def _role(features: Features) -> str:
    if features["cue: overview"]:
        return "overview"
    if features["cue: result"] or (features["plot"] and not features["cue: architecture"]):
        return "result"
    if features["cue: example"]:
        return "example"
    return "result" if features["cited in the evaluation"] and not features["cited in the method"] else "overview"


def _best_first(ranked: list[Ranked]) -> list[Ranked]:
    return sorted(ranked, key=lambda entry: (entry.item.caption.is_supplement, -entry.score))


def rank_figures(paper: Paper, weights: Weights | None) -> list[Ranked]:
    """With no weights, by plain overlap."""
    abstract = gist(paper)
    ranked = []
    for figure, features in zip(of_kind(paper, "figure"), figure_features(paper), strict=True):
        role = _role(features)
        if weights is None:
            features = {"words shared with the abstract": overlap(content_stems(figure.text, paper.language), abstract)}
        used = dict.fromkeys(features, 1.0) if weights is None else weights
        ranked.append(Ranked(figure, role, score(features, used), explained(features, used)))
    return _best_first(ranked)


def rank_tables(paper: Paper) -> list[Ranked]:
    """No labels say which table is the main one, so these weights are set, not fitted."""
    weights = {f"cue: {name}": weight for name, (_, weight) in TABLE_CUES.items()}
    weights |= {"cited in the evaluation": 0.8, "overlap with the abstract": 0.3, "position": -0.6}
    abstract, mentions = gist(paper), _mentions(paper)
    ranked = []
    for index, table in enumerate(of_kind(paper, "table")):
        words = frozenset(words_of(table.text)[:25])
        cited = mentions.get(("table", table.caption.number), [])
        features = {f"cue: {name}": float(not words.isdisjoint(cue)) for name, (cue, _) in TABLE_CUES.items()}
        features |= {
            "cited in the evaluation": float("results" in cited or "experiments" in cited),
            "overlap with the abstract": log1p(overlap(content_stems(table.text, paper.language), abstract)),
            "position": log1p(index),
        }
        is_result = features["cue: result"] or (features["cited in the evaluation"] and not features["cue: set-up"])
        ranked.append(
            Ranked(table, "result" if is_result else "example", score(features, weights), explained(features, weights))
        )
    return _best_first(ranked)
