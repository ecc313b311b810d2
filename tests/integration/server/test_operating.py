"""What the operator of a server relies on: readiness, metrics, new tokens, and refusals that change nothing."""
import contextlib
import os
import signal
import socket
import sqlite3

import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness import Engine, Refused
from harness.accounts import ordinary_user


def metrics(engine):
    with engine.request("GET", "/metrics") as response:
        assert response.status == 200 and response.headers["Content-Type"].startswith("text/plain; version=0.0.4")
        families = text_string_to_metric_families(response.read().decode())
        return {(sample.name, *sample.labels.values()): sample.value for each in families for sample in each.samples}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refusal(engine, *arguments):
    """The one line that says why the engine does not start. A hint may follow it."""
    result = engine.cli("serve", *(arguments or ("--listen", "127.0.0.1:0")))
    line, *hint = result.stderr.splitlines()
    assert result.returncode == 1 and result.stdout == "" and len(hint) <= 1, result
    return line


def test_systemd_hears_when_it_is_ready_and_when_it_stops(own_engine, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0vitrine-test-{os.getpid()}")
        systemd.settimeout(60)
        own_engine.env["NOTIFY_SOCKET"] = f"@vitrine-test-{os.getpid()}"
        process = own_engine.start().process
        assert systemd.recv(1000).decode().splitlines() == ["READY=1", f"STATUS=Serving at {own_engine.url}"]
        process.send_signal(signal.SIGHUP)
        assert own_engine.call("GET", "/v1/health")["status"] == "ok"
        own_engine.stop()
        assert (systemd.recv(1000), process.returncode) == (b"STOPPING=1", 0)


def test_metrics_follow_the_work_and_need_a_token(own_engine):
    own_engine.start()
    with own_engine.box() as box:
        box.exec("true")
        box.exec("false")
        with pytest.raises(Refused):
            own_engine.call("GET", "/v1/boxes/absent")
        found = metrics(own_engine)
    assert (found["vitrine_boxes", "ready"], found["vitrine_boxes", "frozen"]) == (1, 0)
    assert found["vitrine_operations_total", "sandbox_exec", "ok"] == 2
    assert found["vitrine_operations_total", "sandbox_status", "not_found"] == 1
    assert found["vitrine_operation_seconds_bucket", "sandbox_exec", "+Inf"] == 2
    assert found["vitrine_operation_seconds_sum", "sandbox_exec"] > 0
    assert found["process_resident_memory_bytes",] > 1 << 20 and found["vitrine_storage_free_bytes",] > 0
    assert metrics(own_engine)["vitrine_boxes", "ready"] == 0
    with pytest.raises(Refused, match="401"):
        own_engine.call("GET", "/metrics", role=None)


@pytest.mark.parametrize("role, other", [("agent", "person"), ("person", "agent")])
def test_a_rotated_token_stops_working_at_once_and_for_good(own_engine, role, other):
    own_engine.start()
    old, kept = own_engine.token(role), own_engine.token(other)
    with pytest.raises(Refused, match="403"):
        own_engine.call("POST", f"/v1/tokens/{role}/rotate", {})
    with own_engine.request("GET", "/v1/events", role=role) as events:
        events.readline()
        printed = own_engine.cli("token", "rotate", role).stdout.strip()
        events.read()  # returns only because the engine has ended the stream
    assert printed == own_engine.token(role) != old and own_engine.token(other) == kept
    for _ in range(2):
        assert own_engine.call("GET", "/v1/boxes", role=role) == own_engine.call("GET", "/v1/boxes", role=other)
        with pytest.raises(Refused, match="401"):
            own_engine.call("GET", "/v1/boxes", role=None, headers={"Authorization": f"Bearer {old}"})
        own_engine.stop()
        own_engine.start()


@pytest.mark.parametrize("third_line, cause", [
    ('"maxBoxs": 3', "maxBoxs"),
    ('"maxBoxes": "many"', "maxBoxes"),
    ('"maxBoxes": 0', "maxBoxes"),
    ('"allowPrivate": [7]', "allowPrivate"),
    ('"listen": "7420"', "listen"),
    ('"maxBoxes" 3', "Malformed"),
])
def test_a_mistake_in_the_settings_is_named_with_its_line(own_engine, third_line, cause):
    own_engine.home.mkdir()
    text = '\ufeff{\r\n  "defaultImage": "maxBoxes",\r\n  ' + third_line + "\r\n}\r\n"
    (own_engine.home / "settings.json").write_bytes(text.encode())
    line = refusal(own_engine)
    assert "settings.json" in line and "line 3" in line and cause in line


def test_the_file_says_where_to_listen_and_no_request_does(own_engine):
    own_engine.home.mkdir()
    (own_engine.home / "settings.json").write_text('{"listen": "127.0.0.2:0"}')
    assert own_engine.cli("list").returncode == 0
    assert own_engine.url.startswith("http://127.0.0.2:")
    for change in ({"listen": "0.0.0.0:7420"}, {"tlsKey": "/etc/shadow"}, {"allowPlainHttp": True}, {"listen": None}):
        with pytest.raises(Refused, match="403.*cannot be changed"):
            own_engine.call("PATCH", "/v1/settings", change, role="person")
    shown = own_engine.call("GET", "/v1/settings", role="person")
    assert own_engine.call("PATCH", "/v1/settings", shown, role="person") == shown


def test_a_folder_from_a_newer_release_is_left_as_it_is(own_engine):
    own_engine.start().close()
    with contextlib.closing(sqlite3.connect(own_engine.home / "vitrine.db")) as database:
        database.execute("PRAGMA user_version = 9999")
    before = contents(own_engine.home)
    assert "newer release" in refusal(own_engine)
    assert contents(own_engine.home) == before


def test_a_taken_port_leaves_no_folder(own_engine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(own_engine, "--listen", f"127.0.0.1:{taken.getsockname()[1]}")
    assert not own_engine.home.exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can set up another user")
def test_a_folder_that_cannot_be_made_is_named():
    with ordinary_user(cgroups=False) as user:
        user.home.chmod(0o500)
        line = refusal(user.engine())
        assert str(user.home / "data") in line and "Permission denied" in line


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can mount a small disk")
@pytest.mark.parametrize("spoil, cause", [
    ("head -c 9M /dev/zero >filler 2>/dev/null", "No space left|disk is full"),
    ("mount -o remount,ro .", "Read-only"),
])
def test_a_full_or_read_only_folder_is_named(tmp_path, spoil, cause):
    script = f'mount -t tmpfs -o size=8M tmpfs "$0" && cd "$0" && mkdir home && {spoil}; exec "$@"'
    line = refusal(Engine(tmp_path / "home", prefix=["unshare", "--mount", "sh", "-c", script, tmp_path]))
    assert str(tmp_path / "home") in line and any(words in line for words in cause.split("|"))
