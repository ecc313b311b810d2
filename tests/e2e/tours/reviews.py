"""A review of a web page with its tabs and its marks, and the dialogs of a box."""
import contextlib
import subprocess
import tempfile
from pathlib import Path

from harness import BIN, Box

from . import tour

PAPER = "fbfaf7"
BEFORE = """<!doctype html>
<meta name="viewport" content="width=device-width">
<style>
  body { font: 18px sans-serif; margin: 0; padding: 5vw; background: #fbfaf7; color: #38332b }
  p { display: flex; justify-content: space-between; border-bottom: 1px solid #e6e2da; padding: 14px 0; margin: 0 }
  button { font: inherit; margin-top: 28px; padding: 14px 36px; border: 0; background: #1f7a57; color: white }
</style>
<h1>Your cart</h1>
<p>Linen notebook <b>12.00</b></p>
<p>Brass pencil <b>8.00</b></p>
<p>Total <b>20.00</b></p>
<button>Check out</button>
"""
AFTER = BEFORE.replace("<p>Total", "<p>Coupon SAVE10 <b>-2.00</b></p>\n<p>Total").replace("Check out", "Pay now") \
    + '<script src="http://cdn.localhost:9/confetti.js"></script>\n'


@contextlib.contextmanager
def shop(engine):
    box = Box(engine, engine.call("POST", "/v1/boxes", {"name": "Coupon in the cart", "image": "stdlib"}))
    try:
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "shop").mkdir()
            (Path(folder) / "shop/cart.html").write_text(BEFORE)
            subprocess.run([BIN / "vitrine", "sync", box.id, f"{folder}/shop"], env=engine.env, check=True,
                           stdout=subprocess.DEVNULL)
        for step in ({"note": "Adding the coupon", "cmd": "cat >shop/cart.html; echo SAVE10=10% >shop/coupons.txt",
                      "stdin": AFTER},
                     {"note": "Fetching the tax rates", "cmd": "getent hosts rates.example.test"},
                     {"note": "Starting the server", "cmd": "python3 -m http.server -d shop 3000", "background": True},
                     {"note": "Waiting for it", "cmd": "until echo >/dev/tcp/127.0.0.1/3000; do sleep .1; done"}):
            box.call("POST", "/exec", step)
        box.call("POST", "/review", {"what": "Try SAVE10 in the cart. The total should change without a reload.",
                                     "open": "web", "port": 3000, "path": "/cart.html", "waitSec": 0})
        yield box
    finally:
        box.call("DELETE", "")


@tour("working")
def web_review(scene):
    with shop(scene.engine) as box:
        scene.open_box(box, "review")
        page = scene.display.wait_for(PAPER, "the review shows the page", run=200)
        yield "web-review"

        def at(x, y):  # in parts of the page's width
            return (int(start + part * (page.right - page.left)) for start, part in ((page.left, x), (page.top, y)))

        scene.press("ctrl+m")
        scene.display.run("xdotool", "mousemove", *at(0.85, 0.275), "mousedown", 1,
                          "mousemove", *at(0.99, 0.345), "mouseup", 1)
        scene.display.type("Still shows the old total\r")
        yield "marking"
        for page_name in "review-recordings", "review-changes", "review-steps", "review-network":
            scene.press("ctrl+Tab")
            yield page_name
        scene.open_box(box)
        yield "note-with-picture"
