"""What a file is, what `check` says of it, and `pack`."""

import gzip
import os
import pty
import re
import shutil
import socket
import struct
import subprocess

import numpy
import pytest
from clips import WHOLE, bars, drawn, error_in_bars, ffmpeg, numbered_clip, render, write_set
from PIL import Image
from rigs import PORTALVJ, flat_picture, near, run

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 16 16">%s</svg>'


def save_bars(file, kind):
    if kind == "psd":
        planes = numpy.asarray(bars())[..., :3].transpose(2, 0, 1)
        file.write_bytes(b"8BPS" + struct.pack(">H6xHIIHH14x", 1, 3, 32, 128, 8, 3) + planes.tobytes())
    elif kind == "jxl":
        bars().save(file.with_name("bars.png"))
        ffmpeg("-i", file.with_name("bars.png"), *"-c:v libjxl -distance 0 -f image2 -update 1".split(), file)
    else:
        bars().convert("RGB").save(file, kind)


@pytest.mark.parametrize("kind, name", [("jxl", "a.jxl"), ("bmp", "a.bmp"), ("tga", "100%d.TGA"), ("psd", "a.psd"),
                                        ("png", "a.gif"), ("bmp", "a.jpg"), ("png", "a.mp4"), ("psd", "a.png"),
                                        ("png", "download")])
def test_a_still_is_shown_whatever_it_is_called(kind, name, tmp_path):
    (tmp_path / "p").mkdir()
    save_bars(tmp_path / "file", kind)
    (tmp_path / "file").rename(tmp_path / "p" / name)
    assert error_in_bars(drawn(tmp_path, "p/*", (128, 32))) <= 2
    assert run("check", tmp_path / "p").stdout.endswith(": ok\n")


def test_a_tga_keeps_its_alpha_and_a_bmp_may_be_larger_than_a_clip(tmp_path):
    bars(128).save(tmp_path / "a.tga", compression="tga_rle")
    assert error_in_bars(drawn(tmp_path, "a.tga", (128, 32)), 128) <= 2
    bars().convert("RGB").resize((8960, 32), Image.NEAREST).save(tmp_path / "a.bmp")
    assert near(drawn(tmp_path, "a.bmp", (64, 16), "aspect: 4")[8, 8, :3], (200, 60, 30))


@pytest.mark.parametrize("name, wrap", [
    ("a.svg", str.encode), ("a.svgz", lambda text: gzip.compress(text.encode())),
    ("a.svg", lambda text: f"\ufeff<!-- {'x' * 3000} -->\r\n{text}".encode())])
def test_a_small_svg_is_sharp_when_it_is_shown_large(name, wrap, tmp_path):
    (tmp_path / name).write_bytes(wrap(SVG % '<circle cx="8" cy="8" r="6" fill="#c83c1e"/>'))
    row = drawn(tmp_path, name, (1024, 1024))[512]
    assert near(row[512], (200, 60, 30, 255)) and row[126, 3] == 0 and row[130, 3] == 255


def test_an_svg_reads_no_other_file_and_no_url(tmp_path):
    flat_picture(tmp_path / "red.png", "red")
    (tmp_path / "red.css").write_text("rect {fill: red}")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        links = ["red.png", tmp_path / "red.png", f"file://{tmp_path}/red.png",
                 f"http://127.0.0.1:{server.getsockname()[1]}/red.png"]
        images = "".join(f'<image width="16" height="16" xlink:href="{link}"/>' for link in links)
        (tmp_path / "a.svg").write_text(
            SVG % f'<style>@import url("red.css");</style><rect width="16" height="16" fill="lime"/>{images}')
        assert near(drawn(tmp_path, "a.svg", (32, 32))[16, 16], (0, 255, 0, 255))
        with pytest.raises(BlockingIOError):
            server.accept()


