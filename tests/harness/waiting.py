"""Waiting for a condition instead of for a time."""
import time

# A command for a box. xterm asks for the whole screen only if the window manager is there when it starts.
UNTIL_MANAGED = "until xprop -root _NET_SUPPORTED | grep -q FULLSCREEN; do sleep .02; done"


def wait_until(condition, what, timeout=60):
    """Returns the first true value of condition(), or fails naming what did not happen."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}"
        time.sleep(0.02)
    return value
