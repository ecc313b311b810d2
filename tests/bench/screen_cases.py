"""The screen: how soon it serves its first client, how long a screenshot takes, and what recording costs."""
import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from harness.x_client import SOURCE

from .measure import Case, Contender, Failure, Figure, Programs, Samples, Target
from .subject import Vitrine

SECONDS = 5


def x_program(*arguments: object) -> list[str]:
    return ["python3", "-I", "-S", "-c", SOURCE, *map(str, arguments)]


def cpu_seconds(pid: int) -> float:
    """Of its threads, and of the children that it has waited for."""
    own = sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return own + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


class Screens(contextlib.ExitStack):
    """Every screen is 1280 x 800."""

    def __init__(self, programs: Programs, vitrine: Vitrine, scratch: Path) -> None:
        super().__init__()
        self._programs, self._vitrine, self._scratch = programs, vitrine, scratch

    def first_client(self) -> Case:
        vitrine, bare = self._vitrine, self.enter_context(contextlib.ExitStack())
        boxes = [vitrine.start_box()]

        def renew() -> None:
            vitrine.stop_box(boxes[0])
            boxes[0] = vitrine.start_box()

        def start_bare() -> None:
            self._programs.action(sys.executable, *x_program("hello")[1:], env=self.bare_server(bare))()

        subject = Contender("Vitrine, a command in a new box", lambda: vitrine.execute(boxes[0], x_program("hello")),
                            renew)
        peer = Contender("a bare Xtigervnc", start_bare, bare.close)
        return Case("Serve the first X client", [subject, peer], Target(subject, peer, 1.3), max_rounds=30)

    def screenshot(self) -> Case:
        vitrine, env, box = self._vitrine, self.bare_server(self), self._vitrine.start_box()
        job = vitrine.call("POST", f"/v1/boxes/{box}/exec",
                           {"argv": x_program("still"), "background": True, "readyLog": "ready"})
        vitrine.call("POST", f"/v1/boxes/{box}/procs", {"action": "wait", "until": "ready", "bgId": job["bgId"]})
        drawing = self.enter_context(subprocess.Popen(x_program("still"), env=env, stdout=subprocess.PIPE))
        self.callback(drawing.kill)
        if not drawing.stdout or not drawing.stdout.readline():
            raise Failure("Nothing could be drawn on the bare Xtigervnc.")
        subject = Contender("Vitrine over REST, stored", lambda: vitrine.call("POST", f"/v1/boxes/{box}/shot"))
        peer = Contender("import -window root",
                         self._programs.action("import", "-window", "root", str(self._scratch / "root.png"), env=env))
        return Case("Take a screenshot as PNG", [subject, peer], Target(subject, peer, 0.3), max_rounds=30)

    def recording(self) -> Case:
        vitrine, box = self._vitrine, self._vitrine.start_box()
        vitrine.call("POST", f"/v1/boxes/{box}/shot")
        screend = vitrine.screend_pid(box)
        screen = [screend, *map(int, self._programs.output("pgrep", "--parent", str(screend)).split())]
        costs: dict[str, list[float]] = {}

        def costed(name: str, pids: list[int], work: Callable[[], object]) -> Contender:
            def run() -> None:
                before = sum(map(cpu_seconds, pids))
                work()
                costs.setdefault(name, []).append(sum(map(cpu_seconds, pids)) - before)

            return Contender(name, run)

        def record() -> None:
            vitrine.execute(box, x_program("moving", SECONDS))
            deadline = time.monotonic() + 60
            while len(vitrine.call("GET", f"/v1/boxes/{box}/steps?limit=1")["steps"][0].get("media", [])) < 2:
                if time.monotonic() > deadline:
                    raise Failure("A step that moved the screen was not recorded.")
                time.sleep(0.1)

        def only_draw() -> None:
            job = vitrine.call("POST", f"/v1/boxes/{box}/exec",
                               {"argv": x_program("moving", SECONDS), "background": True})
            vitrine.call("POST", f"/v1/boxes/{box}/procs", {"action": "wait", "bgId": job["bgId"]})

        recorded = costed("moving, recorded and stored", [*screen, vitrine.pid], record)
        plain = costed("moving, not recorded", [*screen, vitrine.pid], only_draw)
        still = costed("a step on a still screen", screen, lambda: vitrine.execute(box, ["sleep", str(SECONDS)]))

        def figures(samples: dict[str, Samples]) -> list[Figure]:
            share = {name: 100 * statistics.median(seconds) / SECONDS for name, seconds in costs.items()}
            return [Figure("Recording", share[recorded.name] - share[plain.name], "% of a core", at_most=15),
                    Figure("A still screen", share[still.name], "% of a core", at_most=0.2)]

        return Case(f"Record {SECONDS} s of scrolling at 15 frames a second", [recorded, plain, still],
                    Target(recorded, plain, None), max_rounds=1, figures=figures)

    def vnc_socket(self, name: str) -> Path:
        return self._scratch / f"{name}.sock"

    def bare_server(self, stack: contextlib.ExitStack, name: str = "vnc") -> dict[str, str]:
        """Returns a client's environment once the server answers. It ends with `stack`."""
        server = stack.enter_context(subprocess.Popen(
            ["Xtigervnc", "-displayfd", "1", "-geometry", "1280x800", "-depth", "24", "-nolisten", "tcp", "-rfbport=-1",
             f"-rfbunixpath={self.vnc_socket(name)}", "-SecurityTypes=None"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        stack.callback(server.terminate)
        if not server.stdout or not (number := server.stdout.readline().strip()):
            raise Failure("Xtigervnc did not start.")
        return {"DISPLAY": f":{number}", "PATH": os.defpath}
