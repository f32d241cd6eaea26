"""The one sentence of the abstract that stands for the paper."""

import re
from math import log1p

from psg.rank.evidence import Features, Weights, explained, score, share
from psg.rank.luhn import luhn, significant_stems
from psg.rank.sentence_evidence import CUES, THIS_PAPER
from psg.rank.standalone import LEANS_ON_THE_LAST
from psg.structure.paper import Paper
from psg.summary import Evidence
from psg.words import content_stems, stems_of, words_of

CONCLUSION = re.compile(
    r"(?:Conclusions?|Interpretation)(?:/\w+| and \w+)?\b[:.]? (?=(?-i:[A-Z]))|In (?:conclusion|summary)\b", re.I
)
# A structured abstract names its own takeaway. The labelled papers have none, so this weight is set, not fitted.
STATED_CONCLUSION = {"labelled as the conclusion": 0.3}


def takeaway_features(paper: Paper) -> list[Features]:
    words = [words_of(text) for text in paper.abstract_sentences]
    stems = [stems_of(own, paper.language) for own in words]
    significant, title = significant_stems(stems), content_stems(paper.title, paper.language)
    rows: list[Features] = []
    for index, text in enumerate(paper.abstract_sentences):
        features = {f"cue: {name}": not cue.isdisjoint(words[index]) for name, cue in CUES.items()}
        proposes = bool(features["cue: we"] and features["cue: proposal"]) or THIS_PAPER.search(text) is not None
        more = {
            "Luhn": log1p(luhn(stems[index], significant)),
            "likeness to the title": share(frozenset(stems[index]), title),
            "first sentence": index == 0,
            "last sentence": index == len(words) - 1,
            "position": index / len(words),
            "length": min(len(words[index]), 40) / 30,
            "short": len(words[index]) < 10,
            "we propose": proposes,
            "the proposal": proposes and not any(row["we propose"] for row in rows),
            "leans on the last": LEANS_ON_THE_LAST.match(text) is not None,
            "labelled as the conclusion": CONCLUSION.match(text) is not None,
        }
        rows.append({name: float(value) for name, value in (features | more).items()})
    return rows


def choose_takeaway(paper: Paper, weights: Weights | None) -> tuple[str, Evidence] | None:
    """With no weights, by Luhn alone."""
    used = {"Luhn": 1.0} if weights is None else {**weights, **STATED_CONCLUSION}
    rows = list(zip(paper.abstract_sentences, takeaway_features(paper), strict=True))
    if not rows:
        return None
    text, features = max(rows, key=lambda row: score(row[1], used))
    return text, explained(features, used)
