"""Performers' shaders in the real program: the commands, and a live show that they cannot stop."""

import os
import re
import shutil
import subprocess
import wave
from pathlib import Path

import numpy
from PIL import Image
from rigs import flat_picture, run, wait_for

RED, GREEN, BLUE, CYAN = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 255, 255)
PICTURE = '{"NAME": "inputImage", "TYPE": "image"}'
LEVEL = '{"NAME": "Level", "TYPE": "float", "DEFAULT": 0}'
INVERT = "gl_FragColor = vec4(1.0 - IMG_THIS_PIXEL(inputImage).rgb, 1.0);"


def isf(body, *inputs, more=""):
    return f'/*{{"INPUTS": [{", ".join(inputs)}], {more}}}*/\nvoid main() {{\n{body}\n}}\n'


def heavy(rounds):
    """Green, after that many rounds of work for each pixel."""
    return (f"float x = gl_FragCoord.x; for (int i = 0; i < {rounds}; ++i) x = sin(x * 1.1 + gl_FragCoord.y);"
            "gl_FragColor = vec4(x * 1e-7, 1.0, 0.0, 1.0);")


def write_set(folder, text):
    flat_picture(folder / "red.png", RED)
    (folder / "set.yaml").write_text("version: 1\n" + text)
    return folder / "set.yaml"


def with_effect(folder, shader):
    (folder / "fx.fs").write_text(shader)
    return write_set(folder, "layers: [{name: a, image: red.png, shape: none, scale: 2, effects: [fx.fs]}]")


def draw(folder, *arguments):
    result = run(*arguments, "--size", "64x36", "--out", folder / "out.png")
    assert result.returncode == 0 and not result.stderr, result.stderr
    return Image.open(folder / "out.png").convert("RGBA")


