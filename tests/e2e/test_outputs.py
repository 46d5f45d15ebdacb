"""Two projectors beside the laptop, on the X server's dummy monitors."""

import numpy
import pytest
import yaml
from PIL import Image
from rigs import LAPTOP, PROJECTOR, SECOND_PROJECTOR, near, run, wait_for

# 640 pixels each, of which 128 overlap.
SIDE_BY_SIDE = """version: 1
canvas: 1152x480
outputs:
  - {name: left, monitor: DUMMY1, crop: [0, 0, 0.5556, 1]}
  - {name: right, monitor: DUMMY2, crop: [0.4444, 0, 0.5556, 1]}
"""
PLACES = {"left": PROJECTOR, "right": SECOND_PROJECTOR}


@pytest.fixture
def stage(desktop, play, tmp_path):
    """Plugs the second projector in, and returns the arguments for a white show in club.yaml."""
    (tmp_path / "white.yaml").write_text('version: 1\nmaster: {background: "#ffffff"}\nlayers: []\n')
    (tmp_path / "club.yaml").write_text(SIDE_BY_SIDE)
    desktop.plug_second()
    yield "white.yaml", "--venue", "club.yaml"
    desktop.unplug_second()


def wait_for_outputs(desktop, **places):
    for name, place in places.items():
        wait_for(lambda: desktop.place("portalvj output " + name) == place, f"{name} at {place}")


def light_on_the_wall(desktop, overlap):
    left, right = ((numpy.asarray(desktop.grab(place)) / 255) ** 2.2 for place in PLACES.values())
    wall = numpy.zeros((480, 1280 - overlap, 3))
    wall[:, :640] += left
    wall[:, -640:] += right
    return wall


def wait_for_even_white(desktop, overlap=128):
    wait_for(lambda: abs(light_on_the_wall(desktop, overlap) - 1).max() < 0.02, "even light all across the wall")


def test_the_overlap_sums_to_one_and_each_projector_can_be_unplugged(desktop, play, stage):
    player = play(*stage)
    wait_for_even_white(desktop)
    assert near(desktop.grab().getpixel((576, 240)), (186, 186, 186))
    turns = (("left", "right", desktop.unplug, desktop.plug),
             ("right", "left", desktop.unplug_second, desktop.plug_second))
    for gone, stays, unplug, plug in turns:
        unplug()
        wait_for_outputs(desktop, **{gone: None, stays: PLACES[stays]})
        for level in (0.5, 1.0):
            player.send("/master/level", level)
            wait_for(lambda: near(desktop.grab(PLACES[stays]).getpixel((320, 240)), [255 * level] * 3), "a new frame")
        assert (255, 255, 255) not in desktop.grab(LAPTOP).getdata()
        plug()
        wait_for_outputs(desktop, **PLACES)
        wait_for_even_white(desktop)

    # Some desktops close the gap that a monitor leaves.
    desktop.call("xrandr --output DUMMY1 --off --output DUMMY2 --pos 1366x0")
    wait_for_outputs(desktop, left=None, right=PROJECTOR)
    desktop.call("xrandr --output DUMMY1 --mode 640x480 --pos 1366x0 --output DUMMY2 --pos 2006x0")
    wait_for_outputs(desktop, **PLACES)
    wait_for_even_white(desktop)
    assert player.end() == 0


def test_a_mirror_takes_a_change_that_the_output_before_it_has_taken_too(desktop, play, stage, tmp_path):
    def use(keys):
        (tmp_path / "club.yaml").write_text(f"version: 1\noutputs: [{{name: left, {keys}}}, {{name: right, {keys}}}]\n")

    use("gamma: 1")
    play(*stage)
    for keys, corner in (("gamma: 1", 255), ("soft_edges: {left: 0.5}", 0), ("gamma: 1", 255),
                         ("corners: {top_left: [0.2, 0.2]}", 0)):
        use(keys)
        for place in PLACES.values():
            wait_for(lambda: near(desktop.grab(place).getpixel((2, 2)), [corner] * 3), f"{keys} at {place}")


