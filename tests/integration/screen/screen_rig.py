"""What the screen's tests share: a small program to click on, and decoding what a step kept."""
import contextlib
import io
import json
import struct
import subprocess
from pathlib import Path

import websocket
from PIL import Image

from harness import wait_until
from harness.x_client import SOURCE

BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)
SHOW_RED = ("xterm -bg red -geometry 60x20+0+0 -e sleep 600 >/dev/null 2>&1 & "
            "xdotool search --sync --onlyvisible --class xterm")
CLICK = {"click": {"x": 100, "y": 100}}


def x_program(*arguments):
    return ["python3", "-c", SOURCE, *map(str, arguments)]


class Button:
    """The program `button` of harness/x_client.py."""

    def __init__(self, box):
        self.box = box
        self.log = box.exec(argv=x_program("button"), background=True)["logPath"]
        self.wait_for("ready")

    def lines(self):
        return self.box.output(argv=["cat", self.log], readOnly=True).splitlines()

    def wait_for(self, line):
        return wait_until(lambda: line in (lines := self.lines()) and lines, f"the program has printed {line}")[1:]


def act(box, *actions, note="Acting", **options):
    return box.call("POST", "/input", {"note": note, "actions": list(actions)}, **options)


def step_of(box, note):
    return next(step for step in box.call("GET", "/steps")["steps"] if step["note"] == note)


def media_of(box, note, kind, count=1):
    def kept():
        found = [media for media in step_of(box, note).get("media", []) if media["kind"] == kind]
        return len(found) >= count and found

    return wait_until(kept, f"the step {note} has {count} of the kind {kind}")


def image_at(engine, url):
    return Image.open(io.BytesIO(engine.download(url))).convert("RGB")


def picture_of(box, note):
    return image_at(box.engine, media_of(box, note, "screenshot")[0]["url"])


def probe(url):
    answer = subprocess.run(["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_format", url],
                            capture_output=True, check=True)
    assert answer.stderr == b""
    facts = json.loads(answer.stdout)
    return {**facts["streams"][0], **facts["format"]}


def nearest_colour(pixel):
    """Video changes every colour a little."""
    for colour in (BLACK, RED, GREEN, BLUE):
        if all(abs(a - b) <= 12 for a, b in zip(pixel, colour)):
            return colour
    return tuple(pixel)


def colours_in(media, x=100, y=100, options=()):
    """The colours that one pixel goes through, as FFmpeg decodes the video from its URL."""
    answer = subprocess.run(["ffmpeg", "-v", "error", *options, "-i", media["url"], "-fps_mode", "passthrough",
                             "-enc_time_base", "-1", "-vf", f"format=rgb24,crop=1:1:{x}:{y}", "-f", "rawvideo", "-"],
                            capture_output=True, check=True)
    assert answer.stderr == b""
    colours = [nearest_colour(pixel) for pixel in struct.iter_unpack("3B", answer.stdout)]
    return [colour for before, colour in zip([None, *colours], colours) if colour != before]


def codec_report(output):
    """What vitrine-codec says, and the pictures that it made."""
    size = struct.unpack_from("I", output)[0]
    header, payload = json.loads(output[12:12 + size]), io.BytesIO(output[12 + size:])
    report = header.get("body", header)
    return report, [Image.open(io.BytesIO(payload.read(part["bytes"]))) for part in report.get("parts", [])]


def recorders_of(engine):
    found = subprocess.run(["pgrep", "--parent", str(engine.process.pid), "-f", "vitrine-codec record"],
                           capture_output=True, text=True)
    return [int(pid) for pid in found.stdout.split()]


def wait_for_fragments(engine, count):
    """Returns once the recording that is under way has that many on the disk."""
    def written():
        with contextlib.suppress(FileNotFoundError):
            return any(path.read_bytes().count(b"moof") >= count for path in Path(engine.home).glob("recording/*"))

    wait_until(written, "the recorder has written to its file")


class Viewer(contextlib.ExitStack):
    """The person's mouse and keyboard, over RFB."""

    def __init__(self, box):
        super().__init__()
        self.socket = websocket.create_connection(
            f"ws{box.engine.url[4:]}/v1/boxes/{box.id}/screen", suppress_origin=True, timeout=60,
            header=[f"Authorization: Bearer {box.engine.token('person')}"])
        self.callback(self.socket.shutdown)
        for answer in (b"RFB 003.008\n", b"\x01", b"\x01"):
            self.socket.recv()
            self.socket.send_binary(answer)
        self.socket.recv()

    def key(self, keysym, down):
        self.socket.send_binary(struct.pack(">BBxxI", 4, down, keysym))

    def pointer(self, buttons, x=100, y=100):
        self.socket.send_binary(struct.pack(">BBHH", 5, buttons, x, y))
