"""The output under real mutter and Xwayland, with and without the Wayland socket that names the monitors."""

import pytest
from desktops import Gnome
from rigs import Player, run, stop, wait_for

BESIDE = (1366, 0, 640, 480)


@pytest.fixture(params=["wayland-0", "none"])
def gnome(request):
    gnome = Gnome()
    gnome.variables["WAYLAND_DISPLAY"] = request.param
    gnome.switch_on(gnome.LAPTOP, gnome.PROJECTOR)
    yield gnome
    gnome.close()


@pytest.fixture
def start(gnome, red_set, tmp_path):
    players = []
    yield lambda *more, **options: players.append(Player(gnome, tmp_path, [red_set, *more], **options)) or players[-1]
    for player in players:
        stop(player.process)
        print(player.log())


def wait_for_place(gnome, place):
    wait_for(lambda: gnome.place() == place, f"the output to be at {place}")


def test_a_chosen_projector_comes_back_and_leaves_the_keyboard_with_the_panel(gnome, start):
    name = run("list", "monitors", env=gnome.environment).stdout.splitlines()[1].split()[1]
    player = start("--monitor", name, panel=True)
    wait_for_place(gnome, BESIDE)
    panel = wait_for(lambda: gnome.window("portalvj panel"), "the panel")
    gnome.call("xdotool windowactivate --sync", panel)
    for count in (2, 3):
        gnome.switch_on(gnome.LAPTOP)
        wait_for_place(gnome, None)
        gnome.switch_on(gnome.LAPTOP, gnome.PROJECTOR)
        player.wait_for_log("output: fullscreen", count)
        wait_for_place(gnome, BESIDE)
        player.wait_frames(30)
        assert gnome.call("xdotool getactivewindow").strip() == panel


def test_super_p_never_puts_the_show_on_the_laptop(gnome, start):
    player = start()
    wait_for_place(gnome, BESIDE)
    gnome.switch_on(gnome.PROJECTOR)
    wait_for_place(gnome, (0, 0, 640, 480))
    gnome.switch_on(gnome.LAPTOP)
    wait_for_place(gnome, None)
    gnome.switch_on(gnome.LAPTOP, gnome.PROJECTOR)
    wait_for_place(gnome, BESIDE)
    assert "1366x768" not in player.log()


def test_a_minimised_output_returns_and_a_workspace_does_not_hide_it(gnome, start):
    def is_shown():
        return "Normal" in gnome.call("xprop WM_STATE -id", window, check=False) and gnome.place() == BESIDE

    player = start()
    wait_for_place(gnome, BESIDE)
    window = gnome.window()
    gnome.call("xdotool windowminimize", window)
    player.wait_frames(20)
    wait_for(is_shown, "the output to return")
    gnome.call("xdotool set_desktop 1")
    wait_for(lambda: gnome.call("xdotool get_desktop", check=False) == "1\n", "the second workspace")
    player.wait_frames(20)
    wait_for(is_shown, "the output on the second workspace")


def test_a_second_output_goes_on_while_the_projector_is_unplugged(gnome, start, tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\noutputs: [{name: wall, monitor: 2}, {name: desk, monitor: 1}]\n")
    player = start("--venue", "club.yaml")
    for monitors, wall in (((gnome.PROJECTOR,), BESIDE), ((), None), ((gnome.PROJECTOR,), BESIDE)):
        gnome.switch_on(gnome.LAPTOP, *monitors)
        wait_for(lambda: gnome.place("portalvj output wall") == wall, f"the wall's output at {wall}")
        wait_for(lambda: gnome.place("portalvj output desk") == (0, 0, 1366, 768), "the desk's output")
        player.wait_frames(30)
