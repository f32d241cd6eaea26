import io

import pymupdf
import pytest
from disguises import SECRET, add_hidden_text, add_line_numbers, add_notes, add_watermark, scan
from papers import ABSTRACT, APPROACH, LEFT, PROBLEM, RESULT, RIGHT, TITLE, Paper, Sheet, filler, page_text
from PIL import Image, ImageChops

import psg
from psg.compose.page import page_pdf
from psg.pdf import ocr
from psg.pdf.characters import readable
from psg.pdf.document import open_pdf
from psg.rank.standalone import is_clean, stands_alone
from psg.reader import Reader
from psg.structure.sentences import sentence_spans


@pytest.fixture
def body_of(saved):
    def read(paper):
        with open_pdf(saved(paper)) as pdf:
            return {sentence.text: sentence.page for sentence in Reader(pdf).paper.sentences}

    return read


def test_furniture_is_never_in_the_text(body_of):
    document = Paper().document()
    add_line_numbers(document)
    add_watermark(document, 0)
    for page in document:
        page.insert_text(
            (LEFT, 40), "Lovelace and others on counting the otters of the rivers", fontsize=10, fontname="tiro"
        )
        page.insert_text((300, 760), str(page.number + 1), fontsize=10)
    assert body_of(document) == body_of(Paper())


def test_sentence_across_a_column_a_footnote_a_page_and_a_figure(body_of):
    document = Paper(has_floats=False).document()
    document.delete_pages(1, 2)
    sheet = Sheet(document)
    sheet.text(LEFT, sheet.fill(LEFT, 80, 640), "Otters that live near the old mill are seen on the")
    sheet.text(LEFT, 730, "1 A footnote stands between the two halves.", size=8)
    sheet.text(
        RIGHT,
        sheet.fill(RIGHT, sheet.text(RIGHT, 80, "weir every evening.") + 5),
        "Mink that live below the bridge are seen in the",
    )
    sheet.done()
    sheet = Sheet(document)
    sheet.picture((LEFT, 70, LEFT + 242, 200))
    sheet.text(LEFT, 215, "Figure 1: A weir.", size=9)
    sheet.fill(LEFT, sheet.text(LEFT, 245, "reeds every morning.") + 5)
    sheet.done()
    body = body_of(document)
    assert body["Otters that live near the old mill are seen on the weir every evening."] == 2
    assert body["Mink that live below the bridge are seen in the reeds every morning."] == 2


def test_hyphens_at_line_ends(body_of):
    intro = "It keeps a repre-\nsentation of each, as state-of-\nthe-art and self-\nsupervised systems do."
    expected = "It keeps a representation of each, as state-of-the-art and self-supervised systems do."
    assert expected in body_of(Paper(intro=intro))


@pytest.mark.parametrize(
    ("stored", "read"),
    [
        ("eﬃcient ﬁlter", "efficient filter"),
        ("Schr¨odinger", "Schrödinger"),
        ("Garc´ıa", "García"),
        ("Gu¨nter", "Günter"),
        ("Fran¸cois", "François"),
        ("de\x0cne", "define"),
    ],
)
def test_ligatures_and_accents(stored, read):
    assert readable(stored) == read


def test_drop_cap(body_of):
    document = Paper(has_floats=False).document()
    document.delete_pages(1, 2)
    sheet = Sheet(document)
    x = sheet.put(LEFT, 92, "R", 28)
    sheet.put(x + 1, 80, "ivers of the north hold more otters than any")
    sheet.put(x + 1, 92, "survey has found there in the last fifty years.")
    sheet.done()
    assert "Rivers of the north hold more otters than any survey has found there in the last fifty years." in body_of(
        document
    )


def test_abbreviations_end_no_sentence():
    first = "Kruuk et al. (1995) saw 3.5% more in Fig. 3, e.g. Shetland vs. Skye, as J. Smith did."
    text = f"{first} We agree."
    assert [text[start:end] for start, end in sentence_spans(text)] == [first, "We agree."]


@pytest.mark.parametrize(
    "text",
    [
        "We set x = y + z for all of the frames that were kept in the end.",
        "Ours 2.4 3.7 2.9 Tracks 3.4 4.7 3.9 Boxes 4.4 5.7.",
        "for each frame in the video do update the memory of the otters.",
        "This is because the animals rarely stay in one place for long.",
        "The loss of Eq. 4 is then minimised over all of the training frames.",
        "Table 2 shows that our model is the best on all three rivers.",
    ],
)
def test_sentences_that_cannot_stand_on_the_page(text):
    assert not (is_clean(text) and stands_alone(text))


