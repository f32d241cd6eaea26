"""A video as numbers: two samples a second, each a ResNet-18 vector and a thumbnail."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import timm
import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray
from PIL import Image

from psg.errors import InputError, PsgError
from psg.video.decode import VideoReader

BACKBONE = "resnet18.a1_in1k"
FEATURE_SIZE = 512
SAMPLE_RATE = 2  # a second
PICTURE_SIZE = (160, 96)  # 0.3 of the work at 224 x 224
THUMBNAIL_SIZE = (64, 36)
PIXEL_NOISE = 8  # of 255: what compression alone does to a thumbnail's pixel
LONGEST_HOURS = 6  # also ends a file whose timestamps leap
BATCH = 16


@dataclass(frozen=True)
class Samples:
    features: NDArray[np.float32]  # (samples, FEATURE_SIZE), of length 1
    thumbnails: NDArray[np.uint8]  # (samples, pixels, RGB)
    seconds: float


def sample_video(video: VideoReader, report: Callable[[int, int], None] = lambda done, total: None) -> Samples:
    """`report` hears the seconds read and the seconds that the file claims to have."""
    thumbnails: list[NDArray[np.uint8]] = []
    described: list[NDArray[np.float32]] = []
    waiting: list[NDArray[np.uint8]] = []
    rows: list[int] = []
    last_described = None
    for frame in video.frames(0, SAMPLE_RATE):
        if len(rows) > LONGEST_HOURS * 3600 * SAMPLE_RATE:
            raise InputError(f"{video.path}: longer than {LONGEST_HOURS} hours")
        report(len(rows) // SAMPLE_RATE, math.ceil(max(video.stated_seconds, (len(rows) + 1) / SAMPLE_RATE)))
        picture = video.picture(frame, PICTURE_SIZE)
        thumbnail = np.asarray(Image.fromarray(picture).resize(THUMBNAIL_SIZE, Image.Resampling.BOX)).reshape(-1, 3)
        thumbnails.append(thumbnail)
        # A slide that stands still goes through the network once.
        if last_described is None or changed_pixels(thumbnail, last_described).any():
            waiting.append(picture)
            last_described = thumbnail
        rows.append(len(described) + len(waiting) - 1)
        if len(waiting) == BATCH:
            described.extend(_describe(waiting))
            waiting.clear()
    if len(rows) < 2:
        raise InputError(f"{video.path}: too short to skim")
    if waiting:
        described.extend(_describe(waiting))
    return Samples(np.stack(described)[rows], np.stack(thumbnails), video.decoded_seconds)


def changed_pixels(one: NDArray[np.uint8], other: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Which pixels differ by more than noise in any colour. Stacks of thumbnails broadcast."""
    differs = np.maximum(one, other) - np.minimum(one, other) > PIXEL_NOISE
    return differs[..., 0] | differs[..., 1] | differs[..., 2]


@torch.inference_mode()
def _describe(pictures: list[NDArray[np.uint8]]) -> NDArray[np.float32]:
    mean, deviation = torch.tensor([timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD])
    batch = (torch.from_numpy(np.stack(pictures)) / 255 - mean) / deviation
    return torch.nn.functional.normalize(_backbone()(batch.permute(0, 3, 1, 2))).numpy()


@functools.cache
def _backbone() -> torch.nn.Module:
    # Left to itself, timm would ask the hub for a newer version on every run.
    source = (f"timm/{BACKBONE}", "model.safetensors")
    file = try_to_load_from_cache(*source)
    if not isinstance(file, str):
        try:
            file = hf_hub_download(*source)
        except OSError as error:
            raise PsgError(f"cannot download {source[0]} from Hugging Face; the first skim needs a network") from error
    return timm.create_model(BACKBONE, pretrained=True, pretrained_cfg_overlay={"file": file}, num_classes=0).eval()
