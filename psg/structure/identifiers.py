"""DOI, arXiv number, code link and year, as the paper's own front page states them."""

import re
from dataclasses import dataclass

from psg.structure.joining import Joiner
from psg.structure.layout import Layout
from psg.structure.sections import BACK_MATTER

DOI = re.compile(r"\b10\.\d{4,9}/[\w.()/:;-]*[A-Za-z\d]", re.A)
PLACEHOLDER = re.compile(r"n{5}|x{4}|1122445|/0{4}", re.I)
ARXIV_STAMP = re.compile(
    r"arXiv:(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?:\s+\[[\w.-]+\])?(?:\s+\d+ \w{3} (\d{4}))?"
)
CODE_HOST = (
    r"(?:www\.)?(?:(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|huggingface\.co)/|[\w-]+\.github\.io/?)"
)
CODE_URL = re.compile(rf"(?<![\w./@-])(https?://)?({CODE_HOST}[\w./~%-]*[\w/])", re.A)
CODE_CUE = re.compile(
    r"\b(?:codes?|implementation|software|project|available|released?|repository|open.sourced?|website)\b", re.I
)
YEAR = r"((?:19[5-9]|20[0-4])\d)(?![\d–-])"
YEAR_CUES = [
    re.compile(rf"{cue}(?<![\d./–-]){YEAR}", re.I)
    for cue in (
        r"published\b.{0,40}?",
        r"(?:©|c ?⃝|copyright).{0,30}?",
        r"(?:proceedings|conference|workshop|symposium|journal|\bvol).{0,120}?",
    )
]
IMPRINT_LINES = 5


@dataclass(frozen=True)
class Identifiers:
    doi: str | None
    arxiv: str | None
    code_url: str | None
    year: int | None


def _code_url(texts: list[str]) -> str | None:
    for text in texts:
        for url in CODE_URL.finditer(text):
            if CODE_CUE.search(text, max(0, url.start() - 150), url.end() + 40):
                return (url[1] or "https://") + url[2]
    return None


def find_identifiers(front: Layout, abstract: str | None, joiner: Joiner) -> Identifiers:
    """Running text and references speak of other papers, so DOI and year come from the imprint alone."""
    own = []
    for paragraph in front.paragraphs:
        if BACK_MATTER.fullmatch(paragraph.text) and paragraph.text.lower().startswith(("ref", "bib")):
            break
        own.append((paragraph, joiner.join([line.text for line in paragraph.lines])))
    small_print = [
        text
        for p, text in own
        if len(p.lines) <= 2 or (p.size < front.body_size - 0.4 and len(p.lines) <= 3 * IMPRINT_LINES)
    ]
    imprint = [*front.page.aside, *(text for text in small_print if text[-40:] not in (abstract or ""))]
    stamp = next(filter(None, (ARXIV_STAMP.match(text) for text in imprint)), None)
    dois = (doi for text in imprint for doi in DOI.findall(text) if not PLACEHOLDER.search(doi))
    years = [int(stamp[2])] if stamp and stamp[2] else []
    years += [int(found[1]) for cue in YEAR_CUES for text in imprint if (found := cue.search(text))]
    return Identifiers(
        next((doi for doi in dois if not doi.startswith("10.5281/")), None),  # Zenodo's name a data set
        stamp[1] if stamp else None,
        _code_url([abstract or "", *(text for _, text in own)]),
        years[0] if years else None,
    )
