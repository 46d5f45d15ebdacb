"""The picture to and from GStreamer, through real PipeWire."""

import json
import re
import subprocess

import numpy
import pytest
from clips import drawn
from desktops import PipeWire
from rigs import near, run, stop, wait_for


@pytest.fixture
def pipewire(private_environment, monkeypatch):
    server = PipeWire()
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(server.folder))
    yield server
    server.close()


def wait_for_source(name):
    wait_for(lambda: f"pipewire:{name} " in run("list", "video").stdout, f"the source {name}")


def read_shared(pipewire, size, order="RGBA", rate=60):
    """The last of a few frames. The caps are fixed, as those that OBS takes."""
    wait_for_source("portalvj")
    file = pipewire.folder / "frames.raw"
    subprocess.run(["gst-launch-1.0", "-q", "pipewiresrc", "target-object=portalvj", "num-buffers=6", "!",
                    f"video/x-raw,format={order},width={size[0]},height={size[1]},framerate={rate}/1", "!", "filesink",
                    f"location={file}"], env=pipewire.environment, check=True, timeout=60)
    return numpy.fromfile(file, numpy.uint8).reshape(-1, size[1], size[0], 4)[-1]


def feed(pipewire, name, color, caps="format=RGBA,width=64,height=48"):
    pipewire.programs[name] = subprocess.Popen(
        ["gst-launch-1.0", "-q", "videotestsrc", "is-live=true", "pattern=solid-color", f"foreground-color=0xff{color}",
         "!", "video/x-raw," + caps, "!", "pipewiresink", "mode=provide",
         f"stream-properties=p,media.class=Video/Source,node.name={name}"], env=pipewire.environment)
    wait_for_source(name)


def test_gstreamer_reads_the_exact_pixels_also_with_no_projector(desktop, pipewire, play, red_set):
    player = play(red_set, "--share", "--monitor", "DUMMY1", "--set", "/layer/red/y=0.3")
    desktop.wait_for_color((255, 0, 0), (320, 170))
    player.wait_frames(90)
    player.send("/master/freeze", 1)
    player.wait_frames(10)
    on_the_wall = numpy.asarray(desktop.grab())
    shared = read_shared(pipewire, (640, 480))
    assert (shared[:, :, :3] == on_the_wall).all() and (shared[:, :, 3] == 255).all()

    desktop.unplug()
    wait_for(lambda: desktop.place() is None, "the output to hide")
    assert (read_shared(pipewire, (640, 480), "BGRx")[:, :, 2::-1] == on_the_wall).all()
    player.send("/master/blackout", 1)
    wait_for(lambda: not read_shared(pipewire, (640, 480))[:, :, :3].any(), "the blackout")
    assert player.end() == 0


