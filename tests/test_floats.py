import io

import pymupdf
import pytest
from papers import (
    ABSTRACT,
    CAPTIONS,
    COLUMN,
    FIGURE_BOX,
    LEFT,
    PLOT_BOX,
    RIGHT,
    Paper,
    Sheet,
    filler,
    page_text,
    photo,
    plain_header,
)
from PIL import Image

import psg
from psg.compose.page import page_pdf
from psg.geometry import Box


@pytest.fixture
def floats_of(saved):
    return lambda paper: {(r.kind, r.number): r for r in psg.extract(saved(paper)) if r.kind in ("figure", "table")}


def fits(region, box, least=0.9):
    return region.box.iou(Box(*box)) >= least


def test_figures_and_table_with_their_captions(floats_of):
    found = floats_of(Paper())
    assert set(found) == {("figure", "1"), ("figure", "2"), ("table", "1")}
    assert fits(found["figure", "1"], FIGURE_BOX, 0.97)
    assert fits(found["figure", "2"], PLOT_BOX, 0.95)
    assert fits(found["table", "1"], (LEFT, 88, LEFT + COLUMN, 162), 0.95)
    assert found["figure", "2"].caption == CAPTIONS["2"]


def test_key_figure_and_roles(plain):
    assert [(figure.number, figure.role) for figure in plain.figures] == [("1", "overview"), ("2", "result")]
    assert [exhibit.label for exhibit in plain.exhibits] == ["Figure 1", "Table 1"]


def test_figure_option_overrides_the_choice(plain_pdf):
    assert psg.summarize(plain_pdf, figure=2).exhibits[0].label == "Figure 2"
    with pytest.raises(psg.InputError, match="figures are: 1, 2"):
        psg.summarize(plain_pdf, figure=9)


def test_panels_under_one_caption_are_one_figure(floats_of):
    def panels(sheet, paper):
        for index in range(6):
            x, y = LEFT + index % 3 * 174, 70 + index // 3 * 125
            sheet.plot((x, y, x + 156, y + 110), index)
        sheet.text(LEFT, 322, CAPTIONS["1"], 504, 9)
        return 345, 345

    assert fits(floats_of(Paper(draw_floats=panels))["figure", "1"], (LEFT, 70, 558, 305), 0.96)


def test_two_figures_side_by_side(floats_of):
    boxes = {"1": (LEFT, 70, LEFT + COLUMN, 210), "7": (RIGHT, 70, RIGHT + COLUMN, 210)}

    def pair(sheet, paper):
        for number, box in boxes.items():
            sheet.picture(box, int(number))
            sheet.text(box[0], 226, f"Figure {number}: An otter on the bank at night.", size=9)
        return 250, 250

    found = floats_of(Paper(draw_floats=pair))
    assert all(fits(found["figure", number], box) for number, box in boxes.items())


@pytest.mark.parametrize(("box", "at"), [((90, 90, 522, 230), (LEFT, 78, 504)), ((200, 70, 558, 230), (LEFT, 80, 125))])
def test_caption_above_or_beside(floats_of, box, at):
    def placed(sheet, paper):
        sheet.text(at[0], at[1], CAPTIONS["1"], at[2], 9)
        sheet.picture(box)
        return 255, 255

    assert fits(floats_of(Paper(draw_floats=placed))["figure", "1"], box)


def test_body_line_about_a_figure_is_no_caption(summary_of):
    intro = f"Figure 3 shows an otter. {filler(1)} The rest can be seen in\nFigure 4. It is a mink."
    assert {figure.number for figure in summary_of(Paper(intro=intro)).figures} == {"1", "2"}


@pytest.mark.parametrize(
    ("label", "kind", "number"),
    [
        ("FIG. 1.", "figure", "1"),
        ("Fig. 1 |", "figure", "1"),
        ("Figure 2.3", "figure", "2.3"),
        ("Abbildung 1", "figure", "1"),
        ("図1", "figure", "1"),
        ("Figure S1.", "figure", "S1"),
        ("TABLE IV", "table", "IV"),
    ],
)
def test_caption_styles(floats_of, label, kind, number):
    def styled(sheet, paper):
        if kind == "table":
            sheet.table(LEFT, 245 - 160, 504)
        else:
            sheet.picture(FIGURE_BOX)
        sheet.text(
            LEFT,
            75 if kind == "table" else 228,
            f"{label} Otters seen at night.",
            504,
            9,
            "roman" if label.isascii() else "wide",
        )
        return 255, 255

    assert floats_of(Paper(draw_floats=styled))[kind, number].page == 2


def test_teaser_above_the_abstract(summary_of):
    def header(sheet, paper):
        plain_header(sheet, paper)
        sheet.picture((LEFT, 175, 558, 290))
        sheet.text(LEFT, 304, CAPTIONS["1"], 504, 9)
        return 335

    summary = summary_of(Paper(draw_header=header, has_floats=False))
    assert summary.abstract == ABSTRACT
    assert fits(summary.figures[0], (LEFT, 175, 558, 290))


def test_logos_and_portraits_are_not_figures(summary_of):
    document = Paper(has_floats=False).document()
    document[0].insert_image((LEFT, 25, LEFT + 70, 70), stream=photo())
    sheet = Sheet(document)
    for y in (80, 220):
        sheet.picture((LEFT, y, LEFT + 72, y + 90))
        sheet.text(LEFT + 82, y + 8, "Ada Lovelace received her degree in London. " + filler(3), 160, 8)
    sheet.done()
    summary = summary_of(document)
    assert (summary.figures, summary.missing) == ((), ["figures", "table"])
    assert "ABSTRACT" in page_text(page_pdf(summary))


def test_figure_without_any_caption_is_still_shown(summary_of):
    def bare(sheet, paper):
        sheet.picture(FIGURE_BOX)
        return 240, 240

    document = Paper(draw_floats=bare).document()
    document.delete_page(2)
    [figure] = summary_of(document).figures
    assert (figure.number, figure.page, fits(figure, FIGURE_BOX)) == (None, 2, True)


def test_legends_on_a_page_of_their_own(floats_of):
    document = Paper(has_floats=False).document()
    sheet = Sheet(document)
    sheet.put(LEFT, 80, "Figure legends", 12, "bold")
    sheet.text(
        LEFT, sheet.text(LEFT, 105, f"{CAPTIONS['1']} {filler(2)}", 504) + 12, f"{CAPTIONS['2']} {filler(2, 1)}", 504
    )
    sheet.done()
    for seed in (1, 2):
        Sheet(document).picture((100, 100 * seed, 500, 400 + 100 * seed), seed)
    found = floats_of(document)
    for seed in (1, 2):
        figure = found["figure", str(seed)]
        assert (figure.page, fits(figure, (100, 100 * seed, 500, 400 + 100 * seed))) == (4 + seed, True)


def test_sideways_figure_is_shown_upright(summary_of):
    lying = pymupdf.open()
    page = lying.new_page(width=792, height=612)
    page.draw_rect((100, 100, 400, 400), color=None, fill=(1, 0, 0))
    page.insert_image((400, 100, 700, 400), stream=photo(), keep_proportion=False)
    page.insert_text((100, 420), CAPTIONS["1"], fontsize=9)
    document = Paper(has_floats=False).document()
    page = document.new_page(width=612, height=792)
    page.show_pdf_page(page.rect, lying, rotate=90)
    [figure] = summary_of(document).figures
    image = Image.open(io.BytesIO(figure.picture.jpeg))
    assert image.width > 1.8 * image.height
    assert image.getpixel((image.width // 4, image.height // 2))[0] > 240
    assert fits(figure, (100, 92, 400, 692))
