"""Whether a sentence can be read on its own."""

import re

from psg.words import UNSPACED

SHORTEST, LONGEST = 8, 60  # words
SHORTEST_UNSPACED, LONGEST_UNSPACED = 15, 160  # characters
PROSE_SHARE, LETTER_SHARE = 0.8, 0.55
HAS_UNSPACED = re.compile(f"[{UNSPACED}]{{4}}")
WORDY = re.compile(r"(?<!\S)\S*?[^\W_]\S*?[^\W_]\S*")
DEBRIS = re.compile(
    r"[\ufffd¨´ˆ˜¯@=≤≥<>≺⪯∈∉∀∃∑∏∫√⊂⊆∪∩→←↦∇∂∞∥|{}\\^_⊤⊗⊕•≜∼\u0300-\u036f\U0001d400-\U0001d7ff]|://|www\."
)
BROKEN = re.compile(
    r"[a-z]- (?!and |or |to )[a-z]| [,.;] |\b(?:Figure|Fig\.|Table) \d+:|^\d+(?:\.\d+)*\.? [A-Z]|\( ?\)"
    r"|[a-z]\.[A-Z][a-z]|: (?:\(?(?:1|i|a)[).]|\d\.$)"
)
TITLE_CASE = re.compile(r"(?:(?:[^a-z\s]\S*|[a-z]{1,3}|toward|with|from) )+[^a-z\s]\S*")
TYPED_SIGN = re.compile(r"</?[a-z]+\b[^<>]*>|\b[pPnNr] ?[<>=≤] ?\.?\d")
LEANS_ON_THE_LAST = re.compile(
    r"(?:(?:This|That)(?! (?:paper|work|study|article|survey|review|report|trial|thesis|letter|research|note"
    r"|manuscript)\b)"
    r"|These|Those|Such|It(?! is (?:\w+ ){1,2}(?:that|to)\b)|Its|They|Their|Them|He|She|His|Her|Both(?! \w+ and)"
    r"|Each of|The (?:former|latter|first|second|third|other|rest|remainder|same|above|reason|resulting)"
    r"|Then|Next|Thus|Hence|Therefore|Otherwise|Instead|Similarly|Likewise|Again|Note|Notice|Recall|Let|Suppose"
    r"|Proof|Here(?!,? we| we)|For (?:example|instance)|Another|And|Or|So|As (?:a result|such)"
    r"|In (?:other words|this (?:case|way|section|setting|subsection)|that|contrast,|turn)|Consequently"
    r"|Accordingly|Conversely|On the (?:other hand|contrary)|After that|By doing|To do (?:so|this)"
    r"|(?:Despite|With|Given|Using|Under|Among|Of|For|However,|Yet,?|But) (?:all )?(?:these|those|such|they"
    r"|it(?! is)|this(?! (?:paper|work|study|article)))|Secondly|Thirdly"
    r"|Cela|Ceci|Ces|Ils?(?! (?:est|existe|s.agit))|Elles?|Celle|Celui|Ainsi|Ensuite|Par exemple"
    r"|Ce(?:tte)? (?!travail|papier|étude|article)|Dies|Daher)\b"
)
POINTS_ELSEWHERE = re.compile(
    r"\b(?:[Ee]q(?:uations?|n?s?\.?)|[Ss]ec(?:tions?|ts?\.|s?\.)|[Ff]ig(?:ures?|s?\.?)|[Tt]ab(?:les?|leau|s?\.)"
    r"|FIG\.|Alg(?:orithm|\.)|Theorem|Lemma|Proposition|Corollary|Definition|Assumption|Chapter|[Rr]ows?"
    r"|[Cc]olumns?|[Ll]ines?) ?\(?(?:[A-Z]\.?)?(?:\d|[IVX]+\b)"
    r"|§|\b(?:[Aa]ppendix|[Ss]upplementa|aforementioned|as follows|the following"
    r"|(?:this|next|previous|last) (?:sub)?section|(?:the|this) (?:table|figure)\b"
    r"|(?:the|ed|see|as|shown) (?:above|below)\b|former\b|latter\b|organi[sz]ed as)"
    r"|(?<![\w)])\(\d{1,2}(?:\.\d+)?\)(?= (?:is|can|and|to|in|with)\b)"
)
# "(Fig. 2)" only says where the evidence is; the sentence is whole without it.
ASIDE = re.compile(r"\((?:see |cf\. )?(?:Fig(?:ures?|s?\.?)|Tab(?:les?|\.)) ?[\dIVX]+[A-Za-z]?\)")


def is_clean(text: str) -> bool:
    """A whole sentence of ordinary length, in words rather than symbols."""
    if text.endswith(("。", "！")) or HAS_UNSPACED.search(text):
        return SHORTEST_UNSPACED <= len(text) <= LONGEST_UNSPACED and text[-1] in "。！．." and not DEBRIS.search(text)
    count = text.count(" ") + 1
    if not SHORTEST <= count <= LONGEST or not text.rstrip('"”’)').endswith((".", "!")):
        return False
    first = text.partition(" ")[0]
    if (
        first.islower()
        or not (first[0].isalpha() or first[0].isdecimal() or first[0] in '"“«')
        or text.count("(") != text.count(")")
    ):
        return False
    if TITLE_CASE.fullmatch(text) or sum(map(str.isalpha, text)) < LETTER_SHARE * len(text):
        return False
    if DEBRIS.search(text) and DEBRIS.search(TYPED_SIGN.sub("", text)):
        return False
    return not BROKEN.search(text) and len(WORDY.findall(text)) >= PROSE_SHARE * count


def stands_alone(text: str) -> bool:
    return not LEANS_ON_THE_LAST.match(text) and not POINTS_ELSEWHERE.search(ASIDE.sub("", text))
