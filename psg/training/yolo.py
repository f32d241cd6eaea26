"""Ultralytics' trainer, with safetensors checkpoints in place of pickles. The only importer of ultralytics.

Import it only through psg.training.train, which first keeps Ultralytics offline and away from the user's settings.
"""

import io
import warnings
from collections.abc import Iterable
from copy import deepcopy
from itertools import islice
from pathlib import Path
from typing import Any, cast

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.nn.tasks import DetectionModel

from psg.errors import InputError
from psg.outputs import atomically
from psg.page import KINDS
from psg.training.variation import vary

CALIBRATION_BATCHES = 60
NETWORK = Path(__file__).with_name("network.yaml")
# Every page is staged at one shape, so rect keeps shuffling on.
RECIPE = {
    "rect": True, "optimizer": "AdamW", "lrf": 1.0, "warmup_epochs": 0.3, "warmup_bias_lr": 0, "momentum": 0.9,
    "weight_decay": 0.05, "cls": 1.0, "close_mosaic": 0, "amp": False, "val": False, "plots": False,
    "pretrained": False, "deterministic": False, "exist_ok": True,
}  # fmt: skip


def _varied(labels: dict[str, Any]) -> dict[str, Any]:
    """In place of Ultralytics' flips, mosaics and grey borders, none of which a page ever has."""
    height, width = labels["img"].shape[:2]
    boxes = labels["instances"]
    boxes.convert_bbox("xyxy")
    boxes.denormalize(width, height)
    labels["img"], boxes.bboxes[:] = vary(labels["img"], boxes.bboxes)
    return labels


def _network(weights: Path | None) -> DetectionModel:
    model = DetectionModel(str(NETWORK), nc=len(KINDS), verbose=False)
    if weights:
        try:
            model.load_state_dict(safetensors.torch.load_file(weights))
        except (OSError, SafetensorError, RuntimeError) as error:
            raise InputError(f"{weights}: does not hold weights of psg's network") from error
    return model


def _part(tensors: dict[str, torch.Tensor], prefix: str) -> dict[str, torch.Tensor]:
    return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}


class Trainer(DetectionTrainer):
    ema: Any
    optimizer: Any
    train_loader: Any

    def __init__(self, staged: Path, start: Path | None, checkpoint: Path, run: str, settings: dict[str, Any]) -> None:
        """`run` names the data and settings; a checkpoint of another run is not resumed."""
        self.staged, self.start, self.checkpoint, self.run = staged, start, checkpoint, run
        super().__init__(overrides=RECIPE | settings | {"model": str(NETWORK), "project": str(staged / "run")})

    def optimizer_step(self) -> None:
        """The rate falls to nothing step by step. Ultralytics lowers it by epochs, so a short run would end noisy."""
        left = 1 - self.ema.updates / (self.epochs * len(self.train_loader))
        for group in self.optimizer.param_groups:
            group["lr"] = min(group["lr"], group["initial_lr"] * max(0.0, left))
        super().optimizer_step()

    def get_dataset(self) -> dict[str, Any]:
        images = str(self.staged / "images")
        first = str(min((self.staged / "images").iterdir()))
        (self.staged / "val.txt").write_text(first)
        val = str(self.staged / "val.txt")
        return {"train": images, "val": val, "nc": len(KINDS), "names": dict(enumerate(KINDS)), "channels": 3}

    def build_dataset(self, *args: Any, **options: Any) -> Any:
        dataset: Any = super().build_dataset(*args, **options)
        dataset.transforms.transforms[:-1] = [_varied]  # the last step makes tensors
        return dataset

    def get_model(self, *args: Any, **options: Any) -> DetectionModel:
        return _network(self.start).to(memory_format=torch.channels_last)

    def validate(self) -> tuple[dict[str, float], float]:
        """psg scores the exported model instead, as users will run it."""
        return {}, float(self.epoch)

    def final_eval(self) -> None:
        """It would load a pickled checkpoint."""

    def _parts(self) -> dict[str, Any]:
        return {"model/": self.model, "ema/": self.ema.ema}

    def save_model(self) -> bool:
        tensors = {prefix + k: v for prefix, part in self._parts().items() for k, v in part.state_dict().items()}
        for index, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in moments.items()}
        state = {"run": self.run, "epoch": str(self.epoch), "updates": str(self.ema.updates)}
        with atomically(self.checkpoint) as partial:
            partial.write_bytes(safetensors.torch.save({k: v.cpu().contiguous() for k, v in tensors.items()}, state))
        return True

    def resume_training(self, _: object) -> None:
        if not self.checkpoint.is_file():
            return
        with safe_open(self.checkpoint, "pt") as saved:
            state = saved.metadata() or {}
        # With every epoch done, the last one is run again: Ultralytics cannot start at the end.
        if state.get("run") == self.run:
            tensors = safetensors.torch.load_file(self.checkpoint)
            for prefix, part in self._parts().items():
                part.load_state_dict(_part(tensors, prefix))
            indexes = {int(name.split("/")[0]) for name in _part(tensors, "optimizer/")}
            moments = {index: _part(tensors, f"optimizer/{index}/") for index in indexes}
            self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
            self.ema.updates = int(state["updates"])
            self.start_epoch = min(int(state["epoch"]) + 1, self.epochs - 1)


class _Predictions(torch.nn.Module):
    """Bytes in, as an image holds them; one row of centre, size and class scores per anchor out."""

    def __init__(self, model: DetectionModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, page: torch.Tensor) -> torch.Tensor:
        return self.model(page.permute(2, 0, 1)[None].float() / 255)[0][0].T


def calibrate(model: DetectionModel, batches: Iterable[torch.Tensor]) -> None:
    """Measure the batch norms' statistics anew.

    A page is nearly all white, so each step shifts the first layer's mean by more than its spread. The running
    statistics lag behind, and a model that trained well then finds nothing.
    """
    torch.optim.swa_utils.update_bn(batches, model)


def export(model: DetectionModel, size: tuple[int, int]) -> tuple[bytes, bytes]:
    """The ONNX model, and the safetensors copy that fine-tuning starts from."""
    model = deepcopy(model).cpu().float().to(memory_format=torch.contiguous_format).eval()
    halves = {name: value.half() if value.is_floating_point() else value for name, value in model.state_dict().items()}
    onnx = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        page = torch.zeros(size[1], size[0], 3, dtype=torch.uint8)
        network = _Predictions(model.fuse(verbose=False)).eval()
        torch.onnx.export(network, (page,), cast(Any, onnx), input_names=["page"], opset_version=17, dynamo=False)
    return onnx.getvalue(), safetensors.torch.save(halves)


def fit(trainer: Trainer, size: tuple[int, int], threads: int) -> tuple[bytes, bytes]:
    torch.set_num_threads(threads)
    trainer.train()
    model = trainer.ema.ema
    calibrate(
        model, (trainer.preprocess_batch(batch)["img"] for batch in islice(trainer.train_loader, CALIBRATION_BATCHES))
    )
    return export(model, size)
