"""HTTP written byte by byte, for what a well-behaved client library will not send."""
import http.client
import json
import socket
import urllib.parse


class RawConnection:
    def __init__(self, engine):
        url = urllib.parse.urlsplit(engine.url)
        self.engine, self.host = engine, url.netloc
        self.socket = socket.create_connection((url.hostname, url.port), timeout=60)
        self.file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.socket.close()

    def head(self, line, *headers, role="agent"):
        token = [f"Authorization: Bearer {self.engine.token(role)}"] if role else []
        return "\r\n".join([f"{line} HTTP/1.1", f"Host: {self.host}", *token, *headers, "", ""]).encode()

    def send(self, *parts):
        for part in parts:
            self.socket.sendall(part)

    def read_head(self):
        return int(self.file.readline().split()[1]), http.client.parse_headers(self.file)

    def read_json(self):
        status, headers = self.read_head()
        return status, json.loads(self.file.read(int(headers["Content-Length"])))

    def is_closed(self):
        return self.file.read(1) == b""
