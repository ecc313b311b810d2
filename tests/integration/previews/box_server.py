"""A web server to run in a box: box_server.py ADDRESS PORT. Its paths behave well or badly on purpose."""
import base64
import hashlib
import http.server
import json
import socket
import sys
import urllib.parse
from pathlib import Path

BLOCK = bytes(range(256)) * 256


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def pieces(self):
        if self.headers["Transfer-Encoding"]:
            while size := int(self.rfile.readline(), 16):
                yield self.rfile.read(size)
                self.rfile.readline()
            self.rfile.readline()
        left = int(self.headers["Content-Length"] or 0)
        while left and (piece := self.rfile.read1(min(left, 1 << 16))):
            left -= len(piece)
            yield piece

    def send(self, body, kind="application/json"):
        self.wfile.write(f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n"
                         "Access-Control-Allow-Origin: *\r\n\r\n".encode() + (b"" if self.command == "HEAD" else body))

    def serve(self):
        path, _, query = self.path.partition("?")
        with open("/work/requests", "a") as log:
            print(self.path, file=log)
        getattr(self, "at_" + path.strip("/"), self.describe)(urllib.parse.unquote_to_bytes(query))

    do_GET = do_HEAD = do_POST = do_PUT = serve

    def describe(self, _):
        digest = hashlib.sha256()
        for piece in self.pieces():
            digest.update(piece)
        self.send(json.dumps({"method": self.command, "target": self.path, "port": self.server.server_address[1],
                              "headers": {name.lower(): value for name, value in self.headers.items()},
                              "sha256": digest.hexdigest()}).encode())

    def at_page(self, _):
        self.send(b"<!doctype html><h1>Served from the box</h1>", "text/html")

    def at_raw(self, answer):
        self.wfile.write(answer)

    def at_endless(self, parts):
        opening, repeated = parts.split(b"|")
        self.wfile.write(opening)
        while True:
            self.wfile.write(repeated * 64)

    def at_echo(self, _):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
        for piece in self.pieces():
            self.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece))
        self.wfile.write(b"0\r\n\r\n")

    def at_flood(self, blocks):
        """Notes how far it had come when the way out first stayed full."""
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.connection.settimeout(0.3)
        sent, total = 0, int(blocks) * len(BLOCK)
        while sent < total:
            try:
                sent += self.connection.send(BLOCK[sent % len(BLOCK):])
            except TimeoutError:
                Path("/work/held").write_text(str(sent))
                self.connection.settimeout(None)

    def at_silent(self, _):
        self.rfile.read()
        Path("/work/released").touch()

    def at_socket(self, _):
        """Greets in the same packet as its handshake, then returns each short message."""
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest())
        self.wfile.write(b"HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                         b"Sec-WebSocket-Accept: %s\r\n\r\n\x81\x05hello" % accept)
        while len(head := self.rfile.read(6)) == 6 and head[0] != 0x88:
            text = bytes(byte ^ head[2 + i % 4] for i, byte in enumerate(self.rfile.read(head[1] & 127)))
            self.wfile.write(bytes([head[0], len(text)]) + text)

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    address_family = socket.AF_INET6 if ":" in sys.argv[1] else socket.AF_INET
    request_queue_size = 512

    def server_bind(self):
        self.socket.bind(self.server_address)

    def handle_error(self, *_):
        pass


Server((sys.argv[1], int(sys.argv[2])), Handler).serve_forever()
