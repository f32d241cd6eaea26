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
from psg.page import FLOAT_KINDS, Region
from psg.pdf.document import Pdf, open_pdf
from psg.reader import Reader
from psg.structure.header import HEADER_PAGES
from psg.structure.layout import Layout
from psg.textfile import read_json_lines
from psg.training import dataset
from psg.training import dataset_writer as writer
from psg.training.made_up import generated_page
from psg.training.proposals import Known, detected_regions, matched_header, taught_floats
from psg.workers import run_each

Progress = Callable[[int, int], None]
Added = tuple[int, dict[Path, PsgError]]  # the number of new pages, and the papers that failed
GENERATED = "generated-p"
GENERATED_AT_ONCE = 100
PAGES_READ = 20
EMPTY_PAGE_EVERY = 3  # papers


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


def _captioned_pages(layouts: list[Layout]) -> list[Layout]:
    """The page with the most captions comes first."""
    captioned = [layout for layout in layouts if layout.captions]
    fullest = max(captioned, key=lambda layout: len(layout.captions), default=None)
    return sorted(captioned, key=lambda layout: layout is not fullest)


def _empty_pages(pdf: Pdf, layouts: list[Layout]) -> list[Layout]:
    """Now and then, one page with nothing to find."""
    lot = int(pdf.sha256[:8], 16)
    plain = [
        layout
        for layout in layouts[HEADER_PAGES:]
        if not (layout.captions or layout.page.sideways or pdf.image_count(layout.page.number))
        if sum(paragraph.box.area for paragraph in layout.running_text) > 0.3 * layout.page.box.area
    ]
    return [plain[lot // EMPTY_PAGE_EVERY % len(plain)]] if plain and lot % EMPTY_PAGE_EVERY == 0 else []


def _proposals(
    reader: Reader, known: Known | None, float_pages: int, detector_pages: int
) -> Iterator[tuple[Layout, list[Region] | None]]:
    pdf, layouts = reader.pdf, [layout for layout in reader.layouts if not layout.is_second_view]
    match = matched_header(pdf, layouts, known) if known else None
    by_detector = not known or detector_pages > 0
    front = match[0] if match else reader.front if by_detector else layouts[0]
    if match and (floats := taught_floats(pdf, front)) is not None:
        yield front, match[1] + floats
    elif by_detector:
        yield front, detected_regions(reader, front)
    captioned = _captioned_pages(layouts[front.page.number :])
    for layout in captioned[:float_pages] + _empty_pages(pdf, layouts[front.page.number :]):
        yield layout, taught_floats(pdf, layout) if known else detected_regions(reader, layout)
    for layout in captioned[float_pages:][:detector_pages]:
        yield layout, detected_regions(reader, layout)


def annotate_paper(
    job: Job, folder: Path, float_pages: int, detector_pages: int, weights: Path | None
) -> list[writer.Record]:
    """Write the paper's labelled pages, and return their records."""
    with open_pdf(job.path) as pdf:
        split = dataset.split_of(job.known.repo if job.known and job.known.repo else pdf.sha256)
        reader = Reader(pdf, weights, PAGES_READ, HEADER_PAGES)
        # Where the metadata allows it, the detector is not scored on its own labels.
        if not job.known or split != "train":
            detector_pages = 0
        return [
            writer.add_paper_page(folder, split, pdf, layout.page, regions)
            for layout, regions in _proposals(reader, job.known, float_pages, detector_pages)
            if regions is not None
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
    detector_pages: int,
    weights: Path | None,
    jobs: int | None,
    progress: Progress,
) -> Added:
    """A paper that the metadata does not list is labelled by the detector."""
    known = read_metadata(metadata) if metadata else {}
    queue = [Job(path, known.get(path.stem)) for path in _papers_in(papers, folder)]
    work = partial(
        annotate_paper, folder=folder, float_pages=float_pages, detector_pages=detector_pages, weights=weights
    )
    return _record(((job.path, outcome) for job, outcome in run_each(work, queue, jobs)), len(queue), folder, progress)


def rebuild(papers: Path, folder: Path, labels: Path, jobs: int | None, progress: Progress) -> Added:
    """Draw the pages of an earlier dataset again, from its records and the same PDFs."""
    records = defaultdict(list)
    for record in writer.read_records(labels):
        records[record["paper"]].append(record)
    queue = [(path, records[path.stem]) for path in _papers_in(papers, folder) if path.stem in records]
    outcomes = run_each(partial(rebuild_paper, folder=folder), queue, jobs)
    return _record(((job[0], outcome) for job, outcome in outcomes), len(queue), folder, progress)


def _add_generated(seeds: range, folder: Path, sources: list[dataset.Example]) -> int:
    for seed in seeds:
        writer.add_page(folder, "train", f"{GENERATED}{seed}", *generated_page(seed, sources))
    return len(seeds)


def add_generated(folder: Path, count: int, jobs: int | None, progress: Progress) -> int:
    if not count:
        return 0
    examples = [
        e for e in dataset.read_dataset(folder) if e.split == "train" and not e.image.name.startswith(GENERATED)
    ]
    sources = [example for example in examples if any(region.kind in FLOAT_KINDS for region in example.regions)]
    if not sources:
        raise InputError(f"{folder}: made-up pages borrow figures from the train split, and it has none")
    lots = [range(count)[start : start + GENERATED_AT_ONCE] for start in range(0, count, GENERATED_AT_ONCE)]
    done = 0
    for _, outcome in run_each(partial(_add_generated, folder=folder, sources=sources), lots, jobs):
        if isinstance(outcome, PsgError):
            raise outcome
        progress(done := done + outcome, count)
    writer.list_images(folder)
    return count
