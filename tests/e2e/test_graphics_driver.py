"""What the X server and the graphics driver do to a show: they stall it, hang in a shader, or have no OpenGL."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from rigs import XORG_CONF, run, stop, wait_for

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def shadertoy(color, code=""):
    return ("void mainImage(out vec4 c, vec2 p) { float x = p.x;\n"
            f"{code}\nc = vec4(vec3{color} / 255. + x * 1e-9, 1); }}")


@pytest.fixture
def shader_set(tmp_path):
    (tmp_path / "a.glsl").write_text(shadertoy(RED))
    (tmp_path / "set.yaml").write_text(
        'version: 1\nmaster: {background: "#0000ff"}\nlayers: [{image: a.glsl, shape: none, scale: 2}]')
    return tmp_path / "set.yaml"


@pytest.fixture
def play_with_spy(play, tmp_path, monkeypatch):
    subprocess.run(["cc", "-shared", "-fPIC", "-o", tmp_path / "spy.so", Path(__file__).with_name("glx_spy.c")],
                   check=True)

    def start(*arguments):
        with monkeypatch.context() as patch:
            patch.setenv("GLX_SPY", str(tmp_path))
            patch.setenv("LD_PRELOAD", str(tmp_path / "spy.so"))
            patch.setenv("ASAN_OPTIONS", os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0")
            return play(*arguments)
    return start


def test_a_compile_probes_no_monitor_and_a_cover_stalls_one_frame(desktop, play_with_spy, shader_set, tmp_path):
    player = play_with_spy(shader_set)
    desktop.wait_for_color(RED)
    probes = (tmp_path / "probes").read_text()
    (tmp_path / "a.glsl").write_text(shadertoy(GREEN))
    desktop.wait_for_color(GREEN)
    assert (tmp_path / "probes").read_text() == probes

    (tmp_path / "covered").touch()
    wait_for((tmp_path / "stalls").exists, "a swap that stalls")
    player.wait_frames(10)
    # A slow machine may get as far as the next try.
    assert len((tmp_path / "stalls").read_text()) <= 2


def test_a_shader_is_saved_again_and_again_while_others_compile(desktop, play, shader_set, tmp_path):
    player = play(shader_set)
    for level in range(0, 240, 20):
        (tmp_path / "a.glsl").write_text(shadertoy((level, 255, 0)))
        desktop.wait_for_color((level, 255, 0))
    assert player.end() == 0


def test_a_plain_window_never_waits_for_vsync(play_with_spy, shader_set, tmp_path):
    (tmp_path / "covered").touch()
    play_with_spy(shader_set, "--window", "64x36").wait_frames(10)
    assert not (tmp_path / "stalls").exists()


def test_a_save_overtakes_a_slow_compile_and_doubling_macros_are_refused(desktop, play, shader_set, tmp_path):
    player = play(shader_set)
    desktop.wait_for_color(RED)
    doubling = "".join(f"#define A{n + 1} (A{n} + A{n})\n" for n in range(24))
    (tmp_path / "a.glsl").write_text(shadertoy(GREEN, "#define A0 x\n" + doubling + "x = A24;"))
    player.wait_for_log("a.glsl:27:5: its macros expand to more than the limit of 4 MiB")
    assert "the limit of 4 MiB" in run("check", tmp_path / "a.glsl").stdout

    # This takes llvmpipe many minutes.
    (tmp_path / "a.glsl").write_text(shadertoy(BLUE, "".join(f"x = sin(x) + {n}. * iTime;\n" for n in range(8000))))
    player.wait_for_log("a.glsl is slow to compile")
    (tmp_path / "a.glsl").write_text(shadertoy(GREEN))
    desktop.wait_for_color(GREEN)
    assert player.log().count("reloaded") == 1
    player.end(signal.SIGKILL)


def test_a_shader_under_which_the_driver_aborts_twice_stays_off_until_it_is_saved(desktop, play, shader_set, tmp_path):
    player = play(shader_set, "--supervise")
    # A kill says nothing about the GPU.
    for crashes, how in enumerate((signal.SIGABRT, signal.SIGKILL, signal.SIGABRT), 1):
        desktop.wait_for_color(RED)
        player.wait_frames(2)
        os.kill(player.show_pid(), how)
        player.wait_for_log("the show crashed; restarting", crashes)
        player.get("/status/frames")
    player.wait_for_log("a.glsl:1:1: the show crashed or froze twice while it drew this shader")
    desktop.wait_for_color(BLUE)
    (tmp_path / "a.glsl").write_text(shadertoy(GREEN))
    desktop.wait_for_color(GREEN)


@pytest.mark.parametrize("options, variables, cause", [
    (["-extension", "GLX"], {}, "the X server has no GLX extension"),
    ([], {"MESA_GL_VERSION_OVERRIDE": "2.1"}, "does not offer OpenGL 3.3"),
])
def test_a_display_without_opengl_is_named(options, variables, cause, tmp_path):
    (tmp_path / "xorg.conf").write_text(XORG_CONF)
    read, write = os.pipe()
    server = subprocess.Popen(
        ["/usr/lib/xorg/Xorg", "-displayfd", str(write), "-config", "xorg.conf", "-logfile", "xorg.log", "-noreset",
         "-nolisten", "tcp", "-novtswitch", "-sharevts", *options],
        cwd=tmp_path, pass_fds=[write], stderr=subprocess.DEVNULL)
    os.close(write)
    try:
        with os.fdopen(read) as pipe:
            environment = {**os.environ, **variables, "DISPLAY": ":" + pipe.readline().strip()}
        doctor = run("doctor", env=environment)
        assert doctor.returncode == 1 and cause in doctor.stdout and "Ports" in doctor.stdout
        for more in ([], ["--supervise"]):
            show = run("play", *more, env=environment)
            assert show.returncode == 1 and cause in show.stderr
    finally:
        stop(server)
