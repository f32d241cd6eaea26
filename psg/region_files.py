"""What `psg extract` writes for one paper."""

import io
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PIL import Image

from psg.compose.overlay import draw_overlay
from psg.extraction import Placed, regions_of
from psg.geometry import Box
from psg.outputs import json_bytes
from psg.page import Page
from psg.reader import Reader

CROP_SCALE = 300 / 72
OVERLAY_SCALE = 1.5
LONGEST_SIDE = 4000  # pixels


def _scale(box: Box, wanted: float) -> float:
    return min(wanted, LONGEST_SIDE / max(box.width, box.height))


def _overlay(reader: Reader, page: Page, regions: list[Placed]) -> Image.Image:
    scale, drawn = _scale(page.box, OVERLAY_SCALE), []
    for placed in regions:
        region = placed.region
        label = f"{region.kind} {region.number or ''} {region.confidence:.2f}"
        drawn.append((region.kind, label, placed.upright_box, [line.box for line in placed.lines]))
    return draw_overlay(reader.pdf.picture(page, scale), scale, drawn)


def region_files(reader: Reader, path: Path, stem: str, overlay: bool) -> dict[Path, bytes]:
    """The JSON at `path`, and beside it the pictures, whose names begin with `stem`."""
    files: dict[Path, bytes] = {}
    uses: Counter[str] = Counter()

    def add(name: str, image: Image.Image) -> str:
        uses[name] += 1
        name = f"{stem}.{name}.png" if uses[name] == 1 else f"{stem}.{name}~{uses[name]}.png"
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=1)
        files[path.with_name(name)] = png.getvalue()
        return name

    records: list[dict[str, Any]] = []
    for layout in reader.layouts:
        regions = regions_of(reader, layout)
        for placed in regions:
            region = placed.region
            records.append(asdict(region) | {"box": region.box.rounded(), "confidence": round(region.confidence, 3)})
            if placed.found:
                _, image = reader.crop(placed.found, _scale(placed.upright_box, CROP_SCALE))
                records[-1]["image"] = add(f"{region.kind}-{region.number or f'p{region.page}'}", image)
        if overlay:
            add(f"page-{layout.page.number}", _overlay(reader, layout.page, regions))
    source = {"name": reader.pdf.name, "sha256": reader.pdf.sha256, "pages": reader.pdf.page_count}
    return files | {path: json_bytes({"schema": 1, "source": source, "regions": records})}
