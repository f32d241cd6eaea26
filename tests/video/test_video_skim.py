"""`psg skim` on generated videos, judged by the files that it writes."""

import io
import json
import socket

import numpy as np
import pymupdf
import pytest
from PIL import Image

av = pytest.importorskip("av")
pytest.importorskip("timm")

from made_videos import ball, pan, pitch, scene_at, slide, slide_with_speaker, write_video  # noqa: E402

from psg.errors import InputError, OutputError, UsageError  # noqa: E402
from psg.skim_file import read_key_frames  # noqa: E402
from psg.video import features  # noqa: E402

THREE_SCENES = [(1, 4), (2, 4), (3, 4)]
LONG_SCENE_AND_REPEATS = [(1, 3.2), (2, 18), (3, 3.4), (1, 3), (4, 3.4), (2, 3)]


@pytest.fixture
def skim(psg_video, tmp_path):
    def run(video, *options):
        psg_video("skim", video, "-o", tmp_path / "out", *options)
        return json.loads((tmp_path / "out" / f"{video.stem}.skim.json").read_bytes()), tmp_path / "out"

    return run


def scenes_shown(findings, script):
    return [scene_at(script, excerpt["key_time"]) for excerpt in findings["excerpts"]]


def slides_on_screen(movie):
    """(seconds, slide) of every frame."""
    known = {seed: np.asarray(slide(seed)(0), float) for seed, _ in THREE_SCENES}
    with av.open(str(movie)) as container:
        frames = [(frame.time, frame.to_ndarray(format="rgb24")) for frame in container.decode(video=0)]
    return [(time, min(known, key=lambda seed: np.abs(known[seed] - pixels).mean())) for time, pixels in frames]


# A pan comes back to another part of its scene, which can pass for a new one.
@pytest.mark.parametrize(("kind", "least"), [(pan, 3), (ball, 4), (slide, 4), (slide_with_speaker, 4)])
def test_cuts_are_found_and_distinct_scenes_are_shown(skim, tmp_path, kind, least):
    findings, out = skim(write_video(tmp_path / "talk.mp4", LONG_SCENE_AND_REPEATS, kind, rate=5), "--share", 0.125)
    starts = np.array([shot["start"] for shot in findings["shots"]])
    for cut in np.cumsum([seconds for _, seconds in LONG_SCENE_AND_REPEATS[:-1]]):
        assert np.abs(starts - cut).min() <= 0.5
    assert len(set(scenes_shown(findings, LONG_SCENE_AND_REPEATS))) >= least
    with av.open(str(out / "talk.skim.mp4")) as movie:
        assert 3.5 < movie.duration / av.time_base <= 0.125 * 34
    [page] = pymupdf.open(out / "talk.storyboard.pdf")
    assert len(page.get_image_info()) == len(read_key_frames(out / "talk.skim.json")) == 4


def test_a_slide_is_not_repeated_even_when_there_is_room(skim, tmp_path):
    findings, _ = skim(write_video(tmp_path / "talk.mp4", THREE_SCENES * 2, slide, rate=2), "--share", 1)
    assert sorted(scenes_shown(findings, THREE_SCENES * 2)) == [1, 2, 3]


