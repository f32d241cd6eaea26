"""Where a page has ink, as rectangular pieces with white space between them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from psg.geometry import Box

INK_CONTRAST = 14
PAPER_SHARE = 0.9  # of a page is no lighter than its paper
PIECE_GAP = 3.5  # points of white space that part two pieces
DEEPEST_CUT = 6


def _runs(filled: ArrayLike, gap: float) -> list[tuple[int, int]]:
    at = np.flatnonzero(filled)
    if not at.size:
        return []
    breaks = np.flatnonzero(np.diff(at) > gap)
    return list(zip(at[np.r_[0, breaks + 1]].tolist(), (at[np.r_[breaks, -1]] + 1).tolist(), strict=True))


class Ink:
    def __init__(self, image: Image.Image, page: Box, contrast: int = INK_CONTRAST) -> None:
        grey = np.asarray(image.convert("L"))
        shades = np.bincount(grey[::8, ::8].ravel()).cumsum()
        paper = int(shades.searchsorted(PAPER_SHARE * shades[-1]))
        self.pixels = grey < max(paper, 200) - contrast
        self.across, self.down = image.width / page.width, image.height / page.height

    def _window(self, box: Box) -> tuple[slice, slice]:
        x0, y0, x1, y1 = (max(0.0, edge) for edge in box.scale(self.across, self.down))
        return slice(int(y0), int(np.ceil(y1))), slice(int(x0), int(np.ceil(x1)))

    def erase(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            self.pixels[self._window(box)] = False

    def rules(self, within: Box, thickest: float, span: float = 0.98) -> list[Box]:
        """Thin lines across that share of a box, from the top down."""
        rows, columns = self._window(within)
        runs = _runs(self.pixels[rows, columns].mean(axis=1) > span, 1)
        found = (within._replace(y0=(rows.start + y0) / self.down, y1=(rows.start + y1) / self.down) for y0, y1 in runs)
        return [rule for rule in found if rule.height < thickest]

    def pieces(self, within: Box, depth: int = DEEPEST_CUT, gutter: float = PIECE_GAP) -> list[Box]:
        """Cut the ink inside a box along its white rows and columns. At depth 0, give its hull."""
        rows, columns = self._window(within)
        found: list[Box] = []

        def cut(top: int, left: int, patch: np.ndarray, depth: int) -> None:
            ys = _runs(patch.any(axis=1), PIECE_GAP * self.down)
            xs = _runs(patch.any(axis=0), gutter * self.across)
            if not ys:
                return
            if not depth or len(ys) == len(xs) == 1:
                found.append(Box(left + xs[0][0], top + ys[0][0], left + xs[-1][1], top + ys[-1][1]))
            elif len(ys) > 1:
                for y0, y1 in ys:
                    cut(top + y0, left, patch[y0:y1], depth - 1)
            else:
                for x0, x1 in xs:
                    cut(top, left + x0, patch[:, x0:x1], depth - 1)

        cut(rows.start, columns.start, self.pixels[rows, columns], depth)
        return [box.scale(1 / self.across, 1 / self.down) for box in found]

    def density(self, box: Box) -> float:
        return float(self.pixels[self._window(box)].mean())

    def tight(self, box: Box) -> Box | None:
        return next(iter(self.pieces(box, 0)), None)
