import pymupdf
import pytest
from disguises import add_cover_sheet
from papers import ABSTRACT, AUTHORS, COLUMN, LEFT, RIGHT, TITLE, Paper, Sheet, filler, page_text, plain_header

import psg
from psg.compose.page import page_pdf
from psg.structure.names import is_person, pieces_of

SURNAMES = "Curie Darwin Euler Faraday Gauss Hopper Kepler Laplace Meitner Newton".split()  # noqa: SIM905
MANY = [f"{given} {surname}" for given in ("Marie", "Carl", "Grace", "Isaac") for surname in SURNAMES]


def with_byline(draw, bottom=190):
    def header(sheet, paper):
        sheet.centre(95, TITLE, 15, "bold")
        draw(sheet)
        return bottom

    return Paper(draw_header=header)


def test_plain_header(plain):
    assert (plain.title, list(plain.authors), plain.abstract, plain.missing) == (TITLE, AUTHORS, ABSTRACT, [])


@pytest.mark.parametrize("covers", [1, 2])
def test_cover_sheets_are_passed_over(summary_of, covers):
    document = Paper().document()
    for _ in range(covers):
        add_cover_sheet(document)
    summary = summary_of(document)
    assert (summary.title, list(summary.authors), summary.abstract) == (TITLE, AUTHORS, ABSTRACT)
    assert summary.takeaway.page == covers + 1


def test_cover_that_repeats_the_title_with_fewer_authors(summary_of):
    document = pymupdf.open()
    sheet = Sheet(document)
    sheet.put(60, 150, TITLE, 16, "bold")
    sheet.put(60, 180, "Ada Lovelace", 12)
    sheet.text(
        60, 400, "To cite this version, see the repository. Terms of use apply to all that is downloaded from it.", 480
    )
    sheet.done()
    document.insert_pdf(Paper().document())
    assert list(summary_of(document).authors) == AUTHORS


@pytest.mark.parametrize("banner", ["RESEARCH ARTICLE", "Journal of Freshwater Mammals"])
def test_banner_larger_than_the_title(summary_of, banner):
    def header(sheet, paper):
        sheet.put(LEFT, 52, banner, 26, "bold")
        return plain_header(sheet, paper)

    assert summary_of(Paper(draw_header=header)).title == TITLE


def test_arxiv_stamp_gives_the_number_not_the_title(summary_of):
    document = Paper().document()
    document[0].insert_text((32, 560), "arXiv:2403.01234v2  [cs.CV]  4 Mar 2024", fontsize=20, rotate=90)
    summary = summary_of(document)
    assert (summary.title, summary.arxiv, summary.year) == (TITLE, "2403.01234", 2024)


def test_white_title_on_a_dark_band(summary_of):
    def header(sheet, paper):
        sheet.page.draw_rect((40, 70, 572, 108), fill=(0.1, 0.2, 0.4))
        sheet.put(90, 95, TITLE, 15, "bold", (1, 1, 1))
        sheet.centre(130, ", ".join(AUTHORS), 12)
        return 190

    assert summary_of(Paper(draw_header=header)).title == TITLE


def test_small_caps_on_three_lines_with_a_mark(summary_of):
    def header(sheet, paper):
        for y, line in ((70, "COUNTING RIVER OTTERS"), (90, "FROM CAMERA TRAPS:"), (110, "SPARSE ATTENTION SUFFICES")):
            runs = [run for word in line.split() for run in ((word[0], 17), (word[1:] + " ", 13.5))]
            sheet.runs(y, runs + [("*", 10, 6)] * (y == 110))
        sheet.centre(140, ", ".join(AUTHORS), 11, "bold")
        return 190

    assert (
        summary_of(Paper(draw_header=header)).title
        == "COUNTING RIVER OTTERS FROM CAMERA TRAPS: SPARSE ATTENTION SUFFICES"
    )


def test_subtitle_in_smaller_type(summary_of):
    def header(sheet, paper):
        sheet.centre(85, "Counting River Otters from Camera Traps:", 17, "bold")
        sheet.centre(104, "A study of sparse attention on three rivers", 13, "bold")
        sheet.centre(135, ", ".join(AUTHORS), 11)
        return 190

    assert summary_of(Paper(draw_header=header)).title.endswith("Traps: A study of sparse attention on three rivers")


