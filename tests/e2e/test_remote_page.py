"""The remote's pages in Chromium, with a phone's screen and fingers, against the real program."""

import os
import signal
import subprocess
import time

import pytest
from phones import PHONE_ON_ITS_SIDE, TABLET_ON_ITS_SIDE, UPRIGHT_PHONE, UPRIGHT_TABLET, Chromium, Phone, key_of
from rigs import near, wait_for

SMALL = ("--remote", "--window", "160x90")
STROBE, INVERT = ("#rack button", "strobe"), ("#rack button", "invert")


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def open_page(chromium):
    phones = []

    def start(player, key=None, **options):
        phones.append(Phone(chromium, player.port, key_of(player) if key is None else key, **options))
        return phones[-1]

    yield start
    for phone in phones:
        phone.close()
    errors, chromium.errors = chromium.errors, []
    assert not errors


def wait_for_color(phone, image, color):
    wait_for(lambda: near(phone.color_of(image) or (-99,), color, 12), f"{color} in {image}")


def test_a_night_is_played_from_a_phone_and_a_second_one_agrees(play, party, open_page):
    player = play(party, *SMALL)
    phone, tablet = open_page(player), open_page(player, size=TABLET_ON_ITS_SIDE)
    wait_for_color(phone, "#live img", (255, 0, 0))
    assert not phone.evaluate("isSecureContext")
    wait_for_color(phone, "#scenes img", (255, 0, 0))
    phone.tap(("#scenes .pad", "s2"))
    player.wait_until("/layer/a/time_offset", 2)
    tablet.wait_for(("#scenes .pad[data-mark=live]", "s2"))

    # Names stay text.
    phone.tap("[data-tab=clips]")
    wait_for_color(phone, "#clips .pad:nth-child(2) img", (0, 255, 0))
    phone.tap(("#clips .pad", "<img src=x onerror=alert(1)>"))
    wait_for_color(tablet, "#live img", (0, 255, 0))
    phone.tap("#full-screen", ("#clips .pad", "red"))
    phone.wait_until_lit("#stop-clip")
    phone.tap("#stop-clip", "[data-tab=scenes]", ("#acts .pad", "<b>headline</b>"))
    wait_for_color(phone, "#live img", (0, 0, 255))
    assert phone.evaluate("document.querySelectorAll('.pad b, .name img, .playing b').length") == 0

    # Under a blackout the phone shows what will come back.
    phone.tap("#blackout")
    tablet.wait_for(("#wall-state", "blacked out"))
    wait_for_color(tablet, "#live img", (0, 0, 255))
    tablet.tap("#blackout")
    phone.wait_until_lit("#blackout", False)

    phone.tap("[data-tab=look]", (".palette", "ember"))
    player.wait_until("/palette/current", "ember")
    _, _, width, height = phone.box("#camera")
    phone.drag(phone.point("#camera", 0.3, 0.7), width / 4, -height / 4)
    player.wait_until("/camera/x", 0.5, 0.02)
    player.wait_until("/camera/y", 0.5, 0.02)

    phone.tap("[data-tab=titles]", ("#titles .pad", "sponsor"))
    player.wait_until("/title/current", 1)
    phone.tap("#title-words")
    phone.wait_for("#title-words:focus")
    phone.call("Input.insertText", text="Zoë & <i>")
    phone.tap("[type=submit]")
    player.wait_until("/title/text", "Zoë & <i>")
    phone.tap("#hide-title")
    player.wait_until("/title/text", "")

    # The phone turns to the cue, and the tablet stays on the wall.
    phone.tap("[data-tab=mix]", ("#mix-tab button", "Play in the cue"))
    phone.wait_for("body[data-plays=cue]")
    phone.tap("[data-tab=scenes]", ("#scenes .pad", "s5"))
    tablet.wait_for(("#scenes .pad[data-mark=cue]", "s5"))
    assert player.get("/layer/a/time_offset") == 2 and tablet.ask("body", "it.dataset.plays") == "live"
    tablet.wait_for("#cue img", "it.naturalWidth > 0")
    phone.tap("[data-tab=mix]")
    phone.choose("[data-choice='/mix/transition']", "wipe")
    player.wait_until("/mix/transition", "wipe")
    # The thumb rolls back a little as it lifts, which must not start another mix.
    phone.land(phone.point("#mix-fader", 0.05))
    for pixels in (phone.box("#mix-fader")[2] * 0.9, -4):
        phone.slide({0: (pixels, 0)})
    phone.lift()
    player.wait_until("/layer/a/time_offset", 5)

    # The cue is closed under a finger, whose value must not jump onto the wall.
    phone.tap("[data-tab=play]")
    phone.land(phone.point((".fader", "Tear"), 0.1))
    phone.slide({0: (50, 0)})
    wait_for(lambda: player.get("/cue/macro/1") > 0, "the macro in the cue")
    assert player.get("/mix/fader") == 1
    player.send("/cue/on", 0)
    phone.wait_for("body[data-plays=live]")
    phone.slide({0: (50, 0)})
    phone.lift()
    phone.tap("[data-tab=mix]")

    for _ in range(4):
        phone.tap("#tap")
        time.sleep(0.7)
    wait_for(lambda: player.get("/tempo/bpm") < 100, "the tapped tempo")
    phone.tap("#autopilot")
    player.wait_until("/autopilot/on", 1)
    assert player.get("/macro/1") == 0

    party.write_text(party.read_text().replace("s1:", "encore:"))
    tablet.wait_for(("#scenes .pad", "encore"))


