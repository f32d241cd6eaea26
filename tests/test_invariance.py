"""What is done to a PDF on its way to a reader changes neither header nor figure."""

import pymupdf
import pytest
from disguises import (
    add_cover_sheet,
    add_hidden_text,
    add_line_numbers,
    add_notes,
    add_watermark,
    move_crop_box,
    rotate,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from papers import FIGURE_BOX, HEIGHT, WIDTH, Paper, filler, save

import psg
from psg.geometry import Box
from psg.words import letters

CHANGES = [
    (rotate, st.sampled_from([90, 180, 270])),
    (move_crop_box, st.integers(1, 300)),
    (add_cover_sheet, st.integers(60, 250)),
    (add_line_numbers, st.integers(10, 30)),
    (add_watermark, st.sampled_from([0, 30, 45, -45])),
    (add_hidden_text, st.integers(60, 700)),
    (add_notes, st.integers(40, 500)),
]


def essentials(summary):
    return (
        summary.title,
        summary.authors,
        summary.abstract,
        summary.figures[0].number,
        [s.text for s in summary.sentences],
    )


@pytest.mark.parametrize(("change", "amounts"), CHANGES, ids=[change.__name__ for change, _ in CHANGES])
@settings(max_examples=4)
@given(data=st.data())
def test_changes_leave_the_summary_alone(plain_pdf, plain, tmp_path, change, amounts, data):
    document = pymupdf.open(plain_pdf)
    change(document, data.draw(amounts))
    assert essentials(psg.summarize(save(document, tmp_path / "changed.pdf"))) == essentials(plain)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_boxes_are_where_a_viewer_shows_them(plain_pdf, summary_of, degrees):
    document = pymupdf.open(plain_pdf)
    rotate(document, degrees)
    expected = pymupdf.Rect(FIGURE_BOX) * document[1].rotation_matrix
    assert summary_of(document).figures[0].box.iou(Box(*expected)) > 0.95


def test_contents_drawn_sideways_under_a_rotation(plain_pdf, plain, summary_of):
    source, document = pymupdf.open(plain_pdf), pymupdf.open()
    for page in source:
        sheet = document.new_page(width=HEIGHT, height=WIDTH)
        sheet.show_pdf_page(sheet.rect, source, page.number, rotate=90)
        sheet.set_rotation(90)
    summary = summary_of(document)
    assert essentials(summary) == essentials(plain)
    assert summary.figures[0].box.iou(plain.figures[0].box) > 0.97


@settings(max_examples=4)
@given(st.integers(0, 1000))
def test_every_sentence_is_in_the_paper(tmp_path, seed):
    path = Paper(intro=filler(6, seed)).save(tmp_path / "paper.pdf")
    pages = [letters(page.get_text()) for page in pymupdf.open(path)]
    summary = psg.summarize(path)
    assert summary.sentences
    assert all(letters(s.text) in pages[s.page - 1] for s in (*summary.sentences, summary.takeaway))