def test_pdf_metadata_is_ignored(summary_of):
    document = Paper().document()
    document.set_metadata({"title": "Microsoft Word - final.docx", "author": "admin"})
    summary = summary_of(document)
    assert (summary.title, list(summary.authors)) == (TITLE, AUTHORS)


def test_marks_icons_and_degrees_are_dropped(summary_of):
    def byline(sheet):
        sheet.runs(
            130,
            [
                ("Ada Lovelace, PhD", 12),
                ("1,*", 8, 4),
                (", Alan Turing, MD", 12),
                ("a", 8, 4),
                (" and Emmy Noether", 12),
                ("2†", 8, 4),
            ],
        )
        sheet.page.draw_circle((470, 126), 4, fill=(0.6, 0.8, 0.2))
        sheet.runs(146, [("1", 7, 3), ("Trinity College, Cambridge", 10)])

    assert list(summary_of(with_byline(byline)).authors) == AUTHORS


def test_authors_in_a_grid(summary_of):
    names = [*AUTHORS, "Grace Hopper", "Lise Meitner"]

    def byline(sheet):
        for index, name in enumerate(names):
            x, y = 110 + index % 3 * 150, 130 + index // 3 * 50
            for step, text in enumerate((name, "Otter Research Institute", "Bad Honnef", "otters@example.org")):
                sheet.put(x, y + 11 * step, text, 10 if step else 11.5)

    assert list(summary_of(with_byline(byline, 250)).authors) == names


def test_authors_in_the_margin(summary_of):
    def header(sheet, paper):
        sheet.put(LEFT, 95, TITLE, 17, "bold")
        for index, name in enumerate(AUTHORS):
            sheet.put(LEFT, 135 + 13 * index, name + ",", 10, "bold")
        sheet.text(LEFT, 185, "Department of Zoology, University of Cambridge, United Kingdom", 120, 8, "italic")
        return 135

    def abstract(sheet, paper, y):
        sheet.put(200, y, "Abstract", 11, "bold")
        return (end := sheet.text(200, y + 16, ABSTRACT, 358) + 25), end + 10

    summary = summary_of(Paper(draw_header=header, draw_abstract=abstract))
    assert (list(summary.authors), summary.abstract) == (AUTHORS, ABSTRACT)


def test_forty_authors(summary_of):
    summary = summary_of(with_byline(lambda sheet: sheet.text(80, 125, ", ".join(MANY), 450, 11), 250))
    assert list(summary.authors) == MANY
    assert "and 28 more" in page_text(page_pdf(summary))


def test_anonymous_submission(summary_of):
    def byline(sheet):
        sheet.centre(130, "Anonymous CVPR submission", 12)
        sheet.centre(155, "Paper ID 1234", 12)

    summary = summary_of(with_byline(byline))
    assert (summary.authors, summary.anonymous) == ((), True)
    assert "Anonymous" in page_text(page_pdf(summary))


def test_consortium(summary_of):
    assert summary_of(Paper(authors=["The Otter Genome Consortium"])).authors == ("The Otter Genome Consortium",)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Ada Lovelace, Member, IEEE, and Alan Turing, Fellow, IEEE", AUTHORS[:2]),
        ("Lovelace, A., Turing, A. M.", ["A. Lovelace", "A. M. Turing"]),
        ("John von Neumann · Martin Luther King, Jr.", ["John von Neumann", "Martin Luther King Jr."]),
        ("Ada Lovelace (ada@example.org)\tAlan Turing", AUTHORS[:2]),
        ("Софья Ковалевская, Дмитрий Менделеев", ["Софья Ковалевская", "Дмитрий Менделеев"]),
        ("Google Research, New York", []),
    ],
)
def test_names_in_a_line(line, names):
    assert [piece for piece in pieces_of(line) if is_person(piece)] == names


@pytest.mark.parametrize("heading", ["A B S T R A C T", "Summary", "ABSTRACT"])
def test_abstract_headings(summary_of, heading):
    assert summary_of(Paper(abstract_heading=heading)).abstract == ABSTRACT


def test_abstract_without_a_heading(summary_of):
    def abstract(sheet, paper, y):
        return (end := sheet.text(100, y, ABSTRACT, 412, 9) + 20), end + 10

    assert summary_of(Paper(draw_abstract=abstract)).abstract == ABSTRACT


