import json
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import PurePath

import pymupdf
import pytest
from papers import TITLE, Paper, page_text

import psg
from psg.batch import volumes
from psg.batch.metadata import read_library
from psg.outputs import is_untouched_output

VOLES = "Counting Water Voles with Sparse Attention"


@pytest.fixture(scope="session")
def voles_pdf(tmp_path_factory):
    return Paper(VOLES).save(tmp_path_factory.mktemp("voles") / "voles.pdf")


@pytest.fixture
def folder(tmp_path, plain_pdf, voles_pdf):
    for name, source in (("a/main.pdf", plain_pdf), ("b/main.pdf", voles_pdf)):
        (tmp_path / "in" / name).parent.mkdir(parents=True)
        shutil.copy(source, tmp_path / "in" / name)
    return tmp_path / "in"


def variant(source, path):
    """The same paper in other bytes."""
    path.write_bytes(source.read_bytes() + f"% {path.name}\n".encode())


def statuses(report):
    return {file.path: file.status for file in report.files}


def cards(output):
    html = (output / "index.html").read_text(encoding="utf-8")
    return json.loads(html.partition('type="application/json">')[2].partition("</script>")[0])["cards"]


def test_every_file_is_accounted_for_once(cli, folder, plain_pdf):
    variant(plain_pdf, folder / "Löwe #1 100%.PDF")
    shutil.copy(plain_pdf, folder / "copy.pdf")
    (folder / "._copy.pdf").write_bytes(b"macOS")
    (folder / "login.pdf").write_text("<html>")
    (folder / "skip-me.pdf").write_text("")
    (folder / "a" / "loop").symlink_to(folder)
    (folder / "dangling.pdf").symlink_to("nowhere")
    for _ in range(2):
        done = cli("batch", folder, "-o", folder / "out", "--exclude", "skip-*")
    report = json.loads((folder / "out" / "report.json").read_bytes())
    assert {file["path"]: file["status"] for file in report["files"]} == {
        "a/main.pdf": "ok",
        "b/main.pdf": "ok",
        "Löwe #1 100%.PDF": "ok",
        "copy.pdf": "duplicate",
        "login.pdf": "failed",
        "dangling.pdf": "failed",
    }
    assert (done.returncode, "0 summarized" in done.stdout, "login.pdf: is a web page" in done.stderr) == (
        1,
        True,
        True,
    )
    assert VOLES in page_text(folder / "out" / "papers" / "b" / "main.summary.pdf")
    assert {"term": "sparse attention", "papers": 2} in report["trends"]["phrases"]
    assert not {"university", "abstract"} & {trend["term"] for trend in report["trends"]["words"]}


def test_rerun_does_only_what_changed(folder, tmp_path, plain_pdf):
    out = tmp_path / "out"
    assert [psg.summarize_folder(folder, out).summarized for _ in range(2)] == [2, 0]
    variant(plain_pdf, folder / "a" / "main.pdf")
    assert psg.summarize_folder(folder, out).summarized == 1
    (out / "papers" / "a" / "main.summary.pdf").unlink()
    assert psg.summarize_folder(folder, out).summarized == 1
    assert psg.summarize_folder(folder, out, page_size="letter").summarized == 2
    shutil.rmtree(folder / "b")
    psg.summarize_folder(folder, out, page_size="letter")
    assert [card["title"] for card in cards(out)] == [TITLE]
    assert not list((out / "papers" / "b").iterdir())


def test_annotated_summary_outlives_its_paper(folder, tmp_path):
    psg.summarize_folder(folder, tmp_path / "out")
    mine = tmp_path / "out" / "papers" / "b" / "main.summary.pdf"
    mine.write_bytes(content := mine.read_bytes() + b"% my note")
    assert statuses(psg.summarize_folder(folder, tmp_path / "out", method="plain"))["b/main.pdf"] == "failed"
    shutil.rmtree(folder / "b")
    psg.summarize_folder(folder, tmp_path / "out")
    assert mine.read_bytes() == content


