"""NAME.skim.json: what `psg skim` found in a video, readable without the video or the [video] extra."""

import base64
import io
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from psg.errors import InputError
from psg.outputs import json_bytes

SCHEMA = 1


@dataclass(frozen=True)
class KeyFrame:
    seconds: float
    jpeg: bytes


def clock_time(seconds: float) -> str:
    """As a player shows it: 2:05, or 1:02:05."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def skim_json(findings: Mapping[str, object], key_frames: Sequence[KeyFrame]) -> bytes:
    frames = [{"seconds": frame.seconds, "jpeg": base64.b64encode(frame.jpeg).decode()} for frame in key_frames]
    return json_bytes({"schema": SCHEMA, **findings, "key_frames": frames})


def read_key_frames(path: Path) -> tuple[KeyFrame, ...]:
    """The key frames in playing order; there is at least one, and each is a JPEG that decodes."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    try:
        skim = json.loads(content)
        if skim["schema"] != SCHEMA:
            raise InputError(f"{path}: this psg reads skim files of schema {SCHEMA} only")
        key_frames = [_key_frame(entry) for entry in skim["key_frames"]]
    except (ValueError, TypeError, KeyError, OSError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{path}: not a skim file as `psg skim` writes it") from error
    except Image.DecompressionBombError as error:
        raise InputError(f"{path}: a key frame is too large") from error
    if not key_frames:
        raise InputError(f"{path}: has no key frames")
    return tuple(sorted(key_frames, key=lambda frame: frame.seconds))


def _key_frame(entry: Mapping[str, str]) -> KeyFrame:
    seconds, jpeg = float(entry["seconds"]), base64.b64decode(entry["jpeg"], validate=True)
    if not 0 <= seconds < math.inf:
        raise ValueError("not a time")
    Image.open(io.BytesIO(jpeg), formats=["JPEG"]).load()
    return KeyFrame(seconds, jpeg)
