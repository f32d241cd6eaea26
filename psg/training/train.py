"""Training or fine-tuning the detector on a dataset."""

import hashlib
import importlib.util
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from psg.detect import load_detector
from psg.errors import InputError, OutputError, UsageError
from psg.model_files import CARD, MODEL, TENSORS, weights_digest, weights_folder
from psg.outputs import atomically, check_replaceable, json_bytes, write_outputs
from psg.page import KINDS
from psg.training.dataset import Example, label_text, read_dataset, split_examples
from psg.training.evaluate import detector_scores
from psg.workers import cores

INPUT_SIZE = (352, 576)  # taller than a page's own shape, so that one line of authors is not too thin
THRESHOLDS = {"confidence": 0.05, "overlap": 0.5}
CALIBRATION_PAGES = 64
CHECKPOINT = "checkpoint.safetensors"
SCRATCH_RATE, TUNING_RATE = 0.002, 0.0004


@dataclass(frozen=True)
class Outcome:
    """Scores on the dataset's val split; None where it has none, or where nothing was there before."""

    before: dict[str, Any] | None
    after: dict[str, Any] | None

    @property
    def verdict(self) -> str:
        if not self.after:
            return "Trained, but not scored: the dataset has only one paper."
        scored = (
            f"On {self.after['pages']} left-out pages: mAP50 {self.after['map50']}, mAP50-95 {self.after['map50_95']}."
        )
        if not self.before:
            return scored
        verb = "beats" if self.after["map50_95"] > self.before["map50_95"] else "does not beat"
        return f"{scored} That {verb} the weights it started from ({self.before['map50']}, {self.before['map50_95']})."


def _stage(examples: list[Example], folder: Path, threads: int) -> None:
    """Ultralytics gets a private copy: it writes pickled caches beside labels, and loads any that it finds there."""
    for part in ("images", "labels"):
        (folder / part).mkdir()

    def copy(index: int, example: Example) -> None:
        example.picture(INPUT_SIZE).save(folder / "images" / f"{index}.bmp")
        (folder / "labels" / f"{index}.txt").write_text(label_text(example.regions))

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(copy, range(len(examples)), examples))


def _check_destination(folder: Path) -> None:
    check_replaceable(folder / CARD)
    if not (folder / CARD).exists() and (stray := [name for name in (MODEL, TENSORS) if (folder / name).exists()]):
        raise OutputError(f"{folder / stray[0]} exists and was not made by psg train; choose another -o")


def train(
    dataset: Path,
    folder: Path,
    epochs: int,
    from_scratch: bool = False,
    weights: Path | None = None,
    rate: float | None = None,
    batch: int = 8,
    device: str | None = None,
    threads: int | None = None,
) -> Outcome:
    """The same call again resumes from the last finished epoch."""
    training, validation = split_examples(read_dataset(dataset))
    if not any(example.regions for example in training):
        raise InputError(f"{dataset}: its train split has no labelled page")
    if not importlib.util.find_spec("ultralytics"):
        raise UsageError('training needs the train extra: run pip install ".[train]" in a clone of psg')
    _check_destination(folder)
    start = None if from_scratch else weights_folder(weights)
    before = detector_scores(load_detector(start), validation) if start and validation else None
    rate = rate or (SCRATCH_RATE if from_scratch else TUNING_RATE)
    threads = threads or cores()
    pages = [(example.image.name, example.regions) for example in training]
    run = hashlib.sha256(repr((pages, epochs, rate, batch, start and weights_digest(start))).encode()).hexdigest()

    with tempfile.TemporaryDirectory(prefix="psg-train-") as scratch, redirect_stdout(sys.stderr):
        os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=scratch)
        from psg.detect.quantization import quantized
        from psg.training import yolo

        _stage(training, Path(scratch), threads)
        settings: dict[str, Any] = {
            "epochs": epochs,
            "lr0": rate,
            "batch": batch,
            "nbs": batch,
            "imgsz": max(INPUT_SIZE),
        }
        settings |= {"device": device, "workers": threads}
        trainer = yolo.Trainer(Path(scratch), start and start / TENSORS, folder / CHECKPOINT, run, settings)
        model, tensors = yolo.fit(trainer, INPUT_SIZE, threads)
        sample = training[:: max(1, len(training) // CALIBRATION_PAGES)]
        model = quantized(model, (np.asarray(example.picture(INPUT_SIZE)) for example in sample))

    history = load_detector(start).card["training"] if start else []
    latest = {"dataset": dataset.name, "pages": len(training), "epochs": epochs, "rate": rate, "batch": batch}
    card = {
        "schema": 1,
        "classes": KINDS,
        "input_size": INPUT_SIZE,
        "thresholds": THRESHOLDS,
        "training": [*history, latest],
    }
    write_outputs({folder / CARD: json_bytes(card)})
    for name, content in ((MODEL, model), (TENSORS, tensors)):
        with atomically(folder / name) as partial:
            partial.write_bytes(content)
    load_detector.cache_clear()
    after = detector_scores(load_detector(folder), validation) if validation else None
    write_outputs({folder / CARD: json_bytes(card | {"scores": after})})
    (folder / CHECKPOINT).unlink()
    return Outcome(before, after)
