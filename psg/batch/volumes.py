"""digest.pdf, and digest-2.pdf and so on where a folder is too large for one file."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from psg.batch.inventory import DIGEST_NAME
from psg.batch.store import fingerprint
from psg.batch.versions import Member
from psg.errors import PsgError
from psg.options import PageSize
from psg.outputs import remove_output, write_outputs
from psg.workers import Workers

PAPERS_PER_VOLUME = 250
SECONDS_PER_VOLUME = 600


@dataclass(frozen=True)
class Volume:
    path: Path
    heading: str
    papers: tuple[tuple[str, str, str], ...]  # title, authors, and the summary's path from the output folder


def _bind(volume: Volume, page_size: PageSize) -> None:
    from psg.compose.digest import Listed, digest_pdf

    papers = [Listed(title, authors, volume.path.parent / path) for title, authors, path in volume.papers]
    write_outputs({volume.path: digest_pdf(volume.heading, papers, page_size)})


def _listed(member: Member) -> tuple[str, str, str]:
    title = member.record["title"] or member.task.relative.name.encode(errors="replace").decode()
    return title, ", ".join(member.record["authors"]), f"{member.task.base}.summary.pdf"


def write_volumes(
    name: str, members: list[Member], output: Path, page_size: PageSize, workers: Workers, bound: dict[str, str]
) -> tuple[dict[str, str], list[str]]:
    """Bind the volumes whose fingerprints are not those in `bound`. Return the new fingerprints, and any problems."""
    shelves = [members[start : start + PAPERS_PER_VOLUME] for start in range(0, len(members), PAPERS_PER_VOLUME)]
    prints, stale = {}, []
    for number, shelf in enumerate(shelves, 1):
        path = output / ("digest.pdf" if number == 1 else f"digest-{number}.pdf")
        heading = name if len(shelves) == 1 else f"{name}, volume {number} of {len(shelves)}"
        volume = Volume(path, heading.encode(errors="replace").decode(), tuple(map(_listed, shelf)))
        prints[path.name] = fingerprint((heading, volume.papers, [(m.task.sha256, m.record["batch"]) for m in shelf]))
        if bound.get(path.name) != prints[path.name] or not path.is_file():
            stale.append(volume)
    problems = []
    for volume, outcome in workers.each(partial(_bind, page_size=page_size), stale, SECONDS_PER_VOLUME):
        if isinstance(outcome, PsgError):
            problems.append(f"{volume.path.name}: {outcome}")
            del prints[volume.path.name]
    for path in output.glob("digest*.pdf"):
        if DIGEST_NAME.fullmatch(path.name) and path.name not in prints:
            remove_output(path)
    return prints, problems
