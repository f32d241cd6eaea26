"""The choices that a caller has."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Method = Literal["evidence", "plain"]
PageSize = Literal["a4", "letter"]
FORMATS = (".pdf", ".json", ".md", ".png")


@dataclass(frozen=True)
class Options:
    method: Method = "evidence"
    figure: str | None = None
    weights: Path | None = None
    password: str | None = field(default=None, repr=False)
    page_size: PageSize = "a4"
