"""Adding pages to a dataset, with the records that can rebuild them."""

import io
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from PIL import Image

from psg.errors import InputError, OutputError
from psg.outputs import atomically
from psg.page import KINDS, Page, Region
from psg.pdf.document import Pdf
from psg.textfile import read_json_lines, read_text
from psg.training.dataset import CLASS_LISTS, SPLITS, class_names, label_text

Record = dict[str, Any]
RECORDS, SOURCES = "pages.jsonl", "sources.list"
IMAGE_HEIGHT = 1000


def _write_new(path: Path, content: bytes) -> None:
    """What is already in a dataset may have been corrected by hand, so it stays."""
    if not path.exists():
        with atomically(path) as partial:
            partial.write_bytes(content)


def start(folder: Path) -> None:
    description = {**{split: f"{split}.txt" for split in SPLITS}, "names": dict(enumerate(KINDS))}
    if any((folder / name).exists() for name in CLASS_LISTS) and class_names(folder) != list(KINDS):
        raise OutputError(f"{folder} holds a dataset whose classes are in another order; choose another -o")
    _write_new(folder / "data.yaml", yaml.safe_dump(description, sort_keys=False).encode())
    _write_new(folder / "classes.txt", "".join(f"{kind}\n" for kind in KINDS).encode())
    _write_new(folder / RECORDS, b"")


def add_page(folder: Path, split: str, name: str, image: Image.Image, regions: Sequence[Region]) -> None:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=90)
    _write_new(folder / "labels" / split / f"{name}.txt", label_text(regions).encode())
    _write_new(folder / "images" / split / f"{name}.jpg", jpeg.getvalue())


def page_name(record: Record) -> str:
    return f"{re.sub(r'[^A-Za-z0-9-]+', '_', record['paper'])[:60]}-{record['sha256'][:8]}-p{record['page']}"


def add_paper_page(folder: Path, split: str, pdf: Pdf, page: Page, regions: Sequence[Region]) -> Record:
    """Return the page's record: enough to rebuild it from the PDF, and none of its text."""
    record = {
        "paper": Path(pdf.name).stem,
        "sha256": pdf.sha256,
        "page": page.number,
        "turn": page.turn,
        "split": split,
    }
    image = pdf.picture(page, IMAGE_HEIGHT / max(page.width, page.height))
    fractions = [Region(region.kind, region.box.scale(1 / page.width, 1 / page.height)) for region in regions]
    add_page(folder, split, page_name(record), image, fractions)
    return record | {"regions": [[region.kind, *region.box.rounded()] for region in regions]}


def read_records(path: Path) -> list[Record]:
    records = []
    for number, row in read_json_lines(path):
        if missing := [key for key in ("paper", "sha256", "page", "turn", "split", "regions") if key not in row]:
            raise InputError(f"{path}:{number}: has no {missing[0]}")
        if row["split"] not in SPLITS or not isinstance(row["page"], int) or not str(row["sha256"]).isalnum():
            raise InputError(f"{path}:{number}: its split, page or sha256 is not as psg annotate writes it")
        records.append(row)
    return records


def _add_lines(path: Path, lines: list[str]) -> None:
    listed = set(read_text(path).splitlines()) if path.is_file() else set()
    with path.open("a", encoding="utf-8") as listing:
        listing.writelines(f"{line}\n" for line in lines if line not in listed)


def list_images(folder: Path) -> None:
    """CVAT finds a split's images through train.txt and val.txt."""
    for split in SPLITS:
        images = sorted((folder / "images" / split).glob("*.jpg"))
        _add_lines(folder / f"{split}.txt", [f"./images/{split}/{image.name}" for image in images])


def note_source(folder: Path, papers: Path) -> None:
    """psg evaluate goes back to the PDFs to score snapped boxes and text."""
    papers, folder = papers.resolve(), folder.resolve()
    _add_lines(folder / SOURCES, [os.path.relpath(papers, folder) if papers.drive == folder.drive else str(papers)])


def sources(folder: Path) -> list[Path]:
    listed = read_text(folder / SOURCES).splitlines() if (folder / SOURCES).is_file() else []
    return [path for line in listed if line.strip() and (path := (folder / line).resolve()).is_dir()]
