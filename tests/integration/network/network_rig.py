"""The servers and the name server of the test's own internet, and a client that runs in a box."""
import contextlib
import functools
import http.server
import ipaddress
import json
import socket
import ssl
import struct
import subprocess
import threading

from harness.network import CARRIER, HOST_LAN, HOST_PUBLIC, LAN, LINK_LOCAL, NEIGHBOUR, PUBLIC, PUBLIC_V6

ECHO, GREETER, CLOSED = 7, 17, 19
NAMES = {
    "example.org": [PUBLIC], "www.example.org": [PUBLIC], "a.b.example.org": [PUBLIC], "example.net": [PUBLIC],
    "badexample.org": [PUBLIC], "six.example.org": [PUBLIC_V6], "mixed.example.org": [LAN, PUBLIC],
    "loopback.example.org": ["127.0.0.1"], "loopback6.example.org": ["::1"], "zero.example.org": ["0.0.0.0"],
    "host.example.org": [HOST_LAN], "own.example.org": [HOST_PUBLIC], "neighbour.example.org": [NEIGHBOUR],
    "lan.example.org": [LAN], "lan6.example.org": ["fd77::2"], "mapped.example.org": [f"::ffff:{LAN}"],
    "nat64.example.org": [f"64:ff9b::{LAN}"], "link.example.org": [LINK_LOCAL], "carrier.example.org": [CARRIER],
}

# Prints, for each "host:port", what the server there says, or how connecting failed.
PROBE = """
import json, socket, sys
def probe(target):
    host, port = target.rsplit(":", 1)
    try:
        with socket.create_connection((host, int(port)), 60) as connection:
            return connection.makefile().readline().strip()
    except socket.gaierror:
        return "no such name"
    except ConnectionError:
        return "reset"
print(json.dumps({target: probe(target) for target in sys.argv[1:]}))
"""

# Holds a connection open. Each line written to /tmp/ask goes through it, and the answer to /tmp/answer.
HOLD = """
import os, socket, sys
connection = socket.create_connection((sys.argv[1], int(sys.argv[2])))
for name in "ask", "answer":
    os.mkfifo(f"/tmp/{name}")
print("holding", flush=True)
while line := open("/tmp/ask", "rb").read():
    try:
        connection.sendall(line)
        answer = connection.recv(100)
    except ConnectionError:
        answer = b"reset\\n"
    with open("/tmp/answer", "wb") as out:
        out.write(answer)
"""
LOOK_UP = f"""
import socket, struct
def question(name, kind):
    labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
    return struct.pack("!6H", 1, 0x100, 1, 0, 0, 0) + labels + struct.pack("!BHH", 0, kind, 1)
names = socket.socket(type=socket.SOCK_DGRAM)
names.connect(("{PUBLIC}", 53))
def look_up(name, kind):
    names.send(question(name, kind))
    return names.recv(4096)
"""


def probe(box, *targets):
    """What each target said, and the command's result."""
    result = box.exec(argv=["python3", "-c", PROBE, *targets])
    assert result["exitCode"] == 0, result
    return json.loads(result["stdout"]), result


def says(box, target):
    return probe(box, target)[0][target]


def start_job(box, script, *arguments, ready):
    job = box.exec(argv=["python3", "-c", script, *map(str, arguments)], background=True, readyLog=ready)
    assert box.call("POST", "/procs", {"action": "wait", "bgId": job["bgId"], "until": "ready"})["ready"]


def hold(box, host, port=ECHO):
    start_job(box, HOLD, host, port, ready="holding")
    assert ask(box) == "ping\n"


def ask(box):
    return box.output("echo ping > /tmp/ask; cat /tmp/answer")


def errors_of(result):
    return {error["target"]: error["error"] for error in result.get("privateEndpointErrors", [])}


def log_of(box, query=""):
    return box.call("GET", f"/network{query}")


def echo(connection):
    while data := connection.recv(1 << 16):
        connection.sendall(data)


def make_authority(folder):
    """Returns the authority's certificate, and a server's context with one for example.org."""
    def openssl(name, *arguments):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-days", "2", "-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem",
                        *arguments], cwd=folder, check=True, capture_output=True)

    openssl("authority", "-addext", "keyUsage=critical,keyCertSign")
    openssl("server", "-CA", "authority.pem", "-CAkey", "authority.key", "-addext", "basicConstraints=CA:FALSE",
            "-addext", "subjectAltName=DNS:example.org,DNS:*.example.org")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    return (folder / "authority.pem").read_text(), context


class Files(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass


class Servers:
    """`asked` has each name that the name server was asked for, and `reached` each address that was greeted at."""

    def __init__(self, world, folder):
        self.asked, self.reached, self.names = [], [], dict(NAMES)
        self.site = folder / "site"
        self.site.mkdir()
        (self.site / "index.html").write_text("<p>hello from outside</p>")
        self.authority, tls = make_authority(folder)
        files = functools.partial(Files, client_address=("", 0), server=None, directory=str(self.site))

        def secure(connection):
            with tls.wrap_socket(connection, server_side=True) as wrapped:
                files(wrapped)

        world.outside.serve(80, files)
        world.outside.serve(443, secure)
        world.outside.serve(ECHO, echo)
        for namespace in (world.outside, world.host):
            namespace.serve(GREETER, self._greet)
        with world.outside.entered():
            self._queries = world.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self._queries.bind((LAN, 53))
        threading.Thread(target=self._answer_queries, daemon=True).start()

    def _greet(self, connection):
        address = connection.getsockname()[0].removeprefix("::ffff:")
        self.reached.append(address)
        connection.sendall(f"{address}\n".encode())

    def _answer_queries(self):
        with contextlib.suppress(OSError):
            while True:
                query, sender = self._queries.recvfrom(4096)
                if b"\6silent" not in query:
                    self._queries.sendto(self._answer(query), sender)

    def _answer(self, query):
        labels, at = [], 12
        while length := query[at]:
            labels.append(query[at + 1:at + 1 + length].decode())
            at += length + 1
        name, kind = ".".join(labels), struct.unpack_from("!H", query, at + 1)[0]
        self.asked.append(name)
        addresses = [ipaddress.ip_address(text) for text in self.names.get(name, [])]
        records = [address.packed for address in addresses if kind == {4: 1, 6: 28}[address.version]]
        if kind == 16 and addresses:
            records = [b"\x05words"]
        head = query[:2] + struct.pack("!5H", 0x8180 if addresses else 0x8183, 1, len(records), 0, 0)
        return head + query[12:at + 5] + b"".join(struct.pack("!3HIH", 0xC00C, kind, 1, 0, len(record)) + record
                                                  for record in records)
