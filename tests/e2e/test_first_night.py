"""The manual's walk through a night, from the desktop's icon to a promo clip, with the mouse and keyboard alone.

scripts/take-screenshots runs the walk for the manual's pictures."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from clips import ffmpeg
from rigs import flat_picture, run, wait_for

SHIPPED = Path(__file__).resolve().parents[2] / "sets/pictures"
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


def take_picture(hand, name, *pads):
    """For the manual, once those pads have their thumbnails. Without a graphics card they take a minute."""
    if "PORTALVJ_SCREENSHOTS" not in os.environ:
        return
    hand.do(hand.move((2, 2)))
    for pad in pads:
        wait_for(lambda: hand.has_picture(pad), f"a picture on {pad}", timeout=300)
    hand.look(name)


def make_the_acts(hand):
    hand.click("name of new set")
    hand.do("type", "Friday night")
    take_picture(hand, "sets")
    hand.click("New set")
    hand.enter("~/Pictures/Friday", into="folder")
    for act in ("Doors", "Mira", "Closing"):
        hand.carry(f"file {act}", "Add an act")
        hand.box(f"act {act}")
    take_picture(hand, "acts", "scene lake")
    hand.click("Files")


def make_a_look(player, hand):
    hand.click("tab Edit", "New look")
    hand.enter("Opening glow")
    hand.box("layer portal")
    hand.click("Add a layer", "Tunnel", "The act's pictures")
    hand.click("Add a layer", "Logo", "file logo.svg")
    player.wait_until("/layer/logo/anchor", "bottom_right")
    scale = player.get("/layer/logo/scale")
    left, top, width, height = hand.box("live preview")
    hand.drag(hand.point("middle of selected layer"), (left + width // 2, top + height // 2),
              (left + width * 27 // 100, top + height * 24 // 100))
    assert player.get("/layer/logo/anchor") == "top_left"
    x, y = hand.point("size handle")
    middle = hand.point("middle of selected layer")
    hand.drag((x, y), (x + (x - middle[0]) // 2, y + (y - middle[1]) // 2))
    assert player.get("/layer/logo/scale") == pytest.approx(1.5 * scale, rel=0.15)
    take_picture(hand, "edit", "scene logo", "scene Opening glow")


def store_and_cue(hand):
    hand.click("tab Perform", "Store a scene")
    hand.do("type", "Doors open")
    hand.click("colour #ff7a1a", "Store it")
    hand.click("One for each act")
    hand.box("title Mira")
    hand.click("cue act Mira")
    take_picture(hand, "perform", "scene Doors open")
    hand.click("/cue/on", "tab Media", "contents of Closing")
    hand.choose("listed ice.jpg", "Take out of the playlist")
    take_picture(hand, "media")


def map_and_check_the_room(player, hand, device):
    hand.click("tab Perform", "Map", "scene Doors open")
    device.send(0x90, 36, 127)
    device.send(0x80, 36, 0)
    player.wait_for_log("learned")
    wait_for(lambda: "90247f" in device.received(), "the learned pad to light up")
    hand.click("/macro/1")
    for value in (30, 35, 40, 45):
        device.send(0xB0, 21, value)
    player.wait_for_log("learned", 2)
    take_picture(hand, "map")
    hand.click("Done", "tab Venue", "Save as a venue")
    hand.enter("The Cellar")
    hand.box("venue in force: The Cellar")
    hand.slide("corner 1", 0.5, 2.5)
    take_picture(hand, "venue")
    hand.click("Save")
    player.wait_for_log("Friday night.yaml", 2)


def record_and_pack(player, hand):
    hand.click("tab Sets", "Pack this set")
    hand.enter("~/stick", into="folder")
    hand.click("Choose this folder", "tab Perform", "Record")
    player.wait_frames(30)
    hand.do("key F11")
    player.wait_frames(30)
    hand.click("Recording", "tab Sets")
    wait_for(lambda: "packed" in hand.widgets(), "the pack", timeout=300)


def export_a_clip(hand):
    hand.click("tab Takes", "upright", "song")
    hand.enter("~/Music", into="folder")
    hand.click("file song.flac")
    wait_for(lambda: "take preview" in hand.widgets(), "the take's preview", timeout=120)
    take_picture(hand, "takes")
    hand.pick("quality", "360p, a quick try")
    hand.click("Export", "Cancel")
    hand.box("not exported")
    hand.slide("whole take", 0.3, 0.02)
    hand.click("End here", "Export")
    wait_for(lambda: "exported" in hand.widgets(), "the clip", timeout=300)


def test_from_the_icon_to_a_promo_clip_and_the_spare_laptop(plug_in, with_panel, play, home):
    for act, folder in (("Doors", "landscapes"), ("Mira", "nebulae"), ("Closing", "textures")):
        shutil.copytree(SHIPPED / folder, home / "Pictures/Friday" / act)
    shutil.copy(SHIPPED / "mark.svg", home / "Pictures/Friday/logo.svg")
    for folder in ("Music", "stick"):
        (home / folder).mkdir()
    ffmpeg("-f lavfi -i sine=220:d=20", home / "Music/song.flac")
    device = plug_in("Pads")
    player, hand = with_panel("--welcome")

    make_the_acts(hand)
    make_a_look(player, hand)
    store_and_cue(hand)
    map_and_check_the_room(player, hand, device)
    record_and_pack(player, hand)
    assert player.end() == 0

    # An export gets only what the show leaves over. Without a graphics card, only an empty show leaves much.
    (home / "Saturday.yaml").write_text("version: 1\nlayers: []\n")
    player, hand = with_panel("Saturday.yaml")
    export_a_clip(hand)
    assert player.end() == 0

    (clip,) = home.glob("portalvj/*.mp4")
    streams = json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-show_streams", clip]))
    video, sound = streams["streams"]
    assert (video["width"], video["height"], sound["codec_type"]) == (360, 640, "audio")

    for folder in ("Pictures", "portalvj", "config", "state"):
        shutil.rmtree(home / folder)
    (packed,) = home.glob("stick/*/Friday night.yaml")
    assert run("check", packed).stdout.endswith(": ok\n")
    assert sorted(file.name for file in packed.parent.rglob("*.jpg") if file.stem in ("ice", "lava")) == ["lava.jpg"]
    player = play(packed)
    player.wait_for_log("listening to Pads")
    assert player.get("/act/Closing/active") == 0
    device.send(0xB0, 21, 0)
    device.send(0xB0, 21, 127)
    player.wait_until("/macro/1", 1)


def test_missing_files_are_found_and_a_typed_word_becomes_the_window(desktop, with_panel, home):
    flat_picture(home / "moved/a/red.png", RED)
    flat_picture(home / "moved/b/blue.png", BLUE)
    (home / "set.yaml").write_text("""version: 1
