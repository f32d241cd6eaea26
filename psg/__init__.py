"""One page that tells you in a minute whether to read a paper."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from psg.errors import InputError, LimitError, OutputError, PsgError, UsageError

if TYPE_CHECKING:
    from psg.batch.run import summarize_folder
    from psg.compose.formats import save
    from psg.extraction import extract
    from psg.pipeline import summarize
    from psg.summary import Summary

# Imported on first use, so that `psg --help` loads no heavy library.
_HOMES = {
    "Summary": "psg.summary",
    "extract": "psg.extraction",
    "save": "psg.compose.formats",
    "summarize": "psg.pipeline",
    "summarize_folder": "psg.batch.run",
}

__all__ = [
    "InputError",
    "LimitError",
    "OutputError",
    "PsgError",
    "Summary",
    "UsageError",
    "extract",
    "save",
    "summarize",
    "summarize_folder",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'psg' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
