"""Made-up abstracts: headed or not, plain or structured, in one language or two."""

from dataclasses import replace

from psg.geometry import Box, hull
from psg.training.made_up.sheet import Type
from psg.training.made_up.template import Template
from psg.training.made_up.wording import LANGUAGES, PARTS


class _Abstracts:
    def __init__(self, page: Template, x: float, width: float) -> None:
        self.page, self.x, self.width = page, x, width
        random = page.random
        other = "english" if page.language != "english" else random.choice(list(LANGUAGES)[1:])
        self.languages = [page.language, other][: 1 + page.chance(0.18 if page.language == "english" else 0.8)]
        font = random.choice([page.regular] * 10 + [page.bold, page.italic])
        self.type = replace(page.body, font=font, size=page.body.size * random.choice([1, random.uniform(0.85, 1)]))
        self.is_double = len(self.languages) == 2
        self.style = random.choice(
            ["above", "above", "ruled", "run-in", "run-in", "shared" if self.is_double else "none"]
        )
        small = Type(random.choice([page.bold, page.regular]), self.type.size * random.uniform(0.85, 1.05))
        self.heading = small if page.chance(0.6 if self.style == "ruled" else 0.25) else page.strong
        self.after_heading = self.heading.size * random.uniform(1.15, 2.2)
        self.centre_in = width * (self.style == "above" and not self.is_double and page.chance(0.4))
        self.keyword_style = random.choice(["run-in", "run-in", "run-in", "headed", "none"])
        self.gap = random.choice([random.uniform(2, 8), random.uniform(6, 20)])
        self.parts = (
            4 if page.is_journal and not self.is_double and page.chance(0.4) else random.choice([1] * 6 + [2, 3])
        )
        self.parts = 1 if self.is_double and page.chance(0.7) else self.parts
        self.has_title = page.chance(0.35)

    def _head(self, text: str, y: float) -> float:
        if y + self.after_heading + self.type.pitch < self.page.foot:
            box = self.page.words(self.page.cased(text), self.heading, self.x, y, self.centre_in)
            if self.style == "ruled":
                self.page.rule(box.x1 + 6, box.y1 - 2, self.x + self.width - box.x1 - 6)
        return y + self.after_heading

    def _keywords(self, languages: list[str], y: float) -> float:
        page, type_ = self.page, replace(self.type, font=self.page.regular)
        labels = [LANGUAGES[language][1] for language in languages]
        if self.keyword_style == "headed":
            y = self._head(" – ".join(labels), y + 4)
        for label in labels * (self.keyword_style != "none"):
            lines = page.random.choice([1, 1, 2])
            if self.keyword_style == "headed":
                y = page.text("prose", type_, self.x, y, self.width, lines).y1 + self.gap
            else:
                font = page.bold if self.heading.font == page.bold else page.regular
                y = (
                    page.labelled(page.cased(label) + ":", font, "prose", type_, self.x, y, self.width, lines).y1
                    + self.gap
                )
        return y

    def _one(self, language: str, y: float, lines: int) -> float:
        page, boxes = self.page, []
        type_, word = replace(self.type, language=language), LANGUAGES[language][0]
        if self.style in ("above", "ruled"):
            y = self._head(word, y)
        labels = [f"{part}:" for part in PARTS] if self.parts == 4 else [""] * self.parts
        if self.style == "run-in":
            labels[0] = page.cased(word) + page.random.choice([".", ":", " —"])
        if language != self.languages[0]:
            type_ = replace(type_, font=page.italic) if page.chance(0.15) else type_
            if self.has_title and self.style != "shared":  # the title, translated
                bold = replace(type_, font=page.bold)
                if self.style == "run-in":
                    y = self._head(labels[0], y)
                    labels[0] = ""
                boxes.append(page.text("title", bold, self.x, y, self.width, page.random.randint(1, 2)))
                y = boxes[0].y1 + page.random.uniform(2, 9)
        for label in labels:
            count = max(2, lines // self.parts + page.random.randint(-1, 1))
            if label:
                boxes.append(page.labelled(label, page.bold, "prose", type_, self.x, y, self.width, count))
            else:
                boxes.append(
                    page.text("prose", type_, self.x, y, self.width, count, indent=page.indent * page.chance(0.4))
                )
            y += count * type_.pitch + min(page.spacing, 6)
        if printed := [box for box in boxes if box.area]:
            y = page.mark("abstract", hull(printed)).y1
        return y + (page.random.uniform(7, 18) if self.style == "shared" else self.gap)

    def set(self, y: float) -> float:
        page = self.page
        characters = page.random.uniform(350, 1100) if self.is_double else page.random.uniform(450, 2000)
        lines = round(characters * 0.43 * self.type.size / self.width)
        place = page.random.choice(["before", "each", "each", "after", "after", "after"])
        y = self._keywords(self.languages, y) + 6 if place == "before" else y
        if self.style == "shared":
            y = self._head(" – ".join(LANGUAGES[language][0] for language in self.languages), y)
        for language in self.languages:
            y = self._one(language, y, lines)
            y = self._keywords([language], y) if place == "each" else y
        return self._keywords(self.languages, y) if place == "after" else y


def abstracts(page: Template, x: float, y: float, width: float) -> float:
    """With their headings and keywords, and in a journal perhaps framed."""
    end = min(_Abstracts(page, x, width).set(y), page.foot)
    if end > y and page.chance(0.5 if page.is_journal else 0.08):
        frame = Box(x, y, x + width, end).grow(7)
        match page.random.choice(["tint", "box", "rules"]):
            case "tint":
                page.shade(frame, page.tint)
            case "box":
                page.fill(frame, None, page.accent)
            case "rules":
                page.rule(x, frame.y0, width)
                page.rule(x, frame.y1, width)
    return end + page.random.uniform(12, 28)
