"""A stand-in for Ableton Live with AbletonOSC, keeping its documented ports, types and traps."""

import socket
import threading
import time

from rigs import osc_message, osc_read


class FakeLive:
    def __init__(self, tempo, announce=True):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 11000))
        self.socket.setblocking(False)
        self.state = {
            ("song", "tempo"): float(tempo), ("song", "is_playing"): True, ("song", "signature_numerator"): 4,
            ("song", "signature_denominator"): 4, ("track", "playing_slot_index", 0): 0,
            ("track", "output_meter_left", 1): 0.0, ("device", "parameter/value", 1, 0, 1): 0.0}
        self.listeners, self.song_time, self.loop_end, self.running = set(), 40.0, None, True
        if announce:
            self.send("/live/startup")
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def send(self, *message):
        self.socket.sendto(osc_message(*message), ("127.0.0.1", 11001))  # Never to the asker's own port.

    def report(self, key):
        self.send(f"/live/{key[0]}/get/{key[1]}", *key[2:], self.state[key])

    def set(self, key, value):
        self.state[key] = value
        if key in self.listeners:
            self.report(key)

    def drain(self):
        while True:
            try:
                address, arguments = osc_read(self.socket.recv(65536))
            except (BlockingIOError, ConnectionError):
                return
            _, _, kind, verb, name = address.split("/", 4)
            key = (kind, name, *arguments)
            if key == ("song", "beat") and verb == "start_listen":
                self.listeners.add(key)  # The one listener that does not answer at once.
            elif key in self.state and all(isinstance(index, int) for index in arguments):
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
