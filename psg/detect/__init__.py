"""Page image in, regions out. The only importer of onnxruntime."""

from psg.detect.detector import Detector, load_detector

__all__ = ["Detector", "load_detector"]
