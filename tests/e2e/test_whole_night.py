"""A night from the panel: cue, mix, scenes, and what keeps work from being lost."""

import signal

import pytest
from PIL import Image

from clips import ffmpeg
from rigs import flat_picture, near, run, wait_for

RED, GREEN, BLUE, YELLOW, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 0, 0)
CORNER = (20, 20)


@pytest.fixture
def folders(tmp_path):
    for name, color in (("warm/1", RED), ("warm/2", YELLOW), ("cool/1", BLUE), ("cool/2", GREEN)):
        flat_picture(tmp_path / f"{name}.png", color)
    (tmp_path / "empty.yaml").write_text("version: 1\nlayers: []\n")
    return tmp_path


def store_as(hand, name):
    hand.click("Store a scene")
    hand.enter(name)


def press(device, note):
    device.send(0x90, note, 127)
    device.send(0x80, note, 0)


def test_three_looks_are_built_played_saved_and_found_again(desktop, plug_in, with_panel, folders):
    device = plug_in("Pads")
    player, hand = with_panel("empty.yaml")
    player.wait_for_log("listening to Pads")

    def cue_shows(color):
        return lambda: near(hand.color_at("cue preview"), color)

    hand.look("1-empty")
    hand.click("Add a layer", "Full-screen clip")
    hand.use_folder(folders / "warm")
    hand.click("tab Edit", "group Playlist")
    hand.pick("hold", "by hand")
    hand.click("tab Perform", "clip 1.png")
    desktop.wait_for_color(RED)
    store_as(hand, "red hot")

    hand.click("CUE", "Add a layer", "Full-screen clip")
    hand.use_folder(folders / "cool")
    hand.box("/layer/cool/opacity")
    hand.click("tab Edit")
    hand.pick("hold", "by hand")
    hand.click("cool picture 1", "tab Perform")
    wait_for(cue_shows(BLUE), "blue in the cue")
    store_as(hand, "sea")
    hand.click("tab Edit", "cool picture 2", "tab Perform")
    wait_for(cue_shows(GREEN), "green in the cue")
    store_as(hand, "forest")
    assert near(desktop.grab().getpixel((320, 240)), RED), "the audience saw the cue"
    hand.look("2-stored")

    pads = (("scene red hot", 36), ("scene sea", 37), ("scene forest", 38), ("clip 2.png", 40))
    for count, (cell, note) in enumerate(pads, 1):
        hand.choose(cell, "In the look" if cell.startswith("clip") else "Learn a pad or key")
        press(device, note)
        player.wait_for_log("learned", count)

    hand.drag(hand.point("/mix/fader", 0.02), hand.point("/mix/fader", 0.48), lets_go=False)
    share = player.get("/mix/fader")
    assert 0.4 < share < 0.6
    desktop.wait_for_color((255 * (1 - share), 255 * share, 0))
    hand.look("3-mixing")
    hand.do(hand.move(hand.point("/mix/fader", 1.1)))
    hand.do("mouseup 1")
    # The tooltip of Go would cover the cue's preview.
    hand.do(hand.move((2, 2)))
    desktop.wait_for_color(GREEN)
    wait_for(cue_shows(RED), "the old look in the cue")

    def shows_white():
        return (255, 255, 255) in desktop.grab().crop((0, 200, 640, 280)).getdata()

    hand.enter("DJ III", into="title")
    wait_for(shows_white, "the name")
    hand.click("Style", "Keep the name as a pad")
    press(device, 37)
    desktop.wait_for_color(BLUE, CORNER)
    assert shows_white()

    hand.do("key ctrl+q")
    hand.look("4-quit")
    hand.click("Save first")
    hand.look("4-consent")
    hand.click("Another file")
    hand.enter(folders, into="folder")
    hand.click("file name")
    hand.do("type night")
    desktop.call("xdotool key Return")
    assert player.process.wait(30) == 0
    assert run("check", folders / "night.yaml").stdout.endswith(": ok\n")

    player, hand = with_panel("night.yaml")
    player.wait_for_log("listening to Pads")
    desktop.wait_for_color(BLUE, CORNER)
    hand.click("title DJ III")
    wait_for(shows_white, "the name")
    assert "draft" not in player.log()
    for note, color in ((38, GREEN), (36, RED), (40, YELLOW)):
        press(device, note)
        desktop.wait_for_color(color, CORNER)
    wait_for(lambda: near(hand.color_at("scene forest"), GREEN), "the thumbnail")
    hand.look("5-reopened")


