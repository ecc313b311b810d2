"""The main job: an agent works in a box while a person watches, takes over and reviews."""
import contextlib

from desktop import ACCENT, ATTENTION
from harness import wait_until
from mcp_agent import Agent

EMPTY, ACCEPTED = "0b7a6b", "7a2fb5"
COUPON = "Save-10% <now>"
PAGE = f"""<!doctype html><title>Checkout</title><body style="margin: 0">
<textarea style="position: fixed; inset: 0; border: 0; background: #{EMPTY}; font-size: 40px" oninput="
  document.title = 'Coupon ' + value;
  if (value === '{COUPON}') style.background = '#{ACCEPTED}'"></textarea>"""


def test_an_agent_is_watched_taken_over_and_answered(own_engine, display, open_app):
    app = open_app()
    wait_until(own_engine.endpoint, "the app hosts an engine")
    with contextlib.closing(Agent(own_engine.env)) as agent:
        box = agent.call("sandbox_start", name="Checkout", goal="Accept coupons", image="workstation")["id"]

        def run(note, cmd, **more):
            return agent.call("sandbox_exec", id=box, note=note, cmd=cmd, **more)

        assert own_engine.endpoint()["pid"] == app.process.pid
        assert run("Writing the page", "cat >index.html", stdin=PAGE)["exitCode"] == 0
        run("Opening it in Chromium", "chromium --kiosk file:///work/index.html", background=True)

        # The person watches. Only the live screen is this wide; the pictures of steps are far smaller.
        app.open_box("Checkout")
        display.wait_for(EMPTY, "the window shows the page", run=600)

        asking = agent.begin("sandbox_review", id=box, what="Type a coupon", open="box", waitSec=25)
        wait_until(lambda: own_engine.call("GET", "/v1/reviews", role="person")["reviews"], "the review is waiting")
        display.press("ctrl+1")
        app.wait_for_title("Vitrine")
        display.click_on(display.wait_for(ACCENT, "the overview has a Review button"))
        app.wait_for_title("Checkout – Vitrine")
        display.click_on(display.wait_for(EMPTY, "the review shows the page", run=600))
        display.type("view only")

        # The person takes over, and the agent is locked out.
        display.press("ctrl+t")
        display.wait_for(ATTENTION, "the window says that the person has control", run=600)
        assert run("Interrupting", "true")["error"]["code"] == "taken_over"
        with own_engine.request("POST", f"/v1/boxes/{box}/exec", {"cmd": "true"}) as response:
            assert response.status == 423
        display.click_on(display.find(EMPTY, run=600))
        display.type(COUPON)
        display.wait_for(ACCEPTED, "the page has the coupon, and nothing typed before the takeover", run=600)

        display.press("shift+Escape", "ctrl+t")
        app.wait_for_title("Hand back to the AI")
        display.type("I typed one\r")
        app.wait_for_title("Checkout – Vitrine")
        wait_until(lambda: not display.find(ATTENTION), "control is handed back")

        # The lowest thing in the accent colour is Approve, and the feedback field is just above it.
        accent = display.find(ACCENT)
        display.click(accent.right - 40, accent.bottom - 150)
        display.type("The coupon works")
        display.click(accent.right - 40, accent.bottom - 10)

        results = [agent.finish(asking)]
        while results[-1]["outcome"] == "waiting" and len(results) < 6:
            results.append(agent.call("sandbox_review", id=box, reviewId=results[0]["reviewId"]))
        assert results[-1]["outcome"] == "approved"
        assert agent.call("sandbox_report", reportId=results[-1]["report"]["reportId"])["message"] == "The coupon works"

        results.append(run("Reading the page", "xdotool search --name '^Coupon' getwindowname"))
        assert results[-1]["stdout"].startswith(f"Coupon {COUPON}")
        notes = [note["message"] for result in results for note in result.get("fromHuman", [])]
        assert sum("I typed one" in note for note in notes) == 1
        assert agent.call("sandbox_stop", id=box)["status"] == "stopped"
