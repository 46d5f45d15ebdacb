"""What phones cost the engine, and how soon a touch is in the plan. It plays the real program on $DISPLAY.

Usage: tests/benchmarks/remote_phones.py [SECONDS [ARGUMENTS OF PLAY...]]
"""

import contextlib
import multiprocessing
import os
import random
import socket
import sys
import tempfile
import threading
import time
from pathlib import Path

import websocket

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from phones import BarePhone, fetch, key_of, open_socket  # noqa: E402
from rigs import Player, XClient, osc_read  # noqa: E402

ROUNDS, TOUCHES = 5, 300
# The touch has this long to pass through the server's threads before it counts as arrived.
ARRIVAL_SECONDS = 0.001


def seconds_by_thread(player):
    """Processor time. Threads that were started by one share its name, so only the oldest of a name counts."""
    seconds = {}
    for task in sorted(Path(f"/proc/{player.process.pid}/task").iterdir(), key=lambda task: int(task.name)):
        try:
            name, fields = (task / "stat").read_text().partition("(")[2].rsplit(") ", 1)
        except OSError:
            continue
        seconds.setdefault(name, sum(map(int, fields.split()[11:13])) / os.sysconf("SC_CLK_TCK"))
    return seconds


def measure(player, seconds):
    """Milliseconds a frame for the engine and for the remote's own threads, frames a second, and late frames."""
    def counts():
        threads = seconds_by_thread(player)
        remote = sum(threads.get(f"portalvj-{name}", 0) for name in ("web", "phones", "jpegs", "query"))
        return threads["portalvj-engine"], remote, player.get("/status/frames"), player.get("/status/late_frames")

    before = counts()
    time.sleep(seconds)
    engine, remote, frames, late = (end - start for start, end in zip(before, counts()))
    return 1000 * engine / frames, 1000 * remote / frames, frames / seconds, late


class Crowd:
    """Phones that watch the live picture."""

    def __init__(self, player, count, moving):
        self.is_over, self.pictures = False, [0] * count
        self.threads = [threading.Thread(target=self.watch, args=(player, index, moving)) for index in range(count)]
        for thread in self.threads:
            thread.start()

    def watch(self, player, index, moving):
        phone = BarePhone(player.port, key_of(player))
        phone.watch(moving)
        while not self.is_over:
            self.pictures[index] += phone.read() == "live"
        phone.socket.close()

    def leave(self):
        self.is_over = True
        for thread in self.threads:
            thread.join()


def touches_in_next_frame(player):
    """A frame takes requests before OSC. So the answer to /get tells whether the frame after the touch had it."""
    phone, in_time = BarePhone(player.port, key_of(player)), 0
    for touch in range(TOUCHES):
        phone.read()
        time.sleep(random.uniform(0, 0.02))
        phone.set("/master/freeze", touch % 2)
        time.sleep(ARRIVAL_SECONDS)
        player.send("/get", "/master/freeze")
        in_time += osc_read(player.socket.recv(65536))[1] == [touch % 2]
    phone.set("/master/freeze", 0)
    phone.socket.close()
    return in_time


def flood_with_touches(port, key):
    phone = BarePhone(port, key)
    for step in range(100_000):
        phone.send("set", address="/macro/1", value=step % 100 / 100, deck="live", seen=1e9)
        if step % 100 == 0:
            phone.send("set", address="/rack/invert/latch", value=step // 100 % 2, deck="live", seen=1e9)


def read_nothing(port, key):
    phone, tree = BarePhone(port, key), socket.create_connection(("127.0.0.1", port))
    tree.send(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    phone.watch()
    while True:
        phone.send("alive")
        time.sleep(0.1)


def knock(port, _):
    open_socket(port, "/remote/socket").send("x" * 4000)


def ask_for_the_tree(port, _):
    fetch(port, "/")


def keep_on(nuisance, *arguments):
    """It comes back at once whenever it is cut off."""
    while True:
        with contextlib.suppress(OSError, ValueError, websocket.WebSocketException):
            nuisance(*arguments)


def measure_under_floods(player, seconds):
    nuisances = [flood_with_touches] * 3 + [read_nothing, knock, ask_for_the_tree]
    processes = [multiprocessing.Process(target=keep_on, args=(each, player.port, key_of(player)), daemon=True)
                 for each in nuisances]
    for process in processes:
        process.start()
    rows = [measure(player, seconds) for _ in range(ROUNDS)]
    for process in processes:
        process.kill()
    return rows


def report(name, rows):
    engine, remote, rate, _ = (sorted(column)[len(column) // 2] for column in zip(*rows))
    spread = f"{min(row[0] for row in rows):.2f} to {max(row[0] for row in rows):.2f}"
    print(f"{name}: engine {engine:.2f} ms a frame ({spread}), the remote's threads {remote:.2f} ms, "
          f"{rate:.1f} frames a second, {sum(row[3] for row in rows):.0f} late")


def main(folder, seconds, arguments):
    for name in ("CONFIG", "STATE", "DATA"):
        os.environ[f"XDG_{name}_HOME"] = str(folder / name)
    player = Player(XClient(), folder, arguments, panel=True)
    time.sleep(seconds)
    report("remote off", [measure(player, seconds) for _ in range(ROUNDS)])
    player.end()

    player = Player(XClient(), folder, [*arguments, "--remote"], panel=True)
    try:
        time.sleep(seconds)
        report("before the first phone", [measure(player, seconds) for _ in range(ROUNDS)])
        for cue, moving in ((0, ["live"]), (1, ["live", "cue"])):
            player.send("/cue/on", cue)
            # The scenes' thumbnails are drawn once, for the first client.
            crowd = Crowd(player, 1, moving)
            time.sleep(2 * seconds)
            crowd.leave()
            alone, watched = [], []
            for _ in range(ROUNDS):
                alone.append(measure(player, seconds))
                crowd = Crowd(player, 8, moving)
                watched.append(measure(player, seconds))
                crowd.leave()
            report("no phone" + cue * ", cue on", alone)
            report("eight phones" + cue * ", cue on", watched)
            print(f"  each got at least {min(crowd.pictures) / seconds:.1f} live pictures a second")
        crowd = Crowd(player, 7, ["live"])
        print(f"{touches_in_next_frame(player)} of {TOUCHES} touches were in the next frame")
        crowd.leave()
        player.send("/cue/on", 0)
        report("under floods", measure_under_floods(player, seconds))
    finally:
        player.end()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), float(sys.argv[1]) if sys.argv[1:] else 6, sys.argv[2:] or ["demo"])
