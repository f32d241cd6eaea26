"""Each body sentence with its evidence, and the role that it could fill."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import log1p

from psg.rank.evidence import WORD, Features, share
from psg.rank.figures import gist
from psg.rank.luhn import luhn, significant_stems
from psg.stopwords import word_set
from psg.structure.paper import Paper
from psg.structure.sections import EVALUATION
from psg.structure.sentences import BodySentence
from psg.words import content_stems, stems_of, words_of

CUES = {
    "we": word_set("we our ours nous notre nos wir unser unsere мы nuestro my"),
    "proposal": word_set(
        "propose proposes proposed present presents introduce introduces develop developed design designed devise "
        "novel contribution contributions describe aim aimed aims objective purpose goal investigate investigated "
        "proposons présentons objetivo décrivons objectif предлагаем предложен 提出 提案"
    ),
    "difficulty": word_set(
        "however challenge challenges challenging difficult difficulty lack lacks limited limitation limitations "
        "unfortunately remains remain unclear unknown fail fails suffer suffers problem problems costly expensive hard "
        "despite poorly little few scarce burden cependant problème difficile toutefois jedoch однако"
    ),
    "gain": word_set(
        "outperforms outperform outperformed outperforming achieves achieve achieved improves improved improvement "
        "improvements better best surpasses gains gain superior higher significantly significant lower increased "
        "decreased reduced reduces meilleurs meilleur améliore amélioration gain"
    ),
    "finding": word_set(
        "show shows showed found find demonstrate demonstrates demonstrated results reveal revealed reveals indicate "
        "indicates suggest suggests observe observed prove proved establish conclude confirm confirmed shown "
        "résultats montrent montré obtenons ergebnisse результаты"
    ),
    "outlook": word_set("future will would could might hope plan perspectives"),
}
CONTEXT_CUES = {
    "table": word_set("table tab tableau"),
    "lists": word_set("contributions contribution summarize summarized summary"),
    "tests": word_set("experiments experimental evaluate evaluated outperforms"),
}
CONNECTIVES = word_set("furthermore moreover further additionally also finally besides meanwhile second third still")
OPENING = 8  # sentences
WE_FIND = re.compile(
    r"\b(?:[Ww]e (?:\w+ )?(?:show|find|found|prove|demonstrate|establish|obtain)|[Rr]esults?|outperform\w*|montrons)\b"
)
TABLE_REACH = 6  # sentences
COINED = re.compile(r"\b[A-Z][a-z]*[A-Z][\w-]+")
THIS_PAPER = re.compile(
    r"(?:[Tt]his|[Tt]he present|[Tt]he current) (?:paper|work|study|article|survey|review|trial)(?!, however"
    r"| was)|Here,? we"
    r"|cet article|ce travail"
)
CITATION = re.compile(r"\[\d|et al|, (?:19|20)\d\d")
MEASUREMENT = re.compile(r"\d\.\d|\d ?%")


@dataclass(frozen=True)
class Candidate:
    sentence: BodySentence
    order: int
    stems: frozenset[str]
    features: Features

    @property
    def role(self) -> str | None:
        """None for a sentence that fits no role, however well it scores."""
        has, section = self.features, self.sentence.section
        is_own = has["cue: we"] or has["says this paper"]
        if section == "introduction":
            return self._role_in_introduction(bool(is_own))
        if section == "method":
            return "approach"
        if has["cue: outlook"] or (has["cites others"] and not is_own and section == "discussion"):
            return None
        restates_method = is_own and has["cue: proposal"] and section in ("conclusion", "discussion")
        if has["cue: gain"] or has["cue: finding"] or (has["measurement"] and not restates_method):
            return "results"
        return "approach" if restates_method else None

    def _role_in_introduction(self, is_own: bool) -> str | None:
        has = self.features
        if not has["after the proposal"] and not has["we propose"]:
            return "problem" if not is_own and (has["cue: difficulty"] or self.order < OPENING) else None
        if not has["cue: proposal"] and (
            WE_FIND.search(self.sentence.text) or (has["cue: gain"] and has["measurement"])
        ):
            return "results"
        if has["cue: difficulty"] and not has["cue: we"]:
            return None
        return "approach" if is_own or not has["cites others"] else None


def _context(paper: Paper, has: list[dict[str, bool]]) -> Iterator[Features]:
    """What the sentences around each one say of it."""
    sentences = paper.sentences
    opening = [order for order, sentence in enumerate(sentences) if sentence.section == "introduction"]
    proposals = [at for at in opening if (has[at]["we"] and has[at]["proposal"]) or has[at]["this paper"]]
    proposal = min(proposals or [at for at in opening[len(opening) // 3 :] if has[at]["we"]], default=len(sentences))
    wrap_up = min(
        (at for at in opening if at > proposal and (has[at]["lists"] or has[at]["tests"])), default=len(sentences)
    )
    table = -TABLE_REACH
    for order, sentence in enumerate(sentences):
        since = order - proposal if sentence.section == "introduction" else -1
        table = order if has[order]["table"] else table
        around = has[max(0, order - 2) : order] + has[order + 1 : order + 3]
        is_evaluation = sentence.section in EVALUATION
        yield {
            "the proposal": since == 0,
            "after the proposal": since >= 0,
            "near the proposal": 1 / (1 + since / 4) if since >= 0 else 0,
            "in the proposal's paragraph": 0 <= since <= sentence.in_paragraph,
            "after the introduction turns to results": since > 0 and order >= wrap_up,
            "just after a table is cited": is_evaluation and max(0, 1 - (order - table) / TABLE_REACH),
            "gains nearby": is_evaluation and sum(other["gain"] for other in around) / 2,
            "we nearby": not is_evaluation and sum(other["we"] for other in around) / 2,
            "citations nearby": sum(other["cites"] for other in around) / 2,
        }


def candidates(paper: Paper) -> Iterator[Candidate]:
    """Every sentence with its evidence. Whether it reads well is asked later, and only of the best."""
    words = [words_of(sentence.text) for sentence in paper.sentences]
    stems = [stems_of(own, paper.language) for own in words]
    significant, abstract, title = significant_stems(stems), gist(paper), content_stems(paper.title, paper.language)
    coined = set(
        COINED.findall(" ".join([paper.title.partition(":")[0] * (":" in paper.title), *paper.abstract_sentences]))
    )
    cued = [
        {name: not cue.isdisjoint(own) for name, cue in (CUES | CONTEXT_CUES).items()}
        | {
            "this paper": THIS_PAPER.search(sentence.text) is not None,
            "cites": CITATION.search(sentence.text) is not None,
        }
        for sentence, own in zip(paper.sentences, map(set, words), strict=True)
    ]
    for order, (sentence, has, context) in enumerate(zip(paper.sentences, cued, _context(paper, cued), strict=True)):
        text, section, own = sentence.text, sentence.section, frozenset(stems[order]) - {""}
        if len(own) < 4 or section == "related":
            continue
        is_evaluation, is_opening = section in EVALUATION, section == "introduction"
        features = {f"cue: {name}": has[name] for name in CUES} | context
        features |= {
            "Luhn": log1p(luhn(stems[order], significant)),
            f"section: {section}": 1,
            "likeness to the title": share(own, title),
            "likeness to the abstract": share(abstract, own),
            "names the method": any(name in text for name in coined),
            "opens the paper": order == 0,
            "the title's words, early": share(own, title) / (1 + order / 2),
            "early in the introduction": is_opening / (1 + order / 2),
            "early in its section": 1 / (1 + sentence.in_section / 3),
            "early in the evaluation's section": is_evaluation / (1 + sentence.in_section / 6),
            "opens a paragraph": sentence.in_paragraph == 0,
            "late in the paper": order / len(paper.sentences),
            "bullet": sentence.is_bullet,
            "length": min(len(words[order]), 45) / 30,
            "opens with a connective": words[order][0] in CONNECTIVES,
            "short": len(words[order]) < 12,
            "says this paper": has["this paper"],
            "we propose": has["we"] and has["proposal"],
            "cites others": has["cites"],
            "measurement": MEASUREMENT.search(text) is not None,
            "gain in the evaluation": has["gain"] and is_evaluation,
            "we in the evaluation": has["we"] and is_evaluation,
            "we in the introduction": has["we"] and is_opening,
            "gain in the introduction": has["gain"] and is_opening,
        }
        yield Candidate(sentence, order, own, features)


def word_prefix(candidate: Candidate) -> str:
    """A word weighs one way among the results and another way elsewhere."""
    return WORD + ("in results: " if candidate.sentence.section in EVALUATION else "")


def with_words(candidate: Candidate) -> Features:
    prefix = word_prefix(candidate)
    return candidate.features | {prefix + stem: 1.0 for stem in sorted(candidate.stems)}