def test_shader_size_limits_a_generator_and_its_effects(tmp_path):
    (tmp_path / "rows.fs").write_text(isf("gl_FragColor = vec4(RENDERSIZE.y / 1020.0, 0.0, 0.0, 1.0);"))
    (tmp_path / "fx.fs").write_text(isf(
        "gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).r, RENDERSIZE.y / 1020.0, 0.0, 1.0);", PICTURE))
    file = write_set(tmp_path, "layers: [{name: a, image: rows.fs, shape: none, effects: [fx.fs]}]")
    for size, rows in (("full", 900), ("1080p", 900), ("720p", 720), ("480p", 480)):
        result = run("render", file, "--set", f"/layer/a/shader_size={size}", "--size", "1600x900", "--out",
                     tmp_path / "out.png")
        assert result.stderr == ""
        assert Image.open(tmp_path / "out.png").getpixel((800, 450))[:3] == (rows // 4, rows // 4, 0)


def test_shader_draws_one_frame_exactly_with_inputs_of_every_kind(tmp_path):
    (tmp_path / "a b.fs").write_text(isf(
        "gl_FragColor = vec4(TIME / 255.0, on ? at.y : 0.0, IMG_THIS_PIXEL(inputImage).b, tint.a);", PICTURE,
        '{"NAME": "on", "TYPE": "bool", "DEFAULT": 0}', '{"NAME": "at", "TYPE": "point2D"}',
        '{"NAME": "tint", "TYPE": "color"}'))
    flat_picture(tmp_path / "blue.png", BLUE)
    inputs = ("on=true", "AT=0,0.4", "tint=0,0,0,0.2", f"inputImage={tmp_path / 'blue.png'}")
    picture = draw(tmp_path, "shader", tmp_path / "a b.fs", "--time", "7", *(f"--input={one}" for one in inputs))
    assert picture.getcolors() == [(64 * 36, (7, 102, 255, 51))]

    for wrong, message in (("tnt=1", "did you mean 'tint'"), ("at=1", "a point is x,y"), ("on", "NAME=VALUE")):
        result = run("shader", tmp_path / "a b.fs", "--input", wrong, "--out", tmp_path / "no.png")
        assert result.returncode == 2 and message in result.stderr
    assert not (tmp_path / "no.png").exists()


def test_check_reads_the_header_without_gl_and_compiles_when_asked(tmp_path):
    (tmp_path / "a.fs").write_text(isf("\ngl_FragColor = nope;"))
    without_gl = dict(os.environ, __EGL_VENDOR_LIBRARY_FILENAMES="/nowhere")
    assert run("check", tmp_path / "a.fs", env=without_gl).returncode == 0
    result = run("check", "--compile", tmp_path / "a.fs")
    assert result.returncode == 1 and re.search(r"a\.fs:4:\d+: .*nope", result.stdout)

    result = run("check", "--compile", write_set(tmp_path, "layers: [{image: a.fs}]"))
    assert result.returncode == 0 and re.search(r"a\.fs:4:\d+: warning: .*nope", result.stdout)


def test_the_users_shaders_are_listed_and_known_by_name(tmp_path):
    own = Path(os.environ["XDG_DATA_HOME"]) / "portalvj/shaders/pack"
    own.mkdir(parents=True)
    (own / "Negative.FS").write_text(isf(INVERT, PICTURE, more='"DESCRIPTION": "Turns it round"'))
    (own / "torn.fs").write_text("/*{\"INPUTS\": [}*/")
    listing = run("list", "shaders").stdout
    assert re.search(r"^portal +transition", listing, re.M) and re.search(r"^torn +broken", listing, re.M)
    assert re.search(r"^Negative +effect +Turns it round", listing, re.M)
    show = write_set(tmp_path, "master: {effects: [negative]}\nlayers: [{image: red.png, shape: none, scale: 2}]")
    assert draw(tmp_path, "render", show).getpixel((32, 18))[:3] == CYAN


def test_a_pack_holds_a_shader_with_its_vertex_shader_and_its_pictures(tmp_path):
    gig = tmp_path / "gig"
    (gig / "fx").mkdir(parents=True)
    (gig / "art").mkdir()
    flat_picture(gig / "art/green.png", GREEN)
    flat_picture(gig / "blue.png", BLUE)
    (gig / "fx/a.vs").write_text("out float one;\nvoid main() { isf_vertShaderInit(); one = 1.0; }")
    (gig / "fx/a.fs").write_text(
        isf("gl_FragColor = IMG_THIS_PIXEL(art) * one + IMG_THIS_PIXEL(map);",
            PICTURE, '{"NAME": "map", "TYPE": "image"}',
            more='"IMPORTED": {"art": {"PATH": "../art/green.png"}}').replace("void main", "in float one;\nvoid main"))
    show = write_set(gig, "layers: [{image: stars}]\nmaster: {effects: [{shader: fx/a.fs, inputs: {map: blue.png}}]}")
    assert run("pack", show, tmp_path / "stick").returncode == 0
    shutil.rmtree(gig)
    assert "image: stars" in (tmp_path / "stick/set.yaml").read_text()
    assert draw(tmp_path, "render", tmp_path / "stick/set.yaml").getpixel((32, 18))[:3] == CYAN


def test_a_shadertoy_reads_the_mipmaps_of_whatever_it_is_given(tmp_path):
    halves = Image.new("RGB", (64, 36), RED)
    halves.paste(BLUE, (0, 0, 32, 36))
    halves.save(tmp_path / "halves.png")
    subprocess.run(["ffmpeg", "-v", "error", "-loop", "1", "-i", tmp_path / "halves.png", "-t", "1", "-c:v", "png",
                    tmp_path / "halves.mov"], check=True)
    (tmp_path / "mean.glsl").write_text(
        "void mainImage(out vec4 c, vec2 p) { c = textureLod(iChannel0, vec2(.1), 20.); }")
    for show in ("layers: [{image: halves.png, shape: none, effects: [mean.glsl]}]",
                 "layers: [{image: halves.png, shape: none}]\nmaster: {effects: [mean.glsl]}",
                 "layers: [{image: mean.glsl, shape: none, inputs: {iChannel0: halves.mov}}]"):
        red, _, blue, _ = draw(tmp_path, "render", write_set(tmp_path, show), "--time", "0.5").getpixel((32, 18))
        assert 100 < red < 155 and 100 < blue < 155, show


def test_a_shader_hears_the_soundtrack(tmp_path):
    with wave.open(str(tmp_path / "tone.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes((numpy.sin(numpy.arange(48000) * 2 * numpy.pi * 6100 / 48000) * 9000).astype("<i2").tobytes())
    (tmp_path / "ear.fs").write_text(isf(
        "gl_FragColor = vec4(IMG_THIS_PIXEL(fft).g, IMG_THIS_PIXEL(wave).b, IMG_SIZE(fft).x / 255.0, 1.0);",
        '{"NAME": "fft", "TYPE": "audioFFT", "MAX": 64}', '{"NAME": "wave", "TYPE": "audio"}'))
    show = write_set(tmp_path, "layers: [{image: ear.fs, shape: none}]")
    row = numpy.asarray(draw(tmp_path, "render", show, "--audio", tmp_path / "tone.wav", "--time", "0.5"))[18]
    assert row[:, 0].argmax() == 64 * 6100 // 24000 and row[:, 0].max() > 240 and row[40:, 0].max() < 20
    assert row[:, 1].min() < 60 and row[:, 1].max() > 195 and row[32, 2] == 64
    silence = numpy.asarray(draw(tmp_path, "render", show))[18]
    assert silence[:, 0].max() == 0 and abs(int(silence[32, 1]) - 128) <= 1


def test_a_saved_shader_takes_over_and_a_broken_one_leaves_the_last_good(desktop, play, tmp_path):
    player = play(with_effect(tmp_path, isf("gl_FragColor = vec4(0.0, Level, 0.0, 1.0);", PICTURE, LEVEL)))
    player.send("/layer/a/fx/fx/level", 1.0)
    desktop.wait_for_color(GREEN)

    (tmp_path / "fx.fs").write_text(isf("\n\nnope;", PICTURE, LEVEL))
    player.wait_for_log("fx.fs:5:")
    player.wait_frames(5)
    desktop.wait_for_color(GREEN)

    (tmp_path / "fx.fs").write_text(isf("gl_FragColor = vec4(0.0, more, Level, 1.0);", PICTURE, LEVEL,
                                        '{"NAME": "more", "TYPE": "float", "DEFAULT": 0}'))
    desktop.wait_for_color(BLUE)
    wait_for(lambda: player.send("/layer/a/fx/fx/more", 1.0) or desktop.grab().getpixel((320, 240)) == CYAN, "cyan")


def test_a_shader_that_is_broken_or_far_too_slow_from_the_start_is_bypassed(desktop, play, tmp_path):
    player = play(with_effect(tmp_path, isf("nope;", PICTURE)))
    player.wait_for_log("fx.fs:3:")
    desktop.wait_for_color(RED)

    (tmp_path / "fx.fs").write_text(isf(heavy(60000), PICTURE))
    player.wait_for_log("one frame would take about")
    desktop.wait_for_color(RED)

    (tmp_path / "fx.fs").write_text(isf(INVERT, PICTURE))
    desktop.wait_for_color(CYAN)


def test_a_shader_that_a_knob_makes_too_slow_is_bypassed(desktop, play, tmp_path):
    player = play(with_effect(tmp_path, isf(heavy("int(Level * 2500.0)"), PICTURE, LEVEL)), "--fixed-resolution")
    desktop.wait_for_color(GREEN)
    player.send("/layer/a/fx/fx/Level", 1.0)
    player.wait_for_log("is bypassed until it is saved again: it is too slow")
    desktop.wait_for_color(RED)


def test_the_flash_limiter_comes_after_the_effects(tmp_path):
    (tmp_path / "venue.yaml").write_text("version: 1\nflash_limiter: true\n")
    show = write_set(tmp_path, "layers: []\nmaster: {effects: [{shader: strobe, inputs: {rate: 10, width: 0.5}}]}")

    def flashes_a_second(*options):
        result = run("render", show, "--size", "64x36", "--duration", "2", "--out", tmp_path / "a.mp4", *options)
        assert result.returncode == 0, result.stderr
        is_bright = frames_of(tmp_path / "a.mp4").mean(axis=(1, 2))[59:] > 128
        return numpy.count_nonzero(is_bright[1:] & ~is_bright[:-1])

    assert flashes_a_second() == 10
    assert flashes_a_second("--venue", tmp_path / "venue.yaml") <= 3


def frames_of(clip):
    command = ["ffmpeg", "-v", "error", "-i", clip, "-f", "rawvideo", "-pix_fmt", "gray", "-"]
    return numpy.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, "u1").reshape(-1, 36, 64)
