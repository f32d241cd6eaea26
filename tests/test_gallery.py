"""The gallery, in a real Chromium."""

import csv
import io
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import bibtexparser
import pymupdf
import pytest
from papers import ABSTRACT, TITLE, Paper
from playwright.sync_api import expect, sync_playwright

import psg

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

HOSTILE = "=1+1 </script><img src=x onerror=alert(1)> 50% {Herons} & Co"
VOLES = "Counting Water Voles with Sparse Attention"
HERONS = (
    "Grey herons nest in tall trees beside the estuary. We measure how their colonies grow after mild winters. " * 3
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("gallery")
    Paper().save(root / "in" / "1 otters #1 100%.pdf")
    Paper(HOSTILE, abstract=HERONS).save(root / "in" / "2.pdf")
    Paper(VOLES).save(root / "in" / "3.pdf")
    (root / "in" / "<b>empty.pdf").write_bytes(b"")
    psg.summarize_folder(root / "in", root / "out")
    return root


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, built):
    context = browser.new_context(offline=True)
    page, trouble = context.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.goto((built / "out" / "index.html").as_uri())
    yield page
    context.close()
    assert not trouble


def titles(page):
    return page.locator(".card h2").all_inner_texts()


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def target(link):
    return Path(url2pathname(urlparse(link.evaluate("link => link.href")).path))


def download(page, button):
    page.evaluate("document.getElementById('menu').open = true")
    with page.expect_download() as started:
        page.click(button)
    return started.value.path().read_text(encoding="utf-8-sig")


def test_cards_pictures_links_and_failures(page):
    assert titles(page) == [TITLE, HOSTILE, VOLES]
    expect(page.locator(".card img").first).not_to_have_js_property("naturalWidth", 0)
    assert all(target(link).is_file() for link in page.locator("main a").all())
    assert "<b>empty.pdf: is empty" in page.locator("#left-out").text_content()


def test_search_and_trends_filter(page):
    page.fill("#search", "VOLES lovelace")
    assert titles(page) == [VOLES]
    page.fill("#search", "")
    page.click("#trends summary")
    page.locator("#trends button", has_text="sparse attention").click()
    assert titles(page) == [TITLE, VOLES]


def test_keyboard_triage_filters_and_likeness(page):
    press(page, "jrjjs")
    page.reload()
    page.select_option("#order", "likeness")
    assert titles(page)[-1] == HOSTILE
    page.click("#unread")
    assert titles(page) == [VOLES, HOSTILE]
    page.click("#starred")
    assert titles(page) == [VOLES]


def test_full_summary_with_page_links_and_related_papers(page):
    press(page, ["j", "Enter"])
    assert ABSTRACT in page.locator("#detail").inner_text()
    assert page.locator("#detail a.page").last.get_attribute("href").endswith(".pdf#page=3")
    page.locator(".related").first.click()
    assert page.locator("#detail h2").inner_text() == VOLES


def test_exports_keep_text_as_text(page):
    press(page, "jjs")
    assert next(csv.DictReader(io.StringIO(download(page, "#export-csv"))))["Title"] == "'" + HOSTILE
    [entry] = bibtexparser.parse_string(download(page, "#export-bib")).entries
    assert r"50\% \textbraceleft{}Herons\textbraceright{} \& Co" in entry["title"]
    assert "&lt;/script&gt;&lt;img" in download(page, "#export-md")


def test_printing_gives_the_shortlist_alone(page):
    press(page, "jjjs")
    printed = " ".join(" ".join(sheet.get_text() for sheet in pymupdf.open(stream=page.pdf())).split())
    assert (VOLES in printed, TITLE in printed) == (True, False)


def test_marks_survive_a_move_a_rename_and_another_browser(page, browser, built, tmp_path):
    press(page, "jjjs")
    marks = download(page, "#save-marks")
    moved = shutil.copytree(built / "out", tmp_path / "deep" / "moved")
    page.goto((moved / "index.html").as_uri())
    assert "1 starred" in page.locator("#count").inner_text()
    assert target(page.get_by_role("link", name="Paper", exact=True).first).is_file()

    papers = shutil.copytree(built / "in", tmp_path / "in")
    (papers / "3.pdf").rename(papers / "0.pdf")
    (moved / "marks.json").write_text(marks, encoding="utf-8-sig")
    psg.summarize_folder(papers, moved)
    fresh = browser.new_page()
    fresh.goto((moved / "index.html").as_uri())
    fresh.click("#starred")
    assert titles(fresh) == [VOLES]


def test_themes_and_phone_width(page):
    def ground():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = ground()
    page.emulate_media(color_scheme="dark")
    assert ground() != light
    page.click("#theme")
    assert ground() == light
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
