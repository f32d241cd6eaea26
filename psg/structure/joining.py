"""Printed lines joined into text. The paper's own vocabulary says whether a hyphen at a line's end is real."""

import re
from collections.abc import Iterable, Sequence

from psg.page import Page
from psg.stopwords import word_set
from psg.words import UNSPACED

PUNCTUATION = ".,;:!?()[]{}\"'“”‘’"
# Parts of longer words that are also words, so their use elsewhere proves nothing.
AFFIXES = word_set(
    """a able ability age al an ally ance ant as at be by can com con de di dis ed en er es ex fore for ful her here
    how ing in inter is it less ly ment ness net of off on or out over per pre pro re set sets ship sub the there thing
    tion to un under up ward wards ware we where with work works"""
)
HYPHENATED_OPENINGS = frozenset(
    ("self", "well", "cross", "high", "low", "long", "large", "real", "fine", "non", "task")
)
HYPHENATED_ENDINGS = frozenset(("based", "aware", "specific", "driven", "level", "scale", "free", "like", "dependent"))
SUFFIX = re.compile(r"ment|ness|less|ful|ship|wise|[st]?ion|[aei][bt]|i[cnstvz]|al|[ae]n[ct]|ous|ural|tive|graph|point")
SUSPENDED = frozenset(("and", "or", "et", "ou", "und", "oder"))
UNSPACED_EDGE = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|github\.|doi\.org)\S*[/._-]$|https?:$")
BREAKS_TO_JUDGE = 8


class Joiner:
    def __init__(self, pages: Iterable[Page]) -> None:
        text = "\n".join(line.text for page in pages for line in page.lines)
        whole, breaks = [], []
        parts = text.replace("\xad\n", "-\n").split("-\n")
        for index, part in enumerate(parts):
            words = part.split()
            whole += words[index > 0 : len(words) - (index < len(parts) - 1)]
            breaks.append(words[:1] + words[-1:] if words else ["", ""])
        self.as_printed = {word.strip(PUNCTUATION) for word in set(whole)}
        self.known = {word.lower() for word in self.as_printed}
        joined = [(a[1] + b[0]).strip(PUNCTUATION).lower() for a, b in zip(breaks, breaks[1:], strict=False)]  # noqa: RUF007
        # Word processors often break lines only at real hyphens.
        self.hyphenates = len(joined) < BREAKS_TO_JUDGE or any(word in self.known for word in joined)

    def _is_real_hyphen(self, before: str, after: str) -> bool:
        left, right = before.lower(), after.lower()
        if f"{left}-{right}" in self.known and left + right not in self.known:
            return True
        head, tail = left.rpartition("-")[2], right.partition("-")[0]
        if left + right in self.known or head + tail in self.known:
            return False
        if not (self.hyphenates and before[-1:].isalpha() and after[:1].isalpha()) or len(head) < 2:
            return True
        if before[-1].isupper() != after[0].isupper():
            return True
        if head in HYPHENATED_OPENINGS and tail not in AFFIXES and len(tail) > 3:
            return True
        if "-" in left + right:
            return tail in self.known or head in ("of", "to", "the", "by", "in")
        if head not in self.known or {head, tail} & AFFIXES or min(len(head), len(tail)) < 3:
            return tail in HYPHENATED_ENDINGS
        return tail in self.known or (len(head) > 4 and len(tail) > 4 and not SUFFIX.match(tail))

    def seam(self, text: str, following: str) -> tuple[int, str]:
        """How many characters to drop from the end of `text`, and what to put before `following`."""
        last = text[-1]
        if last == "\xad":
            return 1, ""
        if last in "/._-:" and OPEN_ADDRESS.search(text[-120:]):
            ended = following[0].isupper() and (last == "." or following.partition(" ")[0].lower() in self.known)
            return 0, " " * ended
        if last == "-" and len(text) > 1 and text[-2] != " ":
            before, after = (
                text.rpartition(" ")[2][:-1].lstrip(PUNCTUATION),
                following.partition(" ")[0].rstrip(PUNCTUATION),
            )
            if after in SUSPENDED and (before + after).lower() not in self.known:
                return 0, " "
            return int(not self._is_real_hyphen(before, after)), ""
        tight = last in "—–/" and text[-2:-1] != " "
        return 0, "" if tight or (
            last > "\u2fff" and UNSPACED_EDGE.match(last) and UNSPACED_EDGE.match(following)
        ) else " "

    def join(self, lines: Sequence[str]) -> str:
        parts: list[str] = []
        for line in filter(None, lines):
            if parts:
                dropped, between = self.seam(parts[-1], line)
                parts[-1] = parts[-1][: len(parts[-1]) - dropped] + between
            parts.append(line)
        return "".join(parts).replace("\xad", "")
