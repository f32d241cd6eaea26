"""Headings, and what kind of section each one opens."""

import re
from collections.abc import Callable

from psg.page import Page
from psg.structure.captions import FIGURE_WORDS, TABLE_WORDS
from psg.structure.layout import Layout
from psg.structure.paragraphs import REFERENCES, Paragraph

NUMBER = re.compile(
    r"(?:(?P<top>\d{1,2}|[IVX]{1,4}(?=[. ]))(?P<sub>(?:\.\d{1,2})+)?"
    r"|(?P<letter>[A-H])(?:\.\d|(?=\.)))[.):]? *\|? *(?=[^\W\d])"
)
BACK_MATTER = re.compile(
    r"(?:references?(?: and notes| cited)?|bibliograph\w+|literature cited|works cited|acknowledge?ments?"
    r"|appendi(?:x|ces)(?: .{0,80})?"
    r"|supplementa\w+ (?:materials?|information|data)|(?:\w+ )?(?:paper )?checklist"
    r"|author\W{0,2}s?\W? contributions?|funding"
    r"|(?:conflicts? of|competing) interests?|ethics statement|références.{0,20}|remerciements|literatur\w*|danksagung"
    r"|referencias|agradecimientos|(?:список )?литератур\w|参考文献|謝辞|致谢)\W*",
    re.I,
)
RUN_IN_BACK_MATTER = re.compile(r"Acknowledge?ments?[.:—]? +(?:[A-Z]|$)|ACKNOWLEDGE?MENTS?")
SECTION_WORDS = {
    "introduction": r"introduc|motivation|einleitung|введение|引言|はじめに",
    "conclusion": r"conclu|summary|future|outlook|perspectives|fazit|заключение|выводы|结论|おわりに",
    "related": r"related|previous work|prior work|literature|background|preliminar|notation|état de l|travaux",
    "results": r"result|résultat|finding|comparison|performance|ergebnis|результат|结果|main theorem",
    "discussion": r"discus|limitation|diskussion|обсуждение",
    "analysis": r"ablation|analys[ie]s|case stud|visuali[sz]ation|effect of|impact of",
    "setup": r"set-?up|setting|implementation|data ?sets?\b|baselines|training details|metrics|hyper-?param|corpus",
    "experiments": r"experiment|evaluation|expérien|évaluation|empirical|simulation|эксперимент|实验|実験",
    "method": r"method|méthod|approach|model|proposed|framework|architecture|algorithm|materials|метод|方法",
}
SECTION_KINDS = {kind: re.compile(words, re.I) for kind, words in SECTION_WORDS.items()}
EVALUATION = ("experiments", "results", "analysis", "setup")
YEAR = re.compile(r"(?:19|20)\d\d[a-d]?[.,;)]")
CAPTION_LINE = re.compile(
    rf"^ ?(?:Sup\w+ |Extended Data |Appendix )?(?:{FIGURE_WORDS}|{TABLE_WORDS})\W{{0,3}}[A-Z]?\.?[\dIVX]", re.M | re.I
)
LEAST_REFERENCES = 2
FULL_PAGE = 1200  # characters
LONGEST_HEADING = 110
LONGEST_PLAIN_HEADING = 32


def is_heading(paragraph: Paragraph, layout: Layout) -> bool:
    text, line = paragraph.text, paragraph.lines[0]
    if len(paragraph.lines) > 3 or len(text) > LONGEST_HEADING or line.size < 0.78 * layout.body_size or line.maths > 6:
        return False
    number = NUMBER.match(text)
    name = text[number.end() :] if number else text
    if name[0].islower() or "\t" in line.marked[8:] or not name[0].isalpha():
        return False
    if BACK_MATTER.fullmatch(name):
        return bool(number) or not name.endswith(".") or line.bold
    stands_out = line.bold or line.size > 1.08 * layout.body_size or (name.isupper() and len(name) > 6)
    if line.size < 0.93 * layout.body_size and not (number and stands_out):
        return False
    is_named = len(name) < LONGEST_PLAIN_HEADING and any(words.match(name) for words in SECTION_KINDS.values())
    return stands_out or (bool(number or is_named) and len(paragraph.lines) == 1 and not text.endswith((".", ",", ":")))


class Outline:
    """Follows the headings of a paper from its start."""

    def __init__(self) -> None:
        self.top = self.kind = "introduction"
        self.is_numbered = False
        self.has_begun = False

    def enter(self, heading: str) -> None:
        number = NUMBER.match(heading)
        name = heading[number.end() :] if number else heading
        kind = next((kind for kind, words in SECTION_KINDS.items() if words.search(name)), None)
        is_top = bool(number and number["top"] and not number["sub"])
        if BACK_MATTER.fullmatch(name):
            self.top = self.kind = "back"
            return
        if self.top == "back" and not (is_top and kind) and not (kind == "introduction" and not self.has_begun):
            return
        self.is_numbered |= is_top
        if is_top or (not self.is_numbered and kind and len(name.split()) <= 4 and kind not in ("setup", "analysis")):
            if not self.has_begun and (kind in (None, "related") or (number and number["top"] in ("1", "I"))):
                kind = "introduction"
            elif kind in (None, "setup", "analysis") and self.top not in EVALUATION:
                kind = "method"
            self.top = self.kind = kind or "experiments"
            self.has_begun = True
        elif (
            (kind in ("results", "analysis", "setup") and self.top in EVALUATION)
            or kind == "related"
            or (number and kind == "conclusion")
        ):
            self.kind = kind
        elif number:
            self.kind = self.top


class BodyOrCaptions:
    """Says of each page in turn whether a summary can use it: past the references, only if it may hold a float."""

    def __init__(self) -> None:
        self.is_past_body = False

    def __call__(self, before: Page, plain_text: Callable[[], str]) -> bool:
        earlier = "\n".join([line.text for line in before.lines])
        if heading := REFERENCES.search(earlier):
            self.is_past_body |= len(YEAR.findall(earlier, heading.end())) >= LEAST_REFERENCES
        return not self.is_past_body or len(text := plain_text()) < FULL_PAGE or CAPTION_LINE.search(text) is not None
