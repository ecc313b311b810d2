"""What holds on both transports."""
import json

import pytest

from harness import wait_until
from mcp_peers import PREFIX, STATELESS, Gate, HttpPeer, StdioPeer, stateless_meta

HANDSHAKES = ["2025-03-26", "2025-06-18", "2025-11-25"]


@pytest.fixture(params=["stdio", "http"])
def peer(request, engine):
    with StdioPeer(engine.env) if request.param == "stdio" else HttpPeer(engine) as opened:
        yield opened


@pytest.mark.parametrize("revision", [*HANDSHAKES, STATELESS])
def test_an_agent_works_in_each_revision(peer, engine, revision):
    server = peer.open(revision)
    assert peer.revision == revision and server["capabilities"] == {"tools": {}}
    assert "sandbox_review" in server["instructions"]
    box = peer.call("sandbox_start", goal="Try a revision", image="stdlib")["id"]
    arguments = {"id": box, "note": "Greet", "cmd": "echo é; exit 3"}
    result = peer.ask("tools/call", name="sandbox_exec", arguments=arguments)["result"]
    assert not result.get("isError") and result["structuredContent"]["stdout"] == "é\n"
    envelope = {"resultType", "_meta"} if revision == STATELESS else set()
    assert set(result) == {"content", "structuredContent"} | envelope
    assert engine.call("GET", f"/v1/boxes/{box}")["agent"]["name"] == "test agent"
    assert peer.call("sandbox_stop", id=box)["status"] == "stopped"


def test_discovery_and_a_handshake_share_one_stream(peer):
    found = peer.open(STATELESS)
    assert set(found["supportedVersions"]) == {*HANDSHAKES, STATELESS} and found["resultType"] == "complete"
    assert found["_meta"][PREFIX + "serverInfo"]["name"] == "vitrine"
    assert {"ttlMs", "cacheScope"} <= set(found) & set(peer.ask("tools/list")["result"])
    peer.revision = None
    assert peer.open("2025-11-25")["serverInfo"]["name"] == "vitrine"


@pytest.mark.parametrize("wanted", ["1999-01-01", "2099-01-01"])
def test_a_handshake_for_another_revision_is_offered_the_newest(peer, wanted):
    assert peer.open(wanted)["protocolVersion"] == "2025-11-25"


def test_a_stateless_request_in_another_revision_is_told_the_choices(peer):
    peer.revision = "2099-01-01"
    error = peer.ask("tools/list", _meta=stateless_meta(peer.revision))["error"]
    assert error["code"] == -32022 and error["data"]["requested"] == "2099-01-01"
    assert STATELESS in error["data"]["supported"]


def test_the_tool_list_is_whole_and_small(peer):
    peer.open("2025-11-25")
    tools = {tool["name"]: tool for tool in peer.ask("tools/list")["result"]["tools"]}
    assert set(tools) >= {f"sandbox_{name}" for name in "start list status exec shot review report stop".split()}
    assert len(json.dumps(list(tools.values()), separators=(",", ":"))) < 32_000
    for tool in tools.values():
        assert tool["title"] and tool["description"]
        assert tool["inputSchema"]["type"] == tool["outputSchema"]["type"] == "object"
    assert "goal" in tools["sandbox_start"]["inputSchema"]["required"]
    assert tools["sandbox_status"]["annotations"]["readOnlyHint"]
    assert tools["sandbox_stop"]["annotations"]["destructiveHint"]


@pytest.mark.parametrize("tool, arguments, code, names", [
    ("sandbox_start", {}, "invalid_argument", '"goal"'),
    ("sandbox_exec", {"id": "box-none", "cmd": "true"}, "invalid_argument", '"note"'),
    ("sandbox_exec", {"id": "box-none", "note": "n", "cmd": "true", "execId": 5}, "invalid_argument", '"execId"'),
    ("sandbox_list", {"everything": True}, "invalid_argument", '"everything"'),
    ("sandbox_status", {"id": "box-none"}, "not_found", "box-none"),
])
def test_a_failed_call_is_a_result_that_a_model_can_read(peer, tool, arguments, code, names):
    peer.open("2025-11-25")
    error = peer.call(tool, **arguments)["error"]
    assert error["code"] == code and names in error["message"] and error["hint"]


