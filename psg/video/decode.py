"""Pictures and sound of a video file at given times, one frame in memory at a time."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from psg.errors import InputError

SOUND_RATE = 48_000
CLOCK_SLACK = 0.002  # seconds; Matroska rounds its timestamps to the millisecond
SOUND_RUN_UP = 0.25  # seconds; a sound decoder needs a few packets before its output is right
FIRST_BACKSTEP = 2.0  # seconds


class VideoReader:
    """Times are seconds from the first picture. Sizes are as a player shows them: upright, with square pixels."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._container = _open(path)
        self._scaler = VideoReformatter()
        stream = self._container.streams.best("video")
        first = next(self._decode(stream.index), None) if stream else None
        if not isinstance(stream, av.VideoStream) or first is None:
            self.close()
            raise InputError(f"{path}: has no pictures that can be decoded and timed")
        sound = self._container.streams.best("audio")
        self._picture_index = stream.index
        self._sound_index = sound.index if sound else None
        self._origin: float = first.time
        self.quarter_turns: int = round(first.rotation / 90)
        self.colorspace: int = first.colorspace
        self._size = self.turned((round(first.width * float(stream.sample_aspect_ratio or 1)), first.height))
        self.frame_rate = Fraction(float(stream.guessed_rate or 0)).limit_denominator(1001)
        self.stated_seconds = (self._container.duration or 0) / av.time_base
        self.decoded_seconds = 0.0

    def close(self) -> None:
        self._container.close()

    @property
    def has_sound(self) -> bool:
        return self._sound_index is not None

    def size_within(self, longest_side: int) -> tuple[int, int]:
        """Never enlarged, and even, as H.264 requires."""
        scale = min(1, longest_side / max(self._size))
        width, height = (max(2, round(side * scale) // 2 * 2) for side in self._size)
        return width, height

    def frames(self, start: float, rate: float) -> Iterator[av.VideoFrame]:
        """The frame on screen at `start` and `rate` times a second from then on, whatever the file's own rate."""
        ticks = (self._origin + start + count / rate + CLOCK_SLACK for count in itertools.count())
        tick, shown, end = next(ticks), None, 0.0
        for frame in self._decode_from(self._picture_index, start):
            appears, end = frame.time, frame.time + float(frame.duration * frame.time_base)
            while tick < appears:
                yield shown or frame
                tick = next(ticks)
            shown = frame
        if shown is not None:
            self.decoded_seconds = end - self._origin
            while tick < end:
                yield shown
                tick = next(ticks)

    def picture(self, frame: av.VideoFrame, size: tuple[int, int]) -> NDArray[np.uint8]:
        """Upright RGB, stretched to `size`."""
        scaled = self._scaler.reformat(frame, *self.turned(size), format="rgb24", interpolation="AREA")
        return np.ascontiguousarray(np.rot90(scaled.to_ndarray(), self.quarter_turns), dtype=np.uint8)

    def sound(self, start: float, count: int) -> NDArray[np.float32]:
        """Exactly `count` stereo samples, placed by their timestamps; silence where the file has none."""
        samples = np.zeros((2, count), np.float32)
        if self._sound_index is None:
            return samples
        resamplers: dict[object, av.AudioResampler] = defaultdict(
            lambda: av.AudioResampler("fltp", "stereo", SOUND_RATE)
        )
        position = None
        for frame in self._decode_from(self._sound_index, start - SOUND_RUN_UP):
            for block in resamplers[frame.format.name, frame.layout.name, frame.sample_rate].resample(frame):
                stamped = round(((block.time or 0) - self._origin - start) * SOUND_RATE)
                # Blocks follow on unless there is a real gap: obeying rounded timestamps would crackle.
                if position is None or abs(stamped - position) > 10 * CLOCK_SLACK * SOUND_RATE:
                    position = stamped
                if position >= count:
                    return samples
                first, stop = max(position, 0), min(position + block.samples, count)
                if first < stop:
                    samples[:, first:stop] = block.to_ndarray()[:, first - position : stop - position]
                position += block.samples
        return samples

    def turned(self, size: tuple[int, int]) -> tuple[int, int]:
        """From a size as stored to a size as shown, or back: a phone stores portrait video on its side."""
        return size[::-1] if self.quarter_turns % 2 else size

    def _decode_from(self, index: int, start: float) -> Iterator[Any]:
        """Frames from `start` or earlier. A file without an index may seek too far, so step back until it does not."""
        target, backstep = start, FIRST_BACKSTEP
        while target > 0:
            try:
                self._container.seek(int((self._origin + target) * av.time_base))
            except av.FFmpegError:
                break
            frames = self._decode(index)
            first = next(frames, None)
            if first is not None and first.time <= self._origin + start + CLOCK_SLACK:
                return itertools.chain([first], frames)
            target, backstep = target - backstep, backstep * 2
        self._container.close()
        self._container = _open(self.path)
        return self._decode(index)

    def _decode(self, index: int) -> Iterator[Any]:
        """Like a player, pass over damaged packets and stop where the file is cut off."""
        try:
            for packet in self._container.demux(index):
                try:
                    frames: list[Any] = packet.decode()
                except av.FFmpegError:
                    continue
                for frame in frames:
                    frame.pts = frame.best_effort_timestamp  # AVI stamps frames in decoding order
                    if frame.pts is not None:
                        yield frame
        except av.FFmpegError:
            return


def _open(path: Path) -> InputContainer:
    try:
        # The whitelist keeps a playlist from sending FFmpeg to the network.
        container = av.open(str(path.absolute()), container_options={"protocol_whitelist": "file"})
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except av.FFmpegError as error:
        raise InputError(f"{path}: not a video, or cut off before its index") from error
    for stream in container.streams.video:
        if stream.cctx:  # None for a codec that FFmpeg does not know
            stream.cctx.thread_type = "AUTO"
    return container
