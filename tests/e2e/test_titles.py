"""Names and logos: texts, masks and overlays in the real program."""

import numpy
import pytest
from PIL import Image
from rigs import flat_picture, run, wait_for

RING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
<circle cx="8" cy="8" r="6" fill="none" stroke="black" stroke-width="4"/></svg>"""
HARD = "wobble: 0, inner_fade: 0, outer_fade: 0, fog_density: 0, clean_edge: true"


def frame(folder, text, *options, size="640x360"):
    (folder / "set.yaml").write_text("version: 1\n" + text)
    result = run("render", folder / "set.yaml", "--size", size, "--out", folder / "out.png", *options)
    assert result.returncode == 0 and "warning" not in result.stderr, result.stderr
    return numpy.asarray(Image.open(folder / "out.png").convert("RGB")).astype(int)


def title(folder, words, *options):
    return frame(folder, f"layers: [{{name: t, text: {words}, shape: none, aspect: 20, scale: 0.08}}]", *options)


def ink_width(picture):
    columns = numpy.flatnonzero(picture.max(axis=(0, 2)) > 100)
    return columns[-1] - columns[0]


def test_markup_is_shown_as_it_was_typed(tmp_path):
    assert ink_width(title(tmp_path, "'<b>Hi</b> &amp;'")) > 4 * ink_width(title(tmp_path, "Hi"))


@pytest.mark.parametrize("words", ["Привет", "مرحبا", "नमस्ते", "שלום"])
def test_any_script_is_drawn_with_no_missing_letter(words, tmp_path):
    assert ink_width(title(tmp_path, words)) > 25


def test_a_text_from_the_file_the_command_line_or_a_playlist_is_the_same(tmp_path):
    written = title(tmp_path, "'Café 12'")
    assert (written == title(tmp_path, "x", "--set", "/layer/t/text=Café 12")).all()
    assert (written == frame(tmp_path, "playlists: {p: [{text: Café 12}]}\n"
                             "layers: [{name: t, playlist: p, shape: none, aspect: 20, scale: 0.08}]")).all()


def test_a_text_over_the_limit_is_refused_with_its_line(tmp_path):
    (tmp_path / "set.yaml").write_text("version: 1\nlayers:\n  - {name: t, text: " + "a" * 1001 + "}\n")
    result = run("check", tmp_path / "set.yaml")
    assert result.returncode == 1 and "set.yaml:3:" in result.stderr + result.stdout
    assert "limit of 1000 bytes" in result.stderr + result.stdout


def test_a_logo_that_fills_a_4k_screen_is_sharp_and_round(tmp_path):
    (tmp_path / "logo.svg").write_text(RING)
    flat_picture(tmp_path / "white.png", "white")
    picture = frame(tmp_path, f"layers: [{{name: a, image: white.png, shape: mask, mask: logo.svg, size: 1, {HARD}}}]",
                    size="3840x2160")[..., 0]
    y, x = numpy.indices(picture.shape)
    to_ring = abs(numpy.hypot(x - 1919.5, y - 1079.5) - 810) - 270
    assert picture[to_ring < -2].min() == 255 and picture[to_ring > 2].max() == 0


def test_a_pack_holds_masks_and_texts(tmp_path):
    (tmp_path / "logo.svg").write_text(RING)
    before = frame(tmp_path, "playlists: {p: [{text: 'a: #1'}]}\nlayers:\n"
                   f"- {{name: a, playlist: p, shape: mask, mask: logo.svg, {HARD}}}\n"
                   "- {name: b, text: \"two\\nlines\", shape: mask, mask: {text: O}, x: 1}")
    assert run("pack", tmp_path / "set.yaml", tmp_path / "pack").returncode == 0
    (tmp_path / "logo.svg").unlink()
    assert before.max() == 255
    packed = (tmp_path / "pack/set.yaml").read_text().replace("version: 1", "")
    assert (before == frame(tmp_path / "pack", packed)).all()


def test_a_name_sent_over_osc_reaches_the_projector(desktop, play, tmp_path):
    (tmp_path / "set.yaml").write_text(
        "version: 1\nlayers: [{name: t, text: '', text_color: '#00ff00', shape: none, overlay: true}]\n")
    player = play("set.yaml")
    player.send("/layer/t/text", "█")
    desktop.wait_for_color((0, 255, 0))
    assert player.get("/layer/t/text") == "█"
    player.send("/layer/t/text", "")
    wait_for(lambda: desktop.grab().getbbox() is None, "the text to go")
