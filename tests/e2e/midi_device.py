"""A stand-in controller on JACK, driven by lines on standard input."""

import sys
import threading
import time

import rtmidi

output = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, sys.argv[1])
lights = rtmidi.MidiIn(rtmidi.API_UNIX_JACK, sys.argv[1])
received = []
lights.ignore_types(sysex=False)
lights.set_callback(lambda event, _: received.append(bytes(event[0]).hex()))
lights.open_virtual_port("lights")
output.open_virtual_port("MIDI 1")


def send_clock(bpm):
    output.send_message([0xFA])
    start = time.monotonic()
    for tick in range(int(bpm * 24)):
        time.sleep(max(start + tick * 60 / bpm / 24 - time.monotonic(), 0))
        output.send_message([0xF8])


print("ready", flush=True)
for line in sys.stdin:
    verb, *arguments = line.split()
    if verb == "send":
        output.send_message(bytes.fromhex(arguments[0]))
    if verb == "clock":
        threading.Thread(target=send_clock, args=(float(arguments[0]),), daemon=True).start()
    print(" ".join(received) if verb == "received" else "", flush=True)
