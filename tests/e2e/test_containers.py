"""Every frame is shown once and on time, in every container, and clips take direction."""

import pytest
from clips import (WHOLE, ffmpeg, frames_of, numbered_clip, numbered_frames, numbers_in, render, shown_numbers,
                   write_set)
from PIL import Image
from rigs import wait_for

H264 = "-c:v libx264 -pix_fmt yuv420p -g 8 -x264-params bframes=3:b-adapt=0:scenecut=0"
OPEN_H264 = H264 + ":open-gop=1"
HEVC = "-c:v libx265 -pix_fmt yuv420p -x265-params log-level=0:keyint=8:bframes=3:b-adapt=0:scenecut=0"
WITH_B_FRAMES = "-pix_fmt yuv420p -q:v 2 -g 9 -bf 2 -sc_threshold 1000000000"
MPEG2, MPEG4 = "-c:v mpeg2video " + WITH_B_FRAMES, "-c:v mpeg4 " + WITH_B_FRAMES
SOUND = "-f lavfi -i sine=r=48000:d=1.3 "
CLIPS = {
    **{f"h264.{ending}": H264 for ending in "mp4 m4v mov mkv avi mpg mts m2ts ts flv f4v mxf 3gp".split()},
    **{f"open.{ending}": OPEN_H264 for ending in "mp4 mkv avi ts".split()},
    **{f"hevc.{ending}": HEVC for ending in "mp4 mkv ts".split()},
    **{f"mpeg2.{ending}": MPEG2 for ending in "mpg mpeg vob ts m2t mxf avi mov".split()},
    **{f"mpeg4.{ending}": MPEG4 for ending in "avi mp4 mkv asf".split()},
    "sound.mts": SOUND + H264, "sound.mpg": SOUND + MPEG2, "sound.avi": SOUND + H264,
    "sound.flv": SOUND + H264 + " -c:a aac",
    "sound.wmv": SOUND + "-q:v 2 -g 8", "late.ts": H264 + " -output_ts_offset 95442",
    "mpeg1.mpg": "-c:v mpeg1video " + WITH_B_FRAMES, "a.wmv": "-c:v wmv2 -q:v 2 -g 8", "a.ogv": "-q:v 9 -g 8",
    "vp8.webm": "-c:v libvpx -pix_fmt yuv420p -g 8", "a.apng": "-plays 1", "a.gif": "-sws_dither none",
    "hap.mov": "-c:v hap -chunks 3", "hap.avi": "-c:v hap -format hap_q", "a.qt": "-f mov -c:v qtrle -g 8",
    "a.dv": "-s 720x576 -sws_flags neighbor -pix_fmt yuv420p"}


@pytest.mark.parametrize("name", CLIPS)
def test_every_frame_once_from_the_middle_and_across_loops(name, tmp_path):
    numbered_clip(tmp_path / name, CLIPS[name], 30, 25)
    shown = shown_numbers(tmp_path, name, "--time 0.64 --duration 2.4 --fps 25", "aspect: 1.6667")
    assert shown == [n % 30 for n in range(16, 76)]


@pytest.mark.parametrize("name", ["open.mp4", "open.avi", "open.ts", "mpeg2.mpg", "mpeg2.mxf", "a.apng", "hap.mov"])
def test_a_loop_between_in_and_out(name, tmp_path):
    numbered_clip(tmp_path / name, CLIPS[name], 30, 25)
    shown = shown_numbers(tmp_path, name, "--time 480 --duration 1.2 --fps 25", "clip_in: 0.5, clip_out: 0.9")
    assert shown == [15 + n % 12 for n in range(30)]


def test_a_long_broadcast_clip_and_a_remuxed_avi_keep_their_length(tmp_path):
    numbered_clip(tmp_path / "long.ts", H264 + " -g 100", 320, 25)
    assert shown_numbers(tmp_path, "long.ts", "--time 12.6 --duration 0.4 --fps 25") == [27, 28, 29, 30, 31, *range(5)]
    numbered_clip(tmp_path / "a.mp4", H264, 30, 25)
    # FFmpeg 5 counts such a copy in 50 steps a second, and FFmpeg 7 in 600.
    for steps in (50, 600):
        ffmpeg("-i", tmp_path / "a.mp4", "-c", "copy", "-r", str(steps), tmp_path / "copy.avi")
        assert shown_numbers(tmp_path, "copy.avi", "--duration 2.4 --fps 25") == [*range(30)] * 2


