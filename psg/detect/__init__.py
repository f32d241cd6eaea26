"""Page image in, regions out. The only importer of onnxruntime."""

import os

from psg.detect.detector import Detector, load_detector

__all__ = ["Detector", "load_detector"]

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported, which is later
