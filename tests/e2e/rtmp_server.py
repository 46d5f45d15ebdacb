"""An RTMP server on loopback that takes publishers as a streaming service does, with or without TLS."""

import socket
import ssl
import struct
import subprocess
import threading
import time

SET_CHUNK_SIZE, VIDEO, COMMAND = 1, 9, 20


def make_certificate(folder, name, host="", authority=None):
    """Returns its file, which also holds its key. With no authority it signs itself."""
    key, file = folder / f"{name}.key", folder / f"{name}.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days",
               "2", "-subj", f"/CN={name}", "-keyout", key, "-out", file]
    if host:
        command += ["-addext", f"subjectAltName={host}", "-addext", "basicConstraints=CA:FALSE"]
    if authority:
        command += ["-CA", authority, "-CAkey", authority]
    subprocess.run(command, check=True, capture_output=True)
    file.write_text(file.read_text() + key.read_text())
    return file


def amf(*values):
    def name(text):
        return struct.pack(">H", len(text)) + text.encode()

    def one(value):
        if isinstance(value, str):
            return b"\2" + name(value)
        if isinstance(value, dict):
            return b"\3" + b"".join(name(key) + one(item) for key, item in value.items()) + b"\0\0\x09"
        return b"\5" if value is None else b"\0" + struct.pack(">d", value)

    return b"".join(map(one, values))


class Publisher:
    """What came over one connection."""

    def __init__(self):
        self.time = time.monotonic()
        self.commands = []
        self.frames = []  # Each is its seconds, whether it is a key frame, and its bytes.
        self.has_left = False


class RtmpServer:
    """Each connection gets the next of `certificates`, and the last stays. `refuse` maps a command to an error."""

    def __init__(self, certificates=(), refuse=None):
        self.certificates, self.refuse = list(certificates), refuse or {}
        self.publishers = []
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()

    def accept(self):
        while True:
            try:
                connection = self.socket.accept()[0]
            except OSError:
                return
            publisher = Publisher()
            self.publishers.append(publisher)
            try:
                if self.certificates:
                    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                    context.load_cert_chain(self.certificates[min(len(self.publishers), len(self.certificates)) - 1])
                    connection = context.wrap_socket(connection, server_side=True)
                self.serve(connection, publisher)
            except (OSError, EOFError):
                connection.close()
                publisher.has_left = True

    def serve(self, connection, publisher):
        def read(count):
            data = b""
            while len(data) < count:
                if not (more := connection.recv(count - len(data))):
                    raise EOFError
                data += more
            return data

        def reply(*values):
            body = amf(*values)
            chunks = [body[at:at + 128] for at in range(0, len(body), 128)]
            connection.sendall(b"\3\0\0\0" + len(body).to_bytes(3, "big") + b"\x14\0\0\0\0" + b"\xc3".join(chunks))

        connection.sendall(b"\3" + bytes(1536) + read(1537)[1:])
        read(1536)
        for kind, milliseconds, body in messages(read):
            if kind == VIDEO and body[1] == 1:
                publisher.frames.append((milliseconds / 1000, body[0] >> 4 == 1, len(body)))
            if kind != COMMAND:
                continue
            command = body[3:3 + body[2]].decode()
            number = struct.unpack_from(">d", body, 4 + body[2])[0]
            publisher.commands.append(command)
            if command in self.refuse:
                reply("_error" if command == "connect" else "onStatus", number, None,
                      {"level": "error", "description": self.refuse[command]})
            elif command in ("connect", "createStream"):
                reply("_result", number, None, 1)
            elif command == "publish":
                reply("onStatus", 0, None, {"level": "status", "code": "NetStream.Publish.Start"})


def messages(read):
    """Joins chunks to messages. A chunk's header leaves out what is the same as in the last one on its channel."""
    chunk_size, channels = 128, {}
    while True:
        form, number = divmod(read(1)[0], 64)
        channel = channels.setdefault(number, {"time": 0, "body": b""})
        header = read((11, 7, 3, 0)[form])
        if form < 3:
            channel["step"] = int.from_bytes(header[:3], "big")
        if form < 2:
            channel["size"], channel["kind"] = int.from_bytes(header[3:6], "big"), header[6]
        if not channel["body"]:
            channel["time"] = channel["step"] + (channel["time"] if form > 0 else 0)
        channel["body"] += read(min(chunk_size, channel["size"] - len(channel["body"])))
        if len(channel["body"]) == channel["size"]:
            body, channel["body"] = channel["body"], b""
            if channel["kind"] == SET_CHUNK_SIZE:
                chunk_size = int.from_bytes(body, "big")
            yield channel["kind"], channel["time"], body
