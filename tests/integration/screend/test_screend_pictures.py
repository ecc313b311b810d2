"""What a picture holds, and which steps get one."""
import contextlib
import itertools
import random
import re
import threading
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from Xlib import X

from harness import wait_until
from screend_rig import BLACK, BLUE, HEIGHT, RED, WHITE, WIDTH


def test_a_request_from_before_the_start_gets_the_empty_screen(unstarted):
    control = unstarted.control()
    request = control.send("beginStep", step="early")
    unstarted.start()
    control.receive(request)
    picture = control.picture()
    assert (picture.size, picture.windows, picture.colours()) == ((WIDTH, HEIGHT), 0, {BLACK})
    assert not control.end("early").taken


def test_every_pixel_arrives_and_the_thumbnail_averages_them(unstarted):
    screen = unstarted.start((1280, 40))
    client = screen.client()
    window = client.window(0, 0, 1280, 40)
    noise = Image.frombytes("RGB", (1280, 40), random.Random(1).randbytes(1280 * 40 * 3))
    noise.paste(RED, (0, 10, 1280, 20))  # rows that repeat are written differently
    window.put_image(window.create_gc(), 0, 0, 1280, 40, X.ZPixmap, 24, 0, noise.tobytes("raw", "BGRX"))
    client.display.sync()
    picture = screen.control().picture()
    assert picture.image.tobytes() == noise.tobytes()
    assert picture.thumbnail.size == (640, 20)
    assert max(high for _, high in ImageChops.difference(picture.thumbnail, noise.reduce(2)).getextrema()) <= 1


def test_only_the_windows_that_show_are_counted(control, client):
    client.window()
    client.window(dialog=True)
    client.root.create_window(0, 0, 50, 50, 0, X.CopyFromParent)
    client.root.create_window(-100, -100, 1, 1, 0, X.CopyFromParent, override_redirect=True).map()
    client.root.create_window(0, 0, 50, 50, 0, 0, X.InputOnly, override_redirect=True).map()
    client.display.sync()
    assert control.picture().windows == 2
    client.close()
    wait_until(lambda: control.picture().windows == 0, "the windows have gone")


def test_a_step_that_draws_gets_a_picture(control, client):
    window = client.window()
    control.begin()
    client.fill(window, 10, 10, 100, 50, RED)
    picture = control.end()
    assert (picture.image.getpixel((20, 20)), picture.windows) == (RED, 1)


def test_drawing_the_same_pixels_or_moving_the_pointer_is_no_change(screen, control, client):
    window = client.window()
    control.begin()
    client.fill(window, 0, 0, 200, 100, RED)
    client.fill(window, 0, 0, 200, 100, WHITE)
    screen.run("xdotool", "mousemove", "50", "50")
    assert not control.end().taken


def test_a_step_that_began_before_the_screen_is_compared_with_an_empty_one(control, client):
    assert not control.end("drew nothing").taken
    client.window()
    assert control.end("opened a window").colours() == {BLACK, WHITE}


def test_steps_overlap_and_outlive_the_engine(screen, control, client):
    window = client.window()
    control.begin("before")
    client.fill(window, 0, 0, 200, 100, BLUE)
    control.begin("after")
    control.socket.close()
    next_engine = screen.control()
    assert not next_engine.end("after").taken
    assert next_engine.end("before").colours() == {BLACK, BLUE}


@contextlib.contextmanager
def blinking(screen, window_id, area):
    """A cursor that blinks when, and only when, the returned event is set."""
    client, running, finished = screen.client(), threading.Event(), threading.Event()
    window = client.display.create_resource_object("window", window_id)

    def blink():
        running.wait()
        for colour in itertools.cycle([WHITE, BLACK]):
            client.fill(window, *area, colour)
            if finished.wait(0.2):
                return

    thread = threading.Thread(target=blink)
    thread.start()
    try:
        yield running
    finally:
        running.set()
        finished.set()
        thread.join()


@pytest.mark.parametrize("area", [(20, 20, 1, 16), (20, 20, 9, 18), (20, 20, 10, 10)], ids=["bar", "block", "square"])
def test_a_blinking_cursor_is_no_change(screen, control, client, area):
    window = client.window()
    with blinking(screen, window.id, area) as running:
        control.begin()
        client.fill(window, *area, BLACK)
        ending = control.send("endStep", step="step")
        control.picture()  # requests are taken in order, so the step has now ended with the cursor showing
        running.set()
        assert not control.receive(ending)[0]["taken"]


def test_one_character_typed_at_a_blinking_cursor_is_a_change(screen, control, client):
    screen.launch("xterm", "-bc", "-bcn", "200", "-bcf", "200", "-e", "cat")
    wait_until(client.active, "the terminal has the keyboard")

    def marks_in_first_cell(picture):
        return len(picture.image.crop((2, 2, 8, 15)).getcolors()) > 1

    wait_until(lambda: not marks_in_first_cell(control.picture()), "the terminal is drawn")
    for _ in range(3):
        control.begin()
        first = control.picture().image
        wait_until(lambda: control.picture().image != first, "the cursor blinks")
        assert not control.end().taken
    control.begin()
    screen.run("xdotool", "type", ".")
    wait_until(lambda: marks_in_first_cell(control.picture()), "the character shows")
    assert control.end().taken


def test_drawing_outside_a_step_does_not_wake_the_program(screen, control, client):
    def wake_ups():
        return sum(int(re.search(r"^voluntary_ctxt_switches:\s+(\d+)", status.read_text(), re.M)[1])
                   for status in Path(f"/proc/{screen.pid}/task").glob("*/status"))

    window = client.window()
    control.picture()
    before = wake_ups()
    for shade in range(500):
        client.fill(window, 0, 0, 200, 100, (shade % 256, 0, 0))
    assert wake_ups() - before < 25
