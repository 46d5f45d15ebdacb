"""Clips come out in the right colours, the right way up, and without combs."""

import struct

import numpy
import pytest
from clips import (BARS, WHOLE, bars, copy_with_matrix, drawn, error_in_bars, ffmpeg, frames_of, render, write_avi,
                   write_set)
from PIL import Image
from rigs import run

EXACT = "-c:v ffv1 -pix_fmt yuv444p12le"


def bars_clip(folder, name, encoding, alpha=255):
    bars(alpha).save(folder / "bars.png")
    ffmpeg("-loop 1 -t 0.2 -i", folder / "bars.png", *encoding.split(), folder / name)
    return name


def converted(matrix, transfer="iec61966-2-1", primaries="709", more="r=tv"):
    """The approximate gamma that zscale uses by default differs from one processor to another."""
    return f"-vf format=gbrp,zscale=agamma=0:tin=iec61966-2-1:pin=709:m={matrix}:t={transfer}:p={primaries}:{more}"


@pytest.mark.parametrize("span", ["tv", "pc"])
@pytest.mark.parametrize("matrix", ["709", "170m", "fcc", "7", "ycgco", "2020_ncl", "chroma-derived-nc"])
def test_every_matrix_in_both_ranges(matrix, span, tmp_path):
    clip = bars_clip(tmp_path, "a.mkv", f"{converted(matrix, more='r=' + span)} {EXACT} -color_range {span}")
    assert error_in_bars(drawn(tmp_path, clip, (128, 32))) <= 2


@pytest.mark.parametrize("matrix, transfer, primaries", [
    ("2020_ncl", "smpte2084", "2020"), ("ictcp", "smpte2084", "2020"), ("709", "smpte2084", "smpte432"),
    ("2020_ncl", "iec61966-2-1", "2020"), ("709", "iec61966-2-1", "smpte432"), ("709", "linear", "709")])
def test_pq_and_wide_gamuts_come_back_to_the_bars(matrix, transfer, primaries, tmp_path):
    clip = bars_clip(tmp_path, "a.mkv", f"{converted(matrix, transfer, primaries, 'r=tv:npl=203')} {EXACT}")
    # The brightest tenth of the range is kept for highlights.
    assert error_in_bars(drawn(tmp_path, clip, (128, 32))) <= (7 if transfer == "smpte2084" else 4)


def test_nv12_gives_the_picture_of_planes(tmp_path):
    """No container holds P010, so tests/render/frame_converter_test.cpp has that."""
    clip = bars_clip(tmp_path, "planes.mkv", f"{converted('709')} -c:v ffv1 -pix_fmt yuv420p")
    ffmpeg("-i", tmp_path / clip, *"-c:v rawvideo -pix_fmt nv12".split(), tmp_path / "pairs.mkv")
    assert numpy.array_equal(drawn(tmp_path, "pairs.mkv", (128, 32)), drawn(tmp_path, clip, (128, 32)))


def clip_of_codes(folder, yuv, tags):
    """Eight bars of 10-bit codes, in limited range."""
    codes = numpy.array(yuv).T * [[876], [896], [896]] + [[64], [512], [512]]
    planes = numpy.repeat(numpy.repeat(codes.round()[:, None], 32, 1), 16, 2).astype("<u2")
    ffmpeg(f"-f rawvideo -pix_fmt yuv444p10le -s 128x32 -i - -vf setparams=range=tv:{tags} -c:v ffv1",
           folder / "a.mkv", input=planes.tobytes() * 2)
    return drawn(folder, "a.mkv", (128, 32))[16, 8::16, :3]


def test_hlg_has_white_at_75_percent_and_highlights_keep_their_hue(tmp_path):
    # ITU-R BT.2408: a grey card of 26 nits is at 38%, and white of 203 nits at 75%.
    greys = [(level, 0, 0) for level in (0, 0.38, 0.6, 0.75, 0.8, 1)]
    shown = clip_of_codes(tmp_path, greys + [(0.6, -0.1, 0.1), (0.8, -0.1, 0.1)],
                          "colorspace=bt2020nc:color_primaries=bt2020:color_trc=arib-std-b67")
    assert numpy.abs(shown[:4, 1] - [0, 100, 173, 250]).max() <= 3 and shown[3, 1] < shown[4, 1] <= shown[5, 1]
    assert shown[7, 0] >= 250 and shown[7, 0] > shown[7, 1] + 60 > shown[7, 2] + 90


