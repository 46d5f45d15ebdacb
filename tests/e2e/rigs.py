"""The real peers that end-to-end tests play against. All traffic stays on loopback."""

import json
import os
import random
import signal
import socket
import struct
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageGrab

BUILD = Path(os.environ.get("PORTALVJ_BUILD", Path(__file__).resolve().parents[2] / "build"))
PORTALVJ = str(BUILD / "portalvj")
LAPTOP, PROJECTOR = (0, 0, 1366, 768), (1366, 0, 640, 480)
SECOND_PROJECTOR = (2006, 0, 640, 480)

XORG_CONF = """
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 64000
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Virtual 4096 2048
  EndSubSection
EndSection
"""


def wait_for(condition, what, timeout=30):
    """The limit only ends a hang; no test measures speed."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def wait_for_state(folder, address, value):
    """Until the state that is saved for after a crash has that value."""
    def saved():
        states = [json.loads(file.read_text()) for file in folder.glob("state/portalvj/*.yaml")]
        shows = [state["content"]["state"] for state in states]
        return [(show["values"] | show["live"]["look"]["parameters"]).get(address, {}).get("value") for show in shows]

    wait_for(lambda: value in saved(), f"{address} in the saved state")


def stop(process, patience=15):
    process.terminate()
    try:
        return process.wait(patience)
    except subprocess.TimeoutExpired:
        process.kill()
        return process.wait()


port_claims = []


def free_port():
    """Below the ports that the kernel hands out, and claimed, so that no test beside this one takes it meanwhile."""
    for port in random.sample(range(12000, 20000), 100):
        claim = socket.socket(socket.AF_UNIX)
        try:
            claim.bind(f"\0portalvj-test-port-{port}")
            for kind in (socket.SOCK_DGRAM, socket.SOCK_STREAM):
                with socket.socket(type=kind) as probe:
                    probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            port_claims.append(claim)
            return port
    raise AssertionError("found no free port")


def run(*arguments, **options):
    return subprocess.run([PORTALVJ, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)


def near(a, b, tolerance=3):
    return all(abs(float(x) - float(y)) <= tolerance for x, y in zip(a, b))


def flat_picture(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (64, 48), color).save(path)


class XClient:
    """Looks at the windows of an X server. `variables` are what a program needs to reach it."""

    variables = {}

    @property
    def environment(self):
        return {**os.environ, **self.variables}

    def call(self, command, *more, check=True):
        return subprocess.run([*command.split(), *map(str, more)], env=self.environment, capture_output=True,
                              text=True, check=check, timeout=30).stdout

    def window(self, title="portalvj output"):
        found = self.call("xdotool search --onlyvisible --name", "^" + title, check=False).split()
        # Newer mutter gives a window's frame the same title.
        frames = self.call("xdotool search --class mutter-x11-frames", check=False).split()
        return next((window for window in found if window not in frames), None)

    def place(self, title="portalvj output"):
        window = self.window(title)
        lines = self.call("xwininfo -id", window, check=False).splitlines() if window else []
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        keys = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(facts[key]) for key in keys) if "Width" in facts else None


class Desktop(XClient):
    """Xorg's dummy driver with a laptop screen and a projector, under openbox."""

    def __init__(self, folder):
        (folder / "xorg.conf").write_text(XORG_CONF)
        read, write = os.pipe()
        # Not Debian's wrapper, and a relative path, so that it runs for any user.
        self.server = subprocess.Popen(
            ["/usr/lib/xorg/Xorg", "-displayfd", str(write), "-config", "xorg.conf", "-logfile", "xorg.log",
             "-noreset", "-nolisten", "tcp", "-novtswitch", "-sharevts"],
            cwd=folder, pass_fds=[write], stderr=subprocess.DEVNULL)
        os.close(write)
        with os.fdopen(read) as pipe:
            number = pipe.readline().strip()
        assert number, (folder / "xorg.log").read_text()
        self.display = f":{number}"
        self.variables = {"DISPLAY": self.display}
        self.call("xrandr --newmode laptop 85.5 1366 1436 1579 1792 768 771 774 798")
        self.call("xrandr --addmode DUMMY0 laptop")
        self.call("xrandr --addmode DUMMY1 640x480")
        self.call("xrandr --addmode DUMMY1 800x600")
        self.call("xrandr --addmode DUMMY2 640x480")
        self.call("xrandr --output DUMMY0 --primary --mode laptop --pos 0x0")
        self.plug()
        self.manager = subprocess.Popen(["openbox", "--startup", f"touch {folder}/ready"], env=self.environment,
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for((folder / "ready").exists, "openbox")

    def plug(self, mode="640x480"):
        self.call(f"xrandr --output DUMMY1 --mode {mode} --pos 1366x0")

    def unplug(self):
        self.call("xrandr --output DUMMY1 --off")

    def plug_second(self):
        self.call("xrandr --output DUMMY2 --mode 640x480 --pos 2006x0")

    def unplug_second(self):
        self.call("xrandr --output DUMMY2 --off")

    def grab(self, rect=PROJECTOR):
        x, y, width, height = rect
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display)

    def wait_for_color(self, color, at=(320, 240)):
        wait_for(lambda: near(self.grab().getpixel(at), color), f"{color} at {at} on the projector")

    def close(self):
        stop(self.manager)
        stop(self.server)


