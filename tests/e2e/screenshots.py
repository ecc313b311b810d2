#!/usr/bin/python3
"""Takes the pictures in docs/images/ from the real app, while `vitrine demo` and another agent work in real boxes."""
import argparse
import contextlib
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from desktop import ATTENTION, App, Display  # noqa: E402
from harness import UNTIL_MANAGED, BIN, REPO, Engine, wait_until  # noqa: E402
from mcp_agent import Agent  # noqa: E402

FOR_THE_DOCS = {"box-dark": "box", "overview-light": "overview", "review-light": "review", "control-dark": "control"}

DEMO_BOX, DEMO_LAST_STEP = "Coupon at checkout", "Trying the coupon again"
OTHER_WORK = [
    ("Flaky JSON test", "Find out whether the decoder's round trip ever fails", "Running the test 50 times",
     "for i in $(seq 50); do python3 -c 'import json, random; x = [random.random() for _ in range(999)];"
     "assert json.loads(json.dumps(x)) == x' "
     "&& printf 'run %2d  round trip of 999 numbers  \\e[32mok\\e[0m\\n' $i; done"),
    ("Image size audit", "List what takes the most room in the image", "Measuring the largest packages",
     "dpkg-query -Wf '${Installed-Size} KiB\\t${Package}\\n' | sort -rn | head -24"),
    ("Certificate check", "Check that no root certificate has expired", "Reading the expiry dates",
     "for file in $(ls /etc/ssl/certs/*.pem | head -24); do printf '%-44.44s \\e[36m%s\\e[0m\\n' ${file##*/} "
     "\"$(openssl x509 -noout -enddate -in $file | cut -d= -f2)\"; done"),
]


def start_other_work(agent):
    for name, goal, note, cmd in OTHER_WORK:
        box = agent.call("sandbox_start", name=name, goal=goal)["id"]
        agent.call("sandbox_exec", id=box, note="Starting the screen", cmd=UNTIL_MANAGED)
        agent.call("sandbox_exec", id=box, note="Opening a terminal", background=True, argv=[
            "xterm", "-fullscreen", "-fa", "monospace", "-fs", "17", "-bg", "#101317", "-fg", "#c9ced6", "-b", "28",
            "-e", "bash", "-c", cmd + "; touch finished; sleep infinity"])
        agent.call("sandbox_exec", id=box, note=note, cmd="until test -e finished; do sleep 0.1; done")


def save(display, path):
    """Waits until the picture has stopped changing."""
    seen = []

    def is_still():
        seen.append(hash(display.pixels()))
        return seen[-6:].count(seen[-1]) == 6 or len(seen) > 30  # a cursor may blink for ever

    wait_until(is_still, "the window is still")
    display.run("import", "-silent", "-window", "root", "-strip", "-quality", 95, f"png24:{path}")


# Each of these goes through some pages, and yields the name of each.

def first_run(app):
    yield "empty"
    app.display.click(80, app.display.height - 97 * app.display.scale)
    yield "connect"


def watching(app):
    app.open_box(DEMO_BOX)
    yield "box"
    app.display.press("ctrl+Tab")
    app.display.click(app.display.width // 3, app.display.height // 3)
    app.wait_for_title("Step")
    yield "step"


def reviewing(app):
    display, name = app.display, DEMO_BOX
    yield "overview"
    display.press("ctrl+n")
    app.wait_for_title("New box")
    yield "new-box"
    display.press("Escape")
    app.wait_for_title("Vitrine")
    app.open_box(name)
    yield "review"
    display.press("ctrl+Tab")
    yield "screenshots"
    display.press("ctrl+Tab")
    yield "steps"
    display.press("ctrl+Tab", "ctrl+t")
    display.wait_for(ATTENTION, "the person has control", run=300)
    yield "control"
    display.press("shift+Escape", "ctrl+t")
    app.wait_for_title("Hand back to the AI")
    yield "hand-back"
    display.type("Try it with an empty cart too\r")
    app.wait_for_title(f"{name} – Vitrine")
    wait_until(lambda: not display.find(ATTENTION), "control is handed back")
    display.press("ctrl+comma")
    yield "settings"


def take_pictures(engine, display, wanted):
    def in_both_themes(visit):
        for appearance in "light", "dark":
            with contextlib.closing(App(display, engine, appearance)) as app:
                for page in visit(app):
                    if path := wanted(f"{page}-{appearance}"):
                        save(display, path)

    def demo_box():
        return next((box for box in engine.call("GET", "/v1/boxes")["boxes"] if box["name"] == DEMO_BOX), {})

    in_both_themes(first_run)
    with contextlib.closing(Agent(engine.env)) as agent:
        start_other_work(agent)
        with subprocess.Popen([BIN / "vitrine", "demo"], env=engine.env, stdout=subprocess.DEVNULL) as demo:
            try:
                wait_until(lambda: DEMO_LAST_STEP in demo_box().get("recentNotes", []) or demo.poll() is not None,
                           "the demo is nearly done", 300)
                assert demo.poll() is None, "The demo ended early"
                demo.send_signal(signal.SIGSTOP)  # so that it is still working when its picture is taken
                wait_until(lambda: not demo_box().get("activity"), "the demo's step has ended")
                in_both_themes(watching)
                demo.send_signal(signal.SIGCONT)
                wait_until(lambda: demo_box().get("review"), "the demo asks for a review")
                in_both_themes(reviewing)
            finally:
                demo.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="put every page, in both themes, there instead")
    parser.add_argument("--size", type=int, nargs=2, default=(1440, 880), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--scale", type=int, default=1)
    options = parser.parse_args()
    folder = options.all or REPO / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)

    def wanted(view):
        name = view if options.all else FOR_THE_DOCS.get(view)
        return name and folder / f"{name}.png"

    with tempfile.TemporaryDirectory() as scratch, \
            contextlib.closing(Engine(Path(scratch) / "home").start()) as engine, \
            contextlib.closing(Display(Path(scratch) / "display", *options.size, options.scale)) as display:
        take_pictures(engine, display, wanted)


if __name__ == "__main__":
    main()
