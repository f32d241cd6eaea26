"""A training page as it could also have looked: with other margins and colours, or scanned."""

import random

import cv2
import numpy as np

ZOOM, STRETCH, SHIFT = (0.8, 1.25), 0.08, 0.08
WHITE = (255, 255, 255)
EDGE = 2  # pixels kept between a label and the page's edge


def _placement(starts: np.ndarray, ends: np.ndarray, length: int, zoom: float) -> tuple[float, float]:
    """Scale and offset along one axis, such that no label leaves the page."""
    first, last = (float(starts.min()), float(ends.max())) if len(starts) else (length / 2 - 1, length / 2 + 1)
    scale = min(zoom * random.uniform(1 - STRETCH, 1 + STRETCH), (length - 2 * EDGE) / (last - first))
    offset = length * ((1 - scale) / 2 + random.uniform(-SHIFT, SHIFT))
    return scale, min(max(offset, EDGE - scale * first), length - EDGE - scale * last)


def _reprinted(image: np.ndarray) -> np.ndarray:
    if random.random() < 0.15:
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    elif random.random() < 0.6:
        image = cv2.transform(image, np.eye(3, dtype=np.float32)[random.sample(range(3), 3)])
    # Moving a page blurs it, and pages that are not moved must look no stranger.
    sharpness = random.uniform(-0.4, 1.2)
    image = cv2.addWeighted(image, 1 + sharpness, cv2.GaussianBlur(image, (3, 3), 0), -sharpness, 0)
    paper = random.uniform(215, 255) if random.random() < 0.15 else 255
    return cv2.LUT(image, (paper * np.linspace(0, 1, 256) ** (2 ** random.uniform(-0.6, 0.8))).astype(np.uint8))


def vary(image: np.ndarray, boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Boxes are rows of x0, y0, x1, y1 in pixels."""
    height, width = image.shape[:2]
    if random.random() < 0.85:
        zoom = random.uniform(*ZOOM)
        across, left = _placement(boxes[:, 0], boxes[:, 2], width, zoom)
        down, top = _placement(boxes[:, 1], boxes[:, 3], height, zoom)
        # OpenCV counts from a pixel's centre, and a box from its corner.
        matrix = np.array([[across, 0, left + (across - 1) / 2], [0, down, top + (down - 1) / 2]])
        image = cv2.warpAffine(image, matrix, (width, height), borderValue=WHITE)
        boxes = boxes * [across, down, across, down] + [left, top, left, top]
    return _reprinted(image), boxes
