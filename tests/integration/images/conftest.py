"""Scratch image stores, and mirrors on loopback whose behaviour a test chooses."""
import base64
import contextlib
import http.server
import json
import os
import subprocess
import threading

import pytest

from harness import IMAGES, Engine


class Mirror(http.server.ThreadingHTTPServer):
    """Sends apt on to the mirrors of the stdlib image, once it has logged in. It can also fail, or never answer."""

    password = "password-of-the-mirror"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), MirrorHandler)
        sources = next(IMAGES.glob("*/stdlib/current/rootfs/etc/apt/sources.list")).read_text().splitlines()
        self.targets = {"debian": sources[0].split()[1], "debian-security": sources[-1].split()[1]}
        self.url = f"http://builder:{self.password}@127.0.0.1:{self.server_port}/debian"
        self.behaviour = "forward"
        self.requests = []
        self.closing = threading.Event()


class MirrorHandler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        mirror.requests.append(self.path)
        if mirror.behaviour == "stall":
            mirror.closing.wait()
            return
        _, archive, path = self.path.split("/", 2)
        login = base64.b64encode(f"builder:{mirror.password}".encode()).decode()
        if mirror.behaviour == "missing":
            self.send_response(404)
        elif self.headers["Authorization"] != f"Basic {login}":
            self.send_response(401)
        else:
            self.send_response(302)
            self.send_header("Location", f"{mirror.targets[archive]}/{path}")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror():
    with Mirror() as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def store(tmp_path):
    """A store that does not exist yet, with an awkward name, below a folder that a box's ids cannot cross."""
    tmp_path.chmod(0o700)
    path = tmp_path / "images, with: spaces é"
    yield path
    as_owner = [] if os.geteuid() == 0 else ["unshare", "--map-auto", "--map-root-user"]
    subprocess.run([*as_owner, "rm", "-rf", path], check=True)


@pytest.fixture
def start_engine(tmp_path, store, mirror):
    """Starts engines that build into `store` from `mirror`."""
    with contextlib.ExitStack() as engines:
        def start(name="home", **options):
            home = tmp_path / name
            home.mkdir(exist_ok=True)
            (home / "settings.json").write_text(json.dumps({"debianMirror": mirror.url}))
            return engines.enter_context(contextlib.closing(Engine(home, images=store, **options))).start()

        yield start
