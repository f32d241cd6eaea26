"""psg batch."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from psg import limits
from psg.cli import console
from psg.cli.arguments import (
    Folder,
    Jobs,
    Method,
    MethodOption,
    OutputFolder,
    PageSize,
    PageSizeOption,
    Password,
    Timeout,
    Weights,
)


def batch(
    folder: Folder,
    output: OutputFolder,
    exclude: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Skip these; repeatable.")] = None,
    metadata: Annotated[
        Path | None, typer.Option(metavar="FILE", help="BibTeX or CSV that corrects titles and authors.")
    ] = None,
    method: MethodOption = Method.evidence,
    page_size: PageSizeOption = PageSize.a4,
    weights: Weights = None,
    password: Password = None,
    jobs: Jobs = None,
    timeout: Timeout = limits.SECONDS,
) -> None:
    """Summarize a whole folder, with a gallery and a digest. A rerun does only what is new.

    \b
    psg batch cvpr -o triage
    psg batch ~/Zotero/storage -o triage --metadata library.bib
    """
    from psg.batch.run import summarize_folder

    with console.progress("Summarizing") as progress:
        report = summarize_folder(
            folder,
            output,
            exclude=exclude or (),
            metadata=metadata,
            method=method.value,
            page_size=page_size.value,
            weights=weights,
            password=password,
            jobs=jobs,
            timeout=timeout,
            progress=progress,
        )
    for file in report.files:
        if file.status == "failed":
            console.error(f"{file.path}: {file.reason}")
    for problem in report.problems:
        console.error(problem)
    counts = Counter(file.status for file in report.files)
    console.table(["status", "files"], [[status, counts[status]] for status in ("ok", "failed", "duplicate")])
    console.result(f"{report.summarized} summarized in this run. Open {output / 'index.html'}")
    if counts["failed"] or report.problems:
        raise typer.Exit(1)
