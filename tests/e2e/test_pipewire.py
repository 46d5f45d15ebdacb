"""Audio under real PipeWire."""

import os
import signal

import pytest
from desktops import PipeWire
from rigs import run, stop, wait_for

SMALL = ("--window", "64x64")


@pytest.fixture
def pipewire(private_environment, monkeypatch):
    server = PipeWire()
    monkeypatch.setenv("PULSE_SERVER", f"unix:{server.folder}/pulse/native")
    yield server
    server.close()


def wait_for_band(player, loud, quiet):
    wait_for(lambda: player.get(f"/audio/{loud}") > 0.5 and player.get(f"/audio/{quiet}") < 0.2, f"only {loud}")


def test_each_input_of_a_card_and_the_playback_can_be_chosen(pipewire, play, red_set):
    listed = run("list", "audio").stdout.splitlines()
    for name in ("Card (in_one)", "Card (in_two)", "Monitor of speakers", "What this computer plays"):
        assert "Pulse: " + name in listed
    pipewire.sound("behind_one", 80)
    pipewire.sound("behind_two", 1000)
    pipewire.sound("speakers", 3500)
    # The last is how the first release listed the card. It means the default among its inputs.
    choices = (("in_two", "mid", "bass"), ("computer plays", "high", "bass"), ("Pulse: Card", "bass", "high"))
    for name, loud, quiet in choices:
        player = play(red_set, *SMALL, "--audio-input", name)
        wait_for_band(player, loud, quiet)
        assert player.end() == 0


def test_the_default_is_followed_also_through_a_restart_of_the_server(pipewire, play, red_set):
    red_set.write_text(red_set.read_text() + "modulators: {m: {shape: bass, to: /layer/red/x}}")
    pipewire.sound("behind_one", 80)
    pipewire.sound("behind_two", 1000)
    player = play(red_set, *SMALL)
    wait_for_band(player, "bass", "mid")
    pipewire.pactl("set-default-source", "in_two")
    wait_for_band(player, "mid", "bass")

    stop(pipewire.programs["pipewire-pulse"])
    player.wait_until("/audio/level", 0, 0)
    player.wait_for_log("audio: lost", 2)
    pipewire.start_pulse()
    pipewire.sound("behind_one", 80)
    wait_for_band(player, "bass", "mid")
    assert player.end() == 0


def test_an_input_that_goes_is_not_replaced_by_another_that_fits_the_name(pipewire, play, red_set):
    def plug(name, socket):
        return pipewire.pactl("load-module", "module-remap-source", f"master={socket}.monitor", f"source_name={name}",
                              f"source_properties=device.description={name}").strip()

    pipewire.sound("behind_one", 80)
    pipewire.sound("behind_two", 1000)
    mixer = plug("USB_mixer", "behind_one")
    wait_for(lambda: "USB_mixer" in run("list", "audio").stdout, "the mixer")
    player = play(red_set, *SMALL, "--audio-input", "USB")
    wait_for_band(player, "bass", "mid")
    plug("USB_webcam", "behind_two")
    pipewire.choose("source", "USB_webcam")
    pipewire.pactl("unload-module", mixer)
    player.wait_for_log("no input is called")
    plug("USB_mixer", "behind_one")
    player.wait_for_log("listening to Pulse: USB_mixer", 2)
    assert "USB_webcam" not in player.log()


def test_a_stuck_server_hangs_neither_the_list_nor_the_exit(pipewire, play, red_set):
    player = play(red_set, *SMALL, "--audio-input", "in_one")
    player.wait_for_log("audio: listening")
    server = pipewire.programs["pipewire-pulse"].pid
    os.kill(server, signal.SIGSTOP)
    try:
        assert "does not answer" in run("list", "audio").stderr
        player.wait_frames(30)
        assert player.end() == 0
    finally:
        os.kill(server, signal.SIGCONT)
