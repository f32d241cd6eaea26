"""Write a short paper about psg, for the demo: python examples/sample_paper.py OUT.pdf"""

import json
import sys
from importlib.resources import files
from pathlib import Path

from reportlab.graphics.shapes import Drawing, Line, Polygon, Rect, String
from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    NextPageTemplate,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

TITLE = "One Page per Paper: Offline Summaries in a Paper's Own Words"
ABSTRACT = (
    "A large conference accepts more papers than anyone can open, and generated summaries cannot be trusted without "
    "reading the source. We present psg, a tool that turns a paper into one page made only of the paper's own "
    "sentences and pictures. A small detector proposes where the title, authors, abstract, figures and tables are, and "
    "the text boxes stored in the PDF make each region exact. Word overlap with the abstract chooses the key figure, "
    "and word frequency chooses the sentences, both helped by evidence fitted on public labels. The tool runs offline "
    "on one processor core and names the page that every sentence came from."
)
INTRODUCTION = [
    "Choosing what to read remains a slow and difficult task, because a title says too little and a whole paper takes "
    "half an hour. Abstracts help, but they leave out the one picture that explains a method at a glance. Reviewers "
    "face a further obstacle, as submissions may not be uploaded to an outside service.",
    "Layout parsers can recover the structure of a document. They examine every page with a large model, and so they "
    "need minutes for a folder that holds a single session of talks. Language models write fluent digests, and now "
    "and then they write something that the authors never claimed.",
    "In this paper, we propose to quote a paper rather than to rewrite it, so that every line of a summary can be "
    "checked against its source. Our method draws only the first page and the pages whose exhibits it will show, and "
    "it learns everything else from the text layer. We train the detector on boxes found by matching known titles "
    "and author lists to the words of a page, so no box is drawn by hand.",
]
METHOD = [
    "Figure 1 shows the steps. The reader first collects the visible lines of every page and sets aside running "
    "heads, line numbers and watermarks. A line belongs to a region when the region covers most of its area. The box "
    "of a figure then shrinks or grows to the ink inside it and stops at the caption.",
    "Each caption is compared with the abstract. Its place in the paper, the size of the gap above it and the "
    "sections that cite it add to the score. Sentences are treated in the same way, starting from the density of "
    "frequent words. A sentence that leans on its neighbour or on a formula is passed over.",
    "The page gives up its second exhibit first, then the end of the caption, and then sentences. Only after that "
    "does it use smaller type. When a field cannot be found, the page says so and leaves the place empty.",
]
STEPS = [
    ("Read", "text boxes"),
    ("Detect", "header regions"),
    ("Rank", "figures, sentences"),
    ("Locate", "snap to the ink"),
    ("Compose", "one page"),
]
BLUE, PALE = colors.HexColor("#0b5cad"), colors.HexColor("#dceafa")

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, alignment=4, spaceAfter=6)
HEADING = ParagraphStyle("heading", BODY, fontName="Times-Bold", fontSize=12, spaceBefore=8, alignment=0)
CAPTION = ParagraphStyle("caption", BODY, fontSize=9, leading=11, spaceBefore=6)


def diagram() -> Drawing:
    drawing = Drawing(500, 130)
    for index, (name, product) in enumerate(STEPS):
        x = index * 104
        drawing.add(Rect(x, 30, 80, 98, rx=4, ry=4, fillColor=colors.white, strokeColor=colors.grey))
        for row in range(9):
            is_chosen = index >= 2 and row in (4, 7)
            colour = BLUE if is_chosen else colors.lightgrey
            drawing.add(
                Line(
                    x + 44 * (row < 4) + 8 * (row >= 4),
                    100 - 8 * row,
                    x + 72,
                    100 - 8 * row,
                    strokeColor=colour,
                    strokeWidth=2.5,
                )
            )
        drawing.add(Rect(x + 8, 111, 64, 9, fillColor=BLUE if index else colors.lightgrey, strokeColor=None))
        drawing.add(Rect(x + 8, 75, 31, 27, fillColor=colors.orange if index >= 3 else PALE, strokeColor=None))
        drawing.add(String(x + 40, 16, name, fontName="Helvetica-Bold", fontSize=10, textAnchor="middle"))
        drawing.add(String(x + 40, 4, product, fontName="Helvetica", fontSize=8.5, textAnchor="middle"))
        if index:
            drawing.add(Polygon([x - 17, 72, x - 17, 86, x - 6, 79], fillColor=BLUE, strokeColor=None))
    return drawing


