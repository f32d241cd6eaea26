"""The video commands. What they need is imported only when one of them runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from psg.cli import console
from psg.errors import PsgError, UsageError
from psg.outputs import json_bytes
from psg.video.design import Architecture, Edges, Recipe

Data = Annotated[list[Path], Argument(help="Videos, .npz files or HDF5 files, or folders of them.")]
Weights = Annotated[Path | None, Option(help="A file from `psg skim-train`.")]
Supervised = Annotated[bool, Option("--supervised", help="Also learn from the annotators' scores.")]
EdgeWeights = Annotated[Edges, Option(help="How the graph weighs its edges.")]
Epochs = Annotated[int, Option(min=1, help="Passes over the training videos.")]
Seed = Annotated[int, Option(min=0, max=2**32, help="The same seed gives the same result.")]


@contextmanager
def _video_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise PsgError(f'this command needs {error.name}: run pip install ".[video]" in your clone of psg') from error


def skim(
    video: Annotated[Path, Argument(help="A talk or a demo.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write to.")] = Path(),
    share: Annotated[float, Option(help="The skim's greatest length, as a share of the video's.")] = 0.15,
    weights: Weights = None,
) -> None:
    """Cut a video down to its key shots, and make a one-page storyboard of them."""
    if not 0 < share <= 1:
        raise UsageError("--share must be above 0 and at most 1")
    with _video_extra():
        from psg.video.skim import skim_video
        from psg.video.weights import SHIPPED

    with console.progress("seconds watched") as report:
        made = skim_video(video, output, share, weights or SHIPPED, report)
    if made.warning:
        console.error(made.warning)
    for file in made.files:
        console.result(str(file))


def skim_train(
    data: Data,
    output: Annotated[Path, Option("--output", "-o", help="The weights file to write.")] = Path("skim.safetensors"),
    supervised: Supervised = False,
    edges: EdgeWeights = Architecture.edges,
    epochs: Epochs = Recipe.epochs,
    seed: Seed = Recipe.seed,
) -> None:
    """Train the network that scores a video's shots."""
    with _video_extra():
        from psg.video.datasets import read_examples
        from psg.video.train import train
        from psg.video.weights import check_destination, save_generator

    check_destination(output)
    examples, recipe = read_examples(data), Recipe(Architecture(edges=edges), supervised, epochs=epochs, seed=seed)
    with console.progress("epochs") as report:
        generator = train(examples, recipe, report)
    save_generator(output, generator, recipe, [example.name for example in examples])
    console.result(str(output))


def skim_evaluate(
    data: Data,
    weights: Weights = None,
    supervised: Supervised = False,
    edges: EdgeWeights = Architecture.edges,
    epochs: Epochs = Recipe.epochs,
    seed: Seed = Recipe.seed,
    json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Measure shot scores beside chance and people: of --weights, or else by training on five 80/20 splits."""
    recipe = Recipe(Architecture(edges=edges), supervised, epochs=epochs, seed=seed)
    if weights and recipe != Recipe():
        raise UsageError("--weights are measured as they are, so they take no training options")
    with _video_extra():
        from psg.video.datasets import read_examples
        from psg.video.evaluate import evaluate
        from psg.video.weights import load_generator

    model = load_generator(weights) if weights else recipe
    rows = [
        {"collection": collection, "scores": level, **asdict(measures)}
        for collection, levels in evaluate(read_examples(data), model).items()
        for level, measures in levels.items()
    ]
    if json:
        console.result(json_bytes({"schema": 1, "results": rows}).decode().rstrip())
    else:
        cells = [[f"{cell:.3f}" if isinstance(cell, float) else cell or "-" for cell in row.values()] for row in rows]
        console.table(list(rows[0]), cells)
