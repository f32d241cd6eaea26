"""Papers for tests, set like a two-column conference paper."""

import io
import random
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pymupdf
from PIL import Image

TITLE = "Counting River Otters from Camera Traps with Sparse Attention"
AUTHORS = ["Ada Lovelace", "Alan Turing", "Emmy Noether"]
ABSTRACT = (
    "River otters are hard to count because they move at night and rarely stay in one place. We propose a sparse "
    "attention network that counts otters in camera trap images without any boxes drawn by hand. The network attends "
    "to a few patches of each frame and links them over time, so that one animal is never counted twice. On three "
    "rivers it halves the counting error of earlier methods, and it runs on the small computer inside a trap. Wardens "
    "can therefore follow a population through a whole winter with one visit to each site."
)
PROBLEM = "However, surveys of otters remain costly and unreliable, because wardens must walk every bank at dawn."
APPROACH = "In this paper, we introduce a counting model that keeps a short memory of every animal it has seen."
RESULT = "Our model outperforms the strongest baseline by 12.5% on the night frames of all three rivers."
CAPTIONS = {
    "1": "Figure 1: Overview of our sparse attention network for counting otters in camera trap images.",
    "2": "Figure 2: Error against the number of frames.",
}
TABLE_CAPTION = "Table 1: Comparison of counting error with earlier methods."
FONTS = {"roman": "tiro", "bold": "tibo", "italic": "tiit", "wide": "cjk", "sans": "notos"}
WIDTH, HEIGHT = 612, 792
LEFT, RIGHT, COLUMN = 54, 316, 242
SUBJECTS = [
    "The bank",
    "Each camera",
    "A warden",
    "The water level",
    "Every survey",
    "The winter light",
    "A young animal",
]
VERBS = ["changes with", "depends on", "is recorded beside", "says little about", "is checked against", "follows"]
OBJECTS = ["the season", "the nearest bridge", "the depth of the channel", "the last flood", "the stock of fish"]
TAILS = ["in most years", "along the lower reaches", "when the nights are long", "at many of the older sites"]


def filler(count, seed=0):
    rng = random.Random(seed)
    parts = (SUBJECTS, VERBS, OBJECTS, TAILS)
    return " ".join(" ".join(map(rng.choice, parts)) + "." for _ in range(count))


def photo(size=(300, 200), seed=0):
    blobs = np.random.default_rng(seed).integers(20, 220, (6, 8, 3), dtype=np.uint8)
    buffer = io.BytesIO()
    Image.fromarray(blobs).resize(size, Image.Resampling.BICUBIC).save(buffer, "JPEG")
    return buffer.getvalue()


@cache
def _advance(font, character):
    return Sheet.fonts[font].glyph_advance(ord(character))


class Sheet:
    """One page, with a pen for each kind of thing that papers hold."""

    fonts = {name: pymupdf.Font(font) for name, font in FONTS.items()}  # noqa: RUF012

    def __init__(self, document, font=None):
        self.document, self.number, self.font = document, document.new_page(width=WIDTH, height=HEIGHT).number, font
        self.writers = {}

    @property
    def page(self):
        return self.document[self.number]

    def width(self, text, size, font="roman"):
        return size * sum(_advance(self.font or font, character) for character in text)

    def put(self, x, y, text, size=10, font="roman", colour=(0, 0, 0)):
        """Returns where the text ends."""
        writer = self.writers.setdefault(colour, pymupdf.TextWriter((0, 0, WIDTH, HEIGHT), color=colour))
        return writer.append((x, y), text, self.fonts[self.font or font], size)[1].x

    def runs(self, y, runs, x=None, font="roman"):
        """(text, size) or (text, size, lift) in a row, centred unless `x` is given."""
        x = (WIDTH - sum(self.width(run[0], run[1], font) for run in runs)) / 2 if x is None else x
        for text, size, *lift in runs:
            x = self.put(x, y - sum(lift), text, size, font)

    def centre(self, y, text, size=10, font="roman"):
        self.runs(y, [(text, size)], font=font)

    def text(self, x, y, text, width=COLUMN, size=10, font="roman"):
        """A justified paragraph; a newline in it breaks the line there. Returns the next baseline."""
        for part in text.split("\n"):
            words, joint = (part.split(), " ") if " " in part[:30] else (list(part), "")
            while words:
                count = 1
                while count < len(words) and self.width(joint.join(words[: count + 1]), size, font) <= width:
                    count += 1
                line, words = words[:count], words[count:]
                if joint and words and count > 1:
                    space = (width - self.width("".join(line), size, font)) / (count - 1)
                    at = x
                    for word in line:
                        self.put(at, y, word + " ", size, font)
                        at += self.width(word, size, font) + space
                else:
                    self.put(x, y, joint.join(line), size, font)
                y += 1.2 * size
        return y

    def section(self, x, y, heading, *paragraphs):
        self.put(x, y + 10, heading, 12, "bold")
        y += 28
        for paragraph in paragraphs:
            y = self.text(x, y, paragraph) + 5
        return y

    def fill(self, x, y, bottom=720, seed=1):
        while y < bottom - 70:
            y = self.text(x, y, filler(3, seed := seed + 1)) + 5
        return y

    def picture(self, box, seed=0):
        self.page.insert_image(box, stream=photo(seed=seed), keep_proportion=False)

    def plot(self, box, seed=0):
        """Axes with labels, all inside the box."""
        x0, y0, x1, y1 = box
        rng, shape = random.Random(seed), self.page.new_shape()
        shape.draw_rect((x0 + 20, y0, x1, y1 - 22))
        shape.finish(color=(0, 0, 0))
        for colour in ((0.8, 0.1, 0.1), (0.1, 0.3, 0.8)):
            steps = np.linspace(0, 1, 9)
            shape.draw_polyline(
                [(x0 + 20 + t * (x1 - x0 - 20), y0 + 5 + t * rng.uniform(0.6, 1) * (y1 - y0 - 30)) for t in steps]
            )
            shape.finish(color=colour, width=1.5, closePath=False)
        shape.commit()
        for step in range(4):
            self.put(x0, y0 + 8 + step * (y1 - y0 - 30) / 3, f"0.{8 - 2 * step}", 7, "sans")
            self.put(x0 + 20 + step * (x1 - x0 - 32) / 3, y1 - 13, str(10 * step), 7, "sans")
        self.put((x0 + x1) / 2, y1 - 2, "frames", 8, "sans")

    def table(self, x, y, width=COLUMN):
        """Returns its box."""
        rows = [
            ("Method", "Wye", "Usk", "Tay"),
            *(
                (name, f"{i}.4", f"{i + 1}.7", f"{i}.9")
                for i, name in enumerate(["Ours", "Tracks", "Boxes", "Density"], 2)
            ),
        ]
        for index, row in enumerate(rows):
            for column, cell in enumerate(row):
                self.put(x + 6 + column * width / 4, y + 12 + 14 * index, cell, 9)
        for rule in (y, y + 16, y + 74):
            self.page.draw_line((x, rule), (x + width, rule), width=0.7)
        return x, y, x + width, y + 74

    def done(self):
        for writer in self.writers.values():
            writer.write_text(self.page)
        self.writers = {}


