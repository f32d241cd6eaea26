"""The YOLO detector, run with ONNX Runtime on one core."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from psg.errors import UsageError
from psg.geometry import Box
from psg.model_files import CARD, MODEL, weights_folder
from psg.page import Region

MOST_CANDIDATES = 300
SAME_BOX = 0.7


def _ious(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    shared = (np.minimum(box[2:], boxes[:, 2:]) - np.maximum(box[:2], boxes[:, :2])).clip(0).prod(axis=1)
    return shared / ((box[2:] - box[:2]).prod() + (boxes[:, 2:] - boxes[:, :2]).prod(axis=1) - shared + 1e-9)


class Detector:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        try:
            self.card = json.loads((folder / CARD).read_bytes())
            self.size: tuple[int, int] = (self.card["input_size"][0], self.card["input_size"][1])
            self.session = onnxruntime.InferenceSession(folder / MODEL, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise UsageError(f"{folder} does not hold a detector that psg can load: {error}") from error

    def detect(self, image: Image.Image, width: float = 1, height: float = 1) -> list[Region]:
        """Regions of an image of self.size pixels, on a page of the given size, surest first."""
        rows = self.session.run(None, {"page": np.asarray(image)})[0]
        thresholds = self.card["thresholds"]
        page = Box(0, 0, width, height)
        regions = []
        for column, kind in enumerate(self.card["classes"], 4):
            found = rows[rows[:, column] >= thresholds["confidence"]]
            found = found[np.argsort(-found[:, column])[:MOST_CANDIDATES]]
            boxes = np.hstack([found[:, :2] - found[:, 2:4] / 2, found[:, :2] + found[:, 2:4] / 2])
            scores = found[:, column]
            while len(boxes):
                ious = _ious(boxes[0], boxes)
                ious[0] = 1
                # Anchors that agree vote on the edges, which is steadier than the best one alone.
                box = Box(*np.average(boxes, axis=0, weights=scores**2 * (ious >= SAME_BOX)).tolist())
                box = box.scale(width / self.size[0], height / self.size[1]).clip(page)
                regions += [Region(kind, box, float(scores[0]))] if box.area else []
                boxes, scores = boxes[ious < thresholds["overlap"]], scores[ious < thresholds["overlap"]]
        return sorted(regions, key=lambda region: -region.confidence)


@cache
def load_detector(folder: Path | None = None) -> Detector:
    return Detector(weights_folder(folder))
