"""What only Streamable HTTP has: statuses, headers and sessions."""
import base64
import json

import pytest

from mcp_peers import PREFIX, STATELESS, Gate, HttpPeer, stateless_meta


@pytest.fixture
def peer(engine):
    with HttpPeer(engine) as opened:
        yield opened


def request(method, meta=None, **params):
    params["_meta"] = stateless_meta() if meta is None else meta
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


LIST_BOXES = request("tools/call", name="sandbox_list")


@pytest.mark.parametrize("message", [{"jsonrpc": "2.0", "method": "notifications/initialized"},
                                     {"jsonrpc": "2.0", "id": 1, "result": {}}])
def test_what_needs_no_answer_gets_202(peer, message):
    with peer.post(message) as response:
        assert (response.status, response.read()) == (202, b"")


@pytest.mark.parametrize("method", ["GET", "DELETE"])
def test_only_post_is_served(engine, method):
    with engine.request(method, "/mcp") as response:
        assert (response.status, response.headers["Allow"]) == (405, "POST")


@pytest.mark.parametrize("message, headers, status, code", [
    (LIST_BOXES, {"MCP-Protocol-Version": None}, 400, -32020),
    (LIST_BOXES, {"MCP-Protocol-Version": "2025-11-25"}, 400, -32020),
    (LIST_BOXES, {"Mcp-Method": None}, 400, -32020),
    (LIST_BOXES, {"Mcp-Method": "Tools/Call"}, 400, -32020),
    (LIST_BOXES, {"Mcp-Name": None}, 400, -32020),
    (LIST_BOXES, {"Mcp-Name": "sandbox_stop"}, 400, -32020),
    (request("tools/list", {}), {}, 400, -32602),
    (request("tools/list", {PREFIX + "protocolVersion": STATELESS}), {}, 400, -32602),
    (request("tools/list", {}), {"MCP-Protocol-Version": "1999-01-01"}, 400, -32022),
    (request("ping"), {}, 404, -32601),
    (request("initialize"), {}, 404, -32601),
])
def test_a_stateless_request_is_checked(peer, message, headers, status, code):
    peer.revision = STATELESS
    with peer.post(message, **headers) as response:
        answer = json.load(response)
    assert (response.status, answer["error"]["code"], answer["id"]) == (status, code, 1)


def test_a_tools_name_may_be_encoded(peer):
    peer.revision = STATELESS
    with peer.post(LIST_BOXES, **{"Mcp-Name": f"=?base64?{base64.b64encode(b'sandbox_list').decode()}?="}) as response:
        assert "boxes" in json.load(response)["result"]["structuredContent"]
        assert "Mcp-Session-Id" not in response.headers


def test_the_persons_token_does_not_lift_a_takeover(peer, box):
    box.call("POST", "/control", role="person")
    message = request("tools/call", {}, name="sandbox_exec", arguments={"id": box.id, "note": "Try", "cmd": "true"})
    answer = box.engine.call("POST", "/mcp", message, role="person")
    box.call("DELETE", "/control", role="person")
    assert answer["result"]["structuredContent"]["error"]["code"] == "taken_over"


def test_hanging_up_ends_the_wait_but_not_the_command(peer, box):
    gate = Gate(box)
    peer.open(STATELESS)
    arguments = {**gate.arguments, "execId": "once"}
    with peer.post(request("tools/call", name="sandbox_exec", arguments=arguments)) as response:
        assert response.headers["Content-Type"] == "text/event-stream"
        assert response.readline() == b":\n"  # no progress was asked for, so the heartbeat is a comment
    gate.open()
    assert peer.call("sandbox_exec", **arguments)["stdout"] == "run\n"


def test_a_session_outlasts_a_restart(own_engine):
    with HttpPeer(own_engine.start()) as peer:
        peer.open("2025-11-25")
        own_engine.stop()
        own_engine.start()
        assert peer.call("sandbox_start", goal="Carry on", image="stdlib")["agent"]["name"] == "test agent"
