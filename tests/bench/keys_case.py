"""From a key on the app's live screen to the pixel that it changes, against a bare VNC client and server."""
import contextlib
import random
import subprocess
import time

from harness import BIN

from .app_cases import Apps
from .measure import Case, Contender, Failure, Figure, Target
from .screen_cases import Screens, x_program
from .subject import Vitrine


def key_to_pixel(vitrine: Vitrine, screens: Screens, apps: Apps) -> Case:
    """The app's side includes the engine, the takeover's recording, scaling, and the display's own X server."""
    box, running = vitrine.start_box(), apps.enter_context(contextlib.ExitStack())
    job = vitrine.call("POST", f"/v1/boxes/{box}/exec",
                       {"argv": x_program("echo", "focused"), "background": True, "readyLog": "ready"})
    vitrine.call("POST", f"/v1/boxes/{box}/procs", {"action": "wait", "until": "ready", "bgId": job["bgId"]})
    echo = running.enter_context(subprocess.Popen(x_program("echo"), env=screens.bare_server(running, "keys"),
                                                  stdout=subprocess.PIPE))
    running.callback(echo.kill)
    if not echo.stdout or not echo.stdout.readline():
        raise Failure("The X program did not start.")
    viewer = running.enter_context(subprocess.Popen(
        [BIN / "vitrine-app-bench", "keys", box, screens.vnc_socket("keys")], env=apps.environment(), bufsize=0,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    running.callback(viewer.kill)

    def order(letter: bytes) -> None:
        assert viewer.stdin and viewer.stdout
        viewer.stdin.write(letter)
        if viewer.stdout.read(1) != b".":
            raise Failure("vitrine-app-bench ended before the pixel changed.")

    def rest() -> None:
        """As between a typist's keys, and out of step with the server's frame clock."""
        time.sleep(random.uniform(0.04, 0.06))

    def finish(_: object) -> list[Figure]:
        order(b"h")
        running.close()
        vitrine.stop_box(box)
        return []

    order(b"")
    subject = Contender("the app, to the pixel on its display", lambda: order(b"a"), rest)
    peer = Contender("libvncclient on a bare Xtigervnc", lambda: order(b"b"), rest)
    return Case("Press a key on the live screen", [subject, peer], Target(subject, peer, 2.5), figures=finish)
