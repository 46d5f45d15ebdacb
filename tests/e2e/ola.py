"""The Open Lighting Architecture's daemon, as a node and as a desk on another machine."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from rigs import BUILD, stop, wait_for

TOOLS = BUILD / "ola/usr/bin"
PLUGINS = {"artnet": "artnet", "sacn": "e131"}
DEVICES = {"artnet": "ArtNet", "sacn": "E1.31"}
OTHER_PLUGINS = ("dummy espnet ftdidmx gpio karate kinet milinst nanoleaf opendmx openpixelcontrol osc pathport renard "
                 "sandnet shownet spi spidmx stageprofi uartdmx usbdmx usbserial").split()


class Ola:
    def __init__(self, machine):
        assert (TOOLS / "olad").exists(), "scripts/test unpacks OLA"
        self.machine = machine
        machine.run("ip route add 224.0.0.0/4 dev there")
        # The daemon refuses to be root, so it gets a folder that any user can reach.
        self.folder = Path(tempfile.mkdtemp())
        for plugin in OTHER_PLUGINS:
            (self.folder / f"ola-{plugin}.conf").write_text("enabled = false\n")
        for plugin in PLUGINS.values():
            (self.folder / f"ola-{plugin}.conf").write_text(f"enabled = true\nip = {machine.THERE}\n")
        shutil.copy(TOOLS / "olad", self.folder)
        subprocess.run(["chmod", "-R", "a+rwX", self.folder], check=True)
        has_one_user = Path("/proc/self/uid_map").read_text().split()[2] == "1"
        as_nobody = ["unshare", "--user"] if has_one_user else ["setpriv", "--reuid=65534"]
        self.process = machine.call(subprocess.Popen, [*as_nobody, self.folder / "olad", "-c", self.folder, "--no-http",
                                                       "--no-register-with-dns-sd"])
        # A tool that finds no daemon starts one of its own.
        wait_for(lambda: ":9010" in self.call("ss", "-ltn"), "OLA to listen")
        wait_for(lambda: all(name in self.call("ola_dev_info") for name in DEVICES.values()), "OLA's devices")

    def call(self, *command):
        environment = {"PATH": f"{TOOLS}:{os.environ['PATH']}"}
        return self.machine.call(subprocess.run, [str(word) for word in command], env=environment, check=True,
                                 text=True, stdout=subprocess.PIPE, timeout=20).stdout

    def patch(self, protocol, universe, port=0, receives=True):
        device = re.search(rf"Device (\d+): {DEVICES[protocol]}", self.call("ola_dev_info"))[1]
        self.call("ola_patch", "-d", device, "-p", port, "-u", universe, *(["--input"] if receives else []))

    def send(self, universe, *levels):
        self.call("ola_set_dmx", "-u", universe, "-d", ",".join(map(str, levels)))

    def record(self, *universes):
        """Returns a function that gives the newest levels of a universe."""
        self.recorder = self.machine.call(
            subprocess.Popen, [TOOLS / "ola_recorder", "--record", self.folder / "show", "-u",
                               ",".join(map(str, universes))], stdout=subprocess.DEVNULL)

        def newest(universe):
            show = self.folder / "show"
            lines = re.findall(rf"^{universe} ([\d,]+)\n", show.read_text() if show.exists() else "", re.MULTILINE)
            return [int(level) for level in lines[-1].split(",")] if lines else []
        return newest

    def close(self):
        if hasattr(self, "recorder"):
            stop(self.recorder)
        stop(self.process)
        shutil.rmtree(self.folder)