def plain_header(sheet, paper):
    sheet.centre(95, paper.title, 15, "bold")
    sheet.centre(130, ", ".join(paper.authors), 12)
    sheet.centre(145, "Department of Zoology, University of Cambridge", 10, "italic")
    sheet.centre(158, "otters@example.org", 10)
    return 190


def plain_abstract(sheet, paper, y):
    sheet.put(LEFT + 95, y, paper.abstract_heading, 12, "bold")
    return sheet.text(LEFT, y + 20, paper.abstract) + 6


def plain_floats(sheet, paper):
    """Page 2's floats. Returns where each column's text begins."""
    sheet.picture(FIGURE_BOX)
    sheet.text(LEFT, 228, paper.captions["1"], 504, 9)
    return 255, 255


FIGURE_BOX, PLOT_BOX = (90, 70, 522, 212), (RIGHT, 72, RIGHT + COLUMN, 220)


@dataclass
class Paper:
    """Each part can be replaced by a function that draws another."""

    title: str = TITLE
    authors: list = field(default_factory=lambda: AUTHORS)
    abstract: str = ABSTRACT
    abstract_heading: str = "Abstract"
    intro: str = ""
    captions: dict = field(default_factory=lambda: CAPTIONS)
    draw_header: object = plain_header
    draw_abstract: object = plain_abstract
    draw_floats: object = plain_floats
    has_floats: bool = True
    font: str = None

    def document(self):
        document = pymupdf.open()
        sheet = Sheet(document, self.font)
        top = self.draw_header(sheet, self)
        y = self.draw_abstract(sheet, self, top) if self.draw_abstract else top
        y, right = y if isinstance(y, tuple) else (y, top)
        sheet.fill(
            LEFT, sheet.section(LEFT, y, "1 Introduction", f"{PROBLEM} {filler(2)}", *filter(None, [self.intro]))
        )
        sheet.fill(RIGHT, sheet.text(RIGHT, right, f"{APPROACH} {filler(1, 5)}") + 5, seed=20)
        sheet.done()

        sheet = Sheet(document, self.font)
        left, right = self.draw_floats(sheet, self) if self.has_floats else (80, 80)
        sheet.fill(LEFT, sheet.section(LEFT, left, "2 Method", filler(3, 7)), seed=40)
        sheet.fill(RIGHT, right + 10, seed=60)
        sheet.done()

        sheet = Sheet(document, self.font)
        if self.has_floats:
            sheet.text(LEFT, 78, TABLE_CAPTION, size=9)
            sheet.table(LEFT, 88)
            sheet.plot(PLOT_BOX)
            sheet.text(RIGHT, 238, self.captions["2"], size=9)
        sheet.fill(LEFT, sheet.section(LEFT, 180, "3 Experiments", f"{RESULT} {filler(2, 9)}"), seed=80)
        y = sheet.section(RIGHT, sheet.fill(RIGHT, 270, 480, seed=90), "4 Conclusion", filler(3, 11))
        y = sheet.section(
            RIGHT, y, "Acknowledgements", "We thank the wardens, who helped us to count otters with our network."
        )
        sheet.section(
            RIGHT, y, "References", "We propose that otters outperform mink on all rivers of Wales. Oryx, 1999."
        )
        sheet.done()
        return document

    def save(self, path):
        return save(self.document(), path)


def save(document, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    document.save(path, deflate=True, no_new_id=True, **options)
    return path


def page_text(pdf):
    """The only page's text, on one line."""
    with pymupdf.open(stream=pdf if isinstance(pdf, bytes) else pdf.read_bytes()) as document:
        assert document.page_count == 1
        return " ".join(document[0].get_text().split())