def test_back_matter_and_table_cells_are_not_body(body_of):
    body = " ".join(body_of(Paper()))
    assert RESULT in body
    assert not any(text in body for text in ("We thank", "mink", "Density", "Overview of"))


def test_sentences_fall_under_their_roles(plain):
    roles = {sentence.text: (sentence.role, sentence.page) for sentence in plain.sentences}
    assert [roles[text] for text in (PROBLEM, APPROACH, RESULT)] == [("problem", 1), ("approach", 1), ("results", 3)]
    assert plain.takeaway.text.startswith("We propose a sparse attention network")


def test_contribution_bullets_are_sentences(body_of):
    bullet = "We release a large set of night images from three rivers."
    assert bullet in body_of(
        Paper(intro=f"Our contributions are as follows:\n• {bullet}\n• We count the otters in them.")
    )


def test_sentence_that_repeats_the_abstract_stays_out(summary_of):
    repeat = (
        "In this paper we propose a sparse attention network that counts otters in camera trap images without boxes."
    )
    assert repeat not in [sentence.text for sentence in summary_of(Paper(intro=repeat)).sentences]


@pytest.mark.parametrize("hide", [add_hidden_text, add_notes])
def test_hidden_text_and_notes_reach_no_output(saved, plain, tmp_path, hide):
    document = Paper().document()
    hide(document)
    summary = psg.summarize(saved(document))
    for suffix in ("json", "md", "pdf"):
        psg.save(summary, tmp_path / f"out.{suffix}")
    assert "secret" not in (tmp_path / "out.json").read_text() + (tmp_path / "out.md").read_text() + page_text(
        tmp_path / "out.pdf"
    )
    for pair in zip(summary.exhibits, plain.exhibits, strict=True):
        difference = ImageChops.difference(*(Image.open(io.BytesIO(exhibit.picture.jpeg)) for exhibit in pair))
        assert difference.convert("L").getextrema()[1] < 25  # a highlight makes MuPDF round edges another way


def test_text_under_a_white_box_is_not_read(summary_of):
    document = Paper().document()
    document[0].insert_text((60, 60), SECRET[:40], fontsize=24)
    document[0].draw_rect((50, 30, 600, 72), color=None, fill=(1, 1, 1))
    assert summary_of(document).title == TITLE


@pytest.mark.parametrize("fill", [(0, 0, 0), (1, 1, 1)])
def test_blacked_out_words_reach_no_output(summary_of, plain, fill):
    document = Paper().document()
    for words in ("Alan Turing", "halves the counting", "strongest baseline", "Overview of"):
        for page in document:
            for box in page.search_for(words):
                page.draw_rect((box.x0, box.y0 + 2, box.x1, box.y1 - 2), color=None, fill=fill)
    summary = summary_of(document)
    assert summary.authors == ("Ada Lovelace", "Emmy Noether")
    assert summary.abstract == plain.abstract.replace("halves the counting ", "")
    assert summary.figures[0].caption == plain.figures[0].caption.replace("Overview of ", "")
    assert RESULT in [sentence.text for sentence in plain.sentences]
    assert not any("12.5%" in sentence.text for sentence in summary.sentences)


def test_sentence_on_a_tinted_ground_is_kept(summary_of):
    document = Paper().document()
    for page in document.pages(1):
        page.draw_rect(page.rect, color=None, fill=(0.9, 0.9, 0.7), overlay=False)
    assert RESULT in [sentence.text for sentence in summary_of(document).sentences]


def test_scan_with_a_text_layer_uses_that_layer(summary_of):
    document = Paper().document()
    lines = [
        [line for block in page.get_text("dict", flags=0)["blocks"] for line in block["lines"]] for page in document
    ]
    scan(document, 100)
    for page, own in zip(document, lines, strict=True):
        writer = pymupdf.TextWriter(page.rect)
        for span in (span for line in own for span in line["spans"]):
            writer.append(span["origin"], span["text"].replace("River", "Layer"), Sheet.fonts["roman"], span["size"])
        writer.write_text(page, render_mode=3)
    summary = summary_of(document)
    assert (summary.title, summary.ocr) == (TITLE.replace("River", "Layer"), True)


