"""What a folder's papers are about: its commonest words and phrases, and each paper's most telling words."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import hypot, log

from psg.batch.store import Record
from psg.stopwords import STOP_WORDS, word_set

TRENDS = 15  # of each kind
TELLING_WORDS = 24
TOKEN = re.compile(r"[^\W\d_]{2,}(?:-[^\W_]+)*|[^\w\s]")
# Words of every paper, whatever its subject.
GENERIC = word_set(
    """able abstract achieve address aim allow analysis approach art article author background based best better
    called case challenge challenging common compared conclusion consider current demonstrate department develop
    developed different effective effectively evaluate example existing experiment experimental extensive find finding
    found framework general good high higher important improve improved including institute introduce key known large
    low lower main method multiple need new novel number objective observed obtained order outperform paper particular
    perform performance possible present presented previous problem propose proposed provide recent recently related
    require research result set setting show showed shown significant significantly simple single specific specifically
    state state-of-the-art study technique term time type university various way work"""
)


@dataclass(frozen=True)
class Trend:
    term: str
    papers: tuple[int, ...]  # indexes of the papers that use it


@lru_cache(maxsize=100_000)
def _singular(token: str) -> str:
    """Empty for a token that says nothing of a subject."""
    if token in STOP_WORDS or len(token) < 3:
        return ""
    is_plural = token.endswith("s") and not token.endswith(("ss", "us", "is"))
    forms = (token, token[:-1], token[:-2], token[:-3] + "y") if is_plural else (token,)
    return "" if GENERIC.intersection(forms) else forms[-1 if token.endswith("ies") else is_plural]


class Vocabulary:
    def __init__(self, records: list[Record]) -> None:
        self.counts: list[Counter[str]] = []
        self.users: dict[str, list[int]] = defaultdict(list)
        self.uses: Counter[str] = Counter()
        self.spellings: Counter[tuple[str, str]] = Counter()
        for index, record in enumerate(records):
            texts = [record["title"], record["title"], record["abstract"], *(s["text"] for s in record["sentences"])]
            tokens = TOKEN.findall(" . ".join(filter(None, texts)).lower())
            spelt = list(zip(map(_singular, tokens), tokens, strict=True))
            words = [pair for pair in spelt if pair[0]]
            terms = words + [(f"{a} {b}", f"{x} {y}") for (a, x), (b, y) in pairwise(spelt) if a and b]
            self.uses.update([term for term, _ in terms])
            self.counts.append(Counter(word for word, _ in words))
            self.spellings.update(terms)
            for term in {term for term, _ in terms}:
                self.users[term].append(index)

    def trends(self) -> dict[str, list[Trend]]:
        """By the number of papers that use them."""
        least = min(2, len(self.counts))
        ranked = sorted(
            (-len(users), -self.uses[term], term) for term, users in self.users.items() if len(users) >= least
        )
        kinds = {
            kind: [term for *_, term in ranked if (" " in term) == (kind == "phrases")][:TRENDS]
            for kind in ("words", "phrases")
        }
        shown = {term for terms in kinds.values() for term in terms}
        usual = {
            term: spelling
            for _, term, spelling in sorted((n, *pair) for pair, n in self.spellings.items() if pair[0] in shown)
        }
        return {kind: [Trend(usual[term], tuple(self.users[term])) for term in terms] for kind, terms in kinds.items()}

    def telling_words(self, index: int) -> dict[str, float]:
        """TF-IDF, at unit length: the dot product of two papers' words is their likeness."""
        weights = {
            word: (1 + log(count)) * log((1 + len(self.counts)) / len(self.users[word]))
            for word, count in self.counts[index].items()
            if len(self.users[word]) > 1
        }
        best = sorted(weights, key=lambda word: (-weights[word], word))[:TELLING_WORDS]
        length = hypot(*(weights[word] for word in best))
        return {word: round(weights[word] / length, 2) for word in best}
