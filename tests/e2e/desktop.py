"""The real vitrine-desktop on a display of its own, used as a person uses it: by sight, mouse and keyboard."""
import contextlib
import os
import signal
import subprocess
from collections import namedtuple
from pathlib import Path

from harness import BIN, wait_until

# Of the light theme.
ACCENT = "3558e6"
ATTENTION = "f0a020"
WARNING_BANNER = "fdf2dc"

Area = namedtuple("Area", "left top right bottom")

WINDOW_MANAGER_SETTINGS = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<applications><application type="normal"><decor>no</decor><maximized>yes</maximized></application></applications>
</openbox_config>"""


@contextlib.contextmanager
def closed_on_failure(thing):
    try:
        yield
    except BaseException:
        thing.close()
        raise


class Display:
    """An X server with a window manager, on which the app's window fills the screen."""

    def __init__(self, folder, width=1440, height=880, scale=1):
        self.folder, self.width, self.height, self.scale = Path(folder), width * scale, height * scale, scale
        self.folder.mkdir(parents=True)
        reader, writer = os.pipe()
        self.server = subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset",
                                        "-screen", "0", f"{self.width}x{self.height}x24"],
                                       pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with open(reader) as number:
            self.env = {"DISPLAY": f":{int(number.readline())}", "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8",
                        "QT_SCALE_FACTOR": str(scale), "XDG_CONFIG_HOME": str(self.folder),
                        "XDG_STATE_HOME": str(self.folder), "PULSE_SERVER": f"unix:{self.folder}/no-sound",
                        "DBUS_SESSION_BUS_ADDRESS": "disabled:"}  # or a notification would reach the real desktop
        (self.folder / "openbox.xml").write_text(WINDOW_MANAGER_SETTINGS)
        self.manager = subprocess.Popen(["openbox", "--config-file", "openbox.xml", "--startup", "touch managed"],
                                        cwd=self.folder, env={**os.environ, **self.env, "HOME": str(self.folder)},
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        with closed_on_failure(self):
            wait_until((self.folder / "managed").exists, "the window manager is up")

    def close(self):
        for process in self.manager, self.server:
            process.terminate()
            process.wait(timeout=60)

    def run(self, *command, check=True):
        command = [str(part) for part in command]
        env = {**os.environ, **self.env}
        return subprocess.run(command, env=env, capture_output=True, check=check, timeout=60).stdout

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def type(self, text):
        self.run("xdotool", "type", "--", text)

    def click(self, x, y):
        self.run("xdotool", "mousemove", x, y, "click", 1)

    def click_on(self, area):
        self.click((area.left + area.right) // 2, (area.top + area.bottom) // 2)

    def title(self):
        """Of the window that has the keyboard."""
        return self.run("xdotool", "getactivewindow", "getwindowname", check=False).decode().strip()

    def active_window(self):
        return self.run("xdotool", "getactivewindow", check=False).decode().strip()

    def save(self, path):
        self.run("import", "-silent", "-window", "root", "-strip", "-quality", 95, f"png24:{path}")

    def pixels(self):
        return self.run("import", "-silent", "-window", "root", "-depth", 8, "rgb:-")

    def find(self, colour, run=40):
        """The area that holds every horizontal run of `colour` at least `run` pixels long, or None."""
        pixels, wanted, stride = self.pixels(), bytes.fromhex(colour) * run, self.width * 3
        rows = [(y, pixels[y * stride:(y + 1) * stride]) for y in range(self.height)]
        found = [(y, row.find(wanted) // 3, row.rfind(wanted) // 3 + run) for y, row in rows if wanted in row]
        if not found:
            return None
        return Area(min(left for _, left, _ in found), found[0][0], max(right for _, _, right in found), found[-1][0])

    def wait_for(self, colour, what, run=40):
        return wait_until(lambda: self.find(colour, run), what)


class App:
    """vitrine-desktop, for the data folder of a harness Engine."""

    def __init__(self, display, engine, appearance="light", language="", first_run=False, link=None, **variables):
        self.display = display
        settings = display.folder / "vitrine/vitrine-desktop.conf"
        settings.parent.mkdir(exist_ok=True)
        settings.write_text(f"[General]\nappearance={appearance}\nlanguage={language}\n"
                            f"welcomed={str(not first_run).lower()}\n")
        self.env = {**engine.env, **display.env, **variables}
        self.process = subprocess.Popen([BIN / "vitrine-desktop", "--listen", "127.0.0.1:0", *filter(None, [link])],
                                        env=self.env, stdin=subprocess.DEVNULL)
        with closed_on_failure(self):
            self.wait_for_title("Vitrine", str.endswith)

    def open_link(self, *link):
        """Starts the program again, as a browser would."""
        subprocess.run([BIN / "vitrine-desktop", *link], env=self.env, check=True, timeout=60)

    def is_idle(self):
        """Whether its main thread waits for something other than the processor."""
        return Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"

    def wait_for_title(self, title, matches=str.__eq__):
        def has_title():
            assert self.process.poll() is None, "The app exited"
            return matches(self.display.title(), title)

        wait_until(has_title, f"the window's title is {title}")

    def open_box(self, name):
        """Searches for it, again and again, as the window may not have heard of it yet."""
        def opened():
            self.display.press("ctrl+k")
            self.display.type(name + "\r")
            return self.display.title() == f"{name} – Vitrine"

        wait_until(opened, f"the window shows {name}")

    def close(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
        try:
            assert self.process.wait(timeout=60) == 0, f"The app exited with {self.process.returncode}"
        finally:
            self.process.kill()
