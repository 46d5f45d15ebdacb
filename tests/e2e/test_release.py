import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml
from PIL import Image
from rigs import BUILD, flat_picture, near, run, wait_for

ROOT = Path(__file__).resolve().parents[2]
VERSION_1 = ROOT / "tests/fixtures/version-1"
VERSION_2 = ROOT / "tests/fixtures/version-2"
VERSION_3 = ROOT / "tests/fixtures/version-3"
NIGHT = ROOT / "tests/fixtures/night"
RELEASE_2 = ROOT / "tests/fixtures/release-2"


def read_yaml(file):
    """As YAML 1.2 has it, in which the keys `on` and `off` are words."""
    return yaml.safe_load(re.sub(r"(\{|, |^ +)on:", r'\1"on":', file.read_text(), flags=re.MULTILINE))


@pytest.mark.parametrize("what, file", [("schema", "sets/portalvj.schema.json"), ("reference", "docs/parameters.md")])
def test_generated_files_are_current(what, file, tmp_path):
    assert run("export", what, "--out", tmp_path / "fresh").returncode == 0
    assert (tmp_path / "fresh").read_text() == (ROOT / file).read_text(), f"run: portalvj export {what} --out {file}"


def test_the_schema_takes_every_shipped_file_and_refuses_a_slip():
    schema = jsonschema.Draft7Validator(json.loads((ROOT / "sets/portalvj.schema.json").read_text()))
    for file in (*ROOT.glob("sets/**/*.yaml"), *ROOT.glob("mappings/*.yaml"), VERSION_1 / "set.yaml"):
        schema.validate(read_yaml(file))
    for layer in ({"wobbel": 1}, {"opacity": 2}, {"blend": "burn"}):
        assert not schema.is_valid({"layers": [layer]})


def test_new_writes_a_set_that_plays_and_never_overwrites(tmp_path):
    folder = tmp_path / "odd: [name] #1"
    flat_picture(folder / "a.png", "red")
    for options, file in (((), folder / "set.yaml"), (("--out", tmp_path / "b.yaml"), tmp_path / "b.yaml")):
        assert run("new", folder, *options).returncode == 0
        assert run("render", file, "--size", "64x36", "--set", "/master/look=starter",
                   "--set", "/autopilot/harmony=0", "--out", tmp_path / "a.png").stderr == ""
        assert Image.open(tmp_path / "a.png").getpixel((32, 18)) == (255, 0, 0)
    assert run("new", folder).returncode == 1


def test_files_of_version_1_still_open_whole(play, tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "version-1")
    result = run("check", *(folder / name for name in ("set.yaml", "mapping.yaml", "venue.yaml", "set.scenes.yaml")))
    assert (result.returncode, "warning" in result.stdout) == (0, False)
    player = play(folder / "set.yaml", "--window", "64x64")
    player.send("/scene/stored/recall")
    player.wait_until("/layer/gate/wobble", 1.25)
    state = crash_once_saved(player, tmp_path)

    state.write_text((folder / "state.yaml").read_text().replace("FOLDER", str(folder)))
    player = play(folder / "set.yaml", "--window", "64x64")
    assert [player.get(address) for address in ("/layer/gate/size", "/tempo/bpm", "/scene/current")] == [0.25, 99, 1]

    (folder / "take.take").write_text((folder / "take.take").read_text().replace("FOLDER", str(folder)))
    assert run("render", "--take", folder / "take.take", "--time", 1, "--size", "64x36", "--out", "a.png",
               cwd=tmp_path).stderr == ""
    assert Image.open(tmp_path / "a.png").getpixel((32, 18)) == (0, 100, 0)


def test_saved_state_and_takes_of_version_2_still_open_whole(play, tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "version-1")
    player = play(folder / "set.yaml", "--window", "64x64")
    state = crash_once_saved(player, tmp_path)
    for name, copy in (("state.yaml", state), ("state.setup", state.with_name("state.setup")),
                       ("take.take", folder / "2.take")):
        copy.write_text((VERSION_2 / name).read_text().replace("FOLDER", str(folder)))

    player = play(folder / "set.yaml", "--window", "64x64")
    addresses = ("/layer/gate/size", "/layer/gate/wobble", "/tempo/bpm", "/scene/current", "/master/freeze")
    assert [player.get(address) for address in addresses] == [0.25, 1.25, 99, 2, 1]

    def frame_at(seconds):
        assert run("render", "--take", folder / "2.take", "--time", seconds, "--size", "64x36", "--out", "a.png",
                   cwd=tmp_path).stderr == ""
        return Image.open(tmp_path / "a.png").copy()

    # The take halves the level at 1.54 s, and freezes the flight at 1.9 s.
    assert frame_at(1.5).getpixel((32, 18)) == (0, 200, 0)
    assert frame_at(1.6).getpixel((2, 2)) == (0, 100, 0)
    assert frame_at(1.6).tobytes() != frame_at(1.95).tobytes() == frame_at(2.3).tobytes()


