"""Drives the real panel with the mouse and keyboard."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from hand import TITLE
from rigs import LAPTOP, PROJECTOR, flat_picture, near, run, wait_for

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
SIZE = "/layer/red/size"


def test_a_slider_changes_the_projector_and_undo_takes_it_back(desktop, with_panel, red_set):
    player, hand = with_panel(red_set)
    desktop.wait_for_color(RED)
    hand.click("tab Edit")
    hand.slide("/layer/red/opacity", 0.5, -0.2)
    desktop.wait_for_color(BLUE)
    hand.click("Undo")
    desktop.wait_for_color(RED)
    hand.click("Redo")
    desktop.wait_for_color(BLUE)
    hand.click("tab Perform")
    hand.do(hand.move(hand.point("live preview", 0.8)))
    assert player.get("/camera/mouse_x") > 0.5


def test_typing_fires_no_key_binding_and_closing_does_not_end_the_show(desktop, with_panel, red_set):
    player, hand = with_panel(red_set)
    hand.click("tab Edit")
    hand.click(SIZE, button=3)
    hand.do("type b")
    hand.do("key BackSpace")
    hand.enter("1.25")
    player.wait_until("/layer/red/size", 1.25)
    assert player.get("/master/blackout") == 0
    hand.do("key b")
    player.wait_until("/master/blackout", 1)
    desktop.call("xdotool key alt+F4")
    wait_for(lambda: desktop.window(TITLE) is None, "the panel to close")
    player.send("/master/blackout", 0)
    desktop.wait_for_color(RED)
    desktop.call("xdotool windowactivate --sync", desktop.window(), "key", "ctrl+p")
    wait_for(lambda: desktop.window(TITLE), "the panel to return")


def test_learn_a_cc_restart_and_play_it(plug_in, with_panel, play, red_set):
    device = plug_in("Knobs")
    player, hand = with_panel(red_set)
    player.wait_for_log("listening to Knobs")
    hand.click("tab Edit")
    hand.choose(SIZE, "Learn a MIDI, OSC or key control")
    for value in (30, 35, 40, 45):
        device.send(0xB0, 21, value)
    player.wait_for_log("learned")
    assert player.end() == 0
    player = play(red_set)
    player.wait_for_log("listening to Knobs")
    device.send(0xB0, 21, 127)
    player.wait_until("/layer/red/size", 1.5)


def test_the_panel_is_never_locked_under_the_output(desktop, play, red_set, tmp_path):
    def sees_panel(screen):
        return lambda: max(desktop.grab(screen).getpixel((5, 200))) < 40 < sum(desktop.grab(screen).getpixel((5, 200)))

    venue = tmp_path / "club.yaml"
    venue.write_text("version: 1\n")
    player = play(red_set, "--venue", venue, panel=True)
    wait_for(sees_panel(LAPTOP), "the panel on the laptop")
    venue.write_text("version: 1\nmonitor: DUMMY0\n")
    wait_for(sees_panel(PROJECTOR), "the panel to make way")
    assert player.end() == 0
    player = play(red_set, "--venue", venue, panel=True)
    wait_for(sees_panel(PROJECTOR), "the panel to start on the free screen")
    assert player.end() == 0

    desktop.unplug()
    play(red_set, "--venue", venue, panel=True)
    desktop.call("xdotool windowactivate --sync", desktop.window())
    wait_for(lambda: desktop.grab(LAPTOP).getpixel((5, 200))[2] > 200, "the output in front")
    desktop.call("xdotool key ctrl+p")
    wait_for(sees_panel(LAPTOP), "the panel in front")


def top_edge_start(picture):
    """Where the picture begins just under its top edge, as a share of the width."""
    return next(x for x in range(picture.width) if picture.getpixel((x, picture.height // 40))[2] > 128) / picture.width


def test_a_pinned_corner_comes_back_at_another_resolution(desktop, with_panel, play, red_set, tmp_path):
    venue = tmp_path / "club.yaml"
    venue.write_text("version: 1\ngamma: 1  # by hand\n")
    player, hand = with_panel(red_set, "--venue", venue)
    hand.click("tab Venue")
    hand.slide("corner 1", 0.5, 4)
    desktop.wait_for_color(BLACK, (60, 20))
    before = top_edge_start(desktop.grab())
    hand.do("key shift+Right")
    after = top_edge_start(desktop.grab())
    # The corner moves by ten pixels. The edge is read a fortieth of the way down to the corner that stays.
    assert after - before == pytest.approx(10 * 39 / 40 / 640, abs=1 / 640)
    assert player.get("/camera/x") == 0
    assert player.end() == 0
    assert "by hand" in venue.read_text() and "reloaded the venue" not in player.log()

    desktop.plug("800x600")
    play(red_set, "--venue", venue)
    desktop.wait_for_color(BLUE, (600, 20))
    assert top_edge_start(desktop.grab((1366, 0, 800, 600))) == pytest.approx(after, abs=1 / 640)


def test_build_a_show_from_nothing_save_it_and_open_another(desktop, with_panel, red_set, tmp_path):
    flat_picture(tmp_path / "a folder" / "green.png", "lime")
    (tmp_path / "empty.yaml").write_text("version: 1\nlayers: []\n")
    player, hand = with_panel("empty.yaml")
    hand.click("tab Edit", "Add a layer", "Portal")
    hand.use_folder(tmp_path / "a folder")
    desktop.wait_for_color((0, 255, 0))
    hand.choose("/layer/a_folder/size", "Attach an LFO")
    for change in ("Duplicate", "Duplicate", "Remove"):
        hand.click("Rename, remove", change)
    hand.click("tab Perform", "Store a scene", "Store it", "Save as")
    hand.enter(tmp_path / "a folder", into="folder")
    hand.click("Save here")
    saved = tmp_path / "a folder" / "my-set.yaml"
    wait_for(saved.exists, "the saved set")
    assert run("check", saved).stdout.endswith(": ok\n")
    listed = run("list", "parameters", saved).stdout
    assert all(part in listed for part in ("/layer/a_folder2/", "/mod/size_sine/", "/scene/Scene_1/"))
    assert "a_folder3" not in listed
    hand.click("Save as", "Save here")
    wait_for(saved.with_name("my-set-2.yaml").exists, "a second save beside the first")
    hand.click("Save as")
    hand.enter("typed")
    wait_for(saved.with_name("typed.yaml").exists, "a save under a typed name")

    # The red picture stays out of the folder, whose playlist would otherwise fade to it.
    (tmp_path / "a folder" / "a.yaml").write_text(red_set.read_text().replace("red.png", "../red.png"))
    hand.click("Open")
    hand.enter(tmp_path / "a folder", into="folder")
    hand.click_last("file a.yaml")

    def shows_red():
        pixel = desktop.grab().getpixel((320, 240))
        assert max(pixel) > 200, "the output went dark"
        return near(pixel, RED)

    wait_for(shows_red, "the other set")


def test_a_logo_becomes_the_window_and_a_typed_name_stands_on_top(desktop, with_panel, red_set, tmp_path):
    frame = Image.new("L", (60, 60))
    ImageDraw.Draw(frame).rectangle((2, 2, 57, 57), outline=255, width=12)
    frame.save(tmp_path / "a logo.png")
    player, hand = with_panel(red_set)
    desktop.wait_for_color(RED)
    hand.click("tab Edit")
    hand.pick("/layer/red/shape", "mask")
    hand.click("mask file")
    hand.enter(tmp_path, into="folder")
    hand.click("file a logo.png")
    desktop.wait_for_color(BLUE)
    desktop.wait_for_color(RED, at=(320, 170))

    hand.click("Add a layer", "Words")
    player.wait_until("/layer/title/text", "Your name")
    hand.enter("b I b", into="/layer/title/text")
    player.wait_until("/layer/title/text", "b I b")
    desktop.wait_for_color((255, 255, 255))
    assert player.get("/master/blackout") == 0


def test_effects_are_added_from_the_gallery_reordered_and_removed(desktop, with_panel, red_set):
    player, hand = with_panel(red_set)
    hand.click("tab Edit", "Whole picture")

    def add(name):
        hand.click("add a master effect")
        hand.do("type", name)
        offer = hand.point("shader " + name)
        wait_for(lambda: max(desktop.grab(desktop.place(TITLE)).getpixel(offer)) > 40, "the preview")
        hand.click("shader " + name)

    def is_red():
        return near(desktop.grab().getpixel((320, 240)), RED)

    add("palette-map")
    player.wait_until("/master/fx/palette-map/mix", 1)
    wait_for(lambda: not is_red(), "the effect")
    add("mirror")
    player.wait_until("/master/fx/mirror/mix", 1)
    # Until the panel shows both, there is nothing to go below.
    hand.box("remove mirror")
    hand.settle()
    hand.click("lower palette-map")
    wait_for(lambda: hand.box("remove mirror")[1] < hand.box("remove palette-map")[1], "the new order")
    hand.click("remove mirror")
    assert player.get("/master/fx/palette-map/mix") == 1 and not is_red()
    hand.click("remove palette-map")
    desktop.wait_for_color(RED)


def test_access_from_the_network_is_switched_on_without_a_restart(with_panel, red_set, tmp_path):
    # With `allow`, the port opens to the network and still lets only this machine in.
    (tmp_path / "club.yaml").write_text("version: 1\nosc: {allow: [127.0.0.2]}\n")
    player, hand = with_panel(red_set, "--venue", "club.yaml")

    def listens_everywhere():
        return f"00000000:{player.port:04X}" in Path("/proc/net/udp").read_text()

    assert not listens_everywhere()
    hand.click("tab Devices", "LAN")
    wait_for(listens_everywhere, "the port on every address")
    hand.click("LAN")
    wait_for(lambda: not listens_everywhere(), "the port on loopback alone")
