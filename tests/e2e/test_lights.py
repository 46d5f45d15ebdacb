"""Lights and a desk, against OLA on another machine, in a network that nothing leaves."""

import socket
import struct
import subprocess

import pytest
import yaml
from networks import INSIDE, OtherMachine, run_in_private_network
from ola import Ola
from rigs import run, wait_for

SACN_PORT, ART_NET_PORT = 5568, 6454
RED, BLUE = [255, 0, 0], [0, 0, 255]


@pytest.fixture
def ola(other):
    daemon = Ola(other)
    yield daemon
    daemon.close()


@pytest.fixture
def club(tmp_path):
    def write(text):
        (tmp_path / "club.yaml").write_text("version: 1\n" + text)
        return "--venue", "club.yaml"
    return write


class Listener:
    """Takes what comes to a port of the other machine."""

    def __init__(self, machine, port, universe=None):
        self.socket = machine.make_socket()
        self.socket.bind(("", port))
        self.socket.setblocking(False)
        if universe:
            group = socket.inet_aton(f"239.255.0.{universe}") + socket.inet_aton(machine.THERE)
            self.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        self.packets = []

    def all(self):
        try:
            while True:
                self.packets.append(self.socket.recv(1024))
        except BlockingIOError:
            return self.packets

    def wait_for_sacn(self, *levels):
        wait_for(lambda: self.all() and tuple(self.packets[-1][126:126 + len(levels)]) == levels, f"levels {levels}")


def art_dmx(universe, *levels):
    return b"Art-Net\0\0\x50\0\x0e\0\0" + struct.pack("<H", universe) + struct.pack(">H", len(levels)) + bytes(levels)


if not INSIDE:
    def test_lights_in_a_private_network():
        run_in_private_network(__file__)
