"""The psg command."""

import io
import os
import sys
from typing import Annotated

import typer

from psg.cli import batch, console, papers, training, video
from psg.errors import PsgError, explain

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    papers.summarize,
    batch.batch,
    papers.extract,
    training.annotate,
    training.train,
    training.evaluate,
    video.skim,
    video.skim_train,
    video.skim_evaluate,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.result(f"psg {version('psg')}")
        raise typer.Exit


@app.callback()
def psg(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """One page that tells you in a minute whether to read a paper. Offline, in the paper's own words.

    \b
    psg summarize paper.pdf
    psg batch conference -o triage
    """


def _mute_native_errors() -> None:
    """Libraries, and workers killed as they start, write to descriptor 2. psg's own messages get a copy of it."""
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, encoding=sys.stderr.encoding, errors="backslashreplace")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def main() -> None:
    _mute_native_errors()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON is UTF-8, whatever the console's code page
    try:
        app(prog_name="psg")
    except Exception as error:
        console.error(explain(error))
        sys.exit(error.exit_status if isinstance(error, PsgError) else 1)
