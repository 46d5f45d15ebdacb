"""Troubles of a real night, in the real program: stuck disks and devices, closed terminals, and features that meet."""

import ctypes
import os
import platform
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image
from rigs import LAPTOP, Jack, flat_picture, near, run, stop, wait_for, wait_for_state

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def centre_of_take(take, seconds, *options):
    picture = take.with_suffix(".png")
    result = run("render", "--take", take, "--time", seconds, "--size", "64x36", "--out", picture, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return Image.open(picture).getpixel((32, 18))


def length_of_take(take):
    return sum(float(line.split()[1]) for line in take.read_text().splitlines() if line.startswith("f "))


def test_a_frozen_picture_holds_when_its_layer_goes_and_the_take_renders(desktop, play, red_set, tmp_path):
    take = tmp_path / "night.take"
    player = play(red_set, "--record", take)
    desktop.wait_for_color(RED)
    player.send("/master/freeze", 1)
    player.wait_until("/master/freeze", 1)
    red_set.write_text("version: 1\nlayers: []\n")
    player.wait_for_log("reloaded")
    player.wait_frames(120)
    assert desktop.grab().getpixel((320, 240)) == RED
    assert player.end() == 0
    assert centre_of_take(take, length_of_take(take) - 0.1) == RED
    assert run("render", "--take", take, "--size", "64x36", "--fps", 25, "--out", tmp_path / "a.mp4").returncode == 0


def test_set_options_hold_through_the_reloads_of_a_take(desktop, play, red_set, tmp_path):
    take = tmp_path / "night.take"
    player = play(red_set, "--record", take)
    desktop.wait_for_color(RED)
    red_set.write_text(red_set.read_text().replace("0.5", "0.6"))
    player.wait_until("/layer/red/scale", 0.6)
    player.wait_frames(30)
    assert player.end() == 0
    assert near(centre_of_take(take, length_of_take(take) - 0.1, "--set", "/layer/red/hue=120"), GREEN)


@pytest.mark.parametrize("trouble", ["typo", "full disk", "no monitor", "no files"])
def test_the_supervisor_returns_to_the_show_whatever_has_happened_meanwhile(trouble, desktop, play, gig, tmp_path):
    player = play(gig, "--supervise", "--record", "night.take", "--monitor", "DUMMY1")
    player.send("/layer/a/item", 3)
    wait_for_state(tmp_path, "/layer/a/item", 3)
    player.wait_frames(30)
    if trouble == "typo":
        gig.write_text(gig.read_text().replace("layers", "layres"))
        player.wait_for_log("layres")
    elif trouble == "full disk":
        # The log is a file too, so this test cannot read it. The new show inherits the supervisor's limit.
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (0, 0))
    elif trouble == "no monitor":
        desktop.unplug()
    else:
        gig.unlink()
    crashed = player.show_pid()
    os.kill(crashed, signal.SIGKILL)
    wait_for(lambda: player.show_pid() != crashed, "another show")
    assert player.get("/layer/a/item") == 3
    desktop.plug()
    desktop.wait_for_color(BLUE)


def test_closing_the_terminal_or_stopping_both_processes_does_not_end_a_supervised_show(play, gig):
    player = play(gig, "--supervise")
    show = player.show_pid()
    for process in (player.process.pid, show):
        os.kill(process, signal.SIGHUP)
        os.kill(process, signal.SIGSTOP)
    time.sleep(6)  # Longer than the silence that counts as a freeze.
    for process in (player.process.pid, show):
        os.kill(process, signal.SIGCONT)
    player.wait_frames(30)
    assert player.show_pid() == show and "restarting" not in player.log()


def test_stored_is_said_only_once_a_full_disk_has_room_again(play, gig, tmp_path):
    player = play(gig)
    # The driver sizes files of its own for the first frames, which the limit must not hit.
    player.wait_frames(10)
    # The log still fits, and a scene does not.
    resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (1200, resource.RLIM_INFINITY))
    player.send("/scene/store", 3)
    player.wait_for_log("gig.scenes.yaml")
    assert "stored scene 3" not in player.log() and not (tmp_path / "gig.scenes.yaml").exists()
    resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    player.wait_for_log("stored scene 3")
    assert "scene3" in (tmp_path / "gig.scenes.yaml").read_text()


def test_ctrl_c_ends_the_show_while_jack_is_stuck(jack, plug_in, play, red_set):
    plug_in("Knobs")
    player = play(red_set)
    player.wait_for_log("listening to Knobs")
    jack.server.send_signal(signal.SIGSTOP)
    try:
        start = time.monotonic()
        assert player.end(signal.SIGINT) == 0
        print(f"ended in {time.monotonic() - start:.2f} s")
    finally:
        jack.server.send_signal(signal.SIGCONT)


def test_midi_and_audio_outlast_a_jack_server_that_ends_or_is_killed(jack_name, play, red_set):
    def has_both_ports():
        player.get("/status/frames")
        return {"portalvj:in", "portalvj-io-audio:left"} <= set(jack.ports())

    player = play(red_set, "--window", "64x64", "--audio-input", "system")
    for how in (signal.SIGTERM, signal.SIGKILL, signal.SIGTERM):
        jack = Jack()
        try:
            wait_for(has_both_ports, "MIDI and audio on the new server")
            jack.server.send_signal(how)
        finally:
            jack.close()
    assert player.end() == 0