def test_fingers_work_at_once_and_scrolling_plays_nothing(play, party, open_page):
    player = play(party, *SMALL)
    phone = open_page(player)
    phone.drag(phone.point(("#scenes .pad", "s8")), 0, -120)
    phone.wait_for("#scenes", "it.scrollTop > 50")

    phone.tap("[data-tab=play]")
    travel = 0.8 * phone.box((".fader", "Tear"))[2]
    for finger, control in enumerate([(".fader", "Tear"), (".fader", "Mist"), STROBE, INVERT]):
        phone.land(phone.point(control, 0.2), finger)
    phone.slide({0: (6 + travel / 2, 0), 1: (6 + travel / 4, 8)})
    for address, value in (("/macro/1", 0.5), ("/macro/2", 0.25), ("/rack/strobe/hold", 1), ("/rack/invert/hold", 1)):
        player.wait_until(address, value, 0.02)
    phone.lift(2)
    player.wait_until("/rack/strobe/hold", 0)
    phone.tap("#blackout", finger=2)
    player.wait_until("/master/blackout", 1)
    assert player.get("/rack/invert/hold") == 1
    for finger in (0, 1, 3):
        phone.lift(finger)
    player.wait_until("/rack/invert/hold", 0)
    phone.tap("#latch", STROBE)
    player.wait_until("/rack/strobe/latch", 1)

    # On its side, the tab with the level's fader scrolls.
    phone.resize((600, 280))
    phone.tap("[data-tab=mix]")
    phone.drag(phone.point((".fader", "Level")), -25, -90)
    phone.wait_for("#mix-tab", "it.scrollTop > 20")
    phone.tap("#blackout")
    player.wait_until("/master/blackout", 0)
    assert (player.get("/master/level"), player.get("/scene/current")) == (1, 0)


def test_every_control_is_within_reach_on_phones_and_tablets_either_way_up(play, party, open_page):
    phone = open_page(play(party, *SMALL))
    misplaced = """[...document.querySelectorAll("button, a, select, input, .fader, #camera")].filter((it) => {
        const box = it.getBoundingClientRect();
        const isOutside = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
        return it.getClientRects().length > 0 && (Math.min(box.width, box.height) < 32
            || (isOutside && !it.closest(".scrolls")));
    }).map((it) => it.textContent)"""
    for size in (UPRIGHT_PHONE, (360, 560), PHONE_ON_ITS_SIDE, (640, 300), UPRIGHT_TABLET, TABLET_ON_ITS_SIDE):
        phone.resize(size)
        for tab in ("scenes", "clips", "play", "look", "mix", "titles"):
            if tab != "play" or min(size) < 560:
                phone.tap(f"[data-tab={tab}]")
            phone.wait_for(f"#{tab}-tab")
            assert phone.ask("#blackout", "true") and phone.ask("#live", "true")
            assert phone.evaluate(misplaced) == [], (size, tab)


def test_a_phone_that_sleeps_lets_go_and_one_that_is_cut_off_says_so_and_comes_back(play, party, open_page):
    player = play(party, *SMALL, "--supervise")
    phone = open_page(player)
    phone.tap("[data-tab=play]")
    phone.land(phone.point(STROBE))
    player.wait_until("/rack/strobe/hold", 1)
    # The page stops dead, with its socket open and its finger down.
    phone.call("Debugger.enable")
    phone.call("Debugger.pause")
    player.wait_until("/rack/strobe/hold", 0)
    phone.call("Debugger.disable")
    phone.lift()

    # A show that says nothing is to the page as a Wi-Fi that has dropped.
    blackout, show = phone.point("#blackout"), player.show_pid()
    os.kill(show, signal.SIGSTOP)
    phone.wait_for(("#status", "Cut off"))
    phone.land(blackout)
    phone.lift()
    os.kill(show, signal.SIGKILL)
    phone.tap("#latch", INVERT)
    player.wait_until("/rack/invert/latch", 1)
    assert player.get("/master/blackout") == 0

    # The same without a supervisor, after a start by hand.
    wait_for(lambda: list(party.parent.glob("state/portalvj/*.key")), "the saved key")
    player.end(signal.SIGKILL)
    phone.wait_for(("#status", "Cut off"))
    player = play(party, *SMALL, port=player.port)
    phone.tap("#blackout")
    player.wait_until("/master/blackout", 1)


