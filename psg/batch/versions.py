"""A paper's versions and supplements belong on one card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from psg.batch.store import Record, Task
from psg.words import letters

SUPPLEMENT_NAME = re.compile(
    r"[\W_]+(?:supp(?:l|lement(?:al|ary)?)?(?:[\W_]*(?:materials?|info\w*))?|supmat|appendix)$", re.I
)
SUPPLEMENT_TITLE = re.compile(
    r"\bsupplementa(?:l|ry) (?:materials?|information|document|file)(?: for| of| to)?\b|^appendix\b", re.I
)
VERSION_NAME = re.compile(r"(?:[\W_]+|(?<=\d))v(?:ersion)?[ _-]?(\d+)$", re.I)
MAIN_NAME = re.compile(r"[\W_]+(?:paper|main)$", re.I)
SHORTEST_TITLE = 15


@dataclass(frozen=True)
class Member:
    task: Task
    record: Record

    @property
    def is_supplement(self) -> bool:
        return bool(
            SUPPLEMENT_NAME.search(self.task.relative.stem) or SUPPLEMENT_TITLE.search(self.record["title"] or "")
        )

    @property
    def version(self) -> int:
        return int(found[1]) if (found := VERSION_NAME.search(self.task.relative.stem)) else 0


def _keys(member: Member) -> Iterator[tuple[str, str]]:
    path, record = member.task.relative, member.record
    title = letters(SUPPLEMENT_TITLE.sub("", record["title"] or ""))
    if len(title) >= SHORTEST_TITLE:
        yield "title", title
    if record["arxiv"]:
        yield "arxiv", record["arxiv"]
    stem = MAIN_NAME.sub("", VERSION_NAME.sub("", SUPPLEMENT_NAME.sub("", path.stem)))
    yield "name", (path.parent / stem).as_posix().casefold()


def _belong_together(kind: str, one: Member, other: Member) -> bool:
    """A shared name or title is not enough where the authors differ."""
    if kind == "arxiv" or (kind == "name" and one.is_supplement != other.is_supplement):
        return True
    first, second = ({letters(name) for name in member.record["authors"]} for member in (one, other))
    if kind == "name":
        titles = [set((member.record["title"] or "").lower().split()) for member in (one, other)]
        return (
            one.version != other.version
            and bool(first & second)
            and 2 * len(titles[0] & titles[1]) >= min(map(len, titles))
        )
    return bool(first & second) or not (first and second)


def group_versions(members: list[Member]) -> list[list[Member]]:
    """Each group opens with the paper's latest version."""
    groups: list[list[Member]] = []
    homes: dict[tuple[str, str], list[list[Member]]] = {}
    for member in sorted(members, key=lambda member: (member.is_supplement, -member.version, member.task.base)):
        keys = list(_keys(member))
        fitting = (group for key in keys for group in homes.get(key, []) if _belong_together(key[0], group[0], member))
        if (group := next(fitting, None)) is None:
            groups.append(group := [])
        group.append(member)
        for key in keys:
            homes.setdefault(key, []).append(group)
    return sorted(groups, key=lambda group: group[0].task.base.casefold())
