"""What a clip's container says, or leaves unsaid, about showing it."""

import re
import struct
import subprocess

import numpy
import pytest
from clips import WHOLE, bars, copy_with_matrix, drawn, error_in_bars, ffmpeg, render, write_set
from PIL import Image
from rigs import run

H264 = "-c:v libx264 -preset ultrafast -qp 0 -pix_fmt yuv420p"
HEVC = "-c:v libx265 -x265-params log-level=0 -pix_fmt yuv420p10le"
GREEN, MAGENTA = (0, 200, 0), (255, 0, 255)


def still_clip(file, picture, encoding):
    picture.save(file.with_suffix(".png"))
    ffmpeg("-loop 1 -t 0.08 -i", file.with_suffix(".png"), *encoding.split(), file)
    file.with_suffix(".png").unlink()


def untagged_bars(file, size, matrix, encoding=H264):
    still_clip(file, bars().resize(size, Image.NEAREST),
               f"-vf scale=out_color_matrix={matrix},setparams=colorspace=unknown {encoding}")


@pytest.mark.parametrize("size, matrix", [((1280, 544), "bt709"), ((960, 720), "bt709"), ((720, 1280), "bt709"),
                                          ((1024, 576), "bt601")])
def test_an_untagged_clip_has_the_usual_matrix_of_its_size(size, matrix, tmp_path):
    untagged_bars(tmp_path / "a.mp4", size, matrix)
    assert error_in_bars(drawn(tmp_path, "a.mp4", (128, 128 * size[1] // size[0]))) <= 3


def test_clip_colors_overrides_the_size_and_check_has_nothing_to_say(tmp_path):
    untagged_bars(tmp_path / "a.mp4", (1280, 320), "bt601")
    assert error_in_bars(drawn(tmp_path, "a.mp4", (128, 32), "clip_colors: bt601")) <= 3
    assert run("check", write_set(tmp_path, "image: a.mp4")).stdout.endswith(": ok\n")


@pytest.mark.parametrize("name, encoding", [("a.avi", "-c:v mjpeg -q:v 1"),
                                            ("a.webm", "-c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0 -crf 4")])
def test_jpeg_and_vp8_are_bt601_at_every_size(name, encoding, tmp_path):
    untagged_bars(tmp_path / name, (1280, 320), "bt601", encoding)
    assert error_in_bars(drawn(tmp_path, name, (128, 32))) <= 4


def add_to_sample_entry(file, name, content):
    """The header stands after the pictures, so only the boxes around the new one change."""
    data = bytearray(file.read_bytes())
    box = struct.pack(">I4s", 8 + len(content), name) + content
    entry = data.rindex(b"stsd") + 12
    for at in [data.rindex(outer) - 4 for outer in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd")] + [entry]:
        struct.pack_into(">I", data, at, struct.unpack_from(">I", data, at)[0] + len(box))
    data[entry + 86:entry + 86] = box
    file.write_bytes(data)


def add_aperture(file, size, box):
    left, top, width, height = box
    add_to_sample_entry(file, b"clap", struct.pack(">8i", width, 1, height, 1, 2 * left + width - size[0], 2,
                                                   2 * top + height - size[1], 2))


def framed(size, box):
    """Green with a white square in its middle, and magenta outside the box."""
    left, top, width, height = box
    picture = Image.new("RGB", size, MAGENTA)
    picture.paste(GREEN, (left, top, left + width, top + height))
    x, y = left + width // 2, top + height // 2
    picture.paste((255, 255, 255), (x - 8, y - 8, x + 8, y + 8))
    return picture


def assert_shows_only(folder, name, box):
    """At the box's size, with the right shape, and with no tint at the edges."""
    expected = numpy.asarray(framed(box[2:], (0, 0, *box[2:])), int)
    pixels = drawn(folder, name, box[2:], "fit: contain")
    assert pixels[..., 3].min() > 250
    assert numpy.abs(pixels[..., :3] - expected)[[0, -1]].max() <= 8
    assert numpy.abs(pixels[..., :3] - expected)[:, [0, -1]].max() <= 8
    assert ((pixels[..., 0] > 127) == (expected[..., 0] > 127)).all()


@pytest.mark.parametrize("encoding", [H264, "-c:v png", "-c:v hap -format hap_q", "-c:v prores_ks -vf setsar=0"])
def test_a_clean_aperture_is_all_that_shows(encoding, tmp_path):
    box = (24, 8, 128, 72)
    still_clip(tmp_path / "a.mov", framed((160, 96), box), encoding + " -sws_flags neighbor")
    add_aperture(tmp_path / "a.mov", (160, 96), box)
    if "setsar=0" in encoding:
        # With no shape for its pixels, the track's size for display is the aperture's.
        data = bytearray((tmp_path / "a.mov").read_bytes())
        struct.pack_into(">2I", data, data.rindex(b"tkhd") + 80, 128 << 16, 72 << 16)
        (tmp_path / "a.mov").write_bytes(data)
    assert_shows_only(tmp_path, "a.mov", box)


@pytest.mark.parametrize("display", [None, (128, 72)])
@pytest.mark.parametrize("is_plain", [True, False])
def test_matroskas_crop_is_all_that_shows(display, is_plain, tmp_path):
    def element(number, content):
        return number.to_bytes((number.bit_length() + 7) // 8, "big") + (1 << 56 | len(content)).to_bytes(8, "big") \
            + content

    def numbers(values):
        return b"".join(element(number, value.to_bytes(4, "big")) for number, value in values.items())

    # FFmpeg 5 cannot write a crop. The numbers are the elements' IDs in RFC 9559.
    box = (24, 8, 128, 72)
    framed((160, 96), box).save(tmp_path / "a.jpg", quality=100, subsampling=0)
    # Padding and an element that no reader knows may stand anywhere, and a sound track may come first.
    extras = b"" if is_plain else element(0xEC, bytes(9)) + element(0x4FFF, b"new")
    sound = numbers({0xD7: 2, 0x83: 2}) + element(0x86, b"A_PCM/INT/LIT") + element(0xE1, numbers({0x6264: 16}))
    video = extras + numbers({0xB0: 160, 0xBA: 96, 0x54CC: 24, 0x54BB: 8, 0x54DD: 8, 0x54AA: 16})
    if display:
        video += numbers({0x54B0: display[0], 0x54BA: display[1]})
    track = numbers({0xD7: 1, 0x83: 1, 0x23E383: 40_000_000}) + element(0x86, b"V_MJPEG")
    track += extras + element(0xE0, video)
    tracks = extras + (b"" if is_plain else element(0xAE, sound)) + element(0xAE, track)
    blocks = b"".join(element(0xA3, struct.pack(">BhB", 0x81, 40 * frame, 0x80) + (tmp_path / "a.jpg").read_bytes())
                      for frame in range(3))
    start = element(0xEC, bytes(20)) + element(0x1549A966, numbers({0x2AD7B1: 1_000_000}))
    pictures = element(0x1F43B675, numbers({0xE7: 0}) + blocks)
    segment = start + element(0x1654AE6B, tracks) + pictures
    if not is_plain:
        # An editor moves tracks that have grown to the end, and says at the start where they are.
        def pointer(place):
            return element(0x114D9B74, element(0x4DBB, numbers({0x53AB: 0x1654AE6B, 0x53AC: place})))

        segment = pointer(len(pointer(0) + start + pictures)) + start + pictures + element(0x1654AE6B, tracks)
    # A live recording leaves the segment's size open.
    body = element(0x18538067, segment) if is_plain else bytes.fromhex("18538067 01FFFFFFFFFFFFFF") + segment
    (tmp_path / "a.mkv").write_bytes(element(0x1A45DFA3, element(0x4282, b"matroska")) + body)
    assert_shows_only(tmp_path, "a.mkv", box)


def test_a_crop_within_the_stream_is_exact(tmp_path):
    box = (24, 8, 128, 72)
    still_clip(tmp_path / "a.mp4", framed((160, 96), box),
               H264 + " -sws_flags neighbor -x264-params crop-rect=24,8,8,16")
    assert_shows_only(tmp_path, "a.mp4", box)


def test_the_hap_copy_of_an_untagged_cropped_and_turned_clip_looks_the_same(tmp_path):
    box = (160, 16, 1720, 1040)
    still_clip(tmp_path / "flat.mov", framed((1920, 1080), box), H264 + " -r 120 -t 0.02")
    add_aperture(tmp_path / "flat.mov", (1920, 1080), box)
    copy_with_matrix(tmp_path / "flat.mov", tmp_path / "a.mov", 0, 1, -1, 0)
    report = run("check", write_set(tmp_path, "image: a.mov")).stdout
    subprocess.run(re.search(r"heavy on stage.*: (ffmpeg .*)", report)[1], shell=True, check=True, capture_output=True)
    assert numpy.abs(drawn(tmp_path, "a.mov", (26, 43)) - drawn(tmp_path, "a-hap.mov", (26, 43))).max() <= 6


def with_second_layer(stream):
    """Raises the count of layers in HEVC's first parameter set, as a layer of alpha does."""
    return stream.replace(b"\x40\x01\x0c\x01", b"\x40\x01\x0c\x11")


def dolby_record(profile, compatible_with):
    return struct.pack(">2BHB19x", 1, 0, profile << 9 | 1 << 3 | 0b101, compatible_with << 4)


def assert_is_skipped(folder, name, cause):
    show = write_set(folder, f"image: {name}, {WHOLE}", "master: {background: '#0000ff'}")
    cure = f"{name}.*{cause}.*: ffmpeg .*-i '{folder / name}'"
    assert re.search(cure, run("check", "--quick", show).stdout)
    assert re.search("skipping .*" + cure, render(show, "--size", "32x32", "--out", folder / "out.png").stderr)
    assert Image.open(folder / "out.png").getpixel((16, 16))[:3] == (0, 0, 255)


@pytest.mark.parametrize("name", ["a.mov", "a.mkv", "a.ts"])
def test_hevc_with_alpha_is_skipped_with_its_cure(name, tmp_path):
    still_clip(tmp_path / name, bars(), HEVC)
    (tmp_path / name).write_bytes(with_second_layer((tmp_path / name).read_bytes()))
    assert_is_skipped(tmp_path, name, "HEVC with alpha")


def test_hevc_for_two_eyes_plays_as_one(tmp_path):
    still_clip(tmp_path / "a.mov", bars(), HEVC)
    # The encoder's own message becomes one about 3D displays.
    stream = with_second_layer((tmp_path / "a.mov").read_bytes()).replace(b"\x4e\x01\x05", b"\x4e\x01\xb0")
    (tmp_path / "a.mov").write_bytes(stream)
    assert error_in_bars(drawn(tmp_path, "a.mov", (128, 32))) <= 10


def test_dolby_vision_is_skipped_with_its_cure_unless_it_has_a_plain_picture(tmp_path):
    for name, record in (("five.mp4", dolby_record(5, 0)), ("eight.mp4", dolby_record(8, 2))):
        still_clip(tmp_path / name, bars(), HEVC)
        add_to_sample_entry(tmp_path / name, b"dvcC", record)
    ffmpeg("-i", tmp_path / "five.mp4", "-c", "copy", tmp_path / "five.mkv")
    assert_is_skipped(tmp_path, "five.mp4", "Dolby Vision profile 5")
    assert_is_skipped(tmp_path, "five.mkv", "Dolby Vision profile 5")
    assert error_in_bars(drawn(tmp_path, "eight.mp4", (128, 32))) <= 10
