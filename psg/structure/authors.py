"""The authors: the names that the detector's box holds, and those set like them nearby."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import takewhile

from psg.geometry import Box, hull
from psg.page import RAISED_START, Line, Page, Region
from psg.structure.names import ANONYMOUS, EMAIL, INSTITUTION, is_group, is_person, pieces_of
from psg.structure.paragraphs import same_size
from psg.structure.recall import held, of_kind

SURE, VERY_SURE = 0.25, 0.5
NEAR_TITLE = 110  # points
BYLINE_DEPTH = 220
NEXT_LINE, SAME_BLOCK = 1.85, 1.45  # type sizes


@dataclass(frozen=True)
class Byline:
    names: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    anonymous: bool = False


def _without_places(pieces: list[str]) -> list[str]:
    """ "YUHAN SUN, KU Leuven, Belgium": where names are in capitals, the rest of the line is an address."""
    return list(takewhile(str.isupper, pieces)) if pieces and pieces[0].isupper() and is_person(pieces[0]) else pieces


def _leading_names(pieces: list[str], common: Container[str]) -> list[str]:
    """Names come first; from the first affiliation on, what looks like a name is a place."""
    names = []
    for piece in _without_places(pieces):
        if is_person(piece, common if len(pieces) < 3 else ()) or is_group(piece):
            names.append(piece)
        elif INSTITUTION.search(piece) or (not names and " " in piece):
            break
    return names


def _is_byline(line: Line, common: Container[str]) -> bool:
    pieces = pieces_of(line.marked)
    names = _leading_names(pieces, common)
    return bool(names) and (2 * len(names) >= len(pieces) or pieces[0] == names[0])


def _above(line: Line, lines: list[Line]) -> Line | None:
    near = [
        o
        for o in lines
        if 0.5 * line.size < line.baseline - o.baseline < NEXT_LINE * line.size and o.box.x_gap(line.box) < 0
    ]
    return max(near, key=lambda other: other.baseline, default=None)


def _wraps(above: Line, line: Line) -> bool:
    """Whether a name is broken between two lines."""
    before, after = pieces_of(above.marked), pieces_of(line.marked)
    if not before or not after or not above.marked.rstrip().endswith((before[-1], before[-1] + "-")):
        return False
    if (
        INSTITUTION.search(f"{above.text} {after[0]}")
        or line.marked.startswith(("and ", RAISED_START))
        or not re.search("[,;·•]| and ", above.text)
    ):
        return False
    ends_in_address = not before[-1].isupper() or (len(before[-1]) <= 3 and len(after) > 1 and is_person(after[0]))
    if after[0].isupper() and ends_in_address and "." not in after[0]:
        return False
    lacks_its_mark = above.marked.count(RAISED_START) >= len(before) - 1 > 1 and RAISED_START in line.marked
    is_open = not is_person(before[-1]) or above.text.endswith((".", "-")) or lacks_its_mark
    return is_open or not is_person(after[0]) or after[0][0].islower()


def _names(lines: list[Line], common: Container[str]) -> tuple[str, ...]:
    rows: list[str] = []
    for index, line in enumerate(lines):
        if index and line.baseline > lines[index - 1].baseline + 1 and _wraps(lines[index - 1], line):
            hyphen = rows[-1].endswith("-")
            rows[-1] = rows[-1].removesuffix("-" * line.text[0].islower()) + " " * (not hyphen) + line.marked
        else:
            rows.append(line.marked)
    names = []
    for row in rows:
        pieces = _without_places(pieces_of(row))
        people = [piece for piece in pieces if is_person(piece) or is_group(piece)]
        # In a list that is nearly all names, an odd one out does not end it.
        names += people if len(people) > 0.7 * len(pieces) else _leading_names(pieces, common)
    # Two authors can share a name. Where more do, an author note has listed them again.
    distinct = dict.fromkeys(names)
    return tuple(distinct if len(names) - len(distinct) > 1 else names)


def _first_line(lines: list[Line], regions: list[Region], title: Box | None, common: Container[str]) -> Line | None:
    def score(line: Line) -> float:
        distance = title.distance(line.box) + 60 * (line.box.y1 < title.y0) if title else NEAR_TITLE
        has_address = bool(INSTITUTION.search(line.text)) or line.marked[0] == RAISED_START or line.text[0].isdigit()
        return 0.6 * held(line, regions) + max(0.0, 1 - distance / NEAR_TITLE) - 0.3 * has_address + 0.05 * line.bold

    near = [
        line for line in lines if held(line, regions) >= SURE or (title and title.distance(line.box) < 2 * NEAR_TITLE)
    ]
    return max((line for line in near if _is_byline(line, common)), key=score, default=None)


def _goes_on(above: Line, above_is_names: bool, line: Line, common: Container[str]) -> bool:
    """Under a name comes its address, which can look like a name. What shows that a line holds more people?"""
    pieces = pieces_of(line.marked)
    is_list = len(_leading_names(pieces, common)) == len(pieces) > 1 or RAISED_START in line.marked
    if line.baseline - above.baseline > SAME_BLOCK * line.size:
        return above_is_names or not re.search(r"\d", line.text) or is_list
    if not above_is_names:
        return bool(EMAIL.search(above.text)) or (is_list and len(pieces) > 2)
    is_flush = abs(line.box.x0 - above.box.x0) < 2 and (len(pieces) > 1) == (len(pieces_of(above.marked)) > 1)
    return is_list or is_flush or above.text.endswith((",", ";", " and", "&")) or line.text.startswith(("and ", "&"))


def _is_alike(line: Line, first: Line, is_in_head: bool, ocr: bool) -> bool:
    """A line's main type can be that of a degree or an address, so the type of its first word counts too."""
    if same_size(line.size, first.size, ocr) and (line.font == first.font or (line.lead and is_in_head)):
        return True
    return line.opening[0] == first.opening[0] and same_size(line.opening[1], first.opening[1], ocr)


