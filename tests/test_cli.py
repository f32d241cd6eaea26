import json
import subprocess
import sys

import pytest
from papers import ABSTRACT, CAPTIONS, TITLE
from PIL import Image


def test_every_format_and_the_same_bytes_twice(cli, plain_pdf, tmp_path):
    for folder in ("a", "b"):
        assert (
            cli("summarize", plain_pdf, "-o", folder, "-f", "pdf", "-f", "json", "-f", "md", "-f", "png").returncode
            == 0
        )
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()} for folder in "ab")
    assert first == second
    assert set(first) == {f"otters.summary.{ending}" for ending in ("pdf", "json", "md", "png", "figure.jpg")}
    assert b"![Figure 1](otters.summary.figure.jpg)" in first["otters.summary.md"]
    with Image.open(tmp_path / "a" / "otters.summary.png") as image:
        image.verify()


def test_json_on_standard_output(cli, plain_pdf, tmp_path):
    done = cli("summarize", plain_pdf, "-o", "-", "--explain")
    record = json.loads(done.stdout)
    assert (record["schema"], record["title"], record["abstract"], record["source"]["pages"]) == (1, TITLE, ABSTRACT, 3)
    assert (record["figures"][0]["caption"], record["figures"][1]["box"], record["doi"]) == (CAPTIONS["1"], None, None)
    assert sum(record["figures"][0]["evidence"].values()) == pytest.approx(record["figures"][0]["score"], abs=0.1)
    assert "Figure 1, p. 2, overview" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        ["b.pdf", "-o", "x.pdf"],
        ["-o", "-", "-f", "pdf"],
        ["-o", "x.pdf", "-f", "json"],
        ["-f", "docx"],
        ["--weights", "nowhere"],
        ["--jobs", "0"],
    ],
)
def test_wrong_calls_exit_with_2(cli, plain_pdf, tmp_path, arguments):
    assert cli("summarize", plain_pdf, *arguments).returncode == 2
    assert not list(tmp_path.iterdir())


def test_extract(cli, plain_pdf, tmp_path):
    assert cli("extract", plain_pdf, "-o", ".", "--overlay").returncode == 0
    regions = json.loads((tmp_path / "otters.regions.json").read_bytes())["regions"]
    assert [(r["kind"], r["page"]) for r in regions] == [
        ("title", 1),
        ("author", 1),
        ("abstract", 1),
        ("figure", 2),
        ("figure", 3),
        ("table", 3),
    ]
    assert Image.open(tmp_path / regions[3]["image"]).width > 1700
    assert len(list(tmp_path.glob("otters.page-*.png"))) == 3


def test_help_and_version_load_nothing_heavy(cli):
    assert cli("--version").stdout.startswith("psg 0.")
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from psg.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "psg summarize paper.pdf" in done.stdout
    assert "typer" in loaded
    assert loaded.isdisjoint({"numpy", "pymupdf", "onnxruntime", "reportlab", "PIL", "torch", "jinja2"})
