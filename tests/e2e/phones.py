"""Phones for the remote: Debian's Chromium with a phone's screen and fingers, and a bare WebSocket."""

import base64
import http.client
import itertools
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import websocket
from networks import INSIDE
from rigs import BUILD, stop, wait_for

# On localhost a browser grants a page more than a phone does over plain HTTP.
LAPTOP_NAME = "laptop.test"
UPRIGHT_PHONE, PHONE_ON_ITS_SIDE, UPRIGHT_TABLET, TABLET_ON_ITS_SIDE = (390, 690), (750, 340), (810, 1010), (1080, 740)
ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36"


def key_of(player):
    """The newest that `--remote` has printed."""
    return wait_for(lambda: re.findall(r"/remote/#key=([0-9a-f]{32})\n", player.printed()), "the remote's address")[-1]


def fetch(port, path, headers=None, method="GET", host="127.0.0.1"):
    """Returns the response, with its body read into `text`."""
    connection = http.client.HTTPConnection(host, port, timeout=30)
    connection.request(method, path, headers=headers or {})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def open_socket(port, path="/", machine="127.0.0.1", **options):
    # An empty list would let a proxy of the environment in between.
    return websocket.create_connection(f"ws://{machine}:{port}{path}", timeout=30, http_no_proxy=[machine], **options)


def wait_until_closed(connection):
    """For a WebSocket or a plain socket. Returns what came before the end."""
    receive = connection.recv if isinstance(connection, websocket.WebSocket) else lambda: connection.recv(65536)
    received = []
    try:
        while data := receive():
            received.append(data)
    except (websocket.WebSocketConnectionClosedException, ConnectionError):
        pass
    return received


def ask_with_real_client(*server):
    """`server` is a host and a port. Without them the client multicasts, which only a private network may see."""
    assert server or INSIDE
    modules = BUILD / "oscquery_client/node_modules"
    assert modules.exists(), "scripts/test installs the OSCQuery client"
    return json.loads(subprocess.run(
        ["node", Path(__file__).with_name("oscquery_client") / "client.js", *map(str, server)], stdout=subprocess.PIPE,
        env={"PATH": os.environ["PATH"], "NODE_PATH": str(modules.resolve())}, check=True, timeout=60).stdout)


class BarePhone:
    """Speaks as the page does, but only when it is told to."""

    def __init__(self, port, key, **options):
        self.socket = open_socket(port, "/remote/socket", **options)
        self.seen, self.state, self.pictures, self.texts, self.refusal = 0, {}, {}, [], None
        self.send("hello", key=key)
        self.read()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "seen": self.seen, **fields}))

    def set(self, address, value=1, deck="live"):
        self.send("set", address=address, value=value, deck=deck)

    def watch(self, moving=("live",), first_clip=None):
        self.send("watch", deck="live", moving=list(moving), firstClip=first_clip, showsOutputs=False)

    def read(self):
        """One message. Returns the name of a picture."""
        data = self.socket.recv()
        if isinstance(data, bytes):
            name, jpeg = data.split(b"\0", 1)
            self.pictures[name.decode()] = jpeg
            self.send("got", picture=name.decode())
            return name.decode()
        self.texts.append(data)
        message = json.loads(data)
        self.seen, self.refusal = message.get("time", 0), message.get("refused")
        self.state.update(message.get("state", {}))
        if not self.refusal:
            self.send("alive")

    def read_until(self, condition, what):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            self.read()


class Chromium:
    def __init__(self, folder):
        self.process = subprocess.Popen(
            [shutil.which("chromium"), "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server",
             "--disable-features=MediaRouter", "--remote-debugging-port=0", f"--user-data-dir={folder}",
             f"--host-resolver-rules=MAP {LAPTOP_NAME} 127.0.0.1, MAP * ~NOTFOUND",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), "about:blank"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": str(folder), "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-bus"})
        port_file = Path(folder) / "DevToolsActivePort"
        port, path = wait_for(lambda: port_file.exists() and port_file.read_text().split(), "Chromium", timeout=60)
        self.socket = open_socket(port, path, suppress_origin=True)
        self.numbers = itertools.count(1)
        self.errors = []

    def call(self, method, session=None, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters,
                                     **({"sessionId": session} if session else {})}))
        while (message := json.loads(self.socket.recv())).get("id") != number:
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"]["exceptionDetails"])
            if message.get("method") == "Log.entryAdded" and message["params"]["entry"]["source"] == "security":
                self.errors.append(message["params"]["entry"])
        assert "error" not in message, message
        return message["result"]

    def close(self):
        stop(self.process)


