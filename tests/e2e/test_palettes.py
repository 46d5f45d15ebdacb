"""Palettes and variations, played from the panel and over OSC."""

import shutil
from pathlib import Path

from rigs import flat_picture, wait_for

PICTURES = Path(__file__).parents[2] / "sets/pictures"


def test_a_palette_is_one_press_and_another_is_made_from_the_picture_on_show(with_panel, tmp_path):
    flat_picture(tmp_path / "club/teal.png", "teal")
    player, hand = with_panel(tmp_path / "club", "--window", "160x90")
    hand.click("palette ice")
    player.wait_until("/palette/current", "ice")
    hand.click("new palette")
    hand.look("palette-new")
    hand.click("From the picture on show")
    wait_for(lambda: player.get("/palette/current") == "teal", "the new palette")
    hand.look("palette-made")


def test_the_button_varies_the_look(with_panel, tmp_path):
    photos = shutil.copytree(PICTURES / "nebulae", tmp_path / "photos")
    player, hand = with_panel(photos, "--window", "160x90", "--set", "/autopilot/on=0")
    before = player.get("/master/variation"), player.get("/camera/shift_x")
    hand.click("Vary the look")
    player.wait_until("/master/variation", before[0] + 1)
    wait_for(lambda: player.get("/camera/shift_x") != before[1], "another framing")