def test_a_takeover_reaches_the_agent_with_its_details(peer, box):
    peer.open(STATELESS)
    box.call("POST", "/control", {"reason": "Signing in"}, role="person")
    error = peer.call("sandbox_exec", id=box.id, note="Try", cmd="true")["error"]
    box.call("DELETE", "/control", role="person")
    assert (error["code"], error["reason"]) == ("taken_over", "Signing in") and error["since"] < error["until"]


@pytest.mark.parametrize("message, code", [
    (b"{not json", -32700),
    (b"[]", -32600),
    (b"7", -32600),
    (b'{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32600),
    ({"id": 9, "method": "ping"}, -32600),
    ({"jsonrpc": "2.0", "id": 9, "method": "resources/list"}, -32601),
    ({"jsonrpc": "2.0", "id": 9, "method": "initialize"}, -32602),
    ({"jsonrpc": "2.0", "id": 9, "method": "server/discover"}, -32602),
    ({"jsonrpc": "2.0", "id": 9, "method": "tools/list", "params": {"cursor": "x"}}, -32602),
    ({"jsonrpc": "2.0", "id": 9, "method": "tools/call", "params": {"name": "take_control"}}, -32602),
    ({"jsonrpc": "2.0", "id": 9, "method": "tools/call", "params": {"name": "sandbox_list", "arguments": []}}, -32602),
])
def test_a_bad_message_gets_its_error_and_the_next_is_served(peer, message, code):
    peer.send(message)
    assert peer.response(9 if isinstance(message, dict) else None)["error"]["code"] == code
    assert peer.ask("ping")["result"] == {}


def test_only_the_oldest_revision_has_batches(peer):
    batch = [{"jsonrpc": "2.0", "id": name, "method": "ping"} for name in "ab"]
    peer.open("2025-03-26")
    peer.send(batch)
    assert [answer["id"] for answer in peer.receive(lambda message: True)] == ["a", "b"]
    peer.open("2025-06-18")
    peer.send(batch)
    assert peer.response(None)["error"]["code"] == -32600


def test_a_long_call_reports_progress_and_holds_nothing_up(peer, box):
    peer.open("2025-11-25")
    gate = Gate(box)
    long_call = peer.begin("tools/call", name="sandbox_exec", arguments=gate.arguments, _meta={"progressToken": "long"})
    progress = peer.receive(lambda message: message.get("method") == "notifications/progress")
    assert progress["params"]["progressToken"] == "long"
    assert peer.ask("ping")["result"] == {}
    counts = [{"id": box.id, "note": "Count", "argv": ["echo", str(n)]} for n in range(20)]
    others = [peer.begin("tools/call", name="sandbox_exec", arguments=count) for count in counts]
    assert [peer.outcome(other)["stdout"] for other in others] == [f"{n}\n" for n in range(20)]
    gate.open()
    assert peer.outcome(long_call)["stdout"] == "run\n"


def test_the_result_of_a_call_that_the_client_gave_up_can_be_fetched(peer, box):
    peer.open("2025-11-25")
    gate = Gate(box)
    abandoned = peer.begin("tools/call", name="sandbox_exec", arguments=gate.arguments)
    gate.wait_until_running()
    peer.notify("notifications/cancelled", requestId=abandoned)
    peer.ask("ping")  # the cancellation has been handled
    gate.open()

    def finished():
        steps = peer.call("sandbox_status", id=box.id)["steps"]
        return [step for step in steps if step["note"] == gate.arguments["note"] and "ok" in step]

    [step] = wait_until(finished, "the command has ended")
    assert peer.call("sandbox_exec", **gate.arguments, execId=step["execId"])["stdout"] == "run\n"
    assert abandoned not in [message.get("id") for message in peer.unclaimed]
