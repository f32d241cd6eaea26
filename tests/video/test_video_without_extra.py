"""What the plain install does: read skim files, draw storyboards, and say how to get the rest."""

import base64
import io
import json
import subprocess
import sys

import pymupdf
import pytest
from PIL import Image

from psg.compose.storyboard import storyboard_pdf
from psg.errors import InputError, PsgError
from psg.skim_file import KeyFrame, clock_time, read_key_frames, skim_json


def picture(size=(64, 36), shade=0, file_format="JPEG"):
    file = io.BytesIO()
    Image.new("RGB", size, (shade, 90, 200)).save(file, file_format)
    return file.getvalue()


def skim_with(seconds=1, jpeg=None):
    frame = {"seconds": seconds, "jpeg": base64.b64encode(jpeg or picture()).decode()}
    return json.dumps({"schema": 1, "key_frames": [frame]})


def test_key_frames_come_back_in_playing_order(tmp_path):
    late, early = KeyFrame(61.5, picture()), KeyFrame(2.0, picture(shade=200))
    (tmp_path / "talk.skim.json").write_bytes(skim_json({}, [late, early]))
    assert read_key_frames(tmp_path / "talk.skim.json") == (early, late)


BAD_SKIMS = {
    "empty": "",
    "list": "[]",
    "other file": '{"schema": 1, "title": "A summary"}',
    "later schema": '{"schema": 2, "key_frames": []}',
    "no frames": '{"schema": 1, "key_frames": []}',
    "negative time": skim_with(seconds=-1),
    "no time": skim_with(seconds=float("nan")),
    "png": skim_with(jpeg=picture(file_format="PNG")),
    "cut-off jpeg": skim_with(jpeg=picture()[:-30]),
}


@pytest.mark.parametrize("name", [*BAD_SKIMS, "absent"])
def test_a_bad_skim_file_is_named_in_the_error(tmp_path, name):
    path = tmp_path / "talk.skim.json"
    if name in BAD_SKIMS:
        path.write_text(BAD_SKIMS[name])
    with pytest.raises(InputError, match=r"talk\.skim\.json"):
        read_key_frames(path)


def test_clock_time():
    assert [clock_time(seconds) for seconds in (0, 125.9, 3725)] == ["0:00", "2:05", "1:02:05"]


@pytest.mark.parametrize(("count", "size"), [(1, (64, 36)), (7, (36, 64)), (30, (64, 36)), (30, (128, 16))])
def test_a_storyboard_is_one_page_that_holds_every_frame(count, size):
    frames = [KeyFrame(61 * index, picture(size, 8 * index)) for index in range(count)]
    [page] = pymupdf.open(stream=storyboard_pdf("Доклад <b>講演 " + "long " * 60, "byline", frames))
    boxes = [pymupdf.Rect(image["bbox"]) for image in page.get_image_info()]
    assert len(boxes) == count
    assert all(box in page.rect for box in boxes)
    assert not any(box.intersects(other) for index, box in enumerate(boxes) for other in boxes[:index])
    assert boxes[0].width / boxes[0].height == pytest.approx(size[0] / size[1], rel=0.01)
    assert "Доклад <b>講演" in page.get_text()
    assert all(clock_time(frame.seconds) in page.get_text() for frame in frames)


@pytest.mark.parametrize("command", ["skim", "skim-train", "skim-evaluate"])
def test_without_the_extra_a_command_says_how_to_install_it(psg_video, monkeypatch, command):
    for module in ("skim", "datasets", "decode"):
        monkeypatch.delitem(sys.modules, f"psg.video.{module}", raising=False)
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(PsgError, match=r'pip install "\.\[video\]"'):
        psg_video(command, "talk.mp4")


def test_the_commands_and_the_skim_file_import_nothing_heavy():
    code = "import sys, psg.cli.video, psg.skim_file; print(sorted({'torch', 'av', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
