"""Makes clips, renders them, and reads back what was drawn."""

import struct
import subprocess

import numpy
from PIL import Image
from rigs import run

# A portal that is all picture.
WHOLE = "size: 3, pad: 1, fog_density: 0"
BARS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (200, 60, 30), (40, 180, 90), (224, 172, 140), (128, 128, 128),
        (255, 255, 255)]


def ffmpeg(arguments, *more, **options):
    command = ["ffmpeg", "-v", "error", "-y", *arguments.split(), *map(str, more)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def numbered_frames(count):
    """Each frame shows its number as five black or white columns."""
    columns = [[255 * (n >> bit & 1) for bit in range(5)] for n in range(count)]
    return numpy.array([numpy.tile(numpy.repeat(bits, 16), (48, 1)) for bits in columns], numpy.uint8)


def numbered_clip(file, encoding, count=20, rate=10):
    ffmpeg(f"-f rawvideo -pix_fmt gray -s 80x48 -r {rate} -i - {encoding}", file,
           input=numbered_frames(count).tobytes())


def copy_with_matrix(source, copy, a, b, c, d):
    """Writes an MP4's display matrix, for which FFmpeg's versions have no option in common."""
    data = bytearray(source.read_bytes())
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, a << 16, b << 16, 0, c << 16, d << 16)
    copy.write_bytes(data)


def frames_of(file, width, height):
    return numpy.frombuffer(ffmpeg("-i", file, "-sws_flags", "bilinear+accurate_rnd+full_chroma_int", "-f", "rawvideo",
                                   "-pix_fmt", "rgba", "-"), numpy.uint8).reshape(-1, height, width, 4)


def numbers_in(frames):
    return [sum(int(frame[24, 8 + 16 * bit, 1] > 127) << bit for bit in range(5)) for frame in frames]


def write_set(folder, layer, more=""):
    (folder / "set.yaml").write_text(f"version: 1\n{more}\nlayers: [{{name: a, {layer}}}]\n")
    return folder / "set.yaml"


def render(*arguments):
    result = run("render", *arguments)
    assert result.returncode == 0, result.stderr
    return result


def shown_numbers(folder, clip, options, keys=""):
    render(write_set(folder, f"image: {clip}, {WHOLE}, {keys}"), "--size", "80x48", "--out", folder / "out.mov",
           *options.split())
    return numbers_in(frames_of(folder / "out.mov", 80, 48))


def drawn(folder, file, size, keys="", options=""):
    """One frame of that file over a clear background, as straight RGBA."""
    show = write_set(folder, f"image: {file}, {WHOLE}, {keys}", "master: {background: '#00000000'}")
    result = render(show, "--size", "%dx%d" % size, "--out", folder / "drawn.png", *options.split())
    assert "skipping" not in result.stderr, result.stderr
    return numpy.asarray(Image.open(folder / "drawn.png").convert("RGBA"), int)


def bars(alpha=255):
    """128x32."""
    return Image.fromarray(numpy.array([[(*BARS[x // 16], alpha) for x in range(128)]] * 32, numpy.uint8))


def error_in_bars(pixels, alpha=255):
    return numpy.abs(pixels[16, 8::16] - [(*color, alpha) for color in BARS]).max()


def write_avi(file, tag, size, packets):
    """For frames that FFmpeg cannot encode. Ten a second."""
    def chunk(name, data):
        return name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)

    main = struct.pack("<14I", 100000, 0, 0, 0x10, len(packets), 0, 1, 0, *size, 0, 0, 0, 0)
    stream = b"vids" + tag + struct.pack("<12I", 0, 0, 0, 1, 10, 0, len(packets), 0, 0, 0, 0, 0)
    picture = struct.pack("<3I2H4s5I", 40, *size, 1, 32, tag, 0, 0, 0, 0, 0)
    streams = chunk(b"LIST", b"strl" + chunk(b"strh", stream) + chunk(b"strf", picture))
    movie, index = b"movi", b""
    for packet in packets:
        index += b"00dc" + struct.pack("<3I", 0x10, len(movie), len(packet))
        movie += chunk(b"00dc", packet)
    header = chunk(b"LIST", b"hdrl" + chunk(b"avih", main) + streams)
    file.write_bytes(chunk(b"RIFF", b"AVI " + header + chunk(b"LIST", movie) + chunk(b"idx1", index)))
