"""PyMuPDF's layout model: too slow for summaries, but a good teacher for figure and table labels."""

import os
from typing import Any

from psg.geometry import Box
from psg.page import Page, Region
from psg.pdf.document import Pdf

TEACHER_KINDS = {"picture": "figure", "table": "table"}
SMALLEST_IMAGE = 900  # square points
IMAGE_CONFIDENCE = 0.7


def teacher_regions(pdf: Pdf, page: Page) -> list[Region]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    source = pdf.view(page.number).page
    if page.turn or source.rotation:
        return []
    source.get_layout()
    found: list[list[Any]] = source.layout_information or []
    regions = [Region(TEACHER_KINDS[kind], Box(*edges)) for *edges, kind in found if kind in TEACHER_KINDS]
    # The model classifies text boxes, so it overlooks pictures that hold no text.
    images = (Box(*image["bbox"]).clip(page.box) for image in source.get_image_info())
    unseen = [box for box in images if SMALLEST_IMAGE < box.area < page.box.area / 2]
    return regions + [
        Region("figure", box, IMAGE_CONFIDENCE) for box in unseen if all(r.box.recall(box) < 0.5 for r in regions)
    ]
