import signal
import zlib

import pytest
from hand import Hand
from networks import OtherMachine
from rigs import BUILD, Desktop, Jack, MidiDevice, Player, flat_picture, stop


@pytest.fixture(autouse=True)
def private_environment(tmp_path, monkeypatch):
    """Nothing of the developer's own desktop, settings or sound servers is touched."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "SWAYSOCK", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    for name in ("CONFIG", "STATE", "DATA"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / name.lower()))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "portalvj-none")
    monkeypatch.setenv("JACK_NO_AUDIO_RESERVATION", "1")
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")


@pytest.fixture
def other():
    """A second machine, for a test that runs in a private network."""
    machine = OtherMachine()
    yield machine
    machine.close()


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("xorg"))
    yield desktop
    desktop.close()


@pytest.fixture
def jack_name(private_environment, monkeypatch):
    """Only a test that asks for it can reach the server. JACK has room for eight names, so a build keeps to one."""
    monkeypatch.setenv("JACK_DEFAULT_SERVER", f"portalvj-test-{zlib.crc32(bytes(BUILD)):x}")


@pytest.fixture
def jack(jack_name):
    server = Jack()
    yield server
    server.close()


@pytest.fixture
def plug_in(jack):
    devices = []
    yield lambda name: devices.append(MidiDevice(name)) or devices[-1]
    for device in devices:
        stop(device.process)


@pytest.fixture
def play(desktop, tmp_path):
    players = []
    desktop.plug()
    desktop.call("xdotool mousemove 5 760")

    def start(*arguments, **options):
        players.append(Player(desktop, tmp_path, arguments, **options))
        return players[-1]

    yield start
    for player in players:
        stop(player.process)
        print(player.log())
    # A crash counts also where the test had seen all that it looked for.
    crashes = {-signal.SIGSEGV, -signal.SIGBUS, -signal.SIGABRT}
    assert not crashes & {player.process.returncode for player in players}


@pytest.fixture
def red_set(tmp_path):
    """A red portal on blue."""
    flat_picture(tmp_path / "red.png", "red")
    file = tmp_path / "set.yaml"
    file.write_text("""version: 1
master: {background: "#0000ff"}
layers:
  - {name: red, image: red.png, scale: 0.5}
bindings:
  - {cc: 16, channel: 1, to: /layer/red/opacity}
  - {osc: /1/fader1, to: /master/level}
""")
    return file


@pytest.fixture
def gig(tmp_path):
    for name, color in (("1", "red"), ("2", "lime"), ("3", "blue")):
        flat_picture(tmp_path / "p" / f"{name}.png", color)
    (tmp_path / "gig.yaml").write_text("""version: 1
playlists: {p: [p]}
layers: [{name: a, playlist: p}]
scenes: {one: {values: {}}, two: {fade: 0s, values: {/layer/a/wobble: 1}}}""")
    return tmp_path / "gig.yaml"


@pytest.fixture
def party(tmp_path):
    """For the remote: two acts, more scenes than a phone has room for, and names that look like markup."""
    for name, color in (("warm/red", "red"), ("warm/<img src=x onerror=alert(1)>", "lime"), ("peak/blue", "blue")):
        flat_picture(tmp_path / f"{name}.png", color)
    scenes = "".join(f"  s{each}: {{fade: 0s, values: {{/layer/a/time_offset: {each}}}}}\n" for each in range(1, 25))
    (tmp_path / "party.yaml").write_text("""version: 1
playlists: {warm: [warm/red.png, warm/<img src=x onerror=alert(1)>.png], peak: [peak]}
acts: {doors: {playlist: warm}, <b>headline</b>: {playlist: peak}}
titles: {sponsor: {text: Sponsor}}
layers: [{name: a, playlist: act, shape: none}]
macros:
  1: {name: Tear, to: {/layer/a/wobble: [0, 1]}}
  2: {name: Mist, to: {/layer/a/fog_density: [0, 1]}}
scenes:
""" + scenes)
    return tmp_path / "party.yaml"


@pytest.fixture
def with_panel(desktop, play, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PORTALVJ_WIDGETS", str(tmp_path_factory.mktemp("panel") / "widgets"))

    def start(*arguments):
        player = play(*arguments, panel=True)
        return player, Hand(desktop, player)
    return start
