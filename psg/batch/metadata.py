"""A reference manager's export, which knows titles and authors better than any PDF does."""

import csv
import io
import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path, PurePath

from psg.errors import InputError
from psg.textfile import read_text
from psg.words import letters

SAME_TITLE = 0.93
SHORTEST_TITLE = 12
# Each field's names in BibTeX, BibLaTeX, Zotero's CSV and tables that people make themselves.
FIELDS = {
    "title": ("title",),
    "authors": ("author", "authors"),
    "year": ("year", "publication year", "date"),
    "venue": ("venue", "journal", "journaltitle", "booktitle", "publication title", "conference name"),
    "doi": ("doi",),
    "files": ("file", "file attachments", "filename", "file name", "path", "pdf"),
}
YEAR = re.compile(r"\b[12]\d{3}\b")
GENERIC_NAME = re.compile(r"(?:main|paper|full.?text|download|document|manuscript|article|final|preprint|\d{1,2})\.pdf")
ATTACHMENT = re.compile(r"(?:\\[:;]|[^:;])+?\.pdf\b", re.I)


@dataclass(frozen=True)
class Entry:
    title: str
    authors: tuple[str, ...]
    year: int | None
    venue: str
    doi: str
    files: tuple[tuple[str, ...], ...]  # each path's parts


def _parts(path: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"[/\\]", unicodedata.normalize("NFC", path).strip().casefold())))


def _person(name: str) -> str:
    """ "Curie, Marie" and "King, Jr., Martin" in the order in which they are spoken."""
    last, *rest = (part.strip() for part in name.split(","))
    return " ".join([*rest[-1:], last, *rest[:-1]]).strip()


def _entry(row: dict[str, str], authors: list[str]) -> Entry:
    year = YEAR.search(row["year"])
    files = tuple(_parts(re.sub(r"\\([:;_&%#])", r"\1", path)) for path in ATTACHMENT.findall(row["files"]))
    doi = row["doi"].lower().rpartition("doi.org/")[2]
    return Entry(row["title"], tuple(filter(None, authors)), int(year[0]) if year else None, row["venue"], doi, files)


def _fields(row: dict[str, str]) -> dict[str, str]:
    return {
        field: next((" ".join(row[n].split()) for n in names if row.get(n, "").strip()), "")
        for field, names in FIELDS.items()
    }


def _bibtex_entries(path: Path) -> Iterator[Entry]:
    import bibtexparser
    from bibtexparser.middlewares.names import split_multiple_persons_names
    from pylatexenc.latex2text import LatexNodes2Text

    def plain(latex: str) -> str:
        if not re.search(r"[\\{$~]|--", latex):
            return latex
        return " ".join(decoder.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)).split())

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    decoder, library = LatexNodes2Text(), bibtexparser.parse_string(read_text(path))
    # An entry whose key or field repeats is still an entry.
    blocks = [getattr(block, "ignore_error_block", None) or block for block in library.blocks]
    if broken := [block for block in library.failed_blocks if block in blocks]:
        raise InputError(
            f"{path}:{(broken[0].start_line or 0) + 1}: this BibTeX entry cannot be read; check its braces"
        )
    for block in (block for block in blocks if isinstance(block, bibtexparser.model.Entry)):
        values = {field.key.lower(): str(field.value) for field in block.fields}
        row = _fields(values)
        names = [name for name in split_multiple_persons_names(row["authors"]) if name != "others"]
        is_whole = re.compile(r"\{[^{}]*\}").fullmatch  # {A Consortium, Inc.}
        authors = [plain(name) if is_whole(name) else _person(plain(name)) for name in names]
        yield _entry(row | {field: plain(row[field]) for field in ("title", "venue", "doi")}, authors)


