"""Fit a generator, one video a step."""

from collections.abc import Callable, Sequence

import torch

from psg.errors import InputError
from psg.video.design import Recipe
from psg.video.examples import Example
from psg.video.network import Generator, ShotGraph
from psg.video.objective import total_loss

DECAY = 0.1  # of the learning rate, half-way through, as in the paper


def train(
    examples: Sequence[Example], recipe: Recipe, report: Callable[[int, int], None] = lambda done, total: None
) -> Generator:
    """The same examples and recipe give the same generator. Unsupervised training never looks at labels."""
    feature_sizes = {example.feature_size for example in examples}
    if len(feature_sizes) > 1:
        raise InputError(f"cannot train on features of different sizes: {sorted(feature_sizes)}")
    targets = [_annotated_scores(example) if recipe.supervised else None for example in examples]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(recipe.seed)
        generator = Generator(feature_sizes.pop(), recipe.architecture)
        reconstructor = ShotGraph(generator.shot_size, recipe.architecture.hidden_size, recipe.architecture.edges)
        parameters = [*generator.parameters(), *reconstructor.parameters()]
        optimizer = torch.optim.Adam(parameters, recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
        schedule = torch.optim.lr_scheduler.StepLR(optimizer, -(-recipe.epochs // 2), DECAY)
        for epoch in range(recipe.epochs):
            for index in torch.randperm(len(examples)).tolist():
                optimizer.zero_grad()
                torch.autograd.backward(
                    total_loss(generator(examples[index].shots), targets[index], reconstructor, recipe)
                )
                optimizer.step()
            schedule.step()
            report(epoch + 1, recipe.epochs)
    return generator.eval()


def _annotated_scores(example: Example) -> torch.Tensor:
    """Stretched over 0 to 1, since collections rate on different scales."""
    if example.labels is None:
        raise InputError(f"{example.name}: has no labels, which supervised training needs")
    scores = torch.from_numpy(example.labels.scores).float()
    return (scores - scores.min()) / (scores.max() - scores.min()).clamp(min=1e-6)