def test_constant_luminance_agrees_with_the_ordinary_matrix(tmp_path):
    def camera_curve(light):
        return numpy.where(light < 0.0181, 4.5 * light, 1.0993 * light ** 0.45 - 0.0993)

    light = numpy.array(BARS) / 400 + 0.1
    red, _, blue = camera_curve(light).T
    luma = camera_curve(light @ [0.2627, 0.678, 0.0593])
    yuv = [luma, (blue - luma) / numpy.where(blue > luma, 1.5816, 1.9404),
           (red - luma) / numpy.where(red > luma, 0.9936, 1.7184)]
    shown = clip_of_codes(tmp_path, numpy.transpose(yuv), "colorspace=bt2020c")
    assert numpy.abs(shown - 255 * camera_curve(light)).max() <= 2


def test_what_cannot_be_made_right_is_said(tmp_path):
    clip = bars_clip(tmp_path, "a.mkv", f"-vf setparams=color_trc=log100 {EXACT}")
    show = write_set(tmp_path, f"image: {clip}")
    assert render(show, "--size", "64x48", "--out", tmp_path / "a.png").stderr.count("log100") == 1
    assert "a.mkv: its colours will be off" in run("check", show).stdout


@pytest.mark.parametrize("encoding", ["-c:v libx264 -qp 0 -pix_fmt yuv420p", "-c:v rawvideo -pix_fmt uyvy422"])
def test_clip_colors_decides_only_for_an_untagged_clip(encoding, tmp_path):
    encoding += " -vf scale=out_color_matrix=bt709"
    bars_clip(tmp_path, "untagged.mov", encoding + ",setparams=colorspace=unknown")
    assert error_in_bars(drawn(tmp_path, "untagged.mov", (128, 32))) > 15
    assert error_in_bars(drawn(tmp_path, "untagged.mov", (128, 32), "clip_colors: bt709")) <= 3
    bars_clip(tmp_path, "tagged.mkv", encoding + " -colorspace bt709")
    assert error_in_bars(drawn(tmp_path, "tagged.mkv", (128, 32), "clip_colors: bt601")) <= 3


@pytest.mark.parametrize("codec", ["libvpx", "libvpx-vp9"])
def test_alpha_beside_the_picture(codec, tmp_path):
    clip = bars_clip(tmp_path, "a.webm", f"-c:v {codec} -pix_fmt yuva420p -auto-alt-ref 0 -b:v 5M -qmax 2 -qmin 0", 128)
    assert error_in_bars(drawn(tmp_path, clip, (128, 32)), 128) <= 5


@pytest.mark.parametrize("matrix", [(1, 0, 0, 1), (-1, 0, 0, 1), (1, 0, 0, -1), (-1, 0, 0, -1),
                                    (0, 1, 1, 0), (0, -1, 1, 0), (0, 1, -1, 0), (0, -1, -1, 0)])
def test_all_eight_orientations_agree_with_ffmpeg(matrix, tmp_path):
    quarters = numpy.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], numpy.uint8)
    Image.fromarray(quarters).resize((96, 64), Image.NEAREST).save(tmp_path / "a.png")
    ffmpeg("-loop 1 -t 0.2 -i", tmp_path / "a.png", "-pix_fmt", "yuv420p", tmp_path / "flat.mp4")
    copy_with_matrix(tmp_path / "flat.mp4", tmp_path / "a.mp4", *matrix)
    size = (96, 64) if matrix[0] else (64, 96)
    difference = drawn(tmp_path, "a.mp4", size) - frames_of(tmp_path / "a.mp4", *size)[0]
    assert numpy.abs(difference[8::48, 8::48]).max() <= 3


@pytest.mark.parametrize("name, order, encoding", [
    ("a.mp4", "top", "-c:v libx264 -crf 5 -flags +ildct+ilme"),
    ("a.mpg", "bottom", "-c:v mpeg2video -q:v 1 -flags +ildct"),
    ("a.mov", "top", "-c:v prores_ks -flags +ildct")])