class Phone:
    """One page in a window of its own. A control is named by a CSS selector, or by one and the text that it holds."""

    def __init__(self, chromium, port, key, size=UPRIGHT_PHONE, page=""):
        self.chromium, self.fingers = chromium, {}
        self.target = chromium.call("Target.createTarget", url="about:blank", newWindow=True)["targetId"]
        self.session = chromium.call("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        for domain in ("Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setUserAgentOverride", userAgent=ANDROID)
        self.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.resize(size)
        self.call("Page.navigate", url=f"http://{LAPTOP_NAME}:{port}/remote/{page}#key={key}")

    def call(self, method, **parameters):
        return self.chromium.call(method, self.session, **parameters)

    def close(self):
        self.chromium.call("Target.closeTarget", targetId=self.target)

    def resize(self, size):
        self.size = size
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=1, mobile=True)

    def evaluate(self, expression):
        result = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def ask(self, control, expression):
        """What the expression gives for that control as `it`. None if there is no such control in the layout."""
        selector, text = (control, "") if isinstance(control, str) else control
        return self.evaluate(f"""(() => {{
            const it = [...document.querySelectorAll({json.dumps(selector)})].find(
                (each) => each.getClientRects().length > 0 && each.textContent.includes({json.dumps(text)}));
            return it ? ({expression}) : null; }})()""")

    def wait_for(self, control, expression="true"):
        return wait_for(lambda: self.ask(control, expression), f"{control} with {expression}")

    def wait_until_lit(self, control, is_lit=True):
        self.wait_for(control, f"it.getAttribute('aria-pressed') === '{str(is_lit).lower()}'")

    def box(self, control):
        """Left, top, width and height, once a touch would reach the show."""
        # One question asks it all. After a link was followed, two could be answered by different pages.
        return self.wait_for(control, """document.body.dataset.status === "connected" &&
            !it.closest("[aria-disabled=true]") &&
            (({x, y, width, height}) => [x, y, width, height])(it.getBoundingClientRect())""")

    def point(self, control, across=0.5, down=0.5):
        left, top, width, height = self.box(control)
        return left + across * width, top + down * height

    def color_of(self, image):
        """At the middle of an image."""
        return self.ask(image, """it.complete && it.naturalWidth > 0 && (() => {
            const context = new OffscreenCanvas(9, 9).getContext("2d");
            context.drawImage(it, 0, 0, 9, 9);
            return [...context.getImageData(4, 4, 1, 1).data].slice(0, 3); })()""") or None

    def send_fingers(self, kind, fingers):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def land(self, point, finger=0):
        self.fingers[finger] = point
        self.send_fingers("touchStart", self.fingers)

    def slide(self, ways, steps=5):
        """Moves fingers together, each by its pixels to the right and down."""
        for _ in range(steps):
            for finger, (right, down) in ways.items():
                x, y = self.fingers[finger]
                self.fingers[finger] = x + right / steps, y + down / steps
            self.send_fingers("touchMove", self.fingers)

    def lift(self, finger=0):
        self.send_fingers("touchEnd", {finger: self.fingers.pop(finger)})

    def tap(self, *controls, finger=0):
        for control in controls:
            self.land(self.point(control), finger)
            self.lift(finger)

    def drag(self, point, right, down):
        self.land(point)
        self.slide({0: (right, down)})
        self.lift()

    def choose(self, menu, option):
        """The list of a menu is the phone's own, and no part of the page."""
        self.wait_for(menu, f"(it.value = {json.dumps(option)}, it.dispatchEvent(new Event('change')))")

    def look(self, name):
        """Keeps a picture of the page, if PORTALVJ_SCREENSHOTS names a folder."""
        if folder := os.environ.get("PORTALVJ_SCREENSHOTS"):
            time.sleep(1)
            picture = self.call("Page.captureScreenshot", clip={
                "x": 0, "y": 0, "width": self.size[0], "height": self.size[1], "scale": 1})["data"]
            (Path(folder) / f"{name}.png").write_bytes(base64.b64decode(picture))
