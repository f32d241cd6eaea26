"""Arguments that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Method(StrEnum):
    evidence = "evidence"
    plain = "plain"


class PageSize(StrEnum):
    a4 = "a4"
    letter = "letter"


class Format(StrEnum):
    pdf = "pdf"
    json = "json"
    md = "md"
    png = "png"


# readable=False: a file that cannot be read fails alone, and the other papers go on.
Papers = Annotated[list[Path], typer.Argument(metavar="PAPER.pdf...", readable=False, show_default=False)]
Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="Searched for PDFs, with its subfolders.")]
Dataset = Annotated[Path, typer.Argument(metavar="DATASET", help="A folder in the YOLO layout.")]
OutputFolder = Annotated[Path, typer.Option("-o", "--output", metavar="DIR", file_okay=False, help="Where to write.")]
MethodOption = Annotated[Method, typer.Option(help="plain is the published method: overlap and Luhn alone.")]
PageSizeOption = Annotated[PageSize, typer.Option(case_sensitive=False, help="Paper size of the summary.")]
Weights = Annotated[Path | None, typer.Option(metavar="DIR", help="A detector made by psg train.")]
Password = Annotated[str | None, typer.Option(envvar="PSG_PASSWORD", help="Opens protected PDFs.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, show_default="all cores", help="Worker processes.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", min=0.001, help="Longest time for one paper.")]
