"""A box that waits for the person, and one whose agent has left."""
import contextlib

from harness import Box, wait_until
from mcp_agent import Agent

from . import tour


@tour("working")
def waiting(scene):
    with contextlib.ExitStack() as stack:
        with contextlib.closing(Agent(scene.engine.env)) as agent:
            left = Box(scene.engine, agent.call("sandbox_start", name="Dark mode", image="stdlib",
                                                goal="Give the settings page a dark theme"))
            stack.callback(left.call, "DELETE", "")
            agent.call("sandbox_exec", id=left.id, note="Switching the settings page to colour tokens",
                       cmd="echo ':root { --ink: #eee }' >tokens.css")
        wait_until(lambda: left.status()["agent"]["state"] == "left", "the agent has left")
        asking = Box(scene.engine, scene.engine.call("POST", "/v1/boxes", {"name": "Invoice export"}))
        stack.callback(asking.call, "DELETE", "")
        asking.call("POST", "/takeover", {"note": "Please sign in to the billing site. I will carry on from there.",
                                          "waitSec": 0})
        scene.open_box(asking)
        yield "asked-to-take-over"
        scene.go("overview")
        yield "overview-waiting"
        scene.display.run("xdotool", "mousemove", scene.display.width - 10, scene.display.height // 2,
                          "click", "--repeat", 40, "--delay", 5, 5)
        yield "overview-end"
