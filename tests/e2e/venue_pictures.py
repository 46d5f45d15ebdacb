"""Takes the manual's pictures of slices and lights. scripts/take-screenshots runs this; it is no test of its own."""

from pathlib import Path

SETS = Path(__file__).resolve().parents[2] / "sets"
CLUB = """version: 1
canvas: 960x540
outputs:
  - name: led
    slices:
      - {name: wall, from: [288, 162, 384, 216], to: [0, 0]}
      - {name: booth, from: [352, 400, 256, 96], to: [384, 0]}
      - {name: pillar, from: [96, 14, 96, 512], to: [0, 216], rotate: 90}
lights:
  - {name: bar, protocol: artnet, to: 127.0.0.1, channels: grb, pixels: 40, line: [[0.1, 0.78], [0.9, 0.78]]}
  - {name: left, protocol: sacn, to: 127.0.0.1, channels: drgbw, area: [0.08, 0.14, 0.34, 0.5]}
  - {name: right, protocol: sacn, to: 127.0.0.1, address: 6, channels: drgbw, area: [0.58, 0.14, 0.34, 0.5]}
"""


def test_pictures_of_a_room(with_panel, tmp_path):
    (tmp_path / "The Cellar.yaml").write_text(CLUB)
    player, hand = with_panel(SETS / "tunnel.yaml", "--venue", "The Cellar.yaml")
    hand.click("tab Venue", "Lights", "left")
    player.wait_frames(40)
    hand.look("venue-lights")
    hand.click("Outputs", "Test card")
    player.wait_frames(20)
    hand.look("venue-slices")
