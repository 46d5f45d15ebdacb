"""What a performer's laptop runs, without its hardware: PipeWire, and GNOME's or sway's compositor with Xwayland."""

import math
import os
import re
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

from gi.repository import Gio, GLib
from rigs import XClient, stop, wait_for


class Session:
    """A private runtime folder and session bus, and the programs that were started in them."""

    def __init__(self):
        # A short path, since that of a socket is limited to 108 bytes.
        self.folder = Path(tempfile.mkdtemp(prefix="pvj-"))
        self.bus_address = f"unix:path={self.folder}/bus"
        self.variables = {"XDG_RUNTIME_DIR": str(self.folder), "DBUS_SESSION_BUS_ADDRESS": self.bus_address}
        self.programs = {}
        (self.folder / "bus.conf").write_text(f"""<busconfig>
  <type>session</type>
  <listen>{self.bus_address}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>""")
        self.start("dbus-daemon", "--nofork", f"--config-file={self.folder}/bus.conf")
        wait_for((self.folder / "bus").exists, "the session bus")

    @property
    def environment(self):
        # With no system bus, nothing here reaches the developer's Bluetooth, login session or real-time daemon.
        private = {f"XDG_{name}_HOME": str(self.folder / name.lower()) for name in ("CONFIG", "STATE", "DATA", "CACHE")}
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder), "GSETTINGS_BACKEND": "memory",
                "LC_ALL": "C.UTF-8", "DBUS_SYSTEM_BUS_ADDRESS": self.bus_address, **private, **self.variables}

    def start(self, program, *arguments, **variables):
        with self.log_file(program).open("w") as log:
            self.programs[program] = subprocess.Popen([program, *arguments], env={**self.environment, **variables},
                                                      stdout=log, stderr=log)

    def log_file(self, program):
        return self.folder / f"{program}.log"

    def close(self):
        for program in reversed(self.programs.values()):
            stop(program)
        shutil.rmtree(self.folder, ignore_errors=True)


class PipeWire(Session):
    """Its cards are null sinks, and its inputs carry what is played into them."""

    def __init__(self):
        super().__init__()
        self.start_daemon()
        self.start_pulse()

    def start_daemon(self):
        self.start("pipewire")
        wait_for((self.folder / "pipewire-0").exists, "PipeWire")
        self.start("wireplumber")

    def restart(self):
        for program in ("pipewire", "wireplumber"):
            stop(self.programs[program])
        self.start_daemon()

    def pactl(self, *arguments, check=True):
        return subprocess.run(["pactl", *arguments], env=self.environment, capture_output=True, text=True, check=check,
                              timeout=20).stdout

    def start_pulse(self):
        """With one output and two inputs, which share a card's description as those of a real card do."""
        self.start("pipewire-pulse")

        def answers():
            # PipeWire may have made its socket and not listen there yet, which would end the Pulse server.
            if self.programs["pipewire-pulse"].poll() is not None:
                self.start("pipewire-pulse")
            return self.pactl("info", check=False)

        wait_for(answers, "pipewire-pulse")
        for name in ("speakers", "behind_one", "behind_two"):
            self.pactl("load-module", "module-null-sink", f"sink_name={name}",
                       f"sink_properties=device.description={name.replace('behind', 'socket')}")
        for name in ("one", "two"):
            self.pactl("load-module", "module-remap-source", f"master=behind_{name}.monitor", f"source_name=in_{name}",
                       "source_properties=device.description=Card")
        self.choose("sink", "speakers")
        self.choose("source", "in_one")

    def choose(self, kind, name):
        def is_chosen():
            self.pactl(f"set-default-{kind}", name, check=False)
            return self.pactl(f"get-default-{kind}") == name + "\n"

        wait_for(is_chosen, f"{name} to be the default")

    def play(self, sink, samples, rate, channels):
        file = self.folder / f"{sink}.raw"
        file.write_bytes(samples)
        self.programs[f"tone in {sink}"] = subprocess.Popen(
            ["pacat", f"--rate={rate}", f"--channels={channels}", f"--device={sink}", file], env=self.environment)

    def sound(self, sink, hertz):
        second = b"".join(struct.pack("<h", int(9000 * math.sin(at * hertz * math.tau / 8000))) for at in range(8000))
        self.play(sink, second * 200, rate=8000, channels=1)


class Gnome(XClient):
    """Mutter with no screen, a laptop's monitor and a projector. Programs reach it through Xwayland."""

    LAPTOP, PROJECTOR = "Meta-0", "Meta-1"

    def __init__(self):
        # Mutter would make this folder itself, and then refuse it for its permissions.
        if not Path("/tmp/.X11-unix").exists():
            Path("/tmp/.X11-unix").mkdir()
            Path("/tmp/.X11-unix").chmod(0o1777)
        self.session = Session()
        self.session.start("mutter", "--headless", "--wayland", "--sm-disable", "--virtual-monitor", "1366x768",
                           "--virtual-monitor", "640x480")
        log = self.session.log_file("mutter")
        self.display = wait_for(lambda: re.search(r"public X11 display (:\d+)", log.read_text()), "Xwayland")[1]
        authority = wait_for(lambda: list(self.session.folder.glob(".mutter-Xwaylandauth.*")), "its cookie")[0]
        self.variables = {"DISPLAY": self.display, "XAUTHORITY": str(authority), **self.session.variables}
        self.bus = Gio.DBusConnection.new_for_address_sync(
            self.session.bus_address,
            Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)
        wait_for(lambda: "window id" in self.call("xprop -root _NET_SUPPORTING_WM_CHECK"), "the window manager")

    def display_config(self, method, arguments=None):
        name = "org.gnome.Mutter.DisplayConfig"
        return self.bus.call_sync(name, "/org/gnome/Mutter/DisplayConfig", name, method, arguments, None, 0, 20000)

    def switch_on(self, *connectors, primary=None):
        """These monitors from left to right, and no others, as Super+P and a cable do. The first is the primary."""
        serial, monitors, _, _ = self.display_config("GetCurrentState").unpack()
        modes = {spec[0]: modes[0] for spec, modes, _ in monitors}
        layout, x = [], 0
        for connector in connectors:
            mode, width = modes[connector][:2]
            layout.append((x, 0, 1.0, 0, connector == (primary or connectors[0]), [(connector, mode, {})]))
            x += width
        self.display_config("ApplyMonitorsConfig",
                            GLib.Variant("(uua(iiduba(ssa{sv}))a{sv})", (serial, 1, layout, {})))
        count = f"Monitors: {len(connectors)}"
        wait_for(lambda: self.call("xrandr --listactivemonitors").startswith(count), count)

    def close(self):
        self.bus.close_sync()
        self.session.close()
