"""Real papers, changed as they get changed on their way to a reader.

python benchmarks/robustness.py disguises PAPERS
python benchmarks/robustness.py damage PAPERS [COPIES]
python benchmarks/robustness.py scans PAPERS OUT [COUNT]     then score OUT
python benchmarks/robustness.py heavy PAPERS
"""

import io
import random
import re
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pymupdf
from PIL import Image
from timing import PSG, measure

import psg
from psg.outputs import is_untouched_output
from psg.workers import run_each

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from disguises import DISGUISES, scan

SCANNED_PAGES = 2


def _essentials(path: Path) -> tuple[object, ...]:
    summary = psg.summarize(path)
    return summary.title, summary.authors, summary.abstract, [figure.number for figure in summary.figures[:1]]


def _survived(paper: Path, scratch: Path) -> list[str]:
    plain, names = _essentials(paper), []
    for disguise in DISGUISES:
        with pymupdf.open(paper) as document:
            disguise(document)
            document.save(scratch / paper.name)
        names += [disguise.__name__] * (_essentials(scratch / paper.name) == plain)
    (scratch / paper.name).unlink()
    return names


def disguises(papers: list[Path], scratch: Path) -> None:
    outcomes = dict(run_each(partial(_survived, scratch=scratch), papers))
    for name in (disguise.__name__ for disguise in DISGUISES):
        changed = [paper.stem for paper, names in outcomes.items() if isinstance(names, Exception) or name not in names]
        print(f"{name:18} {1 - len(changed) / len(papers):.3f}", *changed[:12])


def _damaged(content: bytes, rng: random.Random) -> bytes:
    damaged = bytearray(content)
    match rng.choice(["cut", "bytes", "objects"]):
        case "cut":
            del damaged[rng.randrange(len(content)) :]
        case "bytes":
            for _ in range(rng.choice([1, 10, 100, 1000])):
                damaged[rng.randrange(len(content))] = rng.randrange(256)
        case "objects":
            starts = [found.start() for found in re.finditer(rb" 0 obj", content)]
            for start in rng.sample(starts, min(len(starts), rng.choice([1, 5, 25]))):
                end = content.find(b"endobj", start)
                damaged[start:end] = b" " * (end - start)
    return bytes(damaged)


def _summarize_damaged(job: tuple[int, Path], scratch: Path) -> None:
    seed, paper = job
    copy = scratch / f"{seed}.damaged"
    copy.write_bytes(_damaged(paper.read_bytes(), random.Random(seed)))
    try:
        psg.save(psg.summarize(copy), scratch / f"{seed}.pdf")
    finally:
        copy.unlink()


def damage(papers: list[Path], scratch: Path, copies: str = "2000") -> None:
    jobs = list(enumerate(random.Random(0).choices(papers, k=int(copies))))
    outcomes = dict(run_each(partial(_summarize_damaged, scratch=scratch), jobs))
    causes = Counter(re.sub(r" \(.*|\d+", "", str(outcome or "summarized"))[:100] for outcome in outcomes.values())
    for cause, count in causes.most_common():
        print(f"{count:5} {cause}")
    print(
        "not refused on purpose:",
        [job for job, outcome in outcomes.items() if re.match("unexp|took|the worker", str(outcome))],
    )
    print("half-written files:", sum(not is_untouched_output(path) for path in scratch.iterdir()))


def scans(papers: list[Path], scratch: Path, output: str, count: str = "30") -> None:
    """Only the pages that the header comes from, since OCR takes seconds a page."""
    for paper in random.Random(0).sample(papers, int(count)):
        with pymupdf.open(paper) as document:
            document.select(range(min(SCANNED_PAGES, document.page_count)))
            scan(document)
            document.save(scratch / paper.name, garbage=1)
    print(measure(*PSG, "summarize", *scratch.iterdir(), "-f", "json", "-o", output))


def heavy(papers: list[Path], scratch: Path) -> None:
    """Vision papers with every picture replaced by a large one, and 100,000 points drawn on each of two pages."""
    rng = np.random.default_rng(0)
    points = "".join(f"{x:.2f} {y:.2f} .3 .3 re f\n" for x, y in rng.uniform(20, 45, (100_000, 2))).encode()
    for paper in [paper for paper in papers if paper.name.startswith("cvpr")][:5]:
        with pymupdf.open(paper) as document:
            images = list({image[0]: page for page in document for image in page.get_images()}.items())[:8]
            for xref, page in images:
                noise = io.BytesIO()
                side = int((40e6 / len(images)) ** 0.5)
                Image.fromarray(rng.integers(0, 256, (side, side, 3), np.uint8)).save(noise, "JPEG", quality=93)
                page.replace_image(xref, stream=noise.getvalue())
            for page in document.pages(1, 3):
                contents = page.get_contents()[0]
                document.update_stream(contents, points + document.xref_stream(contents))
            document.save(path := scratch / paper.name)
        cost = measure(*PSG, "summarize", path, "-o", scratch / "page.pdf")
        print(f"{path.stat().st_size / 1e6:3.0f} MB: {cost}, page {(scratch / 'page.pdf').stat().st_size / 1e3:.0f} kB")


if __name__ == "__main__":
    trial, folder, *more = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        trials = {"disguises": disguises, "damage": damage, "scans": scans, "heavy": heavy}
        trials[trial](sorted(Path(folder).glob("*.pdf")), Path(name), *more)
