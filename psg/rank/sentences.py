"""Body sentences, ranked on Luhn plus named evidence, and chosen by role."""

from collections.abc import Callable, Iterable
from itertools import islice

from psg.rank.evidence import Weights, explained, score, share
from psg.rank.sentence_evidence import Candidate, candidates, with_words
from psg.rank.standalone import is_clean, stands_alone
from psg.structure.paper import Paper
from psg.structure.sentences import BodySentence
from psg.summary import ROLES, Sentence
from psg.words import content_stems

Visibility = Callable[[BodySentence], bool]  # dear, so it is asked last

SENTENCES, FEWEST = 6, 5
WANTED = {"problem": 1, "approach": 2, "results": 2}
MOST = {"problem": 1, "approach": 3, "results": 3}
SPARSE = {"problem": 1, "approach": 4, "results": 4}
REPEATS = 0.72  # share of a sentence's words that another has too
# The labelled papers are all on language processing, and their readers marked no conclusions and few difficulties.
# These weights are therefore set, not fitted.
PROBLEM_WEIGHTS = {"cue: difficulty": 1.2, "opens with a connective": -1.0}
NO_EXPERIMENTS_WEIGHTS = {"section: conclusion": 3.2, "section: discussion": 1.2, "section: method": 0.6}


def _repeats(stems: frozenset[str], others: list[frozenset[str]]) -> bool:
    return any(max(share(other, stems), share(stems, other) * (len(other) > 7)) >= REPEATS for other in others)


def _plus(weights: Weights, more: Weights) -> Weights:
    return {**weights, **{name: weights.get(name, 0) + weight for name, weight in more.items()}}


def choose_sentences(paper: Paper, weights: Weights, is_seen: Visibility = lambda _: True) -> list[Sentence]:
    """Best first: those that each role wants, then the best of the rest."""
    if not any(sentence.section in ("experiments", "setup") for sentence in paper.sentences):
        weights = _plus(weights, NO_EXPERIMENTS_WEIGHTS)
    by_role = dict.fromkeys(ROLES, weights) | {"problem": _plus(weights, PROBLEM_WEIGHTS)}
    said = [content_stems(text, paper.language) for text in paper.abstract_sentences]
    chosen: list[tuple[Candidate, str]] = []

    def ranked(entries: Iterable[tuple[Candidate, str]]) -> list[tuple[Candidate, str]]:
        return sorted(entries, key=lambda entry: -score(with_words(entry[0]), by_role[entry[1]]))

    def take(entries: list[tuple[Candidate, str]], quota: dict[str, int], total: int) -> None:
        for candidate, role in entries:
            text = candidate.sentence.text
            if len(chosen) >= total or sum(role == other for _, other in chosen) >= quota[role]:
                continue
            reads_well = is_clean(text) and stands_alone(text)
            if reads_well and not _repeats(candidate.stems, said) and is_seen(candidate.sentence):
                chosen.append((candidate, role))
                said.append(candidate.stems)

    roles = [(candidate, candidate.role) for candidate in candidates(paper)]
    best = ranked((candidate, role) for candidate, role in roles if role)
    take(best, WANTED, SENTENCES)
    take(best, MOST, SENTENCES)
    if len(chosen) < FEWEST:  # an essay or a software paper has few of the usual cues
        take(ranked((candidate, role or "approach") for candidate, role in roles), SPARSE, FEWEST)
    chosen.sort(key=lambda entry: (ROLES.index(entry[1]), entry[0].order))
    return [
        Sentence(c.sentence.text, c.sentence.page, role, explained(with_words(c), by_role[role])) for c, role in chosen
    ]


def plain_sentences(paper: Paper, is_seen: Visibility = lambda _: True) -> list[Sentence]:
    """The published method: Luhn alone, on clean prose."""
    pool = [candidate for candidate in candidates(paper) if is_clean(candidate.sentence.text)]
    pool.sort(key=lambda candidate: -candidate.features["Luhn"])
    best = islice((candidate for candidate in pool if is_seen(candidate.sentence)), SENTENCES)
    chosen = [
        Sentence(c.sentence.text, c.sentence.page, c.role or "approach", (("Luhn", round(c.features["Luhn"], 2)),))
        for c in sorted(best, key=lambda candidate: candidate.order)
    ]
    return sorted(chosen, key=lambda sentence: ROLES.index(sentence.role))
