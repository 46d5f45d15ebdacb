import contextlib
import ctypes
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import zlib
from pathlib import Path

import pytest
import rigs
from rigs import BUILD, flat_picture, run, wait_for, wait_for_state

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def edit(file, old, new, by_rename=False):
    target = file.with_suffix(".new") if by_rename else file
    target.write_text(file.read_text().replace(old, new))
    target.rename(file)


def test_edits_take_effect_keep_what_was_moved_and_survive_a_broken_save(desktop, play, red_set, tmp_path):
    mapping, venue = tmp_path / "mine.yaml", tmp_path / "venue.yaml"
    mapping.write_text("version: 1\nbindings: [{osc: /knob, to: /layer/red/x}]\n")
    venue.write_text("version: 1\nblack_level: 0\n")
    player = play(red_set, "--mapping", mapping, "--venue", venue)
    player.send("/layer/red/wobble", 1.0)
    edit(red_set, "#0000ff", "#00ff00", by_rename=True)
    desktop.wait_for_color(GREEN, (0, 0))
    good = red_set.read_text()
    for broken, complaint in (("", "set.yaml:1:1: the file is empty"),
                              (good.replace("scale", "scael"), "set.yaml:4:33:")):
        red_set.write_text(broken)
        player.wait_for_log(complaint)
        assert desktop.grab().getpixel((320, 240)) == RED
    red_set.write_text(good.replace("scale: 0.5", "scale: 0.6"))
    player.wait_until("/layer/red/scale", 0.6)
    assert player.get("/layer/red/wobble") == 1

    edit(mapping, "/red/x}", "/red/y}, {cc: 1, to: /layer/gone/x}")
    player.wait_for_log("warning: the set has no layer 'gone'")
    wait_for(lambda: player.send("/knob", 0.55) or player.get("/layer/red/y") > 0.1, "the new binding")
    edit(venue, "level: 0", "level: 0.2")
    desktop.wait_for_color((51, 255, 51), (5, 5))
    (tmp_path / "venue.adjusted.yaml").write_text("version: 1\nblack_level: 0.4\n")
    desktop.wait_for_color((102, 255, 102), (5, 5))


def test_a_picture_dropped_into_the_folder_joins_and_the_one_on_show_stays(desktop, play, tmp_path):
    flat_picture(tmp_path / "p" / "b.png", "red")
    (tmp_path / "set.yaml").write_text("version: 1\nplaylists: {p: [p]}\nlayers: [{name: a, playlist: p}]")
    player = play("set.yaml")
    desktop.wait_for_color(RED)
    flat_picture(tmp_path / "p" / "a.png", "lime")
    player.wait_until("/layer/a/item", 2)
    assert desktop.grab().getpixel((320, 240)) == RED
    player.send("/layer/a/next")
    desktop.wait_for_color(GREEN)
    flat_picture(tmp_path / "p" / "a.png", "blue")
    desktop.wait_for_color(BLUE)


def test_a_shader_is_edited_live(desktop, play, red_set, tmp_path, monkeypatch):
    shutil.copy(BUILD / "portalvj", tmp_path)
    shutil.copytree(BUILD / "share", tmp_path / "share")
    monkeypatch.setattr(rigs, "PORTALVJ", str(tmp_path / "portalvj"))
    shader = tmp_path / "share/portalvj/shaders/portal.frag"
    line = shader.read_text().splitlines().index("    return texel;") + 1
    player = play(red_set)
    desktop.wait_for_color(RED)
    edit(shader, "return texel;", "return texel.oops;")
    player.wait_for_log(f"0:{line}(")
    assert "portal.frag" in player.log() and desktop.grab().getpixel((320, 240)) == RED
    edit(shader, "texel.oops", "texel.grba")
    desktop.wait_for_color(GREEN)


def test_after_a_kill_it_goes_on_and_after_a_clean_exit_it_starts_afresh(desktop, play, gig, tmp_path):
    player = play(gig)
    for message in (("/scene/two/recall",), ("/layer/a/next",), ("/tempo/bpm", 133.0)):
        player.send(*message)
    wait_for_state(tmp_path, "/tempo/bpm", 133)
    for attempt in range(2):
        time.sleep(random.Random(attempt).random() / 2)
        player.end(signal.SIGKILL)
        player = play(gig)
        desktop.wait_for_color(GREEN)
        assert [player.get(a) for a in ("/scene/current", "/layer/a/wobble", "/tempo/bpm")] == [2, 1, 133]
    assert player.end() == 0
    assert play(gig).get("/tempo/bpm") == 120
    desktop.wait_for_color(RED)


def test_a_full_disk_leaves_the_saved_files_whole_and_the_show_running(desktop, play, gig, tmp_path):
    player = play(gig)
    player.send("/scene/store", 3)
    wait_for_state(tmp_path, "/scene/current", 3)
    stored = wait_for(lambda: list(tmp_path.glob("gig.scenes.yaml")), "the stored scene")[0].read_text()
    resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (len(stored) + 200,) * 2)
    player.send("/scene/store", 4)
    player.wait_for_log("cannot write")
    player.wait_frames(10)
    assert (tmp_path / "gig.scenes.yaml").read_text() == stored
    player.end(signal.SIGKILL)
    assert play(gig).get("/scene/current") == 3


