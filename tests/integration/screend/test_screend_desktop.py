"""How windows, keys and viewers behave on the screen."""
import os
import signal
import struct
from pathlib import Path

import pytest
from Xlib import XK, X

from harness import wait_until
from screend_rig import BLUE, HEIGHT, WIDTH


def test_the_client_that_waited_for_the_screen_gets_the_keyboard(unstarted, tmp_path):
    typed = tmp_path / "typed"
    unstarted.launch("xterm", "-e", "sh", "-c", 'head -1 >"$0"', typed)
    unstarted.start()
    client = unstarted.client()
    wait_until(client.active, "the terminal is active")
    unstarted.run("xdotool", "type", "hello\r")
    wait_until(lambda: typed.exists() and typed.read_text() == "hello\n", "the terminal has the text")


def test_a_window_from_before_openbox_is_given_the_keyboard(screen, client):
    client.window()
    openbox = screen.program("openbox")
    os.kill(screen.pid, signal.SIGSTOP)
    os.kill(openbox, signal.SIGKILL)
    wait_until(lambda: not client.root.get_attributes().all_event_masks & X.SubstructureRedirectMask, "Openbox is gone")
    window = client.root.create_window(300, 300, 50, 50, 0, X.CopyFromParent)
    window.map()
    client.display.sync()
    os.kill(screen.pid, signal.SIGCONT)
    wait_until(lambda: client.display.get_input_focus().focus == window, "the new Openbox focuses the window")
    assert "Openbox was ended by SIGKILL" in screen.log()


def test_a_window_of_the_screens_size_fills_it(control, client):
    client.window(0, 0, WIDTH, HEIGHT, BLUE)
    assert control.picture().colours() == {BLUE}


def test_a_dialog_is_centred_under_a_title_bar(client):
    client.window()
    dialog = client.window(0, 0, 200, 100, dialog=True)
    left, right, top, bottom = client.numbers(dialog, "_NET_FRAME_EXTENTS")
    frame = dialog.query_tree().parent.get_geometry()
    assert top >= 15
    assert abs(2 * frame.x + 200 + left + right - WIDTH) <= 2
    assert abs(2 * frame.y + 100 + top + bottom - HEIGHT) <= 2


def test_the_keyboard_follows_new_windows_clicks_and_xdotool(screen, client):
    first = client.window(0, 0)
    second = client.window(300, 300)
    screen.run("xdotool", "mousemove", "50", "50", "click", "1")
    wait_until(lambda: client.active() == first.id, "the clicked window is active")
    screen.run("xdotool", "windowactivate", "--sync", str(second.id))
    assert int(screen.run("xdotool", "getactivewindow")) == second.id


@pytest.mark.parametrize("keys, last", [("alt+Tab", "Tab"), ("alt+F4", "F4"), ("alt+space", "space"), ("super+d", "d")])
def test_every_key_reaches_the_program(screen, client, keys, last):
    client.window(events=X.KeyPressMask)
    screen.run("xdotool", "key", keys)
    client.display.sync()
    events = [client.display.next_event() for _ in range(client.display.pending_events())]
    assert client.display.keysym_to_keycode(XK.string_to_keysym(last)) in [
        event.detail for event in events if event.type == X.KeyPress]


def test_the_pointer_rests_in_the_corner(control, client):
    control.picture()
    pointer = client.root.query_pointer()
    assert (pointer.root_x, pointer.root_y) == (WIDTH - 1, HEIGHT - 1)


def greet_vnc(connection):
    """Asks for the screen alone, as a rude viewer would, and returns its size."""
    with connection.makefile("rwb", buffering=0) as stream:
        assert stream.read(12) == b"RFB 003.008\n"
        stream.write(b"RFB 003.008\n")
        assert stream.read(2) == b"\x01\x01"
        stream.write(b"\x01")
        assert stream.read(4) == bytes(4)
        stream.write(b"\x00")
        return struct.unpack(">HH", stream.read(256)[:4])


def test_viewers_share_the_screen_and_cannot_resize_it(control, client):
    with control.viewer() as first, control.viewer() as second:
        assert greet_vnc(first) == greet_vnc(second) == (WIDTH, HEIGHT)
        first.sendall(struct.pack(">BxHii", 2, 2, 0, -308))  # understands changes of size
        first.sendall(struct.pack(">BxHHBxIHHHHI", 251, 640, 480, 1, 1, 0, 0, 640, 480, 0))
        first.sendall(struct.pack(">BBHH", 5, 0, 12, 34))
        wait_until(lambda: client.root.query_pointer().root_y == 34, "the first viewer moves the pointer")
    assert control.picture().size == (WIDTH, HEIGHT)


def test_the_server_listens_nowhere_else(screen, control):
    control.picture()
    network = Path(f"/proc/{screen.pid}/net")
    sockets = [line.split() for line in (network / "unix").read_text().splitlines()[1:]]
    assert {row[7] for row in sockets if row[3] == "00010000"} == {"/tmp/.X11-unix/X99", "/tmp/vnc.sock"}
    assert all(len(table.read_text().splitlines()) == 1 for table in network.glob("tcp*"))