@pytest.mark.parametrize("kind, name", [("webp", "a.webp"), ("png", "a.png"), ("webp", "a.jpg"), ("gif", "a.png")])
def test_animations_move_whatever_they_are_called(kind, name, tmp_path):
    frames = [Image.fromarray(frame).convert("RGB") for frame in numbered_frames(5)]
    frames[0].save(tmp_path / name, kind, save_all=True, append_images=frames[1:], lossless=True,
                   duration=[100, 100, 300, 100, 200])
    assert shown_numbers(tmp_path, name, "--time 0.3 --duration 1.3 --fps 10") == ([0, 1, 2, 2, 2, 3, 4, 4] * 2)[3:]


def test_hold_clear_position_and_next_at_any_time(tmp_path):
    numbered_clip(tmp_path / "a.mp4", H264, 10)
    assert shown_numbers(tmp_path, "a.mp4", "--time 0.7 --duration 0.6 --fps 10", "clip_mode: hold") == [7, 8] + [9] * 4
    held = shown_numbers(tmp_path, "a.mp4", "--time 1e6 --duration 0.1 --fps 10", "clip_mode: hold, clip_out: .6")
    assert held == [5]
    assert shown_numbers(tmp_path, "a.mp4", "--time 0.8 --duration 0.4 --fps 10", "clip_mode: clear") == [8, 9, 0, 0]
    assert shown_numbers(tmp_path, "a.mp4", "--duration 0.4 --fps 10", "clip_position: 0.8") == [8, 9, 0, 1]
    assert shown_numbers(tmp_path, "a.mp4", "--duration 0.3 --fps 10", "clip_in: 0.7, clip_out: 0.7") == [7] * 3
    sought = shown_numbers(tmp_path, "a.mp4", "--time 0.1 --duration 0.2 --fps 10 --set /layer/a/clip_position=0.5")
    assert sought == [6, 7]

    numbered_clip(tmp_path / "b.mov", "-vf negate -c:v hap", 4)
    show = write_set(tmp_path, f"playlist: p, clip_mode: next, {WHOLE}",
                     "playlists: {p: {items: [a.mp4, b.mov], fade: 0s}}")
    for time in (0.8, 0.8 + 1.4 * 1000, 0.85 + 1.4 * 10_000_000):
        render(show, "--size", "80x48", "--time", time, "--duration", 0.8, "--fps", 10, "--out", tmp_path / "out.mov")
        assert numbers_in(frames_of(tmp_path / "out.mov", 80, 48)) == [8, 9, 31, 30, 29, 28, 0, 1]


def test_live_a_scene_cues_a_part_which_plays_once_and_the_take_agrees(desktop, play, tmp_path):
    def on_the_wall():
        wall = desktop.grab().convert("L")
        return sum((wall.getpixel((64 + 128 * bit, 240)) > 127) << bit for bit in range(5))

    numbered_clip(tmp_path / "a.mp4", H264, 30)
    scene = "{/layer/a/clip_in: 0.5, /layer/a/clip_out: 0.8, /layer/a/clip_restart: 1, /layer/a/clip_pause: false}"
    show = write_set(tmp_path, f"image: a.mp4, clip_mode: hold, clip_pause: true, scale: 0.8, {WHOLE}",
                     f"scenes: {{part: {{values: {scene}}}}}")
    player = play(show, "--record", "night.take")
    wait_for(lambda: player.get("/layer/a/clip_left") == 3, "the clip's length")
    player.send("/layer/a/clip_position", 0.25)
    wait_for(lambda: on_the_wall() == 7, "frame 7")
    player.send("/scene/recall", 1)
    wait_for(lambda: player.get("/layer/a/clip_left") == 0 and on_the_wall() == 23, "the part's last frame")
    assert player.get("/layer/a/clip_position") == pytest.approx(0.8)
    player.wait_frames(30)
    player.end()
    render("--take", tmp_path / "night.take", "--size", "80x60", "--fps", 30, "--out", tmp_path / "night.mov")
    shown = numbers_in(frames_of(tmp_path / "night.mov", 80, 60))
    assert [*dict.fromkeys(shown)][-10:] == [7, *range(15, 24)] and shown[-1] == 23
