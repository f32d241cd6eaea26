"""Training, measures and data layouts, on generated features."""

import itertools
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

h5py = pytest.importorskip("h5py")
pytest.importorskip("timm")

from made_videos import slide, write_video  # noqa: E402

from psg.errors import InputError, OutputError, UsageError  # noqa: E402
from psg.video import evaluate, metrics  # noqa: E402
from psg.video.datasets import read_examples  # noqa: E402
from psg.video.design import Architecture, Edges, Recipe  # noqa: E402
from psg.video.examples import Example, Labels  # noqa: E402
from psg.video.train import train  # noqa: E402
from psg.video.weights import load_generator  # noqa: E402


def labelled(shots, scores):
    scores = np.asarray(scores, float)
    frames = tuple(np.asarray(shot, np.float32) for shot in shots)
    return Example("made", frames, np.full(len(shots), 10), Labels(scores, scores[None], scores[None]))


def accuracy(generator, examples):
    return np.mean([(generator.score(one.shots) > 0.5) == one.labels.scores for one in examples])


def test_the_frame_lstm_learns_an_order_that_mean_pooling_cannot_see():
    random = np.random.default_rng(0)

    def video():
        rising = random.permutation([True, False] * 5)
        ramps = [np.sort(random.normal(size=(random.integers(3, 9), 2)), axis=0) for _ in rising]
        return labelled([ramp if up else ramp[::-1].copy() for ramp, up in zip(ramps, rising, strict=True)], rising)

    known, new = [video() for _ in range(15)], [video() for _ in range(20)]
    assert accuracy(train(known, Recipe(supervised=True)), new) > 0.9
    assert accuracy(train(known, Recipe(Architecture(frame_lstm=False), supervised=True)), new) < 0.65


def test_the_graph_finds_the_odd_shots_out_which_no_shot_shows_alone():
    random = np.random.default_rng(0)

    def video():
        usual, odd = 3 * np.eye(3)[random.permutation(3)[:2]]
        is_odd = random.permutation([True] * 3 + [False] * 7)
        return labelled([[odd if flag else usual] for flag in is_odd], is_odd)

    recipe = Recipe(Architecture(frame_lstm=False), True, content_reward=False, dependency_reward=False, epochs=20)
    assert accuracy(train([video() for _ in range(20)], recipe), [video() for _ in range(20)]) > 0.95


def test_without_labels_the_reward_teaches_to_keep_the_shot_that_no_other_stands_for():
    random = np.random.default_rng(0)
    shots = [[[1, 0, 0]]] * 9 + [[[0, 6, 0]]]
    videos = [labelled(shots + random.normal(0, 0.05, (10, 1, 3)), np.zeros(10)) for _ in range(20)]
    recipe = Recipe(Architecture(frame_lstm=False), dependency_reward=False, learning_rate=0.01)
    scores = train(videos, recipe).score(videos[0].shots)
    assert scores[-1] > 0.9 > scores[:-1].max()
    assert np.ptp(train(videos, replace(recipe, content_reward=False)).score(videos[0].shots)) < 0.4


@pytest.mark.parametrize("edges", Edges)
def test_unsupervised_training_is_repeatable_and_blind_to_labels(edges):
    shots = np.random.default_rng(0).normal(size=(4, 3, 5))
    recipe = Recipe(Architecture(edges=edges), epochs=2)
    one, other = labelled(shots, [0, 0, 1, 1]), labelled(shots, [1, 1, 0, 0])
    assert train([one], recipe).score(one.shots).tolist() == train([other], recipe).score(one.shots).tolist()


@settings(max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(1, 30)), min_size=1, max_size=7))
def test_the_knapsack_matches_trying_every_subset(shots):
    scores, durations = map(np.array, zip(*shots, (0.0, 200), strict=True))
    room = int(0.15 * durations.sum())
    subsets = np.array(list(itertools.product([0, 1], repeat=len(scores))))
    chosen = metrics.best_summary(scores, durations)
    assert chosen @ durations <= room
    assert chosen @ scores == pytest.approx((subsets @ scores)[subsets @ durations <= room].max())


def test_measures_worked_out_by_hand():
    chosen, durations = np.array([True, False, False]), np.array([10, 20, 30])
    # Half of the first shot and half of the second: precision 1/2, recall 1/3.
    assert metrics.f_scores(chosen, np.array([[0.5, 0.5, 0], [0, 0, 1]]), durations) == pytest.approx([0.4, 0])
    assert metrics.rank_correlations(np.array([1, 2, 3]), np.array([1, 3, 2])) == pytest.approx((1 / 3, 0.5))
    assert metrics.rank_correlations(np.ones(3), np.array([1, 3, 2])) == (0, 0)
    assert metrics.coverage(chosen, np.array([[2, 0], [3, 4], [0, 1]])) == pytest.approx((1 + 0.6 + 0) / 3)


def test_no_split_is_tested_on_a_video_that_it_trained_on(monkeypatch):
    videos = [labelled(np.full((2, 1, 2), index), [0, 1]) for index in range(10)]
    trained, tested = [], []
    monkeypatch.setattr(evaluate, "train", lambda examples, _: trained.append(set(map(id, examples))))
    monkeypatch.setattr(evaluate, "measure_all", lambda examples, _: tested.append(set(map(id, examples))) or examples)
    evaluate.cross_validate(videos, Recipe())
    assert [(len(a), len(b), len(a | b)) for a, b in zip(trained, tested, strict=True)] == [(8, 2, 10)] * 5
    assert len(set.union(*tested)) == 10


