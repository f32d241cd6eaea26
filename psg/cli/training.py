"""psg annotate, psg train and psg evaluate."""

import json
from pathlib import Path
from typing import Annotated

import typer

from psg.cli import console
from psg.cli.arguments import Dataset, Folder, Jobs, OutputFolder, Weights


def annotate(
    folder: Folder,
    output: OutputFolder,
    metadata: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines with each paper's id, title, authors and abstract.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rebuild the pages of a pages.jsonl instead of proposing any.")
    ] = None,
    float_pages: Annotated[int, typer.Option(min=0, help="Pages with captions to label in each paper.")] = 2,
    detector_pages: Annotated[
        int,
        typer.Option(min=0, help="With --metadata: further pages of each training paper, labelled by the detector."),
    ] = 0,
    generated: Annotated[int, typer.Option(min=0, help="Made-up pages to add, for layouts the papers lack.")] = 0,
    weights: Weights = None,
    jobs: Jobs = None,
) -> None:
    """Propose labels for training, as a YOLO dataset.

    \b
    psg annotate my-venue -o dataset
    psg annotate papers -o dataset --metadata papers.jsonl
    """
    from psg.training import annotate as labelling

    with console.progress("Labelling") as report:
        if labels:
            added, failures = labelling.rebuild(folder, output, labels, jobs, report)
        else:
            added, failures = labelling.annotate(
                folder, output, metadata, float_pages, detector_pages, weights, jobs, report
            )
    with console.progress("Generating") as report:
        added += labelling.add_generated(output, generated, jobs, report)
    for path, failure in failures.items():
        console.error(f"{path}: {failure}")
    console.result(f"{added} pages added to {output}")
    if failures:
        raise typer.Exit(1)


def train(
    dataset: Dataset,
    output: OutputFolder,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the dataset.")] = 15,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Do not start from trained weights.")] = False,
    weights: Weights = None,
    rate: Annotated[
        float | None, typer.Option(min=1e-9, help="Learning rate; 0.002 from scratch, else 0.0004.")
    ] = None,
    batch: Annotated[int, typer.Option(min=1, help="Pages in one step; more suit a GPU and a large dataset.")] = 8,
    device: Annotated[str | None, typer.Option(help="cpu, mps or a GPU's number; a CUDA GPU if there is one.")] = None,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", min=1, show_default="all cores", help="Threads.")] = None,
) -> None:
    """Fine-tune or train the detector. The same call again resumes it.

    \b
    psg train dataset -o my-weights
    """
    from psg.training.train import train

    console.result(train(dataset, output, epochs, from_scratch, weights, rate, batch, device, jobs).verdict)
    console.result(f"Use it with --weights {output}")


def evaluate(
    dataset: Dataset,
    papers: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the PDFs are, if they have moved since psg annotate.")
    ] = None,
    every_page: Annotated[bool, typer.Option("--all", help="Score the train split too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    weights: Weights = None,
    jobs: Jobs = None,
) -> None:
    """Score a detector on a dataset's val split.

    \b
    psg evaluate dataset --weights my-weights
    """
    from psg.training.evaluate import evaluate

    scores = evaluate(dataset, weights, papers, every_page, jobs)
    if as_json:
        console.result(json.dumps(scores, indent=1))
        return
    columns = ("labels", "iou", "ap50", "ap50_95", "snapped_iou", "complete", "partial", "fail")
    rows = [[kind, *(own.get(column, "-") for column in columns)] for kind, own in scores["classes"].items()]
    console.table(["class", "labels", "IoU", "AP50", "AP50-95", "snapped IoU", *columns[-3:]], rows)
    console.result(f"{scores['pages']} pages, mAP50 {scores['map50']}, mAP50-95 {scores['map50_95']}")
    if scores["pages_with_pdf"] < scores["pages"]:
        console.note(
            f"Snapped boxes and text need the PDFs, which were found for {scores['pages_with_pdf']} pages; see "
            "--papers."
        )
