"""A summary as Markdown, for Obsidian or a README."""

import re
from itertools import groupby
from urllib.parse import quote

from psg.compose import wording
from psg.summary import Summary

# With Obsidian's own markup: #tags, $maths$, %%comments%%, ==highlights== and ^blocks.
MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$^]|%(?=%)|=(?==)|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def escaped(text: str) -> str:
    return MARKUP.sub(
        lambda match: {"<": "&lt;", ">": "&gt;", "&": "&amp;"}.get(match[0], f"\\{match[0]}"), " ".join(text.split())
    )


def markdown(summary: Summary, picture_name: str | None) -> str:
    links = [f"[{escaped(label)}]({quote(address, safe=':/%')})" for label, address in summary.links]
    blocks = [
        f"# {escaped(wording.title_of(summary))}",
        escaped(wording.byline(summary)),
        " · ".join([*map(escaped, wording.facts(summary)), *links]),
    ]
    for key in summary.exhibits[:1]:
        blocks += [f"![{escaped(key.label)}]({quote(picture_name, errors='surrogateescape')})"] if picture_name else []
        blocks.append(f"**{escaped(wording.exhibit_label(key))}** {escaped(wording.caption_of(key))}".strip())
    before, takeaway, after = map(escaped, wording.around_takeaway(summary))
    abstract = " ".join(filter(None, (before, takeaway and f"**{takeaway}**", after)))
    blocks += ["## Abstract", abstract or wording.NO_ABSTRACT]
    for role, group in groupby(summary.sentences, lambda sentence: sentence.role):
        blocks += [f"## {role.capitalize()}", "\n".join(f"- {escaped(s.text)} (p. {s.page})" for s in group)]
    return "\n\n".join(blocks) + "\n"
