"""Results go to stdout, progress and errors to stderr."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

SECONDS_BETWEEN_LINES = 5
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def _printable(text: str) -> str:
    """File names and papers can hold terminal escapes."""
    return CONTROL.sub("?", text)


def result(text: str) -> None:
    print(_printable(text), flush=True)


def note(text: str) -> None:
    print(_printable(text), file=sys.stderr, flush=True)


def error(text: str) -> None:
    note(f"psg: {text}")


def table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        result("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield report(done, total): a bar on a terminal, a plain line every few seconds elsewhere."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return

    start = last = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last
        now = time.monotonic()
        if done and (done == total or now - last >= SECONDS_BETWEEN_LINES):
            last = now
            note(f"{label}: {done}/{total}, {timedelta(seconds=round((now - start) * (total - done) / done))} left")

    yield report
