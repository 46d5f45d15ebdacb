"""Takes the manual's pictures of the remote. scripts/take-screenshots runs it."""

import os
from pathlib import Path

from phones import PHONE_ON_ITS_SIDE, TABLET_ON_ITS_SIDE, Chromium, Phone, key_of
from PIL import Image
from rigs import BUILD

SET = """version: 1
seed: 4
playlists: {{warm: [{0}/landscapes, {0}/textures, {0}/nebulae], peak: [{0}/nebulae], late: [{0}/textures]}}
acts: {{Doors: {{playlist: warm}}, Headline: {{playlist: peak}}, Closing: {{playlist: late}}}}
titles: {{Doors: {{text: Welcome}}, Headline: {{text: Headline, style: outline}}, Closing: {{text: Good night}}}}
looks: {{cavern: act, gallery: act, kaleidoscope: act, lanterns: act, neon: act, lake: act, drop: act, hero: act,
  vortex: act, mist: act, corridor: act, planet: act}}
"""
GAP = 16


def put_side_by_side(name, parts, across):
    folder = Path(os.environ["PORTALVJ_SCREENSHOTS"])
    pictures = [Image.open(folder / f"{part}.png") for part in parts]
    width, height = (side + GAP for side in pictures[0].size)
    sheet = Image.new("RGB", (across * width + GAP, -(-len(parts) // across) * height + GAP), "#3a3f4a")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + place % across * width, GAP + place // across * height))
        Path(picture.filename).unlink()
    sheet.save(folder / f"{name}.png")


def wait_for_thumbnails(phone, pads):
    phone.wait_for(pads, "[...it.querySelectorAll('img')].slice(0, 9).every((image) => image.naturalWidth > 0)")


def test_take_the_pictures(with_panel, tmp_path):
    (tmp_path / "night.yaml").write_text(SET.format(BUILD / "share/portalvj/sets/pictures"))
    player, hand = with_panel("night.yaml", "--remote", "--window", "640x360")
    chromium = Chromium(tmp_path / "chromium")
    try:
        phone = Phone(chromium, player.port, key_of(player))
        phone.tap(("#scenes .pad", "cavern"))
        tabs = ["scenes", "clips", "play", "look", "mix", "titles"]
        for tab in tabs:
            player.send("/cue/on", int(tab == "mix"))
            phone.tap(f"[data-tab={tab}]")
            if tab in ("scenes", "clips", "titles"):
                wait_for_thumbnails(phone, f"#{tab}")
            player.wait_frames(15)
            phone.look(tab)
        put_side_by_side("remote", tabs, 3)
        hand.click("Phone")
        hand.look("remote-code")

        phone.resize(TABLET_ON_ITS_SIDE)
        phone.tap("[data-tab=scenes]")
        phone.look("remote-tablet")

        phone.resize(PHONE_ON_ITS_SIDE)
        phone.call("Page.navigate", url=phone.evaluate("document.querySelector('a').href"))
        phone.tap("#test-card", "#mesh-tool")
        phone.choose("#mesh-size", "5x3")
        phone.wait_for("#handles", "it.children.length === 15")
        for across, down in ((0.25, 14), (0.75, 14), (0.5, 20)):
            phone.drag(phone.point("#output", across, 0), 0, down)
        player.wait_frames(15)
        phone.look("remote-sound-check")
    finally:
        chromium.close()
