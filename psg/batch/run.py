"""A folder of papers becomes summaries, a gallery, a digest and a report."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from psg import limits
from psg.batch.gallery import gallery_html, read_marks
from psg.batch.inventory import FileStatus, Inventory, take_inventory
from psg.batch.metadata import read_library
from psg.batch.store import Record, Task, current_record, fingerprint, summarize_task, tidy
from psg.batch.trends import Vocabulary
from psg.batch.versions import Member, group_versions
from psg.batch.volumes import write_volumes
from psg.errors import OwnOutputError, PsgError, UsageError
from psg.model_files import weights_digest
from psg.options import Method, Options, PageSize
from psg.outputs import check_replaceable, is_untouched_output, json_bytes, write_outputs
from psg.workers import Workers

INDEX, REPORT, CACHE = "index.html", "report.json", ".psg-cache.json"


@dataclass(frozen=True)
class Report:
    files: tuple[FileStatus, ...]
    summarized: int  # in this run
    problems: tuple[str, ...]  # with the digest


def _statuses(inventory: Inventory, failures: dict[Task, PsgError]) -> list[FileStatus]:
    def status(name: str, task: Task) -> FileStatus:
        if task in failures:
            return FileStatus(name, "failed", str(failures[task]))
        original = task.relative.as_posix()
        return (
            FileStatus(name, "ok") if name == original else FileStatus(name, "duplicate", f"same bytes as {original}")
        )

    named = {task.relative.as_posix(): task for task in inventory.tasks} | inventory.copies
    files = [status(name, task) for name, task in named.items() if not isinstance(failures.get(task), OwnOutputError)]
    return sorted(files + inventory.unreadable, key=lambda file: file.path)


def _open_output(output: Path) -> dict[str, Any]:
    """Fail now, not after an hour, if the results cannot be written. Return the last run's cache."""
    for name in (INDEX, REPORT):
        check_replaceable(output / name)
    read_marks(output)
    cache = json.loads((output / CACHE).read_bytes()) if is_untouched_output(output / CACHE) else {}
    _save_cache(output, cache)
    return cache


def _save_cache(output: Path, cache: dict[str, Any]) -> None:
    write_outputs(
        {output / CACHE: json_bytes({"hashes": cache.get("hashes", {}), "volumes": cache.get("volumes", {})})}
    )


def summarize_folder(
    folder: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    exclude: Sequence[str] = (),
    metadata: str | os.PathLike[str] | None = None,
    method: Method = "evidence",
    page_size: PageSize = "a4",
    weights: str | os.PathLike[str] | None = None,
    password: str | None = None,
    jobs: int | None = None,
    timeout: float = limits.SECONDS,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """What `psg batch` does. It starts worker processes, so a script calls it under `if __name__ == "__main__"`."""
    folder, output, listing = Path(folder), Path(output), Path(metadata) if metadata else None
    if not folder.is_dir():
        raise UsageError(f"{folder}: no such folder")
    options = Options(method, None, Path(weights) if weights else None, password, page_size)
    settings = fingerprint((version("psg"), method, page_size, weights_digest(options.weights)))
    library = read_library(listing) if listing else None
    cache = _open_output(output)
    inventory = take_inventory(folder, output, exclude, cache.get("hashes", {}))

    records: dict[Task, Record] = {t: r for t in inventory.tasks if (r := current_record(t, output, settings, library))}
    queue = [task for task in inventory.tasks if task not in records]
    failures: dict[Task, PsgError] = {}
    work = partial(summarize_task, output=output, options=options, settings=settings, metadata=listing)
    with Workers(jobs) as workers:
        for done, (task, outcome) in enumerate(workers.each(work, queue, timeout), 1):
            if isinstance(outcome, UsageError):
                raise outcome
            if isinstance(outcome, PsgError):
                failures[task] = outcome
            else:
                records[task] = outcome
            progress(done, len(queue))
        tidy(output, {task.base for task in inventory.tasks})
        groups = group_versions([Member(task, record) for task, record in records.items()])
        papers, bound = [group[0] for group in groups], cache.get("volumes", {})
        volumes, problems = write_volumes(folder.resolve().name, papers, output, page_size, workers, bound)

    files = _statuses(inventory, failures)
    vocabulary = Vocabulary([paper.record for paper in papers])
    trends = vocabulary.trends()
    counted = {kind: [{"term": t.term, "papers": len(t.papers)} for t in own] for kind, own in trends.items()}
    write_outputs(
        {
            output / REPORT: json_bytes({"schema": 1, "files": [asdict(file) for file in files], "trends": counted}),
            output / INDEX: gallery_html(folder, output, groups, vocabulary, trends, files, list(volumes)),
        }
    )
    _save_cache(output, {"hashes": inventory.hashes, "volumes": volumes})
    return Report(tuple(files), len(queue) - len(failures), tuple(problems))
