"""The remote's server and OSCQuery over real sockets: what they give, what they refuse, and their limits."""

import io
import json
import socket
import subprocess

import pytest
import websocket
from phones import BarePhone, ask_with_real_client, fetch, key_of, open_socket, wait_until_closed
from PIL import Image, ImageOps
from rigs import free_port, near, osc_message, osc_read, run, wait_for

SMALL = ("--remote", "--window", "160x90")


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=30)


def test_it_is_off_by_default_and_waits_for_a_port_that_is_taken(play, party):
    player = play(party, "--window", "160x90", "--lan")
    with pytest.raises(ConnectionRefusedError):
        connect(player.port)
    assert player.end() == 0 and player.printed() == ""

    port = free_port()
    with socket.create_server(("127.0.0.1", port)):
        player = play(party, *SMALL, "--lan", port=port)
        player.wait_for_log(f"TCP port {port} is taken")
        assert player.printed() == ""
    assert key_of(player) and fetch(port, "/remote/").status == 200
    # There is no Avahi here, which is no fault.
    assert "avahi" not in player.log().lower() and player.end() == 0


def test_the_printed_code_holds_the_key_which_no_log_or_take_has(play, party, tmp_path):
    player = play(party, *SMALL, "--record", "night.take")
    key = key_of(player)
    lines = [line for line in player.printed().splitlines() if line.startswith("█")]
    rows = [[255 * (sign in light) for sign in line] for line in lines for light in ("█▀", "█▄")]
    code = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(sum(rows, [])))
    ImageOps.scale(code, 6, Image.NEAREST).save(tmp_path / "code.png")
    link = subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "code.png"], capture_output=True,
                          text=True, check=True).stdout
    assert link.endswith(f":{player.port}/remote/#key={key}\n") and link in player.printed()

    phone = BarePhone(player.port, key)
    phone.set("/master/level", 0.25)
    player.wait_until("/master/level", 0.25)
    player.wait_frames(30)
    assert player.end() == 0
    assert key not in player.log()
    assert not [file for file in tmp_path.rglob("*")
                if file.is_file() and file != player.printed_file and key.encode() in file.read_bytes()]
    # The take has what the phone played.
    played = run("render", "--take", "night.take", "--size", "32x18", "--out", "night.mp4", cwd=tmp_path)
    assert played.returncode == 0
    subprocess.run(["ffmpeg", "-v", "error", "-i", "night.mp4", "-update", "1", "last.png"], cwd=tmp_path, check=True)
    assert near(Image.open(tmp_path / "last.png").getpixel((16, 9)), (64, 0, 0), 6)


def test_clips_and_shaders_get_thumbnails_and_a_broken_file_gets_none(play, tmp_path):
    folder = tmp_path / "media"
    folder.mkdir()
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=blue:64x48:d=2", "-vf", "fade=in:0:10",
                    folder / "a.mp4"], check=True)
    (folder / "b.fs").write_text("/*{}*/ void main() { gl_FragColor = vec4(step(0.5, isf_FragNormCoord.y), 0, 0, 1); }")
    (folder / "c.png").write_text("no picture")
    (tmp_path / "set.yaml").write_text("version: 1\nplaylists: {p: [media]}\nlayers: [{name: a, playlist: p}]")
    player = play(tmp_path / "set.yaml", *SMALL)
    phone = BarePhone(player.port, key_of(player))
    phone.watch(first_clip=0)
    phone.read_until(lambda: "clips" in phone.state, "the clips")
    names = [pad["picture"] for pad in phone.state["clips"]["pads"]]
    phone.send("want", pictures=names)
    phone.read_until(lambda: {"live", *names} <= set(phone.pictures), "the pictures")
    clip, shader = (Image.open(io.BytesIO(phone.pictures[name])) for name in names[:2])
    assert near(clip.getpixel((9, 9)), (0, 0, 255), 12)
    assert near(shader.getpixel((9, 9)), (255, 0, 0), 12) and near(shader.getpixel((9, 120)), (0, 0, 0), 12)
    assert phone.pictures[names[2]] == b""
    assert str(tmp_path) not in "".join(phone.texts)


