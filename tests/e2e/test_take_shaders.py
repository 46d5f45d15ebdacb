"""A take renders the shaders that were live, whatever has become of their files."""

import pytest
from PIL import Image
from rigs import flat_picture, near, run, wait_for

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
GENERATOR = "/*{}*/\nvoid main() { gl_FragColor = vec4(COLOR, 1.0); }\n"
EFFECT = GENERATOR.replace("{}", '{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}')
TRANSITION = "vec4 transition(vec2 uv) { return vec4(COLOR, 1.0); }\n"
VERTEX = "varying vec3 tint;\nvoid main() { isf_vertShaderInit(); tint = COLOR; }\n"
FULL = "shape: none, scale: 2"

# The file that is edited, its text, and the set.
USES = {
    "generator": ("a.fs", GENERATOR, f"layers: [{{image: a.fs, {FULL}}}]"),
    "effect": ("a.fs", EFFECT, f"layers: [{{image: p/1.png, {FULL}, effects: [a.fs]}}]"),
    "master effect": ("a.fs", EFFECT, f"layers: [{{image: p/1.png, {FULL}}}]\nmaster: {{effects: [a.fs]}}"),
    "transition": ("a.glsl", TRANSITION, "playlists: {p: {items: [p], hold: 600s, fade: 120s, transition: a.glsl}}\n"
                                         f"layers: [{{name: a, playlist: p, {FULL}}}]"),
    "vertex shader": ("tinted.vs", VERTEX, f"layers: [{{image: tinted.fs, {FULL}}}]"),
}


def write_shader(file, text, color):
    file.write_text(text.replace("COLOR", "vec3({}, {}, {})".format(*(part / 255 for part in color))))


def seconds_recorded(lines):
    return sum(float(line.split()[1]) for line in lines if line.startswith("f "))


def color_at(take, seconds):
    """At the projector's aspect, since a transition at another aspect starts from the plain picture."""
    picture = take.with_suffix(".png")
    result = run("render", "--take", take, "--time", seconds, "--size", "64x48", "--out", picture)
    assert (result.returncode, result.stderr) == (0, "")
    return Image.open(picture).getpixel((32, 24))


def versions_in(lines, name):
    """The take also holds the shaders of the rack."""
    name = "tinted.fs" if name.endswith(".vs") else name
    return [number for number, line in enumerate(lines) if line.startswith("g ") and f"/{name}" in line]


def record_red_then_blue(desktop, play, folder, use):
    """Returns the take and the shader's file."""
    name, text, show = USES[use]
    for picture in ("1.png", "2.png"):
        flat_picture(folder / "p" / picture, WHITE)
    (folder / "tinted.fs").write_text(GENERATOR.replace("void", "varying vec3 tint;\nvoid").replace("COLOR", "tint"))
    (folder / "set.yaml").write_text("version: 1\n" + show)
    write_shader(folder / name, text, RED)
    take = folder / "night.take"
    player = play(folder / "set.yaml", "--record", take)
    if use == "transition":
        # A change of picture that starts before the transition has compiled is a plain dissolve.
        wait_for(lambda: take.exists() and versions_in(take.read_text().splitlines(), name), "the transition's text")
        desktop.wait_for_color(WHITE)
        player.send("/layer/a/next", 1)
    desktop.wait_for_color(RED)
    player.wait_frames(20)
    write_shader(folder / name, text, BLUE)
    desktop.wait_for_color(BLUE)
    player.wait_frames(20)
    assert player.end() == 0
    return take, folder / name


@pytest.mark.parametrize("use", USES)
def test_a_take_renders_each_version_of_a_shader_when_it_was_live(use, desktop, play, tmp_path):
    take, shader = record_red_then_blue(desktop, play, tmp_path, use)
    lines = take.read_text().splitlines()
    versions = versions_in(lines, shader.name)
    assert len(versions) == 2
    edited_at = seconds_recorded(lines[:versions[1]])

    def check():
        assert near(color_at(take, edited_at - 0.002), RED)
        assert near(color_at(take, edited_at + 0.002), BLUE)
        # The shader was still compiling at the start, and a replay skips that wait.
        assert use == "transition" or near(color_at(take, 0), RED)

    check()
    shader.unlink()
    (tmp_path / "tinted.fs").unlink()
    check()


def test_a_shader_that_a_take_does_not_hold_is_read_from_its_file(desktop, play, tmp_path):
    take, shader = record_red_then_blue(desktop, play, tmp_path, "generator")
    lines = [line for line in take.read_text().splitlines(keepends=True) if not line.startswith("g ")]
    take.write_text("".join(lines))
    write_shader(shader, GENERATOR, GREEN)
    assert near(color_at(take, seconds_recorded(lines) - 0.1), GREEN)
