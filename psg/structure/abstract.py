"""The abstract: from the detector's box or its heading, grown to whole paragraphs across columns and pages."""

import re
from dataclasses import dataclass
from itertools import takewhile

from psg.order import in_reading_order
from psg.page import Line, Page, Region
from psg.structure.layout import Layout, is_prose
from psg.structure.names import INSTITUTION
from psg.structure.paragraphs import SENTENCE_END, Paragraph, same_size
from psg.words import language_of, words_of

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
    r"|electronic supplementary|the online version of|this is an open.access|address for corr|\W?correspond\w+ (?:to|auth))"
    r"|©|c ?[⃝○]|[ⒸÓ] ?\d{4}|copyright\b",
    re.I,
)
INLINE_AFTERWORD = re.compile(
    rf"(?<=[.)]) ?(?:(?:{KEYWORDS}) ?[:–—-]|\(?©|c ?[⃝○]|[ⒸÓq&ª\ufffd] ?\d{{4}} |\(c\) \d{{4}}|(?:crown )?copyright [©\d]|DOI: )",
    re.I,
)
FIRST_SECTION = re.compile(
    r"\W*(?:(?:\d|I)\.?\d?\W*)?(?:i ?ntroduc\w+|einleitung|введение|引言|はじめに)\W*$|(?:1|I)(?:\. ?| )(?:\| )?(?-i:[A-ZÉ]\D{2,80})$",
    re.I,
)
RUN_IN_INTRODUCTION = re.compile(r"(?:1\.? )?Introduction ?(?:\.?[—–]|\. )")
PART_LABEL = re.compile(
    r"(?:background|context|introduction|importance|objectives?|aims?|purpose|rationale|motivation|(?:study )?design"
    r"|settings?|participants|patients|subjects|materials?|methods?|methodology|interventions?|main|results?|findings"
    r"|principal|discussion|conclusions?|interpretation|significance|limitations|funding|trial registration"
    r"|availability|case)(?: ?(?:and|&|/|of)? ?[a-z()]+){0,3}(?:[:.]|$)",
    re.I,
)
FOOTNOTE = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹*∗†‡⋆§]")
LINE_RECALL = 0.5
SURE = 0.25
NEXT_PARAGRAPH = 2.0  # type sizes
SHORTEST, SHORTEST_UNHEADED, LONGEST_UNSEEN, LONGEST = 40, 150, 2800, 4500


@dataclass(frozen=True)
class Abstract:
    paragraphs: tuple[Paragraph, ...]
    heading: Paragraph | None
    is_closed: bool  # keywords or the first section follow it

    @property
    def lines(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph.lines]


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


def _cut_up(layout: Layout, taken: set[int]) -> list[Paragraph]:
    """The page's paragraphs, parted again wherever an abstract can begin or end."""
    groups: list[list[Line]] = []
    for paragraph in layout.paragraphs:
        groups.append([])
        for line in (line for line in paragraph.lines if id(line) not in taken):
            after_heading = len(groups[-1]) == 1 and heading_length(groups[-1][0]) == len(groups[-1][0].text)
            opens = not line.text[0].islower() and (heading_length(line) or AFTERWORD.match(line.text))
            if after_heading or opens or (line.bold and FIRST_SECTION.match(line.text)):
                groups.append([])
            groups[-1].append(line)
    return in_reading_order([Paragraph.of(group, layout.page.number) for group in groups if group], lambda p: p.box)


def _below(current: Paragraph, paragraphs: list[Paragraph]) -> Paragraph | None:
    last = current.lines[-1].box
    under = [
        p
        for p in paragraphs
        if p.page == current.page and p is not current and p.box.x_gap(current.box) < 0
        if p.box.y0 > last.y0 + 0.4 * last.height or (p.box.y0 > last.y0 - 2 and p.box.x0 >= last.x1 - 1)
    ]
    return min(under, key=lambda p: (round(p.box.y0 / 3), p.box.x0), default=None)


def _after_heading(heading: Paragraph, paragraphs: list[Paragraph]) -> Paragraph | None:
    """The text that a heading on a line of its own stands over, or beside."""
    near = [
        p
        for p in paragraphs
        if p.page == heading.page and p is not heading and -heading.size < p.box.y0 - heading.box.y0 < 6 * heading.size
        if p.box.x1 > heading.box.x0 and p.box.x_gap(heading.box) < 12 * heading.size and not _ends(p)
        if len(p.text) > SHORTEST or PART_LABEL.match(p.text)
    ]
    if over := [p for p in near if p.box.x_gap(heading.box) < 0]:
        return min(over, key=lambda p: p.box.y0)
    return min(near, key=lambda p: p.box.distance(heading.box), default=None)


