"""vitrine demo, against a real browser."""
import contextlib
import signal
import subprocess

from PIL import Image

from harness import BIN


@contextlib.contextmanager
def running_demo(engine):
    """Yields the process, and a function that reads its output up to the line that holds a text."""
    with subprocess.Popen([BIN / "vitrine", "demo"], env=engine.env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield demo, lambda text: next(line for line in demo.stdout if text in line)
        finally:
            demo.kill()


def only_box(engine):
    [box] = engine.call("GET", "/v1/boxes?all=1")["boxes"]
    return box


def test_headless_it_leaves_pictures_and_no_box(own_engine):
    result = own_engine.cli("demo", "--headless", timeout=600)
    assert result.returncode == 0, result.stderr
    folder = own_engine.home / "demo"
    assert str(folder) in result.stdout and "connect claude" in result.stdout
    assert "spring20 refused, total $120.00\n" in result.stdout

    def verdict_colour(name):
        [path] = folder.glob(f"*{name}.png")
        with Image.open(path) as picture:
            assert picture.size == (1280, 800)
            return picture.convert("RGB").getpixel((1170, 368))

    assert verdict_colour("lower-case") == (0xfb, 0xe6, 0xe1)
    assert verdict_colour("coupon-again") == (0xe2, 0xee, 0xdd)
    assert only_box(own_engine)["status"] == "stopped"


def test_it_waits_out_a_takeover_and_a_restart_and_prints_the_answer(own_engine):
    with running_demo(own_engine.start()) as (demo, read_to):
        read_to("Copying the shop")
        control = f"/v1/boxes/{only_box(own_engine)['id']}/control"
        own_engine.call("POST", control, role="person")
        read_to("You have taken over")
        own_engine.call("DELETE", control, {"message": "Carry on"}, role="person")
        read_to("Carry on")

        read_to("Waiting for your answer")
        own_engine.stop()
        own_engine.cli("list")
        [review] = own_engine.call("GET", "/v1/reviews", role="person")["reviews"]
        own_engine.call("POST", f"/v1/reviews/{review['reviewId']}/report",
                        {"verdict": "changes_requested", "message": "Greener, please"}, role="person")
        assert read_to("You asked") == "You asked for changes: Greener, please\n"
        assert demo.wait(timeout=120) == 0
    assert only_box(own_engine)["status"] == "stopped"


def test_ctrl_c_stops_its_box(own_engine):
    with running_demo(own_engine.start()) as (demo, read_to):
        read_to("Copying the shop")
        demo.send_signal(signal.SIGINT)
        assert demo.wait(timeout=120) == 130
    assert only_box(own_engine)["status"] == "stopped"


def test_it_ends_when_the_person_stops_its_box(own_engine):
    with running_demo(own_engine.start()) as (demo, read_to):
        read_to("Copying the shop")
        own_engine.call("DELETE", f"/v1/boxes/{only_box(own_engine)['id']}", role="person")
        read_to("The box was stopped")
        assert demo.wait(timeout=120) == 0