def osc_text(text):
    data = text.encode()
    return data + b"\0" * (4 - len(data) % 4)


def osc_message(address, *arguments):
    tags, data = ",", b""
    for argument in arguments:
        if isinstance(argument, bool):
            tags += "T" if argument else "F"
        elif isinstance(argument, str):
            tags, data = tags + "s", data + osc_text(argument)
        else:
            tag = "i" if isinstance(argument, int) else "f"
            tags, data = tags + tag, data + struct.pack(">" + tag, argument)
    return osc_text(address) + osc_text(tags) + data


def osc_bundle(*elements):
    return b"#bundle\0" + b"\xff" * 8 + b"".join(struct.pack(">i", len(element)) + element for element in elements)


def osc_read(packet):
    def take_text(data):
        end = data.index(b"\0")
        return data[:end].decode(), data[end // 4 * 4 + 4:]

    address, rest = take_text(packet)
    tags, rest = take_text(rest)
    arguments = []
    for tag in tags[1:]:
        value, rest = take_text(rest) if tag == "s" else (struct.unpack(">" + tag, rest[:4])[0], rest[4:])
        arguments.append(value)
    return address, arguments


class Player:
    """A running `portalvj play`, and an OSC client of it."""

    def __init__(self, desktop, folder, arguments, port=None, ready=True, panel=False, feedback=0):
        self.port = port or free_port()
        self.log_file = folder / f"play-{time.monotonic_ns()}.log"
        self.printed_file = self.log_file.with_suffix(".out")
        with self.log_file.open("w") as log, self.printed_file.open("w") as printed:
            self.process = subprocess.Popen(
                [PORTALVJ, "play", *map(str, arguments), "--osc", str(self.port), "--osc-feedback", str(feedback),
                 "--fixed-resolution", *([] if panel else ["--no-panel"])],
                env=desktop.environment, stdout=printed, stderr=log, cwd=folder)
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.settimeout(0.5)
        if ready:
            self.get("/status/frames")

    def send_bytes(self, packet):
        self.socket.sendto(packet, ("127.0.0.1", self.port))

    def send(self, address, *arguments):
        self.send_bytes(osc_message(address, *arguments))

    def get(self, address):
        def ask():
            assert self.process.poll() is None, self.log()
            self.send("/get", address)
            try:
                while (reply := osc_read(self.socket.recv(65536)))[0] != address:
                    pass
                return reply[1]
            except TimeoutError:
                return None

        # Answers to an earlier, repeated question may still be waiting.
        self.socket.setblocking(False)
        try:
            while True:
                self.socket.recv(65536)
        except BlockingIOError:
            self.socket.settimeout(0.5)
        return wait_for(ask, f"an answer about {address}")[0]

    def wait_until(self, address, value, tolerance=1e-3):
        def arrived():
            now = self.get(address)
            return now == value or (not isinstance(value, str) and abs(now - value) <= tolerance)

        wait_for(arrived, f"{address} to be {value}")

    def wait_frames(self, count):
        last = self.get("/status/frames") + count
        wait_for(lambda: self.get("/status/frames") >= last, f"{count} frames")

    def show_pid(self):
        """Under --supervise, the process that plays."""
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        return int(wait_for(lambda: children.read_text().split(), "the supervised show")[-1])

    def log(self):
        return self.log_file.read_text()

    def printed(self):
        return self.printed_file.read_text()

    def wait_for_log(self, text, count=1):
        wait_for(lambda: self.log().count(text) >= count, f"'{text}' in the log")

    def end(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)


class Jack:
    """A JACK server with no sound card. The fixture `jack_name` names it."""

    def __init__(self):
        self.server = subprocess.Popen(
            ["jackd", "-n", os.environ["JACK_DEFAULT_SERVER"], "--no-realtime", "--sync", "-d", "dummy", "-r", "48000",
             "-p", "256"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        subprocess.run(["jack_wait", "-w", "-t", "20"], capture_output=True, check=True, timeout=60)

    @staticmethod
    def ports():
        return subprocess.run(["jack_lsp"], capture_output=True, text=True, timeout=20).stdout.splitlines()

    def close(self):
        # It would wait six seconds for each client that was killed. The next server clears up after this one.
        stop(self.server, patience=1)
        # JACK has room for eight names, and a server that was killed keeps its own until one of that name ends well.
        if self.server.returncode != 0:
            stop(Jack().server)


class MidiDevice:
    """A controller on JACK, in a process of its own so that it can be unplugged."""

    def __init__(self, name):
        self.process = subprocess.Popen(["/usr/bin/python3", str(Path(__file__).with_name("midi_device.py")), name],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout.readline() == "ready\n"

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def send(self, *data):
        self.ask("send " + bytes(data).hex())

    def received(self):
        return self.ask("received").split()

    def unplug(self):
        self.process.stdin.close()
        self.process.wait(20)
