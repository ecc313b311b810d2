"""Signing a browser in, and what its session may do, seen over plain HTTP."""
import json

import pytest
import websocket

from harness import Refused


def new_code(engine):
    return engine.call("POST", "/v1/logins", {}, role="person")["url"].partition("#login=")[2]


def as_bearer(token):
    return {"role": None, "headers": {"Authorization": f"Bearer {token}"}}


def sign_in(engine):
    return engine.call("POST", "/session", **as_bearer(new_code(engine)))["token"]


def status_of(engine, method, target, **options):
    with engine.request(method, target, **options) as response:
        return response.status


def open_screen(box, token, **options):
    return websocket.create_connection(f"{box.engine.url.replace('http', 'ws', 1)}/v1/boxes/{box.id}/screen",
                                       subprotocols=["binary", f"session.{token}"], timeout=60, **options)


def test_login_prints_a_link_that_works_once(engine, box):
    printed = engine.cli("login", box.id)
    page, _, code = printed.stdout.strip().partition("#login=")
    assert page == box.started["takeoverUrl"] and "five minutes" in printed.stderr
    assert status_of(engine, "GET", "/v1/boxes", **as_bearer(code)) == 401
    with engine.request("POST", "/session", **as_bearer(code)) as response:
        assert response.status == 200 and response.getheader("Set-Cookie") is None
    with pytest.raises(Refused, match="has been used"):
        engine.call("POST", "/session", **as_bearer(code))
    assert json.loads(engine.cli("login", "--json").stdout)["url"].startswith(engine.url + "/boxes#login=")
    assert "box-unknown" in engine.cli("login", "box-unknown").stderr


def test_the_agent_gains_nothing_from_the_address_or_its_token(engine, box):
    assert status_of(engine, "POST", "/v1/logins") == 403
    assert status_of(engine, "POST", "/session") == 401
    refused = engine.cli("login", env={**engine.env, "VITRINE_URL": engine.url, "VITRINE_TOKEN": engine.token()})
    assert refused.stdout == "" and "Only the person" in refused.stderr
    assert box.id.encode() not in engine.download(box.started["takeoverUrl"])
    with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
        open_screen(box, engine.token())


def test_a_session_can_do_only_what_the_page_does(engine, box):
    session = as_bearer(sign_in(engine))
    document = engine.call("GET", "/v1/openapi.json")
    allowed = {operation["operationId"] for path, methods in document["paths"].items()
               for method, operation in methods.items()
               if status_of(engine, method.upper(), path.replace("{id}", box.id).replace("{", "").replace("}", ""),
                            **session) != 403}
    assert allowed - {"health", "download"} == {"sandbox_list", "sandbox_status", "follow_events", "view_screen",
                                                "take_control", "hand_back", "read_clipboard", "set_clipboard",
                                                "read_takeover_recording", "pause_takeover_recording"}
    assert status_of(engine, "POST", "/mcp", **session) == 403


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "http://preview.localhost:{port}", "null"])
def test_another_origin_is_refused_even_with_a_token(engine, box, origin):
    origin = origin.format(port=engine.url.rpartition(":")[2])
    token = sign_in(engine)
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        open_screen(box, token, origin=origin)
    for path, bearer in [(f"/v1/boxes/{box.id}/control", token), ("/session", new_code(engine))]:
        assert status_of(engine, "POST", path, role=None,
                         headers={"Authorization": f"Bearer {bearer}", "Origin": origin}) == 403


def test_signing_out_ends_the_streams_of_that_session_alone(engine, box):
    token, other = sign_in(engine), sign_in(engine)
    screen = open_screen(box, token)
    assert screen.recv().startswith(b"RFB ") and screen.getheaders()["sec-websocket-protocol"] == "binary"
    with engine.request("GET", "/v1/events", **as_bearer(token)) as events:
        engine.call("DELETE", "/session", **as_bearer(token))
        assert b"event: reset" in events.read()
    assert screen.recv_data(control_frame=True)[0] == websocket.ABNF.OPCODE_CLOSE
    assert [status_of(engine, "GET", "/v1/boxes", **as_bearer(each)) for each in (token, other)] == [401, 200]


def test_sessions_and_links_end_with_the_engine(own_engine):
    token, code = sign_in(own_engine.start()), new_code(own_engine)
    own_engine.stop()
    assert status_of(own_engine.start(), "GET", "/v1/boxes", **as_bearer(token)) == 401
    assert status_of(own_engine, "POST", "/session", **as_bearer(code)) == 401


@pytest.mark.parametrize("path, status", [
    ("/novnc/core/rfb.js", 200), ("/page/main.js", 200), ("/page/takeover.html", 404), ("/novnc/app/ui.js", 404),
    ("/novnc/core/../app/ui.js", 404), ("/novnc/core/../core/util/int.js", 404),
    ("/novnc/core/%2e%2e%2fapp/ui.js", 404),
])
def test_only_the_pages_own_files_are_served(engine, path, status):
    assert status_of(engine, "GET", path, role=None) == status
