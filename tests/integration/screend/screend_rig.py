"""vitrine-screend alone in namespaces like its sandbox's, with the test playing both the engine and the box."""
import contextlib
import io
import itertools
import json
import os
import socket
import struct
import subprocess
from pathlib import Path

import Xlib.display
import Xlib.error
from PIL import Image
from Xlib import X, Xatom, Xutil

from harness import BIN, wait_until

WIDTH, HEIGHT = 800, 600
BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)


def pixel_of(colour):
    return int.from_bytes(bytes(colour), "big")


def listening(path):
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(path))
    listener.listen(16)
    return listener


class Picture:
    def __init__(self, body, payload):
        self.taken, self.windows, self.size = body["taken"], body["windows"], (body["width"], body["height"])
        if self.taken:
            self.image = Image.open(io.BytesIO(payload[:body["pngBytes"]]))
            self.thumbnail = Image.open(io.BytesIO(payload[body["pngBytes"]:]))

    def colours(self):
        return {colour for _, colour in self.image.getcolors(1 << 24)}


class Control:
    """The engine's end of the control socket."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(60)
        self.socket.connect(str(path))
        self.ids, self.replies = itertools.count(1), {}

    def send(self, kind, **body):
        request_id = next(self.ids)
        header = json.dumps({"type": kind, "id": request_id, "body": body}).encode()
        self.socket.sendall(struct.pack("III", len(header), 0, 0) + header)
        return request_id

    def receive(self, request_id):
        while request_id not in self.replies:
            fds = []
            header_size, payload_size, _ = struct.unpack("III", self._read(12, fds))
            header = json.loads(self._read(header_size, fds))
            self.replies[header["replyTo"]] = header, self._read(payload_size, fds), fds
        header, payload, fds = self.replies.pop(request_id)
        assert "error" not in header, header
        return header["body"], payload, fds

    def _read(self, count, fds):
        data = b""
        while len(data) < count:
            piece, passed, _, _ = socket.recv_fds(self.socket, count - len(data), 1)
            assert piece, "vitrine-screend closed the connection"
            data += piece
            fds += passed
        return data

    def picture(self):
        return Picture(*self.receive(self.send("takePicture"))[:2])

    def begin(self, step="step"):
        self.receive(self.send("beginStep", step=step))

    def end(self, step="step"):
        return Picture(*self.receive(self.send("endStep", step=step))[:2])

    def viewer(self):
        connection = socket.socket(fileno=self.receive(self.send("openViewer"))[2][0])
        connection.settimeout(60)
        return connection


class Screen(contextlib.ExitStack):
    """Both sockets listen from the start, as the keeper's do. start() launches the program."""

    def __init__(self, folder):
        super().__init__()
        self.control_path, self.log_path = folder / "control", folder / "log"
        self.listeners = [self.enter_context(listening(self.control_path)), self.enter_context(self._claim_display())]
        self.env = {**os.environ, "DISPLAY": self.name}
        self.process = None

    def _claim_display(self):
        sockets = Path("/tmp/.X11-unix")
        if not sockets.exists():
            sockets.mkdir(exist_ok=True)
            sockets.chmod(0o1777)
        number = next(n for n in itertools.count(2000 + os.getpid() % 20000) if not (sockets / f"X{n}").exists())
        self.name = f":{number}"
        listener = listening(sockets / f"X{number}")
        self.callback((sockets / f"X{number}").unlink)
        return listener

    def start(self, size=(WIDTH, HEIGHT), path="/usr/bin:/bin"):
        inside = 'exec 3<&0 4<&1 </dev/null >&2; mount -t tmpfs none /tmp && PATH=$0 exec ./vitrine-screend "$@"'
        with open(self.log_path, "w") as log:
            self.process = subprocess.Popen(
                ["unshare", "--map-root-user", "--mount-proc", "--net", "--pid", "--kill-child",
                 "sh", "-c", inside, path, *map(str, size)],
                stdin=self.listeners[0], stdout=self.listeners[1], stderr=log, cwd=BIN,
                env={"HOME": "/tmp", "PATH": "/usr/bin:/bin"})
        self.callback(self.process.wait)
        self.callback(self.process.kill)
        for listener in self.listeners:
            listener.close()
        return self

    def control(self):
        control = Control(self.control_path)
        self.enter_context(control.socket)
        return control

    def client(self):
        client = Client(self.name)
        self.callback(client.close)
        return client

    def launch(self, *command):
        program = subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL)
        self.callback(program.wait)
        self.callback(program.kill)
        return program

    def run(self, *command):
        return subprocess.run(command, env=self.env, check=True, capture_output=True, text=True, timeout=60).stdout

    @property
    def pid(self):
        return wait_until(lambda: children_of(self.process.pid), "vitrine-screend runs")[0]

    def program(self, name):
        """The pid of one of vitrine-screend's children, or None."""
        for pid in children_of(self.pid):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                if Path(f"/proc/{pid}/comm").read_text().strip() == name:
                    return pid
        return None

    def log(self):
        return self.log_path.read_text()


def children_of(parent):
    found = subprocess.run(["pgrep", "--parent", str(parent)], capture_output=True, text=True)
    return [int(pid) for pid in found.stdout.split()]


class Client:
    """A program in the box."""

    def __init__(self, name):
        self.display = Xlib.display.Display(name)
        self.root = self.display.screen().root

    def close(self):
        with contextlib.suppress(Xlib.error.ConnectionClosedError, OSError):
            self.display.close()

    def window(self, x=0, y=0, width=200, height=100, colour=WHITE, dialog=False, events=0):
        """Returns once the window manager has shown the window."""
        window = self.root.create_window(x, y, width, height, 0, X.CopyFromParent, event_mask=events,
                                         background_pixel=pixel_of(colour))
        if not dialog:
            window.set_wm_normal_hints(flags=Xutil.PPosition)
        else:
            window.change_property(self.display.intern_atom("_NET_WM_WINDOW_TYPE"), Xatom.ATOM, 32,
                                   [self.display.intern_atom("_NET_WM_WINDOW_TYPE_DIALOG")])
        window.map()
        wait_until(lambda: self.active() == window.id, "the window is active")
        return window

    def fill(self, window, x, y, width, height, colour):
        window.fill_rectangle(window.create_gc(foreground=pixel_of(colour)), x, y, width, height)
        self.display.sync()

    def numbers(self, window, name):
        found = window.get_full_property(self.display.intern_atom(name), X.AnyPropertyType)
        return list(found.value) if found else []

    def active(self):
        return next(iter(self.numbers(self.root, "_NET_ACTIVE_WINDOW")), 0)
