"""A summary as JSON."""

from dataclasses import asdict
from typing import Any

from psg.summary import Exhibit, Sentence, Summary

SCHEMA = 1


def _evidence(item: Exhibit | Sentence, explain: bool) -> dict[str, Any]:
    return {"evidence": dict(item.evidence)} if explain else {}


def _exhibit(exhibit: Exhibit, explain: bool) -> dict[str, Any]:
    return {
        "number": exhibit.number,
        "page": exhibit.page,
        "box": exhibit.box.rounded() if exhibit.box else None,
        "caption": exhibit.caption or None,
        "role": exhibit.role,
        "score": exhibit.score,
    } | _evidence(exhibit, explain)


def summary_record(summary: Summary, explain: bool = False) -> dict[str, Any]:
    takeaway = summary.takeaway
    return {
        "schema": SCHEMA,
        "source": asdict(summary.source),
        "title": summary.title,
        "authors": list(summary.authors),
        "anonymous": summary.anonymous,
        "abstract": summary.abstract,
        "year": summary.year,
        "venue": summary.venue,
        "doi": summary.doi,
        "arxiv": summary.arxiv,
        "code_url": summary.code_url,
        "takeaway": takeaway and {"text": takeaway.text, "page": takeaway.page} | _evidence(takeaway, explain),
        "sentences": [
            {"text": s.text, "page": s.page, "role": s.role} | _evidence(s, explain) for s in summary.sentences
        ],
        "figures": [_exhibit(figure, explain) for figure in summary.figures],
        "table": summary.table and _exhibit(summary.table, explain),
        "ocr": summary.ocr,
        "missing": summary.missing,
    }