def test_abstract_without_keywords_copyright_or_footnote(summary_of):
    def abstract(sheet, paper, y):
        sheet.text(LEFT, 735, "* Both authors did an equal share of the work that is described here.", size=8)
        return sheet.text(
            LEFT, y, f"Abstract—{ABSTRACT} © 2024 The Authors. All rights reserved.\nKeywords: otters, attention"
        )

    assert summary_of(Paper(draw_abstract=abstract)).abstract == ABSTRACT


def test_structured_abstract(summary_of):
    parts = [
        f"{label}: {filler(2, seed)}" for seed, label in enumerate(["Background", "Methods", "Results", "Conclusions"])
    ]

    def abstract(sheet, paper, y):
        sheet.put(LEFT, y, "Abstract", 12, "bold")
        for part in parts:
            y = sheet.text(LEFT, y + (18 if part is parts[0] else 5), part, 504)
        return y + 10, y + 20

    summary = summary_of(Paper(draw_abstract=abstract))
    assert summary.abstract == " ".join(parts)
    assert summary.takeaway.text.startswith("Conclusions:")


def test_two_languages_give_the_one_of_the_body(summary_of):
    french = "Les loutres sont difficiles à compter. Nous proposons une méthode pour les compter sur des images."

    def abstract(sheet, paper, y):
        return sheet.section(LEFT, sheet.section(LEFT, y - 10, "Résumé", french), "Abstract", ABSTRACT)

    assert summary_of(Paper(draw_abstract=abstract)).abstract == ABSTRACT


@pytest.mark.parametrize("over_the_page", [False, True])
def test_abstract_that_runs_on(summary_of, over_the_page):
    start, end = ABSTRACT.split(" links them ")
    document = pymupdf.open()
    sheet = Sheet(document)
    plain_header(sheet, Paper())
    sheet.section(LEFT, 600, "Abstract", start + " links them")
    if over_the_page:
        sheet.done()
        sheet = Sheet(document)
    x = LEFT if over_the_page else RIGHT
    sheet.fill(x, sheet.section(x, sheet.text(x, 200, end), "1 Introduction", filler(4)))
    sheet.done()
    assert summary_of(document).abstract == ABSTRACT


def test_abstract_on_page_two(summary_of):
    document = pymupdf.open()
    sheet = Sheet(document)
    sheet.centre(95, TITLE, 15, "bold")
    y = sheet.text(80, 125, ", ".join(MANY), 450, 11)
    sheet.put(80, y + 30, "Graphical abstract", 12, "bold")
    sheet.picture((80, y + 45, 400, y + 300))
    sheet.done()
    sheet = Sheet(document)
    sheet.fill(LEFT, sheet.section(LEFT, sheet.section(LEFT, 70, "Abstract", ABSTRACT), "1 Introduction", filler(4)))
    sheet.done()
    summary = summary_of(document)
    assert (summary.title, len(summary.authors), summary.abstract, summary.takeaway.page) == (TITLE, 40, ABSTRACT, 2)


def test_no_abstract_is_said_and_ranking_goes_on(summary_of):
    summary = summary_of(Paper(draw_abstract=None))
    assert (summary.abstract, summary.missing) == (None, ["abstract", "takeaway"])
    assert summary.figures[0].number == "1"
    assert "No abstract found." in page_text(page_pdf(summary))


def test_invoice_is_refused(summary_of):
    sheet = Sheet(pymupdf.open())
    sheet.put(LEFT, 90, "INVOICE 2024-117", 22, "bold")
    sheet.put(LEFT, 130, "Due within 30 days", 10)
    sheet.table(LEFT, 200, 2 * COLUMN)
    sheet.done()
    with pytest.raises(psg.InputError, match="does not look like a paper"):
        summary_of(sheet.document)


def test_slides_give_only_what_is_there(summary_of):
    document = pymupdf.open()
    for lines in ([TITLE, "Ada Lovelace"], ["Why otters?", "• Shy", "• Fast"], ["Results", "• Fewer errors"]):
        page = document.new_page(width=720, height=405)
        for index, line in enumerate(lines):
            page.insert_text((30, 110 + 50 * index), line, fontsize=18 if index else 22)
    summary = summary_of(document)
    assert (summary.title, summary.authors, summary.abstract, summary.sentences) == (TITLE, ("Ada Lovelace",), None, ())


