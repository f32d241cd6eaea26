"""What a worker does with one paper for `psg summarize` and `psg extract`.

The parent imports this module only to name these functions, so the heavy imports wait inside them.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from psg.naming import identity, output_stem
from psg.options import Options
from psg.outputs import json_bytes, write_outputs

if TYPE_CHECKING:
    from psg.summary import Summary


@dataclass(frozen=True)
class Job:
    paper: Path
    stem: str  # of its outputs, distinct within the call


@dataclass(frozen=True)
class Done:
    written: tuple[Path, ...] = ()
    printed: str = ""
    explanation: str = ""


def summarized(paper: Path, options: Options) -> "Summary":
    from psg.pipeline import summarize

    return summarize(
        paper, method=options.method, figure=options.figure, weights=options.weights, password=options.password
    )


def summarize_job(
    job: Job, output: Path | None, formats: list[str], options: Options, skim: Path | None, explain: bool
) -> Done:
    """`output` is a folder; with no `formats` it is the file itself, and None is standard output."""
    from psg.compose.explanation import explanation
    from psg.compose.formats import summary_files
    from psg.compose.markdown import markdown
    from psg.compose.records import summary_record
    from psg.skim_file import read_key_frames

    summary = summarized(job.paper, options)
    why = explanation(summary) if explain else ""
    if output is None:
        text = markdown(summary, None) if formats == ["md"] else json_bytes(summary_record(summary, explain)).decode()
        return Done(printed=text.rstrip(), explanation=why)
    paths, paper = [output], identity(summary.title, summary.authors, summary.source.sha256)
    if formats:
        stem = output_stem(output, job.stem, paper, [f".summary.{name}" for name in formats])
        paths = [output / f"{stem}.summary.{name}" for name in formats]
    files = summary_files(summary, paths, options.page_size, read_key_frames(skim) if skim else (), explain)
    write_outputs(files, paper)
    return Done(tuple(paths), explanation=why)


def extract_job(job: Job, output: Path, options: Options, overlay: bool) -> Done:
    from psg.pdf.document import open_pdf
    from psg.reader import Reader
    from psg.region_files import region_files

    with open_pdf(job.paper, options.password) as pdf:
        reader = Reader(pdf, options.weights, ocr_pages=None)
        paper = identity(reader.header.title, reader.header.byline.names, pdf.sha256)
        stem = output_stem(output, job.stem, paper, [".regions.json"])
        path = output / f"{stem}.regions.json"
        write_outputs(region_files(reader, path, stem, overlay), paper)
    return Done((path,))
