"""A folder as a show: played, written out as a set, and rendered to music."""

import shutil
import subprocess
import wave
from pathlib import Path

import numpy
import pytest

from clips import ffmpeg, frames_of
from rigs import flat_picture, run, stop, wait_for

PICTURES = Path(__file__).parents[2] / "sets/pictures"
NO_INPUT, SILENCE, DROP = 0, 1, 4


@pytest.fixture
def photos(tmp_path):
    return Path(shutil.copytree(PICTURES / "nebulae", tmp_path / "my photos"))


def test_the_autopilot_listens_after_one_click_and_not_before(jack, with_panel, photos):
    player, hand = with_panel(photos, "--window", "160x90")
    hand.look("folder")
    assert not any(port.endswith(":left") for port in jack.ports())
    assert player.get("/autopilot/hears") == NO_INPUT

    hand.click("Follow the music")
    player.wait_until("/autopilot/hears", SILENCE)
    assert any(port.endswith(":left") for port in jack.ports())
    hand.slide("/macro/2", 0.5, 0.9)
    player.wait_until("/autopilot/waiting", 1)
    hand.look("folder-waiting")
    hand.click("Carry on")
    player.wait_until("/autopilot/waiting", 0)


def test_the_panel_shows_what_is_heard(jack, with_panel, photos):
    metronome = subprocess.Popen(["jack_metro", "-b", "128", "-f", "60"], stdout=subprocess.DEVNULL)
    try:
        player, hand = with_panel(photos, "--window", "160x90", "--audio-input", "metro")
        hand.click("Follow the music")
        player.wait_until("/tempo/bpm", 128, 0.5)
        # A metronome has no bars.
        hand.box("sureness: bar unsure")
        hand.box("beat and bar")
        assert "passage: beat" in hand.widgets() or "passage: drop" in hand.widgets()
        hand.look("hearing")
    finally:
        stop(metronome)


def test_a_drop_through_jack_brings_a_strong_look(jack, play, photos):
    # Debian 13 has renamed the program.
    thru = shutil.which("jack_thru") or "jack_thru_client"
    # One input stays throughout, since the autopilot starts afresh with a new one. The kick is patched into it.
    programs = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                for command in ([thru, "mixer"], ["jack_metro", "-b", "128", "-f", "60"])]
    try:
        player = play(photos, "--window", "160x90", "--audio-input", "mixer")
        player.wait_until("/autopilot/hears", SILENCE)
        since = player.get("/tempo/beat")
        wait_for(lambda: player.get("/tempo/beat") > since + 3, "the silence to last")
        calm = ("hero", "mist", "lake", "lanterns", "planet", "ridges", "eclipse")
        wait_for(lambda: player.get("/master/look") in calm, "a calm look")
        subprocess.run(["jack_connect", "metro:128_bpm", "mixer:input_1"], check=True)
        player.wait_until("/autopilot/hears", DROP)
        assert player.get("/master/look") in ("drop", "shatter", "warp", "neon", "lasers", "storm", "helix")
    finally:
        for program in programs:
            stop(program)


def test_a_look_is_added_to_a_set_from_the_panel(desktop, with_panel, gig):
    player, hand = with_panel(gig)
    hand.click("Add a look")
    hand.look("looks")
    hand.click("look hero")
    wait_for(lambda: player.get("/master/look") == "hero", "the look")
    hand.slide("/macro/6", 0.5, 1.2)
    player.wait_until("/layer/hero/scale", 1.3)
    hand.look("look-added")


def test_new_writes_a_short_set_that_draws_as_the_folder_does(photos, tmp_path):
    def picture(source):
        done = run("render", source, "--size", "96x54", "--time", 20, "--out", tmp_path / "frame.png")
        assert (done.returncode, done.stderr) == (0, "")
        return (tmp_path / "frame.png").read_bytes()

    of_folder = picture(photos)
    assert run("new", photos).returncode == 0
    assert len((photos / "set.yaml").read_text().splitlines()) < 50
    assert picture(photos / "set.yaml") == of_folder