@pytest.fixture
def stall_flag(tmp_path):
    """`stick` is a disk with two pictures, which answers nothing while this file exists."""
    if not os.access("/dev/fuse", os.W_OK):
        pytest.skip("this machine has no FUSE")
    for name in ("1", "2"):
        flat_picture(tmp_path / "behind" / f"{name}.png", "white")
    mount, flag = tmp_path / "stick", tmp_path / "stalled"
    mount.mkdir()
    server = subprocess.Popen(["/usr/bin/python3", Path(__file__).with_name("stalling_disk.py"), tmp_path / "behind",
                               mount, flag])
    wait_for(lambda: (mount / "1.png").exists() or server.poll() is not None, "the mount")
    if server.poll() is not None:
        pytest.skip("this user may not mount")
    yield flag
    flag.unlink(missing_ok=True)
    subprocess.run(["fusermount", "-uz", mount])
    stop(server)


def test_a_stalled_disk_holds_no_other_disk_no_edit_and_not_the_exit(desktop, play, gig, stall_flag):
    gig.write_text("""version: 1
playlists: {p: [p], stick: [stick]}
layers: [{name: small, playlist: stick, scale: 0.1, x: 1}, {name: a, playlist: p}]
""")
    player = play(gig)
    desktop.wait_for_color(RED)
    stall_flag.touch()
    player.wait_for_log("does not answer")
    player.send("/layer/small/next")
    flat_picture(gig.parent / "p" / "1.png", "lime")
    desktop.wait_for_color(GREEN)
    gig.write_text(gig.read_text().replace("playlist: p}", "playlist: p, item: 3}"))
    desktop.wait_for_color(BLUE)
    start = time.monotonic()
    player.process.send_signal(signal.SIGINT)
    # The kernel keeps a thread that waits for the disk, so the process is done once its main thread is.
    status = Path(f"/proc/{player.process.pid}/status")
    wait_for(lambda: "zombie" in status.read_text() and desktop.window() is None, "the show to end")
    print(f"ended in {time.monotonic() - start:.2f} s")


def test_the_output_goes_on_while_the_panel_sleeps(desktop, play, gig):
    seize, interrupt, detach = 0x4206, 0x4207, 17
    sleeping = {"x86_64": "230", "aarch64": "115"}[platform.machine()]  # The number of clock_nanosleep.
    player = play(gig, panel=True)
    wait_for(lambda: player.get("/status/panel_frames") > 5, "the panel to draw")
    main_thread = player.process.pid

    def ptrace(request):
        assert ctypes.CDLL(None).ptrace(request, main_thread, None, None) == 0

    def hold_in_its_sleep():
        ptrace(seize)
        ptrace(interrupt)
        os.waitpid(main_thread, 0)
        if Path(f"/proc/{main_thread}/syscall").read_text().split()[0] == sleeping:
            return True
        ptrace(detach)

    wait_for(hold_in_its_sleep, "the panel's thread to sleep")
    try:
        player.wait_frames(2)
        panel_frames = player.get("/status/panel_frames")
        player.send("/layer/a/next")
        desktop.wait_for_color(GREEN)
        player.wait_frames(30)
        assert player.get("/status/panel_frames") == panel_frames
    finally:
        ptrace(detach)


def test_the_panel_makes_way_when_the_projector_moves_over_it(desktop, play, red_set):
    play(red_set, panel=True)
    wait_for(lambda: desktop.place("portalvj panel"), "the panel")
    try:
        desktop.call("xrandr --output DUMMY1 --pos 0x0 --output DUMMY0 --pos 640x0")
        wait_for(lambda: desktop.place() == (0, 0, 640, 480), "the output to follow the projector")
        wait_for(lambda: desktop.place("portalvj panel")[0] >= 640, "the panel to follow the laptop")
    finally:
        desktop.call(f"xrandr --output DUMMY0 --pos 0x0 --output DUMMY1 --pos {LAPTOP[2]}x0")


def test_changing_who_may_send_osc_keeps_the_port(play, red_set, tmp_path):
    venue = tmp_path / "club.yaml"
    venue.write_text("version: 1\n")
    player = play(red_set, "--venue", venue)
    venue.write_text("version: 1\nosc: {allow: [127.0.0.1]}\n")
    player.wait_for_log("OSC: UDP port", 2)
    player.wait_frames(5)
    assert "another program" not in player.log()


def test_a_midi_port_that_will_not_open_is_not_announced_until_it_does(jack, play, red_set):
    library = ctypes.CDLL("libjack.so.0")
    library.jack_client_open.restype = library.jack_port_register.restype = ctypes.c_void_p
    player = play(red_set)
    wait_for(lambda: "portalvj:in" in jack.ports(), "the show's own port")
    filler, device = (ctypes.c_void_p(library.jack_client_open(name, 1, None)) for name in (b"filler", b"Knobs"))

    def register(client, name, kind):
        is_output = ctypes.c_ulong(2)
        return library.jack_port_register(client, name.encode(), kind, is_output, ctypes.c_ulong(0))

    # The device takes the server's last free port, so the show can make none to connect to it.
    fillers = list(iter(lambda: register(filler, str(time.monotonic_ns()), b"32 bit float mono audio"), None))
    library.jack_port_unregister(filler, ctypes.c_void_p(fillers[-1]))
    assert register(device, "out", b"8 bit raw midi")
    library.jack_activate(device)
    try:
        player.wait_frames(90)
        assert "listening to Knobs" not in player.log()
        library.jack_client_close(filler)
        player.wait_for_log("listening to Knobs")
    finally:
        library.jack_client_close(device)
