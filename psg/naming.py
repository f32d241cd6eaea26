"""Names for outputs, so that papers with the same name never share one."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from psg.outputs import paper_of
from psg.words import letters

LONGEST_STEM = 200  # bytes; file systems allow 255 in a name


def stem_of(paper: Path) -> str:
    stem = paper.stem if paper.suffix.lower() == ".pdf" else paper.name
    return stem.encode(errors="replace")[:LONGEST_STEM].decode(errors="ignore")


def distinct(names: Iterable[str]) -> list[str]:
    """Repeats get -2, -3, ... Names that differ only in case or accent form are one name on macOS and Windows."""
    names = list(names)

    def key(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    taken, seen, result = set(map(key, names)), set(), []
    for name in names:
        if key(name) in seen:
            name = next(other for number in count(2) if key(other := f"{name}-{number}") not in taken)
        taken.add(key(name))
        seen.add(key(name))
        result.append(name)
    return result


def identity(title: str | None, authors: Sequence[str], sha256: str) -> str:
    """The same for a paper that is renamed, annotated or revised."""
    return hashlib.sha256(letters(title + "".join(authors[:1])).encode()).hexdigest()[:12] if title else sha256[:12]


def output_stem(folder: Path, stem: str, paper: str, endings: Sequence[str]) -> str:
    """`stem`, unless an earlier call gave that name to the outputs of another paper."""
    owners = {paper_of(folder / f"{stem}{ending}") for ending in endings}
    return stem if owners <= {paper, None} else f"{stem}-{paper[:6]}"
