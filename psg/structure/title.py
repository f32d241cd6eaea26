"""The title: the run of like lines that the detector holds, with type size as the second witness."""

import re
from collections.abc import Sequence

from psg.page import RAISED_END, RAISED_START, Line, Region
from psg.pdf.characters import superscript
from psg.structure.joining import Joiner
from psg.structure.landmarks import FIRST_SECTION, heading_length
from psg.structure.layout import Layout
from psg.structure.names import is_person, pieces_of
from psg.structure.paragraphs import same_size
from psg.structure.recall import held, mean_held, of_kind
from psg.words import letters

ARTICLE_TYPE = re.compile(
    r"\W*(?:(?:original|research|review|regular|short|brief|full|full.length|invited|special|technical|scientific|case"
    r"|clinical|rapid|open|mini|systematic|study|extended|graphical|accepted|author'?s?) ?){0,3}"
    r"(?:articles?|papers?|reports?|communications?|reviews?|research|letters?|notes?|access|protocol|study|abstract"
    r"|manuscript|editorial|perspective|commentary|highlights|preprint|draft|supplementary materials?)?\W*",
    re.I,
)
PUBLICATION = re.compile(
    r"(?:the )?(?:\w+ ){0,2}journal of |(?:\w+ ){1,4}(?:journal|public access)$|proceedings of |arxiv:"
    r"|.*\b(?:vol\. ?\d|issn\b)|.*\d \(\d{4}\)|running head|https?:|www\.",
    re.I,
)
RAISED = re.compile(f"{RAISED_START}(.*?){RAISED_END}")
TRAILING_MARKS = re.compile(f"(?:{RAISED_START}[^{RAISED_END}]*{RAISED_END}|[\\s*∗†‡⋆★☆✩§¶\ufffd])+$")
LINE_PITCH = 2.45  # type sizes
DETECTOR_WEIGHT, SIZE_WEIGHT, DEPTH_COST, TERSE_COST, JOURNAL_COST, BYLINE_COST = 1.6, 1.5, 0.8, 0.7, 2.0, 0.8
DEEPEST = 0.65  # share of the page
LEAST_SCORE = 0.5
SURE = 0.4
MOST_LINES = 6
LONGEST_JOURNAL = 70
OPEN_END = re.compile(r" (?:of|and|for|in|on|with|the|to|from|by|via)$", re.I)
YEAR = re.compile(r"(?:19|20)\d\d|vol")


def _follows(above: Line, line: Line) -> bool:
    step = line.baseline - above.baseline
    if abs(step) < 0.3 * line.size:
        return above.box.x_gap(line.box) < 3 * line.size
    return step < LINE_PITCH * max(above.size, line.size) and above.box.x_gap(line.box) < 0


def _is_name_list(line: Line) -> bool:
    if line.text[0].islower() or not ("," in line.text or RAISED_START in line.marked):
        return False
    pieces = pieces_of(line.marked)
    return 1 < len(pieces) <= 1.2 * sum(map(is_person, pieces))


def _belongs(run: list[Line], line: Line, regions: list[Region], ocr: bool) -> bool:
    """Like type holds lines together. The detector adds a subtitle, and parts a title from what clings to it."""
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
    if (is_apart or ocr) and one_held and not both_held and not OPEN_END.search(last.text):
        return False
    return not (is_apart or RAISED_START in line.marked) or not _is_name_list(line) or _is_name_list(last)


def _runs(lines: list[Line], regions: list[Region], ocr: bool) -> list[list[Line]]:
    runs: list[list[Line]] = []
    for line in lines:
        if run := next((run for run in reversed(runs[-6:]) if _belongs(run, line, regions, ocr)), None):
            run.append(line)
        else:
            runs.append([line])
    return runs


def _text(run: list[Line]) -> str:
    return " ".join(line.text for line in run)


def _candidates(layout: Layout, regions: list[Region]) -> list[list[Line]]:
    page = layout.page
    lines = [
        line
        for line in page.lines
        if (line.size > 0.9 * layout.body_size and line.box.y0 < DEEPEST * page.height) or held(line, regions)
        if any(map(str.isalpha, line.text)) and heading_length(line) < len(line.text)
    ]
    lines.sort(key=lambda line: (round(line.baseline / 3), line.box.x0))
    runs = [
        run[1:] if ARTICLE_TYPE.fullmatch(run[0].text) and not held(run[0], regions) else run
        for run in _runs(lines, regions, page.ocr)
        if len(run) <= MOST_LINES
    ]
    return [
        run
        for run in runs
        if len(text := _text(run)) > 3 and not (ARTICLE_TYPE.fullmatch(text) or FIRST_SECTION.match(text))
    ]


def _is_wordy(run: list[Line]) -> bool:
    """Several words, and neither a journal's imprint nor a row of names."""
    text = _text(run)
    is_row = len(run) > 1 and abs(run[0].baseline - run[1].baseline) < 1
    is_byline = _is_name_list(run[0]) or (is_row and is_person(run[0].text))
    return (text.count(" ") >= 2 or not text.isascii()) and not PUBLICATION.match(text) and not is_byline


def _is_journal(run: list[Line], heads: Sequence[str]) -> bool:
    """A running head gives the journal's name with its year; one that repeats the title does not."""
    if len(text := _text(run)) > LONGEST_JOURNAL:
        return False
    return bool(PUBLICATION.match(text)) or any(
        YEAR.match(letters(head).partition(letters(text) or " ")[2]) for head in heads
    )


def find_title(layout: Layout, regions: list[Region], heads: Sequence[str]) -> tuple[list[Line], float]:
    """The title's lines, and how sure of them the detector is. `heads` are the running heads nearby."""
    regions = of_kind(regions, "title")
    runs = [(run, _is_wordy(run)) for run in _candidates(layout, regions)]
    largest = max((run[0].size for run, is_wordy in runs if is_wordy), default=layout.body_size)

    def score(run: list[Line], is_wordy: bool) -> float:
        stands_out = run[0].size > 1.1 * layout.body_size or run[0].bold or run[0].text.isupper()
        size = min(1.15, run[0].size / largest) ** 2 * (1 if stands_out else 0.5)
        doubts = DEPTH_COST * run[0].box.y0 / layout.page.height + TERSE_COST * (not is_wordy)
        doubts += JOURNAL_COST * _is_journal(run, heads) + BYLINE_COST * _is_name_list(run[0])
        return DETECTOR_WEIGHT * mean_held(run, regions) + SIZE_WEIGHT * size - doubts

    best, run = max(((score(*entry), entry[0]) for entry in runs), key=lambda pair: pair[0], default=(0.0, []))
    return (run, mean_held(run, regions)) if best >= LEAST_SCORE else ([], 0.0)


def title_text(lines: list[Line], joiner: Joiner) -> str:
    text = TRAILING_MARKS.sub("", joiner.join([" ".join(line.marked.split()) for line in lines]))
    return RAISED.sub(lambda raised: superscript(raised[1].strip("*∗†‡⋆")), text).strip()
