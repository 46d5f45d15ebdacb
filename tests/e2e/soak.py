"""A real show under floods, reloads, replugs and vanishing media. Run it by hand; see docs/architecture.md."""

import os
import shutil
import subprocess
import time
from pathlib import Path

from rigs import BUILD, free_port, osc_bundle, osc_message, stop
from test_sharing import feed, pipewire  # noqa: F401 (a fixture)
from test_video import ffmpeg

MINUTES = float(os.environ.get("MINUTES", 20))


def resources(player):
    process = Path(f"/proc/{player.process.pid}")
    return {"MB": int((process / "statm").read_text().split()[1]) // 256,
            "GL objects": player.get("/status/gl_objects"),
            "threads": len(list((process / "task").iterdir())), "descriptors": len(list((process / "fd").iterdir()))}


def test_a_long_real_show(desktop, play, plug_in, pipewire, tmp_path, monkeypatch):  # noqa: F811
    shutil.copytree(BUILD / "share/portalvj/sets/pictures/landscapes", tmp_path / "media")
    ffmpeg("-f lavfi -i testsrc2=s=320x180:d=2", tmp_path / "media" / "clip.mp4")
    text = """version: 1
playlists: {p: {items: [media], hold: 1s, fade: 300ms}}
layers: [{name: a, playlist: p, scale: 0.6, copies: 2, item_step: 1, x_step: 0.5, radius: %s},
         {name: b, image: "pipewire:feed", scale: 0.2}]"""
    (tmp_path / "club.yaml").write_text("version: 1\noutputs: [{crop: [0, 0, 0.6, 1]}, {crop: [0.4, 0, 0.6, 1]}]")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{pipewire.folder}/pulse/native")
    pipewire.sound("behind_one", 440)
    port = free_port()
    receivers = (["srt-live-transmit", "-q", f"srt://127.0.0.1:{port}?mode=listener", "file://con"],
                 ["gst-launch-1.0", "pipewiresrc", "target-object=portalvj", "!", "video/x-raw", "!", "fakesink"])
    (tmp_path / "set.yaml").write_text(text % 0)
    player = play("set.yaml", "--window", "320x180", "--record", "soak.take", "--venue", "club.yaml", "--share",
                  "--stream", f"srt://127.0.0.1:{port}", panel=True)
    # In parts, since under a sanitizer a show draws only a few frames a second.
    for _ in range(6):
        player.wait_frames(20)
    samples, looks, end = [], 0, time.monotonic() + 60 * MINUTES
    while time.monotonic() < end:
        device = plug_in("nanoKONTROL2")
        feed(pipewire, "feed", "ffffff")
        peers = [subprocess.Popen(command, env=pipewire.environment, stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) for command in receivers]
        for step in range(40):
            player.send_bytes(osc_bundle(*(osc_message("/layer/a/wobble", n / 900) for n in range(500))))
            device.send(0xB0, 18, 60 + step % 8)
            if step % 10 == 0:
                (tmp_path / "set.yaml").write_text(text % (step / 40) if step != 10 else "broken: [")
            if step in (5, 25):
                source, target = ("media", "away") if step == 5 else ("away", "media")
                (tmp_path / source).rename(tmp_path / target)
            desktop.call("xdotool windowraise", desktop.window())
            assert desktop.grab(desktop.place()).convert("L").getextrema()[1] > 30, "a black frame"
            looks += 1
            time.sleep(0.2)
        device.unplug()
        for peer in (*peers, pipewire.programs.pop("feed")):
            stop(peer)
        time.sleep(1)
        samples.append(resources(player))
    quarter = max(len(samples) // 4, 1)
    early, late = ({key: max(s[key] for s in part) for key in samples[0]} for part in
                   (samples[quarter:2 * quarter], samples[-quarter:]))
    print(f"{len(samples)} rounds, {looks} looks at the output; second quarter {early}, last quarter {late}")
    assert player.log().count("stream: sending") >= len(samples) // 2
    assert player.end() == 0
    # A sanitizer's own tables grow.
    if "SOAK_SANITIZED" in os.environ:
        return
    assert late["MB"] <= early["MB"] * 1.1 and late["GL objects"] <= early["GL objects"] + 10
    assert late["threads"] <= early["threads"] + 3 and late["descriptors"] <= early["descriptors"] + 3
