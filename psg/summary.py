"""What psg has to say about a paper. Pages count from 1; boxes are in points, as a viewer shows the page."""

from dataclasses import dataclass, field

from psg.geometry import Box

# Why something was chosen: each piece of evidence with its share of the score, largest first.
Evidence = tuple[tuple[str, float], ...]

ROLES = ("problem", "approach", "results")
FIELDS = ("title", "authors", "abstract", "takeaway", "sentences", "figures", "table")


@dataclass(frozen=True)
class Source:
    name: str
    sha256: str
    pages: int


@dataclass(frozen=True)
class Picture:
    jpeg: bytes = field(repr=False)
    width: float  # in points, as printed in the paper and turned upright
    height: float
    type_size: float | None = None  # of most of the text in it


@dataclass(frozen=True)
class Exhibit:
    """A figure or a table. Only those that the page may show have a box and a picture."""

    kind: str
    number: str | None
    page: int
    caption: str
    role: str
    score: float
    evidence: Evidence = ()
    box: Box | None = None
    picture: Picture | None = None

    @property
    def label(self) -> str:
        return f"{self.kind.capitalize()} {self.number or ''}".strip()


@dataclass(frozen=True)
class Sentence:
    text: str
    page: int
    role: str
    evidence: Evidence = ()


@dataclass(frozen=True)
class Summary:
    source: Source
    title: str | None = None
    authors: tuple[str, ...] = ()
    anonymous: bool = False
    abstract: str | None = None
    takeaway: Sentence | None = None
    sentences: tuple[Sentence, ...] = ()
    figures: tuple[Exhibit, ...] = ()  # best first
    table: Exhibit | None = None
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    code_url: str | None = None
    ocr: bool = False

    @property
    def missing(self) -> list[str]:
        return [name for name in FIELDS if not getattr(self, name)]

    @property
    def exhibits(self) -> list[Exhibit]:
        """Those with a picture: the key figure, then the main results."""
        return [exhibit for exhibit in (*self.figures, self.table) if exhibit and exhibit.picture]

    @property
    def links(self) -> list[tuple[str, str]]:
        """Label and address. Every address is https or http, whatever the paper says."""
        return [
            *([(f"doi:{self.doi}", f"https://doi.org/{self.doi}")] if self.doi else []),
            *([(f"arXiv:{self.arxiv}", f"https://arxiv.org/abs/{self.arxiv}")] if self.arxiv else []),
            *([(self.code_url.partition("://")[2], self.code_url)] if self.code_url else []),
        ]
