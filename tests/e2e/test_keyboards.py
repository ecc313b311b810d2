"""Real key presses in foreign layouts reach a box through the app's live screen, under X11 and under Wayland."""
import contextlib
import os
import subprocess

import pytest
import Xlib.display
from Xlib import X

from desktop import ATTENTION, App
from harness import BIN, wait_until

GREEN, NEWS = "207a50", "e9edfd"
ALT_GR, SHIFT, CONTROL, CAPS_LOCK = 108, 50, 37, 66
# By key code, so that it is the layout that gives each its meaning. Caps Lock changes between German and Russian.
# Qt hands a composed letter over ahead of keys that are still waiting, so the dead key comes first.
PRESSES = [(21,), (26,), (29,), (47,), (SHIFT, 48), (20,), (ALT_GR, 24), (ALT_GR, 26), (SHIFT, 16), (CAPS_LOCK,),
           (41,), (SHIFT, 47), (CONTROL, 45), (CAPS_LOCK,), (60,)]
TYPED = "ézöÄß@€/аЖ\v."


def press(display, chords):
    """Not with xdotool, which chooses a layout for each key."""
    with contextlib.closing(Xlib.display.Display(display.env["DISPLAY"])) as server:
        for codes in chords:
            for code in codes:
                server.xtest_fake_input(X.KeyPress, code)
            for code in reversed(codes):
                server.xtest_fake_input(X.KeyRelease, code)
        server.sync()


@contextlib.contextmanager
def on_x11(display, engine, link):
    with contextlib.closing(App(display, engine, link=link)):
        yield


@contextlib.contextmanager
def on_wayland(display, engine, link):
    """Weston shows its one output in a window of the X server, and gets its keyboard from there."""
    runtime = display.folder / "runtime"
    runtime.mkdir(mode=0o700)
    env = {**engine.env, **display.env, "XDG_RUNTIME_DIR": str(runtime), "PATH": os.defpath}
    with contextlib.ExitStack() as running:
        def start(command, **variables):
            process = running.enter_context(subprocess.Popen(command, env={**env, **variables}))
            running.callback(process.terminate)

        start(["weston", "--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--no-config",
               "--socket=wayland", f"--width={display.width}", f"--height={display.height}", "--log=/dev/null"])
        wait_until((runtime / "wayland").exists, "Weston is up")
        start([BIN / "vitrine-desktop", link], DISPLAY="", WAYLAND_DISPLAY="wayland", QT_QPA_PLATFORM="wayland")
        yield


@pytest.mark.parametrize("platform", [on_x11, on_wayland])
def test_layouts_dead_keys_and_the_clipboard(own_engine, display, platform):
    display.run("setxkbmap", "-layout", "de,ru", "-option", "grp:caps_toggle")
    with own_engine.start().box("workstation") as box:
        box.exec("until xprop -root _NET_SUPPORTED | grep -q FULLSCREEN; do sleep .02; done; "
                 f"xterm -fullscreen -bg '#{GREEN}' -e sh -c 'stty raw -echo; cat >/work/typed'", background=True)

        def typed():
            return box.exec("cat typed", readOnly=True)["stdout"]

        with platform(display, own_engine, f"vitrine://boxes/{box.id}"):
            screen = display.wait_for(GREEN, "the window shows the screen", run=500)
            box.call("POST", "/control", {}, role="person")
            try:
                display.wait_for(ATTENTION, "the person has control", run=500)
                display.click_on(screen)
                press(display, PRESSES)
                wait_until(lambda: typed().endswith("."), "the last key has arrived")
                assert typed() == TYPED

                # Out to the desktop's clipboard, and in again.
                box.call("PUT", "/clipboard", {"text": "测试 é 🙂"}, role="person")
                display.press("ctrl+alt+c")
                wait_until(lambda: (news := display.find(NEWS, run=500)) and news.top > screen.top,
                           "the app says what it has copied")
                box.call("PUT", "/clipboard", {"text": "something else"}, role="person")
                display.press("ctrl+alt+v")
                wait_until(lambda: typed() == TYPED + "测试 é 🙂", "the text is pasted")
            finally:
                box.call("DELETE", "/control", role="person")
