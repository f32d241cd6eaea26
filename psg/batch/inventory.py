"""What a folder holds: each paper once, with its duplicates and the files that cannot be read."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from psg import limits
from psg.batch.store import PAPERS, Task
from psg.discovery import find_pdfs
from psg.naming import distinct, stem_of

DIGEST_NAME = re.compile(r"digest(-\d+)?\.pdf")
Hashes = dict[str, list[int | str]]  # path: size, times, inode and SHA-256


@dataclass(frozen=True)
class FileStatus:
    path: str  # from the folder
    status: Literal["ok", "failed", "duplicate"]
    reason: str | None = None


@dataclass
class Inventory:
    tasks: list[Task] = field(default_factory=list)
    copies: dict[str, Task] = field(default_factory=dict)
    unreadable: list[FileStatus] = field(default_factory=list)
    hashes: Hashes = field(default_factory=dict)


def _is_own(path: Path, output: Path) -> bool:
    if path.name.endswith(".summary.pdf"):
        return path.resolve().is_relative_to(output / PAPERS)
    return (
        bool(DIGEST_NAME.fullmatch(path.name)) and path.resolve().parent == output and (output / "report.json").exists()
    )


def _hashed(path: Path, known: list[int | str]) -> list[int | str]:
    stat = path.stat()
    stamp: list[int | str] = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
    if known[:-1] == stamp:
        return known
    if path.is_dir():
        next(path.iterdir(), None)  # it is listed only because it cannot be read; this says why
    if not path.is_file() or not 0 < stat.st_size <= limits.FILE_MEGABYTES * 1e6:
        return [*stamp, f"unread {path}"]  # the worker refuses it, and says why
    with path.open("rb") as file:
        return [*stamp, hashlib.file_digest(file, "sha256").hexdigest()]


def take_inventory(folder: Path, output: Path, exclude: Sequence[str], hashes: Hashes) -> Inventory:
    """Files whose size and times are as in `hashes` are not read again."""
    inventory, real_output = Inventory(), output.resolve()
    paths = [path for path in find_pdfs(folder, exclude) if not _is_own(folder / path, real_output)]
    bases = distinct(f"{PAPERS}/{path.with_name(stem_of(path)).as_posix()}" for path in paths)
    originals: dict[str, Task] = {}
    # Of two copies, "paper.pdf" is the original, and "paper (1).pdf" or a link to it the duplicate.
    for path, base in sorted(
        zip(paths, bases, strict=True), key=lambda pair: ((folder / pair[0]).is_symlink(), pair[1])
    ):
        name = path.as_posix()
        try:
            inventory.hashes[name] = _hashed(folder / path, hashes.get(name, []))
        except OSError as error:
            inventory.unreadable.append(FileStatus(name, "failed", f"cannot be read: {error.strerror}"))
            continue
        task = Task(folder / path, path, str(inventory.hashes[name][-1]), base)
        if originals.setdefault(task.sha256, task) is task:
            inventory.tasks.append(task)
        else:
            inventory.copies[name] = originals[task.sha256]
    return inventory
