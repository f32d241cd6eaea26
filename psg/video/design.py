"""The choices that define a network and its training. Light, so that the command line can offer them."""

from dataclasses import dataclass
from enum import StrEnum


class Edges(StrEnum):
    DOT = "dot"
    GAUSSIAN = "gaussian"
    CONCATENATION = "concatenation"


@dataclass(frozen=True)
class Architecture:
    hidden_size: int = 32
    edges: Edges = Edges.DOT
    frame_lstm: bool = True  # otherwise a shot is the mean of its frames
    shot_graph: bool = True  # otherwise a second LSTM relates the shots


@dataclass(frozen=True)
class Recipe:
    architecture: Architecture = Architecture()
    supervised: bool = False
    content_reward: bool = True
    dependency_reward: bool = True
    epochs: int = 8
    episodes: int = 10
    learning_rate: float = 3e-3
    weight_decay: float = 1e-5
    seed: int = 0
