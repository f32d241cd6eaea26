"""The output folder's summaries. Each JSON says what it was made from, so a killed run loses nothing finished."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from psg.batch.metadata import Entry, Library, library_of_worker
from psg.jobs import summarized
from psg.options import Options
from psg.outputs import PARTIAL, json_bytes, remove_output, write_outputs

Record = dict[str, Any]
PAPERS = "papers"
ENDINGS = (".summary.pdf", ".summary.jpg", ".summary.json")  # the JSON is written last, and vouches for the rest


@dataclass(frozen=True)
class Task:
    paper: Path
    relative: Path
    sha256: str
    base: str  # of its outputs, from the output folder

    def outputs(self, output: Path) -> list[Path]:
        return [output / f"{self.base}{ending}" for ending in ENDINGS]


def fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _matched(library: Library | None, task: Task, title: str | None, doi: str | None) -> Entry | None:
    return library.match(task.paper.absolute(), title, doi) if library else None


def summarize_task(task: Task, output: Path, options: Options, settings: str, metadata: Path | None) -> Record:
    from psg.compose.page import page_pdf
    from psg.compose.records import summary_record

    summary = summarized(task.paper, options)
    entry = _matched(library_of_worker(metadata) if metadata else None, task, summary.title, summary.doi)
    made_from = {"settings": settings, "title": summary.title, "entry": fingerprint(entry)}
    if entry:
        authors, year = entry.authors or summary.authors, entry.year or summary.year
        summary = replace(summary, title=entry.title, authors=authors, year=year, venue=entry.venue or None)
    key = summary.exhibits[0] if summary.exhibits else None
    record = summary_record(summary) | {"batch": made_from | {"picture": key and key.kind}}
    pdf, jpeg, text = task.outputs(output)
    picture = {jpeg: key.picture.jpeg} if key and key.picture else {}
    write_outputs({pdf: page_pdf(summary, options.page_size), **picture, text: json_bytes(record)})
    if not picture:
        remove_output(jpeg)
    return record


def _stored(path: Path) -> Record | None:
    with suppress(OSError, ValueError):
        record = json.loads(path.read_bytes())
        return record if isinstance(record, dict) and "batch" in record else None
    return None


def current_record(task: Task, output: Path, settings: str, library: Library | None) -> Record | None:
    """The stored summary, if making it again would give the same."""
    pdf, jpeg, text = task.outputs(output)
    if not (record := _stored(text)):
        return None
    made_from = record["batch"]
    entry = _matched(library, task, made_from["title"], record["doi"])
    is_same = (record["source"]["sha256"], made_from["settings"], made_from["entry"]) == (
        task.sha256,
        settings,
        fingerprint(entry),
    )
    return record if is_same and pdf.is_file() and (jpeg.is_file() or not made_from["picture"]) else None


def tidy(output: Path, kept: set[str]) -> None:
    """Remove the summaries of papers that are gone, and what killed runs left half-written."""
    wanted = {(output / f"{base}{ENDINGS[-1]}").as_posix().casefold() for base in kept}
    for text in list((output / PAPERS).rglob(f"*{ENDINGS[-1]}")):
        if text.as_posix().casefold() not in wanted and _stored(text):
            for ending in ENDINGS:
                remove_output(text.with_name(text.name.removesuffix(ENDINGS[-1]) + ending))
    for partial in [*output.glob(f".*{PARTIAL}"), *(output / PAPERS).rglob(f".*{PARTIAL}")]:
        writer = partial.name[1:].partition("-")[0]
        if writer.isdecimal() and not psutil.pid_exists(int(writer)):
            partial.unlink(missing_ok=True)
