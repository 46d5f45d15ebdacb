"""What the real program says of fonts and logos, and names in a list."""

import numpy
from clips import render, write_set
from PIL import Image
from rigs import flat_picture, run

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9">%s</svg>'


def picture_of(folder, layer, more="", *options):
    result = render(write_set(folder, layer, more), "--size", "320x180", "--out", folder / "out.png", *options)
    assert result.stderr == ""
    return numpy.asarray(Image.open(folder / "out.png").convert("L"), int)


def test_a_family_that_the_system_replaces_with_its_equal_is_read_whole(tmp_path):
    (tmp_path / "config/fontconfig").mkdir(parents=True)
    (tmp_path / "config/fontconfig/fonts.conf").write_text(
        "<fontconfig><alias><family>Daily New Roman</family><accept><family>Inter</family></accept></alias>"
        "</fontconfig>")
    pictures = [picture_of(tmp_path, f"text: Tonight, shape: none, scale: 0.3, font: {font}")
                for font in ("Daily New Roman Bold", "Inter Bold")]
    assert (pictures[0] == pictures[1]).all()


def test_check_names_the_missing_fonts_of_layers_and_scenes(tmp_path):
    show = write_set(tmp_path, "text: Hi, font: Nonesuch Grotesk",
                     "scenes: {a: {values: {/layer/a/font: Nowhere Black}}, b: {values: {/layer/a/font: Inter Thin}}}")
    lines = run("check", show).stdout.splitlines()
    assert len(lines) == 3 and "the font 'Nowhere Black' is not installed" in lines[0]
    assert "set.yaml:3:" in lines[1] and "the font 'Nonesuch Grotesk' is not installed" in lines[1]


def test_live_a_missing_font_is_named_once_and_a_wrong_logo_is_named(play, tmp_path):
    (tmp_path / "logo.svg").write_text(SVG % '<circle r="4" fill="var(--brand)"/>')
    (tmp_path / "set.yaml").write_text(
        "version: 1\nlayers: [{name: t, text: One, font: Nonesuch Grotesk}, {name: logo, image: logo.svg}]")
    player = play("set.yaml")
    player.wait_for_log("logo.svg: its colours are CSS variables")
    player.wait_for_log("the font 'Nonesuch Grotesk' is not installed")
    # No font has this letter, so its warning shows that the second text has been drawn.
    player.send("/layer/t/text", "Two \U0010fffd")
    player.wait_for_log("no installed font has all of its letters")
    assert player.log().count("Nonesuch Grotesk") == 1


def test_check_names_what_is_wrong_in_a_mask(tmp_path):
    flat_picture(tmp_path / "white.png", "white")
    (tmp_path / "logo.svg").write_text(SVG % '<circle r="4"/><image href="photo.jpg"/>')
    report = run("check", write_set(tmp_path, "image: white.png, shape: mask, mask: logo.svg")).stdout
    assert "logo.svg: a picture that it links to is left out" in report


def test_a_gif_of_one_frame_is_a_mask(tmp_path):
    flat_picture(tmp_path / "white.png", "white")
    logo = Image.new("L", (64, 36))
    logo.paste(255, (22, 8, 42, 28))
    logo.save(tmp_path / "logo.gif")
    shown = picture_of(tmp_path, "image: white.png, shape: mask, mask: logo.gif, size: 1, wobble: 0, fog_density: 0,"
                                 " inner_fade: -0.006, outer_fade: 0.006, clean_edge: true")
    assert shown[90, 160] == 255 and shown[90, 80] == 0
    assert run("check", tmp_path / "set.yaml").stdout.endswith(": ok\n")


def test_the_names_of_a_list_are_as_large_as_a_layers_own_text(tmp_path):
    keys = "shape: none, overlay: true, scale: 0.2, y: -0.7"
    for name in ("Helena Hartmann b2b Hal", "Helena Hartmann back to back with Hal and his many friends"):
        listed = picture_of(tmp_path, f"playlist: p, {keys}", f"playlists: {{p: [{{text: {name}}}, {{text: Hex}}]}}")
        assert listed.max() > 200 and numpy.abs(listed - picture_of(tmp_path, f"text: {name}, {keys}")).max() <= 2
