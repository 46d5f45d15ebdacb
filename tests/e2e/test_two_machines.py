"""The commands of docs/ableton.md, read from there, with Live on another machine."""

import re
from pathlib import Path

import pytest
from fake_live import FakeLive
from networks import INSIDE, OtherMachine, run_in_private_network
from rigs import wait_for

MANUAL = (Path(__file__).resolve().parents[2] / "docs/ableton.md").read_text()


def command_with(option):
    """The manual's options, with its example address changed to the other machine's."""
    command = re.search(rf"portalvj play ([^`\n]*{option}[^`\n]*)", MANUAL)[1]
    return command.replace("192.168.1.20", OtherMachine.THERE).split()


@pytest.fixture
def live(other):
    live = FakeLive(140, other.make_socket, host="0.0.0.0")
    yield live
    live.quit()


if not INSIDE:
    def test_two_machines_in_a_private_network():
        run_in_private_network(__file__)
else:
    def test_subscriptions_come_back_after_a_lost_request_and_after_a_set_is_opened(play, red_set, live):
        red_set.write_text(red_set.read_text() + """
  - {osc: /live/device/get/parameter/value, match: [1, 0, 1], from: [0, 127], to: /layer/red/x}
  - {osc: /live/track/get/send, match: [1, 0], to: /master/trails, range: [0, 0.5]}
""")
        knob = ("device", "parameter/value", 1, 0, 1)
        live.loses.add(knob)
        player = play(red_set, "--window", "64x64", *command_with("--ableton-host"))
        player.wait_until("/tempo/bpm", 140)
        live.set(knob, 127.0)
        player.wait_until("/layer/red/x", 2)
        live.set(("track", "send", 1, 0), 1.0)
        player.wait_until("/master/trails", 0.5)

        live.set(("song", "is_playing"), False)
        player.wait_until("/tempo/locked", 0)
        before = set(live.listeners)
        player.send("/layer/red/x", 1.0)
        live.open_set()
        wait_for(lambda: live.listeners >= before, "every subscription")
        player.wait_frames(20)
        assert player.get("/layer/red/x") == 1, "a repeated answer undid the performer's change"
        live.song_time = 0.0
        live.set(("song", "is_playing"), True)
        wait_for(lambda: abs(player.get("/tempo/beat") - live.song_time) < 0.1, "the song position")

    def test_connected_is_said_only_while_live_answers(play, red_set, live, other):
        player = play(red_set, "--window", "64x64", *command_with("--ableton-host"))
        player.wait_for_log("Live: connected")
        other.run("ip link set there down")
        player.wait_for_log("Live: lost")
        other.run("ip link set there up")
        player.wait_for_log("Live: connected", 2)

    def test_the_connection_kit_is_heard(play, red_set, other):
        options = command_with("connection-kit")
        at = options.index("--osc")
        player = play(red_set, "--window", "64x64", *options[:at], *options[at + 2:], port=int(options[at + 1]))
        other.run(f"oscsend {other.HERE} 2346 /level f 0.25")
        player.wait_until("/master/level", 0.25)
