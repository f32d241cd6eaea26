"""Header boxes, from finding a paper's known title, authors and abstract among its lines."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from psg.geometry import Box
from psg.page import Line
from psg.words import letters

ANCHOR = 24
ANCHOR_TRIES = 3
SHORT_NAME = 4


class _Letters:
    """A page's letters as one string, with the way back to its lines."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        parts = [letters(line.text) for line in lines]
        self.text = "".join(parts)
        self.ends = list(accumulate(map(len, parts)))

    def between(self, start: int, end: int) -> list[Line]:
        return list(self.lines[bisect_right(self.ends, start) : bisect_right(self.ends, end - 1) + 1])

    def occurrences(self, wanted: str) -> list[list[Line]]:
        found, at = [], self.text.find(wanted)
        while wanted and at >= 0:
            found.append(self.between(at, at + len(wanted)))
            at = self.text.find(wanted, at + 1)
        return found


def title_lines(lines: Sequence[Line], title: str) -> list[Line]:
    """Of several occurrences (a running head, a "cite as" line), the one in the largest type."""
    wanted = letters(title)
    whole = [
        found
        for found in _Letters(lines).occurrences(wanted)
        if sum(len(letters(line.text)) for line in found) < 1.15 * len(wanted) + 3
    ]
    return max(whole, key=lambda found: found[0].size, default=[])


def author_lines(lines: Sequence[Line], authors: Sequence[str], title: Box) -> list[Line]:
    """Each name's occurrence nearest to the title; nothing unless all are found."""
    page = _Letters([line for line in lines if title.recall(line.box) < 0.5 and "@" not in line.text[:25]])
    found: list[Line] = []
    for name in authors:
        surname = letters(name.split()[-1]) if name.split() else ""
        places = page.occurrences(letters(name))
        if len(surname) >= SHORT_NAME:
            places += page.occurrences(surname)
        if not places:
            return []
        found += min(places, key=lambda place: title.distance(place[0].box) + 30 * (place[0].box.y1 < title.y0))
    return found


def abstract_lines(lines: Sequence[Line], abstract: str) -> list[Line]:
    """From the line that holds its first words to the one that holds its last, which may differ a little."""
    page, wanted = _Letters(lines), letters(abstract)
    offsets = range(0, ANCHOR * ANCHOR_TRIES, ANCHOR)
    start = next((at - skip for skip in offsets if (at := page.text.find(wanted[skip : skip + ANCHOR])) >= 0), -1)
    if start < 0 or len(wanted) < ANCHOR * ANCHOR_TRIES:
        return []
    for skip in offsets:
        at = page.text.find(wanted[len(wanted) - skip - ANCHOR : len(wanted) - skip], start)
        if at >= 0 and 0.9 < (at + ANCHOR + skip - start) / len(wanted) < 1.12:
            return page.between(start + (skip > 0), min(at + ANCHOR + skip * 2 // 3, len(page.text)))
    return []