def test_somebody_elses_index_is_not_replaced(folder, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(psg.OutputError, match=r"index\.html"):
        psg.summarize_folder(folder, tmp_path)


def test_versions_and_supplements_share_a_card(folder, tmp_path, plain_pdf):
    (folder / "a" / "main.pdf").rename(folder / "paper_v1.pdf")
    variant(plain_pdf, folder / "paper_v2.pdf")
    Paper("More Plots and Further Details of the Network").save(folder / "paper_supplemental.pdf")
    psg.summarize_folder(folder, tmp_path / "out")
    grouped = {card["path"]: [other["name"] for other in card["others"]] for card in cards(tmp_path / "out")}
    assert grouped == {"b/main.pdf": [], "paper_v2.pdf": ["paper_v1.pdf", "paper_supplemental.pdf"]}


def test_digest_has_contents_bookmarks_and_volumes(folder, tmp_path, monkeypatch):
    psg.summarize_folder(folder, tmp_path / "out")
    digest = pymupdf.open(stream=(tmp_path / "out" / "digest.pdf").read_bytes())
    assert digest.get_toc() == [[1, "Contents", 1], [1, TITLE, 2], [1, VOLES, 3]]
    assert [link["page"] for link in digest[0].get_links()] == [1, 2]
    assert "Water Voles" in digest[0].get_textbox(digest[0].get_links()[1]["from"])
    monkeypatch.setattr(volumes, "PAPERS_PER_VOLUME", 1)
    psg.summarize_folder(folder, tmp_path / "out")
    assert "Water Voles" in pymupdf.open(tmp_path / "out" / "digest-2.pdf")[1].get_text()


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_interrupted_run_is_finished_by_the_next(folder, tmp_path, plain_pdf, name):
    for number in range(10):
        variant(plain_pdf, folder / f"{number}.pdf")
    out = tmp_path / "out"
    command = [sys.executable, "-m", "psg", "batch", folder, "-o", out, "-j", "1"]
    # A shell starts its background jobs with SIGINT ignored, and that would be inherited.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    run = subprocess.Popen(command, start_new_session=True, preexec_fn=heed, **pipes)
    while run.poll() is None and len(list(out.rglob("*.summary.json"))) < 2:
        time.sleep(0.02)
    (os.killpg if name == "SIGINT" else os.kill)(run.pid, getattr(signal, name))
    assert "Traceback" not in run.communicate(timeout=30)[1]  # which also waits for the workers to go
    assert all(map(is_untouched_output, out.rglob("*.summary.*")))
    report = psg.summarize_folder(folder, out)
    assert 0 < report.summarized <= 10
    assert set(statuses(report).values()) == {"ok"}


BIBTEX = r"""
@inproceedings{lovelace, title = {Counting {River} Otters \& {Mink}}, year = 2021, booktitle = "Proc. Mammals",
  author = {G{\"o}del, Kurt and {Otters and Friends, Inc.} and others},
  file = {Full Text:/Zotero/storage/a/main.pdf:application/pdf}}
"""
CSV = """"Publication Year","Author","Title","Publication Title","File Attachments"
"2021","Gödel, Kurt; Noether, Emmy","Counting River Otters & Mink","Proc. Mammals","C:\\storage\\a\\main.pdf"
"""


@pytest.mark.parametrize(
    ("name", "text", "second"), [("l.bib", BIBTEX, "Otters and Friends, Inc."), ("l.csv", CSV, "Emmy Noether")]
)
def test_metadata_corrects_the_header(folder, tmp_path, name, text, second):
    psg.summarize_folder(folder, tmp_path / "out")
    (tmp_path / name).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n").encode())
    assert psg.summarize_folder(folder, tmp_path / "out", metadata=tmp_path / name).summarized == 1
    corrected, other = cards(tmp_path / "out")
    assert [corrected[key] for key in ("title", "authors", "year", "venue")] == [
        "Counting River Otters & Mink",
        ["Kurt Gödel", second],
        2021,
        "Proc. Mammals",
    ]
    assert other["title"] == VOLES


def test_metadata_matches_by_title_but_not_a_sequel(tmp_path):
    (tmp_path / "l.csv").write_text("My papers\n\nTitle;Year\nOtters of the North: Part II;1999\n")
    library = read_library(tmp_path / "l.csv")
    assert library.match(PurePath("x.pdf"), "OTTERS OF THE NORTH – PART II", None).year == 1999
    assert library.match(PurePath("x.pdf"), "Otters of the North: Part I", None) is None


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("l.bib", "\n@article{a, title = {Open\n@article{b, title={B}}", "l.bib:2"),
        ("l.csv", "a,b\n1,2", "Title"),
        ("l.ris", "", ".bib or"),
    ],
)
def test_bad_metadata_is_refused_before_any_work(folder, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(psg.InputError, match=cause):
        psg.summarize_folder(folder, tmp_path / "out", metadata=tmp_path / name)
    assert not (tmp_path / "out").exists()