def noisy_jpeg(file, **options):
    Image.fromarray(numpy.random.default_rng(1).integers(0, 256, (256, 256, 3), numpy.uint8)).save(file, **options)
    return file.read_bytes()


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_not_its_pixels(progressive, tmp_path):
    whole = noisy_jpeg(tmp_path / "whole.jpg", progressive=progressive)
    (tmp_path / "unended.jpg").write_bytes(whole[:-2])
    (tmp_path / "half.jpg").write_bytes(whole[:len(whole) // 2])
    report = run("check", tmp_path).stdout
    assert "half.jpg will be skipped: the JPEG is cut short" in report and "unended.jpg" not in report
    assert numpy.array_equal(drawn(tmp_path, "unended.jpg", (64, 64)), drawn(tmp_path, "whole.jpg", (64, 64)))


def test_an_avif_that_lists_its_turn_before_its_size(tmp_path):
    bars().save(tmp_path / "bars.png")
    ffmpeg("-i", tmp_path / "bars.png", *"-c:v libaom-av1 -crf 4 -cpu-used 8 -pix_fmt yuv420p".split(),
           tmp_path / "a.avif")
    data = bytearray((tmp_path / "a.avif").read_bytes())
    # A quarter turn and a box of padding take the place of the colour tags, and the turn goes first in the list.
    colours = data.index(b"colr") - 4
    data[colours:colours + 19] = b"\0\0\0\x09irot\x01" + b"\0\0\0\x0afree\0\0"
    listed = data.index(b"ipma") + 15
    data[listed:listed + 4] = b"\x84" + data[listed:listed + 3]
    (tmp_path / "a.avif").write_bytes(data)
    assert error_in_bars(numpy.rot90(drawn(tmp_path, "a.avif", (32, 128), options="--time 5"), -1)) <= 12


def test_contain_shows_all_of_the_picture_and_what_is_behind_it(tmp_path):
    bars().save(tmp_path / "wide.png")
    pixels = drawn(tmp_path, "wide.png", (128, 128), "aspect: 1, fit: contain")
    assert error_in_bars(pixels[48:80]) <= 1 and pixels[:48, :, 3].max() == 0 and pixels[48:80, :, 3].min() == 255
    flat_picture(tmp_path / "back.png", "lime")
    bars().rotate(90, expand=True).save(tmp_path / "tall.png")
    (tmp_path / "set.yaml").write_text("version: 1\nplaylists: {p: [tall.png]}\nlayers:\n"
                                       f"- {{image: back.png, {WHOLE}}}\n"
                                       f"- {{playlist: p, fit: contain, {WHOLE}}}\n")
    render(tmp_path / "set.yaml", "--size", "128x128", "--out", tmp_path / "out.png")
    out = Image.open(tmp_path / "out.png")
    assert near(out.getpixel((40, 120)), (0, 255, 0)) and near(out.getpixel((64, 120)), (255, 0, 0))


def test_what_is_not_played_is_named_with_its_reason(tmp_path):
    flat_picture(tmp_path / "good.png", "red")
    bars().convert("RGB").save(tmp_path / "poster.pdf")
    shutil.copy(tmp_path / "poster.pdf", tmp_path / "fake.jpg")
    (tmp_path / "raw.CR2").write_bytes(b"II*\0")
    (tmp_path / "empty.mov").touch()
    ffmpeg("-f lavfi -i sine=d=0.1", tmp_path / "song.mp4")
    for name in ("notes.txt", "README", "good.xmp", "set.yaml.bak"):
        (tmp_path / name).write_text("words")
    lines = run("check", tmp_path).stdout.splitlines()
    reasons = {"poster.pdf": "left out: .pdf", "raw.CR2": "left out: .CR2", "fake.jpg": "PDF", "empty.mov": "empty",
               "song.mp4": "no video"}
    assert len(lines) == len(reasons) + 1
    for name, reason in reasons.items():
        assert [reason in line.split(name)[1] for line in lines if name in line] == [True]


def test_live_a_left_out_file_is_named_once(play, tmp_path):
    (tmp_path / "p").mkdir()
    flat_picture(tmp_path / "p/a.png", "red")
    (tmp_path / "p/first.xcf").touch()
    show = write_set(tmp_path, "playlist: p", "playlists: {p: [p]}")
    player = play(show)
    show.write_text(show.read_text().replace("name: a", "name: a, size: 0.5"))
    player.wait_until("/layer/a/size", 0.5)
    (tmp_path / "p/second.xcf").touch()
    player.wait_for_log("second.xcf")
    assert player.log().count("first.xcf") == 1


def test_check_decodes_unless_it_is_quick_and_shows_its_progress(tmp_path):
    whole = noisy_jpeg(tmp_path / "whole.png")
    (tmp_path / "half.png").write_bytes(whole[:len(whole) // 2])
    numbered_clip(tmp_path / "a.mov", "-c:v prores_ks -movflags faststart", 30)
    clip = (tmp_path / "a.mov").read_bytes()
    (tmp_path / "zeros.mov").write_bytes(clip[:len(clip) // 2].ljust(len(clip), b"\0"))
    terminal, its_end = pty.openpty()
    report = subprocess.run([PORTALVJ, "check", tmp_path], stdout=subprocess.PIPE, stderr=its_end, text=True).stdout
    assert "half.png will be skipped" in report and "zeros.mov: no frame after 1." in report and report.count("\n") == 3
    assert b"100%  file 4 of 4" in os.read(terminal, 4096)
    assert run("check", "--quick", tmp_path).stdout.endswith(": ok\n")


@pytest.mark.parametrize("tags", ["-colorspace bt709",
                                  "-colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084"])
def test_the_command_for_a_heavy_clip_makes_a_light_one_that_looks_the_same(tags, tmp_path):
    name = "it's $(touch x) & big.mp4"
    ffmpeg(f"-f lavfi -i color=0x706050:s=1922x1082:r=120:d=0.02 -pix_fmt yuv420p -preset ultrafast {tags}",
           tmp_path / name)
    command = re.search(r"heavy on stage.*: (ffmpeg .*)", run("check", tmp_path).stdout)[1]
    subprocess.run(command, shell=True, check=True, cwd=tmp_path, capture_output=True)
    assert not (tmp_path / "x").exists()
    assert numpy.abs(drawn(tmp_path, "'*big.mp4'", (32, 18)) - drawn(tmp_path, "'*-hap.mov'", (32, 18))).max() <= 6
    (tmp_path / name).unlink()
    assert run("check", tmp_path).stdout.endswith(": ok\n")


def test_new_can_take_subfolders(tmp_path):
    (tmp_path / "2025/june").mkdir(parents=True)
    flat_picture(tmp_path / "2025/june/a.png", "red")
    assert run("check", tmp_path).stdout.endswith(": ok\n"), "a subfolder is an act"
    assert run("new", tmp_path, "--subfolders").returncode == 0
    assert run("check", tmp_path / "set.yaml").stdout.endswith(": ok\n")


def scattered_set(home):
    """Ten colours, from folders, globs and files in two places."""
    files = ["show/pics/1.png", "show/pics/2.png", "disk/pics/1.png", "disk/Loops [HD]/é.png", "disk/tree/a/x1.png",
             "disk/tree/b/x1.png", "disk/deep/z.png", "disk/deep/er/a.png", "show/logo.png", "disk/one.dat"]
    for number, name in enumerate(files + ["disk/tree/a/unused.png", "show/unused.png"]):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (8, 8), (20 * number, 255 - 20 * number, 0)).save(home / name, "png")
    (home / "disk/knobs.yaml").write_text("version: 1\nbindings: [{cc: 1, to: /master/level}]\n")
    (home / "show/gig.scenes.yaml").write_text("version: 1\nscenes: {kept: {values: {/layer/a/x: 0.5}}}\n")
    (home / "show/gig.yaml").write_text(f"""version: 1
mappings: [../disk/knobs.yaml]
playlists:
  p:
    items: [pics/, {home}/disk/pics, '..\\disk\\loops [hd]', '../disk/TREE/*/x?.png', ../disk/deep,
            logo.png, ../disk/one.dat]
    subfolders: true
    hold: 1s
    fade: 0s
layers: [{{name: a, playlist: p}}, {{name: b, image: pics/2.png, scale: 0.2}}]
""")
    return home / "show/gig.yaml"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_pack_plays_the_same_from_anywhere(tmp_path):
    def film(show):
        result = render(show, "--size", "32x18", "--duration", 11, "--fps", 1, "--out", tmp_path / "film.mov")
        assert "warning" not in result.stderr
        return (tmp_path / "film.mov").read_bytes()

    show = scattered_set(tmp_path / "home")
    before = film(show)
    result = run("pack", show, "stick/gig", cwd=tmp_path)
    assert result.returncode == 0 and "packed 11 files" in result.stdout, result.stderr
    shutil.rmtree(tmp_path / "home")
    moved = (tmp_path / "stick/gig").rename(tmp_path / "elsewhere")
    assert film(moved / "gig.yaml") == before
    text = (moved / "gig.yaml").read_text()
    assert "kept" in text and "mappings/knobs.yaml" in text and str(tmp_path) not in text


def test_pack_never_overwrites_and_leaves_nothing_when_it_fails(tmp_path):
    show = scattered_set(tmp_path / "home")
    (tmp_path / "stick").mkdir()
    (tmp_path / "stick/mine.txt").write_text("mine")
    assert run("pack", show, tmp_path / "stick").returncode == 0
    before = contents(tmp_path)
    for folder in (tmp_path / "stick", show.parent):
        result = run("pack", show, folder)
        assert result.returncode == 1 and "never overwrites" in result.stderr
    full = subprocess.run(["prlimit", "--fsize=100", PORTALVJ, "pack", show, tmp_path / "full"], capture_output=True)
    assert full.returncode == 1 and not (tmp_path / "full").exists() and contents(tmp_path) == before


def test_pack_says_what_it_cannot_hold(tmp_path):
    flat_picture(tmp_path / "a.png", "red")
    result = run("pack", write_set(tmp_path, "playlist: p", "playlists: {p: [a.png, gone.png, /dev/video63]}"),
                 tmp_path / "out")
    assert result.returncode == 0 and "gone.png, so the pack lacks it" in result.stderr and "camera" in result.stderr
    assert run("pack", "demo", tmp_path / "demo").returncode == 0
    assert run("check", tmp_path / "demo/demo.yaml").stdout.endswith(": ok\n")