def write_npz(path, seed=0, **changes):
    """Annotators like the shots whose first bin is full."""
    random = np.random.default_rng(seed)
    features = random.dirichlet(np.ones(4), 12)
    ratings = 1 + 4 * features[:, 0] + random.uniform(0, 0.2, (3, 12))
    np.savez(path, **{"features": features, "durations": random.integers(5, 20, 12), "user_scores": ratings, **changes})


def test_supervised_evaluation_stands_beside_chance_and_people(psg_video, tmp_path):
    for seed in range(10):
        write_npz(tmp_path / f"tvsum_{seed}.npz", seed)
    rows = json.loads(psg_video("skim-evaluate", tmp_path, "--supervised", "--epochs", 6, "--json").out)["results"]
    tau = {row["scores"]: row["tau"] for row in rows if row["collection"] == "TVSum"}
    assert tau["model"] > 0.5
    assert abs(tau["random"]) < 0.05
    assert 0.7 < tau["human"] < 1


def test_the_usual_hdf5_layout_trains_and_is_measured(psg_video, tmp_path):
    with h5py.File(tmp_path / "summe.h5", "w") as file:
        video = file.create_group("video_1")
        video["features"], video["picks"] = np.eye(6), np.arange(0, 90, 15)
        video["change_points"] = [[0, 30], [31, 40], [41, 89]]
        video["gtscore"] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
        video["user_summary"] = [[0] * 31 + [1] * 5 + [0] * 54, [0] * 31 + [1] * 10 + [0] * 49]
    [example] = read_examples([tmp_path])
    assert [shot.argmax(axis=1).tolist() for shot in example.shots] == [[0, 1, 2], [3], [3, 4, 5]]
    assert example.durations.tolist() == [31, 10, 49]
    assert example.labels.scores == pytest.approx([0.2, 0.4, 0.5])
    assert example.labels.references.tolist() == [[0, 0.5, 0], [0, 1, 0]]

    weights = tmp_path / "own.safetensors"
    psg_video("skim-train", tmp_path / "summe.h5", "-o", weights, "--supervised", "--edges", "gaussian")
    assert load_generator(weights).architecture.edges is Edges.GAUSSIAN
    model_row = psg_video("skim-evaluate", tmp_path, "--weights", weights).out.splitlines()[1].split()
    # Only the second shot fits the budget: F is 2/3 against one annotator and 1 against the other.
    assert (model_row[:2], model_row[3:5]) == (["SumMe", "model"], ["0.833", "1.000"])
    with pytest.raises(InputError, match="train on videos"):
        psg_video("skim", "talk.mp4", "--weights", weights, "-o", tmp_path)
    with pytest.raises(UsageError):
        psg_video("skim-evaluate", tmp_path, "--weights", weights, "--supervised")


def test_a_folder_of_videos_trains_weights_that_skim(psg_video, tmp_path):
    video = write_video(tmp_path / "talk.mp4", [(1, 2), (2, 9), (3, 9)], slide, rate=2)
    weights = tmp_path / "own.safetensors"
    psg_video("skim-train", tmp_path, "-o", weights)
    psg_video("skim", video, "--weights", weights, "-o", tmp_path)
    [example] = read_examples([tmp_path])
    shots = json.loads((tmp_path / "talk.skim.json").read_bytes())["shots"]
    assert [shot["score"] for shot in shots] == pytest.approx(load_generator(weights).score(example.shots), abs=1e-4)
    model = json.loads(psg_video("skim-evaluate", tmp_path, "--weights", weights, "--json").out)["results"][0]
    assert model["tau"] is None
    assert model["coverage"] > 0.9
    with pytest.raises(InputError, match="no labels"):
        psg_video("skim-train", tmp_path, "-o", weights, "--supervised")
    with pytest.raises(InputError, match="at least 5 videos"):
        psg_video("skim-evaluate", tmp_path)


@pytest.mark.parametrize(
    "changes",
    [
        {"features": np.array([{"pickled": True}])},
        {"features": np.full((12, 4), np.inf)},
        {"durations": np.ones(3)},
        {"user_scores": np.ones(12)},
    ],
)
def test_a_malformed_npz_file_is_named(tmp_path, changes):
    write_npz(tmp_path / "bad.npz", **changes)
    with pytest.raises(InputError, match=r"bad\.npz: not in the layout"):
        read_examples([tmp_path])


@pytest.mark.parametrize("name", ["notes.npz", "notes.h5", "notes.txt"])
def test_a_file_of_another_kind_is_neither_read_nor_replaced(psg_video, tmp_path, name):
    (tmp_path / name).write_text("my notes")
    with pytest.raises(InputError):
        psg_video("skim-evaluate", tmp_path)
    with pytest.raises(InputError, match="not weights"):
        psg_video("skim-evaluate", tmp_path, "--weights", tmp_path / name)
    with pytest.raises(OutputError):
        psg_video("skim-train", tmp_path, "-o", tmp_path / name)
    assert (tmp_path / name).read_text() == "my notes"
