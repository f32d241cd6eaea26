"""A generator in one safetensors file, with its architecture and training in the metadata."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open

from psg.errors import InputError, OutputError
from psg.outputs import atomically
from psg.video.design import Architecture, Edges, Recipe
from psg.video.network import Generator

SHIPPED = Path(str(files("psg.weights") / "skim.safetensors"))
CARD = "psg-skim"


def load_generator(path: Path) -> Generator:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        with safe_open(path, "pt") as file:
            card = json.loads(file.metadata()[CARD])
        architecture = card["recipe"]["architecture"]
        # On the meta device nothing is allocated until the file's tensors prove to fit the card.
        with torch.device("meta"):
            generator = Generator(
                card["feature_size"], Architecture(**architecture | {"edges": Edges(architecture["edges"])})
            )
        generator.load_state_dict(safetensors.torch.load_file(path), assign=True)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{path}: not weights as `psg skim-train` writes them") from error
    return generator.float().eval()


def check_destination(path: Path) -> None:
    """Safetensors leaves no room for a seal at its end, so psg knows its own weights by their card."""
    if path.exists():
        try:
            load_generator(path)
        except InputError as error:
            raise OutputError(f"{path} exists and is not psg's own output; choose another -o") from error


def save_generator(path: Path, generator: Generator, recipe: Recipe, trained_on: Sequence[str]) -> None:
    card = {"feature_size": generator.feature_size, "recipe": asdict(recipe), "trained_on": list(trained_on)}
    check_destination(path)
    with atomically(path) as partial:
        partial.write_bytes(safetensors.torch.save(generator.state_dict(), {CARD: json.dumps(card)}))
