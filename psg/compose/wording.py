"""The few words that psg adds to a paper's own, the same in every format."""

from psg.structure.captions import LABEL
from psg.structure.sentences import sentence_spans
from psg.summary import Exhibit, Summary

MOST_AUTHORS = 12
NO_ABSTRACT = "No abstract found."
FROM_OCR = "text from OCR, may hold errors"


def title_of(summary: Summary) -> str:
    return summary.title or f"No title found ({summary.source.name.encode(errors='replace').decode()})"


def byline(summary: Summary) -> str:
    if not summary.authors:
        return "Anonymous" if summary.anonymous else "No authors found"
    more = len(summary.authors) - MOST_AUTHORS
    return ", ".join(summary.authors) if more <= 1 else f"{', '.join(summary.authors[:MOST_AUTHORS])} and {more} more"


def facts(summary: Summary) -> list[str]:
    pages = f"{summary.source.pages} page{'s' * (summary.source.pages != 1)}"
    return [str(fact) for fact in (summary.venue, summary.year, pages, summary.ocr and FROM_OCR) if fact]


def exhibit_label(exhibit: Exhibit) -> str:
    return f"{exhibit.label} (p. {exhibit.page})."


def caption_of(exhibit: Exhibit, length: int | None = None) -> str:
    """Without its label, and cut at the end of a sentence if it is longer than `length`."""
    label = LABEL.match(exhibit.caption)
    text = exhibit.caption[label.end() if label else 0 :]
    if length is None or len(text) <= length:
        return text
    ends = [end for _, end in sentence_spans(text)]
    return text[: max((end for end in ends if end <= length), default=ends[0])]


def around_takeaway(summary: Summary) -> tuple[str, str, str]:
    """The abstract in three parts, of which the middle one is the takeaway."""
    abstract = summary.abstract or ""
    return abstract.partition(summary.takeaway.text) if summary.takeaway else (abstract, "", "")
