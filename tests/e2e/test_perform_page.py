"""A night of several acts, played from the panel's Perform page alone."""

import re

import pytest

from clips import ffmpeg
from rigs import flat_picture, near, wait_for

RED, GREEN, BLUE, YELLOW, CYAN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (0, 0, 0)


@pytest.fixture
def night(tmp_path):
    """The second act is one clip, which is black for its first second and then blue."""
    for name, color in (("doors/red", RED), ("doors/yellow", YELLOW), ("stick/photos/green", GREEN)):
        flat_picture(tmp_path / f"{name}.png", color)
    ffmpeg("-f lavfi -i color=blue:s=64x48:r=5:d=8,fade=in:st=1:d=0.2 -c:v png", tmp_path / "late.mov")
    scenes = ", ".join(f"s{number}: {{fade: 0s, values: {{/layer/a/size: 1}}}}" for number in range(1, 41))
    (tmp_path / "night.yaml").write_text(f"""version: 1
playlists: {{doors: {{items: [doors], fade: 0s}}, peak: [late.mov]}}
acts: {{doors: {{playlist: doors}}, "peak ## 100%": {{playlist: peak}}}}
layers: [{{name: a, playlist: act, shape: none}}]
mix: {{beats: 0}}
scenes: {{{scenes}}}
""")
    return tmp_path


def test_clips_the_rack_and_a_blackout(desktop, with_panel, night):
    player, hand = with_panel("night.yaml")
    hand.click("clip yellow.png")
    desktop.wait_for_color(YELLOW)
    hand.click("full screen red.png")
    desktop.wait_for_color(RED)

    # A held effect ends with the button, and when the mouse leaves the panel.
    for ending in ("mouseup 1", "mousemove 1500 700"):
        hand.drag(hand.point("/rack/invert/hold"), lets_go=False)
        desktop.wait_for_color(CYAN)
        hand.do(ending)
        desktop.wait_for_color(RED)
    hand.do("mouseup 1")
    hand.click("/clip/stop")
    desktop.wait_for_color(YELLOW)

    hand.choose("clip red.png", "Full screen, while held")
    hand.do("key j")
    player.wait_for_log("learned")
    hand.do("keydown j")
    desktop.wait_for_color(RED)
    hand.do("keyup j")
    desktop.wait_for_color(YELLOW)

    player.send("/keys/lock", 1)
    hand.click("Unlock the keys", "Follow the music")
    assert [player.get(f"/{name}") for name in ("keys/lock", "tempo/source", "autopilot/listen")] == [0, "audio", 1]

    hand.click("/rack/invert/latch", "/master/blackout")
    desktop.wait_for_color(BLACK)
    red, green, blue = hand.color_at("live preview")
    assert blue > 120 and red < 10 and green < 10, "the preview shows what will come back"


def test_acts_are_added_cued_and_mixed_in(desktop, with_panel, night):
    player, hand = with_panel("night.yaml")
    first_scene = hand.box("scene s1")
    player.send("/autopilot/listen", 1)
    player.send("/autopilot/on", 1)
    hand.box("autopilot: Plays without the music.")
    assert hand.box("scene s1") == first_scene
    player.send("/scene/recall", 40)
    assert hand.box("scene s40")[3] == first_scene[3], "the live scene is in view, whole"
    player.send("/autopilot/on", 0)

    hand.click("cue act peak ## 100%")
    for pad in ("clip late.mov", "scene s40"):
        wait_for(lambda: near(hand.color_at(pad), BLUE), f"a thumbnail of {pad} that is not the black first frame")
    assert (player.get("/act/current"), player.get("/cue/act/current")) == (1, 2)
    hand.click("menu of clip late.mov")
    hand.slide("clip_in", 0.3, 0.5)
    hand.pick("mode", "clear")
    hand.pick("mode", "hold")
    hand.do("key Escape")
    hand.click("/mix/go")
    desktop.wait_for_color(BLUE)
    hand.slide("/layer/a/opacity", 0.5, -0.2)
    desktop.wait_for_color(BLACK)
    hand.click("Undo")

    hand.drop(night / "stick")
    hand.click("act stick")
    desktop.wait_for_color(GREEN)
    hand.box("clip green.png")
    hand.do("key ctrl+s")
    hand.click("Save over it")
    player.wait_for_log("saved")
    saved = (night / "night.yaml").read_text()
    assert all(words in saved for words in ("clip_mode: hold", "launch_only: true", "stick"))
    assert float(re.search(r"clip_in: ([\d.]+)", saved)[1]) == pytest.approx(0.5, abs=0.01), "to a pixel of the slider"
