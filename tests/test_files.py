"""Bad files, limits, and what psg may and may not do to the disk."""

import errno
import json
import os
import shutil
import subprocess
import sys
import time
import zlib

import pymupdf
import pytest
from papers import TITLE, Paper, page_text, save

import psg
from psg import limits, workers
from psg.outputs import is_untouched_output, write_outputs

NO_PAGES = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj
trailer<</Root 1 0 R>>"""


def blank():
    document = pymupdf.open()
    document.new_page()
    return document


def locked(path, **passwords):
    return pymupdf.open(path).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, **passwords)


def test_bad_files_fail_alone_with_one_line_each(cli, plain_pdf, tmp_path):
    bad = {
        "empty.pdf": (b"", "is empty"),
        "text.pdf": (b"just some text", "is not a PDF"),
        "login.pdf": (b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
        "cut.pdf": (plain_pdf.read_bytes()[:40], "damaged"),
        "pageless.pdf": (NO_PAGES, "no page"),
        "blank.pdf": (blank().tobytes(), "no text"),
        "locked.pdf": (locked(plain_pdf, user_pw="otter", owner_pw="mink"), "--password"),
    }
    for name, (content, _) in bad.items():
        (tmp_path / name).write_bytes(content)
    done = cli("summarize", *bad, "absent.pdf", plain_pdf, "-o", "out")
    lines = dict(line.removeprefix("psg: ").split(": ", 1) for line in done.stderr.splitlines())
    assert done.returncode == 1
    assert lines.pop("absent.pdf") == "no such file"
    assert {name: bad[name][1] in cause for name, cause in lines.items()} == dict.fromkeys(bad, True)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["otters.summary.pdf"]


def test_passwords(plain_pdf, tmp_path):
    (tmp_path / "owner.pdf").write_bytes(locked(plain_pdf, owner_pw="mink", permissions=0))
    (tmp_path / "user.pdf").write_bytes(locked(plain_pdf, user_pw="otter", owner_pw="mink"))
    assert (
        psg.summarize(tmp_path / "owner.pdf").title
        == psg.summarize(tmp_path / "user.pdf", password="otter").title
        == TITLE
    )
    with pytest.raises(psg.InputError, match="password is wrong"):
        psg.summarize(tmp_path / "user.pdf", password="stoat")


def test_repairable_file_is_summarized(plain_pdf, tmp_path):
    content = plain_pdf.read_bytes()
    (tmp_path / "cut.pdf").write_bytes(content[: content.rindex(b"\nxref")])
    assert psg.summarize(tmp_path / "cut.pdf").title == TITLE


def test_download_that_lost_its_last_page_is_refused(plain_pdf, tmp_path):
    content, last = plain_pdf.read_bytes(), pymupdf.open(plain_pdf)[2].get_contents()[0]
    (tmp_path / "cut.pdf").write_bytes(content[: content.index(b"\n%d 0 obj" % last)])
    with pytest.raises(psg.InputError, match="cut off"):
        psg.summarize(tmp_path / "cut.pdf")


def test_page_limits(summary_of):
    document = blank()
    for _ in range(limits.PAGES):
        document.new_page()
    with pytest.raises(psg.LimitError, match="limit is 2000 pages"):
        summary_of(document)
    document = pymupdf.open()
    document.new_page(width=200 * 72, height=200 * 72)
    with pytest.raises(psg.LimitError, match="limit is 100 inches"):
        summary_of(document)


def test_file_size_limit(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate((limits.FILE_MEGABYTES + 1) * 10**6)
    with pytest.raises(psg.LimitError, match="limit is 500 MB"):
        psg.summarize(tmp_path / "huge.pdf")


def test_pixel_limit(plain_pdf, summary_of):
    document = pymupdf.open(plain_pdf)
    for key in ("Width", "Height"):
        document.xref_set_key(document[1].get_images()[0][0], key, "30000")
    with pytest.raises(psg.LimitError, match="limit is 250 megapixels"):
        summary_of(document)


def endless(path):
    """Forms within forms: a small file with a thousand million lines on its first page."""
    document = pymupdf.open(path)
    content, resources = b"0 0 m 600 700 l S", "<<>>"
    for _ in range(4):
        xref = document.get_new_xref()
        document.update_object(xref, f"<</Subtype/Form/BBox[0 0 612 792]/Resources{resources}>>")
        document.update_stream(xref, content)
        content, resources = b"/F Do " * 1000, f"<</XObject<</F {xref} 0 R>>>>"
    document.xref_set_key(document[0].xref, "Resources", resources)
    document.update_stream(document[0].get_contents()[0], b"/F Do")
    return document


@pytest.mark.parametrize("command", ["summarize", "extract"])
def test_time_limit(cli, plain_pdf, saved, command):
    done = cli(command, saved(endless(plain_pdf)), "-o", "out", "--timeout", "1", timeout=60)
    assert (done.returncode, "limit of 1 seconds" in done.stderr) == (1, True)


def misbehave(how):
    if how == "die":
        os._exit(9)
    if how == "grow":
        hoard = b"x" * 400_000_000
        time.sleep(30)
        return len(hoard)
    return how


def test_a_dead_or_greedy_worker_costs_one_item(monkeypatch):
    monkeypatch.setattr(limits, "WORKER_MEGABYTES", 300)
    outcomes = dict(workers.run_each(misbehave, ["die", "fine", "grow", "well"], jobs=1))
    assert (outcomes["fine"], outcomes["well"]) == ("fine", "well")
    assert "died" in str(outcomes["die"])
    assert "limit of 300 MB" in str(outcomes["grow"])


def test_heavy_paper_gives_a_small_page(plain_pdf, saved, tmp_path):
    document = pymupdf.open(plain_pdf)
    xref = document[1].get_images()[0][0]
    document.update_object(xref, "<</Subtype/Image/Width 4000/Height 3000/ColorSpace/DeviceRGB/BitsPerComponent 8>>")
    document.update_stream(xref, zlib.compress(os.urandom(4000 * 3000 * 3), 0), compress=False)
    document.xref_set_key(xref, "Filter", "/FlateDecode")
    points = "".join(f"{340 + n % 200} {600 + n * 7 % 110} .4 .4 re f\n" for n in range(100_000))
    contents = document[2].get_contents()[0]
    document.update_stream(contents, points.encode() + document.xref_stream(contents))
    path = saved(document)
    psg.save(psg.summarize(path, figure=2), tmp_path / "plot.pdf")
    psg.save(psg.summarize(path), tmp_path / "photo.pdf")
    assert path.stat().st_size > 35e6
    assert max((tmp_path / name).stat().st_size for name in ("plot.pdf", "photo.pdf")) < 600e3


@pytest.mark.parametrize("suffix", ["pdf", "json", "md", "png"])
def test_only_untouched_output_is_replaced(plain, tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    psg.save(plain, path)
    first = path.read_bytes()
    psg.save(plain, path)
    assert path.read_bytes() == first
    for theirs in (first[:50] + b"!" + first[50:], first + b"a note", b"something else"):
        path.write_bytes(theirs)
        with pytest.raises(psg.OutputError, match="not psg's own"):
            psg.save(plain, path)
        assert path.read_bytes() == theirs


def test_annotated_summary_and_input_are_kept(cli, plain_pdf, tmp_path):
    shutil.copy(plain_pdf, tmp_path)
    assert cli("summarize", "otters.pdf", "-o", "otters.pdf").returncode == 1
    assert cli("summarize", "otters.pdf").stdout == "otters.summary.pdf\n"
    with pymupdf.open(tmp_path / "otters.summary.pdf") as document:
        assert not document.is_repaired
        document[0].add_text_annot((50, 50), "read this")
        document.saveIncr()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = cli("summarize", "otters.pdf", "otters.summary.pdf")
    assert (done.returncode, "skipped otters.summary.pdf" in done.stderr) == (1, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert before[tmp_path / "otters.pdf"] == plain_pdf.read_bytes()


def test_papers_with_one_name_get_distinct_outputs(cli, tmp_path):
    titles = {folder: f"Counting the {folder} of the Northern Rivers" for folder in ("Otters", "Voles", "Herons")}
    for folder, title in titles.items():
        save(Paper(title).document(), tmp_path / folder / "main.pdf")
    cli("summarize", "Otters/main.pdf", "Voles/main.pdf", "-o", "out")
    cli("summarize", "Herons/main.pdf", "-o", "out")
    pages = [page_text(path) for path in (tmp_path / "out").iterdir()]
    assert [sum(title in page for page in pages) for title in titles.values()] == [1, 1, 1]


@pytest.mark.parametrize(
    "failure",
    [
        OSError(errno.ENOSPC, "No space left on device"),
        OSError(errno.EROFS, "Read-only file system"),
        KeyboardInterrupt(),
    ],
)
def test_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, failure):
    path = tmp_path / "out.json"
    write_outputs({path: b'{"old": 1}'})

    def half(*_):
        yield b'{"new'
        raise failure

    monkeypatch.setattr("psg.outputs.sealed", half)
    with pytest.raises((psg.OutputError, KeyboardInterrupt), match=getattr(failure, "strerror", None)):
        write_outputs({path: b'{"new": 2}'})
    assert list(tmp_path.iterdir()) == [path]
    assert is_untouched_output(path)
    assert json.loads(path.read_bytes())["old"] == 1


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_summarizing_opens_no_socket_and_writes_only_its_output(plain_pdf, tmp_path):
    """Traced at the system calls, which sees native libraries and worker processes too."""
    log, out = tmp_path / "calls.log", tmp_path / "out"
    command = [sys.executable, "-B", "-m", "psg", "summarize", plain_pdf, "-o", out, "-f", "pdf", "-f", "md"]
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    subprocess.run(
        ["strace", "-f", "-o", log, "-e", "trace=socket,connect,openat", *command], check=True, env=environment
    )
    calls = log.read_text().splitlines()
    assert any("detector.onnx" in call for call in calls)
    assert not [call for call in calls if " socket(" in call or " connect(" in call]
    written = [call for call in calls if "O_WRONLY" in call or "O_RDWR" in call]
    assert not [call for call in written if str(out) not in call and '"/dev/' not in call and "__pycache__" not in call]
