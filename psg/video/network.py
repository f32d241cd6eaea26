"""The summary generator: frames to shots to the probability that each is a key shot.

Zhao et al., "Reconstructive Sequence-Graph Network for Video Summarization". Numbers in brackets are its equations.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from psg.video.design import Architecture, Edges

MOST_FRAMES = 32  # of one shot; longer shots are thinned evenly, so that one of them cannot exhaust memory


@dataclass(frozen=True)
class Encoding:
    shots: Tensor  # s: (shots, size)
    relations: Tensor  # R: (shots, hidden size)
    logits: Tensor  # (shots,)

    @property
    def probabilities(self) -> Tensor:
        return self.logits.sigmoid()


class FrameEncoder(nn.Module):
    """(1): a shot is the last hidden states of an LSTM run forwards and one run backwards over its frames."""

    def __init__(self, feature_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(feature_size, hidden_size // 2, bidirectional=True)

    def forward(self, shots: Sequence[Tensor]) -> Tensor:
        _, (last_states, _) = self.lstm(nn.utils.rnn.pack_sequence(list(shots), enforce_sorted=False))
        return torch.cat(tuple(last_states), dim=1)


class ShotGraph(nn.Module):
    """(2) to (5): one convolution over the complete graph of shots, whose edges weigh dissimilarity."""

    def __init__(self, shot_size: int, hidden_size: int, edges: Edges) -> None:
        super().__init__()
        self.edges = edges
        self.phi = nn.Linear(shot_size, hidden_size, bias=False)
        self.varphi = nn.Linear(shot_size, hidden_size, bias=False)
        self.tau = nn.Linear(shot_size, hidden_size, bias=False)
        self.convolution = nn.Linear(hidden_size, hidden_size, bias=False)
        if edges is Edges.CONCATENATION:
            self.edge_weight = nn.Linear(2 * hidden_size, 1, bias=False)

    def edge_matrix(self, shots: Tensor) -> Tensor:
        senders, receivers = self.phi(shots), self.varphi(shots)
        if self.edges is Edges.CONCATENATION:
            # W[a, b] = W1 a + W2 b, which spares a (shots, shots, size) tensor.
            first_half, second_half = self.edge_weight.weight[0].chunk(2)
            return (senders @ first_half)[:, None] + (receivers @ second_half)[None, :]
        dissimilarity = -senders @ receivers.T
        return dissimilarity.exp() if self.edges is Edges.GAUSSIAN else dissimilarity

    def forward(self, shots: Tensor, members: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The embedded shots and their relations. Each row of `members` marks the nodes of one subgraph.

        The paper sums over the nodes. The mean lets one set of weights serve ten shots or a thousand.
        """
        members = torch.ones(len(shots)) if members is None else members
        shares = members / members.sum(dim=-1, keepdim=True).clamp(min=1)
        embedded = self.tau(shots)
        return embedded, (self.edge_matrix(shots) @ (shares[..., None] * self.convolution(embedded))).relu()


class ShotSequence(nn.Module):
    """The baseline that the graph replaces: a bidirectional LSTM over the shots."""

    def __init__(self, shot_size: int, hidden_size: int) -> None:
        super().__init__()
        self.tau = nn.Linear(shot_size, hidden_size, bias=False)
        self.lstm = nn.LSTM(shot_size, hidden_size // 2, bidirectional=True)

    def forward(self, shots: Tensor) -> tuple[Tensor, Tensor]:
        return self.tau(shots), self.lstm(shots)[0]


class Generator(nn.Module):
    def __init__(self, feature_size: int, architecture: Architecture) -> None:
        super().__init__()
        self.feature_size, self.architecture = feature_size, architecture
        hidden_size = architecture.hidden_size
        self.shot_size = hidden_size if architecture.frame_lstm else feature_size
        self.frame_encoder = FrameEncoder(feature_size, hidden_size) if architecture.frame_lstm else None
        self.shot_encoder = (
            ShotGraph(self.shot_size, hidden_size, architecture.edges)
            if architecture.shot_graph
            else ShotSequence(self.shot_size, hidden_size)
        )
        self.predictor = nn.Linear(2 * hidden_size, 1)

    def forward(self, frames_of_shots: Sequence[NDArray[np.float32]]) -> Encoding:
        sequences = [torch.from_numpy(frames[:: -(-len(frames) // MOST_FRAMES)]) for frames in frames_of_shots]
        if self.frame_encoder is None:
            shots = torch.stack([frames.mean(dim=0) for frames in sequences])
        else:
            shots = self.frame_encoder(sequences)
        embedded, relations = self.shot_encoder(shots)
        return Encoding(shots, relations, self.predictor(torch.cat([embedded, relations], dim=1))[:, 0])  # (6)

    @torch.inference_mode()
    def score(self, frames_of_shots: Sequence[NDArray[np.float32]]) -> NDArray[np.float64]:
        return self.forward(frames_of_shots).probabilities.double().numpy()
