"""What only `vitrine mcp` does: finding the engine, following it, and ending."""
import itertools
import json
import signal
import socket
import subprocess
import threading

import pytest

from harness import BIN
from mcp_peers import Gate, StdioPeer


@pytest.fixture
def peer(own_engine):
    with StdioPeer(own_engine.env) as opened:
        opened.open("2025-11-25")
        yield opened


@pytest.fixture
def vanishing_engine():
    """Lists two tools, hangs up on each call, and keeps the calls. Yields those and the variables that point to it."""
    calls = []

    def serve():
        while True:
            try:
                connection = listener.accept()[0]
            except OSError:
                return
            with connection, connection.makefile("rb") as stream:
                head = list(itertools.takewhile(bytes.strip, stream))
                length = [int(line.split()[1]) for line in head if line.startswith(b"Content-Length")]
                message = json.loads(stream.read(length[0])) if length else {}
                if message.get("method") == "tools/call":
                    calls.append(message["params"]["arguments"])
                elif head:
                    tools = {"result": {"tools": [{"name": "sandbox_start"}, {"name": "sandbox_exec"}]}}
                    connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n" + json.dumps(tools).encode())

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = threading.Thread(target=serve)
        server.start()
        yield calls, {"VITRINE_URL": f"http://127.0.0.1:{listener.getsockname()[1]}", "VITRINE_TOKEN": "any"}
        listener.shutdown(socket.SHUT_RDWR)
        server.join()


def test_it_starts_an_engine_that_outlives_it(peer, own_engine):
    assert peer.call("sandbox_list") == {"boxes": []}
    peer.close()
    assert own_engine.call("GET", "/v1/health")


def test_it_starts_another_when_the_engine_has_died(peer, own_engine):
    box = peer.call("sandbox_start", goal="Outlive the engine", image="stdlib")["id"]
    own_engine.stop(signal.SIGKILL)
    assert peer.call("sandbox_exec", id=box, note="Greet", cmd="echo hi")["stdout"] == "hi\n"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_command_rides_out_a_restart_and_runs_once(peer, own_engine, how):
    gate = Gate(own_engine.box())
    call = peer.begin("tools/call", name="sandbox_exec", arguments=gate.arguments)
    gate.wait_until_running()
    own_engine.stop(how)
    assert own_engine.cli("exec", gate.box.id, "touch go").returncode == 0
    assert peer.outcome(call)["stdout"] == "run\n"


@pytest.mark.parametrize("tool, arguments", [("sandbox_start", {"goal": "One box"}),
                                             ("sandbox_exec", {"cmd": "server", "background": True})])
def test_a_call_that_could_act_twice_is_not_sent_again(vanishing_engine, tool, arguments):
    calls, variables = vanishing_engine
    with StdioPeer(variables) as peer:
        error = peer.call(tool, **arguments)["error"]
    assert calls == [arguments] and "cut off" in error["message"] and "sandbox_status" in error["hint"]


def test_a_command_that_stays_cut_off_names_its_exec_id(vanishing_engine):
    calls, variables = vanishing_engine
    with StdioPeer(variables) as peer:
        error = peer.call("sandbox_exec", cmd="make")["error"]
    assert len(calls) > 1 and {call["execId"] for call in calls} == {error["execId"]}
    assert error["execId"] in error["hint"]


def test_the_variables_point_it_at_another_engine(engine, own_engine, box):
    with StdioPeer({**own_engine.env, "VITRINE_URL": engine.url + "/", "VITRINE_TOKEN": engine.token() + "\n"}) as peer:
        assert peer.call("sandbox_status", id=box.id)["id"] == box.id
    assert not own_engine.home.exists()


@pytest.mark.parametrize("token, names", [("wrong", "not one of this engine's"), ("", "VITRINE_TOKEN")])
def test_a_bad_token_is_explained_in_each_answer(engine, token, names):
    with StdioPeer({"VITRINE_URL": engine.url, "VITRINE_TOKEN": token}) as peer:
        peer.open("2025-11-25")
        assert names in peer.ask("tools/list")["error"]["message"]
        assert names in peer.call("sandbox_list")["error"]["message"]


def test_a_large_message_is_refused_and_the_next_is_served(engine, box):
    with StdioPeer(engine.env) as peer:
        count = {"id": box.id, "note": "Count", "cmd": "wc -c"}
        assert "maxBodyMb" in peer.call("sandbox_exec", **count, stdin="x" * (17 << 20))["error"]["message"]
        peer.send(b"x" * (65 << 20))
        assert "64 MiB" in peer.response(None)["error"]["message"]
        assert peer.call("sandbox_exec", **count, stdin="x" * (1 << 20))["stdout"] == "1048576\n"


def test_a_command_never_reads_the_protocol_stream(engine, box):
    with StdioPeer(engine.env) as peer:
        assert peer.call("sandbox_exec", id=box.id, note="Read", cmd="cat")["stdout"] == ""


def test_requests_may_come_from_a_file_as_an_editor_saves_it(engine, tmp_path):
    script = tmp_path / "requests"
    script.write_bytes(b'\xef\xbb\xbf{"jsonrpc":"2.0","id":1,"method":"ping"}\r\n\r\n'
                       b'{"jsonrpc":"2.0","id":2,"method":"tools/list"}')
    with open(script) as requests:
        result = engine.cli("mcp", stdin=requests)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 0 and [answer["id"] for answer in answers if "result" in answer] == [1, 2]


def test_it_ends_when_its_client_dies_during_a_call(engine, box):
    gate = Gate(box)
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
            "params": {"name": "sandbox_exec", "arguments": gate.arguments}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BIN / "vitrine", "mcp"], env=engine.env, **pipes) as process:
        process.stdin.write(json.dumps(call).encode() + b"\n")
        process.stdin.flush()
        gate.wait_until_running()
        process.stdout.close()
        assert process.wait(timeout=60) == 0
