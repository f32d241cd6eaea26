"""The title: the run of like lines that the detector holds, with type size as the second witness."""

import re
from collections.abc import Sequence

from psg.geometry import hull
from psg.page import RAISED_END, RAISED_START, Line, Region
from psg.pdf.characters import superscript
from psg.structure.abstract import FIRST_SECTION, heading_length
from psg.structure.joining import Joiner
from psg.structure.layout import Layout
from psg.structure.names import is_person, pieces_of
from psg.structure.paragraphs import same_size
from psg.words import letters

ARTICLE_TYPE = re.compile(
    r"\W*(?:(?:original|research|review|regular|short|brief|full|full.length|invited|special|technical|scientific|case"
    r"|clinical|rapid|open|mini|systematic|study|extended|graphical|accepted|author'?s?) ?){0,3}"
    r"(?:articles?|papers?|reports?|communications?|reviews?|research|letters?|notes?|access|protocol|study|abstract"
    r"|manuscript|editorial|perspective|commentary|highlights|preprint|draft|supplementary materials?)?\W*",
    re.I,
)
PUBLICATION = re.compile(
    r"(?:the )?(?:\w+ ){0,2}journal of |(?:\w+ ){1,4}(?:journal|public access)$|proceedings of |arxiv:|.*\b(?:vol\. ?\d|issn\b)|.*\d \(\d{4}\)|running head|https?:|www\.",
    re.I,
)
RAISED = re.compile(f"{RAISED_START}(.*?){RAISED_END}")
TRAILING_MARKS = re.compile(f"(?:{RAISED_START}[^{RAISED_END}]*{RAISED_END}|[\\s*∗†‡⋆★☆✩§¶\ufffd])+$")
LINE_RECALL = 0.5
LINE_PITCH = 2.45  # type sizes
DETECTOR_WEIGHT, SIZE_WEIGHT, DEPTH_COST = 1.6, 1.5, 0.8
LEAST_SCORE = 0.5
SURE = 0.4
MOST_LINES = 6
LONGEST_JOURNAL = 50
YEAR = re.compile(r"(?:19|20)\d\d|vol")


def held(line: Line, regions: list[Region]) -> float:
    """The confidence of the surest region that holds most of a line."""
    return max((r.confidence for r in regions if r.box.grow(1).recall(line.box) >= LINE_RECALL), default=0.0)


def _follows(above: Line, line: Line) -> bool:
    step = line.baseline - above.baseline
    if abs(step) < 0.3 * line.size:
        return above.box.x_gap(line.box) < 3 * line.size
    return step < LINE_PITCH * max(above.size, line.size) and above.box.x_gap(line.box) < 0


def _is_name_list(line: Line) -> bool:
    pieces = pieces_of(line.marked)
    return 1 < len(pieces) <= 1.2 * sum(map(is_person, pieces)) and ("," in line.text or RAISED_START in line.marked)


def _belongs(run: list[Line], line: Line, regions: list[Region], ocr: bool) -> bool:
    """Type that is alike holds lines together. The detector adds a subtitle, and parts a title from what clings to it."""
    last = run[-1]
    if not _follows(last, line):
        return False
    both_held, one_held = (pick(held(last, regions), held(line, regions)) >= SURE for pick in (min, max))
    step = line.baseline - last.baseline
    # A line of small capitals with no initial in it seems smaller than the others.
    small_caps = (
        step < 1.5 * last.size
        and last.font == line.font
        and last.text.isupper()
        and line.text.isupper()
        and 0.75 < line.size / last.size < 1.3
    )
    if not (small_caps or same_size(last.size, line.size, ocr)) or (
        last.bold != line.bold and not (last.lead or line.lead)
    ):
        is_subtitle = both_held or (last.text.endswith(":") and step < 1.6 * last.size)
        return is_subtitle and 0.62 < line.size / last.size < 1.3 and not all(map(is_person, pieces_of(line.marked)))
    is_apart = step > (1.3 * (last.baseline - run[-2].baseline) + 3 if len(run) > 1 else 1.7 * line.size)
    if (is_apart or ocr) and one_held and not both_held:
        return False
    return not _is_name_list(line) or _is_name_list(last) or not (is_apart or RAISED_START in line.marked)


def _runs(lines: list[Line], regions: list[Region], ocr: bool) -> list[list[Line]]:
    runs: list[list[Line]] = []
    for line in lines:
        if run := next((run for run in reversed(runs[-6:]) if _belongs(run, line, regions, ocr)), None):
            run.append(line)
        else:
            runs.append([line])
    return runs


def find_title(layout: Layout, regions: list[Region], heads: Sequence[str]) -> tuple[list[Line], float]:
    """The title's lines, and how sure of them the detector is. `heads` are the running heads nearby."""
    page = layout.page
    regions = [region for region in regions if region.kind == "title"]
    lines = [
        line
        for line in page.lines
        if line.size > 0.9 * layout.body_size or held(line, regions)
        if line.box.y0 < 0.65 * page.height or held(line, regions)
        if any(map(str.isalpha, line.text)) and not heading_length(line) >= len(line.text)
    ]
    lines.sort(key=lambda line: (round(line.baseline / 3), line.box.x0))

    def is_candidate(run: list[Line]) -> bool:
        text = " ".join(line.text for line in run)
        return (
            len(run) <= MOST_LINES and len(text) > 3 and not (ARTICLE_TYPE.fullmatch(text) or FIRST_SECTION.match(text))
        )

    runs = [
        run[1:] if len(run) > 1 and ARTICLE_TYPE.fullmatch(run[0].text) and not held(run[0], regions) else run
        for run in _runs(lines, regions, page.ocr)
    ]
    runs = [run for run in runs if is_candidate(run)]

    def is_wordy(run: list[Line]) -> bool:
        text = " ".join(line.text for line in run)
        is_row = len(run) > 1 and abs(run[0].baseline - run[1].baseline) < 1
        is_byline = _is_name_list(run[0]) or (is_row and is_person(run[0].text))
        return (text.count(" ") >= 2 or not text.isascii()) and not PUBLICATION.match(text) and not is_byline

    largest = max((run[0].size for run in runs if is_wordy(run)), default=layout.body_size)

    def confidence(run: list[Line]) -> float:
        return sum(held(line, regions) for line in run) / len(run)

    def is_journal(run: list[Line]) -> bool:
        """A running head gives the journal's name with its year; one that repeats the title does not."""
        name = letters(" ".join(line.text for line in run))
        cited = (letters(text).partition(name)[2] for text in heads)
        return bool(PUBLICATION.match(run[0].text)) or (
            len(name) < LONGEST_JOURNAL and any(YEAR.match(rest) for rest in cited)
        )

    def score(run: list[Line]) -> float:
        stands_out = run[0].size > 1.1 * layout.body_size or run[0].bold or run[0].text.isupper()
        size = min(1.15, run[0].size / largest) ** 2 * (1 if stands_out else 0.5)
        depth = hull(line.box for line in run).y0 / page.height
        return (
            DETECTOR_WEIGHT * confidence(run)
            + SIZE_WEIGHT * size
            - DEPTH_COST * depth
            - 0.7 * (not is_wordy(run))
            - is_journal(run)
        )

    best = max(runs, key=score, default=[])
    return (best, confidence(best)) if best and score(best) >= LEAST_SCORE else ([], 0.0)


def title_text(lines: list[Line], joiner: Joiner) -> str:
    text = TRAILING_MARKS.sub("", joiner.join([" ".join(line.marked.split()) for line in lines]))
    return RAISED.sub(lambda raised: superscript(raised[1].strip("*∗†‡⋆")), text).strip()
