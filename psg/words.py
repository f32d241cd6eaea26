"""Words and letters, as psg compares them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import Stemmer

from psg.stopwords import COMMON_WORDS, STOP_WORDS

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(f"[a-zß-ÿĀ-žα-ωа-яё\uac00-\ud7af]+|[{UNSPACED}]{{1,2}}")
NOT_A_LETTER = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())


def words_of(text: str) -> list[str]:
    """Lower-case words. Scripts without spaces give one word for every two characters."""
    return WORD.findall(text.lower())


def language_of(words: Sequence[str]) -> str:
    counts = Counter(words)
    return max(COMMON_WORDS, key=lambda language: sum(counts[word] for word in COMMON_WORDS[language]))


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    stem = Stemmer.Stemmer(language, 0).stemWord
    return lru_cache(100_000)(lambda word: "" if word in STOP_WORDS or len(word) < 2 else stem(word))


def stems_of(words: Sequence[str], language: str) -> list[str]:
    """One for each word; a stop word gives an empty one."""
    return list(map(_stemmer(language), words))


def content_stems(text: str, language: str) -> frozenset[str]:
    return frozenset(stems_of(words_of(text), language)) - {""}
