"""The desktop app: how soon its window is usable, what it costs when idle, and how it bears many boxes and steps."""
import contextlib
import json
import mmap
import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import BIN, IMAGES, REPO

from .measure import Case, Contender, Failure, Figure, Programs, Samples, Target
from .screen_cases import cpu_seconds, x_program
from .subject import Vitrine

WIDTH, HEIGHT = 1440, 880
THEME = (REPO / "ui/theme/theme.cpp").read_text()
# Of a working box, and of a connected engine, in the light theme.
GREEN_DOT = bytes.fromhex(re.findall(r"Tone::Good: +return \{0x(\w+)", THEME)[0])[::-1]
SHOT_EVERY = 20


@dataclass(frozen=True)
class Load:
    boxes: int
    moving: int
    steps: int
    seconds: float  # for each part of the scenario


FULL, SMALL = Load(100, 20, 10_000, 4), Load(4, 1, 60, 0.2)


class Apps(contextlib.ExitStack):
    """The app runs on an X server of its own, whose pixels are read from the server's memory."""

    def __init__(self, programs: Programs, vitrine: Vitrine, scratch: Path, small: bool) -> None:
        super().__init__()
        self._programs, self._vitrine, self._folder = programs, vitrine, scratch / "app"
        self._load = SMALL if small else FULL
        self._env: dict[str, str] = {}

    def environment(self) -> dict[str, str]:
        """For a program that shows the app's window, as the person."""
        self._start_display()
        return {**self._env, **self._vitrine.person_env}

    def scenario(self, *arguments: object) -> Any:
        """What vitrine-app-bench has measured."""
        output = self._programs.output(str(BIN / "vitrine-app-bench"), *map(str, arguments), env=self.environment())
        return json.loads(next(line for line in reversed(output.splitlines()) if line.startswith("{")))

    def app(self) -> Case:
        self._start_display()
        vitrine, load, running = self._vitrine, self._load, self.enter_context(contextlib.ExitStack())
        boxes = [vitrine.start_box() for _ in range(load.boxes)]

        def attach() -> int:
            return self._launch(running, vitrine.person_env, range(200))

        def host() -> int:
            return self._launch(running, {"VITRINE_HOME": str(self._folder / "data"), "VITRINE_IMAGES": str(IMAGES)},
                                range(HEIGHT - 60, HEIGHT))

        attached = Contender(f"attached to an engine, to its {load.boxes} boxes on the screen", attach, running.close)
        hosting = Contender("hosting an engine, to that engine connected", host, running.close)

        def figures(samples: dict[str, Samples]) -> list[Figure]:
            with running:
                idle = self._idle_share(attach())
            measured = self._under_load(boxes)
            for box in boxes:
                vitrine.stop_box(box)
            worst, part = max(measured["parts"].items(), key=lambda item: float(item[1]["stallMs"]))
            slowest, own = max(measured["parts"].items(), key=lambda item: float(item[1]["ownMs"]))
            return [Figure("Launch", max(times.median for times in samples.values()), "ms", at_most=500),
                    Figure("Idle", idle, "% of a core", at_most=0.2),
                    Figure(f"The longest stall, in {worst}", part["stallMs"], "ms", at_most=50),
                    Figure(f"Less the wait for a processor, in {slowest}", own["ownMs"], "ms", at_most=50),
                    Figure("Peak memory", measured["peakMib"], "MiB", at_most=400)]

        title = f"Launch the app; then use it with {load.moving} moving screens and {load.steps:,} steps"
        return Case(title, [attached, hosting], Target(hosting, attached, None), max_rounds=10, figures=figures)

    def _start_display(self) -> None:
        if self._env:
            return
        self._folder.mkdir(mode=0o700)
        server = self.enter_context(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24",
             "-fbdir", str(self._folder)], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.callback(server.terminate)
        if not server.stdout or not (number := server.stdout.readline().strip()):
            raise Failure("Xvfb did not start.")
        with open(self._folder / "Xvfb_screen0", "rb") as file:
            self._pixels = self.enter_context(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
        self._env = {"DISPLAY": f":{number}", "PATH": os.defpath, "LC_ALL": "C.UTF-8", "HOME": str(self._folder),
                     "XDG_RUNTIME_DIR": str(self._folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

    def _wait_for_dot(self, rows: range, shown: bool, app: "subprocess.Popen[bytes] | None" = None) -> None:
        top, deadline = len(self._pixels) - 4 * WIDTH * HEIGHT, time.monotonic() + 120
        lines = [top + 4 * WIDTH * row for row in rows]
        while any(self._pixels.find(GREEN_DOT, line, line + 4 * 240) >= 0 for line in lines) != shown:
            if time.monotonic() > deadline or (app and app.poll() is not None):
                raise Failure(f"The app's window did not {'become usable' if shown else 'close'}.")
            time.sleep(0.002)

    def _launch(self, stack: contextlib.ExitStack, env: dict[str, str], rows: range) -> int:
        """Returns once the sidebar has a green dot in those rows. The app ends with `stack`."""
        stack.callback(self._wait_for_dot, rows, False)
        app = stack.enter_context(subprocess.Popen([BIN / "vitrine-desktop", "--listen", "127.0.0.1:0"],
                                                   env={**self._env, **env}, stderr=subprocess.DEVNULL))
        stack.callback(app.terminate)
        self._wait_for_dot(rows, True, app)
        return app.pid

    def _idle_share(self, pid: int) -> float:
        """The full form is long enough to take in the refresh of "2 min ago", which comes twice a minute."""
        time.sleep(self._load.seconds)
        before, seconds = cpu_seconds(pid), 8 * self._load.seconds
        time.sleep(seconds)
        return 100 * max(0.0, cpu_seconds(pid) - before) / seconds

    def _under_load(self, boxes: list[str]) -> Any:
        vitrine, load, timeline = self._vitrine, self._load, boxes[0]
        vitrine.execute(timeline, x_program("moving", load.seconds + 0.3))
        vitrine.call("POST", f"/v1/boxes/{timeline}/exec", {"argv": x_program("still"), "background": True})
        for number in range(load.steps):
            note = f"Checking part {number} of the address form"
            if number % SHOT_EVERY == 0:
                vitrine.call("POST", f"/v1/boxes/{timeline}/shot", {"note": note})
            else:
                vitrine.call("POST", f"/v1/boxes/{timeline}/exec",
                             {"note": note, "argv": ["echo", note], "readOnly": True})
        for box in boxes[-load.moving:]:  # the newest, which the overview shows first
            vitrine.call("POST", f"/v1/boxes/{box}/shot")
            vitrine.call("POST", f"/v1/boxes/{box}/exec", {"argv": x_program("moving", 3600, 10), "background": True})
        measured = self.scenario("load", timeline, load.seconds)
        if measured["steps"] < load.steps:
            raise Failure(f"The app showed {measured['steps']} of {load.steps} steps.")
        return measured
