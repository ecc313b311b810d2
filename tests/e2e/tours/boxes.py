"""The overview, a box, a review and a takeover."""
from desktop import ATTENTION
from harness import wait_until

from . import tour


@tour("review")
def overview(scene):
    scene.open_box(scene.demo)  # which shows that the boxes are loaded
    scene.go("overview")
    yield "overview"
    scene.dialog("ctrl+n")
    yield "new-box"


@tour("review")
def reviewing(scene):
    scene.open_box(scene.demo, "review")
    yield "review"


@tour("working")
def watching(scene):
    scene.open_box(scene.demo)
    yield "box"
    scene.press("ctrl+Tab")
    yield "screenshots"


@tour("working")
def taking_over(scene):
    scene.open_box(scene.demo)
    try:
        scene.press("ctrl+t")
        wait_until(lambda: scene.demo.status()["controlledBy"] == "human", "the person has control")
        scene.display.wait_for(ATTENTION, "the window shows it", run=300)
        yield "control"
        scene.dialog("shift+Escape", "ctrl+t")
        yield "hand-back"
    finally:
        if scene.demo.status()["controlledBy"] == "human":
            scene.demo.call("DELETE", "/control", {}, role="person")
