"""Read examples from videos, from .npz files of shots, or from the HDF5 layout usual for SumMe and TVSum."""

import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from psg.errors import InputError
from psg.video.decode import VideoReader
from psg.video.examples import Example, Labels
from psg.video.features import sample_video
from psg.video.metrics import best_summary
from psg.video.shots import find_shots

HDF5_SUFFIXES = {".h5", ".hdf5"}
VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts", ".flv", ".wmv", ".ogv"}
MALFORMED = (OSError, EOFError, KeyError, IndexError, TypeError, ValueError, zipfile.BadZipFile, zlib.error)


def read_examples(paths: Sequence[Path]) -> list[Example]:
    """Of a folder, the files directly inside it are read."""
    return [example for path in paths for file in _files(path) for example in _read(file)]


def _files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    try:
        known = {".npz", *HDF5_SUFFIXES, *VIDEO_SUFFIXES}
        files = [file for file in sorted(path.iterdir()) if file.suffix.lower() in known]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    files = [file for file in files if not file.name.endswith(".skim.mp4")]
    if not files:
        raise InputError(f"{path}: holds no videos, .npz or HDF5 files")
    return files


def _read(path: Path) -> list[Example]:
    suffix = path.suffix.lower()
    if suffix not in {".npz", *HDF5_SUFFIXES}:
        return [_from_video(path)]
    try:
        if suffix == ".npz":
            with np.load(path, allow_pickle=False) as arrays:
                return [_from_npz(path.stem, arrays)]
        with h5py.File(path) as file:
            if not len(file):
                raise InputError(f"{path}: holds no videos")
            return [_from_hdf5(f"{path.stem}/{name}", group) for name, group in file.items()]
    except MALFORMED as error:
        raise InputError(f"{path}: not in the layout that docs/video.md describes: {error}") from error


def _from_video(path: Path) -> Example:
    with closing(VideoReader(path)) as video:
        samples = sample_video(video)
    shots = find_shots(samples)
    frames = tuple(samples.features[shot.start : shot.stop] for shot in shots)
    return Example(path.name, frames, np.array([len(shot) for shot in shots]), labels=None)


def _from_npz(name: str, arrays: Any) -> Example:
    histograms, durations = arrays["features"], arrays["durations"].astype(np.int64)
    _require(histograms.ndim == 2 and histograms.min() >= 0, "features must be one histogram a shot")
    _require(durations.shape == (len(histograms),) and durations.min() > 0, "each shot must have a duration")
    labels = None
    if "user_scores" in arrays:
        ratings = _finite(arrays["user_scores"])
        _require(ratings.shape[1:] == durations.shape and len(ratings) > 0, "user_scores must be (annotators, shots)")
        # SumMe's annotators kept a share of each shot; TVSum's rated it from 1 to 5.
        references = ratings if ratings.max() <= 1 else np.array([best_summary(row, durations) for row in ratings])
        labels = Labels(ratings.mean(axis=0), ratings, references.astype(np.float64))
    # After the square root, distance is Hellinger's, in which one large bin does not drown the rest.
    return Example(name, tuple(_unit_rows(np.sqrt(histograms))[:, None]), durations, labels)


def _from_hdf5(name: str, group: Any) -> Example:
    features, picks = _unit_rows(group["features"][()]), group["picks"][()]
    firsts, lasts = group["change_points"][()].astype(np.int64).T
    _require(picks.shape == features.shape[:1] and len(picks) > 0, "picks must give each feature row's frame")
    _require(len(firsts) > 0 and firsts.min() >= 0 and (firsts <= lasts).all(), "change_points must be frame ranges")
    # A shot that falls between two picks takes the next one.
    starts = np.searchsorted(picks, firsts).clip(max=len(picks) - 1)
    stops = np.maximum(np.searchsorted(picks, lasts, side="right"), starts + 1)
    labels = None
    if "user_summary" in group:
        kept = _finite(group["user_summary"][()])
        _require(kept.ndim == 2 and len(kept) > 0 and firsts.max() < kept.shape[1], "user_summary must cover the shots")
        _require(group["gtscore"].shape == picks.shape, "gtscore must have one score a pick")
        references = _means(kept, firsts, lasts + 1)
        labels = Labels(_means(_finite(group["gtscore"][()]), starts, stops), references, references)
    shots = tuple(features[start:stop] for start, stop in zip(starts, stops, strict=True))
    return Example(name, shots, lasts - firsts + 1, labels)


def _means(values: NDArray[np.float64], starts: NDArray[np.int64], stops: NDArray[np.int64]) -> NDArray[np.float64]:
    spans = zip(starts, stops, strict=True)
    return np.stack([values[..., start:stop].mean(axis=-1) for start, stop in spans], axis=-1)


def _unit_rows(features: NDArray[Any]) -> NDArray[np.float32]:
    _require(features.ndim == 2 and features.size > 0, "features must be a table")
    rows = _finite(features)
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-12)).astype(np.float32)


def _finite(values: NDArray[Any]) -> NDArray[np.float64]:
    _require(np.isfinite(values).all(), "a value is not a finite number")
    return values.astype(np.float64)


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise ValueError(rule)