def test_a_packed_demo_brings_its_own_looks(tmp_path):
    assert run("pack", "demo", tmp_path / "stick").returncode == 0
    packed, = (tmp_path / "stick").glob("*.yaml")
    assert "demo-looks" not in packed.read_text()
    frames = []
    for source in ("demo", packed):
        done = run("render", source, "--size", "96x54", "--time", 3, "--out", tmp_path / "frame.png")
        assert (done.returncode, done.stderr) == (0, "")
        frames.append((tmp_path / "frame.png").read_bytes())
    assert frames[0] == frames[1]


def test_a_folder_and_a_song_make_a_music_video_that_cuts_on_the_drop(tmp_path):
    beat, rate = 60 / 128, 20
    drop = 32 * beat
    time = numpy.arange(17 * 48000) / 48000
    since = time % beat
    kicks = numpy.sin(2 * numpy.pi * 55 * since) * numpy.exp(-14 * since) * ((time < 12 * beat) | (time >= drop))
    chord = numpy.sin(2 * numpy.pi * 330 * time) + numpy.sin(2 * numpy.pi * 415 * time)
    with wave.open(str(tmp_path / "song.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes(((0.7 * kicks + 0.06 * chord) * 32000).astype("<i2").tobytes())
    ffmpeg("-i", tmp_path / "song.wav", tmp_path / "song.flac")
    flat_picture(tmp_path / "media/still.png", "orange")
    ffmpeg("-f lavfi -i color=orange:size=64x36:duration=1", tmp_path / "media/clip.mp4")

    done = run("render", tmp_path / "media", "--audio", tmp_path / "song.flac", "--size", "64x36", "--fps", rate,
               "--out", tmp_path / "clip.mp4")
    assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    frames = frames_of(tmp_path / "clip.mp4", 64, 36).astype(int)
    assert len(frames) == 17 * rate
    changes = numpy.abs(numpy.diff(frames, axis=0)).mean(axis=(1, 2, 3))
    assert abs((changes.argmax() + 1) / rate - drop) <= 2 / rate


def test_a_written_tempo_of_120_outranks_the_song_also_in_a_pack(tmp_path):
    ffmpeg("-f lavfi -i aevalsrc=sin(345*t)*exp(-14*mod(t\\,60/141)):d=12", tmp_path / "song.wav")
    flat_picture(tmp_path / "a.png", "orange")
    text = """version: 1
autopilot: {listen: true}
layers: [{name: a, image: a.png, scale: 0.3}]
modulators: {m: {shape: saw, unit: bars, depth: 1, to: /layer/a/x}}
"""
    (tmp_path / "free.yaml").write_text(text)
    (tmp_path / "fixed.yaml").write_text(text + "tempo: {bpm: 120}\n")
    assert run("pack", "fixed.yaml", "stick", cwd=tmp_path).returncode == 0

    def frame(*source):
        done = run("render", *source, "--audio", "song.wav", "--time", 11, "--size", "64x36", "--out", "frame.png",
                   cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return (tmp_path / "frame.png").read_bytes()

    at_120 = frame("free.yaml", "--set", "/tempo/bpm=120")
    assert frame("fixed.yaml") == frame("stick/fixed.yaml") == at_120 != frame("free.yaml")


def test_a_still_late_in_the_autopilots_show_is_the_frame_of_its_clip(photos, tmp_path):
    options = ("--size", "64x36", "--fps", 1)
    for name, start, length in (("all.mov", 0, 101), ("end.mov", 100, 1)):
        assert run("render", photos, *options, "--time", start, "--duration", length, "--out",
                   tmp_path / name).returncode == 0
    played, jumped = (frames_of(tmp_path / name, 64, 36)[-1].astype(int) for name in ("all.mov", "end.mov"))
    assert played.std() > 10 and numpy.abs(played - jumped).mean() < 1
