import importlib.util
import json
import os
import random
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from papers import ABSTRACT, AUTHORS, FIGURE_BOX, TITLE, Paper

import psg
from psg.geometry import Box
from psg.page import KINDS, Region
from psg.training import annotate
from psg.training.dataset import read_dataset, split_examples, split_of
from psg.training.dataset_writer import read_records
from psg.training.made_up import generated_page
from psg.training.metrics import average_precision, mean_iou, text_outcome

needs_ultralytics = pytest.mark.skipif(not importlib.util.find_spec("ultralytics"), reason="needs the train extra")


def quietly(done, total):
    pass


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    Paper().save(folder / "otters.pdf")
    Paper("Counting Water Voles with Sparse Attention").save(folder / "voles.pdf")
    return folder


@pytest.fixture(scope="module")
def proposed(papers):
    assert annotate.annotate(papers, papers.with_name("proposed"), None, 2, 0, None, 1, quietly) == (6, {})
    return papers.with_name("proposed")


@pytest.fixture
def dataset(proposed, tmp_path):
    return shutil.copytree(proposed, tmp_path / "dataset")


def test_metadata_labels_and_incomplete_pages(cli, papers, tmp_path):
    rows = [
        {"id": "otters", "title": TITLE, "authors": AUTHORS, "abstract": ABSTRACT},
        {"id": "voles", "title": "Another title", "authors": AUTHORS},
    ]
    (tmp_path / "known.jsonl").write_text("\r\n\r\n".join(map(json.dumps, rows)), encoding="utf-8-sig")
    assert cli("annotate", papers, "-o", "set", "--metadata", "known.jsonl", "--generated", "3").returncode == 0
    pages = {(row["paper"], row["page"]): row["regions"] for row in read_records(tmp_path / "set" / "pages.jsonl")}
    assert [region[0] for region in pages["otters", 1]] == ["title", "author", "abstract"]
    assert Box(*pages["otters", 2][0][1:]).iou(Box(*FIGURE_BOX)) > 0.95
    assert ("voles", 1) not in pages
    assert len(read_dataset(tmp_path / "set")) == len(pages) + 3


@pytest.mark.parametrize(("split", "expected"), [("train", [1, 2, 3]), ("val", [])])
def test_detector_labels_only_training_papers(papers, tmp_path, split, expected):
    repo = next(name for name in map(str, range(99)) if split_of(name) == split)
    rows = [{"id": name, "title": "Another title", "repo": repo} for name in ("otters", "voles")]
    (tmp_path / "known.jsonl").write_text("\n".join(map(json.dumps, rows)))
    annotate.annotate(papers, tmp_path / "set", tmp_path / "known.jsonl", 0, 2, None, 1, quietly)
    records = read_records(tmp_path / "set" / "pages.jsonl")
    assert sorted(row["page"] for row in records if row["paper"] == "otters") == expected


def test_made_up_labels_lie_on_the_page_and_hold_ink(proposed):
    sources = [example for example in read_dataset(proposed) if any(r.kind == "figure" for r in example.regions)]
    kinds = set()
    for seed in range(16):
        image, regions = generated_page(seed, sources)
        kinds |= {region.kind for region in regions}
        for region in regions:
            assert Box(0, 0, 1, 1).recall(region.box) > 0.999
            assert np.ptp(image.convert("L").crop(region.box.scale(*image.size))) > 40
    assert kinds == set(KINDS)


@needs_ultralytics
def test_varied_pages_keep_their_boxes_on_the_ink():
    from psg.training.variation import vary

    page = np.full((576, 352, 3), 255, np.uint8)
    page[10:20, 5:340] = 0
    random.seed(0)
    for _ in range(40):
        image, [box] = vary(page, np.array([[5.0, 10, 340, 20]]))
        rows, columns = np.nonzero(image[..., 0] < image.max() / 2)
        assert box == pytest.approx([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], abs=1)


def test_records_rebuild_the_dataset(papers, proposed, tmp_path):
    annotate.rebuild(papers, tmp_path, proposed / "pages.jsonl", 1, quietly)
    for old, new in zip(read_dataset(proposed), read_dataset(tmp_path), strict=True):
        assert old.image.read_bytes() == new.image.read_bytes()
        assert all(a.kind == b.kind and a.box.iou(b.box) > 0.98 for a, b in zip(old.regions, new.regions, strict=True))


def test_corrected_labels_are_kept(papers, dataset):
    label = next((dataset / "labels").rglob("*.txt"))
    label.write_text("3 0.5 0.5 0.2 0.2\n")
    annotate.annotate(papers, dataset, None, 2, 0, None, 1, quietly)
    assert label.read_text() == "3 0.5 0.5 0.2 0.2\n"


