"""The words that open an abstract, and those that show that it has ended."""

import re

from psg.page import Line
from psg.structure.names import INSTITUTION
from psg.structure.paragraphs import Paragraph

HEADING_WORDS = (
    "abstract", "summary", "résumé", "resumé", "resume", "resumen", "resumo", "zusammenfassung", "kurzfassung",
    "riassunto", "sommario", "samenvatting", "streszczenie", "özet", "аннотация", "резюме", "摘要", "概要", "要旨",
    "あらまし", "초록", "요약",
)  # fmt: skip
HEADING = re.compile(
    rf"[\[【]?(?:{'|'.join(' ?'.join(word) for word in HEADING_WORDS)})(?:[\]】]|(?![a-z])|(?-i:(?=[A-Z])))"
    r"(?P<mark> ?[.:–—|：_-]+|[⁰¹²³*∗†])? ?",
    re.I,
)
KEYWORDS = (
    r"key ?-?(?:words?|phrases)|k e y w o r d s|index terms|mots?[- ]cl[eé]f?s|palabras[- ]claves?|palavras[- ]chave"
    r"|schl[üa]\w+wörter|stichw[oö]rter?|ключевые слова|关键词|キーワード"
)
AFTERWORD = re.compile(
    rf"\W*(?:{KEYWORDS}|ccs concepts|categories and subject|acm (?:reference|classification)|author keywords"
    r"|general terms|pacs|ocis codes|jel |(?:\d{4} )?(?:ams|msc|mathematics) ?(?:subject|\d|class)|doi\b|abbreviations"
    r"|(?:please )?cite this|citation:|how to cite|to cite this|received:? |article (?:history|info)|subject terms"
    r"|author summary|graphical abstract|highlights$|significance statement|additional key ?words|contents$"
    r"|electronic supplementary|the online version of|this is an open.access|published under an?\b|address for corr"
    r"|\W?correspond\w+ (?:to|auth))"
    r"|©|c ?[⃝○]|[ⒸÓ] ?\d{4}|copyright\b(?! (?!by |held |is held )(?-i:[a-z]{3}))",
    re.I,
)
INLINE_AFTERWORD = re.compile(
    rf"(?<=[.)]) ?(?:(?:{KEYWORDS}) ?[:–—-]|\(?©|c ?[⃝○]|[ⒸÓq&ª\ufffd] ?\d{{4}} |\(c\) \d{{4}}"
    r"|(?:crown )?copyright [©\d]|DOI: )",
    re.I,
)
FIRST_SECTION = re.compile(
    r"\W*(?:(?:\d|I)\.?\d?\W*)?(?:i ?ntroduc\w+|einleitung|введение|引言|はじめに)\W*$"
    r"|(?:1|I)(?:\. ?| )(?:\| )?(?-i:[A-ZÉ]\D{2,80})$",
    re.I,
)
RUN_IN_INTRODUCTION = re.compile(r"(?:1\.? )?Introduction ?(?:\.?[—–]|\. )")
LATER_PART = re.compile(
    r"\. (?:Methods?|Results|Case \w+|Discussion|Conclusions?)[.:] "
)  # so "Introduction." opens an abstract
PART_LABEL = re.compile(
    r"(?:background|context|introduction|importance|objectives?|aims?|purpose|rationale|motivation|(?:study )?design"
    r"|settings?|participants|patients|subjects|materials?|methods?|methodology|interventions?|main|results?|findings"
    r"|principal|discussion|conclusions?|interpretation|significance|limitations|funding|trial registration"
    r"|availability|case)(?: ?(?:and|&|/|of)? ?[a-z()]+){0,3}(?:[:.]|$)",
    re.I,
)
FOOTNOTE = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹*∗†‡⋆§]")


def heading_length(line: Line) -> int:
    """How many of a line's characters are the word "Abstract" and its punctuation."""
    if not (match := HEADING.match(line.text)) or (line.text[0].islower() and match.end() < len(line.text)):
        return 0
    if match["mark"] and (second := HEADING.fullmatch(line.text, match.end())):  # "Résumé - Abstract"
        return second.end()
    rest, word = line.text[match.end() :], match[0].strip()
    set_apart = match["mark"] or not rest or line.lead.strip() == word or word.isupper() or not word.isascii()
    is_plain = word.lower() == "abstract" and rest[:1].isupper() and len(rest) > 40 and not rest.istitle()
    return match.end() if set_apart or is_plain else 0


def opens_part(paragraph: Paragraph) -> bool:
    """ "Methods:" in a structured abstract, or the same in bold without the colon."""
    first = paragraph.lines[0]
    return bool(PART_LABEL.match(paragraph.text, heading_length(first)) or PART_LABEL.match(first.lead))


def ends_abstract(paragraph: Paragraph) -> bool:
    first = paragraph.lines[0]
    if first.text[0].islower() and not first.text.startswith(("doi", "c⃝", "c ⃝")):
        return False
    is_section = FIRST_SECTION.match(first.text) and (len(paragraph.lines) < 3 or first.bold)
    is_run_in = RUN_IN_INTRODUCTION.match(first.text) and not LATER_PART.search(paragraph.text)
    return bool(is_section or is_run_in or AFTERWORD.match(first.text) or heading_length(first))


def opens_body(paragraph: Paragraph) -> bool:
    """Unlike "1 Department of Physics, Leiden", which is an address."""
    return (
        len(paragraph.lines) == 1
        and bool(FIRST_SECTION.match(paragraph.text))
        and "," not in paragraph.text
        and not INSTITUTION.search(paragraph.text.lower().replace("introduction", ""))
    )
