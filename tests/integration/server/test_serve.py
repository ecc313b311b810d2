"""`vitrine serve` and its data folder."""
import fcntl
import json
import signal
import socket
import stat
import subprocess

import pytest

from harness import BIN, Refused, wait_until


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def prepare(engine, files):
    engine.home.mkdir()
    for name, content in files.items():
        (engine.home / name).write_bytes(content)


def test_tokens_are_private_and_outlast_a_restart(own_engine):
    own_engine.start()
    tokens = own_engine.token("agent"), own_engine.token("person")
    assert tokens[0] != tokens[1] and len(tokens[0]) >= 32
    assert [mode(own_engine.home / name) for name in (".", "agent.token", "person.token")] == [0o700, 0o600, 0o600]
    own_engine.stop()
    own_engine.start()
    assert (own_engine.token("agent"), own_engine.token("person")) == tokens


def test_a_token_saved_by_an_editor_works(own_engine):
    prepare(own_engine, {"agent.token": b"\xef\xbb\xbfmy-own-token\r\n", "person.token": b"\n"})
    own_engine.start()
    assert "boxes" in own_engine.call("GET", "/v1/boxes", role=None, headers={"Authorization": "Bearer my-own-token"})
    assert own_engine.cli("list").returncode == 0
    assert len(own_engine.token("person")) >= 32 and mode(own_engine.home / "agent.token") == 0o600
    (own_engine.home / "agent.token").write_text("my-own-token")


@pytest.mark.parametrize("files, names", [
    ({"agent.token": b"same", "person.token": b"same"}, "are the same"),
    ({"agent.token": "token".encode("utf-16")}, "agent.token"),
    ({"settings.json": b'{"maxBodyMB": 1}'}, "maxBodyMB"),
    ({"settings.json": b'{"publicUrl": "example.org"}'}, "publicUrl"),
])
@pytest.mark.parametrize("verb", [("serve", "--listen", "127.0.0.1:0"), ("list",)])
def test_a_bad_file_is_named_whoever_starts_the_engine(own_engine, files, names, verb):
    prepare(own_engine, files)
    result = own_engine.cli(*verb)
    assert result.returncode == 1 and names in result.stderr
    assert not own_engine.endpoint()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_cleanly_with_clients_connected(own_engine, how):
    process = own_engine.start().process
    with own_engine.request("GET", "/v1/events") as events:
        events.readline()
        own_engine.stop(how)
    assert process.returncode == 0 and not own_engine.endpoint()


def test_a_second_engine_changes_nothing(own_engine):
    before = own_engine.start().endpoint()
    second = own_engine.cli("serve", "--listen", "127.0.0.1:0")
    assert second.returncode == 1 and before["url"] in second.stderr and str(before["pid"]) in second.stderr
    assert own_engine.endpoint() == before and own_engine.call("GET", "/v1/health")


def test_it_outwaits_a_look_at_its_lock(own_engine):
    lock = own_engine.home / "run/engine.lock"
    lock.parent.mkdir(parents=True)
    with open(lock, "w") as probe:
        fcntl.flock(probe, fcntl.LOCK_SH)
        own_engine.process = subprocess.Popen([BIN / "vitrine", "serve", "--listen", "127.0.0.1:0"], env=own_engine.env)
        wait_until((own_engine.home / "media").exists, "the engine has reached the lock")
    assert wait_until(own_engine.endpoint, "the engine answers")["pid"] == own_engine.process.pid


@pytest.mark.parametrize("address", ["7420", "127.0.0.1", "127.0.0.1:99999", "::1:0", "http://127.0.0.1:0"])
def test_a_bad_address_is_named(own_engine, address):
    result = own_engine.cli("serve", "--listen", address)
    assert result.returncode == 1 and address in result.stderr and "HOST:PORT" in result.stderr
    assert not own_engine.home.exists()


def test_a_taken_port_is_named(own_engine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        result = own_engine.cli("serve", "--listen", address)
    assert result.returncode == 1 and address in result.stderr and "in use" in result.stderr


def test_settings_give_the_limits_and_the_public_name(own_engine):
    settings = {"maxBodyMb": 1, "maxJsonDepth": 8, "publicUrl": "https://boxes.example.org/"}
    prepare(own_engine, {"settings.json": json.dumps(settings).encode()})
    own_engine.start()
    for body, names in ((" " * (1 << 20) + "{}", "1 MiB"), ("[" * 9 + "]" * 9, "8 levels")):
        with pytest.raises(Refused, match=names):
            own_engine.call("POST", "/v1/boxes", body)
    proxied = {"Host": "boxes.example.org", "Origin": "https://boxes.example.org"}
    box = own_engine.call("POST", "/v1/boxes", {"image": "stdlib"}, headers=proxied)
    assert box["takeoverUrl"].startswith("https://boxes.example.org/boxes/")
    assert own_engine.cli("exec", box["id"], "seq 100000").stdout.startswith("1\n2\n")
