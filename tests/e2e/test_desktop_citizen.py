"""One instance and its links, notifications through a real dunst, and the icon in a real tray."""
import contextlib
import os
import signal
import subprocess

import pytest

from desktop import ATTENTION
from harness import wait_until

# The stock configuration would start portals and keyrings on demand.
BUS = """<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""

NOTIFICATION = "123456"
DUNST = f"""[global]
markup = {{markup}}
mouse_left_click = do_action, close_current
[urgency_normal]
background = "#{NOTIFICATION}"
timeout = 0
"""


@contextlib.contextmanager
def running(display, *command, **options):
    with subprocess.Popen(command, env={**os.environ, **display.env, "NO_AT_BRIDGE": "1"}, stderr=subprocess.DEVNULL,
                          **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def notification_server(display, markup):
    (display.folder / "bus.conf").write_text(BUS)
    (display.folder / "dunstrc").write_text(DUNST.format(markup=markup))
    with running(display, "dbus-daemon", "--nofork", "--print-address", f"--config-file={display.folder}/bus.conf",
                 stdout=subprocess.PIPE, text=True) as bus:
        display.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        with running(display, "dunst", "-config", display.folder / "dunstrc"):
            wait_until(lambda: displayed(display) == 0, "dunst answers")
            yield


def displayed(display):
    answer = display.run("dunstctl", "count", "displayed", check=False).strip()
    return int(answer) if answer.isdigit() else None


def history(display):
    """What dunst was sent, for the notifications that it has closed: (summary, body)."""
    answer = display.run("dbus-send", "--print-reply", "--dest=org.freedesktop.Notifications",
                         "/org/freedesktop/Notifications", "org.dunstproject.cmd0.NotificationListHistory").decode()
    lines = [line.strip() for line in answer.splitlines()]
    return [tuple(lines[lines.index(f'string "{key}"', start) + 1].partition('string "')[2][:-1]
                  for key in ("summary", "body"))
            for start, line in enumerate(lines) if line == 'string "body"']


def ask_for_review(box, what="Have a look"):
    box.serve("python3 -m http.server 8000", 8000)
    return box.call("POST", "/review", {"what": what, "open": "web", "port": 8000, "waitSec": 0})["reviewId"]


def test_a_second_start_hands_its_link_to_the_first(own_engine, display, open_app):
    first, second = own_engine.start().box(name="First"), own_engine.box(name="Second")
    app = open_app(link=f"vitrine://boxes/{first.id}")
    app.wait_for_title("First – Vitrine")

    app.open_link(f"vitrine://boxes/{second.id}/?control=human")
    app.wait_for_title("Second – Vitrine")
    assert second.status()["controlledBy"] == "agent"
    display.run("xdotool", "getactivewindow", "windowminimize", "--sync")
    app.open_link()
    app.wait_for_title("Second – Vitrine")
    assert len(display.run("xdotool", "search", "--onlyvisible", "--class", "vitrine-desktop").split()) == 1

    app.process.send_signal(signal.SIGKILL)
    app.process.wait()
    app.process = open_app().process
    app.open_link(f"vitrine://boxes/{first.id}")
    app.wait_for_title("First – Vitrine")


def test_the_engine_learns_the_language_of_the_system_but_keeps_one_that_was_set(own_engine, open_app):
    def language():
        return own_engine.call("GET", "/v1/settings", role="person").get("language")

    own_engine.start().box(name="Any")
    app = open_app(LC_ALL="fr_FR.UTF-8", LANGUAGE="")
    wait_until(lambda: language() == "fr_FR", "the engine knows the language")
    app.close()
    own_engine.call("PATCH", "/v1/settings", {"language": "it"}, role="person")
    open_app(LC_ALL="fr_FR.UTF-8", LANGUAGE="").open_box("Any")
    assert language() == "it"


@pytest.mark.parametrize("markup, body", [("full", "&lt;a href=&quot;x&quot;&gt;Pay&lt;/a&gt; &amp; go"),
                                          ("no", '<a href="x">Pay</a> & go')])
def test_a_notification_is_text_and_opens_the_card(own_engine, display, open_app, markup, body):
    box = own_engine.start().box(name="<b>Shop</b>")
    with notification_server(display, markup):
        app = open_app(link=f"vitrine://boxes/{box.id}")
        app.wait_for_title("<b>Shop</b> – Vitrine")
        app.open_link("vitrine://overview")
        wait_until(lambda: display.run("xdotool", "getactivewindow", "getwindowname") == b"Vitrine\n", "it has left")

        review = ask_for_review(box, '<a href="x">Pay</a>\n& \u202ego')
        display.wait_for(NOTIFICATION, "the notification is on the screen")
        own_engine.call("POST", f"/v1/reviews/{review}/report", {"verdict": "approved"}, role="person")
        wait_until(lambda: displayed(display) == 0 and not display.find(NOTIFICATION), "it is withdrawn")
        assert history(display) == [("Ready for review: <b>Shop</b>", body)]

        box.call("POST", "/takeover", {"note": "Please sign in", "waitSec": 0})
        display.click_on(display.wait_for(NOTIFICATION, "the request for a takeover is on the screen"))
        app.wait_for_title("<b>Shop</b> – Vitrine")
        assert box.status()["controlledBy"] == "agent"
        app.close()


def test_the_tray_counts_and_keeps_the_app_when_its_window_closes(own_engine, display, open_app):
    box = own_engine.start().box(name="Shop")
    with running(display, "trayer", "--edge", "bottom", "--height", "64", "--SetPartialStrut", "true"):
        wait_until(lambda: display.run("xdotool", "search", "--onlyvisible", "--class", "trayer", check=False),
                   "the tray is there")
        app = open_app(link=f"vitrine://boxes/{box.id}")
        app.wait_for_title("Shop – Vitrine")
        display.press("ctrl+w")
        wait_until(lambda: "Vitrine" not in display.title(), "the window has closed")
        assert not display.find(ATTENTION, run=6)

        ask_for_review(box)
        display.click_on(display.wait_for(ATTENTION, "the icon has a count", run=6))
        app.wait_for_title("Shop – Vitrine")
        display.press("ctrl+q")
        assert app.process.wait(timeout=60) == 0


def test_without_a_tray_closing_the_window_quits(display, open_app):
    app = open_app(first_run=True)
    display.press("ctrl+w")
    assert app.process.wait(timeout=60) == 0
