import json
import subprocess

import pytest
from PIL import Image, ImageChops, ImageStat
from rigs import BUILD, flat_picture, free_port, run


def test_help_and_version():
    assert run("--version").stdout.startswith("portalvj 2.")
    for command in ("play", "render", "check", "list", "watch"):
        assert command in run("--help").stdout
        assert run(command, "--help").returncode == 0


@pytest.mark.parametrize("arguments", [
    "", "dance", "render demo", "render demo --out a.txt", "render demo --out a.png --size 12", "list things",
    "render demo --out a.png --time nan", "render demo --out a.png --set /master/levl=1", "play --osc 70000",
    "render demo --out a.png --set /master/level=7", "play --monitor 2 --window 640x360"])
def test_a_wrong_call_exits_with_2(arguments, tmp_path):
    result = run(*arguments.split(), cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr


def test_with_no_display_play_says_so(red_set):
    for arguments in (("play", red_set, "--osc", free_port()), ("list", "monitors")):
        result = run(*arguments)
        assert result.returncode == 1
        assert "no display" in result.stderr


def test_check_names_file_line_and_column(red_set, tmp_path):
    assert run("check", red_set).returncode == 0
    (tmp_path / "red.png").write_text("broken")
    result = run("check", red_set)
    assert (result.returncode, "warning" in result.stdout) == (0, True)
    red_set.write_text(red_set.read_text().replace("scale", "scael"))
    result = run("check", "set.yaml", "missing.yaml", cwd=tmp_path)
    assert result.returncode == 1
    assert "set.yaml:4:33: a layer has no key 'scael'; did you mean 'scale'?" in result.stdout
    assert "missing.yaml:1:1: cannot read" in result.stdout


@pytest.mark.parametrize("arguments, status, words", [
    ("check tunnel", 0, "tunnel: ok"), ("check .", 0, ".: ok"), ("render tunel --out a.png", 1, "mean 'tunnel'?"),
    ("render club.yaml --out a.png", 1, "goes after --venue"), ("render knobs.yaml --out a.png", 1, "after --mapping"),
    ("render night.take --out a.mp4", 2, "after --take"), ("render demo --out a.mp4 --duration 1s", 2, "no unit")])
def test_a_newcomer_is_understood_or_pointed_the_way(arguments, status, words, red_set, tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\nmonitor: HDMI-1\n")
    (tmp_path / "knobs.yaml").write_text("version: 1\nbindings: []\n")
    result = run(*arguments.split(), cwd=tmp_path)
    assert result.returncode == status and words in result.stdout + result.stderr


def test_check_goes_on_after_a_misspelt_name(tmp_path):
    result = run("check", "tunel", "demo", cwd=tmp_path)
    assert result.returncode == 1 and "mean 'tunnel'?" in result.stdout and "demo: ok" in result.stdout


def test_render_takes_overrides_and_finds_the_playlist_position(tmp_path):
    for index, color in enumerate(("red", "lime", "blue")):
        flat_picture(tmp_path / "p" / f"{index}.png", color)
    (tmp_path / "set.yaml").write_text(
        "version: 1\nplaylists: {p: {items: [p], hold: 10s, fade: 2s}}\nlayers: [{name: a, playlist: p}]")
    for options, color in (("--time 11", (128, 128, 0)), ("--time 31536025", (0, 0, 255)),
                           ("--set /slot/1/item=2 --set /master/level=0.2", (0, 51, 0))):
        result = run("render", "set.yaml", "--out", "a.png", "--size", "160x90", *options.split(), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        assert Image.open(tmp_path / "a.png").getpixel((80, 45)) == pytest.approx(color, abs=1)


@pytest.mark.parametrize("name", run("list", "sets").stdout.split())
def test_every_shipped_set_draws_a_picture_and_the_same_one_twice(name, tmp_path):
    for out in ("a.png", "b.png"):
        result = run("render", name, "--out", out, "--size", "320x180", "--time", "33", cwd=tmp_path)
        assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert min(ImageStat.Stat(Image.open(tmp_path / "a.png")).stddev) > 15


def test_the_benchmark_reports_and_saves_the_frame_it_timed(red_set, tmp_path):
    bench = [BUILD / "portalvj-bench", red_set, "--size", "320x180", "--frames", "31", "--out", tmp_path / "bench.png"]
    report = json.loads(subprocess.run(bench, capture_output=True, check=True).stdout)
    assert report["renderer"] and 0 < report["median_ms"] <= report["p99_ms"]
    run("render", red_set, "--size", "320x180", "--time", "0.5", "--out", tmp_path / "still.png")
    difference = ImageChops.difference(*(Image.open(tmp_path / n).convert("RGB") for n in ("bench.png", "still.png")))
    assert max(high for _, high in difference.getextrema()) <= 1
    libraries = subprocess.run(["ldd", bench[0]], capture_output=True, text=True).stdout
    assert "libvips" not in libraries and "libavcodec" not in libraries