def test_the_supervisor_restarts_a_crash_and_a_freeze_and_drops_a_deadly_state(desktop, play, gig, tmp_path):
    player = play(gig, "--supervise")
    player.send("/layer/a/item", 3)
    wait_for_state(tmp_path, "/layer/a/item", 3)
    os.kill(player.show_pid(), signal.SIGSTOP)
    player.wait_for_log("froze")
    for crashes in (1, 2, 3):
        assert player.get("/layer/a/item") == 3
        os.kill(player.show_pid(), signal.SIGKILL)
        player.wait_for_log("crashed", crashes)
    player.wait_for_log("starting from the set file")
    desktop.wait_for_color(RED)
    assert player.end() == 0
    assert play("missing.yaml", "--supervise", ready=False).process.wait(30) == 1


def test_killing_the_supervisor_ends_the_show_and_keeps_its_state(play, gig, tmp_path):
    player = play(gig, "--supervise")
    player.send("/tempo/bpm", 133.0)
    wait_for_state(tmp_path, "/tempo/bpm", 133)
    show = Path(f"/proc/{player.show_pid()}")
    assert (show / "comm").read_text() == "portalvj\n"
    player.end(signal.SIGKILL)
    wait_for(lambda: not (show / "fd/2").exists() and len(list(show.glob("task/*"))) <= 1, "the show to end")
    assert play(gig).get("/tempo/bpm") == 133


def test_the_supervisor_bans_a_clip_only_when_its_own_thread_crashes_twice(desktop, play, gig, tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=white:d=1", tmp_path / "p/0.mp4"], check=True)
    # The threads that compile a rack's shaders have names like the clip's.
    gig.write_text(gig.read_text() + "\nrack: []\n")
    player = play(gig, "--supervise")

    def crash_in(thread_name, crashes):
        desktop.wait_for_color((255, 255, 255))
        show = player.show_pid()
        thread = wait_for(lambda: thread_named(show, thread_name), thread_name)
        assert ctypes.CDLL(None).tgkill(show, thread, signal.SIGSEGV) == 0
        player.wait_for_log("the show crashed; restarting", crashes)
        player.get("/status/frames")

    for crashes, thread_name in enumerate(("portalvj-engine", "portalvj-engine", "read-", "read-"), 1):
        crash_in(thread_name, crashes)
    player.wait_for_log("0.mp4: the show crashed twice")
    desktop.wait_for_color(RED)


@pytest.mark.parametrize("decoder", ["auto", "software"])
def test_a_crash_ends_decoding_on_the_graphics_card_if_that_was_allowed(desktop, with_panel, gig, tmp_path, decoder):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=white:d=1", tmp_path / "p/0.mp4"], check=True)
    # A clip that stands still does not find out that there is no card, so the card counts as in use.
    player, hand = with_panel(gig, "--supervise", "--set", "/layer/a/clip_rate=0")
    desktop.wait_for_color((255, 255, 255))
    hand.click("tab Venue")
    hand.pick("decoder", decoder)
    hand.box("The processor decodes 1 clip.")
    assert player.get("/status/hardware_clips") == 0
    # It stands on one frame, which counts once however often it is drawn.
    wait_for(lambda: player.get("/status/clip_frames") == 1, "the frame of the clip")
    hand.look("decoder")
    os.kill(player.show_pid(), signal.SIGSEGV)
    player.wait_for_log("going on from where the show was")
    desktop.wait_for_color((255, 255, 255))
    assert ("the processor decodes all clips from now on" in player.log()) == (decoder == "auto")


def thread_named(process, start):
    names = Path(f"/proc/{process}/task").glob("*/comm")
    with contextlib.suppress(OSError):
        return next((int(name.parent.name) for name in names if name.read_text().startswith(start)), None)


def huge_png():
    def chunk(kind, data):
        return len(data).to_bytes(4, "big") + kind + data + zlib.crc32(kind + data).to_bytes(4, "big")

    header = (30000).to_bytes(4, "big") * 2 + bytes([8, 2, 0, 0, 0])
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


PAST_LIMITS = {
    "size": ("#" * 5_000_000, "limit of 4 MiB"),
    "depth": ("layers: " + "[" * 100_000, "limit of 32"),
    "nodes": ("layers: [" + "a," * 1_500_000 + "]", "limit of 500000"),
    "aliases": ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
                "limit of 500000"),
    "layers": ("layers:\n" + "- {image: huge.png}\n" * 20_000, "`layers` has more than the limit of 256"),
    "copies": ("layers: [{image: huge.png, copies: 1000000}]", "outside 1 to 128"),
    "bindings": ("layers: []\nbindings:\n" + f"- {{cc: [{'1,' * 100}], banks: 64, to: /shift}}\n" * 99,
                 "limit of 20000"),
    "pixels": ("layers: [{image: huge.png}]", "limit of 250 megapixels")}


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_past_a_limit_it_refuses_within_a_cap_on_memory_and_processor_time(limit, tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (800_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    (tmp_path / "huge.png").write_bytes(huge_png())
    (tmp_path / "set.yaml").write_text("version: 1\n" + PAST_LIMITS[limit][0])
    result = run("check", tmp_path / "set.yaml", preexec_fn=cap)
    assert PAST_LIMITS[limit][1] in result.stdout
    assert result.returncode == (0 if limit == "pixels" else 1)