def test_links_come_from_the_front_page_alone(summary_of):
    document = Paper(intro="Our code is available at https://github.com/example/\notters for anyone to use.").document()
    document[0].insert_text((LEFT, 760), "© 2021 The Authors. https://doi.org/10.1234/otter.2021.7", fontsize=8)
    document[2].insert_text((LEFT, 760), "doi:10.9999/another.paper", fontsize=8)
    summary = summary_of(document)
    assert (summary.doi, summary.year, summary.code_url) == (
        "10.1234/otter.2021.7",
        2021,
        "https://github.com/example/otters",
    )


def test_names_in_capitals_each_with_an_address(summary_of):
    rows = [
        ("ADA LOVELACE", "KU Leuven, Belgium"),
        ("LI WU", "MBZUAI, UAE"),
        ("EMMY NOETHER", "Bryn Mawr College, USA"),
    ]

    def byline(sheet):
        for row, (name, address) in enumerate(rows):
            sheet.runs(122 + 14 * row, [(f"{name}, ", 12), (address, 10)], x=200)

    assert summary_of(with_byline(byline)).authors == tuple(name for name, _ in rows)


def test_row_of_names_that_is_mostly_italic_memberships(summary_of):
    def byline(sheet):
        sheet.centre(128, "Ada Lovelace, Alan Turing, Grace Hopper,", 11)
        end = sheet.put(215, 142, "and Jie Zhou, ", 11)
        sheet.put(end, 142, "Senior Member, IEEE", 9, "italic")

    assert summary_of(with_byline(byline)).authors == ("Ada Lovelace", "Alan Turing", "Grace Hopper", "Jie Zhou")


def test_letter_that_tex_builds_from_two_glyphs(summary_of):
    def byline(sheet):
        start = sheet.put(220, 130, "Ada Lovelace, ", 12)
        end = sheet.put(start, 130, "S", 12)
        sheet.put(start + 2, 131.5, ",", 12)
        sheet.put(end, 130, "erban Pop", 12)

    assert summary_of(with_byline(byline)).authors == ("Ada Lovelace", "Șerban Pop")


@pytest.mark.parametrize(
    ("printed", "names"),
    [
        ("Jorge P\ufffderez, Eve Schooler", ["Jorge Perez", "Eve Schooler"]),
        ("Noor ul Sehr Zia, Aignostics GmbH", ["Noor ul Sehr Zia"]),
        ("Ada\tLovelace,\tAlan Turing", ["Ada Lovelace", "Alan Turing"]),
    ],
)
def test_names_that_look_like_something_else(printed, names):
    assert list(filter(is_person, pieces_of(printed))) == names


def test_translation_under_a_shared_heading_is_not_body_text(saved):
    french = (
        "Nous proposons dans cet article un réseau qui compte les loutres sur les images des pièges, et nous montrons "
        "que les erreurs de comptage sont divisées par deux sur les trois rivières de la région que nous avons suivies."
    )

    def abstracts(sheet, paper, y):
        sheet.put(LEFT, y, "Abstract – Résumé", 12, "bold")
        return sheet.text(LEFT, sheet.text(LEFT, y + 20, ABSTRACT) + 10, french) + 6

    path = saved(Paper(draw_abstract=abstracts).document())
    summary = psg.summarize(path)
    assert summary.abstract == ABSTRACT
    assert not any("loutres" in sentence.text for sentence in summary.sentences)
    assert [region.kind for region in psg.extract(path)].count("abstract") == 2


def test_abstract_that_opens_with_the_word_copyright(summary_of):
    abstract = f"Copyright restrictions keep camera trap images from being shared. {ABSTRACT}"
    assert summary_of(Paper(abstract=abstract)).abstract == abstract


def test_unheaded_body_does_not_prolong_the_abstract(summary_of):
    document = pymupdf.open()
    sheet = Sheet(document)
    sheet.put(LEFT, plain_header(sheet, Paper()), "Abstract", 12, "bold")
    sheet.text(LEFT, 210, ABSTRACT, 504)
    sheet.done()
    sheet = Sheet(document)
    sheet.text(LEFT, 80, f"{filler(8)} Each camera stands")
    sheet.text(RIGHT, 80, f"lower down the river. {filler(8, 1)}")
    sheet.done()
    assert summary_of(document).abstract == ABSTRACT
