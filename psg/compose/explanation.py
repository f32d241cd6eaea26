"""Why each figure and sentence won, as plain text."""

from textwrap import shorten

from psg.summary import Evidence, Summary

REASONS = 6
RIVALS = 3


def _reasons(evidence: Evidence) -> str:
    return "    " + (", ".join(f"{share:+.2f} {name}" for name, share in evidence[:REASONS]) or "no evidence")


def explanation(summary: Summary) -> str:
    lines = []
    for exhibit in filter(None, (*summary.figures[:RIVALS], summary.table)):
        lines += [
            f"  {exhibit.label}, p. {exhibit.page}, {exhibit.role}: {exhibit.score:.2f}",
            _reasons(exhibit.evidence),
        ]
    for sentence in filter(None, (summary.takeaway, *summary.sentences)):
        lines += [f"  {sentence.role}, p. {sentence.page}: {shorten(sentence.text, 90)}", _reasons(sentence.evidence)]
    return "\n".join([summary.source.name, *lines])
