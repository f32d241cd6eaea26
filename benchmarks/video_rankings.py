"""The paper's ablations on SumMe and TVSum, as Markdown: python -m benchmarks.video_rankings DATA..."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from psg.video.datasets import read_examples
from psg.video.design import Architecture, Edges, Recipe
from psg.video.evaluate import Measures, baselines, collections, cross_validate, mean

SEQUENCE_GRAPH = Architecture()
GRAPH = Architecture(frame_lstm=False)


def supervised(architecture: Architecture, rewards: str = "") -> Recipe:
    return Recipe(architecture, supervised=True, content_reward="C" in rewards, dependency_reward="D" in rewards)


VARIANTS = {
    "RSGN, supervised": supervised(SEQUENCE_GRAPH, "CD"),
    "RSGN, unsupervised": Recipe(),
    "Enc(S,G), Rec(C)": supervised(SEQUENCE_GRAPH, "C"),
    "Enc(S,G), Rec(D)": supervised(SEQUENCE_GRAPH, "D"),
    "Enc(S,G), Rec(-)": supervised(SEQUENCE_GRAPH),
    "Enc(S,S), Rec(-)": supervised(Architecture(shot_graph=False)),
    "Enc(S), Rec(-)": supervised(Architecture(frame_lstm=False, shot_graph=False)),
    "Enc(G) or Enc(M,G), Rec(C,D)": supervised(GRAPH, "CD"),
    "Enc(G), Rec(-), dot product": supervised(GRAPH),
    "Enc(G), Rec(-), Gaussian": supervised(Architecture(frame_lstm=False, edges=Edges.GAUSSIAN)),
    "Enc(G), Rec(-), concatenation": supervised(Architecture(frame_lstm=False, edges=Edges.CONCATENATION)),
}


def print_row(name: str, videos: Sequence[Measures]) -> None:
    level, taus = mean(videos), np.array([video.tau for video in videos])
    error = f" ± {taus.std(ddof=1) / len(taus) ** 0.5:.3f}" if len(taus) > 1 else ""
    print(
        f"| {name} | {level.f_mean:.3f} | {level.f_best:.3f} | {level.tau:.3f}{error} | {level.rho:.3f} |", flush=True
    )


def main() -> None:
    for collection, examples in collections(read_examples([Path(name) for name in sys.argv[1:]])).items():
        print(f"\n| {collection} | F, mean | F, best | tau | rho |\n|---|---|---|---|---|")
        for name, level in baselines(examples).items():
            print_row(name, [level])
        for name, recipe in VARIANTS.items():
            print_row(name, cross_validate(examples, recipe))


if __name__ == "__main__":
    main()
