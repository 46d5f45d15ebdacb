"""A stand-in for Ableton Live with AbletonOSC, keeping its documented ports, types and traps."""

import contextlib
import socket
import threading
import time

from rigs import osc_message, osc_read


class FakeLive:
    def __init__(self, tempo, make_socket=lambda: socket.socket(type=socket.SOCK_DGRAM), host="127.0.0.1"):
        self.socket = make_socket()
        self.socket.bind((host, 11000))
        self.socket.setblocking(False)
        self.state = {
            ("song", "tempo"): float(tempo), ("song", "is_playing"): True, ("song", "signature_numerator"): 4,
            ("song", "signature_denominator"): 4, ("track", "playing_slot_index", 0): 0, ("track", "send", 1, 0): 0.0,
            ("track", "output_meter_left", 1): 0.0, ("device", "parameter/value", 1, 0, 1): 0.0}
        self.song_time, self.loop_end, self.running = 40.0, None, True
        self.loses = set()  # Keys whose next request is lost on the way.
        self.open_set()
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def open_set(self):
        """The script starts again. It knows no client, so only its own machine is told."""
        self.listeners, self.client = set(), "127.0.0.1"
        self.send("/live/startup")

    def send(self, *message):
        with contextlib.suppress(OSError):  # The cable may be out.
            self.socket.sendto(osc_message(*message), (self.client, 11001))  # Never to the asker's own port.

    def report(self, key):
        self.send(f"/live/{key[0]}/get/{key[1]}", *key[2:], self.state[key])

    def set(self, key, value):
        self.state[key] = value
        if key in self.listeners:
            self.report(key)

    def drain(self):
        while True:
            try:
                packet, (self.client, _) = self.socket.recvfrom(65536)
            except (BlockingIOError, ConnectionError):
                return
            address, arguments = osc_read(packet)
            _, _, kind, verb, name = address.split("/", 4)
            key = (kind, name, *arguments)
            is_known = key in self.state and all(isinstance(index, int) for index in arguments)
            if key in self.loses:
                self.loses.remove(key)
            elif key == ("song", "beat") and verb == "start_listen":
                self.listeners.add(key)  # The one listener that does not answer at once.
            elif is_known and (name, verb) != ("send", "start_listen"):
                self.listeners.update([key] if verb == "start_listen" else [])
                self.report(key)
            else:
                return self.send("/live/error", f"Unknown: {address}")  # The rest waits for the next tick.

    def run(self):
        last = drained = time.monotonic()
        while self.running:
            time.sleep(0.003)
            now, before = time.monotonic(), self.song_time
            self.song_time += (now - last) * self.state["song", "tempo"] / 60 * self.state["song", "is_playing"]
            if self.loop_end and self.song_time >= self.loop_end:
                self.song_time %= 4
            if ("song", "beat") in self.listeners and (int(self.song_time) > int(before) or self.song_time < before):
                self.send("/live/song/get/beat", int(self.song_time))
            if now - drained >= 0.1:
                drained = now
                self.drain()
            last = now

    def quit(self):
        self.running = False
        self.thread.join()
        self.socket.close()