def test_export_of_a_labelling_tool(dataset, tmp_path):
    """Label Studio's: flat folders, classes in alphabetical order. Here also with a byte-order mark and CRLF."""
    image = next((dataset / "images").rglob("*.jpg"))
    for part in ("images", "labels"):
        (tmp_path / "export" / part).mkdir(parents=True)
    shutil.copy(image, tmp_path / "export" / "images" / "a.jpg")
    (tmp_path / "export" / "classes.txt").write_bytes(
        b"\xef\xbb\xbfabstract\r\nauthor\r\nfigure\r\ntable\r\ntitle\r\n\r\n"
    )
    (tmp_path / "export" / "labels" / "a.txt").write_bytes(b"\xef\xbb\xbf\r\n4 0.5 0.5 0.5 0.25\r\n\r\n")
    assert read_dataset(tmp_path / "export")[0].regions == (Region("title", Box(0.25, 0.375, 0.75, 0.625)),)


@pytest.mark.parametrize(
    "row", ["9 0.5 0.5 0.1 0.1", "0 0.5 0.5 0.1", "0 120 80 40 40", "title 0.5 0.5 0.1 0.1", "0 nan 0.5 0.1 0.1"]
)
def test_malformed_label_is_refused_with_file_and_line(dataset, row):
    label = next((dataset / "labels").rglob("*.txt"))
    label.write_text(f"0 0.5 0.5 0.1 0.1\n{row}\n")
    with pytest.raises(psg.InputError, match=f"{label.name}:2"):
        read_dataset(dataset)


def test_a_paper_is_on_one_side_of_the_split(dataset):
    training, validation = (
        {example.image.name[:5] for example in side} for side in split_examples(read_dataset(dataset))
    )
    assert (len(training), len(validation), training & validation) == (1, 1, set())


def test_metrics_on_a_case_worked_out_on_paper():
    def figure(x0, x1, confidence=1.0):
        return Region("figure", Box(x0, 0, x1, 10), confidence)

    pages = [([figure(0, 10), figure(20, 30)], [figure(50, 60, 0.9), figure(0, 8, 0.8)])]
    assert mean_iou(pages, "figure") == pytest.approx(0.4)
    assert average_precision(pages, "figure", 0.5) == pytest.approx(0.5 * 51 / 101)
    assert average_precision(pages, "figure", 0.9) == 0
    assert [text_outcome({1, 2, 3, 4}, found) for found in ({1, 2, 3, 4}, {1, 2}, {1, 2, 3, 4, 5}, {1})] == [
        "complete",
        "partial",
        "partial",
        "fail",
    ]


def test_evaluate_notices_a_wrong_label(cli, proposed, dataset, papers):
    scores = json.loads(cli("evaluate", proposed, "--all", "--json").stdout)
    assert (scores["classes"]["title"]["complete"], scores["classes"]["figure"]["snapped_iou"] > 0.98) == (2, True)
    next((dataset / "labels").rglob("otters*-p1.txt")).write_text("0 0.3 0.6 0.4 0.1\n")
    assert cli("evaluate", dataset, "--all", "--papers", papers).stdout.splitlines()[1].split()[-3:] == ["1", "0", "1"]


@needs_ultralytics
def test_fine_tuning_resumes_and_trusts_nothing_in_the_dataset(cli, dataset, plain_pdf, tmp_path):
    with (dataset / "data.yaml").open("a") as description:
        description.write(f"download: open({str(tmp_path / 'ran')!r}, 'w')\n")
    (dataset / "labels" / "train.cache").write_bytes(b"not even a pickle")
    home = tmp_path / "home"
    home.mkdir()
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTEST", "XDG", "YOLO"))
    } | {"HOME": str(home)}
    arguments = ["train", dataset, "-o", tmp_path / "tuned", "--epochs", "8", "--device", "cpu", "--jobs", "1"]
    first = subprocess.Popen([sys.executable, "-m", "psg", *arguments], env=environment, stderr=subprocess.DEVNULL)
    while first.poll() is None and not (tmp_path / "tuned" / "checkpoint.safetensors").exists():
        time.sleep(0.02)
    first.terminate()
    first.wait()
    trace = (
        ["strace", "-f", "--seccomp-bpf", "-o", tmp_path / "calls.log", "-e", "trace=connect"]
        if shutil.which("strace")
        else []
    )
    done = subprocess.run(
        [*trace, sys.executable, "-m", "psg", *arguments], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert ("8/8" in done.stderr, " 1/8" in done.stderr) == (True, False)
    assert "the weights it started from" in done.stdout
    assert not (tmp_path / "ran").exists()
    assert not [path for path in home.rglob("*") if "ultralytics" in str(path.relative_to(home)).lower()]
    assert not trace or "AF_INET" not in (tmp_path / "calls.log").read_text()
    assert psg.summarize(plain_pdf, weights=tmp_path / "tuned").title == TITLE
