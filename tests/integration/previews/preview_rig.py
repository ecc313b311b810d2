"""Boxes that serve, and requests to their URLs, which no resolver knows."""
import http.client
import json
import socket
import urllib.parse
from pathlib import Path

import websocket

SERVICES = [{"name": "web", "port": 8000}, {"name": "six", "port": 8006}, {"name": "idle", "port": 8009}]


def serve(box, address="127.0.0.1", port=8000):
    box.call("PUT", "/files?path=/work/server.py", Path(__file__).with_name("box_server.py").read_bytes())
    box.serve(f"python3 server.py {address} {port}", port)


def url_of(box, name="web"):
    return next(service["url"] for service in box.status()["services"] if service["name"] == name)


def connect(url):
    parts = urllib.parse.urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc)
    connection.sock = socket.create_connection(("127.0.0.1", parts.port), timeout=60)
    return connection


def fetch(url, method="GET", body=None, headers=()):
    """The response, with its `body` read."""
    connection = connect(url)
    try:
        connection.request(method, "/" + url.split("/", 3)[3], body, dict(headers))
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def as_received(url, **options):
    """The request, as the server in the box got it."""
    response = fetch(url, **options)
    assert response.status == 200, response.body
    return json.loads(response.body)


def answered_with(url, answer, **options):
    """What becomes of these bytes from the server in the box."""
    return fetch(f"{url}raw?{urllib.parse.quote(answer)}", **options)


def open_socket(url, **options):
    return websocket.create_connection(url.replace("http", "ws", 1) + "socket", socket=connect(url).sock, **options)
