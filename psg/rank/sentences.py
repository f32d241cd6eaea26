"""Body sentences, ranked on Luhn plus named evidence, and chosen by role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import log1p

from psg.rank.evidence import WORD, Features, Weights, cues, explained, score, share
from psg.rank.figures import gist
from psg.rank.luhn import luhn, significant_stems
from psg.rank.standalone import is_clean, stands_alone
from psg.structure.paper import Paper
from psg.structure.sections import EVALUATION
from psg.structure.sentences import BodySentence
from psg.summary import ROLES, Sentence
from psg.words import content_stems, stems_of, words_of

SENTENCES = 6
QUOTA = {"problem": (1, 1), "approach": (2, 3), "results": (2, 3)}  # wanted, at most
REPEATS = 0.72  # share of a sentence's words that another has too
CUES = {
    "we": cues("we our ours nous notre nos wir unser unsere мы nuestro"),
    "proposal": cues(
        "propose proposes proposed present presents introduce introduces develop developed design designed devise "
        "novel contribution contributions describe aim aimed aims objective purpose goal investigate investigated "
        "proposons présentons décrivons objectif предлагаем предложен 提出 提案"
    ),
    "difficulty": cues(
        "however challenge challenges challenging difficult difficulty lack lacks limited limitation limitations "
        "unfortunately remains remain unclear unknown fail fails suffer suffers problem problems costly expensive hard "
        "despite poorly little few scarce burden cependant problème difficile toutefois jedoch однако"
    ),
    "gain": cues(
        "outperforms outperform outperformed outperforming achieves achieve achieved improves improved improvement "
        "improvements better best surpasses gains gain superior higher significantly significant lower increased "
        "decreased reduced reduces meilleurs meilleur améliore amélioration gain"
    ),
    "finding": cues(
        "show shows showed found find demonstrate demonstrates demonstrated results reveal revealed reveals indicate "
        "indicates suggest suggests observe observed prove proved establish conclude confirm confirmed shown "
        "résultats montrent montré obtenons ergebnisse результаты"
    ),
    "outlook": cues("future will would could might hope plan perspectives"),
}
THIS_PAPER = re.compile(r"(?:[Tt]his|[Tt]he present|[Tt]he current) (?:paper|work|study|article|survey|review|trial)|Here,? we|cet article|ce travail")
CITATION = re.compile(r"\[\d|et al|, (?:19|20)\d\d")
MEASUREMENT = re.compile(r"\d\.\d|\d ?%")
PROBLEM_CUE_BONUS = 1.2
PROBLEM_TITLE_BONUS = 1.5


@dataclass(frozen=True)
class Candidate:
    sentence: BodySentence
    order: int
    stems: frozenset[str]
    features: Features

    @property
    def role(self) -> str | None:
        has, section = self.features, self.sentence.section
        is_own = has["cue: we"] or has["says this paper"]
        reports = has["cue: gain"] or has["cue: finding"] or has["measurement"]
        if section == "introduction":
            if not (is_own or has["after the proposal"]):
                return "problem"
            is_result = has["cue: finding"] + has["cue: gain"] + has["measurement"] > 2 * has["cue: proposal"] + (not is_own)
            if is_result:
                return "results"
            return "approach" if is_own or not (has["cue: difficulty"] or has["cites others"]) else None
        if section == "method":
            return "approach"
        if section == "related" or has["cue: outlook"] or (has["cites others"] and not is_own and section == "discussion"):
            return None
        if reports and not (section == "conclusion" and has["cue: proposal"] and not has["cue: gain"] and not has["cue: finding"]):
            return "results"
        return "approach" if is_own and has["cue: proposal"] and section in ("conclusion", "discussion") else None


def candidates(paper: Paper) -> Iterator[Candidate]:
    """Every sentence of a likely length, with its evidence. Whether it reads well is asked later, of the best only."""
    words = [words_of(sentence.text) for sentence in paper.sentences]
    stems = [stems_of(own, paper.language) for own in words]
    significant, abstract, title = significant_stems(stems), gist(paper), content_stems(paper.title, paper.language)
    proposal = None
    for order, sentence in enumerate(paper.sentences):
        text, section, own = sentence.text, sentence.section, frozenset(stems[order]) - {""}
        features = {f"cue: {name}": float(not cue.isdisjoint(words[order])) for name, cue in CUES.items()}
        this_paper = THIS_PAPER.search(text) is not None
        proposes = features["cue: we"] * features["cue: proposal"]
        if proposal is None and section == "introduction" and (proposes or this_paper):
            proposal = order
        if len(own) < 4 or section == "related":
            continue
        since = order - proposal if proposal is not None and section == "introduction" else -1
        is_evaluation = section in EVALUATION
        features |= {
            "Luhn": log1p(luhn(stems[order], significant)),
            f"section: {section}": 1.0,
            "likeness to the title": share(own, title),
            "likeness to the abstract": share(abstract, own),
            "opens the paper": float(order == 0),
            "early in its section": 1 / (1 + sentence.in_section / 3),
            "opens a paragraph": float(sentence.in_paragraph == 0),
            "late in the paper": order / len(paper.sentences),
            "bullet": float(sentence.is_bullet),
            "length": min(len(words[order]), 45) / 30,
            "short": float(len(words[order]) < 12),
            "says this paper": float(this_paper),
            "we propose": proposes,
            "the proposal": float(since == 0),
            "after the proposal": float(since >= 0),
            "near the proposal": 1 / (1 + since / 4) if since >= 0 else 0.0,
            "cites others": float(CITATION.search(text) is not None),
            "measurement": float(MEASUREMENT.search(text) is not None),
            "gain in the evaluation": features["cue: gain"] * is_evaluation,
            "we in the evaluation": features["cue: we"] * is_evaluation,
            "we in the introduction": features["cue: we"] * (section == "introduction"),
            "gain in the introduction": features["cue: gain"] * (section == "introduction"),
        }
        yield Candidate(sentence, order, own, features)


def with_words(candidate: Candidate) -> Features:
    return candidate.features | {WORD + stem: 1.0 for stem in sorted(candidate.stems)}


def _repeats(stems: frozenset[str], others: list[frozenset[str]]) -> bool:
    return any(max(share(other, stems), share(stems, other) * (len(other) > 7)) >= REPEATS for other in others)


def _problem_bonus(candidate: Candidate) -> float:
    """The labels mark the sentence that names the task; a reader also wants to know what is hard about it."""
    has = candidate.features
    return PROBLEM_CUE_BONUS * has["cue: difficulty"] + PROBLEM_TITLE_BONUS * has["likeness to the title"]


def choose_sentences(paper: Paper, weights: Weights) -> list[Sentence]:
    """Best first: those that each role wants, then the best of the rest."""
    scored = [
        (score(with_words(candidate), weights) + _problem_bonus(candidate) * (role == "problem"), candidate, role)
        for candidate in candidates(paper)
        if (role := candidate.role)
    ]
    scored.sort(key=lambda entry: -entry[0])
    said = [content_stems(text, paper.language) for text in paper.abstract_sentences]
    chosen: list[tuple[Candidate, str]] = []
    for limit in (0, 1):
        for _, candidate, role in scored:
            text = candidate.sentence.text
            if len(chosen) == SENTENCES or sum(role == other for _, other in chosen) >= QUOTA[role][limit]:
                continue
            if is_clean(text) and stands_alone(text) and not _repeats(candidate.stems, said):
                chosen.append((candidate, role))
                said.append(candidate.stems)
    chosen.sort(key=lambda entry: (ROLES.index(entry[1]), entry[0].order))
    return [Sentence(c.sentence.text, c.sentence.page, role, explained(with_words(c), weights)) for c, role in chosen]


def plain_sentences(paper: Paper) -> list[Sentence]:
    """The published method: Luhn alone, on clean prose."""
    pool = [candidate for candidate in candidates(paper) if is_clean(candidate.sentence.text)]
    best = sorted(pool, key=lambda candidate: -candidate.features["Luhn"])[:SENTENCES]
    chosen = [
        Sentence(c.sentence.text, c.sentence.page, c.role or "approach", (("Luhn", round(c.features["Luhn"], 2)),))
        for c in sorted(best, key=lambda candidate: candidate.order)
    ]
    return sorted(chosen, key=lambda sentence: ROLES.index(sentence.role))
