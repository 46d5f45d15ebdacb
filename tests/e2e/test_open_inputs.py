"""What the show opens and sends, as PipeWire and a stream's receiver see it."""

import json
import subprocess

import numpy
import pytest
from desktops import PipeWire
from rigs import flat_picture, free_port, run, stop, wait_for
from test_sharing import wait_for_source
from test_stream import KEY, decode, receive, wait_for_seconds  # noqa: F401

SMALL = ("--window", "320x180")
EARS = '/*{"INPUTS": [{"NAME": "sound", "TYPE": "audio"}]}*/ void main() { gl_FragColor = vec4(0, 1, 0, 1); }'


@pytest.fixture
def pipewire(private_environment, monkeypatch):
    server = PipeWire()
    monkeypatch.setenv("PULSE_SERVER", f"unix:{server.folder}/pulse/native")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(server.folder))
    yield server
    server.close()


def serves_again():
    """Whether GStreamer's sink can be made to outlast its first reader. docs/sharing.md has both cases."""
    return "libpipewire 0." in subprocess.run(["pipewire", "--version"], capture_output=True, text=True).stdout


def start_camera(pipewire):
    identity = "identity drop-allocation=true ! " if serves_again() else ""
    pipeline = ("videotestsrc is-live=true pattern=solid-color foreground-color=0xffff00ff ! "
                f"video/x-raw,format=RGBA,width=64,height=48 ! {identity}"
                "pipewiresink mode=provide stream-properties=p,media.class=Video/Source,node.name=cam")
    pipewire.programs["cam"] = subprocess.Popen(["gst-launch-1.0", "-q", *pipeline.split()], env=pipewire.environment)
    wait_for_source("cam")


def captures(pipewire):
    """The kinds of stream that portalvj records from: Audio, Video or both."""
    dump = subprocess.run(["pw-dump"], env=pipewire.environment, capture_output=True, text=True, timeout=20).stdout
    # It adds a further list for each change that comes while it prints.
    nodes = [(entry.get("info") or {}).get("props", {}) for entry in json.JSONDecoder().raw_decode(dump)[0]]
    return {node["media.class"].split("/")[-1] for node in nodes
            if node.get("media.class", "").startswith("Stream/Input") and "portalvj" in json.dumps(node)}


def test_inputs_are_open_only_while_a_part_that_is_shown_uses_them(desktop, pipewire, with_panel, tmp_path):
    start_camera(pipewire)
    flat_picture(tmp_path / "loops/z.png", "red")
    (tmp_path / "loops/ears.fs").write_text(EARS)
    (tmp_path / "set.yaml").write_text("""version: 1
playlists: {p: [loops]}
layers: [{name: a, playlist: p}, {name: cam, image: "pipewire:cam", visible: false}]
modulators: {m: {shape: bass, on: false, to: /layer/a/x}}
""")
    player, hand = with_panel("set.yaml")

    def marks():
        return {name for name in hand.widgets() if name.startswith("open ")}

    desktop.wait_for_color((0, 255, 0))
    hand.click("tab Devices", "audio input")
    hand.box("option Pulse: Card (in_two)")
    hand.click("option default input")
    assert captures(pipewire) == set() and marks() == set() and "audio: " not in player.log()

    player.send("/mod/m/on", 1)
    player.send("/layer/cam/visible", 1)
    desktop.wait_for_color((255, 0, 255))
    wait_for(lambda: captures(pipewire) == {"Audio", "Video"}, "both inputs")
    wait_for(lambda: marks() == {"open audio input", "open camera"}, "the panel to show both")
    hand.look("open-inputs")

    player.send("/mod/m/on", 0)
    player.send("/layer/cam/visible", 0)
    wait_for(lambda: captures(pipewire) == set() and marks() == set(), "both to close")

    if not serves_again():
        stop(pipewire.programs.pop("cam"))
        start_camera(pipewire)

    player.send("/layer/cam/visible", 1)
    desktop.wait_for_color((255, 0, 255))


def test_a_stream_is_silent_until_an_input_is_chosen(pipewire, with_panel, receive, red_set, tmp_path):  # noqa: F811
    def peak_of_last_half_second(file):
        return abs(numpy.frombuffer(decode(file, "-vn", "-f", "f32le"), numpy.float32)[-48000:]).max()

    pipewire.sound("behind_one", 1000)
    port = free_port()
    (tmp_path / "address.txt").write_text(f"\ufeffsrt://127.0.0.1:{port}?streamid={KEY}\r\n\r\n")
    _, file = receive("srt", port)
    player, hand = with_panel(red_set, *SMALL, "--stream-file", "address.txt", "--set", "/tempo/source=audio")
    wait_for(lambda: player.get("/audio/mid") > 0.5, "the show to hear the default input")
    hand.box("open streaming, silent")
    wait_for_seconds(file, 2)
    assert peak_of_last_half_second(file) == 0
    assert "sound track is silent" in player.log() and KEY not in player.log()

    hand.click("tab Devices")
    hand.pick("audio input", "Pulse: Card (in_one)")
    hand.box("open streaming with sound")
    hand.look("stream-with-sound")
    wait_for(lambda: peak_of_last_half_second(file) > 0.1, "the chosen input in the stream")


def test_a_wrong_stream_file_is_named_and_never_quoted(red_set, tmp_path):
    (tmp_path / "two.txt").write_text(f"rtmp://127.0.0.1/live\n{KEY}\n")
    for name in ("two.txt", "missing.txt"):
        result = run("play", red_set, "--stream-file", tmp_path / name)
        assert result.returncode == 2 and name in result.stderr and KEY not in result.stderr
