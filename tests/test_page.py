import json
from dataclasses import replace

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from papers import ABSTRACT, TITLE, filler, page_text, photo

import psg
from psg.compose.markdown import markdown
from psg.compose.page import page_pdf
from psg.skim_file import KeyFrame, skim_json
from psg.summary import Picture, Sentence

HOSTILE = '<img src="x.png"> </script> & <b>bold</b> [link](javascript:alert(1)) =1+1'
ALPHABET = st.sampled_from("abcXYZ019 <>&/\\()[]{}%#=*_-.,'\"éßñøłЖжΩαβ水獭カワ한≤→∈ℝ𝑥ก")


def with_figure(summary, width, height):
    return replace(summary, figures=(replace(summary.figures[0], picture=Picture(photo(), width, height)),))


def spans_and_images(pdf):
    page = pymupdf.open(stream=pdf)[0]
    spans = [
        span for block in page.get_text("dict", flags=0)["blocks"] for line in block["lines"] for span in line["spans"]
    ]
    return page, spans, [pymupdf.Rect(image["bbox"]) for image in page.get_image_info()]


def assert_tidy(pdf):
    page, spans, images = spans_and_images(pdf)
    boxes = [pymupdf.Rect(span["bbox"]) for span in spans]
    assert min(span["size"] for span in spans) >= 8.5
    assert all((page.rect + (30, 28, -28, -30)).contains(box) for box in boxes + images)  # noqa: RUF005
    assert not any(image.intersects(box + (0, 2, 0, -2)) for image in images for box in boxes)  # noqa: RUF005


def test_page_holds_the_summary(plain):
    text = page_text(page_pdf(plain))
    assert all(
        part in text
        for part in (TITLE, "Ada Lovelace, Alan", "3 pages", "Figure 1 (p. 2).", "Table 1 (p. 3).", "PROBLEM", ABSTRACT)
    )
    bold = " ".join(span["text"].strip() for span in spans_and_images(page_pdf(plain))[1] if "Bold" in span["font"])
    assert plain.takeaway.text in bold


@pytest.mark.parametrize("size", [(500, 60), (480, 300), (240, 240), (150, 600), (20, 700)])
@pytest.mark.parametrize("abstract", [ABSTRACT, filler(30), filler(200)])
def test_any_shape_of_figure_fits(plain, size, abstract):
    pdf = page_pdf(with_figure(replace(plain, abstract=abstract, takeaway=None), *size))
    assert_tidy(pdf)
    figure = spans_and_images(pdf)[2][0]
    assert figure.width / figure.height == pytest.approx(size[0] / size[1], rel=0.01)


def test_second_exhibit_goes_before_sentences_and_type(plain):
    pdf = page_pdf(replace(plain, abstract=filler(44), takeaway=None))
    _, spans, images = spans_and_images(pdf)
    assert len(images) == 1
    assert all(sentence.text in page_text(pdf) for sentence in plain.sentences[:2])
    assert max(span["size"] for span in spans if "warden" in span["text"]) >= 9


@settings(max_examples=30)
@given(st.text(ALPHABET, min_size=1, max_size=60), st.text(ALPHABET, min_size=1, max_size=600))
def test_any_text_comes_back_out_as_typed(plain, title, abstract):
    pdf = page_pdf(replace(plain, title="T" + title, abstract="A" + abstract, takeaway=None))
    text = page_text(pdf).replace(" ", "")
    assert ("T" + title).replace(" ", "") in text
    assert ("A" + abstract).replace(" ", "") in text


@settings(max_examples=15)
@given(st.text(max_size=40), st.integers(1, 400))
def test_any_amount_of_text_is_one_page(plain, text, times):
    long = f"x{text} " * times
    sentences = (Sentence(long, 1, "problem"),) * 6
    assert "ABSTRACT" in page_text(
        page_pdf(replace(plain, title=long, authors=(long,) * 5, abstract=long, sentences=sentences))
    )


def test_markup_stays_text(plain, tmp_path):
    summary = replace(plain, title=HOSTILE, abstract=HOSTILE, takeaway=None)
    assert HOSTILE in page_text(page_pdf(summary))
    text = markdown(summary, None)
    assert "<" not in text
    assert r"\[link\](javascript" in text
    psg.save(summary, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes())["title"] == HOSTILE


def test_links_metadata_fonts_and_size(plain):
    summary = replace(plain, doi="10.1234/a", arxiv="2403.01234", code_url="https://github.com/example/otters")
    document = pymupdf.open(stream=page_pdf(summary, "letter"))
    assert {link["uri"] for link in document[0].get_links()} == {
        "https://doi.org/10.1234/a",
        "https://arxiv.org/abs/2403.01234",
        summary.code_url,
    }
    assert (document.metadata["title"], document.metadata["author"]) == (TITLE, ", ".join(plain.authors))
    assert {font[1] for font in document[0].get_fonts()} == {"ttf"}
    assert document[0].rect == (0, 0, 612, 792)


def test_skim_adds_a_strip(cli, plain_pdf, tmp_path):
    (tmp_path / "talk.skim.json").write_bytes(skim_json({}, [KeyFrame(65 * n, photo(seed=n)) for n in range(1, 9)]))
    assert cli("summarize", plain_pdf, "--skim", "talk.skim.json").returncode == 0
    pdf = (tmp_path / "otters.summary.pdf").read_bytes()
    assert_tidy(pdf)
    assert "VIDEO 1:05" in page_text(pdf)
    assert len(spans_and_images(pdf)[2]) >= 7