def test_save_asks_once_for_a_written_file_and_a_signal_keeps_a_draft(desktop, with_panel, red_set, tmp_path):
    written = red_set.read_text()
    player, hand = with_panel(red_set)
    player.send("/layer/red/x", 0.25)
    hand.box("unsaved")
    hand.click("Save as")

    # Blackout works over the dialog: by its button, and by Ctrl+B even while a name is being typed.
    hand.box("Save here")
    hand.click("/master/blackout")
    desktop.wait_for_color(BLACK)
    hand.look("6-dialog")
    hand.do("key ctrl+b")
    desktop.wait_for_color(RED)
    hand.click("Cancel")
    hand.do("key ctrl+s")
    hand.box("Save over it")
    assert red_set.read_text() == written
    hand.click("Save over it")
    player.wait_for_log("saved")
    player.send("/layer/red/x", 0.5)
    hand.box("unsaved")
    hand.do("key ctrl+s")
    wait_for(lambda: "x: 0.5" in red_set.read_text() and "unsaved" not in hand.widgets(), "the second save")
    assert red_set.with_suffix(".before-save.yaml").read_text() == written

    player.send("/layer/red/x", 0.75)
    hand.click("Open", "file " + red_set.name)
    hand.box("Don't save")
    hand.do("key b")
    player.wait_until("/master/blackout", 1)
    hand.click("Cancel")
    assert player.get("/layer/red/x") == 0.75
    assert player.end(signal.SIGTERM) == 0

    player, hand = with_panel(red_set)
    assert player.get("/layer/red/x") == 0.5 and "draft" in player.log()
    hand.look("7-draft")
    hand.click("Open the draft")
    player.wait_until("/layer/red/x", 0.75)
    player.send("/layer/red/x", 1.0)
    player.wait_until("/layer/red/x", 1.0)
    hand.settle()
    hand.box("unsaved")
    hand.do("key ctrl+q")
    hand.click_last("Don't save")
    assert player.process.wait(30) == 0
    assert len(list(tmp_path.glob("state/portalvj/drafts/*"))) == 1


def test_a_folder_opens_what_was_saved_from_its_show(desktop, with_panel, folders):
    player, hand = with_panel(folders / "warm")
    player.send("/autopilot/on", 0)
    hand.enter("DJ III", into="new title")
    hand.box("unsaved")
    hand.do("key ctrl+s")
    player.wait_for_log("saved")
    hand.look("10-folder")
    assert player.end() == 0
    assert "DJ III" in (folders / "warm/portalvj.yaml").read_text()
    assert "/title/DJ_III/show" in run("list", "parameters", folders / "warm").stdout

    player, hand = with_panel(folders / "warm")
    assert "draft" not in player.log()
    hand.click("title DJ III")
    player.wait_until("/title/DJ_III/active", 1)