def test_no_two_outputs_claim_one_monitor_and_the_file_is_followed(desktop, play, stage, red_set, tmp_path):
    venue = tmp_path / "club.yaml"
    venue.write_text("version: 1\noutputs: [{name: left, monitor: DUMMY1}, {name: right, monitor: 2}]\n")
    player = play(red_set, "--venue", venue)
    wait_for_outputs(desktop, left=PROJECTOR, right=None)
    player.wait_for_log("output right: its monitor is another output's")

    venue.write_text("version: 1\noutputs: [{name: left, monitor: DUMMY1}, {name: right}]\n")
    wait_for_outputs(desktop, **PLACES)
    player.send("/master/freeze", 1)
    desktop.wait_for_color((255, 0, 0))
    wait_for(lambda: desktop.grab().tobytes() == desktop.grab(SECOND_PROJECTOR).tobytes(), "two full crops to mirror")

    # The one that is left does not have the window that the show is drawn in.
    venue.write_text("version: 1\noutputs: [{name: right}]\n")
    wait_for_outputs(desktop, left=None, right=SECOND_PROJECTOR)
    player.send("/master/blackout", 1)
    wait_for(lambda: desktop.grab(SECOND_PROJECTOR).getbbox() is None, "the blackout")
    assert player.end() == 0


