"""Videos whose cuts and scenes are known, for the tests and the benchmarks."""

import itertools
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

Scene = Callable[[float], Image.Image]  # seconds into the video -> picture
SIZE = (320, 180)
SOUND_RATE = 16_000
WORDS = ("graph", "shot", "reward", "frames", "model", "we", "train", "summary", "edges", "of", "results", "the")


def _shapes(seed: int, size: tuple[int, int], count: int) -> Image.Image:
    random = np.random.default_rng(seed)
    palette = [tuple(colour) for colour in random.integers(20, 235, (4, 3)).tolist()]
    picture = Image.new("RGB", size, palette[0])
    draw = ImageDraw.Draw(picture)
    for _ in range(count):
        x, y, width, height = (random.random(4) * (*size, size[1] / 3, size[1] / 3)).tolist()
        shape = draw.ellipse if random.random() < 0.5 else draw.rectangle
        shape((x, y, x + width, y + height), palette[random.integers(1, 4)])
    return picture


def pan(seed: int) -> Scene:
    """A camera that sweeps to and fro over a scene three screens wide."""
    canvas = _shapes(seed, (3 * SIZE[0], SIZE[1]), 90)

    def at(seconds: float) -> Image.Image:
        left = round(SIZE[0] * (1 + np.sin(seconds / 6 + seed)))
        return canvas.crop((left, 0, left + SIZE[0], SIZE[1]))

    return at


def ball(seed: int) -> Scene:
    """A fixed camera, and something moving before it."""
    background = _shapes(seed, SIZE, 12)

    def at(seconds: float) -> Image.Image:
        picture = background.copy()
        ImageDraw.Draw(picture).circle((160 + 120 * np.sin(seconds), 90 + 60 * np.cos(seconds * 0.7)), 20, "white")
        return picture

    return at


def slide(seed: int) -> Scene:
    """Slides share one template and differ only in their words."""
    random = np.random.default_rng(seed)
    picture = Image.new("RGB", SIZE, "white")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, SIZE[0], 32), "navy")
    draw.text((12, 6), " ".join(random.choice(WORDS, 2)), "white", ImageFont.load_default(16))
    for line in range(4):
        draw.text((20, 48 + 24 * line), "- " + " ".join(random.choice(WORDS, 4)), "black", ImageFont.load_default(12))
    return lambda seconds: picture


def slide_with_speaker(seed: int) -> Scene:
    background, camera = slide(seed)(0), _shapes(0, (120, 100), 30)

    def at(seconds: float) -> Image.Image:
        picture = background.copy()
        left, top = round(20 + 14 * np.sin(seconds * 1.3)), round(20 + 8 * np.sin(seconds * 2.1))
        picture.paste(camera.crop((left, top, left + 80, top + 60)), (SIZE[0] - 80, SIZE[1] - 60))
        return picture

    return at


def pitch(seed: int) -> int:
    """Each scene hums its own note, in hertz."""
    return 300 + 100 * seed


def scene_at(script: Sequence[tuple[int, float]], seconds: float) -> int:
    ends = list(itertools.accumulate(length for _, length in script))
    return script[min(int(np.searchsorted(ends, seconds, side="right")), len(script) - 1)][0]


def write_video(
    path: Path,
    script: Sequence[tuple[int, float]],
    kind: Callable[[int], Scene] = ball,
    *,
    rate: int = 10,
    times: Sequence[float] | None = None,
    size: tuple[int, int] = SIZE,
    rotation: int = 0,
    sound_from: float | None = None,
    options: dict[str, str] | None = None,
) -> Path:
    """`script` lists (scene, seconds). `times` gives each frame's own time, for a variable rate."""
    total = sum(length for _, length in script)
    scenes = {seed: kind(seed) for seed, _ in script}
    with av.open(str(path), "w", container_options=options) as output:
        x264 = {"preset": "ultrafast", "g": "25", "bf": "2"}
        pictures = output.add_stream("libx264", rate, options=x264, width=size[0], height=size[1])
        if rotation:
            pictures.set_display_rotation(rotation)
        sound = None if sound_from is None else output.add_stream("aac", SOUND_RATE, layout="mono")
        for seconds in times or np.arange(0, total, 1 / rate).tolist():
            frame = av.VideoFrame.from_ndarray(np.asarray(scenes[scene_at(script, seconds)](seconds).resize(size)))
            frame.pts, frame.time_base = round(seconds * rate), Fraction(1, rate)
            output.mux(pictures.encode(frame))
        output.mux(pictures.encode())
        if sound is not None and sound_from is not None:
            pitches = np.concatenate([np.full(round(length * SOUND_RATE), pitch(seed)) for seed, length in script])
            first = round(sound_from * SOUND_RATE)
            wave = 0.5 * np.sin(2 * np.pi * pitches.cumsum() / SOUND_RATE)[None, first:].astype(np.float32)
            hum = av.AudioFrame.from_ndarray(wave, format="fltp", layout="mono")
            hum.sample_rate, hum.pts, hum.time_base = SOUND_RATE, first, Fraction(1, SOUND_RATE)
            output.mux(sound.encode(hum))
            output.mux(sound.encode())
    return path