def test_dropped_files_make_layers_and_join_playlists(desktop, with_panel, folders):
    player, hand = with_panel("empty.yaml")
    (folders / "warm").rename(folders / "wärm 100%")
    hand.drop(folders / "wärm 100%")
    desktop.wait_for_color(RED)
    hand.click("tab Edit", "group Playlist")
    # The layer's own hold would outrank the playlist's.
    player.send("/selected/hold_beats", 4000)
    hand.pick("hold", "by hand")
    assert player.get("/selected/hold_beats") == 0
    hand.pick("fade", "0s")
    hand.click("Rename, remove")
    hand.enter("all", into="layer name")
    hand.do("key Escape")
    hand.click("tab Media")
    hand.drop(folders / "cool" / "2.png", folders / "cool" / "1.png")
    hand.click("tab Edit", "all picture 4")
    desktop.wait_for_color(BLUE)
    hand.drag(hand.point("all picture 3"), hand.point("all picture 2"), hand.point("all picture 1"))
    hand.click("all picture 1")
    desktop.wait_for_color(GREEN)
    hand.choose("all picture 2", "Take out of the playlist")
    hand.click("all picture 2")
    desktop.wait_for_color(YELLOW)
    assert "all picture 4" not in hand.widgets()

    ffmpeg("-f lavfi -i color=white:s=64x48:r=5:d=8 -c:v png", folders / "wärm 100%" / "clip.mov")
    hand.click("group Clip")
    hand.slide("/layer/all/clip_position", 0.005, 0.3)
    assert player.get("/layer/all/clip_in") == pytest.approx(0.3, abs=0.03)
    hand.click("tab Perform")
    hand.drop(folders / "cool" / "1.png", folders / "cool" / "2.png")
    hand.box("/layer/1/opacity")
    hand.click("tab Edit")
    hand.box("1 picture 2")


def test_a_knob_gets_a_range_a_second_target_and_a_macro(plug_in, with_panel, red_set):
    def turn(*values):
        for value in values:
            device.send(0xB0, 21, value)

    device = plug_in("Knobs")
    player, hand = with_panel(red_set)
    player.wait_for_log("listening to Knobs")
    hand.click("tab Edit", "group Window")
    hand.choose("/layer/red/radius", "Add to a macro", "Macro 2")
    hand.choose("/layer/red/size", "Learn a MIDI, OSC or key control")
    turn(30, 35, 40, 45)
    player.wait_for_log("learned")
    hand.click("Macros")
    hand.enter("0,5", into="/layer/red/radius at 1")
    hand.choose("/macro/2", "Learn a MIDI, OSC or key control")
    turn(30, 35, 40, 45)
    hand.box("Keep both")
    hand.look("8-macros")
    hand.click("Keep both", "tab Devices")
    hand.enter("1", into="high of cc 21 ch 1 /layer/red/size")
    hand.click("flip cc 21 ch 1 /layer/red/size")
    hand.pick("curve of cc 21 ch 1 /macro/2", "slow start")
    hand.click("group keyboard")
    hand.look("9-bindings")
    turn(127)
    player.wait_until("/layer/red/size", 0)
    player.wait_until("/layer/red/radius", 0.5)
    turn(64)
    player.wait_until("/macro/2", (64 / 127) ** 2)
    player.wait_until("/layer/red/size", 63 / 127)


def test_a_promo_is_scripted_by_scenes_that_follow_on(folders):
    (folders / "promo.yaml").write_text("""version: 1
playlists: {all: {items: [warm, cool], fade: 0}}
layers: [{name: a, playlist: all, shape: none}]
scenes:
  one: {after: 40 bars, values: {/layer/a/item: 1}}
  two: {after: 1 bar, then: four, transition: dissolve, fade: 2 beats, values: {/layer/a/item: 3}}
  three: {values: {/layer/a/item: 2}}
  four: {transition: portal, fade: 1 bar, values: {/layer/a/item: 4}}
""")

    def frame(seconds, *options):
        done = run("render", folders / "promo.yaml", "--size", "160x90", "--time", seconds, *options,
                   "--out", folders / "frame.png")
        assert done.returncode == 0, done.stderr
        return Image.open(folders / "frame.png").convert("RGB")

    start = ("--set", "/scene/recall=1")
    for seconds, color in ((79.9, RED), (80.25, (191, 0, 64)), (81.5, BLUE), (500, GREEN)):
        assert near(frame(seconds, *start).getpixel((80, 45)), color, 2), seconds
    opening = frame(82.8, *start)
    assert near(opening.getpixel((80, 45)), GREEN, 12) and near(opening.getpixel((2, 2)), BLUE, 12)
    mixed = frame(0, "--set", "/cue/on=1", "--set", "/cue/layer/a/item=4", "--set", "/mix/fader=0.5")
    assert near(mixed.getpixel((80, 45)), (128, 128, 0), 2)
