"""PyMuPDF's layout model: too slow for summaries, but a good teacher for figure and table labels."""

import os

from psg.geometry import Box
from psg.page import Page, Region
from psg.pdf.document import Pdf

TEACHER_KINDS = {"picture": "figure", "table": "table"}


def teacher_regions(pdf: Pdf, page: Page) -> list[Region]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    source = pdf.source(page.number)
    if page.turn or source.rotation:
        return []
    source.get_layout()
    found = source.layout_information or []
    return [Region(TEACHER_KINDS[kind], Box(*edges)) for *edges, kind in found if kind in TEACHER_KINDS]
