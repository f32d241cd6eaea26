"""psg summarize and psg extract."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from psg import limits
from psg.cli import console
from psg.cli.arguments import (
    Format,
    Jobs,
    Method,
    MethodOption,
    OutputFolder,
    PageSize,
    PageSizeOption,
    Papers,
    Password,
    Timeout,
    Weights,
)
from psg.errors import OwnOutputError, PsgError, UsageError
from psg.jobs import Done, Job, extract_job, summarize_job
from psg.naming import distinct, stem_of
from psg.options import Options


def _run(work: Callable[[Job], Done], papers: list[Path], jobs: int | None, timeout: float) -> None:
    from psg.workers import run_each

    papers = list(dict.fromkeys(papers))
    queue = [Job(paper, stem) for paper, stem in zip(papers, distinct(map(stem_of, papers)), strict=True)]
    failed = False
    for job, outcome in run_each(work, queue, jobs, timeout):
        if isinstance(outcome, UsageError):
            raise outcome
        if isinstance(outcome, OwnOutputError) and len(papers) > 1:
            console.note(f"skipped {job.paper}: {outcome}")
        elif isinstance(outcome, PsgError):
            console.error(f"{job.paper}: {outcome}")
            failed = True
        else:
            console.result(outcome.printed or "\n".join(map(str, outcome.written)))
            if outcome.explanation:
                (console.note if outcome.printed else console.result)(outcome.explanation)
    if failed:
        raise typer.Exit(1)


def _destination(output: str, formats: list[str], papers: int) -> tuple[Path | None, list[str]]:
    """As summarize_job takes them."""
    path = Path(output)
    suffix = path.suffix.lower().removeprefix(".")
    is_file = suffix in Format.__members__ and not path.is_dir() and not output.endswith(("/", "\\"))
    if (is_file or output == "-") and (papers > 1 or len(formats) > 1):
        raise UsageError(f"-o {output} takes one paper and one format; name a folder for more")
    if output == "-":
        if formats not in ([], ["json"], ["md"]):
            raise UsageError("-o - prints json or md")
        return None, formats
    if is_file and formats not in ([], [suffix]):
        raise UsageError(f"-f {formats[0]} does not match -o {output}")
    if not is_file and path.is_file():
        raise UsageError(f"-o {output} is a file, not a folder")
    return path, [] if is_file else formats or ["pdf"]


def summarize(
    papers: Papers,
    output: Annotated[str, typer.Option("-o", "--output", metavar="DIR|FILE|-", help="- prints json or md.")] = ".",
    formats: Annotated[
        list[Format] | None, typer.Option("-f", "--format", show_default="pdf", help="Repeatable.")
    ] = None,
    method: MethodOption = Method.evidence,
    figure: Annotated[str | None, typer.Option(metavar="N", help="Show this figure as the key figure.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Say why each figure and sentence won.")] = False,
    page_size: PageSizeOption = PageSize.a4,
    skim: Annotated[Path | None, typer.Option(metavar="FILE", help="Add key frames from a NAME.skim.json.")] = None,
    weights: Weights = None,
    password: Password = None,
    jobs: Jobs = None,
    timeout: Timeout = limits.SECONDS,
) -> None:
    """Turn each paper into one page.

    \b
    psg summarize paper.pdf
    psg summarize *.pdf -o summaries -f pdf -f json
    psg summarize paper.pdf -f md -o -
    """
    destination, names = _destination(output, list(dict.fromkeys(name.value for name in formats or [])), len(papers))
    if skim and len(papers) > 1:
        raise UsageError("--skim takes one paper")
    options = Options(method.value, figure, weights, password, page_size.value)
    work = partial(summarize_job, output=destination, formats=names, options=options, skim=skim, explain=explain)
    _run(work, papers, jobs, timeout)


def extract(
    papers: Papers,
    output: OutputFolder,
    overlay: Annotated[bool, typer.Option("--overlay", help="Also draw the regions on each page.")] = False,
    weights: Weights = None,
    password: Password = None,
    jobs: Jobs = None,
    timeout: Timeout = limits.SECONDS,
) -> None:
    """Write every region as JSON, and each figure and table as a PNG.

    \b
    psg extract paper.pdf -o regions --overlay
    """
    options = Options(weights=weights, password=password)
    _run(partial(extract_job, output=output, options=options, overlay=overlay), papers, jobs, timeout)
