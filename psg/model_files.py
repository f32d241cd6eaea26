"""Where trained weights are."""

import hashlib
from importlib.resources import files
from pathlib import Path

from psg.errors import UsageError

CARD, MODEL, TENSORS = "detector.json", "detector.onnx", "detector.safetensors"
RANKERS = "rankers.json"


def shipped(name: str) -> Path:
    return Path(str(files("psg.weights").joinpath(name)))


def weights_folder(folder: Path | None) -> Path:
    folder = folder or shipped(CARD).parent
    if missing := [name for name in (CARD, MODEL) if not (folder / name).is_file()]:
        raise UsageError(f"{folder} has no {missing[0]}; --weights takes a folder that psg train wrote")
    return folder


def weights_digest(folder: Path | None) -> str:
    """Changes with the detector, and with the rankers."""
    return hashlib.sha256((weights_folder(folder) / MODEL).read_bytes() + shipped(RANKERS).read_bytes()).hexdigest()
