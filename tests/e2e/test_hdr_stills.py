"""HDR and wide-gamut stills look as clips of the same pixels do."""

import struct
import zlib

import numpy
import pytest
from clips import BARS, drawn, ffmpeg, render
from PIL import Image, ImageCms
from rigs import run

# From the linear light of sRGB, by the primaries' numbers in ITU-T H.273.
GAMUTS = {9: [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]],
          12: [[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]]}
NAMES = {9: "bt2020", 12: "smpte432"}, {13: "iec61966-2-1", 16: "smpte2084", 18: "arib-std-b67"}


def coded_bars(primaries, curve):
    """128x32, from 0 to 1. In HDR the white bar is four times as bright as white."""
    srgb = numpy.array(BARS) / 255
    light = numpy.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    light = light @ numpy.array(GAMUTS[primaries]).T
    nits = 203 * light * numpy.array([1] * 7 + [4])[:, None]
    power, scene = (nits / 10000) ** 0.1593017578125, (nits / 1000) ** (1 / 1.2)
    coded = {13: numpy.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055),
             16: ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375,
             18: numpy.where(scene < 1 / 12, (3 * scene) ** 0.5,
                             0.17883277 * numpy.log(numpy.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073)}[curve]
    return numpy.tile(numpy.repeat(coded.clip(0, 1), 16, axis=0), (32, 1, 1))


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def write_png(file, coded, *chunks):
    rows = b"".join(b"\0" + (row * 65535).round().astype(">u2").tobytes() for row in coded)
    header = struct.pack(">IIBBBBB", 128, 32, 16, 2 if coded.shape[2] == 3 else 6, 0, 0, 0)
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + b"".join(chunks)
                     + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def bars_of_each(folder, names):
    """Draws the files one above the other, and gives the colours of each one's bars."""
    layers = "".join(f"- {{image: {name}, shape: none, scale: {1 / len(names)}, y: {1 - (2 * row + 1) / len(names)}}}\n"
                     for row, name in enumerate(names))
    (folder / "set.yaml").write_text("version: 1\nlayers:\n" + layers)
    result = render(folder / "set.yaml", "--size", f"128x{32 * len(names)}", "--out", folder / "out.png",
                    "--set", "/layer/*/overlay=1")
    assert result.stderr == "" and run("check", folder / "set.yaml").stdout.endswith(": ok\n")
    return dict(zip(names, numpy.asarray(Image.open(folder / "out.png").convert("RGB"), int)[16::32, 8::16]))


def tags(primaries, curve, is_full_range=1):
    return chunk(b"cICP", bytes([primaries, curve, 0, is_full_range]))


def encode(source, file, primaries, curve, encoding, scaling=""):
    """Tags the pixels of a PNG, and does not change their colours."""
    primaries, curve = NAMES[0][primaries], NAMES[1][curve]
    ffmpeg("-i", source, "-vf", f"{scaling}setparams=color_primaries={primaries}:color_trc={curve}",
           *f"{encoding} -color_primaries {primaries} -color_trc {curve}".split(), file)


@pytest.mark.parametrize("primaries, curve", [(9, 16), (9, 18), (12, 16), (12, 13), (9, 13)])
def test_a_tagged_still_looks_as_the_same_clip_does(primaries, curve, tmp_path):
    coded = coded_bars(primaries, curve)
    write_png(tmp_path / "plain.png", coded)
    write_png(tmp_path / "a.png", coded, tags(primaries, curve))
    write_png(tmp_path / "limited.png", (16 + 219 * coded) * 256 / 65535, tags(primaries, curve, 0))
    write_png(tmp_path / "alpha.png", numpy.dstack([coded, numpy.ones((32, 128))]), tags(primaries, curve))
    for name, levels, encoding in [
            ("clip.mkv", "pc", "-c:v ffv1 -pix_fmt yuv444p12"),
            ("full.avif", "pc", "-c:v libaom-av1 -crf 0 -cpu-used 8 -pix_fmt yuv444p10"),
            ("limited.avif", "tv", "-c:v libaom-av1 -crf 0 -cpu-used 8 -pix_fmt yuv420p10")]:
        encode(tmp_path / "plain.png", tmp_path / name, primaries, curve,
               f"{encoding} -colorspace bt2020nc -color_range {levels}",
               f"scale=out_color_matrix=bt2020:out_range={levels}:flags=neighbor+accurate_rnd+bitexact,")
    for name, distance in [("lossless.jxl", 0), ("lossy.jxl", 0.05)]:
        encode(tmp_path / "plain.png", tmp_path / name, primaries, curve,
               f"-c:v libjxl -distance {distance} -effort 3 -update 1")

    shown = bars_of_each(tmp_path, ["clip.mkv", "a.png", "limited.png", "alpha.png", "full.avif", "limited.avif",
                                    "lossless.jxl", "lossy.jxl"])
    # In HDR the brightest tenth of the range is kept for highlights.
    assert numpy.abs(shown["a.png"] - BARS).max() <= (1 if curve == 13 else 6)
    errors = {name: numpy.abs(bars - shown["clip.mkv"])[3:].max() for name, bars in shown.items()}
    assert max(errors.values()) <= 3, errors


def test_hdr_is_also_read_from_a_profile_and_in_an_animated_png(tmp_path):
    # Pillow writes animations in 8 bits only, so all three files get those steps.
    coded = (coded_bars(9, 16) * 255).round() / 255
    write_png(tmp_path / "a.png", coded, tags(9, 16))
    # The tag `cicp` takes the place of the profile's copyright.
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    entry = profile.index(b"cprt")
    start = int.from_bytes(profile[entry + 4:entry + 8], "big")
    profile[entry:entry + 12] = b"cicp" + struct.pack(">II", start, 12)
    profile[start:start + 12] = b"cicp" + bytes([0, 0, 0, 0, 9, 16, 0, 1])
    write_png(tmp_path / "profile.png", coded, chunk(b"iCCP", b"PQ\0\0" + zlib.compress(profile)))
    frame = Image.fromarray((coded * 255).round().astype(numpy.uint8))
    frame.save(tmp_path / "moving.png", save_all=True, append_images=[frame.rotate(180), frame] * 20, duration=100)
    moving = (tmp_path / "moving.png").read_bytes()
    (tmp_path / "moving.png").write_bytes(moving[:33] + tags(9, 16) + moving[33:])
    shown = bars_of_each(tmp_path, ["a.png", "profile.png", "moving.png"])
    assert (shown["profile.png"] == shown["a.png"]).all()
    assert numpy.abs(shown["moving.png"] - shown["a.png"]).max() <= 2


def test_an_hdr_still_keeps_its_alpha_and_its_turn_and_an_unknown_curve_is_named(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    coded = numpy.dstack([coded_bars(9, 16), numpy.full((32, 128), 128 / 255)])
    write_png(tmp_path / "a.png", coded, tags(9, 16), chunk(b"eXIf", exif.tobytes()[6:]))
    bars = drawn(tmp_path, "a.png", (32, 128))[8::16, 16]
    assert numpy.abs(bars - [(*color, 128) for color in BARS]).max() <= 7
    write_png(tmp_path / "a.png", coded, tags(1, 9))
    assert "a.png: its colours will be off" in run("check", tmp_path / "set.yaml").stdout
