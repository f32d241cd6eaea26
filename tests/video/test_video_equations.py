"""The paper's equations 1 to 17, on cases small enough to work out on paper."""

import itertools
from dataclasses import replace
from math import exp, log, tanh

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from psg.video import objective  # noqa: E402
from psg.video.design import Architecture, Edges, Recipe  # noqa: E402
from psg.video.network import Encoding, FrameEncoder, Generator, ShotGraph  # noqa: E402

SHOTS = torch.tensor([[1.0, 0.0], [-1.0, 2.0]])


def sigmoid(x):
    return 1 / (1 + exp(-x))


def assert_close(actual, expected):
    np.testing.assert_allclose(actual.detach(), expected, rtol=1e-5, atol=1e-6)


def plain_graph(edges=Edges.DOT):
    """Every matrix is the identity, except that varphi doubles."""
    graph = ShotGraph(2, 2, edges).requires_grad_(False)
    for layer in (graph.phi, graph.varphi, graph.tau, graph.convolution):
        layer.weight.copy_(torch.eye(2))
    graph.varphi.weight.mul_(2)
    return graph


def test_1_a_shot_is_the_last_state_of_each_direction():
    encoder = FrameEncoder(1, 2).requires_grad_(False)
    for name, parameter in encoder.named_parameters():
        parameter.zero_()
        if "weight_ih" in name:
            parameter[2] = 1  # the cell's input; all three gates stay at one half

    def last_state(first, second):
        return tanh(tanh(first) / 4 + tanh(second) / 2) / 2

    alone = tanh(tanh(3) / 2) / 2
    shots = encoder([torch.tensor([[3.0]]), torch.tensor([[1.0], [-2.0]])])
    assert_close(shots, [[alone, alone], [last_state(1, -2), last_state(-2, 1)]])


def test_2_dot_product_edges_are_negated():
    assert_close(plain_graph().edge_matrix(SHOTS), [[-2, 2], [2, -10]])


def test_3_gaussian_edges():
    assert_close(plain_graph(Edges.GAUSSIAN).edge_matrix(SHOTS), np.exp([[-2, 2], [2, -10]]))


def test_4_concatenation_edges():
    graph = plain_graph(Edges.CONCATENATION)
    graph.edge_weight.weight.copy_(torch.tensor([[1.0, 2.0, 3.0, 4.0]]))
    # phi gives 1 and 3, varphi gives 6 and 10.
    assert_close(graph.edge_matrix(SHOTS), [[7, 11], [9, 13]])


def test_5_graph_convolution():
    graph = plain_graph()
    # ES = [[-4, 4], [12, -20]], over two shots.
    assert_close(graph(SHOTS)[1], [[0, 2], [6, 0]])
    graph.convolution.weight.neg_()
    assert_close(graph(SHOTS)[1], [[2, 0], [0, 10]])


def test_6_probability_comes_from_the_shot_and_its_relations():
    generator = Generator(2, Architecture(hidden_size=2, frame_lstm=False)).requires_grad_(False)
    generator.shot_encoder = plain_graph()
    generator.predictor.weight.copy_(torch.tensor([[1.0, 0.5, -0.5, 0.25]]))
    generator.predictor.bias.fill_(0.5)
    frames = [np.array([[2, 1], [0, -1]], np.float32), np.array([[-1, 2]], np.float32)]
    assert generator.score(frames) == pytest.approx([sigmoid(1 + 0.5 + 0.5), sigmoid(-1 + 1 - 3 + 0.5)])


def test_7_candidates_are_bernoulli_draws():
    torch.manual_seed(0)
    candidates = objective.sample_candidates(torch.tensor([log(1 / 4), log(9)]), 4000)
    assert candidates.unique().tolist() == [0, 1]
    assert candidates.mean(dim=0).tolist() == pytest.approx([0.2, 0.9], abs=0.02)


def test_8_prediction_loss():
    assert_close(objective.prediction_loss(torch.tensor([0.5, 0.2]), torch.tensor([1.0, 0.0])), (0.25 + 0.04) / 2)


def test_9_to_11_content_reward():
    # Weighted, the shots are [1, 0] and [-0.5, 1]; the video's content is [0.25, 0.5].
    candidates = torch.tensor([[1.0, 0.0], [1.0, 1.0], [0.0, 0.0]])
    rewards = objective.content_reward(SHOTS, torch.tensor([1.0, 0.5]), candidates)
    assert_close(rewards, [exp(-(0.75**2 + 0.5**2)), 1, 0])


def test_12_and_13_dependency_reward():
    # Alone, the first shot has R' = ReLU([-2, 0]); together they have the R of equation 5.
    relations = torch.tensor([[0.0, 1.0], [6.0, 0.0]])
    candidates = torch.tensor([[1.0, 0.0], [1.0, 1.0], [0.0, 0.0]])
    rewards = objective.dependency_reward(plain_graph(), SHOTS, relations, candidates)
    assert_close(rewards, [exp(-1), (exp(-1) + 1) / 2, 0])


@pytest.mark.parametrize("edges", Edges)
def test_12_a_marked_subgraph_is_the_graph_of_those_shots_alone(edges):
    torch.manual_seed(0)
    graph, shots = ShotGraph(3, 8, edges), torch.randn(4, 3)
    _, marked = graph(shots, torch.tensor([[1.0, 0.0, 1.0, 1.0]]))
    assert_close(marked[0, [0, 2, 3]], graph(shots[[0, 2, 3]])[1].detach())


def test_14_size_loss():
    assert_close(objective.size_loss(torch.tensor([0.9, 0.7])), 0.09)


def test_15_and_16_total_loss():
    # Both shots are certain to be drawn, so the content reward is 1 and the dependency reward is that of test 13.
    encoding = Encoding(SHOTS, torch.tensor([[0.0, 1.0], [6.0, 0.0]]), torch.tensor([30.0, 30.0]))
    annotated, recipe, dependency = torch.tensor([1.0, 0.5]), Recipe(), (exp(-1) + 1) / 2
    assert_close(objective.total_loss(encoding, annotated, plain_graph(), recipe), 0.125 + 0.25 - 1 - dependency)
    assert_close(objective.total_loss(encoding, None, plain_graph(), recipe), 0.25 - 1 - dependency)
    assert_close(objective.total_loss(encoding, None, plain_graph(), replace(recipe, dependency_reward=False)), -0.75)


def test_17_the_estimate_averages_to_the_gradient_of_the_expected_reward():
    # One shot with p = 0.8 earns 3 if drawn and 1 if not: J = 1 + 2p, and dJ/dlogit = 2p(1 - p).
    average = 0
    for draws in itertools.product([0.0, 1.0], repeat=2):
        logits, candidates = torch.tensor([log(4)], requires_grad=True), torch.tensor(draws)[:, None]
        objective.expected_reward(logits, candidates, 1 + 2 * candidates[:, 0]).backward()
        average += np.prod([0.8 if drawn else 0.2 for drawn in draws]) * logits.grad.item()
    assert average == pytest.approx(2 * 0.8 * 0.2)


def test_the_dependency_reward_trains_the_reconstructor():
    torch.manual_seed(0)
    reconstructor = ShotGraph(2, 4, Edges.DOT)
    encoding = Encoding(SHOTS, torch.ones(2, 4), torch.zeros(2, requires_grad=True))
    objective.total_loss(encoding, None, reconstructor, Recipe()).backward()
    assert all(parameter.grad.any() for parameter in reconstructor.parameters())
    assert encoding.logits.grad.any()
