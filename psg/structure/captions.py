"""Captions, found in the text alone."""

import re
from collections import Counter
from dataclasses import dataclass

from psg.geometry import Box
from psg.page import Line, Page
from psg.structure.paragraphs import LEADS_TO_A_FLOAT, SENTENCE_END, Paragraph, same_size

FIGURE_WORDS = r"F ?i ?g ?u ?r ?[ea]|Fig|Abbildung|Abb|Рисунок|Рис|Figuur|Rysunek|Gráfico|図|图|圖|그림"
TABLE_WORDS = r"T ?a ?b ?l ?e|Tableau|Tabelle|Tabla|Tabela|Tabella|Tab|Cuadro|Таблица|Табл|表|표"
LABEL = re.compile(
    rf"(?:(?:Supplementa(?:ry|l)|Extended Data|Appendix) )?(?:(?P<figure>{FIGURE_WORDS})|{TABLE_WORDS})(?:\.? ?|[-:] ?)"
    r"\(?(?-i:(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,2}(?!\d))?|(?<=[ .])[IVX]{1,6}\b))\)?"
    r"(?P<mark> ?[.:|–—：．-]+)? ?",
    re.I,
)
CONTINUED = re.compile(r"\W*(cont(inued|\.|’d|'d|d)?)\b", re.I)
VERB = re.compile(r"(?:\(?[a-h]\)? )?(?:shows|illustrates|depicts|presents|compares|summari[sz]es|reports|gives)\b")
LEADER = re.compile(r"(\. ?){5}")
# In units of the type size.
LABEL_TO_TEXT = 1.2
LABEL_BESIDE_TEXT = 4


@dataclass(frozen=True, eq=False)
class Caption:
    kind: str
    number: str
    page: Page
    paragraph: Paragraph
    is_supplement: bool

    @property
    def box(self) -> Box:
        return self.paragraph.box


def _label(line: Line) -> re.Match[str] | None:
    """ "Figure 3: A plot" opens a caption; "Figure 3 shows a plot" does not."""
    if not (label := LABEL.match(line.text)) or line.text[0].islower():
        return None
    rest = line.text[label.end() :]
    if label[0].count(")") > label[0].count("(") or CONTINUED.match(rest) or LEADER.search(rest) or VERB.match(rest):
        return None
    set_apart = line.lead.rstrip(" .:") == label[0].rstrip(" .:") and not rest[:1].islower()
    starts_anew = (
        rest[:1].isupper() and label[0].endswith(" ") and not re.match(r"[B-Z][ ,)]|A[,)]|A (and|shows)", rest)
    )
    ideographic = not label[0].isascii() and label[0].endswith(" ") and not rest[:1].islower()
    return label if label["mark"] or not rest or set_apart or starts_anew or ideographic else None


def _runs_on(caption: Paragraph, label: re.Match[str], following: Paragraph, body: float) -> bool:
    """Whether `following` is more of the caption: the text of a lone label, or a legend under its title."""
    size, gap = caption.size, following.box.y0 - caption.box.y1
    if LABEL.match(following.text) and _label(following.lines[0]):
        return False
    if len(caption.text) <= label.end():
        beside = abs(following.box.y0 - caption.box.y0) < size and following.box.x0 > caption.box.x0
        below = -size / 2 < gap < LABEL_TO_TEXT * size and caption.box.x_gap(following.box) < 0
        return below or (beside and caption.box.x_gap(following.box) < LABEL_BESIDE_TEXT * size)
    if not -size / 2 < gap < size / 2 or caption.box.x_gap(following.box) > 0:
        return False
    if not label["figure"]:  # what follows closely may be the table's own head
        unfinished = not SENTENCE_END.search(caption.text) and following.text[0].islower()
        return gap < size / 3 and (unfinished or (len(following.text) > 60 and "\t" not in following.lines[0].marked))
    is_body = same_size(following.size, body) and not following.text[0].islower()
    return not is_body or (gap < size / 4 and same_size(following.size, size) and caption.lines[0].bold)


def _ends_a_sentence(previous: Paragraph, paragraph: Paragraph) -> bool:
    """A body line can begin "Figure 3." because the line before it ends "as shown in"."""
    return (
        LEADS_TO_A_FLOAT.search(previous.lines[-1].text) is not None
        and same_size(previous.size, paragraph.size)
        and previous.box.y_gap(paragraph.box) < paragraph.size
    )


def captions_of(page: Page, paragraphs: list[Paragraph], body: float) -> list[Caption]:
    captions = []
    for index, paragraph in enumerate(paragraphs):
        if not (label := _label(paragraph.lines[0])) or (index and _ends_a_sentence(paragraphs[index - 1], paragraph)):
            continue
        for following in paragraphs[index + 1 :]:
            if not _runs_on(paragraph, label, following, body):
                break
            paragraph = Paragraph.of(paragraph.lines + following.lines, page.number)
        is_supplement = label[0].lower().startswith(("sup", "ext", "app"))
        captions.append(
            Caption("figure" if label["figure"] else "table", label["number"], page, paragraph, is_supplement)
        )
    return captions


def _style(caption: Caption) -> tuple[str, str, int, bool]:
    line = caption.paragraph.lines[0]
    label = re.sub(r"[\d ]|\b[IVX]+\b", "", match[0] if (match := LABEL.match(line.text)) else "")
    return caption.kind, label, round(line.size), bool(line.lead or line.bold)


def distinct(captions: list[Caption]) -> list[Caption]:
    """Of those that share a number, keep the ones set in the paper's usual style for captions."""
    styles = {caption: _style(caption) for caption in captions}
    usage = Counter(styles.values())
    best: dict[tuple[str, str, bool], int] = {}
    for caption, style in styles.items():
        key = caption.kind, caption.number, caption.is_supplement
        best[key] = max(best.get(key, 0), usage[style])
    return [c for c, style in styles.items() if usage[style] == best[c.kind, c.number, c.is_supplement]]


def sideways_caption_turns(page: Page) -> set[int]:
    """The turns at which a sideways line of the page reads as a caption's label."""
    return {turn for turn, text in page.sideways if LABEL.match(text)}