def test_other_pages_other_names_and_other_files_are_refused(play, party):
    player = play(party, *SMALL)
    port, key = player.port, key_of(player)
    page = fetch(port, "/remote/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert fetch(port, "/remote").headers["Location"] == "/remote/"
    for path in ("/remote/../party.yaml", "/remote/%2e%2e/sets/demo.yaml", "/remote/..%2fsets%2fdemo.yaml", str(party)):
        assert fetch(port, path).status == 404, path
    assert fetch(port, "/master/blackout", method="POST").status == 405

    for headers in ({"Host": f"other.test:{port}"}, {"Origin": "http://other.test"}):
        for path in ("/", "/?HOST_INFO", "/layer"):
            response = fetch(port, path, headers)
            assert response.status == 403 and "FULL_PATH" not in response.text
    assert not [name for name in fetch(port, "/master").headers if name.lower().startswith("access-control")]
    rebound = {"host": f"other.test:{port}", "origin": f"http://other.test:{port}"}
    for path, options in (("/", rebound), ("/", {"origin": "http://other.test"}),
                          ("/remote/socket", {"origin": "http://other.test"})):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            open_socket(port, path, **options)

    stranger = BarePhone(port, "0" * 32)
    assert stranger.refusal == "key"
    assert wait_until_closed(stranger.socket) == []
    # The key is not one for OSC.
    phone = BarePhone(port, key)
    phone.socket.send_binary(osc_message("/master/blackout", 1))
    wait_until_closed(phone.socket)
    assert player.get("/master/blackout") == 0


def test_clients_past_a_limit_are_closed_while_a_phone_plays_on(play, party):
    player = play(party, *SMALL)
    port, key = player.port, key_of(player)
    idle = [connect(port), connect(port), connect(port), open_socket(port, "/remote/socket").sock]
    idle[1].send(b"GET /remote/ HTTP/1.1\r\nHo")
    idle[2].send(b"CONNECT 127.0.0.1:1 HTTP/1.1\r\nHost: localhost\r\n\r\n")

    large = BarePhone(port, key)
    large.set("/title/text", "x" * 9000)
    wait_until_closed(large.socket)
    flooding = BarePhone(port, key)
    with pytest.raises(ConnectionError):
        for _ in range(1_000_000):
            flooding.send("alive")
    with connect(port) as long_header:
        long_header.sendall(b"GET /remote/ HTTP/1.1\r\nHost: localhost\r\nUser-Agent: " + b"x" * 20000 + b"\r\n\r\n")
        assert b" 200 " not in b"".join(wait_until_closed(long_header))
    for silent in idle:
        assert b" 200 " not in b"".join(wait_until_closed(silent))

    # One machine cannot take all the room, and many strangers together give way to a phone.
    crowd = [socket.create_connection(("127.0.0.1", port), 30, (f"127.0.0.{machine}", 0))
             for machine in range(2, 10) for _ in range(60)]
    assert wait_until_closed(crowd[59]) == []
    phone = BarePhone(port, key)
    phone.set("/master/blackout")
    player.wait_until("/master/blackout", 1)
    assert player.get("/title/text") == "" and player.end() == 0


def test_a_real_client_reads_every_parameter_of_all_looks(play):
    player = play("demo", *SMALL)
    key_of(player)
    player.send("/master/level", 0.5)
    player.wait_until("/master/level", 0.5)
    found = ask_with_real_client("127.0.0.1", player.port)
    assert (found["hostInfo"]["name"], found["hostInfo"]["oscPort"]) == ("portalvj", player.port)
    listed = {line.split()[0] for line in run("list", "parameters", "demo").stdout.splitlines()[1:]}
    assert {path for path, method in found["methods"].items() if "arguments" in method} == listed
    level = found["methods"]["/master/level"]
    assert level["arguments"] == [{"type": "f", "range": {"min": 0, "max": 1}, "clipmode": "both", "value": 0.5}]
    assert level["description"] == "level: Brightness of the whole output"


def test_a_websocket_plays_listens_and_hears_of_a_changed_set(play, party):
    party.write_text(party.read_text().replace("layers: [", "layers: [{name: é+b, playlist: act}, "))
    player = play(party, *SMALL)
    key_of(player)
    assert json.loads(fetch(player.port, "/layer/%C3%A9+b/x?VALUE").text) == {"VALUE": [0]}
    # libossia sends no port in Host, and knows the length only by these capitals.
    with connect(player.port) as ossia:
        ossia.sendall(b"GET /?HOST_INFO=1 HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")
        assert b"\r\nContent-Length: " in b"".join(wait_until_closed(ossia))

    client = open_socket(player.port, suppress_origin=True)
    client.send(json.dumps({"COMMAND": "LISTEN", "DATA": "/layer/a/x"}))
    client.send_binary(b"no OSC")
    client.send_binary(osc_message("/layer/a/x", 0.5))
    wait_for(lambda: osc_read(client.recv()) == ("/layer/a/x", [0.5]), "the value that was sent")
    player.send("/layer/a/x", -1.0)
    assert osc_read(client.recv()) == ("/layer/a/x", [-1])

    party.write_text(party.read_text().replace("s24:", "encore:"))
    notices = [json.loads(client.recv()) for _ in range(3)]
    assert [(notice["COMMAND"], notice["DATA"]) for notice in notices] == [
        ("PATH_REMOVED", "/scene/s24"), ("PATH_ADDED", "/scene/encore"), ("PATH_CHANGED", "/scene")]