else:
    def test_ola_gets_the_picture_over_both_protocols_and_darkness_at_the_end(play, red_set, club, ola):
        for protocol, universe, port in (("artnet", 1, 0), ("artnet", 2, 1), ("sacn", 7, 0), ("sacn", 8, 1)):
            ola.patch(protocol, universe, port)
        levels = ola.record(1, 2, 7, 8)
        player = play(red_set, "--window", "160x120", *club(f"""lights:
- {{name: strip, protocol: artnet, universe: 1, channels: grb, pixels: 171, line: [[0, 0.5], [1, 0.5]]}}
- {{name: wash, protocol: sacn, universe: 7, address: 3, channels: drgbw 77, area: [0.45, 0.45, 0.1, 0.1]}}
- {{name: one, protocol: sacn, to: {OtherMachine.THERE}, universe: 8, level: 0.2, area: [0, 0, 0.05, 0.05]}}"""))
        wait_for(lambda: levels(1)[255:258] == [0, 255, 0], "the middle of the strip, at a node that answered the poll")
        assert levels(1)[:3] == BLUE and levels(1)[510:] == [0, 0]
        wait_for(lambda: levels(2)[:4] == BLUE + [0], "its last pixel, in the next universe")
        wait_for(lambda: levels(7)[:8] == [0, 0, 255, *RED, 0, 77], "the wash, by multicast")
        wait_for(lambda: levels(8)[:3] == [0, 0, 51], "the unicast")

        for blackout, wash in ((1, [0, 0, 0, 0, 0, 77]), (0, [255, *RED, 0, 77])):
            player.send("/master/blackout", blackout)
            wait_for(lambda: levels(7)[2:8] == wash and any(levels(1)) != blackout, f"blackout {blackout}")
        player.send("/master/lights", 0.4)
        wait_for(lambda: levels(2)[:3] == [0, 0, 102], "the lights' own level")
        assert player.end() == 0
        wait_for(lambda: not any(levels(1) + levels(2)), "the strip to be dark")

    @pytest.mark.parametrize("protocol", ["artnet", "sacn"])
    def test_ola_plays_the_chart_and_the_show_holds_when_it_stops(play, gig, club, ola, protocol):
        ola.patch(protocol, 3, receives=False)
        player = play(gig, "--window", "64x64", "--mapping", "desk", "--lan",
                      *club(f"desk: {{protocol: {protocol}, universe: 3, address: 2}}"))

        def desk_arrives():
            ola.send(3, 9, 51, 0, 0, 2)
            return player.get("/master/level") == pytest.approx(0.2)

        wait_for(desk_arrives, "the desk's level")
        player.wait_until("/scene/current", 2)
        player.send("/scene/recall", 1)
        ola.send(3, 9, 51, 255, 0, 2)
        player.wait_until("/master/blackout", 1)
        assert player.get("/scene/current") == 1
        if protocol == "sacn":
            player.wait_for_log("the desk: silent, and the show holds")
            assert player.get("/master/level") == pytest.approx(0.2)

    def test_another_machine_is_heard_only_when_let_in_and_bad_packets_are_dropped(play, red_set, club, other):
        desk = "desk: {protocol: artnet, universe: 0}\n"
        player = play(red_set, "--window", "64x64", "--mapping", "desk", *club(desk))
        stranger, here = Listener(other, ART_NET_PORT), socket.socket(type=socket.SOCK_DGRAM)
        poll = b"Art-Net\0\0\x20\0\x0e\0\0"

        def is_refused():
            for packet in (poll, art_dmx(0, 0, 0)):
                stranger.socket.sendto(packet, (OtherMachine.HERE, ART_NET_PORT))
            return f"the desk at {OtherMachine.THERE} is not let in" in player.log()

        wait_for(is_refused, "the refusal")
        for packet in (b"", art_dmx(0, 1, 1)[:-1], b"Art-Net\0" + b"\xff" * 900, art_dmx(1, 7, 0), art_dmx(0, 102, 0)):
            here.sendto(packet, ("127.0.0.1", ART_NET_PORT))
        player.wait_until("/master/level", 0.4)
        assert "it is cut short" in player.log() and stranger.all() == []

        club(desk + "osc: {lan: true}")

        def is_heard():
            for packet in (poll, art_dmx(0, 204, 0)):
                stranger.socket.sendto(packet, (OtherMachine.HERE, ART_NET_PORT))
            return player.get("/master/level") == pytest.approx(0.8) and stranger.all()

        reply = wait_for(is_heard, "the desk to be let in")[-1]
        assert reply[8:14] == b"\0\x21" + socket.inet_aton(OtherMachine.HERE) and reply[26:35] == b"portalvj\0"

    def test_a_missing_node_and_a_pulled_cable_stop_neither_the_show_nor_the_other_lights(play, red_set, club, other):
        node = Listener(other, SACN_PORT, universe=1)
        player = play(red_set, "--window", "64x64", *club("""lights:
- {protocol: artnet, to: 198.51.100.77, pixels: 5440, line: [[0, 0], [1, 0]]}
- {protocol: sacn, area: [0, 0, 0.05, 0.05]}"""))
        node.wait_for_sacn(*BLUE)
        subprocess.run("ip link set here down", shell=True, check=True)
        player.send("/master/background", "#00ff00")
        player.wait_frames(60)
        subprocess.run("ip link set here up", shell=True, check=True)
        node.wait_for_sacn(0, 255, 0)
        node.packets.clear()
        player.wait_frames(30)
        assert player.end() == 0

        packets = [packet for packet in node.all() if len(packet) == 638]
        assert all((after[111] - before[111]) % 256 == 1 for before, after in zip(packets, packets[1:]))
        assert [packet[112] for packet in packets[-7:]] == [0, 0, 0, 0, 0x40, 0x40, 0x40]
        assert [any(packet[126:]) for packet in packets[-7:]] == [True] + [False] * 6

    def test_lights_are_placed_found_and_undone_in_the_panel(with_panel, red_set, club, other, tmp_path):
        node = Listener(other, SACN_PORT, universe=1)
        player, hand = with_panel(red_set, "--window", "160x120", *club(""))
        hand.click("tab Venue", "Lights", "Add a strip", "Add a wash")
        hand.enter("1", into="light address")
        hand.box("refusal")
        hand.enter("rgbw 9", into="light channels")
        left, top, width, height = hand.box("picture")
        hand.drag(hand.point("light end"), (left + width // 4, top + height // 4))
        hand.drag(hand.point("light"), (left + width // 2, top + height // 2))
        wait_for(lambda: hand.color_at("colour of wash 1") == tuple(RED), "the panel to show what the wash has")
        assert node.all() == []

        hand.click("send wash 1")
        node.wait_for_sacn(*[0] * 90, *RED, 0, 9)
        hand.click_last("find wash 1")
        wait_for(lambda: any(packet[216:220] == b"\0\0\0\xff" for packet in node.all()), "the wash to blink white")

        hand.pick("desk protocol", "Art-Net")
        hand.click("Use the standard chart")
        socket.socket(type=socket.SOCK_DGRAM).sendto(art_dmx(1, 204, 0), ("127.0.0.1", ART_NET_PORT))
        player.wait_until("/master/level", 0.8)
        hand.box("desk hearing 127.0.0.1")
        hand.look("venue-lights")
        for _ in ("the chart", "the desk", "sending"):
            hand.do("key ctrl+z")
        wait_for(lambda: node.all()[-1][112] == 0x40, "the stream to end")
        assert player.end() == 0
        saved = tmp_path / "club.adjusted.yaml"
        assert [light["address"] for light in yaml.safe_load(saved.read_text())["lights"]] == [1, 91]
        assert run("check", saved).stdout.endswith(": ok\n")