def experiments() -> list[Flowable]:
    """The figures are those of the shipped rankers' own card."""
    scores = json.loads(files("psg.weights").joinpath("rankers.json").read_bytes())["cross_validation"]
    measures = {
        "Key figure first": ("figure", "figure_top1"),
        "Sentence precision": ("sentence", "sentence_precision"),
        "Takeaway overlap": ("takeaway", "takeaway_rouge1"),
    }
    rows = [
        [label, f"{scores[kind][name + ', plain']:.2f}", f"{scores[kind][name]:.2f}"]
        for label, (kind, name) in measures.items()
    ]
    rules = [
        (line, (0, row), (-1, row), 0.7, colors.black)
        for line, row in (("LINEABOVE", 0), ("LINEBELOW", 0), ("LINEBELOW", -1))
    ]
    table = Table(
        [["Measure", "Plain", "With evidence"], *rows],
        [110, 50, 75],
        style=[("FONT", (0, 0), (-1, -1), "Times-Roman", 9), *rules],
    )
    text = (
        "We fit the rankers on choices that authors and readers made, and test them on papers held out from fitting. "
        f"Added evidence raises the share of papers whose own key figure comes first from {rows[0][1]} to "
        f"{rows[0][2]}. "
        f"Our sentence ranking outperforms word frequency alone, with a precision of {rows[1][2]} against {rows[1][1]}."
    )
    caption = Paragraph("Table 1: Cross-validated results, compared with the plain method.", CAPTION)
    return [Paragraph("3 Experiments", HEADING), Paragraph(text, BODY), caption, table, Spacer(1, 10)]


def write(path: Path) -> None:
    def frames(top: float) -> list[Frame]:
        plain = {"leftPadding": 0, "rightPadding": 0}
        return [Frame(54, top, 504, 730 - top, **plain), *(Frame(x, 250, 242, top - 250, **plain) for x in (54, 316))]

    path.parent.mkdir(parents=True, exist_ok=True)
    templates = [PageTemplate("front", frames(620)), PageTemplate("inner", frames(545))]
    BaseDocTemplate(str(path), pagesize=(612, 792), pageTemplates=templates, invariant=1).build(
        [
            Spacer(1, 14),
            Paragraph(TITLE, ParagraphStyle("title", HEADING, fontSize=16, leading=20, alignment=1, spaceAfter=14)),
            Paragraph("The psg Team", ParagraphStyle("authors", BODY, fontSize=12, alignment=1)),
            NextPageTemplate("inner"),
            FrameBreak(),
            Paragraph("Abstract", ParagraphStyle("abstract", HEADING, alignment=1)),
            Paragraph(ABSTRACT, BODY),
            Paragraph("1 Introduction", HEADING),
            *(Paragraph(text, BODY) for text in INTRODUCTION),
            FrameBreak(),
            diagram(),
            Paragraph(
                "Figure 1: Overview of psg. The detector proposes regions, and the text boxes of the PDF make "
                "them exact.",
                CAPTION,
            ),
            FrameBreak(),
            Paragraph("2 Method", HEADING),
            *(Paragraph(text, BODY) for text in METHOD),
            FrameBreak(),
            *experiments(),
        ]
    )


if __name__ == "__main__":
    write(Path(sys.argv[1]))