def test_sharing_from_the_panel_follows_the_canvas_and_outlives_pipewire(pipewire, with_panel, red_set, tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\ncanvas: 160x90\nflip_x: true\ngamma: 2\n")
    player, hand = with_panel(red_set, "--venue", "club.yaml")
    assert "portalvj" not in run("list", "video").stdout
    hand.click("tab Devices", "Share")
    assert tuple(read_shared(pipewire, (160, 90))[45, 80]) == (255, 0, 0, 255)

    (tmp_path / "club.yaml").write_text("version: 1\ncanvas: 322x101\n")
    player.wait_for_log("reloaded the venue")
    player.wait_frames(90)
    assert tuple(read_shared(pipewire, (322, 101))[0, 0]) == (0, 0, 255, 255)

    pipewire.restart()
    assert tuple(read_shared(pipewire, (322, 101))[0, 0]) == (0, 0, 255, 255)
    hand.click("Share")
    wait_for(lambda: "portalvj" not in run("list", "video").stdout, "the source to go")


def listed_formats(pipewire):
    """Those that OBS lists: the ones with nothing left to choose."""
    nodes = json.loads(subprocess.run(["pw-dump"], env=pipewire.environment, capture_output=True, timeout=60).stdout)
    [node] = [one["info"] for one in nodes if (one.get("info") or {}).get("props", {}).get("node.name") == "portalvj"]
    return [(one["size"]["width"], one["size"]["height"], one["framerate"]["num"])
            for one in node["params"]["EnumFormat"] if one["format"] == "RGBA"]


def test_a_reader_keeps_its_size_and_rate_whatever_the_canvas_does(pipewire, play, red_set, tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\ncanvas: 160x90\n")
    player = play(red_set, "--share", "--venue", "club.yaml", "--window", "160x90")
    wait_for_source("portalvj")
    listed = listed_formats(pipewire)
    assert listed[0] == (160, 90, 60) and {(1920, 1080, 30), (1920, 1080, 60), (1280, 720, 50)} <= set(listed)

    # A scene that was made with another canvas and another projector.
    frames, notes = tmp_path / "frames.raw", tmp_path / "notes"
    with notes.open("w") as output:
        pipewire.programs["reader"] = subprocess.Popen(
            f"gst-launch-1.0 -v pipewiresrc target-object=portalvj ! video/x-raw,format=RGBA,width=128,height=72,"
            f"framerate=10/1 ! identity silent=false ! filesink buffer-mode=unbuffered location={frames}".split(),
            env=pipewire.environment, stdout=output)

    def newest():
        pixels = numpy.fromfile(frames, numpy.uint8) if frames.exists() else numpy.zeros(0)
        whole = len(pixels) // (128 * 72 * 4)
        return whole and [tuple(pixels[:whole * 128 * 72 * 4].reshape(-1, 72, 128, 4)[-1, 36, x, :3]) for x in (0, 64)]

    wait_for(lambda: newest() == [(0, 0, 255), (255, 0, 0)], "the whole picture")
    (tmp_path / "club.yaml").write_text("version: 1\ncanvas: 100x100\n")
    wait_for(lambda: newest() == [(0, 0, 0), (255, 0, 0)], "the square picture between black bars")
    assert listed_formats(pipewire) == listed
    player.send("/master/blackout", 1)
    wait_for(lambda: newest() == [(0, 0, 0)] * 2, "frames after the change")
    wait_for(lambda: frames.stat().st_size > 10 * 128 * 72 * 4, "enough frames to tell their rate")

    stamps = [3600 * int(hours) + 60 * int(minutes) + float(seconds)
              for hours, minutes, seconds in re.findall(r"chain .* pts: (\d+):(\d+):([\d.]+)", notes.read_text())]
    assert len(stamps) > 5 and stamps == sorted(stamps) and numpy.median(numpy.diff(stamps)) > 0.08
    stop(pipewire.programs.pop("reader"))
    wait_for(lambda: listed_formats(pipewire)[0] == (100, 100, 60), "the canvas to stand first for the next reader")


def test_a_node_is_a_picture_and_a_missing_one_is_never_another(desktop, pipewire, play, red_set):
    red_set.write_text(red_set.read_text().replace("red.png", '"pipewire:feed"'))
    feed(pipewire, "other", "ff00ff")
    player = play(red_set, "--share")
    player.wait_for_log("pipewire:feed: PipeWire has no video source of that name")
    for color, caps, shown in (("10c020", "format=RGBA,width=64,height=48", (16, 192, 32)),
                               ("ff8000", "format=BGR,width=63,height=47", (255, 128, 0)),
                               ("808020", "format=YUY2,width=64,height=48", (128, 128, 32))):
        desktop.wait_for_color((0, 0, 255))
        player.wait_frames(30)
        assert near(desktop.grab().getpixel((320, 240)), (0, 0, 255))
        feed(pipewire, "feed", color, caps)
        desktop.wait_for_color(shown)
        stop(pipewire.programs.pop("feed"))
    assert player.end() == 0


def test_a_programs_untagged_hd_is_bt709(pipewire, tmp_path):
    feed(pipewire, "feed", "10c020", "format=YUY2,width=1280,height=720,colorimetry=bt709")
    assert near(drawn(tmp_path, '"pipewire:feed"', (32, 18))[9, 16, :3], (16, 192, 32))


def test_a_node_is_added_in_the_panel_and_saved_by_its_name(desktop, pipewire, with_panel, tmp_path):
    (tmp_path / "empty.yaml").write_text("version: 1\nlayers: []\n")
    feed(pipewire, "feed", "10c020")
    player, hand = with_panel("empty.yaml")
    hand.click("tab Edit", "Add a layer", "Portal", "Live video")
    hand.look("live-video")
    hand.click("pipewire:feed")
    desktop.wait_for_color((16, 192, 32))
    hand.click("Save as", "Save here")
    wait_for((tmp_path / "my-set.yaml").exists, "the saved set")
    assert "pipewire:feed" in (tmp_path / "my-set.yaml").read_text()
    assert run("check", tmp_path / "my-set.yaml").stdout.endswith(": ok\n")
