"""How well a detector does on a dataset."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from psg.detect import Detector, load_detector
from psg.discovery import find_pdfs
from psg.errors import PsgError
from psg.page import HEADER_KINDS, KINDS, Page, Region
from psg.pdf.document import open_pdf
from psg.reader import Reader
from psg.structure.header import HEADER_PAGES
from psg.structure.recall import held, of_kind
from psg.training.dataset import Example, read_dataset
from psg.training.dataset_writer import RECORDS, Record, page_name, read_records, sources
from psg.training.metrics import IOU_STEPS, average_precision, mean_iou, text_outcome
from psg.workers import run_each

SHOWN = 0.25


def detector_scores(detector: Detector, examples: list[Example]) -> dict[str, Any]:
    """The detector's own boxes, from the images alone."""
    pages = [(example.regions, detector.detect(example.picture(detector.size))) for example in examples]
    sure = [(labels, [region for region in found if region.confidence >= SHOWN]) for labels, found in pages]
    classes = {}
    for kind in KINDS:
        if count := sum(label.kind == kind for labels, _ in pages for label in labels):
            precisions = [average_precision(pages, kind, step) for step in IOU_STEPS]
            scores = {"iou": mean_iou(sure, kind), "ap50": precisions[0], "ap50_95": mean(precisions)}
            classes[kind] = {"labels": count} | {name: round(score, 3) for name, score in scores.items()}
    means = {f"m{name}": round(mean([c[name] for c in classes.values()] or [0]), 3) for name in ("ap50", "ap50_95")}
    return {"pages": len(pages), **means, "classes": classes}


@dataclass(frozen=True)
class Snapped:
    """One page after the PDF has made the detector's boxes exact."""

    labels: tuple[Region, ...]
    found: tuple[Region, ...]
    outcomes: tuple[tuple[str, str], ...]  # of each header field: complete, partial or fail


def snap_paper(job: tuple[Path, list[tuple[Record, Example]]], weights: Path | None) -> list[Snapped]:
    path, pages = job
    results = []
    with open_pdf(path) as pdf:
        reader = Reader(pdf, weights, max(HEADER_PAGES, *(record["page"] for record, _ in pages)) + 1)
        for record, example in pages:
            layout = next(
                (x for x in reader.layouts if (x.page.number, x.page.turn) == (record["page"], record["turn"])), None
            )
            if record["sha256"] != pdf.sha256 or not layout:
                continue
            page = layout.page
            labels = tuple(Region(label.kind, label.box.scale(page.width, page.height)) for label in example.regions)
            found = reader.header_regions(page) + [Region(f.kind, f.box) for f in reader.floats(layout)]

            def text_boxes(regions: Iterable[Region], kind: str, page: Page = page) -> set[int]:
                return {id(line) for line in page.lines if held(line, of_kind(regions, kind))}

            outcomes = [
                (k, text_outcome(text_boxes(labels, k), text_boxes(found, k)))
                for k in HEADER_KINDS
                if text_boxes(labels, k)
            ]
            results.append(Snapped(labels, tuple(found), tuple(outcomes)))
    return results


def _snapped_pages(
    folder: Path, examples: list[Example], papers: Path | None, weights: Path | None, jobs: int | None
) -> list[Snapped]:
    records = read_records(folder / RECORDS) if (folder / RECORDS).is_file() else []
    by_name = {page_name(record): record for record in records}
    pages = defaultdict(list)
    for example in examples:
        if record := by_name.get(example.image.stem):
            pages[record["paper"]].append((record, example))
    places = [papers] if papers else sources(folder)
    queue = [(place / path, pages[path.stem]) for place in places for path in find_pdfs(place) if path.stem in pages]
    outcomes = run_each(partial(snap_paper, weights=weights), queue, jobs)
    return [page for _, outcome in outcomes if not isinstance(outcome, PsgError) for page in outcome]


def evaluate(
    folder: Path, weights: Path | None, papers: Path | None, every_page: bool, jobs: int | None
) -> dict[str, Any]:
    """On the val split, or on every page if asked to or if there is no such split."""
    examples = read_dataset(folder)
    examples = [example for example in examples if example.split == "val" and not every_page] or examples
    scores = detector_scores(load_detector(weights), examples)
    snapped = _snapped_pages(folder, examples, papers, weights, jobs)
    outcomes = Counter(outcome for page in snapped for outcome in page.outcomes)
    for kind, own in scores["classes"].items():
        if any(label.kind == kind for page in snapped for label in page.labels):
            own["snapped_iou"] = round(mean_iou([(page.labels, page.found) for page in snapped], kind), 3)
            own |= {level: outcomes[kind, level] for level in ("complete", "partial", "fail") if kind in HEADER_KINDS}
    return {"schema": 1, **scores, "pages_with_pdf": len(snapped)}