def test_the_files_of_a_night_with_looks_a_cue_and_outputs_still_open_whole(play, tmp_path):
    folder = shutil.copytree(NIGHT, tmp_path / "night")
    result = run("check", *folder.glob("[lv]*.yaml"), *folder.glob("set*.yaml"), folder / "saved.yaml")
    assert (result.returncode, result.stdout.count(": ok\n")) == (0, 6)

    def frame(*arguments):
        warnings = run("render", *arguments, "--size", "64x36", "--out", "a.png", cwd=folder).stderr
        assert warnings == ""
        return Image.open(folder / "a.png").copy()

    shown = run("render", "set.yaml", "--set", "/layer/guest/visible=1", "--size", "64x36", "--out", "a.png",
                cwd=folder)
    assert shown.stderr == "skipping pipewire:feed: PipeWire is not running\n"
    # The effect adds red to the green picture.
    for file in ("set.yaml", "saved.yaml"):
        assert near(frame(file, "--set", "/master/bloom=0").getpixel((32, 18)), (128, 200, 0))
    # The mesh bends the top edge down, and the adjusted black lifts a blackout.
    assert frame("set.yaml", "--venue", "venue.yaml", "--output", "right").getpixel((32, 3)) == (0, 0, 0)
    dark = frame("set.yaml", "--venue", "venue.yaml", "--output", "left", "--set", "/master/level=0")
    assert near(dark.getpixel((10, 18)), (20, 20, 20), 1)

    player = play(folder / "set.yaml", "--window", "64x36")
    player.send("/scene/own/recall")
    player.wait_until("/layer/gate/size", 0.75)
    state = crash_once_saved(player, tmp_path)
    texts = {state: (NIGHT / "state.yaml").read_text(), folder / "2.take": (NIGHT / "take.take").read_text(),
             state.with_name("state.setup"): gzip.decompress((NIGHT / "state.setup.gz").read_bytes()).decode()}
    for copy, text in texts.items():
        copy.write_text(text.replace("FOLDER", str(folder)))
    player = play(folder / "set.yaml", "--window", "64x36")
    addresses = ("/macro/1", "/cue/on", "/mix/fader", "/layer/gate/opacity", "/cue/layer/gate/opacity")
    assert [player.get(address) for address in addresses] == [0.5, 1, 0.5, 1, 0]

    # The take ends half way through a mix to a cue that lacks the portal.
    before, mixed = (frame("--take", "2.take", "--time", seconds).getpixel((32, 18)) for seconds in (0.4, 2.4))
    assert before[1] > 190 and 100 < mixed[1] < 150


def test_the_files_of_version_3_still_open_whole(play, tmp_path):
    folder = shutil.copytree(VERSION_3, tmp_path / "version-3")
    for name in ("own.jpg", "p/1.jpg", "p/2.jpg", "p/3.jpg", "p/4.jpg"):
        flat_picture(folder / name, "lime")

    def put(name, text):
        name.write_text(text.replace("FOLDER", str(folder)))

    put(folder / "saved.scenes.yaml", (VERSION_3 / "saved.scenes.yaml").read_text())
    assert run("check", folder / "saved.yaml").stdout.endswith("saved.yaml: ok\n")
    player = play(folder / "saved.yaml", "--window", "64x36")
    # The stored scene brings a layer that the set was not saved with.
    player.send("/scene/scene3/recall")
    player.wait_until("/layer/own/visible", 1)
    state = crash_once_saved(player, tmp_path)

    put(state.with_name("state.setup"), gzip.decompress((VERSION_3 / "state.setup.gz").read_bytes()).decode())
    put(state, (VERSION_3 / "state.yaml").read_text())
    player = play(folder / "saved.yaml", "--window", "64x36")
    addresses = ("/layer/title/text", "/layer/own/y", "/cue/layer/ring/size", "/mix/fader")
    assert [player.get(address) for address in addresses] == ["Guest", 0.5, 0.75, 0.5]


