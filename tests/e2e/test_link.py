"""The TEMPO and BEATTIME rows of Link's test plan. Link multicasts, so all of it runs in a private network."""

import subprocess
import time

import pytest
from networks import INSIDE, run_in_private_network
from rigs import BUILD, stop, wait_for

SMALL = ("--window", "64x64")
pytestmark = pytest.mark.skipif(not (BUILD / "portalvj-link-peer").exists(), reason="built without Link")


class Peer:
    def __init__(self, tempo):
        self.process = subprocess.Popen([BUILD / "portalvj-link-peer", str(tempo)], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, text=True)

    def ask(self, tempo=0):
        print(tempo, file=self.process.stdin, flush=True)
        return dict(zip(("peers", "tempo", "beat"), map(float, self.process.stdout.readline().split())))


@pytest.fixture
def join():
    peers = []
    yield lambda tempo: peers.append(Peer(tempo)) or peers[-1]
    for peer in peers:
        stop(peer.process)


def assert_no_jump(player, tempo, during):
    """The beat must lie between what the clock allows for the earliest and the latest moment of each reading."""
    def read():
        player.wait_frames(1)
        asked = time.monotonic()
        player.wait_frames(1)
        return asked, player.get("/tempo/beat"), time.monotonic()

    early, before, late = read()
    during()
    player.wait_frames(40)
    asked, after, answered = read()
    assert (asked - late) * tempo / 60 - 0.03 <= after - before <= (answered - early) * tempo / 60 + 0.03
    assert player.get("/tempo/bpm") == tempo


if not INSIDE:
    def test_link_in_a_private_network():
        run_in_private_network(__file__)
else:
    def test_alone_switching_link_keeps_tempo_and_beat_and_so_does_a_newcomer(play, red_set, join):
        player = play(red_set, *SMALL, "--set", "/tempo/bpm=97")
        for source in ("link", "internal", "link"):  # TEMPO-5, BEATTIME-1
            assert_no_jump(player, 97, lambda: player.send("/tempo/source", source))

        def newcomer():  # BEATTIME-2
            peer = join(150)
            wait_for(lambda: abs(peer.ask()["tempo"] - 97) < 0.01, "the newcomer to adopt the tempo")

        player.wait_frames(60)  # Link chooses at random between sessions that began within half a second.
        assert_no_jump(player, 97, newcomer)

    def test_it_adopts_the_session_and_tempo_travels_both_ways(play, red_set, join):
        peer = join(133)
        player = play(red_set, *SMALL)
        player.wait_frames(60)
        assert peer.ask()["peers"] == 0, "Link is off until it is chosen"
        player.send("/tempo/source", "link")
        player.wait_until("/tempo/bpm", 133)  # TEMPO-2
        assert peer.ask()["tempo"] == pytest.approx(133, abs=0.01)
        for tempo in (20, 999, 110):  # TEMPO-1, TEMPO-4
            peer.ask(tempo)
            player.wait_until("/tempo/bpm", tempo, 0.03)
        player.send("/tempo/bpm", 60.0)
        wait_for(lambda: abs(peer.ask()["tempo"] - 60) < 0.01, "the peer to follow")
        wait_for(lambda: abs((player.get("/tempo/beat") - peer.ask()["beat"] + 2) % 4 - 2) < 0.04, "the same phase")