def _opens_with_its_mark(line: Line, first: Line) -> bool:
    """As an address does. An asterisk can also stand before a name."""
    return line.marked.startswith(RAISED_START) and (line.marked[1].isalnum() or line.font != first.font)


def _is_last_row(line: Line, above: Line, regions: list[Region]) -> bool:
    """The detector's box ends with the last row of names, so no address is that row."""
    ends = any(abs(region.box.y1 - line.box.y1) < line.size / 2 for region in regions)
    return ends and held(line, regions) >= VERY_SURE and line.text.isupper() == above.text.isupper()


def find_authors(
    page: Page, regions: list[Region], title: list[Line], abstract: list[Line], common: Container[str]
) -> Byline:
    regions = of_kind(regions, "author")
    taken = set(map(id, title + abstract))
    title_box = hull(line.box for line in title) if title else None
    lines = sorted((x for x in page.lines if id(x) not in taken), key=lambda x: (round(x.baseline / 4), x.box.x0))
    top = title_box.y0 if title_box else 0
    bottom = min((line.box.y0 for line in abstract[:1] if line in page.lines), default=page.height)
    head = [
        line
        for line in lines
        if top <= line.box.y0 < bottom or held(line, regions) or (title_box and title_box.distance(line.box) < 50)
    ]
    if anonymous := [line for line in head[:8] if len(line.text) < 70 and ANONYMOUS.search(line.text)]:
        return Byline(lines=tuple(anonymous), anonymous=True)
    if not (first := _first_line(head, regions, title_box, common)):
        return Byline()

    regions = [region for region in regions if held(first, [region])]
    alike = [line for line in lines if _is_alike(line, first, line in head, page.ocr)]
    while (above := _above(first, alike)) and above in head and (_is_byline(above, common) or _wraps(above, first)):
        first = above
    # Where addresses are set in other type, the type alone tells names from them.
    addresses = [line for line in head if INSTITUTION.search(line.text) and not _is_byline(line, common)]
    is_distinct = first.bold and not any(line in alike and len(line.text) > 12 for line in addresses)
    chosen: list[Line] = []
    for line in alike:
        above = _above(line, alike)
        is_near = line in head and (bottom < page.height or line.baseline - first.baseline < BYLINE_DEPTH)
        is_near = (is_near and (line.baseline > first.baseline - 3 or line.box.y0 > top > 0)) or held(
            line, regions
        ) >= SURE
        is_address = _opens_with_its_mark(line, first) and not first.marked.startswith(RAISED_START)
        if line is first or (above and above in chosen and _wraps(above, line)):
            chosen.append(line)
            continue
        is_candidate = (is_near or above in chosen) and not is_address and _is_byline(line, common)
        ends_box = above is not None and above in chosen and _is_last_row(line, above, regions[:1])
        if is_candidate and (not above or is_distinct or ends_box or _goes_on(above, above in chosen, line, common)):
            chosen.append(line)
    return Byline(_names(chosen, common), tuple(chosen))