def test_the_files_of_release_2_still_open_whole(with_panel, plug_in, play, tmp_path):
    folder = shutil.copytree(RELEASE_2, tmp_path / "release-2")

    def put(file, text):
        file.write_text(text.replace("FOLDER", str(folder)).replace("DATA", str(BUILD / "share/portalvj")))

    for name in ("draft.yaml", "take.take"):
        put(folder / name, (RELEASE_2 / name).read_text())
    result = run("check", *(file for file in folder.glob("*.yaml") if file.name != "state.yaml"))
    assert (result.returncode, result.stdout.count(": ok\n")) == (0, 6)

    def middle_of(*arguments):
        assert run("render", *arguments, "--size", "64x36", "--out", "a.png", cwd=folder).stderr == ""
        return Image.open(folder / "a.png").getpixel((32, 18))

    assert middle_of("saved.yaml") == middle_of("--take", "take.take", "--time", 0.1) == (0, 255, 0)
    # The take ends in the second act, whose palette turns its blue picture red.
    red, green, blue = middle_of("--take", "take.take", "--time", 4)
    assert red > 2 * max(green, blue)

    (tmp_path / "config/portalvj").mkdir(parents=True)
    shutil.copy(folder / "learned.yaml", tmp_path / "config/portalvj")
    device = plug_in("Knobs")
    arguments = (folder / "saved.yaml", "--window", "64x36", "--venue", folder / "venue.yaml")
    player, hand = with_panel(*arguments)
    assert (player.get("/layer/gate/shader_size"), player.get("/layer/logo/scale")) == ("480p", 0.25)
    player.send("/scene/Doors_open/recall")
    player.wait_until("/layer/gate/size", 0.75)
    player.wait_for_log("listening to Knobs")
    device.send(0xB0, 20, 127)
    player.wait_until("/master/hue", 180)
    hand.click("tab Venue", "Lights")
    hand.box("send wash 1")
    state = crash_once_saved(player, tmp_path)

    put(state.with_name("state.setup"), gzip.decompress((RELEASE_2 / "state.setup.gz").read_bytes()).decode())
    put(state, (RELEASE_2 / "state.yaml").read_text())
    player = play(*arguments)
    addresses = ("/act/current", "/master/variation", "/layer/logo/scale")
    assert [player.get(address) for address in addresses] == [2, 1, pytest.approx(0.3)]


def crash_once_saved(player, tmp_path):
    """Returns the file of its saved state."""
    state = wait_for(lambda: list(tmp_path.glob("state/portalvj/*.yaml")), "the saved state")[0]
    player.process.kill()
    player.process.wait()
    return state


def test_the_package_plays_its_demo_from_anywhere(tmp_path):
    subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path], check=True, capture_output=True)
    package = next(tmp_path.glob("portalvj_*.deb"))
    assert "libvips" in subprocess.run(["dpkg-deb", "-f", package, "Depends"], capture_output=True, text=True).stdout
    subprocess.run(["dpkg-deb", "-x", package, tmp_path / "root"], check=True)
    usr = tmp_path / "root/usr"
    for part in ("applications/portalvj.desktop", "icons/hicolor/scalable/apps/portalvj.svg", "man/man1/portalvj.1",
                 "bash-completion/completions/portalvj"):
        assert (usr / "share" / part).is_file()
    (usr / "share/portalvj/sets/demo.yaml").rename(usr / "share/portalvj/sets/packaged.yaml")
    subprocess.run([usr / "bin/portalvj", "render", "packaged", "--size", "64x36", "--out", tmp_path / "a.png"],
                   cwd="/", check=True)
    script = f"PATH={usr}/bin:$PATH; . {usr}/share/bash-completion/completions/portalvj; " \
        "COMP_WORDS=(portalvj play --sup); COMP_CWORD=2; _portalvj; echo ${COMPREPLY[@]}"
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout == "--supervise\n"


def test_without_apt_the_scripts_say_what_to_install(tmp_path):
    for tool in ("bash", "cat"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    result = subprocess.run([ROOT / "scripts/install-packages", "build", "test"], env={"PATH": str(tmp_path)},
                            capture_output=True, text=True, check=True)
    assert all(name in result.stderr for name in ("no apt", "SFML", "FFmpeg", "libvips", "xdotool"))
