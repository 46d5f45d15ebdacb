"""What clips cost the real program on $DISPLAY, in software and then on the graphics card.

Usage: tests/benchmarks/clips_in_play.py SECONDS WxH CLIP...
The show is drawn at 3840x2160, and WxH is the size of its window.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from rigs import Player, XClient  # noqa: E402

# The clips get so long to start, and then at most so long to move to the card.
STARTING_SECONDS, MOVING_SECONDS = 2, 12


def counts(player):
    fields = Path(f"/proc/{player.process.pid}/stat").read_text().rsplit(") ", 1)[1].split()
    seconds = sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")
    return seconds, player.get("/status/frames"), player.get("/status/late_frames"), player.get("/status/clip_frames")


def set_of(clips):
    """The clips stand side by side in a square grid."""
    side = next(side for side in range(1, 17) if side * side >= len(clips))
    layers = [{"image": str(Path(clip).resolve()), "scale": 1 / side,
               "x": (2 * (index % side) + 1 - side) / side * 16 / 9, "y": (2 * (index // side) + 1 - side) / side}
              for index, clip in enumerate(clips)]
    return json.dumps({"version": 1, "layers": layers})


def measure(decoder, seconds, size, clips):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(XDG_STATE_HOME=name, XDG_CONFIG_HOME=name)
        (folder / "set.yaml").write_text(set_of(clips))
        (folder / "venue.yaml").write_text(f"version: 1\ncanvas: 3840x2160\ndecoder: {decoder}\n")
        player = Player(XClient(), folder, ["set.yaml", "--venue", "venue.yaml", "--window", size])
        try:
            start = time.monotonic()
            time.sleep(STARTING_SECONDS)
            while decoder == "auto" and player.get("/status/hardware_clips") < len(clips) and \
                    time.monotonic() < start + STARTING_SECONDS + MOVING_SECONDS:
                time.sleep(0.1)
            settling = time.monotonic() - start
            before = counts(player)
            time.sleep(seconds)
            processor, frames, late, of_clips = (last - first for first, last in zip(before, counts(player)))
            memory = int(Path(f"/proc/{player.process.pid}/statm").read_text().split()[1]) // 256
            print(f"{decoder}: {processor / seconds:.2f} cores, {frames / seconds:.1f} frames a second, "
                  f"{of_clips / seconds / len(clips):.1f} of each clip, {late:.0f} late ({before[2]:.0f} before), "
                  f"{player.get('/status/hardware_clips'):.0f} of {len(clips)} on the card after {settling:.1f} s, "
                  f"{memory} MiB", flush=True)
        finally:
            player.end()
            print(player.log(), end="", flush=True)


if __name__ == "__main__":
    for choice in ("software", "auto"):
        measure(choice, float(sys.argv[1]), sys.argv[2], sys.argv[3:])
