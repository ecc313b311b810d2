"""An X program for any image with Python: it speaks the protocol itself. `SOURCE` is what to run in a box.

    hello    connects, and leaves once the server has answered
    held     prints how many keys and buttons are down
    button   a red window that turns blue when clicked, or green while the right button is down; prints its input
    echo     a red window with a patch that changes colour at each key; if "focused", is ready only with the focus
    moving   fills the screen with scrolling marks, for so many seconds, and 15 or so many times a second
    still    fills the screen with such marks, and stays
"""
import os
import random
import socket
import struct
import sys
import time

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
KEY_PRESS, BUTTON_PRESS, BUTTON_RELEASE, EXPOSE = 2, 4, 5, 12
COLOUR_AFTER = {(BUTTON_PRESS, 1): BLUE, (BUTTON_PRESS, 3): GREEN, (BUTTON_RELEASE, 3): RED}


class Connection:
    def __init__(self) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect("/tmp/.X11-unix/X" + os.environ["DISPLAY"][1:])
        self.socket.sendall(struct.pack("<cxHHHHxx", b"l", 11, 0, 0, 0))
        self.stream = self.socket.makefile("rb")
        setup = self.stream.read(4 * struct.unpack("<6xH", self.stream.read(8))[0])
        self.window, vendor, formats = struct.unpack_from("<4xI8xH3xB", setup)
        self.root, self.width, self.height = struct.unpack_from("<I16xHH", setup, 32 + (vendor + 3 & ~3) + 8 * formats)
        self.events: list[bytes] = []

    def send(self, opcode: int, layout: str = "", *values: int) -> None:
        body = struct.pack("<" + layout, *values)
        self.socket.sendall(struct.pack("<BxH", opcode, 1 + len(body) // 4) + body)

    def ask(self, opcode: int, layout: str = "", *values: int) -> bytes:
        self.send(opcode, layout, *values)
        while (packet := self.stream.read(32))[0] != 1:
            self.events.append(packet)
        return packet + self.stream.read(4 * struct.unpack_from("<I", packet, 4)[0])

    def next_event(self) -> bytes:
        return self.events.pop(0) if self.events else self.stream.read(32)

    def show_window(self, width: int, height: int) -> None:
        keys_buttons_and_exposure, background_and_events = 0x800D, 0x802
        self.send(1, "IIhhHHHHIIII", self.window, self.root, 0, 0, width, height, 0, 1, 0, background_and_events, RED,
                  keys_buttons_and_exposure)
        self.send(55, "III", self.window + 1, self.window, 0)
        self.send(8, "I", self.window)
        while self.next_event()[0] != EXPOSE:
            pass

    def fill(self, colour: int, *areas: int) -> None:
        self.send(56, "III", self.window + 1, 4, colour)
        self.send(70, f"II{len(areas)}h", self.window, self.window + 1, *areas)


def wait_for_focus(x: Connection) -> None:
    while struct.unpack_from("<I", x.ask(43), 8)[0] != x.window:
        time.sleep(0.01)


def echo(x: Connection, focused: bool) -> None:
    x.show_window(x.width, x.height)
    if focused:
        wait_for_focus(x)
    print("ready", flush=True)
    colour = BLUE
    while event := x.next_event():
        if event[0] == KEY_PRESS:
            colour ^= BLUE | GREEN
            x.fill(colour, 20, 20, 160, 160)


def button(x: Connection) -> None:
    x.show_window(400, 300)
    wait_for_focus(x)
    print("ready", flush=True)
    while event := x.next_event():
        kind, detail, left, top, modifiers = struct.unpack_from("<BB18xhh4xH", event)
        if kind == KEY_PRESS:
            plain, shifted = struct.unpack_from("<II", x.ask(101, "BBxx", detail, 1), 32)
            print("key", hex(shifted if modifiers & 1 and shifted else plain), modifiers, flush=True)
        elif kind in (BUTTON_PRESS, BUTTON_RELEASE):
            print("press" if kind == BUTTON_PRESS else "release", detail, left, top, flush=True)
            if colour := COLOUR_AFTER.get((kind, detail)):
                x.fill(colour, 0, 0, 400, 300)


def scroll(x: Connection, frames: int, pause: float) -> None:
    x.show_window(x.width, x.height)
    chance, start, line = random.Random(0), time.monotonic(), 16
    for frame in range(1, frames):
        x.send(62, "IIIhhhhHH", x.window, x.window, x.window + 1, 0, line, 0, 0, x.width, x.height - line)
        x.fill(0xFFFFFF, 0, x.height - line, x.width, line)
        x.fill(chance.getrandbits(23), *(number for left in range(0, x.width, 4) for number in (
            left, x.height - line + chance.randrange(8), chance.randrange(4), chance.randrange(8))))
        x.ask(43)
        time.sleep(max(0, start + frame * pause - time.monotonic()))


def main(mode: str, *arguments: str) -> None:
    x = Connection()
    if mode == "held":
        buttons = struct.unpack_from("<H", x.ask(38, "I", x.root), 24)[0] >> 8
        print(int.from_bytes(x.ask(44)[8:], "little").bit_count(), buttons.bit_count())
    elif mode == "button":
        button(x)
    elif mode == "echo":
        echo(x, "focused" in arguments)
    elif mode == "moving":
        rate = int(arguments[1]) if arguments[1:] else 15
        scroll(x, int(float(arguments[0]) * rate), 1 / rate)
    elif mode == "still":
        scroll(x, 60, 0)
        print("ready", flush=True)
        x.stream.read()


if __name__ == "__main__":
    main(*sys.argv[1:])
else:
    with open(__file__) as own:
        SOURCE = own.read()
