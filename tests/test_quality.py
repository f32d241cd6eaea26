"""Floors on real papers, just under the figures in docs/accuracy.md. Runs where ../shared is present."""

import json
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest

SHARED = Path(__file__).parents[2] / "shared"
TRUTH = SHARED / "corpus" / "truth.jsonl"
FLOORS = {
    "title": 0.985,
    "authors": 0.95,
    "abstract": 0.975,
    "figure_top1": 0.54,
    "figure_top3": 0.80,
    "figure_whole": 0.96,
    "figure_box_f1": 0.97,
    "table_box_f1": 0.94,
    "sentence_precision": 0.47,
    "sentence_clean": 0.99,
    "takeaway_rouge1": 0.27,
}


@pytest.mark.skipif(not TRUTH.exists(), reason="needs the development corpus")
def test_floors_on_the_development_corpus(cli, tmp_path):
    rows = [json.loads(line) for line in TRUTH.read_bytes().splitlines()]
    papers = {SHARED / "corpus" / "papers" / f"{row['id']}.pdf": row for row in rows}
    assert cli("summarize", *papers, "-o", "out", "-f", "json", "-f", "pdf").returncode == 0
    assert cli("extract", *(path for path, row in papers.items() if "regions" in row), "-o", "out").returncode == 0
    assert [pymupdf.open(path).page_count for path in (tmp_path / "out").glob("*.pdf")] == [1] * len(rows)
    scorer = [sys.executable, SHARED / "bench" / "score.py", TRUTH, tmp_path / "out", "--json"]
    scores = json.loads(subprocess.run(scorer, capture_output=True, check=True).stdout)
    assert {measure: scores[measure][0] for measure, floor in FLOORS.items() if scores[measure][0] < floor} == {}
