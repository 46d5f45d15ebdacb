"""Private networks, so that a test can multicast, or have two machines, and nothing leaves it."""

import ctypes
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

INSIDE = "PORTALVJ_PRIVATE_NETWORK" in os.environ
CLONE_NEWNET = 0x40000000


def run_in_private_network(test_file):
    """Runs that file's tests again, with INSIDE true, in a network that has only a loopback."""
    setup = 'PATH=$PATH:/usr/sbin; ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo && exec "$@"'
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.getuid() else [])]
    inner = [sys.executable, "-B", "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", test_file]
    subprocess.run([*unshare, "sh", "-c", setup, "sh", *inner], check=True,
                   env={**os.environ, "PORTALVJ_PRIVATE_NETWORK": "1"})


class OtherMachine:
    """A second network namespace, joined to the private one by a cable. One thread lives in it."""

    HERE, THERE = "198.51.100.1", "198.51.100.2"

    def __init__(self):
        assert INSIDE
        self.thread = ThreadPoolExecutor(1)
        assert self.thread.submit(ctypes.CDLL(None).unshare, CLONE_NEWNET).result() == 0
        self.run(f"ip link set lo up && ip link add there type veth peer name here netns {os.getpid()}")
        self.run(f"ip address add {self.THERE}/24 brd + dev there && ip link set there up")
        subprocess.run(f"ip address add {self.HERE}/24 brd + dev here && ip link set here up", shell=True, check=True)

    def run(self, command):
        self.thread.submit(subprocess.run, command, shell=True, check=True).result()

    def call(self, function, *arguments, **options):
        """The sockets that it opens are on this machine."""
        return self.thread.submit(function, *arguments, **options).result()

    def make_socket(self):
        return self.call(socket.socket, type=socket.SOCK_DGRAM)

    def close(self):
        subprocess.run(["ip", "link", "delete", "here"], check=True)
        self.thread.shutdown()
