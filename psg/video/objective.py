"""What training minimises: equations (7) to (17) of the paper that `network` implements.

`candidates` is (episodes, shots): each row marks one sampled summary with ones.
"""

import torch
from torch import Tensor
from torch.distributions import Bernoulli

from psg.video.design import Recipe
from psg.video.network import Encoding, ShotGraph

TARGET_SHARE = 0.5  # epsilon


def sample_candidates(logits: Tensor, episodes: int) -> Tensor:
    """(7)"""
    return torch.bernoulli(logits.detach().sigmoid().expand(episodes, -1))


def prediction_loss(probabilities: Tensor, annotated: Tensor) -> Tensor:
    """(8)"""
    return (probabilities - annotated).square().mean()


def content_reward(shots: Tensor, importance: Tensor, candidates: Tensor) -> Tensor:
    """(9) to (11): how near each summary's weighted mean shot is to the video's. An empty summary earns nothing."""
    weighted, sizes = importance[:, None] * shots, candidates.sum(dim=1)
    video_content = weighted.mean(dim=0)
    summary_content = candidates @ weighted / sizes.clamp(min=1)[:, None]
    return (-(video_content - summary_content).square().sum(dim=1)).exp() * (sizes > 0)


def dependency_reward(reconstructor: ShotGraph, shots: Tensor, relations: Tensor, candidates: Tensor) -> Tensor:
    """(12), (13): how well a second graph, of the key shots alone, recovers their relations to the whole video."""
    _, rebuilt = reconstructor(shots, candidates)
    closeness = (-(relations - rebuilt).square().sum(dim=2)).exp()
    return (closeness * candidates).sum(dim=1) / candidates.sum(dim=1).clamp(min=1)


def size_loss(probabilities: Tensor) -> Tensor:
    """(14)"""
    return (probabilities.mean() - TARGET_SHARE).square()


def expected_reward(logits: Tensor, candidates: Tensor, rewards: Tensor) -> Tensor:
    """(16) in value and (17) in gradient, which also reaches whatever the rewards were computed from.

    Each episode is judged against the mean of the others, which keeps (17)'s expectation and removes most of its noise.
    """
    log_policy = Bernoulli(logits=logits, validate_args=False).log_prob(candidates).sum(dim=1)
    advantages = (rewards - (rewards.sum() - rewards) / max(1, len(rewards) - 1)).detach()
    return (rewards + advantages * (log_policy - log_policy.detach())).mean()


def total_loss(encoding: Encoding, annotated: Tensor | None, reconstructor: ShotGraph, recipe: Recipe) -> Tensor:
    """(15). Without annotated scores, (8) is left out and the predicted ones weigh the content."""
    probabilities = encoding.probabilities
    loss = size_loss(probabilities)
    if annotated is not None:
        loss = loss + prediction_loss(probabilities, annotated)
    if not (recipe.content_reward or recipe.dependency_reward):
        return loss
    # Detached, or the generator would earn the full reward by encoding every shot as zero.
    shots, relations = encoding.shots.detach(), encoding.relations.detach()
    candidates = sample_candidates(encoding.logits, recipe.episodes)
    rewards = torch.zeros(recipe.episodes)
    if recipe.content_reward:
        rewards = rewards + content_reward(
            shots, probabilities.detach() if annotated is None else annotated, candidates
        )
    if recipe.dependency_reward:
        rewards = rewards + dependency_reward(reconstructor, shots, relations, candidates)
    return loss - expected_reward(encoding.logits, candidates, rewards)
