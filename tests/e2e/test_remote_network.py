"""The remote from another machine, and discovery through a real Avahi. All of it runs in a private network."""

import getpass
import subprocess
import tempfile
from pathlib import Path

import pytest
import websocket
from networks import INSIDE, OtherMachine, run_in_private_network
from phones import BarePhone, ask_with_real_client, fetch, key_of, open_socket
from rigs import osc_message, stop, wait_for

SMALL = ("--window", "160x90")
BUS_CONF = """<busconfig><listen>unix:path={folder}/bus</listen><auth>EXTERNAL</auth>
<policy context="default"><allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""
AVAHI_CONF = "[server]\nallow-interfaces=lo\nuse-ipv6=no\n[publish]\npublish-workstation=no\n"


class Avahi:
    """The daemon on a system bus of its own. It keeps files in /run, so it gets a private one, and it wants a user
    called avahi to own them."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "bus.conf").write_text(BUS_CONF.format(folder=folder))
        (folder / "avahi.conf").write_text(AVAHI_CONF)
        (folder / "passwd").write_text(f"{getpass.getuser()}:x:0:0::/:/bin/sh\navahi:x:0:0::/:/bin/sh\n")
        (folder / "group").write_text("root:x:0:\navahi:x:0:\n")
        self.bus = subprocess.Popen(["dbus-daemon", "--nofork", f"--config-file={folder}/bus.conf"])
        wait_for((folder / "bus").exists, "the bus")
        self.daemon = None

    def start(self):
        self.daemon = subprocess.Popen(
            ["unshare", "--mount", "sh", "-c",
             "mount -t tmpfs none /run && mount --bind passwd /etc/passwd && mount --bind group /etc/group && "
             "exec /usr/sbin/avahi-daemon -f avahi.conf --no-drop-root --no-chroot --no-rlimits"], cwd=self.folder)
        wait_for(lambda: self.browse().returncode == 0, "Avahi")

    @staticmethod
    def browse():
        return subprocess.run(["avahi-browse", "--all", "--resolve", "--terminate", "--parsable", "--no-db-lookup"],
                              capture_output=True, text=True, timeout=60)

    def wait_for_services(self, *wanted):
        """Each is a type and a port."""
        def services():
            found = [line.split(";") for line in self.browse().stdout.splitlines() if line.startswith("=")]
            return {(fields[4], int(fields[8])) for fields in found}

        wait_for(lambda: services() == set(wanted), f"Avahi to have {wanted}", timeout=60)

    def close(self):
        for process in filter(None, (self.daemon, self.bus)):
            stop(process)


@pytest.fixture
def avahi(private_environment, monkeypatch):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={folder}/bus")
        rig = Avahi(Path(folder))
        yield rig
        rig.close()


if not INSIDE:
    def test_the_remote_in_a_private_network():
        run_in_private_network(__file__)
else:
    def test_the_key_opens_the_remote_alone_to_another_machine(play, party, other):
        player = play(party, *SMALL, "--remote")
        key, here = key_of(player), OtherMachine.HERE
        assert f"http://{here}:{player.port}/remote/#key={key}" in player.printed()
        assert other.call(fetch, player.port, "/remote/", host=here).status == 200
        for path in ("/", "/?HOST_INFO", f"/master?key={key}"):
            assert other.call(fetch, player.port, path, host=here).status == 403
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            other.call(open_socket, player.port, machine=here)
        other.make_socket().sendto(osc_message("/master/blackout", 1), (here, player.port))

        phone = other.call(BarePhone, player.port, key, machine=here)
        phone.send("hold", address="/rack/strobe/hold", isDown=True)
        phone.read_until(lambda: any(effect["isHeld"] for effect in phone.state.get("rack", [])), "the held button")
        # The Wi-Fi drops, and the phone's system keeps trying to deliver one more touch.
        other.run("ip link set there down")
        phone.set("/master/blackout")
        player.wait_until("/rack/strobe/hold", 0)
        last_beat = player.get("/tempo/beat")
        wait_for(lambda: player.get("/tempo/beat") > last_beat + 2, "a second")
        other.run("ip link set there up")
        phone.read_until(lambda: "too late" in phone.texts[-1], "the touch to be left out")
        assert player.get("/master/blackout") == 0

    def test_oscquery_answers_the_machines_that_may_send_osc(play, party, other):
        for allowed, status in (("198.51.100.9", 403), (OtherMachine.THERE, 200)):
            player = play(party, *SMALL, "--remote", "--lan", "--allow", allowed)
            key_of(player)
            assert other.call(fetch, player.port, "/master", host=OtherMachine.HERE).status == status
            player.end()

    def test_the_ports_are_advertised_only_while_other_machines_are_let_in(play, party, avahi):
        venue = party.with_name("venue.yaml")
        venue.write_text("version: 1\nosc: {lan: true}")
        player = play(party, *SMALL, "--remote", "--venue", venue)
        ports = [("_osc._udp", player.port), ("_oscjson._tcp", player.port)]
        avahi.start()
        avahi.wait_for_services(*ports)
        found = ask_with_real_client()
        assert found["port"] == player.port and "/scene/s24/recall" in found["methods"]

        # A second show takes another name, and without the remote it has no OSCQuery.
        second = play(party, *SMALL, "--lan")
        stop(avahi.daemon)
        avahi.start()
        avahi.wait_for_services(*ports, ("_osc._udp", second.port))
        second.end()
        venue.write_text("version: 1\nosc: {lan: false}")
        avahi.wait_for_services()