@pytest.fixture
def front_page():
    document = Paper().document()
    document.delete_pages(1, 2)
    return document


def scramble(document):
    """Shift every character map, as a font without a proper one does."""
    for xref, *_ in document.get_page_fonts(0):
        to_unicode = int(document.xref_get_key(xref, "ToUnicode")[1].split()[0])
        cmap = b"begincmap 1 beginbfrange <0000> <00FF> <00A1> endbfrange endcmap"
        document.update_stream(to_unicode, cmap)


@pytest.mark.parametrize("spoil", [scan, scramble])
def test_scans_and_gibberish_go_through_ocr(summary_of, front_page, spoil):
    try:
        ocr._tessdata()
    except psg.InputError:
        pytest.skip("Tesseract's data is not installed")
    spoil(front_page)
    summary = summary_of(front_page)
    assert (summary.title, summary.abstract) == (TITLE, ABSTRACT)
    assert "text from OCR" in page_text(page_pdf(summary))


def test_without_tesseract_a_scan_says_how_to_install_it(cli, saved, front_page, tmp_path, monkeypatch):
    scan(front_page, 50)
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    done = cli("summarize", saved(front_page))
    assert done.returncode == 1
    assert "apt install tesseract-ocr" in done.stderr


@pytest.mark.parametrize(
    ("font", "title", "author", "heading", "sentence", "caption"),
    [
        (
            "sans",
            "Compter les loutres à l’aide de pièges",
            "Émilie du Châtelet",
            "Résumé",
            "Nous présentons une méthode pour compter les loutres dans des rivières. ",
            "Figure 1 – Vue d’ensemble.",
        ),
        (
            "sans",
            "Fischotter zählen mit größeren Fallen",
            "Kurt Gödel",
            "Zusammenfassung",
            "Wir stellen eine Methode vor, die für das Zählen der Otter geeignet ist. ",
            "Abbildung 1: Übersicht.",
        ),
        (
            "sans",
            "Cómo contar nutrias pequeñas con α y β",
            "Santiago Ramón",
            "Resumen",
            "Se presenta un método para contar las nutrias con cámaras en los ríos. ",
            "Figura 1. Visión general.",
        ),
        (
            "sans",
            "Подсчёт речных выдр по снимкам",
            "Софья Ковалевская",
            "Аннотация",
            "Мы предлагаем метод для подсчёта выдр на снимках и в видео. ",
            "Рис. 1. Общая схема.",
        ),
        (
            "wide",
            "基于稀疏注意力的水獭计数方法研究",
            "华罗庚",
            "摘要",
            "本文提出一种利用相机图像对河流中的水獭进行计数的方法。",
            "图1 方法概览",
        ),
        (
            "wide",
            "カメラ画像によるカワウソの計数手法",
            "湯川秀樹",
            "概要",
            "本稿ではカメラ画像からカワウソを数える手法を提案する。",
            "図1 手法の概要",
        ),
    ],
)
def test_other_languages(summary_of, font, title, author, heading, sentence, caption):
    abstract = (sentence * 5).strip()
    summary = summary_of(Paper(title, [author], abstract, heading, captions={"1": caption, "2": ""}, font=font))
    assert (summary.title, summary.authors, summary.abstract) == (title, (author,), abstract)
    assert summary.figures[0].caption == caption
    assert title in page_text(page_pdf(summary))


def test_long_paper_is_read_to_its_last_caption(summary_of):
    document = Paper().document()
    for number in range(3, 8):
        sheet = Sheet(document)
        sheet.section(LEFT, 60, "References", "A. Lovelace. Notes. 1999. A. Turing. Numbers. 2001.", filler(30, number))
        if number == 7:
            sheet.plot((RIGHT, 72, RIGHT + 242, 220))
            sheet.text(RIGHT, 238, "Figure 3: A last plot.", size=9)
        sheet.done()
    assert {figure.number for figure in summary_of(document).figures} == {"1", "2", "3"}


def test_references_longer_than_the_body_do_not_set_its_type(summary_of):
    document = Paper().document()
    for _ in range(3):
        sheet = Sheet(document)
        for x in (LEFT, RIGHT):
            sheet.text(x, 70, filler(45, x), size=8)
        sheet.done()
    assert RESULT in [sentence.text for sentence in summary_of(document).sentences]