@pytest.mark.parametrize(("suffix", "sound_from"), [(".mp4", 0), (".mkv", 0.7), (".ts", 0.7)])
def test_sound_stays_in_step_with_the_pictures(skim, tmp_path, suffix, sound_from):
    _, out = skim(write_video(tmp_path / f"talk{suffix}", THREE_SCENES, slide, sound_from=sound_from), "--share", 0.4)
    with av.open(str(out / "talk.skim.mp4")) as movie:
        assert movie.duration / av.time_base <= 0.4 * 12
        sound = np.concatenate([block.to_ndarray()[0] for block in movie.decode(audio=0)])
    frames = slides_on_screen(out / "talk.skim.mp4")
    assert [seed for _, seed in frames] == sorted([1, 2, 3] * (len(frames) // 3))
    for time, seed in frames:
        heard = sound[round(time * 48_000) :][:4800]
        if time < sound_from:
            assert time > sound_from - 0.3 or np.abs(heard).max() < 0.01
        else:
            assert 10 * np.abs(np.fft.rfft(heard)).argmax() == pitch(seed)


def test_a_variable_rate_keeps_its_times(skim, tmp_path):
    # As a screen recorder writes: a frame only when something changes.
    times = [0, 0.1, 0.2, 4, 8, 8.1, 11.8, 11.9]
    findings, out = skim(write_video(tmp_path / "talk.mkv", THREE_SCENES, slide, times=times), "--share", 0.4)
    assert [shot["start"] for shot in findings["shots"]] == [0, 4, 8]
    frames = slides_on_screen(out / "talk.skim.mp4")
    assert [seed for _, seed in frames] == sorted([1, 2, 3] * (len(frames) // 3))
    assert frames[-1][0] > 4


@pytest.mark.parametrize(("size", "rotation"), [((90, 160), 0), ((160, 90), 90), ((160, 90), -90)])
def test_a_portrait_video_stays_upright(skim, tmp_path, size, rotation):
    _, out = skim(write_video(tmp_path / "phone.mp4", [(1, 8)], slide, size=size, rotation=rotation))
    picture = np.asarray(Image.open(io.BytesIO(read_key_frames(out / "phone.skim.json")[0].jpeg)))
    assert picture.shape == (160, 90, 3)
    title_bar = {0: picture[0], 90: picture[:, 0], -90: picture[:, -1]}[rotation]
    assert title_bar[:, 0].mean() < 40
    with av.open(str(out / "phone.skim.mp4")) as movie:
        frame = next(movie.decode(video=0))
        assert ((frame.width, frame.height), frame.rotation) == (size, rotation)


def test_a_silent_one_shot_video_gives_one_silent_excerpt(skim, tmp_path):
    findings, out = skim(write_video(tmp_path / "still.mp4", [(1, 10)], slide))
    assert len(findings["shots"]) == len(findings["excerpts"]) == 1
    with av.open(str(out / "still.skim.mp4")) as movie:
        assert not movie.streams.audio
        assert 1.3 < movie.duration / av.time_base <= 1.5


def test_a_black_screen_is_not_a_key_shot(skim, tmp_path):
    def black_then_slides(seed):
        return slide(seed) if seed > 1 else lambda seconds: Image.new("RGB", (320, 180))

    findings, _ = skim(write_video(tmp_path / "talk.mp4", THREE_SCENES, black_then_slides, rate=2), "--share", 0.5)
    assert scenes_shown(findings, THREE_SCENES) == [2, 3]


def test_a_cut_off_video_is_skimmed_as_far_as_it_goes(psg_video, tmp_path):
    video = write_video(tmp_path / "cut.mp4", THREE_SCENES * 2, slide, options={"movflags": "faststart"})
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert " of 0:24" in psg_video("skim", video, "-o", tmp_path).err
    assert 8 < json.loads((tmp_path / "cut.skim.json").read_bytes())["source"]["seconds"] < 16


def cut_before_index(path):
    path.write_bytes(write_video(path, [(1, 2)], slide).read_bytes()[:2000])


def sound_only(path):
    with av.open(str(path), "w") as output:
        stream = output.add_stream("aac", 8000, layout="mono")
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), format="fltp", layout="mono")
        silence.sample_rate = 8000
        output.mux(stream.encode(silence) + stream.encode())


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "Is a directory"),
        (lambda path: path.write_bytes(b""), "not a video"),
        (lambda path: path.write_text("<html>Not found</html>"), "not a video"),
        (cut_before_index, "cut off"),
        (sound_only, "no pictures"),
        (lambda path: write_video(path, [(1, 0.1)], slide), "too short"),
        (lambda path: write_video(path, [(1, 0.8)], slide), "raise --share"),
    ],
)
def test_bad_input_gets_a_reason_and_leaves_no_file(skim, tmp_path, make, reason):
    make(tmp_path / "bad.mp4")
    with pytest.raises(InputError, match=rf"bad\.mp4: .*{reason}"):
        skim(tmp_path / "bad.mp4")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("share", ["0", "1.5", "nan"])
def test_the_share_must_be_a_share(psg_video, share):
    with pytest.raises(UsageError, match="--share"):
        psg_video("skim", "talk.mp4", "--share", share)


def test_only_an_untouched_skim_is_replaced(skim, tmp_path):
    video = write_video(tmp_path / "talk.mp4", [(1, 8)], slide, rate=2)
    first, out = skim(video)
    assert skim(video)[0] == first
    (out / "talk.skim.mp4").write_bytes(b"my own edit")
    with pytest.raises(OutputError):
        skim(video)
    assert (out / "talk.skim.mp4").read_bytes() == b"my own edit"


def test_once_downloaded_the_backbone_needs_no_network(skim, tmp_path, monkeypatch):
    video = write_video(tmp_path / "talk.mp4", [(1, 8)], slide, rate=2)
    skim(video)
    features._backbone.cache_clear()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("opened a socket"))
    assert skim(video)[0]["excerpts"]
