import subprocess
import wave

import numpy
from PIL import Image

from fake_live import FakeLive
from rigs import flat_picture, near, run, stop, wait_for

SMALL = ("--window", "64x64")


def test_midi_clock_through_jack(plug_in, play, red_set):
    player = play(red_set, *SMALL, "--set", "/tempo/source=midi")
    device = plug_in("Drums")
    player.wait_for_log("listening to Drums")
    device.ask("clock 93")
    player.wait_until("/tempo/bpm", 93, 0.3)
    assert player.get("/tempo/locked") == 1
    device.unplug()
    player.wait_until("/tempo/locked", 0)
    beat = player.get("/tempo/beat")
    wait_for(lambda: player.get("/tempo/beat") > beat + 1, "the beat to run on")


def test_ableton_live_is_followed_through_a_loop_a_stop_and_restarts(play, red_set):
    red_set.write_text(red_set.read_text() + """
  - {osc: /live/device/get/parameter/value, match: [1, 0, 1], from: [0, 127], to: /layer/red/x}
scenes:
  one: {fade: 0s, values: {/layer/red/y: 1}}
  two: {fade: 0s, values: {/layer/red/y: 2}}
""")
    player = play(red_set, *SMALL, "--mapping", "ableton", "--set", "/tempo/source=ableton")
    for losses, tempo in enumerate((140, 171), 1):
        player.send("/layer/red/y", 0.0)
        live = FakeLive(tempo)
        try:
            player.wait_until("/tempo/bpm", tempo)
            wait_for(lambda: abs(player.get("/tempo/beat") - live.song_time) < 0.1, "the song position")
            live.set(("device", "parameter/value", 1, 0, 1), 127.0)
            live.set(("track", "output_meter_left", 1), 1.0)
            player.wait_until("/layer/red/x", 2)
            player.wait_until("/layer/red/wobble", 0.9)
            assert player.get("/layer/red/y") == 0, "the reply to a subscription recalled a scene"
            live.set(("track", "playing_slot_index", 0), 1)
            player.wait_until("/layer/red/y", 2)
            live.loop_end = 4
            wait_for(lambda: player.get("/tempo/beat") < 4, "the loop")
            live.set(("song", "is_playing"), False)
            player.wait_until("/tempo/locked", 0)
        finally:
            live.quit()
        player.wait_for_log("Live: lost", losses)


def test_audio_through_jack_and_again_after_the_device_vanished(jack, play, red_set):
    player = play(red_set, *SMALL, "--audio-input", "metro")
    for _ in range(2):
        metronome = subprocess.Popen(["jack_metro", "-b", "240", "-f", "880"], stdout=subprocess.DEVNULL)
        try:
            onsets = player.get("/audio/onsets")
            wait_for(lambda: player.get("/audio/onsets") >= onsets + 3, "three clicks")
            wait_for(lambda: player.get("/audio/mid") > 0.5, "the clicks' band")
            assert "metro" in run("list", "audio").stdout
        finally:
            stop(metronome)
        player.wait_until("/audio/level", 0, 0)
    assert player.end() == 0


def test_the_beat_is_heard_through_jack(jack, play, red_set):
    player = play(red_set, *SMALL, "--audio-input", "metro", "--set", "/tempo/source=audio")
    metronome = subprocess.Popen(["jack_metro", "-b", "133", "-f", "80"], stdout=subprocess.DEVNULL)
    try:
        player.wait_until("/tempo/locked", 1)
        player.wait_until("/tempo/bpm", 133, 0.5)
    finally:
        stop(metronome)


def test_render_follows_the_beat_of_its_soundtrack(tmp_path):
    first_kick, beat = 0.21, 60 / 137
    time = numpy.arange(16 * 48000) / 48000
    since = (time - first_kick) % beat
    kicks = numpy.sin(2 * numpy.pi * (55 * since + 2 * (1 - numpy.exp(-40 * since)))) * numpy.exp(-14 * since)
    crowd = numpy.random.default_rng(1).normal(0, 0.03, time.size)
    with wave.open(str(tmp_path / "dj.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes(((0.7 * kicks + crowd) * 32000).astype("<i2").tobytes())
    flat_picture(tmp_path / "white.png", "white")
    (tmp_path / "set.yaml").write_text("""version: 1
tempo: {source: audio}
layers: [{name: a, image: white.png, shape: none, opacity: 0.5}]
modulators: {first_half: {to: /layer/a/opacity, shape: square, depth: 0.5, period: 1 beat}}
""")

    def is_right_at(beats, *options):
        for offset, shade in ((-0.03, 0), (0.03, 255)):
            done = run("render", tmp_path / "set.yaml", "--audio", tmp_path / "dj.wav", "--size", "64x36",
                       "--time", first_kick + beats * beat + offset, "--out", tmp_path / "frame.png", *options)
            assert done.returncode == 0, done.stderr
            if not near(Image.open(tmp_path / "frame.png").getpixel((32, 18))[:3], [shade] * 3):
                return False
        return True

    assert is_right_at(30) and is_right_at(30, "--as-live")
    # Only a song that is heard first has its very first beat.
    assert is_right_at(0) and not is_right_at(0, "--as-live")
    done = run("render", tmp_path / "set.yaml", "--as-live", "--out", tmp_path / "frame.png")
    assert done.returncode == 2 and "--audio" in done.stderr