def _ends(paragraph: Paragraph) -> bool:
    first = paragraph.lines[0]
    if first.text[0].islower() and not first.text.startswith(("doi", "c⃝", "c ⃝")):
        return False
    is_section = FIRST_SECTION.match(first.text) and (len(paragraph.lines) < 3 or first.bold)
    return bool(
        is_section or AFTERWORD.match(first.text) or RUN_IN_INTRODUCTION.match(first.text) or heading_length(first)
    )


def _held(paragraph: Paragraph, regions: list[Region], page: int) -> float:
    """The share of a paragraph's lines that a region holds, weighted by the detector's confidence."""
    if paragraph.page != page:
        return 0.0
    shares = (
        region.confidence * sum(region.box.recall(line.box) >= LINE_RECALL for line in paragraph.lines)
        for region in regions
    )
    return max(shares, default=0.0) / len(paragraph.lines)


def _language(paragraph: Paragraph) -> str:
    return language_of(words_of(paragraph.text))


def _is_bold(paragraph: Paragraph) -> bool:
    return 2 * sum(line.bold for line in paragraph.lines) > len(paragraph.lines)


def _grow(
    first: Paragraph, heading: Paragraph | None, flow: list[Paragraph], regions: list[Region], ocr: bool
) -> Abstract:
    """Paragraphs that the detector does not hold count only if keywords or a first section then close the run."""
    run, firm, closed = [first], 1, False
    while sum(len(paragraph.text) for paragraph in run) < LONGEST:
        last, model = run[-1], max(run, key=lambda paragraph: len(paragraph.text))
        is_label = len(last.text) < SHORTEST and PART_LABEL.match(last.text) is not None
        unfinished = is_label or not (SENTENCE_END.search(last.text) or "/" in last.text.split()[-1])
        structured = sum(PART_LABEL.match(p.text[heading_length(p.lines[0]) :]) is not None for p in run) > 0

        def alike(other: Paragraph, model: Paragraph = model) -> bool:
            same_weight = len(model.lines) < 2 or _is_bold(other) == _is_bold(model)
            return same_size(other.size, model.size, ocr) and same_weight and not FOOTNOTE.match(other.text)

        following = _below(last, [p for p in flow if p not in run])
        if (
            following
            and not unfinished
            and len(following.text) > SHORTEST_UNHEADED
            and _language(following) != _language(model)
        ):
            closed = True
            break
        held = following is not None and _held(following, regions, first.page) >= SURE
        adjacent = following is not None and (held or following.box.y0 - last.box.y1 < NEXT_PARAGRAPH * last.size)
        if following and _ends(following) and (adjacent or not unfinished):
            closed = True
            if not unfinished or not AFTERWORD.match(following.text) or re.match(KEYWORDS, following.text, re.I):
                break
        concluded = any(re.match("conclusion|interpretation", p.text, re.I) for p in run)
        if following and adjacent and not _ends(following):
            labelled = structured and PART_LABEL.match(following.text) is not None
            if labelled and concluded and re.match("background|introduction", following.text, re.I):
                closed = True
                break
            fits = alike(following) and (
                len(model.lines) < 2 or model.box.grow(8).x_gap(following.box) < -following.box.width + 1
            )
            if labelled or is_label or fits or (unfinished and following.lines[0].maths):
                run.append(following)
                firm = len(run) if held or unfinished or labelled else firm
                continue
            if following.size > model.size * 0.95 and not unfinished:
                break
        # The column has ended. The text may go on at the top of the next one.
        later = [p for p in flow[flow.index(last) + 1 :] if p.page > last.page or p.box.x0 > last.box.x1 - 5]
        level = [
            p
            for p in later
            if unfinished and p.page == first.page and abs(p.box.y0 - first.box.y0) < first.size and alike(p)
        ]
        following = next(
            (
                p
                for p in level + later
                if p not in run and (_ends(p) or (alike(p) and (is_prose(p) or p.text[0].islower())))
            ),
            None,
        )
        if following is None or _ends(following):
            closed = closed or following is not None
            break
        passed = flow[flow.index(last) + 1 : flow.index(following)]
        if not level and any(FIRST_SECTION.match(p.text) and p.size >= model.size for p in passed):
            break
        if (
            unfinished
            and not closed
            and following.text[0].isupper()
            and len(last.text) > 200
            and last.lines[-1].box.width < 0.8 * last.box.width
        ):
            break  # only its full stop is missing
        run.append(following)
        firm = len(run) if unfinished or (structured and PART_LABEL.match(following.text)) else firm
        closed = False
    is_whole = closed and SENTENCE_END.search(run[-1].text) and sum(len(p.text) for p in run) < LONGEST_UNSEEN
    return Abstract(tuple(run if is_whole else run[:firm]), heading, closed)


