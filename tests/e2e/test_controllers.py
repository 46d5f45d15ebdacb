import socket
import subprocess
import xml.etree.ElementTree as ElementTree
import zlib

import pytest
from rigs import free_port, osc_message, run, stop, wait_for


def test_a_controller_plugged_in_late_and_replugged_plays_with_its_lights(plug_in, play, red_set):
    player = play(red_set)
    for plugged, (lit, dark) in enumerate((("b0307f", "b03000"), ("b03000", "b0307f")), 1):
        device = plug_in("nanoKONTROL2")
        wait_for(lambda: lit in device.received(), "the lights")
        device.send(0xB0, 48, 127)
        device.send(0xB0, 46, 127)
        wait_for(lambda: dark in device.received(), "the light to change")
        player.wait_until("/shift", 1)
        device.unplug()
        player.wait_until("/shift", 0)
        assert player.get("/layer/red/visible") == plugged - 1
    assert len(player.log().splitlines()) < 20


def test_two_identical_units_are_told_apart(plug_in, play, red_set):
    red_set.write_text(red_set.read_text() + '  - {cc: 1, device: "Pad #2", to: /layer/red/x}\n')
    player = play(red_set)
    first = plug_in("Pad")
    player.wait_for_log("listening to Pad")
    second = plug_in("Pad")
    player.wait_for_log("#2")
    second.send(0xB0, 1, 127)
    player.wait_until("/layer/red/x", 2)
    first.send(0xB0, 1, 0)
    first.send(0xB0, 16, 0)
    player.wait_until("/layer/red/opacity", 0)
    assert player.get("/layer/red/x") == 2


def test_a_learned_control_works_after_a_restart(plug_in, play, red_set):
    device = plug_in("Knobs")
    player = play(red_set)
    player.wait_for_log("listening to Knobs")
    player.send("/learn/arm", "/layer/red/wobble")
    player.wait_frames(2)
    for value in (30, 35, 40, 45):
        device.send(0xB0, 20, value)
    player.wait_for_log("learned")
    assert player.end() == 0
    player = play(red_set)
    player.wait_for_log("listening to Knobs")
    device.send(0xB0, 20, 127)
    player.wait_until("/layer/red/wobble", 1.5)


def send_from(host, port, *message):
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind((host, 0))
        other.sendto(osc_message(*message), ("127.0.0.1", port))


def test_oscdump_gets_the_state_and_every_change_but_its_own(play, red_set, tmp_path):
    port, dumped = free_port(), tmp_path / "dumped"
    dump = subprocess.Popen(["oscdump", "-L", str(port)], stdout=dumped.open("w"))
    try:
        player = play(red_set, feedback=port)
        wait_for(lambda: "/layer/red/scale f 0.5" in dumped.read_text(), "the whole state")
        player.send("/layer/red/x", 0.125)
        player.wait_frames(10)
        assert "0.125" not in dumped.read_text()
        send_from("127.0.0.2", player.port, "/master/level", 0.25)
        wait_for(lambda: "/master/level f 0.25" in dumped.read_text(), "the other client's change")
    finally:
        stop(dump)


def test_two_shows_pointed_at_each_other_fall_silent(play, red_set):
    ports = free_port(), free_port()
    first, second = (play(red_set, "--window", "64x64", port=a, feedback=b) for a, b in (ports, ports[::-1]))
    second.wait_frames(30)
    send_from("127.0.0.2", first.port, "/layer/red/x", 0.5)
    second.wait_until("/layer/red/x", 0.5)
    send_from("127.0.0.2", second.port, "/layer/red/x", 0.75)
    first.wait_until("/layer/red/x", 0.75)
    for _ in range(10):
        first.wait_frames(2)
        assert (first.get("/layer/red/x"), second.get("/layer/red/x")) == (0.75, 0.75)


def test_only_allowed_senders_get_in(play, red_set):
    play(red_set, "--window", "64x64").wait_for_log("add --lan")
    player = play(red_set, "--lan", "--allow", "127.0.0.2")
    send_from("127.0.0.3", player.port, "/layer/red/x", 1.0)
    send_from("127.0.0.2", player.port, "/layer/red/y", 1.0)
    player.wait_until("/layer/red/y", 1)
    assert player.get("/layer/red/x") == 0
    assert f"port {player.port}" in player.log() or f"port to {player.port}" in player.log()


@pytest.mark.parametrize("options, size, pages, own", [
    ([], [1024, 768], ["master", "camera", "<r&d>é", "mix", "night"], {"/layer/<r&d>é/wobble", "/camera/x"}),
    (["--phone"], [390, 780], ["mix", "scenes", "macros", "layers", "night"],
     {"/layer/<r&d>é/opacity", "/scene/forward"})])
def test_the_touchosc_layout_is_sound_and_every_control_has_a_real_address(
        red_set, tmp_path, options, size, pages, own):
    red_set.write_text(red_set.read_text().replace("name: red", 'name: "<r&d>é"').replace("/layer/red", "/slot/1"))
    assert run("export", "touchosc", red_set, *options, "--out", tmp_path / "a.tosc").returncode == 0
    root = ElementTree.fromstring(zlib.decompress((tmp_path / "a.tosc").read_bytes()))
    assert (root.tag, [node.get("type") for node in root]) == ("lexml", ["GROUP"])
    nodes = list(root.iter("node"))
    assert len({node.get("ID") for node in nodes}) == len(nodes)

    def frame(node):
        return [float(part.text) for part in node.find("properties/property[key='frame']/value")]

    for parent in nodes:
        for x, y, width, height in map(frame, parent.findall("children/node")):
            assert 0 <= x and x + width <= frame(parent)[2] and 0 <= y and y + height <= frame(parent)[3]
    tabs = [tab.text for tab in root.findall(".//property[key='tabLabel']/value")]
    assert (tabs, frame(nodes[0])[2:]) == (pages, size)
    known = {line.split()[0] for line in run("list", "parameters", red_set).stdout.splitlines()} | {"/sync"}
    addresses = {path.text for path in root.findall(".//osc/path/partial/value")}
    assert own | {"/master/blackout", "/mix/fader", "/mix/go", "/cue/on", "/macro/8"} <= addresses
    assert all(address in known or address.rsplit("/", 1)[0] in known for address in addresses)