def test_corners_and_the_mesh_are_dragged_and_nudged_at_the_wall(desktop, play, party, open_page):
    player = play(party, "--remote")
    phone = open_page(player)
    phone.tap("[data-tab=mix]", ("a", "Sound-check"), "#test-card")
    phone.wait_until_lit("#test-card")
    wait_for(lambda: not near(desktop.grab().getpixel((200, 400)), (255, 0, 0), 99), "the test card")
    phone.tap("#test-card")
    desktop.wait_for_color((255, 0, 0), at=(20, 20))

    phone.wait_for(("#place", "at 0, 0"))
    _, _, width, height = phone.box("#output")
    phone.drag(phone.point("#output", 0.02, 0.02), width / 4, height / 4)
    desktop.wait_for_color((0, 0, 0), at=(100, 80))
    phone.wait_for(("#place", "at 160, 120"))
    phone.tap("[aria-label=Right]", "#step", "[aria-label=Up]")
    phone.wait_for(("#place", "at 161, 110"))
    phone.tap("#undo")
    phone.wait_for(("#place", "at 161, 120"))
    phone.tap("#reset-corners", "#mesh-tool")
    phone.choose("#mesh-size", "3x3")
    phone.wait_for("#handles", "it.children.length === 9")
    phone.drag(phone.point("#output", 0.5, 0), 0, height / 4)
    phone.wait_for(("#place", "at 320, 120"))
    desktop.wait_for_color((0, 0, 0), at=(320, 60))
    desktop.wait_for_color((255, 0, 0), at=(20, 60))


def test_slices_and_masks_are_drawn_and_dragged_at_the_wall(desktop, play, party, open_page):
    black, red = (0, 0, 0), (255, 0, 0)
    phone = open_page(play(party, "--remote"))
    phone.tap("[data-tab=mix]", ("a", "Sound-check"))
    phone.wait_for(("#place", "at 0, 0"))
    phone.tap("#add-slice")
    desktop.wait_for_color(black, at=(160, 60))
    phone.wait_for(("#slices", "Slice 1"))
    _, _, width, height = phone.box("#output")
    # Its top left corner snaps to the middle.
    phone.drag(phone.point("#output", 0.125, 0.125), width / 2 + 3, height / 2 + 3)
    phone.wait_for(("#place", "at 320, 240"))
    phone.tap("[aria-label=Left]")
    phone.wait_for(("#place", "at 319, 240"))
    desktop.wait_for_color(red, at=(319, 240))
    assert desktop.grab().getpixel((318, 240)) == black

    phone.tap("#masks-tool", "#draw-mask")
    for across, down in ((0.4, 0.4), (0.9, 0.4), (0.4, 0.9)):
        phone.land(phone.point("#output", across, down))
        phone.lift()
    phone.tap("#draw-mask")
    desktop.wait_for_color(black, at=(350, 260))
    # The wall may have the mask before the page does, and until then there is nothing to drag.
    phone.wait_for(("#place", "at 256, 192"))
    phone.look("remote-masks")
    phone.drag(phone.point("#output", 0.56, 0.56), -width / 3, -height / 3)
    desktop.wait_for_color(red, at=(350, 260))
    phone.tap("#undo")
    desktop.wait_for_color(black, at=(350, 260))


def test_the_code_in_the_panel_lets_a_phone_in_until_the_key_is_renewed(desktop, with_panel, party, open_page):
    def scan():
        hand.box("remote code")
        hand.settle()
        desktop.grab(desktop.place("portalvj panel")).save(party.with_name("panel.png"))
        link = subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", party.with_name("panel.png")],
                              capture_output=True, text=True, check=True).stdout.strip()
        assert f":{player.port}/remote/#key=" in link
        return link.partition("#key=")[2]

    player, hand = with_panel(party, "--window", "160x90")
    hand.click("Phone", "remote switch")
    key = scan()
    phone = open_page(player, key)
    phone.tap("#blackout")
    player.wait_until("/master/blackout", 1)
    hand.box("visitor Android at 127.0.0.1")
    hand.look("phone-menu")

    hand.click("Renew the key")
    phone.wait_for(("#status", "Scan the code again"))
    new_key = scan()
    phone.evaluate(f"location.hash = 'key={new_key}'")
    phone.tap("[data-tab=play]")
    phone.land(phone.point(STROBE))
    player.wait_until("/rack/strobe/hold", 1)
    hand.click("remote switch")
    player.wait_until("/rack/strobe/hold", 0)
    phone.wait_for(("#status", "Cut off"))
    assert key not in player.log() + player.printed() and new_key not in player.log() + player.printed()
