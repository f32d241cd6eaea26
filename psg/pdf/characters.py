"""From the characters that a PDF stores to the letters that a reader sees."""

import re
import unicodedata

ACCENTS = {
    "¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
DOTLESS = {"ı": "i", "ȷ": "j"}
ACCENT_BEFORE = re.compile(rf"(?:(?<=[a-z]) (?=[¨´ˇ¸˘˝][a-zı]))?([{''.join(ACCENTS)}]) ?([A-Za-zıȷ])")
# TeX sets an accent before its letter. Where no such letter follows, it belongs to the one before.
ACCENT_AFTER = re.compile(r"([cCsStT]) ?(¸) ?|([aeiouAEOU])(¨|`|´(?! ?[cnsz])) ?(?=[b-df-hj-np-tv-xz])|(ı)([´¨])")
# Fonts without a Unicode map leave TeX's own codes for its ligatures: OT1, then T1.
TEX_LIGATURES = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl") * 2, strict=True))
TEX_LIGATURE = re.compile(r"(?<=[A-Za-z])[\x0b-\x0f\x1b-\x1f]|[\x0b-\x0f\x1b-\x1f](?=[a-z]{2})")
LOST = "\ufffd"
UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff\ue002-\uf8ff\ufffe\uffff]")
SPECIAL = re.compile(r"[^\t -_a-~“”‘’–—]")
INNER_SOFT_HYPHEN = re.compile(r"\xad(?=.)")
PLAIN = (
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
    | dict.fromkeys("\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f", " ")
    | dict.fromkeys("\u2010\u2011", "-")
    | {"\uf0b7": "•"}
)
UNPLAIN = re.compile(f"[{''.join(PLAIN)}]")
RAISED = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
RAISABLE = re.compile(r"[\d+\-−–(), ]+")


def seated(letter: str, accent: str) -> str:
    return DOTLESS.get(letter, letter) + ACCENTS[accent]


def _accented(match: re.Match[str]) -> str:
    accent, letter = match.groups()
    # A backtick at the start of a word opens a quotation.
    if accent == "`" and letter not in "aeiouıAE":
        return match[0]
    return seated(letter, accent)


def readable(text: str) -> str:
    """Ligatures and TeX's loose accents become ordinary letters; a glyph with no meaning becomes LOST."""
    if not SPECIAL.search(text):
        return text
    text = UNPLAIN.sub(lambda match: PLAIN[match[0]], text)
    if not text.isprintable():
        text = TEX_LIGATURE.sub(lambda match: TEX_LIGATURES[match[0]], text)
    if not ACCENTS.keys().isdisjoint(text):
        text = ACCENT_AFTER.sub(lambda match: seated(*filter(None, match.groups())), text)
        text = ACCENT_BEFORE.sub(_accented, text)
    return unicodedata.normalize("NFC", UNPRINTABLE.sub(LOST, INNER_SOFT_HYPHEN.sub("", text.rstrip(" "))))


def superscript(text: str) -> str:
    """Raised digits stay raised, so that 10³ does not become 103."""
    return text.translate(RAISED) if RAISABLE.fullmatch(text) else text
