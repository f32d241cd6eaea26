"""A folder of papers becomes a dataset."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from psg.discovery import find_pdfs
from psg.errors import InputError, PsgError, UsageError
from psg.geometry import Box
from psg.page import FLOAT_KINDS, Page, Region
from psg.pdf.document import Pdf, open_pdf
from psg.reader import Reader
from psg.structure.header import HEADER_PAGES
from psg.structure.layout import Layout
from psg.textfile import read_json_lines
from psg.training import dataset
from psg.training import dataset_writer as writer
from psg.training.generated import generated_page
from psg.training.proposals import Known, detected_regions, matched_header, taught_floats
from psg.workers import run_each

Progress = Callable[[int, int], None]
Added = tuple[int, dict[Path, PsgError]]  # the number of new pages, and the papers that failed
GENERATED = "generated-p"
PAGES_READ = 20
EMPTY_PAGE_EVERY = 6  # papers


@dataclass(frozen=True)
class Job:
    path: Path
    known: Known | None


def read_metadata(path: Path) -> dict[str, Known]:
    """Rows by the name of their PDF: `id`, or else the file name in `path`."""
    known = {}
    for number, row in read_json_lines(path):
        name = row.get("id") or Path(str(row.get("path", ""))).stem
        texts = [row.get(key) or "" for key in ("title", "abstract", "repo")]
        authors = row.get("authors") or []
        if not name or not isinstance(authors, list) or not all(isinstance(text, str) for text in texts + authors):
            raise InputError(f"{path}:{number}: a row needs an id, text for title and abstract, and a list of authors")
        known[str(name)] = Known(texts[0], authors, texts[1], texts[2])
    return known


def _chosen_pages(pdf: Pdf, layouts: list[Layout], float_pages: int) -> list[Layout]:
    """The page with the most captions, the first others that have any, and now and then one with nothing to find."""
    captioned = [layout for layout in layouts if layout.captions]
    fullest = max(captioned, key=lambda layout: len(layout.captions), default=None)
    chosen = sorted(captioned, key=lambda layout: layout is not fullest)[:float_pages]
    lot = int(pdf.sha256[:8], 16)
    plain = [
        layout
        for layout in layouts[HEADER_PAGES:]
        if not (layout.captions or layout.page.sideways or pdf.image_count(layout.page.number))
        if sum(paragraph.box.area for paragraph in layout.running_text) > 0.3 * layout.page.box.area
    ]
    return [*chosen, plain[lot // EMPTY_PAGE_EVERY % len(plain)]] if plain and lot % EMPTY_PAGE_EVERY == 0 else chosen


def _labelled_pages(
    pdf: Pdf, known: Known | None, float_pages: int, weights: Path | None
) -> list[tuple[Page, list[Region]]]:
    reader = Reader(pdf, weights, PAGES_READ, HEADER_PAGES)
    layouts = [layout for layout in reader.layouts if not layout.is_second_view]
    if known is None:
        front = reader.front
        proposals = [(front, detected_regions(reader, front))]
    else:
        front, header = matched_header(layouts, known) or (layouts[0], [])
        floats = taught_floats(pdf, front) if header else None
        proposals = [(front, None if floats is None else header + floats)]
    for layout in _chosen_pages(pdf, layouts[front.page.number :], float_pages):
        proposals.append((layout, detected_regions(reader, layout) if known is None else taught_floats(pdf, layout)))
    return [(layout.page, regions) for layout, regions in proposals if regions is not None]


def annotate_paper(job: Job, folder: Path, float_pages: int, weights: Path | None) -> list[writer.Record]:
    """Write the paper's labelled pages, and return their records."""
    with open_pdf(job.path) as pdf:
        split = dataset.split_of(job.known.repo if job.known and job.known.repo else pdf.sha256)
        return [
            writer.add_paper_page(folder, split, pdf, page, regions)
            for page, regions in _labelled_pages(pdf, job.known, float_pages, weights)
        ]


def rebuild_paper(job: tuple[Path, list[writer.Record]], folder: Path) -> list[writer.Record]:
    path, records = job
    with open_pdf(path) as pdf:
        return [
            writer.add_paper_page(folder, row["split"], pdf, pdf.read_turned(row["page"], row["turn"]), regions)
            for row in records
            if row["sha256"] == pdf.sha256
            for regions in [[Region(kind, Box(*edges)) for kind, *edges in row["regions"]]]
        ]


def _papers_in(papers: Path, folder: Path) -> list[Path]:
    if not (paths := [papers / path for path in find_pdfs(papers)]):
        raise InputError(f"{papers}: holds no PDF")
    writer.start(folder)
    writer.note_source(folder, papers)
    return paths


def _record(
    outcomes: Iterator[tuple[Path, list[writer.Record] | PsgError]], total: int, folder: Path, progress: Progress
) -> Added:
    recorded = {(row["sha256"], row["page"]) for row in writer.read_records(folder / writer.RECORDS)}
    before, failures = len(recorded), {}
    with (folder / writer.RECORDS).open("a", encoding="utf-8", buffering=1) as log:
        for done, (path, outcome) in enumerate(outcomes, 1):
            if isinstance(outcome, UsageError):
                raise outcome
            if isinstance(outcome, PsgError):
                failures[path] = outcome
            else:
                new = [record for record in outcome if (record["sha256"], record["page"]) not in recorded]
                recorded.update((record["sha256"], record["page"]) for record in new)
                log.writelines(json.dumps(record, separators=(",", ":")) + "\n" for record in new)
            progress(done, total)
    writer.list_images(folder)
    return len(recorded) - before, failures


def annotate(
    papers: Path,
    folder: Path,
    metadata: Path | None,
    float_pages: int,
    weights: Path | None,
    jobs: int | None,
    progress: Progress,
) -> Added:
    """A paper that the metadata does not list is labelled by the detector."""
    known = read_metadata(metadata) if metadata else {}
    queue = [Job(path, known.get(path.stem)) for path in _papers_in(papers, folder)]
    work = partial(annotate_paper, folder=folder, float_pages=float_pages, weights=weights)
    return _record(((job.path, outcome) for job, outcome in run_each(work, queue, jobs)), len(queue), folder, progress)


def rebuild(papers: Path, folder: Path, labels: Path, jobs: int | None, progress: Progress) -> Added:
    """Draw the pages of an earlier dataset again, from its records and the same PDFs."""
    records = defaultdict(list)
    for record in writer.read_records(labels):
        records[record["paper"]].append(record)
    queue = [(path, records[path.stem]) for path in _papers_in(papers, folder) if path.stem in records]
    outcomes = run_each(partial(rebuild_paper, folder=folder), queue, jobs)
    return _record(((job[0], outcome) for job, outcome in outcomes), len(queue), folder, progress)


def add_generated(folder: Path, count: int, progress: Progress) -> int:
    if not count:
        return 0
    examples = [
        e for e in dataset.read_dataset(folder) if e.split == "train" and not e.image.name.startswith(GENERATED)
    ]
    sources = [example for example in examples if any(region.kind in FLOAT_KINDS for region in example.regions)]
    if not sources:
        raise InputError(f"{folder}: made-up pages borrow figures from the train split, and it has none")
    for seed in range(count):
        writer.add_page(folder, "train", f"{GENERATED}{seed}", *generated_page(seed, sources))
        progress(seed + 1, count)
    writer.list_images(folder)
    return count
