"""Acts, launched clips, the rack and titles in the real program."""

import shutil

import numpy
import pytest
from clips import frames_of, numbered_clip, numbers_in, render
from PIL import Image
from rigs import flat_picture, near, run, wait_for

RED, GREEN, BLUE, WHITE, CYAN = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 255, 255)
NIGHT = """version: 1
playlists:
  warm: [warm]
  peak: {items: [peak, {file: peak/count.mov, clip_in: 0.5, clip_out: 0.75, clip_mode: clear}]}
titles:
  DJ Zoë: {text: DJ Zoë, style: fly-through}
  sponsor: {image: logo.png, style: lower-third}
acts: {doors: warm, Main act: {playlist: peak}}
layers:
  - {name: a, playlist: act, shape: none}
  - {name: logo, image: logo.png, shape: none, overlay: true, scale: 0.1, anchor: bottom_right}
"""


@pytest.fixture
def night(tmp_path):
    folder = tmp_path / "night"
    for file, color in (("warm/1.png", "red"), ("peak/1.png", "lime"), ("peak/2.png", "blue"), ("logo.png", "white")):
        flat_picture(folder / file, color)
    numbered_clip(folder / "peak/count.mov", "-c:v prores")
    (folder / "set.yaml").write_text(NIGHT)
    return folder / "set.yaml"


def still(file, *settings, size="160x90", time=0):
    options = [word for setting in settings for word in ("--set", setting)]
    render(file, "--size", size, "--time", time, "--out", file.parent.parent / "out.png", *options)
    return numpy.asarray(Image.open(file.parent.parent / "out.png").convert("RGB")).astype(int)


def test_a_night_is_played_over_osc_and_its_take_ends_on_the_same_picture(night, desktop, play, tmp_path):
    player = play(night, "--record", tmp_path / "night.take")
    desktop.wait_for_color(RED)
    player.send("/rack/invert/latch", 1)
    desktop.wait_for_color(CYAN)
    assert near(desktop.grab().getpixel((605, 445)), WHITE), "the rack lies under the logo"
    player.send("/rack/invert/latch", 0)
    player.send("/clip/full", "peak/2.png")
    desktop.wait_for_color(BLUE)
    player.send("/act/start", "main act")
    player.wait_until("/act/current", 2)
    player.send("/clip/stop")
    desktop.wait_for_color(GREEN)

    shutil.rmtree(night.parent / "warm")
    player.send("/clip/launch", 2)
    desktop.wait_for_color(BLUE)
    player.send("/title/DJ_Zoë/show")
    wait_for(lambda: max(desktop.grab().getpixel((20, 20))) < 40, "the wall round the name")
    player.send("/title/hide")
    desktop.wait_for_color(BLUE, at=(20, 20))
    player.send("/logo/on", 0)
    desktop.wait_for_color(BLUE, at=(605, 445))
    player.wait_frames(60)
    player.end()

    run("render", "--take", tmp_path / "night.take", "--size", "64x48", "--fps", "5", "--out", tmp_path / "take.mov")
    assert near(frames_of(tmp_path / "take.mov", 64, 48)[-1][44, 60], BLUE, 8)


def test_a_full_screen_clip_plays_its_own_part_and_clears_also_from_a_pack(night, tmp_path):
    assert run("pack", night, tmp_path / "pack").returncode == 0
    shutil.rmtree(night.parent)
    render(tmp_path / "pack/set.yaml", "--size", "80x48", "--fps", "10", "--duration", "0.7", "--out",
           tmp_path / "out.mov", "--set", "/clip/full=count.mov", "--set", "/logo/on=false")
    frames = frames_of(tmp_path / "out.mov", 80, 48)
    assert numbers_in(frames[:5]) == [10, 11, 12, 13, 14]
    assert near(frames[6][24, 40], RED, 8)


def test_each_effect_of_the_rack_changes_the_picture_and_the_strobe_is_on_the_beat(night):
    noise = numpy.random.default_rng(1).integers(0, 200, (18, 32, 3), dtype=numpy.uint8)
    Image.fromarray(noise).save(night.parent / "warm/1.png")
    plain = still(night, time=0.5)
    for effect in ("strobe", "flash", "invert", "mirror", "pixelate", "split", "zoom", "echo"):
        assert numpy.abs(still(night, f"/rack/{effect}/mix=1", time=0.5) - plain).mean() > 2, effect
    for beat, is_lit in ((8.05, True), (8.3, False), (8.55, True)):
        picture = still(night, "/rack/strobe/hold=1", "/tempo/bpm=100", time=beat * 0.6)
        assert (picture[:60].mean() > 50) == is_lit, beat


@pytest.mark.parametrize("style", ["plain", "outline", "lower-third", "burn", "fly-through"])
def test_a_long_name_fits_an_upright_canvas_and_stands_out_from_white_and_from_black(night, style):
    for ground in ("white", "black"):
        flat_picture(night.parent / "warm/1.png", ground)
        picture = still(night, "/logo/on=false", f"/title/style={style}", "/title/text=Þórunn Åström b2b Дмитрий",
                        size="270x480").mean(axis=2)
        edges = numpy.flatnonzero((numpy.abs(numpy.diff(picture, axis=1)) > 50).any(axis=0))
        assert 3 < edges[0] and edges[-1] < 266 and edges[-1] - edges[0] > 130, ground
