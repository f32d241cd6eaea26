"""From a PDF to its Summary."""

import json
import os
from dataclasses import asdict
from functools import cache
from pathlib import Path

from psg.errors import InputError, UsageError
from psg.exhibits import choose_exhibits
from psg.model_files import RANKERS, shipped
from psg.options import Method
from psg.pdf.document import open_pdf
from psg.rank.figures import rank_figures, rank_tables
from psg.rank.sentences import choose_sentences, plain_sentences
from psg.rank.takeaway import choose_takeaway
from psg.reader import Reader
from psg.structure.identifiers import find_identifiers
from psg.summary import Sentence, Source, Summary


@cache
def ranker_weights() -> dict[str, dict[str, float]]:
    return json.loads(shipped(RANKERS).read_bytes())["weights"]


def _summary(reader: Reader, method: Method, figure: str | None) -> Summary:
    pdf, header, paper, shows = reader.pdf, reader.header, reader.paper, reader.shows
    fitted = ranker_weights() if method == "evidence" else {}

    sentences = choose_sentences(paper, fitted["sentence"], shows) if fitted else plain_sentences(paper, shows)
    if not (header.abstract or sentences or paper.floats or header.byline.names):
        raise InputError("does not look like a paper: it has no authors, abstract, running text or captions")
    takeaway = choose_takeaway(paper, fitted.get("takeaway"))
    ranked = rank_figures(paper, fitted.get("figure"))
    text = len(header.abstract or "") + sum(len(sentence.text) for sentence in sentences)
    figures, table = choose_exhibits(reader, ranked, rank_tables(paper), figure, text)

    return Summary(
        Source(pdf.name, pdf.sha256, pdf.page_count),
        title=header.title,
        authors=header.byline.names,
        anonymous=header.byline.anonymous,
        abstract=header.abstract,
        takeaway=takeaway and Sentence(takeaway[0], header.page_of(takeaway[0]), "takeaway", takeaway[1]),
        sentences=tuple(sentences),
        figures=figures,
        table=table,
        ocr=any(page.ocr for page in reader.pages),
        **asdict(find_identifiers(reader.front, header.abstract, reader.joiner)),
    )


def summarize(
    path: str | os.PathLike[str],
    *,
    method: Method = "evidence",
    figure: str | int | None = None,
    weights: str | os.PathLike[str] | None = None,
    password: str | None = None,
) -> Summary:
    """Summarize one paper in this process. Raises psg.InputError if it cannot be read or is not a paper."""
    if method not in ("evidence", "plain"):
        raise UsageError(f'method is "evidence" or "plain", not {method!r}')
    with open_pdf(path, password) as pdf:
        while True:
            reader = Reader(pdf, Path(weights) if weights else None, for_summary=True)
            summary = _summary(reader, method, None if figure is None else str(figure))
            barred = reader.barred_pages((exhibit.kind, exhibit.number) for exhibit in summary.exhibits)
            if barred <= pdf.barred:
                return summary
            pdf.barred |= barred  # which is rare, so these pages are read again rather than all drawn first
