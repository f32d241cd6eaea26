import pytest
from papers import CAPTIONS, Paper

from psg.rank.luhn import luhn, significant_stems


def test_luhn_scores_the_densest_cluster():
    assert luhn(["otter", "", "river", "x", "otter"], {"otter", "river"}) == pytest.approx(9 / 5)
    assert luhn(["otter", *"abcde", "river", "otter"], {"otter", "river"}) == pytest.approx(4 / 2)
    assert luhn(["a", "b"], {"otter"}) == 0


def test_significant_stems_are_repeated_and_not_stop_words():
    assert significant_stems([["otter", "", "bank"], ["otter", ""]]) == {"otter"}


def test_plain_method_is_overlap_alone(summary_of):
    paper = Paper(
        captions={"1": "Figure 1: Overview of our framework.", "2": CAPTIONS["2"] + " Otters, rivers, night."}
    )
    plain = summary_of(paper, method="plain")
    assert [(figure.number, figure.score) for figure in plain.figures] == [("2", 5), ("1", 0)]
    assert {name for sentence in plain.sentences for name, _ in sentence.evidence} == {"Luhn"}
    assert summary_of(paper).figures[0].number == "1"
