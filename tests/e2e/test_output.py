import signal
import subprocess

from rigs import LAPTOP, PROJECTOR, flat_picture, near, run, stop, wait_for

RED, BLUE = (255, 0, 0), (0, 0, 255)


def assert_covers_projector(desktop):
    wait_for(lambda: desktop.place() == PROJECTOR, "the output to cover the projector")
    desktop.wait_for_color(RED)
    picture = desktop.grab()
    assert all(picture.getpixel(corner) == BLUE for corner in ((0, 0), (639, 0), (0, 479), (639, 479)))
    assert BLUE not in desktop.grab(LAPTOP).getdata()


def test_covers_the_second_monitor_and_keeps_it_without_focus(desktop, play, red_set):
    modes = desktop.call("xrandr --listmonitors")
    player = play(red_set)
    assert_covers_projector(desktop)
    other = subprocess.Popen(["xlogo", "-geometry", "200x200+1300+10"], env=desktop.environment)
    desktop.call("xdotool windowactivate --sync", wait_for(lambda: desktop.window("xlogo"), "another window"))
    player.wait_frames(20)
    assert_covers_projector(desktop)
    stop(other)
    assert desktop.call("xrandr --listmonitors") == modes
    assert player.end(signal.SIGINT) == 0
    assert "late" in player.log()


def test_survives_unplug_and_replug(desktop, play, red_set):
    player = play(red_set, "--monitor", "2")
    for _ in range(2):
        assert_covers_projector(desktop)
        desktop.unplug()
        wait_for(lambda: desktop.place() is None, "the output to hide")
        player.wait_frames(40)
        assert BLUE not in desktop.grab(LAPTOP).getdata()
        desktop.plug()
    assert_covers_projector(desktop)
    desktop.plug("800x600")
    desktop.wait_for_color(RED, (400, 300))
    wait_for(lambda: desktop.place() == (1366, 0, 800, 600), "the output to follow the mode")


def test_with_one_monitor_it_is_a_window_until_a_projector_comes(desktop, play, red_set):
    desktop.unplug()
    play(red_set)
    assert wait_for(desktop.place, "the window")[2:] == (960, 540)
    desktop.plug()
    assert_covers_projector(desktop)


def test_keys_play_and_escape_does_not_end_the_show(desktop, play, red_set):
    player = play(red_set)
    desktop.call("xdotool windowactivate --sync", wait_for(desktop.window, "the window"))
    desktop.call("xdotool key Escape b")
    desktop.wait_for_color((0, 0, 0), (0, 0))
    desktop.call("xdotool key ctrl+q")
    assert player.process.wait(30) == 0


def test_the_mouse_shifts_the_camera(desktop, play, red_set):
    play(red_set, "--set", "/camera/parallax=1")
    desktop.wait_for_color(RED)
    desktop.call("xdotool mousemove 2004 240")
    desktop.wait_for_color(BLUE)
    desktop.wait_for_color(RED, (80, 240))


def test_the_screensaver_stays_off(desktop, play, red_set):
    player = play(red_set)
    desktop.call("xset s noblank s 1")
    try:
        for _ in range(8):
            player.wait_frames(20)
            assert near(desktop.grab().getpixel((0, 0)), BLUE)
    finally:
        desktop.call("xset s off")


def test_a_folder_plays_with_no_yaml_and_a_broken_picture_is_named(desktop, play, tmp_path):
    flat_picture(tmp_path / "my photos" / "2.JPG", "#00ff00")
    (tmp_path / "my photos" / "1.jpg").write_text("not a picture")
    player = play(tmp_path / "my photos", "--set", "/master/look=starter", "--set", "/autopilot/harmony=0")
    desktop.wait_for_color((0, 255, 0))
    assert player.log().count("1.jpg") == 1


def test_monitors_are_listed_and_a_wrong_one_is_refused(desktop, play, red_set):
    lines = run("list", "monitors", env=desktop.environment).stdout.splitlines()
    assert lines[1].split()[:3] == ["2", "DUMMY1", "640x480+1366+0"]
    player = play(red_set, "--monitor", "HDMI-9", ready=False)
    assert player.process.wait(30) == 1
    assert "DUMMY1 (2)" in player.log()
