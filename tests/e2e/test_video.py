import json
import resource
import signal
import socket
import subprocess
import wave

import numpy
import pytest
from clips import WHOLE, copy_with_matrix, ffmpeg, frames_of, numbered_clip, render, shown_numbers, write_set
from PIL import Image
from rigs import PORTALVJ, flat_picture, near, run, wait_for

CODECS = {
    "h264.mp4": "-c:v libx264 -pix_fmt yuv420p -g 8",
    "hevc.mp4": "-c:v libx265 -x265-params log-level=0 -pix_fmt yuv420p10le",
    "vp9.webm": "-c:v libvpx-vp9 -pix_fmt yuv420p", "prores.mov": "-c:v prores_ks -pix_fmt yuv422p10le",
    "hap.mov": "-c:v hap -format hap_alpha", "animated.gif": "-sws_dither none"}


@pytest.mark.parametrize("name", CODECS)
def test_the_right_frame_at_the_right_time_across_loops(name, tmp_path):
    numbered_clip(tmp_path / name, CODECS[name])
    assert shown_numbers(tmp_path, name, "--time 1.5 --duration 3 --fps 20") == [n // 2 % 20 for n in range(30, 90)]


@pytest.mark.parametrize("name", [*CODECS, "animated.webp"])
def test_a_bounce_has_the_right_frames_there_and_back(name, tmp_path):
    numbered_clip(tmp_path / name, CODECS.get(name, "-c:v libwebp_anim -lossless 1"))
    there_and_back = [*range(20), *reversed(range(20))]
    shown = shown_numbers(tmp_path, name, "--time 2.5 --duration 4.5 --fps 10", "clip_direction: bounce")
    assert shown == (there_and_back * 2)[25:70]


def test_reverse_keeps_to_in_and_out_and_check_names_a_clip_with_few_key_frames(tmp_path):
    numbered_clip(tmp_path / "a.mp4", CODECS["h264.mp4"])
    keys = "clip_direction: reverse, clip_in: 0.25, clip_out: 0.5"
    assert shown_numbers(tmp_path, "a.mp4", "--duration 1 --fps 10", keys) == [9, 8, 7, 6, 5] * 2
    ffmpeg("-f lavfi -i color=s=3840x2160:r=10:d=4.5 -c:v libx264 -preset ultrafast", tmp_path / "b.mp4")
    assert "backwards" in run("check", write_set(tmp_path, "image: b.mp4, clip_direction: reverse")).stdout
    assert "backwards" not in run("check", write_set(tmp_path, "image: b.mp4")).stdout


def test_rate_pause_beats_variable_frame_rate_and_a_year_in(tmp_path):
    numbered_clip(tmp_path / "a.mp4", CODECS["h264.mp4"])
    assert shown_numbers(tmp_path, "a.mp4", "--duration 2 --fps 10", "clip_rate: 2") == [*range(0, 20, 2)] * 2
    assert shown_numbers(tmp_path, "a.mp4", "--duration 0.5 --fps 10", "clip_pause: true") == [0] * 5
    assert shown_numbers(tmp_path, "a.mp4", "--duration 1.5 --fps 4", "clip_beats: 2") == [0, 5, 10, 15, 0, 5]
    assert shown_numbers(tmp_path, "a.mp4", "--time 31536001.25 --duration 0.2 --fps 10") == [12, 13]
    numbered_clip(tmp_path / "v.mp4", "-vf select=not(between(n\\,3\\,6)) -vsync vfr -c:v libx264 -bf 0", 10)
    assert shown_numbers(tmp_path, "v.mp4", "--duration 1.2 --fps 10") == [0, 1, 2, 2, 2, 2, 2, 7, 8, 9, 0, 1]


@pytest.mark.parametrize("matrix, full, size, turn", [
    ("bt709", "tv", (160, 96), 0), ("smpte170m", "tv", (160, 96), 90), ("bt709", "pc", (160, 96), 180),
    ("smpte170m", "pc", (161, 97), 270)])
def test_colour_range_and_rotation_agree_with_ffmpeg(matrix, full, size, turn, tmp_path):
    colours = Image.fromarray(numpy.random.default_rng(1).integers(0, 256, (3, 4, 3), numpy.uint8))
    colours.resize(size, Image.BICUBIC).save(tmp_path / "a.png")
    ffmpeg("-loop 1 -t 0.2 -i", tmp_path / "a.png", *(
        f"-vf scale=out_color_matrix={matrix}:out_range={full} -colorspace {matrix} -color_range {full} "
        "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuv420p").split(), tmp_path / "flat.mp4")
    cosine, sine = round(numpy.cos(numpy.radians(turn))), round(numpy.sin(numpy.radians(turn)))
    copy_with_matrix(tmp_path / "flat.mp4", tmp_path / "a.mp4", cosine, sine, -sine, cosine)
    width, height = size if turn % 180 == 0 else size[::-1]
    render(write_set(tmp_path, f"image: a.mp4, {WHOLE}"), "--size", f"{width}x{height}", "--out", tmp_path / "b.png")
    ours = numpy.asarray(Image.open(tmp_path / "b.png").convert("RGB"), float)
    assert numpy.abs(ours - frames_of(tmp_path / "a.mp4", width, height)[0, :, :, :3]).mean() < 1.5


def test_alpha_in_a_clip_shows_the_background(tmp_path):
    Image.new("RGBA", (64, 48), (255, 0, 0, 128)).save(tmp_path / "a.png")
    for name, encoding in (("hap.mov", CODECS["hap.mov"]), ("4444.mov", "-c:v prores_ks -pix_fmt yuva444p10le")):
        ffmpeg("-loop 1 -t 0.2 -i", tmp_path / "a.png", *encoding.split(), tmp_path / name)
        render(write_set(tmp_path, f"image: {name}", "master: {background: '#0000ff'}"), "--size", "64x48", "--out",
               tmp_path / "b.png")
        assert near(Image.open(tmp_path / "b.png").getpixel((32, 24)), (128, 0, 127))


def test_a_cut_file_a_missing_camera_and_a_url_are_named_and_skipped(tmp_path):
    numbered_clip(tmp_path / "whole.mov", CODECS["prores.mov"] + " -movflags faststart", 30)
    whole = (tmp_path / "whole.mov").read_bytes()
    (tmp_path / "cut.mov").write_bytes(whole[:len(whole) // 2])
    flat_picture(tmp_path / "good.png", "lime")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        (tmp_path / "hls.mp4").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\n{url}\n")
        items = "playlists: {p: [cut.mov, hls.mp4, /dev/video63, good.png]}"
        result = render(write_set(tmp_path, "playlist: p", items), "--size", "64x48", "--out", tmp_path / "b.png")
        with pytest.raises(BlockingIOError):
            server.accept()
    assert all(name in result.stderr for name in ("cut.mov", "hls.mp4", "video63"))
    assert near(Image.open(tmp_path / "b.png").getpixel((32, 24)), (0, 255, 0))


def probe(file):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json", file]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("ending, codec, size", [
    ("mp4", "h264", (160, 90)), ("mp4", "h264", (161, 91)), ("mov", "prores", (160, 90)), ("webm", "vp9", (160, 90))])
def test_a_rendered_clip_reads_back_with_its_soundtrack(ending, codec, size, tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "w") as sound:
        sound.setparams((1, 2, 44100, 0, "NONE", ""))
        seconds = numpy.arange(66150) / 44100
        sound.writeframes((numpy.sin(seconds * 400) * 9000 * (seconds > 0.5)).astype("<i2").tobytes())
    flat_picture(tmp_path / "a.png", "#c83c1e")
    show = write_set(tmp_path, "image: a.png, scale: 0.4, opacity: 0", "master: {background: '#00000000'}\n"
                     "modulators: {m: {shape: bass, to: /layer/a/opacity, depth: 2}}")
    decoded = []
    for out in (tmp_path / f"1.{ending}", tmp_path / f"2.{ending}"):
        result = render(show, "--size", "%dx%d" % size, "--duration", 1, "--fps", 25, "--audio", tmp_path / "a.wav",
                        "--out", out)
        decoded.append(frames_of(out, *size))
    assert "100%" in result.stderr and numpy.array_equal(*decoded)
    facts = probe(out)
    video, audio = facts["streams"]
    keys = "codec_name width height nb_read_frames color_space color_primaries color_transfer".split()
    assert [video[key] for key in keys] == [codec, *size, "25", "bt709", "bt709", "bt709"]
    assert audio["channels"] == 2 and float(facts["format"]["duration"]) == pytest.approx(1, abs=0.03)
    assert near(decoded[0][11, 45, 80], (0, 0, 0), 4) and near(decoded[0][20, 45, 80], (200, 60, 30), 4)
    assert decoded[0][20, 0, 0, 3] == (0 if ending == "mov" else 255)
    render(show, "--size", "%dx%d" % size, "--time", 0.5, "--fps", 10, "--audio", tmp_path / "a.wav", "--out", out)
    assert probe(out)["streams"][0]["nb_read_frames"] == "10"


def test_an_interrupted_render_or_a_full_disk_leaves_the_old_file(tmp_path):
    out = tmp_path / "out" / "a.mov"
    out.parent.mkdir()
    out.write_text("old")
    command = [PORTALVJ, "render", "article", "--size", "320x180", "--duration", "600", "--out", out]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    wait_for(lambda: len(list(out.parent.iterdir())) == 2, "the render to start")
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 1
    full = subprocess.run(command, capture_output=True, text=True, timeout=120,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)))
    assert full.returncode == 1 and "cannot write" in full.stderr
    assert list(out.parent.iterdir()) == [out] and out.read_text() == "old"


