"""The PDFs under a folder."""

import os
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from psg.errors import UsageError


def _is_excluded(relative: Path, patterns: Sequence[str]) -> bool:
    names = [*relative.parts, *(path.as_posix() for path in (relative, *relative.parents[:-1]))]
    return any(fnmatch(name, pattern.rstrip("/")) for pattern in patterns for name in names)


def find_pdfs(folder: Path, exclude: Sequence[str] = ()) -> list[Path]:
    """Paths relative to `folder`, sorted. A folder that cannot be listed is among them, so that it gets reported."""
    if not folder.is_dir():
        raise UsageError(f"{folder}: no such folder")
    seen: set[Path] = set()
    found: list[Path] = []
    unlisted: list[OSError] = []
    # Links are followed last, so that a paper is known by its real place where that is inside the folder.
    roots = [folder]
    for root in roots:
        for place, folders, files in os.walk(root, onerror=unlisted.append):
            if (real := Path(place).resolve()) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders.sort()
            roots += [path for name in folders if (path := Path(place, name)).is_symlink()]
            # "._paper.pdf" is macOS's note about paper.pdf.
            found += [
                Path(place, name) for name in files if name.lower().endswith(".pdf") and not name.startswith("._")
            ]
    found += [Path(error.filename) for error in unlisted]
    relative = (path.relative_to(folder) for path in found)
    return sorted(path for path in relative if not _is_excluded(path, exclude))
