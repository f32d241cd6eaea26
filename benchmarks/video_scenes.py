"""Cuts found and distinct scenes shown in generated videos, as Markdown: python -m benchmarks.video_scenes"""

import json
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from psg.video.encode import PADDING
from psg.video.selection import excerpt_floor
from psg.video.skim import skim_video
from psg.video.weights import SHIPPED
from tests.video.made_videos import Scene, ball, pan, scene_at, slide, slide_with_speaker, write_video

KINDS = {"pans": pan, "moving ball": ball, "slides": slide, "slides with a speaker": slide_with_speaker}
LONG_SCENE_SECONDS = (5, 40, 120)
SCENES, REPEATS = 10, 4
SHARE = 0.15
TOLERANCE = 0.5  # seconds between a cut and the boundary that counts as finding it


def make_script(long_seconds: int) -> list[tuple[int, float]]:
    random = np.random.default_rng(long_seconds)
    order = [100 * long_seconds + scene for scene in range(SCENES)]
    order += random.choice(order[:-1], REPEATS, replace=False).tolist()
    lengths = random.uniform(2.5, 6, len(order))
    lengths[random.integers(SCENES)] = long_seconds
    return list(zip(order, lengths.tolist(), strict=True))


def measure(kind: Callable[[int], Scene], script: list[tuple[int, float]], folder: Path) -> Counter[str]:
    skim_video(write_video(folder / "made.mp4", script, kind, rate=10), folder, SHARE, SHIPPED, lambda *_: None)
    findings = json.loads((folder / "made.skim.json").read_bytes())
    cuts = np.cumsum([seconds for _, seconds in script[:-1]])
    boundaries = np.array([shot["start"] for shot in findings["shots"][1:]])
    budget = SHARE * findings["source"]["seconds"] - PADDING
    shown = [scene_at(script, excerpt["key_time"]) for excerpt in findings["excerpts"]]
    room = min(SCENES, int(budget / excerpt_floor(budget)))
    found = sum(np.abs(boundaries - cut).min() <= TOLERANCE for cut in cuts)
    return Counter(
        cuts=len(cuts),
        found=found,
        extra=len(boundaries) - found,
        room=room,
        distinct=min(room, len(set(shown))),
        repeats=len(shown) - len(set(shown)),
    )


def main() -> None:
    print("| kind | cuts found | other boundaries | scenes shown, of those with room | worst video | repeats |")
    print("|---|---|---|---|---|---|")
    for name, kind in KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            videos = [measure(kind, make_script(seconds), Path(folder)) for seconds in LONG_SCENE_SECONDS]
        total, worst = sum(videos, Counter()), min(video["distinct"] / video["room"] for video in videos)
        cuts, scenes = f"{total['found']} of {total['cuts']}", f"{total['distinct']} of {total['room']}"
        print(f"| {name} | {cuts} | {total['extra']} | {scenes} | {worst:.2f} | {total['repeats']} |", flush=True)


if __name__ == "__main__":
    main()