def _listed_names(cell: str) -> list[str]:
    names = re.split(r";| and ", cell)
    pieces = [piece.strip() for name in names for piece in name.split(",") if piece.strip()]
    is_spoken = ";" not in cell and len(pieces) > 2 and all(" " in piece for piece in pieces)
    is_pair = len(names) == 1 and len(pieces) == 2 and all(" " in p and p[0].isupper() and p[-1] != "." for p in pieces)
    return pieces if is_spoken or is_pair else [_person(name) for name in names]


def _csv_entries(path: Path) -> Iterator[Entry]:
    text = read_text(path)
    # The header is the first row with a Title column, under whichever separator gives it one.
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False)
        try:
            heads = next(
                (
                    heads
                    for row in reader
                    if "title" in (heads := [cell.strip().lower() for cell in row]) and len(row) > 1
                ),
                None,
            )
            for row in reader if heads else ():
                if any(cell.strip() for cell in row[len(heads or ()) :]):
                    raise InputError(
                        f"{path}:{reader.line_num}: has more cells than the header; quote cells that hold {separator!r}"
                    )
                fields = _fields(dict(zip(heads or (), row, strict=False)))
                yield _entry(fields, _listed_names(fields["authors"]))
        except csv.Error as error:
            raise InputError(f"{path}:{reader.line_num}: {error}") from error
        if heads:
            return
    raise InputError(f"{path}: has no header row with a Title column")


class Library:
    def __init__(self, entries: list[Entry]) -> None:
        self.by_name: dict[str, list[tuple[tuple[str, ...], Entry]]] = defaultdict(list)
        for entry in entries:
            for parts in entry.files:
                self.by_name[parts[-1]].append((parts, entry))
        self.by_doi = {entry.doi: entry for entry in entries if entry.doi}
        self.by_title = {letters(entry.title): entry for entry in entries}

    def _by_file(self, path: PurePath) -> Entry | None:
        """The one entry whose attachment's path ends as the paper's does. A name like main.pdf says nothing alone."""
        own = _parts(path.as_posix())
        named = self.by_name.get(own[-1], [])
        fitting = {
            entry
            for parts, entry in named
            if (depth := min(2, len(parts), len(own))) and parts[-depth:] == own[-depth:]
        }
        if not fitting and not GENERIC_NAME.fullmatch(own[-1]):  # the file was copied out of the library
            fitting = {entry for _, entry in named}
        return fitting.pop() if len(fitting) == 1 else None

    def match(self, path: PurePath, title: str | None, doi: str | None) -> Entry | None:
        """By attachment, then DOI, then a title that is the same or nearly so, with the same numbers in it."""
        if entry := self._by_file(path) or self.by_doi.get((doi or "").lower()):
            return entry
        if len(key := letters(title or "")) < SHORTEST_TITLE:
            return None
        if key in self.by_title:
            return self.by_title[key]
        numbers = re.findall(r"\d+|\b[IVX]+\b", title or "")
        near = [other for other in self.by_title if other[:6] == key[:6] or other[-6:] == key[-6:]]
        close = (self.by_title[other] for other in get_close_matches(key, near, 1, SAME_TITLE))
        return next(
            (
                e
                for e in close
                if re.findall(r"\d+|\b[IVX]+\b", e.title) == numbers and _differ_by_a_slip(key, letters(e.title))
            ),
            None,
        )


def _differ_by_a_slip(found: str, listed: str) -> bool:
    """A lost glyph or a misread letter; a whole word more makes another paper."""
    return abs(len(found) - len(listed)) <= 1


def read_library(path: Path) -> Library:
    readers = {".bib": _bibtex_entries, ".bibtex": _bibtex_entries, ".csv": _csv_entries, ".tsv": _csv_entries}
    if path.suffix.lower() not in readers:
        raise InputError(f"{path}: --metadata takes a .bib or a .csv file")
    if not (entries := [entry for entry in readers[path.suffix.lower()](path) if entry.title]):
        raise InputError(f"{path}: has no entry with a title")
    return Library(entries)


library_of_worker = cache(read_library)
