"""No command replaces a user's file, or takes a private one along."""

import json
import shutil

import numpy
import pytest
from clips import ffmpeg
from PIL import Image
from rigs import flat_picture, run

SECRET = "-----BEGIN OPENSSH PRIVATE KEY-----\nc2VjcmV0 main\n"
SMALL = ("--size", "32x18")


def importing_shader(file, path):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("/*" + json.dumps({"IMPORTED": {"n": {"PATH": str(path)}}}, indent=1) + "*/\n"
                    "void main() { gl_FragColor = IMG_NORM_PIXEL(n, vec2(0.5)); }\n")


def middle_of(show, folder, *options):
    result = run("render", show, *SMALL, "--out", folder / "frame.png", *options)
    assert result.returncode == 0 and "warning" not in result.stderr, result.stderr
    return Image.open(folder / "frame.png").convert("RGB").getpixel((16, 9))


def test_out_replaces_no_input_and_no_set(tmp_path):
    for name in ("a", "hidden", "mask", "imported", "more/b", "old"):
        flat_picture(tmp_path / f"{name}.png", "white")
    importing_shader(tmp_path / "g.fs", "imported.png")
    ffmpeg("-f lavfi -i sine=d=0.2", tmp_path / "song.mp4")
    (tmp_path / "s.yaml").write_text("""version: 1
playlists: {unused: [more]}
layers: [{name: a, image: a.png, mask: mask.png}, {name: h, image: hidden.png, visible: false}, {name: g, image: g.fs}]
""")
    (tmp_path / "set.txt").write_text("layers: []\n")
    (tmp_path / "typo.yml").write_text("layers: [")
    (tmp_path / "link.png").symlink_to("a.png")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    pictures = ("a.png", "./more/../a.png", "link.png", "hidden.png", "mask.png", "imported.png", "more/b.png")
    commands = [("render", "s.yaml", *SMALL, "--out", out) for out in pictures]
    commands += [("export", what, "--out", out) for what, out in
                 (("schema", "s.yaml"), ("reference", "set.txt"), ("schema", "typo.yml"))]
    commands += [("render", "s.yaml", *SMALL, "--audio", "song.mp4", "--out", "song.mp4"),
                 ("render", "more", *SMALL, "--out", "more/b.png"),
                 ("shader", "g.fs", "--out", "imported.png"),
                 ("shader", "echo", "--input", "inputImage=a.png", "--out", "a.png")]
    for command in commands:
        result = run(*command, cwd=tmp_path)
        assert result.returncode == 1 and "name another file" in result.stderr, command
    assert before == {file: file.read_bytes() for file in before}

    for _ in range(2):
        assert run("export", "schema", "--out", "schema.json", cwd=tmp_path).returncode == 0
    assert run("render", "s.yaml", *SMALL, "--out", "old.png", cwd=tmp_path).returncode == 0


def test_out_replaces_no_picture_of_a_take(play, red_set, tmp_path):
    player = play(red_set, "--window", "64x64", "--record", "night.take")
    player.wait_frames(5)
    assert player.end() == 0
    result = run("render", "--take", "night.take", "--out", "red.png", cwd=tmp_path)
    assert result.returncode == 1 and "name another file" in result.stderr


def test_pack_takes_only_media_and_shaders_and_lists_what_lay_outside(tmp_path):
    key, show = tmp_path / ".ssh/id_test", tmp_path / "loops"
    flat_picture(tmp_path / "Documents/passport.png", "red")
    flat_picture(tmp_path / "Documents/linked.png", "red")
    flat_picture(show / "own.png", "blue")
    key.parent.mkdir()
    key.write_text(SECRET)
    importing_shader(show / "g.fs", "../.ssh/id_test")
    for name in ("key.png", "key.fs", "g.vs"):
        (show / name).symlink_to(key)
    (show / "link.png").symlink_to(tmp_path / "Documents/linked.png")
    (show / "set.yaml").write_text(f"""version: 1
playlists: {{p: [.], other: [../Documents/pass*]}}
layers: [{{name: a, playlist: p}}, {{name: b, image: {key}, mask: {key}, visible: false}}]
""")
    for source, outside in ((show, ["linked"]), (show / "set.yaml", ["linked", "passport"])):
        stick = tmp_path / f"stick{len(outside)}"
        result = run("pack", source, stick)
        assert result.returncode == 0 and f"{key} is left out of the pack" in result.stderr, result.stderr
        assert [file for file in stick.rglob("*") if file.is_file() and b"PRIVATE" in file.read_bytes()] == []
        assert {"own.png", "g.fs"} <= {file.name for file in stick.rglob("*")}
        listed = [line.strip() for line in result.stdout.splitlines() if line.startswith("  ")]
        assert listed == [str(tmp_path / f"Documents/{name}.png") for name in outside]


def test_a_packed_shader_finds_a_picture_that_it_imported_by_an_absolute_path(tmp_path):
    home = tmp_path / "home"
    flat_picture(home / 'tex "é"/a.png', "lime")
    importing_shader(home / "show/g.fs", home / 'tex "é"/a.png')
    (home / "show/set.yaml").write_text("version: 1\nlayers: [{name: a, image: g.fs, shape: none}]\n")
    assert run("pack", home / "show/set.yaml", tmp_path / "stick").returncode == 0
    shutil.rmtree(home)
    assert middle_of((tmp_path / "stick").rename(tmp_path / "moved") / "set.yaml", tmp_path) == (0, 255, 0)


@pytest.mark.parametrize("first, second", [("x/ph", "y/ph"), ("x/zz", "y/aa")])
def test_a_sorted_playlist_keeps_its_order_in_a_pack(tmp_path, first, second):
    flat_picture(tmp_path / first / "1.png", "red")
    flat_picture(tmp_path / second / "1.png", "blue")
    (tmp_path / "set.yaml").write_text(f"""version: 1
playlists: {{p: {{items: [{second}, {first}], order: sorted}}}}
layers: [{{name: a, playlist: p, shape: none}}]
""")
    assert run("pack", tmp_path / "set.yaml", tmp_path / "stick").returncode == 0
    assert middle_of(tmp_path / "set.yaml", tmp_path) == middle_of(tmp_path / "stick/set.yaml", tmp_path) == (255, 0, 0)


def test_set_takes_an_equals_sign_in_a_value_and_in_a_name(tmp_path):
    def frame(text, *options):
        (tmp_path / "set.yaml").write_text(f"version: 1\nlayers: [{{name: a=b, text: {text}, shape: none}}]\n")
        middle_of(tmp_path / "set.yaml", tmp_path, *options)
        return numpy.asarray(Image.open(tmp_path / "frame.png"))

    assert (frame("other", "--set", "/layer/a=b/text=E=mc2") == frame("E=mc2")).all()
