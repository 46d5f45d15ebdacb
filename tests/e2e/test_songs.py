"""`render --audio` with songs as people have them."""

import numpy
import pytest
from clips import WHOLE, ffmpeg, frames_of, render, write_set
from rigs import flat_picture, run


def tone(seconds, rate=48000, hertz=440):
    return f"-f lavfi -i aevalsrc=0.5*sin(2*PI*{hertz}*t):s={rate}:d={seconds}"


def rendered(song):
    """The clip's sound as left and right, and how bright each tenth of a second is. The picture shows the level."""
    flat_picture(song.parent / "white.png", "white")
    show = write_set(song.parent, f"image: white.png, opacity: 0, {WHOLE}",
                     "master: {background: '#000000'}\naudio: {attack: 0, release: 0.02}\n"
                     "modulators: {m: {shape: level, to: /layer/a/opacity, depth: 1}}")
    out = song.parent / "out.mov"
    render(show, "--audio", song, "--size", "16x16", "--fps", 10, "--out", out)
    sound = numpy.frombuffer(ffmpeg("-i", out, "-f", "f32le", "-"), numpy.float32).reshape(-1, 2)
    return sound, frames_of(out, 16, 16)[:, 8, 8, 1]


def pitch_of(sound):
    return numpy.abs(numpy.fft.rfft(sound)).argmax() * 48000 / len(sound)


def test_a_song_that_states_no_length(tmp_path):
    (tmp_path / "song.webm").write_bytes(ffmpeg(tone(2) + " -f webm -live 1 -"))
    sound, levels = rendered(tmp_path / "song.webm")
    assert len(levels) == 20 and abs(sound[-2400:]).max() > 0.3


@pytest.mark.parametrize("noise_is_on", ["lt(t\\,1)", "gt(t\\,1)"])
def test_a_length_that_is_guessed_from_the_bit_rate_of_the_start(noise_is_on, tmp_path):
    ffmpeg(f"-f lavfi -i aevalsrc=(random(0)-0.5)*{noise_is_on}:d=4 -q:a 0 -write_xing 0", tmp_path / "song.mp3")
    assert len(rendered(tmp_path / "song.mp3")[1]) in (40, 41)


@pytest.mark.parametrize("name, options", [("song.flac", ""), ("song.m4a", "-movflags faststart"), ("song.mp3", "")])
def test_a_song_that_was_cut_short_ends_where_its_sound_does(name, options, tmp_path):
    ffmpeg(f"{tone(4)} {options}", tmp_path / name)
    whole = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(whole[:len(whole) // 2])
    sound, levels = rendered(tmp_path / name)
    assert 15 <= len(levels) <= 21 and abs(sound[-7200:]).max() > 0.3


@pytest.mark.parametrize("ending, container", [("mp3", "mp3 -write_xing 0"), ("aac", "adts")])
def test_joined_songs_of_other_rates_and_channels_are_all_heard(ending, container, tmp_path):
    parts = [(44100, 2, 300), (48000, 1, 600), (32000, 2, 900)]
    (tmp_path / f"mix.{ending}").write_bytes(b"".join(
        ffmpeg(f"{tone(1, rate, hertz)} -ac {channels} -f {container} -") for rate, channels, hertz in parts))
    sound, levels = rendered(tmp_path / f"mix.{ending}")
    assert len(levels) in (30, 31, 32)
    for second, (_, _, hertz) in enumerate(parts):
        assert pitch_of(sound[second * 48000 + 12000:][:24000, 1]) == pytest.approx(hertz, abs=3)
        assert levels[10 * second + 6] > 100


@pytest.mark.parametrize("layout, channels", [("5.1", 6), ("7.1", 8)])
def test_surround_is_mixed_down_without_clipping(layout, channels, tmp_path):
    ffmpeg(f"-f lavfi -i aevalsrc={'|'.join(['0.7*sin(2*PI*440*t)'] * channels)}:c={layout}:d=0.5",
           tmp_path / "song.flac")
    assert abs(rendered(tmp_path / "song.flac")[0]).max() == pytest.approx(0.7, abs=0.01)


def test_a_song_with_no_sound_in_it_is_named(tmp_path):
    ffmpeg(tone(1) + " -t 0", tmp_path / "song.wav")
    show = write_set(tmp_path, "text: a")
    result = run("render", show, "--audio", tmp_path / "song.wav", "--out", tmp_path / "a.mov")
    assert result.returncode == 1 and "song.wav: none of its sound can be decoded" in result.stderr


def test_a_sample_rate_past_the_limit_is_refused(tmp_path):
    ffmpeg(tone(0.1), tmp_path / "song.wav")
    data = bytearray((tmp_path / "song.wav").read_bytes())
    rate_at = data.index(b"fmt ") + 12
    data[rate_at:rate_at + 4] = (600_000_001).to_bytes(4, "little")
    (tmp_path / "song.wav").write_bytes(data)
    show = write_set(tmp_path, "text: a")
    result = run("render", show, "--audio", tmp_path / "song.wav", "--out", tmp_path / "a.mov")
    assert result.returncode == 1 and "song.wav: its sample rate is past the limit of 4000000 Hz" in result.stderr
