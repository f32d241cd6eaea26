"""A summary's files, in each format."""

import os
from collections.abc import Sequence
from pathlib import Path

from psg.compose.markdown import markdown
from psg.compose.records import summary_record
from psg.errors import UsageError
from psg.options import FORMATS, PageSize
from psg.outputs import json_bytes, write_outputs
from psg.pdf.assembly import first_page_png
from psg.skim_file import KeyFrame
from psg.summary import Summary

PNG_DPI = 150


def summary_files(
    summary: Summary,
    paths: Sequence[Path],
    page_size: PageSize = "a4",
    frames: Sequence[KeyFrame] = (),
    explain: bool = False,
) -> dict[Path, bytes]:
    """Each path's suffix names its format. Markdown brings its picture along."""
    files, page = {}, b""
    for path in paths:
        match path.suffix.lower():
            case ".json":
                files[path] = json_bytes(summary_record(summary, explain))
            case ".md":
                picture = summary.exhibits[0].picture if summary.exhibits else None
                beside = path.with_suffix(".figure.jpg")
                files |= {beside: picture.jpeg} if picture else {}
                files[path] = markdown(summary, beside.name).encode()
            case ".pdf" | ".png" as suffix:
                from psg.compose.page import page_pdf  # JSON alone need not wait for reportlab

                page = page or page_pdf(summary, page_size, frames)
                files[path] = page if suffix == ".pdf" else first_page_png(page, PNG_DPI)
            case _:
                raise UsageError(f"{path}: the name must end in one of {', '.join(FORMATS)}")
    return files


def save(summary: Summary, path: str | os.PathLike[str], *, page_size: PageSize = "a4") -> None:
    """Write a summary as .pdf, .json, .md or .png. Raises psg.OutputError rather than replace somebody's file."""
    write_outputs(summary_files(summary, [Path(path)], page_size))
