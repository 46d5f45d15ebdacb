"""A real show under floods, reloads, replugs and vanishing media, with titles, acts, a phone and lights.

Run it by hand; see docs/architecture.md.
"""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from phones import BarePhone, key_of
from rigs import BUILD, free_port, osc_bundle, osc_message, stop, wait_for
from test_sharing import feed, pipewire  # noqa: F401 (a fixture)
from test_video import ffmpeg

MINUTES = float(os.environ.get("MINUTES", 20))
SACN_PORT = 5568
TITLE_STYLES = ("plain", "outline", "lower-third", "burn", "fly-through")
# The lights are sent to one address on loopback, so nothing is multicast.
VENUE = """version: 1
outputs:
  - {crop: [0, 0, 0.6, 1], masks: [[[0.4, 1], [0.4, 0.9], [0.6, 0.9]]]}
  - {crop: [0.4, 0, 0.6, 1]}
lights: [{name: strip, protocol: sacn, to: 127.0.0.5, universe: 1, pixels: 100, line: [[0, 0.5], [1, 0.5]]}]"""
# docs/limits.md: pictures on show at this size, and pictures at hand, on top of what the show has at its start.
BUDGET_MB = 160 + 384


def play_the_night(player, phone, step, serial):
    """A new title twice a second or so, and now and then an act, a palette, a clip and the rack."""
    if step % 2 == 0:
        player.send("/title/style", TITLE_STYLES[serial % len(TITLE_STYLES)])
        player.send("/title/text", f"Guest number {serial}")
    if step % 13 == 0:
        player.send("/act/next")
        player.send("/palette/next")
    if step % 20 == 7:
        player.send("/clip/launch", 2)
    phone.set("/rack/split/latch", step // 10 % 2)
    phone.read()


def shows_a_picture(desktop, output):
    return desktop.grab(desktop.place(f"portalvj output {output}")).convert("L").getextrema()[1] > 30


def bring_to_the_front(desktop, player, output):
    """A window that comes out from under another is black until its next frame."""
    desktop.call("xdotool windowraise", desktop.window(f"portalvj output {output}"))
    player.wait_frames(3)


@pytest.fixture
def peers():
    """The receivers that are running. They end with the test, also when it fails."""
    running = []
    yield running
    for peer in running:
        stop(peer)


def resources(player):
    process = Path(f"/proc/{player.process.pid}")
    return {"MB": int((process / "statm").read_text().split()[1]) // 256,
            "GL objects": player.get("/status/gl_objects"),
            "threads": len(list((process / "task").iterdir())), "descriptors": len(list((process / "fd").iterdir()))}


def test_a_long_real_show(desktop, play, plug_in, pipewire, peers, tmp_path, monkeypatch):  # noqa: F811
    shutil.copytree(BUILD / "share/portalvj/sets/pictures/landscapes", tmp_path / "media")
    shutil.copytree(BUILD / "share/portalvj/sets/pictures/nebulae", tmp_path / "more")
    ffmpeg("-f lavfi -i testsrc2=s=320x180:d=2", tmp_path / "media" / "clip.mp4")
    text = """version: 1
playlists: {p: {items: [media], hold: 1s, fade: 300ms}, q: {items: [more], hold: 1s}}
acts: {doors: {playlist: p, title: name}, peak: {playlist: q}}
titles: {name: {text: The first act, style: fly-through}}
layers: [{name: a, playlist: act, scale: 0.6, copies: 2, item_step: 1, x_step: 0.5, radius: %s},
         {name: b, image: "pipewire:feed", scale: 0.2}]"""
    (tmp_path / "club.yaml").write_text(VENUE)
    lights = socket.socket(type=socket.SOCK_DGRAM)
    lights.bind(("127.0.0.5", SACN_PORT))
    lights.settimeout(30)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{pipewire.folder}/pulse/native")
    pipewire.sound("behind_one", 440)
    port = free_port()
    receivers = (["srt-live-transmit", "-q", f"srt://127.0.0.1:{port}?mode=listener", "file://con"],
                 ["gst-launch-1.0", "pipewiresrc", "target-object=portalvj", "!", "video/x-raw", "!", "fakesink"])
    (tmp_path / "set.yaml").write_text(text % 0)
    player = play("set.yaml", "--window", "320x180", "--record", "soak.take", "--venue", "club.yaml", "--share",
                  "--remote", "--stream", f"srt://127.0.0.1:{port}", panel=True)
    # In parts, since under a sanitizer a show draws only a few frames a second.
    for _ in range(6):
        player.wait_frames(20)
    bring_to_the_front(desktop, player, "A")
    wait_for(lambda: shows_a_picture(desktop, "A"), "the first picture")
    at_start = resources(player)
    samples, looks, end = [], 0, time.monotonic() + 60 * MINUTES
    while time.monotonic() < end:
        device = plug_in("nanoKONTROL2")
        feed(pipewire, "feed", "ffffff")
        peers[:] = [subprocess.Popen(command, env=pipewire.environment, stdout=subprocess.DEVNULL,
                                     stderr=subprocess.DEVNULL) for command in receivers]
        phone = BarePhone(player.port, key_of(player))
        phone.watch()
        output = "AB"[len(samples) % 2]
        bring_to_the_front(desktop, player, output)
        for step in range(40):
            play_the_night(player, phone, step, looks)
            player.send_bytes(osc_bundle(*(osc_message("/layer/a/wobble", n / 900) for n in range(500))))
            device.send(0xB0, 18, 60 + step % 8)
            if step % 10 == 0:
                (tmp_path / "set.yaml").write_text(text % (step / 40) if step != 10 else "broken: [")
            if step in (5, 25):
                source, target = ("media", "away") if step == 5 else ("away", "media")
                (tmp_path / source).rename(tmp_path / target)
            assert shows_a_picture(desktop, output), f"a black frame on output {output}"
            looks += 1
            time.sleep(0.2)
        phone.read_until(lambda: "live" in phone.pictures, "the phone's picture")
        assert phone.refusal is None
        assert lights.recv(1024)
        phone.socket.close()
        device.unplug()
        for peer in (*peers, pipewire.programs.pop("feed")):
            stop(peer)
        time.sleep(1)
        samples.append(resources(player))
        print(samples[-1], flush=True)
    quarter = max(len(samples) // 4, 1)
    early, late = ({key: max(s[key] for s in part) for key in samples[0]} for part in
                   (samples[quarter:2 * quarter], samples[-quarter:]))
    print(f"{len(samples)} rounds, {looks} looks at the output; at the start {at_start}, "
          f"second quarter {early}, last quarter {late}")
    assert player.log().count("stream: sending") >= len(samples) // 2
    assert player.end() == 0
    # A sanitizer's own tables grow.
    if "SOAK_SANITIZED" in os.environ:
        return
    assert late["MB"] <= at_start["MB"] + BUDGET_MB
    assert late["MB"] <= early["MB"] * 1.1 and late["GL objects"] <= early["GL objects"] + 10
    assert late["threads"] <= early["threads"] + 3 and late["descriptors"] <= early["descriptors"] + 3
