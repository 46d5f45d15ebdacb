"""The picture and the sound to real receivers on loopback."""

import json
import math
import signal
import socket
import subprocess

import numpy
import pytest
from desktops import PipeWire
from rigs import free_port, near, run, stop, wait_for

KEY = "s3cr3t-key-0123"
SMALL = ("--window", "320x180")


@pytest.fixture
def receive(tmp_path):
    """Starts srt-live-transmit, or FFmpeg for RTMP, and returns it with the file that it writes."""
    receivers = []

    def start(scheme, port):
        file = tmp_path / f"received-{len(receivers)}"
        if scheme == "srt":
            command = ["srt-live-transmit", "-q", f"srt://127.0.0.1:{port}?mode=listener", "file://con"]
        else:
            command = ["ffmpeg", "-v", "quiet", "-nostdin", "-listen", "1", "-i", f"rtmp://127.0.0.1:{port}/live/{KEY}",
                       "-c", "copy", "-flush_packets", "1", "-f", "flv", "-"]
        with file.open("wb") as output:
            receivers.append(subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL))
        return receivers[-1], file

    yield start
    for receiver in receivers:
        receiver.kill()
        receiver.wait()


def frame_times(file, kind):
    probed = subprocess.run(["ffprobe", "-v", "quiet", "-select_streams", kind, "-show_entries", "frame=pts_time",
                             "-of", "json", file], capture_output=True, text=True).stdout
    return [float(frame["pts_time"]) for frame in json.loads(probed or "{}").get("frames", []) if "pts_time" in frame]


def wait_for_seconds(file, seconds):
    wait_for(lambda: (times := frame_times(file, "v")) and times[-1] - times[0] >= seconds, "the stream", timeout=60)


def decode(file, *options):
    return subprocess.run(["ffmpeg", "-v", "quiet", "-i", file, *options, "-"], capture_output=True).stdout


def pictures_of(file):
    pixels = decode(file, "-an", "-vsync", "passthrough", "-pix_fmt", "rgb24", "-f", "rawvideo")
    return numpy.frombuffer(pixels, numpy.uint8).reshape(-1, 180, 320, 3)


def starts_of(is_on, times):
    """Of each run that follows at least half a second of rest."""
    on_at = numpy.asarray(times)[:len(is_on)][is_on[:len(times)]]
    return on_at[1:][numpy.diff(on_at) > 0.5]


def test_srt_is_in_sync_and_in_stereo_also_after_the_receiver_restarts(play, receive, red_set, monkeypatch, request):
    pipewire = PipeWire()
    request.addfinalizer(pipewire.close)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{pipewire.folder}/pulse/native")
    # A beep on the left at the start of each second. The portal shows while it is heard.
    second = numpy.zeros((48000, 2), numpy.int16)
    second[:9600, 0] = 20000 * numpy.sin(numpy.arange(9600) * 1000 * math.tau / 48000)
    pipewire.play("behind_one", second.tobytes() * 120, rate=48000, channels=2)
    red_set.write_text(red_set.read_text().replace("scale: 0.5", "scale: 0.5, opacity: 0") +
                       "audio: {attack: 0, release: 0.02}\n"
                       "modulators: {m: {shape: level, to: /layer/red/opacity, depth: 1}}\n")
    port = free_port()
    player = play(red_set, *SMALL, "--stream", f"srt://127.0.0.1:{port}?streamid={KEY}", "--audio-input", "in_one")
    player.wait_for_log(f"stream: srt://127.0.0.1:{port}: no connection")

    for ending in (signal.SIGKILL, signal.SIGTERM):
        receiver, file = receive("srt", port)
        wait_for_seconds(file, 5)
        receiver.send_signal(ending)
        receiver.wait()
        flashes = starts_of(pictures_of(file)[:, 90, 160, 0] > 60, frame_times(file, "v"))
        sound = numpy.frombuffer(decode(file, "-vn", "-f", "f32le"), numpy.float32).reshape(-1, 2)
        beeps = starts_of(abs(sound[:, 0]) > 0.1, frame_times(file, "a")[0] + numpy.arange(len(sound)) / 48000)
        assert len(flashes) >= 3 and len(beeps) >= 3
        # The picture can follow a sound only in its next frame.
        assert -0.04 < numpy.median([flash - beeps[abs(beeps - flash).argmin()] for flash in flashes]) < 0.1
        assert abs(sound[:, 1]).max() < 0.05
    assert player.end() == 0
    assert KEY not in player.log()


def test_rtmp_from_the_panel_needs_no_projector_or_input_and_keeps_its_key(desktop, with_panel, receive, red_set,
                                                                           tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\ncanvas: 320x180\nmonitor: HDMI-9\n")
    player, hand = with_panel(red_set, "--venue", "club.yaml", "--record", "night.take", "--supervise")
    port = free_port()
    receiver, file = receive("rtmp", port)
    hand.click("tab Devices")
    hand.enter(f"rtmp://127.0.0.1:{port}/live/{KEY}", into="stream address")
    hand.click("Stream")
    wait_for_seconds(file, 1)
    hand.look("streaming")
    hand.do("key F5")
    assert [name for name in hand.widgets() if name.startswith("incoming")] == ["incoming key f5"]
    hand.click("Save as", "Save here")
    wait_for((tmp_path / "my-set.yaml").exists, "the saved set")
    stop(receiver)
    assert near(pictures_of(file)[10, 90, 160], (255, 0, 0), 4) and near(pictures_of(file)[10, 5, 5], (0, 0, 255), 4)
    assert frame_times(file, "a")

    player.send("/master/blackout", 1)
    player.wait_frames(60)
    subprocess.run(["kill", "-KILL", str(player.show_pid())], check=True)
    receiver, file = receive("rtmp", port)
    wait_for_seconds(file, 1)
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {".take", ".log", ".setup"} <= {path.suffix for path in written}
    assert [path for path in written if path.exists() and KEY.encode() in path.read_bytes()] == []
    assert player.end() == 0
    assert pictures_of(file).max() < 3


def test_a_receiver_that_is_stuck_holds_neither_the_frames_nor_the_exit(play, receive, red_set):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        player = play(red_set, *SMALL, "--stream", f"rtmp://127.0.0.1:{silent.getsockname()[1]}/live/{KEY}")
        player.wait_frames(60)
        assert player.end() == 0
        # A show that had to be ended by force would not have said this.
        assert "stream: ended" in player.log()

    port = free_port()
    receiver, file = receive("srt", port)
    player = play(red_set, *SMALL, "--stream", f"srt://127.0.0.1:{port}")
    wait_for_seconds(file, 0.5)
    receiver.send_signal(signal.SIGSTOP)
    player.wait_frames(120)
    assert player.end() == 0
    assert "stream: ended" in player.log()


def test_any_other_address_is_refused_without_being_quoted(red_set):
    for address in (f"file:///tmp/{KEY}", f"http://127.0.0.1/{KEY}", KEY, f"srt://127.0.0.1?{KEY}"):
        result = run("play", red_set, "--stream", address)
        assert result.returncode == 2 and "srt://" in result.stderr and KEY not in result.stderr