def _is_part_before(above: Paragraph, paragraph: Paragraph) -> bool:
    """The box began a paragraph too low."""
    is_alike = same_size(above.size, paragraph.size) and above.lines[0].font == paragraph.lines[0].font
    is_near = above.box.distance(paragraph.box) < above.size and abs(above.box.x0 - paragraph.box.x0) < above.size
    is_part = (PART_LABEL.match(above.text) and PART_LABEL.match(paragraph.text)) or (
        is_alike and paragraph.text[0].islower()
    )
    return is_near and bool(is_part) and not _ends(above)


def _opens_body(paragraph: Paragraph) -> bool:
    """Unlike "1 Department of Physics, Leiden", which is an address."""
    return (
        len(paragraph.lines) == 1
        and bool(FIRST_SECTION.match(paragraph.text))
        and "," not in paragraph.text
        and not INSTITUTION.search(paragraph.text.lower().replace("introduction", ""))
    )


def _first_held(flow: list[Paragraph], regions: list[Region], page: int) -> Paragraph | None:
    """The paragraph at which the best region's prose begins."""
    front = list(takewhile(lambda paragraph: not _opens_body(paragraph), flow))
    for region in sorted(regions, key=lambda region: -region.confidence):
        inside = [
            p
            for p in front
            if _held(p, [Region(region.kind, region.box)], page) >= 0.4 and not _ends(p)
            if PART_LABEL.match(p.text) or (is_prose(p) and len(p.lines) > 1 and _reads_as_sentences(p.text))
        ]
        if inside and region.confidence >= SURE / 2:
            start = front.index(inside[0])
            while start and _is_part_before(front[start - 1], front[start]):
                start -= 1
            return front[start]
    return None


def _reads_as_sentences(text: str) -> bool:
    """Lists of names and addresses have few words in lower case."""
    words = text.split()
    return (not text.isascii() and len(words) < len(text) / 20) or sum(word[0].islower() for word in words) > 0.5 * len(
        words
    )


def _set_off(flow: list[Paragraph], page: Page) -> list[Abstract]:
    """With neither heading nor box: the page's first prose, if keywords or the first section follow it."""
    for paragraph in (p for p in flow if p.page == page.number):
        if _opens_body(paragraph):
            break
        if len(paragraph.text) > 2 * SHORTEST_UNHEADED and not _ends(paragraph) and _reads_as_sentences(paragraph.text):
            abstract = _grow(paragraph, None, flow, [], page.ocr)
            return [abstract] if abstract.is_closed and len(abstract.paragraphs) < 4 else []
    return []


def find_abstracts(layouts: list[Layout], regions: list[Region], taken: set[int]) -> list[Abstract]:
    """Each abstract that begins on the first of these pages. `taken` holds the ids of the title's and authors' lines."""
    page = layouts[0].page
    flow = [paragraph for layout in layouts[:2] for paragraph in _cut_up(layout, taken)]
    regions = [region for region in regions if region.kind == "abstract"]
    found = []
    for paragraph in flow:
        if paragraph.page == page.number and (length := heading_length(paragraph.lines[0])):
            first = paragraph if length < len(paragraph.text) else _after_heading(paragraph, flow)
            if first:
                found.append(_grow(first, paragraph, flow, regions, page.ocr))
    found = [abstract for abstract in found if sum(len(p.text) for p in abstract.paragraphs) >= SHORTEST]
    if not found and (first := _first_held(flow, regions, page.number)):
        abstract = _grow(first, None, flow, regions, page.ocr)
        if sum(len(p.text) for p in abstract.paragraphs) >= SHORTEST_UNHEADED:
            found.append(abstract)
    if not found and taken:
        found += _set_off(flow, page)
    return found
