import socket
import subprocess

import mido
from rigs import PORTALVJ, Jack, free_port, osc_bundle, osc_message, stop, wait_for


def oscsend(port, *arguments):
    subprocess.run(["oscsend", "127.0.0.1", str(port), *arguments], check=True)


def test_a_cc_through_jack_changes_the_projector(jack, desktop, play, red_set):
    play(red_set)
    desktop.wait_for_color((255, 0, 0))
    wait_for(lambda: "portalvj:in" in jack.ports(), "the MIDI port")
    with mido.Backend("mido.backends.rtmidi/UNIX_JACK").open_output("portalvj:in") as port:
        port.send(mido.Message("control_change", control=16, value=0))
        desktop.wait_for_color((0, 0, 255))


def test_oscsend_changes_the_projector(desktop, play, red_set):
    player = play(red_set)
    desktop.wait_for_color((255, 0, 0))
    oscsend(player.port, "/1/fader1", "f", "0.5")
    desktop.wait_for_color((128, 0, 0))
    oscsend(player.port, "/layer/red/visible", "F")
    desktop.wait_for_color((0, 0, 128))
    for tag, value in (("i", "1"), ("h", "2"), ("d", "0.25")):
        oscsend(player.port, "/layer/red/wobble", tag, value)
        player.wait_until("/layer/red/wobble", float(value))


def test_bad_packets_do_no_harm_and_large_ones_arrive(play, red_set):
    player = play(red_set)
    for packet in (b"#bundle\0" + bytes(7) + b"\1\xff\xff\xff\xfc", b"/a\0\0,b\0\0\0\0\x10\0", b"", b"\0" * 64):
        player.send_bytes(packet)
    player.send_bytes(osc_bundle(*(osc_message("/layer/red/x", step / 1000) for step in range(2301))))
    player.wait_until("/layer/red/x", 2.3)


def test_it_says_once_that_the_port_is_taken_and_midi_is_missing_and_retries(jack_name, desktop, play, red_set):
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", 0))
        player = play(red_set, port=squatter.getsockname()[1], ready=False)
        desktop.wait_for_color((255, 0, 0))
    player.wait_frames(100)
    assert player.log().count("another program is using it") == 1
    assert len(player.log().splitlines()) < 12
    for _ in range(2):
        jack = Jack()
        try:
            wait_for(lambda: "portalvj:in" in jack.ports(), "the MIDI port")
        finally:
            jack.close()
        player.wait_frames(10)
    assert player.end() == 0


def test_watch_prints_bindings_that_check_accepts(plug_in, tmp_path):
    port, printed, log = free_port(), tmp_path / "printed", tmp_path / "log"
    device = plug_in("Odd [knobs] #x")
    watcher = subprocess.Popen([PORTALVJ, "watch", "--osc", str(port)], stdout=printed.open("w"), stderr=log.open("w"))
    try:
        wait_for(lambda: "Odd" in log.read_text(), "the device to be opened")
        device.send(0xB2, 16, 64)
        oscsend(port, "/1/xy", "ff", "0.5", "1")
        wait_for(lambda: printed.read_text().count("\n") == 2, "two lines")
    finally:
        assert stop(watcher) == 0
    assert "{cc: 16, channel: 3," in printed.read_text()
    (tmp_path / "pasted.yaml").write_text("version: 1\nbindings:\n" + printed.read_text())
    subprocess.run([PORTALVJ, "check", tmp_path / "pasted.yaml"], check=True)


def test_the_venue_leaves_a_midi_device_alone_until_it_is_taken_off_the_list(plug_in, play, red_set, tmp_path):
    venue = tmp_path / "club.yaml"
    venue.write_text("version: 1\nmidi: {ignore: [SYNTH]}")
    synth = plug_in("Synth")
    plug_in("Faders")
    player = play(red_set, "--window", "64x64", "--venue", venue)
    player.wait_for_log("listening to Faders")
    synth.send(0xb0, 16, 0)
    player.wait_frames(20)
    assert player.get("/layer/red/opacity") == 1 and "listening to Synth" not in player.log()
    venue.write_text("version: 1")
    player.wait_for_log("listening to Synth")
    synth.send(0xb0, 16, 0)
    player.wait_until("/layer/red/opacity", 0)
