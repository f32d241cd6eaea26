"""From a video to its skim, storyboard and JSON."""

import io
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from psg.compose.storyboard import storyboard_pdf
from psg.errors import InputError
from psg.outputs import check_replaceable, write_outputs
from psg.skim_file import KeyFrame, clock_time, skim_json
from psg.video.decode import VideoReader
from psg.video.encode import PADDING, SLOWEST_RATE, join_excerpts
from psg.video.features import FEATURE_SIZE, SAMPLE_RATE, sample_video
from psg.video.selection import Excerpt, choose_excerpts
from psg.video.shots import find_shots
from psg.video.weights import load_generator

SUFFIXES = (".skim.mp4", ".storyboard.pdf", ".skim.json")
MOST_KEY_FRAMES = 30  # more would be too small to read on one page
STORYBOARD_PIXELS, JSON_PIXELS = 960, 480  # on a key frame's longer side
JPEG_QUALITY = 80
CUT_OFF_SLACK = 2.0  # seconds by which a whole file's pictures may end before its stated length


@dataclass(frozen=True)
class Skim:
    files: tuple[Path, ...]
    warning: str | None


def skim_video(path: Path, folder: Path, share: float, weights: Path, report: Callable[[int, int], None]) -> Skim:
    files = tuple(folder / (path.stem + suffix) for suffix in SUFFIXES)
    for file in files:
        check_replaceable(file)
    generator = load_generator(weights)
    if generator.feature_size != FEATURE_SIZE:
        raise InputError(f"{weights}: trained on other features than psg takes from a video; train on videos instead")

    with closing(VideoReader(path)) as video:
        samples = sample_video(video, report)
        budget = share * samples.seconds - PADDING
        if budget < 1 / SLOWEST_RATE:
            raise InputError(f"{path}: too short for a skim of {share:g} of its length; raise --share")
        shots = find_shots(samples)
        scores = generator.score([samples.features[shot.start : shot.stop] for shot in shots])
        best_first = choose_excerpts(samples, shots, scores, budget)
        excerpts = sorted(best_first, key=lambda excerpt: excerpt.start)
        movie = join_excerpts(video, excerpts)
        key_times = sorted(excerpt.key_time for excerpt in best_first[:MOST_KEY_FRAMES])
        large, small = zip(*(_key_frames(video, seconds) for seconds in key_times), strict=True)

    findings = {
        "source": {"name": path.name, "seconds": round(samples.seconds, 3)},
        "share": share,
        "shots": _shot_entries(shots, scores, samples.seconds),
        "excerpts": [{key: round(value, 3) for key, value in asdict(excerpt).items()} for excerpt in excerpts],
    }
    storyboard = storyboard_pdf(path.name, _byline(samples.seconds, len(shots), excerpts, len(large)), large)
    write_outputs(dict(zip(files, (movie, storyboard, skim_json(findings, small)), strict=True)))
    cut_off = samples.seconds < video.stated_seconds - CUT_OFF_SLACK
    warning = f"{path}: the pictures end at {clock_time(samples.seconds)} of {clock_time(video.stated_seconds)}"
    return Skim(files, warning if cut_off else None)


def _key_frames(video: VideoReader, seconds: float) -> list[KeyFrame]:
    """One for the storyboard and a smaller one for the JSON."""
    frame, key_frames = next(video.frames(seconds, SAMPLE_RATE)), []
    for pixels in (STORYBOARD_PIXELS, JSON_PIXELS):
        jpeg = io.BytesIO()
        Image.fromarray(video.picture(frame, video.size_within(pixels))).save(jpeg, "JPEG", quality=JPEG_QUALITY)
        key_frames.append(KeyFrame(seconds, jpeg.getvalue()))
    return key_frames


def _shot_entries(shots: Sequence[range], scores: NDArray[np.float64], seconds: float) -> list[dict[str, float]]:
    return [
        {"start": shot.start / SAMPLE_RATE, "end": min(shot.stop / SAMPLE_RATE, round(seconds, 3)), "score": score}
        for shot, score in zip(shots, scores.round(4).tolist(), strict=True)
    ]


def _byline(seconds: float, shot_count: int, excerpts: Sequence[Excerpt], shown: int) -> str:
    skim_length = clock_time(sum(excerpt.seconds for excerpt in excerpts))
    return f"{clock_time(seconds)} long · {shown} of {shot_count} shots shown · the skim lasts {skim_length}"
