"""index.html: one file that works from file://, with every paper's card in it as data."""

import base64
import hashlib
import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from psg.batch.inventory import FileStatus
from psg.batch.trends import Trend, Vocabulary
from psg.batch.versions import Member
from psg.errors import InputError
from psg.naming import identity
from psg.textfile import read_text

MARKS = "marks.json"
SCRIPTS = ("marks.js", "export.js", "views.js", "gallery.js")
CARD_FIELDS = (
    "title",
    "authors",
    "anonymous",
    "abstract",
    "year",
    "venue",
    "doi",
    "arxiv",
    "code_url",
    "sentences",
    "ocr",
)


def read_marks(output: Path) -> dict[str, Any]:
    """The reader's saved marks. psg never writes this file."""
    if not (path := output / MARKS).exists():
        return {}
    try:
        marks = json.loads(read_text(path))["marks"]
        return {
            paper: {"star": bool(m["star"]), "read": bool(m["read"]), "at": int(m["at"])} for paper, m in marks.items()
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path}: is not a marks file as the gallery saves it; mend it or move it away") from error


def _url(path: str) -> str:
    return quote(os.fsencode(path))


def _original(paper: Path, output: Path) -> str:
    """Relative, so that it holds when both folders move together; whole where they are on different drives."""
    place = paper.parent.resolve() / paper.name
    return _url(Path(os.path.relpath(place, output)).as_posix()) if place.drive == output.drive else place.as_uri()


def _card(group: list[Member], output: Path, words: dict[str, float]) -> dict[str, Any]:
    task, record = group[0].task, group[0].record
    kind = record["batch"]["picture"]
    key = record["table"] if kind == "table" else record["figures"][0] if kind else None
    identities = [identity(m.record["title"], m.record["authors"], m.task.sha256) for m in group if not m.is_supplement]
    return {name: record[name] for name in CARD_FIELDS} | {
        "ids": [*(member.task.sha256[:16] for member in group), *identities],
        "path": task.relative.as_posix(),
        "pages": record["source"]["pages"],
        "takeaway": record["takeaway"] and record["takeaway"]["text"],
        "figure": key and {"src": _url(f"{task.base}.summary.jpg"), "caption": key["caption"], "page": key["page"]},
        "summary": _url(f"{task.base}.summary.pdf"),
        "original": _original(task.paper, output),
        "others": [
            {"name": m.task.relative.name, "supplement": m.is_supplement, "original": _original(m.task.paper, output)}
            for m in group[1:]
        ],
        "words": words,
    }


def gallery_html(
    folder: Path,
    output: Path,
    groups: list[list[Member]],
    vocabulary: Vocabulary,
    trends: dict[str, list[Trend]],
    files: list[FileStatus],
    digests: list[str],
) -> bytes:
    output = output.resolve()
    data = {
        "home": output.as_uri() + "/",
        "cards": [_card(group, output, vocabulary.telling_words(index)) for index, group in enumerate(groups)],
        "trends": {kind: [asdict(trend) for trend in own] for kind, own in trends.items()},
        "marks": read_marks(output),
    }
    loader = PackageLoader("psg.batch", "web")
    environment = Environment(loader=loader, autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = "\n".join(loader.get_source(environment, name)[0] for name in SCRIPTS).replace("\r\n", "\n")
    html = environment.get_template("index.html").render(
        name=folder.resolve().name,
        data=data,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        left_out=[file for file in files if file.status != "ok"],
        digests=digests,
    )
    return html.encode(errors="replace")
