"""Which engine the app uses, and what becomes of boxes and agents when either goes."""
import contextlib
import signal
import subprocess

import pytest

from desktop import WARNING_BANNER
from harness import BIN, Engine, wait_until
from mcp_agent import Agent


def hosted_by(app, engine):
    return wait_until(lambda: engine.endpoint().get("pid") == app.process.pid, "the app hosts the engine")


@pytest.mark.parametrize("how", ["window", signal.SIGTERM, signal.SIGINT])
def test_quitting_leaves_boxes_and_agents_with_a_headless_engine(own_engine, display, open_app, how):
    app = open_app()
    hosted_by(app, own_engine)
    url = own_engine.url
    with contextlib.closing(Agent(own_engine.env)) as agent:
        box = agent.call("sandbox_start", goal="Outlive the app", image="stdlib")["id"]
        job = agent.call("sandbox_exec", id=box, note="Waiting", cmd="sleep infinity", background=True)["bgId"]

        if how == "window":
            display.press("ctrl+q")
        else:
            app.process.send_signal(how)
        assert app.process.wait(timeout=60) == 0

        assert own_engine.is_running() and own_engine.url == url
        assert own_engine.endpoint()["pid"] != app.process.pid
        assert [running["bgId"] for running in agent.call("sandbox_status", id=box)["running"]["background"]] == [job]
        assert agent.call("sandbox_exec", id=box, note="Carrying on", cmd="echo alive")["stdout"] == "alive\n"


def test_quitting_with_nothing_running_leaves_no_engine(own_engine, open_app):
    app = open_app()
    hosted_by(app, own_engine)
    app.close()
    assert not own_engine.is_running() and not own_engine.endpoint()


def test_the_app_attaches_to_a_running_engine_and_hosts_when_that_goes(own_engine, open_app):
    before = own_engine.start().endpoint()
    own_engine.box(name="First")
    app = open_app()
    app.open_box("First")
    assert own_engine.endpoint() == before

    own_engine.process.kill()
    own_engine.process.wait()
    own_engine.process = None
    hosted_by(app, own_engine)
    assert own_engine.url == before["url"]
    own_engine.box(name="Second")
    app.open_box("Second")


def test_the_environment_points_the_app_at_another_engine(own_engine, display, open_app, tmp_path):
    with contextlib.closing(Engine(tmp_path / "other").start()) as other:
        other.box(name="Elsewhere")
        app = open_app(VITRINE_URL=other.url, VITRINE_TOKEN=other.token("person"))
        app.open_box("Elsewhere")
    display.wait_for(WARNING_BANNER, "the window says that the engine is gone")
    assert not own_engine.is_running()


def test_without_a_display_the_app_says_what_to_run(own_engine):
    env = {name: value for name, value in own_engine.env.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    ended = subprocess.run([BIN / "vitrine-desktop"], env=env, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1 and "vitrine serve" in ended.stderr
