"""The detector in 8-bit integers, which takes a third less time."""

import logging
import re
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

# These stay in floating point: the first layer, the attention, and what turns features into boxes.
EXACT = re.compile(r"model\.0/|model\.8/|model\.16/(cv\d\.\d/cv\d\.\d\.2/|[A-Z])")


class _Pages(quantization.CalibrationDataReader):
    def __init__(self, pages: Iterable[np.ndarray]) -> None:
        self.inputs = ({"page": page} for page in pages)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self.inputs, None)


def quantized(model: bytes, pages: Iterable[np.ndarray]) -> bytes:
    """`pages` show what values each layer meets."""
    graph = onnx.load_from_string(model)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        logging.disable(logging.WARNING)  # its advice is for those who convert models by hand
        stack.callback(logging.disable, logging.NOTSET)
        quantization.quantize_static(
            graph,
            path := Path(scratch) / "model.onnx",
            _Pages(pages),
            op_types_to_quantize=["Conv", "Relu", "Add", "Concat", "MaxPool", "Resize"],
            nodes_to_exclude=[node.name for node in graph.graph.node if EXACT.search(node.name)],
            per_channel=True,
            reduce_range=True,  # 8-bit weights overflow on processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
        )
        return path.read_bytes()
