"""Mounts a folder read-only through FUSE. While the flag file exists, the mount answers nothing.

Usage: stalling_disk.py FOLDER MOUNT FLAG
"""

import os
import sys
import time

from fusepy import FUSE, Operations

FOLDER, MOUNT, FLAG = sys.argv[1:]


class StallingDisk(Operations):
    def __call__(self, operation, path, *arguments):
        while os.path.exists(FLAG):
            time.sleep(0.02)
        return super().__call__(operation, FOLDER + path, *arguments)

    def getattr(self, path, handle=None):
        status = os.stat(path)
        return {key: getattr(status, key) for key in ("st_mode", "st_size", "st_nlink", "st_mtime")}

    def readdir(self, path, handle):
        return os.listdir(path)

    def read(self, path, size, offset, handle):
        with open(path, "rb") as file:
            return os.pread(file.fileno(), size, offset)


FUSE(StallingDisk(), MOUNT, foreground=True, attr_timeout=0, entry_timeout=0)
