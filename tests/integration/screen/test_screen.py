"""A box's screen: when it starts, and which steps keep a picture of it."""
import os
import signal

import pytest

from harness import Refused, wait_until
from harness.processes import screend_pid
from screen_rig import SHOW_RED, picture_of, step_of


def test_the_first_x_client_starts_the_screen_and_its_step_keeps_a_picture(workstation):
    workstation.output("true", note="No drawing")
    assert not workstation.status()["screenOn"]
    workstation.output(SHOW_RED, note="Opening")
    assert picture_of(workstation, "Opening").getpixel((100, 100)) == (255, 0, 0)
    status = workstation.status()
    assert status["screenOn"] and status["posterId"] == step_of(workstation, "Opening")["media"][0]["id"]
    assert "media" not in step_of(workstation, "No drawing")


def test_only_foreground_steps_that_change_the_screen_keep_a_picture(workstation):
    workstation.output(SHOW_RED + "; sleep 1", note="Opening")
    workstation.output("xdotool getactivewindow", note="Looking")
    workstation.output("DISPLAY=:99 xdotool getactivewindow windowmove --sync 50 0; sleep 1", note="Reading",
                       readOnly=True)
    workstation.output("pkill xterm; while xdotool search --class xterm; do :; done", note="Closing")
    workstation.call("DELETE")  # which does not wait for the last picture to settle, yet keeps it
    assert [step["note"] for step in workstation.status()["steps"] if "media" in step] == ["Opening", "Closing"]
    assert picture_of(workstation, "Closing").getpixel((100, 100)) != (255, 0, 0)


def test_a_picture_shows_its_own_step_and_not_the_next(workstation):
    workstation.output(SHOW_RED + "; sleep 1", note="First")
    workstation.output("xdotool getactivewindow windowmove --sync 600 400", note="Second")
    assert picture_of(workstation, "First").getpixel((100, 100)) == (255, 0, 0)
    assert picture_of(workstation, "Second").getpixel((700, 500)) == (255, 0, 0)


@pytest.mark.parametrize("arguments, size", [
    ({}, (1280, 800)),
    ({"orientation": "portrait"}, (390, 844)),
    ({"screen": {"width": 3840, "height": 2160}}, (3840, 2160)),
])
def test_any_image_has_a_screen_of_the_size_asked_for(engine, arguments, size):
    with engine.box(**arguments) as box:
        shot = box.call("POST", "/shot", {"target": "screen"})
        png = engine.download(shot["url"])
        assert (shot["width"], shot["height"]) == size == (int.from_bytes(png[16:20],
                                                                          "big"), int.from_bytes(png[20:24], "big"))


def test_clients_can_share_private_memory_with_the_server(workstation):
    workstation.output("""cat > shm.py <<'END'
import ctypes as c
x, ext, libc = c.CDLL("libX11.so.6"), c.CDLL("libXext.so.6"), c.CDLL(None)
x.XOpenDisplay.restype = libc.shmat.restype = c.c_void_p
class Segment(c.Structure):
    _fields_ = [("seg", c.c_ulong), ("id", c.c_int), ("at", c.c_void_p), ("readOnly", c.c_int)]
display = c.c_void_p(x.XOpenDisplay(None))
id = libc.shmget(0, 4096, 0o1600)
ext.XShmAttach(display, c.byref(Segment(0, id, libc.shmat(id, None, 0), 0)))
x.XSync(display, 0)
print(open("/proc/sysvipc/shm").read().splitlines()[1].split()[6])
END""")
    assert workstation.output("python3 shm.py") == "2\n"  # attached by the client and by the server


def test_a_screen_that_has_ended_starts_again(workstation):
    workstation.output(SHOW_RED)
    os.kill(screend_pid(workstation), signal.SIGKILL)
    wait_until(lambda: not workstation.status()["screenOn"], "the screen is off")
    workstation.output(SHOW_RED, note="Again")
    assert picture_of(workstation, "Again").getpixel((100, 100)) == (255, 0, 0)


def test_only_the_person_gets_the_live_screen(engine, box):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
               "Sec-WebSocket-Key": "dml0cmluZS10ZXN0LWtleQ=="}
    with pytest.raises(Refused, match="403"):
        box.call("GET", "/screen", headers=upgrade)
    with engine.request("GET", f"/v1/boxes/{box.id}/screen", role="person", headers=upgrade) as response:
        assert response.status == 101
        assert response.fp.read(14) == b"\x82\x0cRFB 003.008\n"