def test_two_projectors_take_one_click_and_one_slider(desktop, with_panel, play, stage, tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\n")
    player, hand = with_panel(*stage)
    hand.click("tab Venue", "Two projectors side by side")
    wait_for_outputs(desktop, **PLACES)

    def saved_overlap():
        width = yaml.safe_load((tmp_path / "club.adjusted.yaml").read_text())["outputs"][0]["crop"][2]
        return round(1280 - 640 / width)

    wait_for((tmp_path / "club.adjusted.yaml").exists, "the outputs to be saved")
    assert "DUMMY2" in (tmp_path / "club.adjusted.yaml").read_text()
    hand.slide("overlap", 0.4, 0.7)
    overlap = wait_for(lambda: saved_overlap() > 200 and saved_overlap(), "the wider overlap to be saved") + 1
    hand.click("+")
    wait_for_even_white(desktop, overlap)
    hand.click("Test card", "output right")
    hand.look("venue-corners")
    hand.click("Test card")
    hand.pick("monitor", "2  DUMMY1  640x480  (swaps with left)")
    wait_for_outputs(desktop, left=SECOND_PROJECTOR, right=PROJECTOR)
    hand.pick("monitor", "3  DUMMY2  640x480  (swaps with left)")
    wait_for_outputs(desktop, **PLACES)
    assert player.end() == 0
    assert run("check", tmp_path / "club.adjusted.yaml").stdout.endswith(": ok\n")

    play(*stage)
    wait_for_even_white(desktop, overlap)


def test_an_output_is_added_and_its_crop_dragged(desktop, with_panel, stage, red_set, tmp_path):
    (tmp_path / "club.yaml").write_text("version: 1\n")
    player, hand = with_panel(red_set, "--venue", "club.yaml")
    hand.click("tab Venue", "Add an output")
    wait_for_outputs(desktop, B=SECOND_PROJECTOR)

    def middle():
        return desktop.grab(SECOND_PROJECTOR).getpixel((320, 240))

    wait_for(lambda: near(middle(), (255, 0, 0)), "the whole canvas")
    left, top, width, height = hand.box("crop")
    hand.drag(hand.point("crop bottom right"), (left + width // 5, top + height // 5))
    wait_for(lambda: near(middle(), (0, 0, 255)), "a corner of the canvas")
    hand.drag(hand.point("crop"), (left + width // 2, top + height // 2))
    wait_for(lambda: near(middle(), (255, 0, 0)), "the middle of the canvas")
    hand.look("venue-crop")
    hand.click("Remove")
    wait_for_outputs(desktop, B=None)
    desktop.wait_for_color((255, 0, 0))


def test_slices_and_a_mask_are_made_in_the_panel_and_come_back(desktop, with_panel, play, red_set, tmp_path):
    black, red, blue = (0, 0, 0), (255, 0, 0), (0, 0, 255)
    (tmp_path / "club.yaml").write_text("version: 1\n")
    player, hand = with_panel(red_set, "--venue", "club.yaml")
    hand.click("tab Venue", "Add a slice", "Add a slice")
    for field, pixels in (("from left", 240), ("from top", 180)):
        hand.enter(str(pixels), into=field)
    left, top, width, height = hand.box("picture")
    # It lands a little beside its place under the first slice, and snaps into it.
    hand.drag(hand.point("shape"), (left + width // 8 + 3, top + 3 * height // 8 + 3))
    hand.do("key Right")

    def wait_for_slices():
        for color, at in ((red, (80, 180)), (blue, (159, 119)), (black, (160, 119)), (black, (0, 180)),
                          (black, (80, 240))):
            desktop.wait_for_color(color, at)
        assert black not in [desktop.grab().getpixel(at) for at in ((1, 120), (160, 239))]

    wait_for_slices()
    hand.click("Test card")
    hand.look("venue-slices")
    hand.click("Test card", "Masks", "Draw a mask")
    for across, down in ((0.05, 0.05), (0.2, 0.05), (0.2, 0.2), (0.05, 0.05)):
        hand.do(f"{hand.move((round(left + across * width), round(top + down * height)))} click 1")
    desktop.wait_for_color(black, (110, 40))
    hand.look("venue-masks")
    hand.click("Remove the mask")
    desktop.wait_for_color(blue, (110, 40))
    hand.do("key ctrl+z")
    desktop.wait_for_color(black, (110, 40))
    assert player.end() == 0

    play(red_set, "--venue", "club.yaml")
    wait_for_slices()
    desktop.wait_for_color(black, (110, 40))


def middle_of_the_dot(desktop):
    rows, columns = numpy.nonzero(numpy.asarray(desktop.grab())[:, :, 0] > 128)
    return (columns.mean() + 0.5, rows.mean() + 0.5) if 0 < len(rows) < 400 else (-1, -1)


def test_a_mesh_point_lands_within_a_pixel_after_a_restart(desktop, with_panel, play, red_set, tmp_path):
    dot = (red_set, "--venue", "club.yaml", "--set", "/layer/red/scale=0.02", "--set", "/layer/red/wobble=0")
    (tmp_path / "club.yaml").write_text("version: 1\n")
    player, hand = with_panel(*dot)
    hand.click("tab Venue", "Mesh")
    hand.pick("mesh size", "3x3")
    hand.click("mesh point 5")
    for key in ("shift+Right", "shift+Right", "shift+Right", "Right", "Right", "shift+Up", "shift+Up"):
        hand.do("key " + key)
    wait_for(lambda: near(middle_of_the_dot(desktop), (352, 220), 1), "the middle to move by the nudges")
    x, y = hand.point("mesh point 2")
    hand.drag((x, y), (x, y + 30))
    desktop.wait_for_color((0, 0, 0), (320, 10))
    hand.click("Test card")
    hand.look("venue-mesh")
    assert player.end() == 0

    play(*dot)
    wait_for(lambda: near(middle_of_the_dot(desktop), (352, 220), 1), "the same place after a restart")
    desktop.wait_for_color((0, 0, 0), (320, 10))


def test_render_draws_the_canvas_or_one_output_and_doctor_tries_each(desktop, stage, tmp_path):
    for options, right_edge in (((), 255), (("--output", "LEFT"), 0)):
        size = "640x480" if options else "1152x480"
        assert run("render", *stage, *options, "--size", size, "--out", "a.png", cwd=tmp_path).stderr == ""
        picture = Image.open(tmp_path / "a.png")
        assert near(picture.getpixel((picture.width - 1, 240)), [right_edge] * 3)
    assert "left, right" in run("render", *stage, "--output", "top", "--out", "a.png", cwd=tmp_path).stderr
    report = run("doctor", "--venue", tmp_path / "club.yaml", env=desktop.environment).stdout
    assert "left: fullscreen on DUMMY1" in report and "right: fullscreen on DUMMY2" in report