playlists: {back: [was/b], front: [was/a]}
layers: [{name: back, playlist: back, shape: none, scale: 3}, {name: front, playlist: front, shape: circle}]
""")
    (home / "moved").rename(home / "was")
    player, hand = with_panel("set.yaml")
    desktop.wait_for_color(RED)
    (home / "was").rename(home / "moved")
    hand.click("2 missing", "find a")
    hand.enter("~/moved/a", into="folder")
    hand.click("Choose this folder")
    wait_for(lambda: "find b" not in hand.widgets(), "the other folder to be found")

    hand.click("tab Edit", "layer front", "group Window")
    assert "/layer/front/star_waist" not in hand.widgets()
    hand.click("search controls")
    hand.do("type", "mask t")
    hand.enter("O", into="/layer/front/mask_text")
    player.wait_until("/layer/front/shape", "mask")
    desktop.wait_for_color(BLUE)


def test_an_upright_render_of_a_take_keeps_the_logo_in_its_corner(play, home):
    flat_picture(home / "red.png", RED)
    (home / "set.yaml").write_text("""version: 1
layers: [{name: logo, image: red.png, shape: none, scale: 0.15, overlay: true, anchor: top_left}]
""")
    player = play("set.yaml", "--record", "night.take")
    player.wait_frames(60)
    assert player.end() == 0
    done = run("render", "--take", home / "night.take", "--size", "90x160", "--time", "0.5",
               "--out", home / "frame.png")
    assert done.returncode == 0, done.stderr
    left, top, right, bottom = Image.open(home / "frame.png").convert("RGB").getbbox()
    assert 0 < left < right < 60 and 0 < top < bottom < 60