def test_live_a_clip_moves_pauses_and_gives_way_to_a_still(desktop, play, tmp_path):
    numbered_clip(tmp_path / "a.mp4", CODECS["h264.mp4"])
    flat_picture(tmp_path / "b.png", "red")
    player = play(write_set(tmp_path, f"playlist: p, aspect: 1.667, {WHOLE}", "playlists: {p: [a.mp4, b.png]}"))
    for color in ((255, 255, 255), (0, 0, 0), (255, 255, 255)):
        desktop.wait_for_color(color)
    player.send("/layer/a/clip_pause", 1)
    player.send("/layer/a/clip_restart")
    player.wait_frames(10)
    wait_for(lambda: desktop.grab().convert("L").getextrema()[1] < 10, "frame 0")
    player.send("/layer/a/next")
    desktop.wait_for_color((255, 0, 0))


def test_a_clip_exported_again_under_its_name_takes_over(desktop, play, tmp_path):
    def export(color):
        ffmpeg(f"-f lavfi -i color={color}:s=80x48:d=1 -c:v png", tmp_path / "a.mov")

    export("red")
    play(write_set(tmp_path, f"image: a.mov, {WHOLE}")).wait_frames(30)
    desktop.wait_for_color((255, 0, 0))
    export("lime")
    desktop.wait_for_color((0, 255, 0))


