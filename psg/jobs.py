"""What a worker does with one paper for `psg summarize` and `psg extract`.

The parent imports this module only to name these functions, so the heavy imports wait inside them.
"""

import io
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from psg.naming import identity, output_stem
from psg.options import Options
from psg.outputs import json_bytes, write_outputs

if TYPE_CHECKING:
    from PIL.Image import Image

    from psg.summary import Summary

CROP_SCALE = 300 / 72
OVERLAY_SCALE = 1.5
LONGEST_SIDE = 4000  # pixels


@dataclass(frozen=True)
class Job:
    paper: Path
    stem: str  # of its outputs, distinct within the call


@dataclass(frozen=True)
class Done:
    written: tuple[Path, ...] = ()
    printed: str = ""
    explanation: str = ""


def summarized(paper: Path, options: Options) -> "Summary":
    from psg.pipeline import summarize

    return summarize(
        paper, method=options.method, figure=options.figure, weights=options.weights, password=options.password
    )


def summarize_job(
    job: Job, output: Path | None, formats: list[str], options: Options, skim: Path | None, explain: bool
) -> Done:
    """`output` is a folder; with no `formats` it is the file itself, and None is standard output."""
    from psg.compose.explanation import explanation
    from psg.compose.formats import summary_files
    from psg.compose.markdown import markdown
    from psg.compose.records import summary_record
    from psg.skim_file import read_key_frames

    summary = summarized(job.paper, options)
    why = explanation(summary) if explain else ""
    if output is None:
        text = markdown(summary, None) if formats == ["md"] else json_bytes(summary_record(summary, explain)).decode()
        return Done(printed=text.rstrip(), explanation=why)
    paths, paper = [output], identity(summary.title, summary.authors, summary.source.sha256)
    if formats:
        stem = output_stem(output, job.stem, paper, [f".summary.{name}" for name in formats])
        paths = [output / f"{stem}.summary.{name}" for name in formats]
    files = summary_files(summary, paths, options.page_size, read_key_frames(skim) if skim else (), explain)
    write_outputs(files, paper)
    return Done(tuple(paths), explanation=why)


def _png(image: "Image") -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def extract_job(job: Job, output: Path, options: Options, overlay: bool) -> Done:
    from psg.compose.overlay import draw_overlay
    from psg.extraction import regions_of
    from psg.pdf.document import open_pdf
    from psg.reader import Reader

    with open_pdf(job.paper, options.password) as pdf:
        reader = Reader(pdf, options.weights, ocr_pages=None)
        paper = identity(reader.header.title, reader.header.byline.names, pdf.sha256)
        stem = output_stem(output, job.stem, paper, [".regions.json"])
        files, records, names = {}, [], Counter[str]()

        def add(name: str, image: "Image") -> str:
            names[name] += 1
            path = output / f"{stem}.{name}{f'-{names[name]}' * (names[name] > 1)}.png"
            files[path] = _png(image)
            return path.name

        for layout in reader.layouts:
            page, drawn = layout.page, []
            for region, found in regions_of(reader, layout):
                record = asdict(region) | {"box": region.box.rounded(), "confidence": round(region.confidence, 3)}
                if found:
                    scale = min(CROP_SCALE, LONGEST_SIDE / max(found.box.width, found.box.height))
                    record["image"] = add(
                        f"{region.kind}-{region.number or f'p{page.number}'}", reader.crop(found, scale)[1]
                    )
                records.append(record)
                lines = (
                    (found.caption.paragraph.lines if found.caption else ())
                    if found
                    else reader.header.lines[region.kind]
                )
                label = f"{region.kind} {region.number or ''} {region.confidence:.2f}"
                drawn.append(
                    (region.kind, label, page.from_viewed(region.box), [x.box for x in lines if x in page.lines])
                )
            if overlay:
                scale = min(OVERLAY_SCALE, LONGEST_SIDE / max(page.width, page.height))
                add(f"page-{page.number}", draw_overlay(pdf.picture(page, scale), scale, drawn))
        source = {"name": pdf.name, "sha256": pdf.sha256, "pages": pdf.page_count}
    path = output / f"{stem}.regions.json"
    write_outputs(files | {path: json_bytes({"schema": 1, "source": source, "regions": records})}, paper)
    return Done((path,))