def test_each_field_becomes_a_frame_with_straight_edges(name, order, encoding, tmp_path):
    fields = numpy.zeros((20, 96, 160), numpy.uint8)
    for number, field in enumerate(fields):
        field[:, 7 * number:7 * number + 14] = 255
    ffmpeg(f"-f rawvideo -pix_fmt gray -s 160x96 -r 50 -i - -vf format=yuv420p,tinterlace=interleave_{order} "
           f"-r 25 {encoding}",
           tmp_path / name, input=fields.tobytes())
    render(write_set(tmp_path, f"image: {name}, {WHOLE}"), "--size", "160x96", "--duration", 0.8, "--fps", 50, "--out",
           tmp_path / "out.mov")
    left_edges = (frames_of(tmp_path / "out.mov", 160, 96)[:, 8:88, :, 1] > 127).argmax(axis=2)
    assert numpy.abs(left_edges - 7 * (numpy.arange(40) % 20)[:, None]).max() <= 1


def busy_clip(folder, name, encoding):
    ffmpeg("-f lavfi -i testsrc2=s=132x76:d=0.2 -vf format=rgba,noise=alls=30,geq=r=r(X\\,Y):a=128+X " + encoding,
           folder / name)
    return name


def over_black(pixels):
    return pixels[..., :3] * (pixels[..., 3:] / 255)


def hap_section(kind, data):
    return struct.pack("<I", len(data) | kind << 24) + data


@pytest.mark.parametrize("options", ["hap", "hap -compressor none", "hap_alpha -chunks 3", "hap_q", "hap_q -chunks 3"])
def test_hap_agrees_with_ffmpeg(options, tmp_path):
    clip = busy_clip(tmp_path, "a.mov", "-c:v hap -format " + options)
    ours, theirs = drawn(tmp_path, clip, (132, 76)), frames_of(tmp_path / clip, 132, 76)[0]
    assert numpy.abs(over_black(ours) - over_black(theirs)).max() <= 3 and numpy.abs(ours - theirs)[..., 3].max() <= 3


def test_hap_q_alpha_agrees_with_ffmpeg_at_a_size_that_is_not_whole_blocks(tmp_path):
    def first_packet(encoding):
        clip = tmp_path / busy_clip(tmp_path, "part.mov", "-c:v hap -format " + encoding)
        return ffmpeg("-i", clip, *"-map 0 -c copy -frames 1 -f data -".split())

    alpha = numpy.frombuffer(first_packet("hap_alpha -compressor none")[8:], numpy.uint8).reshape(-1, 16)[:, :8]
    colours = first_packet("hap_q")
    packet = hap_section(0x0D, hap_section(colours[3], colours[8:]) + hap_section(0xA1, alpha.tobytes()))
    write_avi(tmp_path / "a.avi", b"HapM", (130, 75), [packet] * 2)
    ours, theirs = drawn(tmp_path, "a.avi", (130, 75)), frames_of(tmp_path / "a.avi", 130, 75)[0]
    assert numpy.abs(over_black(ours) - over_black(theirs)).max() <= 3 and ours[30, 10, 3] < 150


def test_hap_r(tmp_path):
    def flat_block(color):
        """BC7's mode 6: its mark, then seven bits for each end of each channel."""
        ends = sum((channel >> 1) * 0x81 << 7 + 14 * index for index, channel in enumerate(color))
        return (ends | 1 << 6).to_bytes(16, "little")

    texture = b"".join(flat_block((*BARS[x // 4], 128)) for x in range(32)) * 8
    write_avi(tmp_path / "a.avi", b"Hap7", (128, 32), [hap_section(0xAC, texture)] * 2)
    assert error_in_bars(drawn(tmp_path, "a.avi", (128, 32)), 128) <= 3


def test_dxv_with_alpha_is_not_darkened_or_striped(tmp_path):
    def block(color):
        """DXV's colours are premultiplied."""
        red, green, blue = (round(channel / 510 * top) for channel, top in zip(color, (31, 63, 31)))
        packed = red << 11 | green << 5 | blue
        return bytes([128, 128, 0, 0, 0, 0, 0, 0]) + struct.pack("<2HI", packed, packed, 0)

    texture = b"".join(block(BARS[x // 4]) for x in range(32)) * 8
    write_avi(tmp_path / "a.avi", b"DXD3", (122, 30), [b"5TXD\4\0\1\0" + struct.pack("<I", len(texture)) + texture] * 2)
    pixels = drawn(tmp_path, "a.avi", (122, 30))
    assert error_in_bars(pixels, 128) <= 8