def test_a_take_cut_short_by_a_crash_renders_and_f12_saves_the_output(desktop, play, red_set, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    player = play(red_set, "--record", "night.take")
    desktop.wait_for_color((255, 0, 0))
    desktop.call("xdotool windowactivate --sync", desktop.window(), "key", "F12")
    shot = Image.open(wait_for(lambda: list(tmp_path.glob("portalvj/*.png")), "the screenshot")[0])
    assert (shot.size, shot.getpixel((320, 240))) == ((640, 480), (255, 0, 0))
    player.send("/1/fader1", 0.5)
    wait_for(lambda: "\nf " in (tmp_path / "night.take").read_text().partition("/master/level 0 ")[2], "the take")
    player.wait_frames(30)
    player.end(signal.SIGKILL)
    with (tmp_path / "night.take").open("a") as take:
        take.write("c /master/le")
    render("--take", tmp_path / "night.take", "--size", "160x90", "--fps", 30, "--out", tmp_path / "night.mov")
    frames = frames_of(tmp_path / "night.mov", 160, 90)
    assert near(frames[0, 45, 80], (255, 0, 0)) and near(frames[-1, 45, 80], (128, 0, 0))

    (tmp_path / "red.png").unlink()
    result = run("render", "--take", "night.take", "--time", 9999, "--out", "late.png", cwd=tmp_path)
    assert result.returncode == 1 and "night.take ends at" in result.stderr
    assert "night.take: warning: no picture found" in result.stderr
