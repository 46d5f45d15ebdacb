"""Works the real panel with the mouse and keyboard. It finds each widget by its name."""

import os
from pathlib import Path

from rigs import wait_for

TITLE = "portalvj panel"


class Hand:
    def __init__(self, desktop, player):
        self.desktop, self.player = desktop, player
        self.window = wait_for(lambda: desktop.window(TITLE), "the panel")
        desktop.call("xdotool windowactivate --sync", self.window)
        self.settle()

    def settle(self):
        last = self.player.get("/status/panel_frames") + 4
        wait_for(lambda: self.player.get("/status/panel_frames") >= last, "the panel to draw")

    @staticmethod
    def widgets():
        """Left, top, width and height by name. Of two with one name, the one that was drawn later is on top."""
        lines = Path(os.environ["PORTALVJ_WIDGETS"]).read_text().splitlines()
        return {line.split(" ", 4)[4]: tuple(map(int, line.split(" ", 4)[:4])) for line in lines}

    def box(self, name):
        try:
            return wait_for(lambda: self.widgets().get(name), f"the widget '{name}'", timeout=20)
        except AssertionError as error:
            raise AssertionError(f"{error}; there are {sorted(self.widgets())}") from None

    def point(self, name, across=0.5):
        left, top, width, height = self.box(name)
        return round(left + across * width), top + height // 2

    def do(self, command, *more):
        if command.startswith("type"):
            # A field in a menu or dialog gets the keyboard some frames after that opens. Until then, keys play.
            self.settle()
        self.desktop.call("xdotool " + command, *more)
        self.settle()

    def move(self, point):
        return f"mousemove --window {self.window} {point[0]} {point[1]}"

    def click(self, *names, button=1):
        for name in names:
            self.do(f"{self.move(self.point(name))} click {button}")

    def click_last(self, name):
        """For a click after which the panel need not draw, or must not be waited for."""
        self.desktop.call(f"xdotool {self.move(self.point(name))} click 1")

    def choose(self, name, *items):
        """From the right-click menu."""
        self.click(name, button=3)
        self.click(*items)

    def pick(self, name, option):
        self.click(name, "option " + option)

    def drag(self, start, *points, lets_go=True):
        self.do(f"{self.move(start)} mousedown 1")
        for point in points:
            self.do(self.move(point))
        if lets_go:
            self.do("mouseup 1")

    def carry(self, name, onto):
        """Drag and drop within the panel."""
        x, y = self.point(name)
        self.drag((x, y), (x - 30, y), self.point(onto))

    def slide(self, name, start, end):
        self.drag(self.point(name, start), self.point(name, end))

    def enter(self, text, into=None):
        if into:
            self.click(into)
        self.do("type", text)
        self.do("key Return")

    def use_folder(self, folder):
        """In the media browser, when it has asked for one."""
        self.enter(folder, into="folder")
        self.click("Use this folder")

    def drop(self, *paths):
        """As from a file manager."""
        self.desktop.call("/usr/bin/python3", Path(__file__).with_name("file_dragger.py"), self.window, *paths)

    def color_at(self, name):
        return self.desktop.grab(self.desktop.place(TITLE)).getpixel(self.point(name))

    def has_picture(self, name):
        left, top, width, height = self.box(name)
        panel = self.desktop.grab(self.desktop.place(TITLE))
        middle = panel.crop((left + 20, top + 4, left + width - 4, top + height // 2))
        return middle.convert("L").getextrema()[1] > 80

    def look(self, name):
        """Keeps a picture of the panel, if PORTALVJ_SCREENSHOTS names a folder."""
        if folder := os.environ.get("PORTALVJ_SCREENSHOTS"):
            self.settle()
            self.desktop.grab(self.desktop.place(TITLE)).save(Path(folder) / f"{name}.png")
