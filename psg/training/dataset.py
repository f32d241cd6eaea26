"""The dataset folder: Ultralytics' YOLO layout, which Label Studio and CVAT also read and write."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml
from PIL import Image

from psg.errors import InputError
from psg.geometry import Box
from psg.page import KINDS, Region
from psg.textfile import read_text

CLASS_LISTS = ("classes.txt", "obj.names", "data.yaml")
SPLITS = ("train", "val")
VALIDATION_SHARE = 8  # one in so many
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
EDGE_TOLERANCE = 0.01


@dataclass(frozen=True)
class Example:
    image: Path
    split: str
    regions: tuple[Region, ...]  # in fractions of the image's width and height

    def picture(self, size: tuple[int, int]) -> Image.Image:
        try:
            with Image.open(self.image) as image:
                return image.convert("RGB").resize(size, Image.Resampling.HAMMING)
        except OSError as error:
            raise InputError(f"{self.image}: is damaged ({error})") from error


def split_of(group: str) -> str:
    return "val" if zlib.crc32(group.encode()) % VALIDATION_SHARE == 0 else "train"


def label_text(regions: Sequence[Region]) -> str:
    rows = (
        (KINDS.index(region.kind), (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2, box.width, box.height)
        for region in regions
        for box in [region.box.clip(Box(0, 0, 1, 1))]
    )
    return "".join("{} {:.5f} {:.5f} {:.5f} {:.5f}\n".format(*row) for row in rows)


def class_names(folder: Path) -> list[str]:
    """Labelling tools reorder the classes, so their own list decides what a number means."""
    path = next((p for name in CLASS_LISTS if (p := folder / name).is_file()), None)
    if path is None:
        raise InputError(f"{folder} is not a dataset: it has no data.yaml, classes.txt or obj.names")
    if path.suffix == ".yaml":
        try:
            description = yaml.safe_load(read_text(path))
        except yaml.YAMLError as error:
            raise InputError(f"{path}: {error}") from error
        listed = description.get("names") if isinstance(description, dict) else None
        if not isinstance(listed, list | dict):
            raise InputError(f"{path}: has no list of class names")
        names = [str(listed.get(index)) for index in range(len(listed))] if isinstance(listed, dict) else listed
    else:
        names = read_text(path).split()
    names = [str(name).lower() for name in names]
    if unknown := [name for name in names if name not in KINDS]:
        raise InputError(f"{path}: unknown class {unknown[0]!r}; the classes are {', '.join(KINDS)}")
    return names


def _region(row: str, names: list[str]) -> Region:
    fields = row.split()
    try:
        index, (x, y, width, height) = int(fields[0]), map(float, fields[1:])
    except ValueError:
        raise ValueError(f"expected a class number and four decimal numbers, found {row.strip()!r}") from None
    if not 0 <= index < len(names):
        raise ValueError(f"class {index} is not between 0 and {len(names) - 1}")
    box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    if not (width > 0 and height > 0 and all(-EDGE_TOLERANCE <= edge <= 1 + EDGE_TOLERANCE for edge in box)):
        raise ValueError("the box is empty or leaves the page; centre and size are fractions of the image")
    return Region(names[index], box)


def _regions(path: Path, names: list[str]) -> tuple[Region, ...]:
    regions = []
    for number, row in enumerate(read_text(path).splitlines(), 1):
        try:
            regions += [_region(row, names)] if row.strip() else []
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}") from error
    return tuple(regions)


def _paper_of(image: Path) -> str:
    return image.stem.rpartition("-p")[0] or image.stem


def _example(folder: Path, image: Path, names: list[str]) -> Example:
    parts = image.relative_to(folder).parts
    label = folder.joinpath(*("labels" if part == "images" else part for part in parts)).with_suffix(".txt")
    try:
        Image.open(image).close()
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{image}: is not an image that can be read") from error
    place = "/".join(parts[:-1]).lower()
    # Without folders to say so, the pages of one paper stay together.
    split = "val" if "val" in place else "train" if "train" in place else split_of(_paper_of(image))
    # In the YOLO format, a page with nothing on it needs no label file.
    return Example(image, split, _regions(label, names) if label.is_file() else ())


def read_dataset(folder: Path) -> list[Example]:
    """Every page of a dataset, checked. Nothing in data.yaml but the class names is used."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    names = class_names(folder)
    files = sorted(path for path in folder.rglob("*") if not path.name.startswith("."))
    images = [path for path in files if path.suffix.lower() in IMAGE_SUFFIXES]
    stems = {image.stem for image in images}
    labels = (path for path in files if path.suffix == ".txt" and "labels" in path.relative_to(folder).parts)
    if orphan := next((label for label in labels if label.stem not in stems), None):
        raise InputError(f"{orphan}: has no image; export the dataset with its images")
    examples = [_example(folder, image, names) for image in images]
    if not any(example.regions for example in examples):
        raise InputError(f"{folder}: has no labelled page")
    return examples


def split_examples(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Pages to learn from and pages to check on. A few papers can all fall on one side; then they are parted anew."""
    papers = sorted({_paper_of(example.image) for example in examples})
    if len({example.split for example in examples}) > 1:
        return [e for e in examples if e.split == "train"], [e for e in examples if e.split == "val"]
    held = set(papers[::-VALIDATION_SHARE]) if len(papers) > 1 else set()
    return [e for e in examples if _paper_of(e.image) not in held], [e for e in examples if _paper_of(e.image) in held]
