"""vitrine-screend recovers from what X clients can do to it, or exits and says why."""
import contextlib
import os
import signal
import subprocess

import pytest
from Xlib.ext import damage

from harness import BIN, wait_until
from screend_rig import BLACK, BLUE, RED, WHITE, children_of


def resources_of_screend(client, kind):
    """The first id of each client that owns a resource of this kind."""
    wanted = client.display.intern_atom(kind)
    return [other.resource_base for other in client.display.res_query_clients().clients
            if any(owned.resource_type == wanted
                   for owned in client.display.res_query_client_resources(other.resource_base).types)]


def test_a_grab_of_the_server_holds_nothing_up(control, client):
    client.window(colour=BLUE)
    control.picture()
    client.display.grab_server()
    client.display.sync()
    assert control.picture().colours() == {BLACK, BLUE}


def test_a_killed_connection_is_made_again_and_steps_are_kept(screen, control, client):
    window = client.window()
    control.begin("same")
    control.begin("changed")
    [base] = resources_of_screend(client, "DamageExt")
    client.display.create_resource_object("resource", base).kill_client()
    client.display.sync()
    assert not control.end("same").taken
    client.fill(window, 0, 0, 200, 100, RED)
    assert control.end("changed").colours() == {BLACK, RED}
    assert "Connecting again" in screen.log()


def test_destroying_the_damage_object_hides_nothing(screen, control, client):
    window = client.window()
    control.begin()
    [base] = resources_of_screend(client, "DamageExt")
    client.display.damage_query_version()
    damage.DamageDestroy(display=client.display.display, damage=base,
                         opcode=client.display.display.get_extension_major("DAMAGE"))
    client.fill(window, 0, 0, 200, 100, RED)
    assert control.end().colours() == {BLACK, RED}
    assert "Connecting again" in screen.log()


@pytest.mark.parametrize("size, pictured", [((640, 480), (640, 480)), ((5000, 700), (3840, 700))])
def test_the_picture_follows_a_resize_up_to_its_limit(screen, control, client, size, pictured):
    client.window()
    control.begin()
    screen.run("xrandr", "--output", "VNC-0", "--off", "--fb", "%dx%d" % size)
    assert control.end().size == pictured


def test_the_screen_goes_on_when_openbox_keeps_dying(screen, control, client):
    client.window()

    def has_given_up():
        if openbox := screen.program("openbox"):
            with contextlib.suppress(ProcessLookupError):
                os.kill(openbox, signal.SIGKILL)
        return "goes on without it" in screen.log()

    wait_until(has_given_up, "Openbox is no longer restarted")
    assert children_of(screen.pid) == [screen.program("Xtigervnc")]
    wait_until(lambda: control.picture().colours() == {BLACK, WHITE}, "the window shows")


def test_it_exits_with_the_x_server(screen, control):
    control.picture()
    os.kill(screen.program("Xtigervnc"), signal.SIGKILL)
    assert screen.process.wait(timeout=60) == 1
    assert "Xtigervnc was ended by SIGKILL" in screen.log()


def test_it_exits_quietly_when_told_to(screen, control, client):
    client.window()
    os.kill(screen.pid, signal.SIGTERM)
    assert (screen.process.wait(timeout=60), screen.log()) == (0, "")


def test_a_missing_program_is_named(unstarted):
    assert unstarted.start(path="/nowhere").process.wait(timeout=60) == 1
    assert "Cannot run" in unstarted.log()


@pytest.mark.parametrize("arguments", [[], ["800"], ["0", "600"], ["800", "4000"], ["800", "600"]])
def test_it_cannot_be_started_by_hand(arguments):
    result = subprocess.run([BIN / "vitrine-screend", *arguments], capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "is started by Vitrine" in result.stderr
