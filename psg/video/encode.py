"""Join excerpts into one H.264 video."""

import io
import itertools
from collections.abc import Sequence
from fractions import Fraction

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter

from psg.video.decode import SOUND_RATE, VideoReader
from psg.video.selection import Excerpt

LONGEST_SIDE = 1280
SLOWEST_RATE, FASTEST_RATE = 10, 30  # frames a second
FADE = 0.02  # seconds; a sound cut off abruptly clicks
PADDING = 0.05  # seconds that the sound encoder may add to the end
RGB_COLORSPACE = 0
X264_OPTIONS = {"preset": "superfast", "crf": "25"}


def join_excerpts(video: VideoReader, excerpts: Sequence[Excerpt]) -> bytes:
    """Sound is cut to the frames actually written, so that it cannot drift over many excerpts."""
    rate = min(max(video.frame_rate, Fraction(SLOWEST_RATE)), Fraction(FASTEST_RATE))
    width, height = video.turned(video.size_within(LONGEST_SIDE))
    file, scaler = io.BytesIO(), VideoReformatter()
    with av.open(file, "w", format="mp4") as output:
        pictures = output.add_stream("libx264", rate, options=X264_OPTIONS, width=width, height=height)
        pictures.set_display_rotation(90 * video.quarter_turns)
        if video.colorspace != RGB_COLORSPACE:
            pictures.cctx.colorspace = video.colorspace
        sound = output.add_stream("aac", SOUND_RATE, layout="stereo") if video.has_sound else None
        frames_written = samples_written = 0
        for excerpt in excerpts:
            for frame in itertools.islice(video.frames(excerpt.start, float(rate)), int(excerpt.seconds * rate)):
                picture = scaler.reformat(frame, width, height, "yuv420p", dst_color_range="MPEG")
                picture.pts, picture.duration, picture.time_base = frames_written, 1, 1 / rate
                picture.pict_type = PictureType.NONE  # or the encoder copies the source's choice of key frames
                output.mux(pictures.encode(picture))
                frames_written += 1
            count = round(frames_written / rate * SOUND_RATE) - samples_written
            if sound and count:
                output.mux(sound.encode(_faded_sound(video, excerpt.start, count, samples_written)))
                samples_written += count
        output.mux(pictures.encode())
        if sound:
            output.mux(sound.encode())
    return file.getvalue()


def _faded_sound(video: VideoReader, start: float, count: int, position: int) -> av.AudioFrame:
    from_edge = np.minimum(np.arange(count), np.arange(count)[::-1])
    samples = video.sound(start, count) * np.minimum(from_edge / (FADE * SOUND_RATE), 1).astype(np.float32)
    frame = av.AudioFrame.from_ndarray(samples, format="fltp", layout="stereo")
    frame.sample_rate, frame.pts, frame.time_base = SOUND_RATE, position, Fraction(1, SOUND_RATE)
    return frame
