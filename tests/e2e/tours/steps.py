"""An open step, and the search for one."""
from . import tour


def commands(scene):
    return [step for step in scene.demo.call("GET", "/steps")["steps"] if step["kind"] == "exec"]


@tour("working")
def open_steps(scene):
    recorded = next(step for step in commands(scene) if len(step.get("media", [])) > 1)
    scene.go(f"boxes/{scene.demo.id}/steps/{recorded['id']}")
    yield "step"
    scene.dialog("Escape")
    printed = next(step for step in commands(scene) if "media" not in step
                   and scene.demo.call("GET", f"/steps/{step['id']}").get("output", {}).get("stdout"))
    scene.go(f"boxes/{scene.demo.id}/steps/{printed['id']}")
    yield "step-output"


@tour("working")
def searching(scene):
    scene.open_box(scene.demo)
    scene.go("overview")
    scene.press("ctrl+k", *"coupon")
    yield "search"
