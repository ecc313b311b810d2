"""The HTTP underneath the routes: framing, keep-alive and WebSockets."""
import json

import pytest

from raw_http import RawConnection

UPGRADE = ("Connection: keep-alive, Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",
           "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==")


@pytest.fixture
def raw(engine):
    with RawConnection(engine) as connection:
        yield connection


def test_one_connection_carries_requests_sent_all_at_once(raw):
    raw.send((raw.head("GET /v1/health") + raw.head("GET /v1/nothing") + raw.head("GET /v1/boxes", role=None)) * 50)
    assert [raw.read_json()[0] for _ in range(150)] == [200, 404, 401] * 50


def test_a_chunked_request_may_arrive_byte_by_byte(raw, box):
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (b'{"cmd": "ec', b'ho hi"}', b""))
    request = raw.head(f"POST /v1/boxes/{box.id}/exec", "Transfer-Encoding: chunked") + chunks
    raw.send(*(bytes([byte]) for byte in request))
    assert raw.read_json()[1]["stdout"] == "hi\n"


def test_head_has_no_body(raw):
    raw.send(raw.head("HEAD /v1/health"), raw.head("GET /v1/health"))
    assert raw.read_head()[0] == 200
    assert raw.read_json()[1]["status"] == "ok"


def test_a_client_that_asks_first_is_invited_to_send_its_body(raw, box):
    body = json.dumps({"argv": ["true"]}).encode()
    raw.send(raw.head(f"POST /v1/boxes/{box.id}/exec", "Expect: 100-continue", f"Content-Length: {len(body)}"))
    assert raw.read_head()[0] == 100
    raw.send(body)
    assert raw.read_json()[1]["exitCode"] == 0


@pytest.mark.parametrize("role, length, status", [(None, 10, 401), (None, 1 << 40, 401), ("agent", 1 << 40, 413)])
def test_a_refusal_does_not_wait_for_the_body(raw, role, length, status):
    raw.send(raw.head("POST /v1/boxes", "Expect: 100-continue", f"Content-Length: {length}", role=role))
    assert raw.read_json()[0] == status
    assert raw.is_closed()


def test_an_open_route_reads_no_body(raw):
    raw.send(raw.head("GET /v1/health", "Content-Length: 1000000", role=None))
    assert raw.read_json()[0] == 400


def test_the_limit_holds_for_a_chunked_body(raw):
    raw.send(raw.head("POST /v1/boxes", "Transfer-Encoding: chunked"), *[b"100000\r\n%s\r\n" % (b" " * (1 << 20))] * 17)
    status, answer = raw.read_json()
    assert status == 413 and "maxBodyMb" in answer["error"]["message"]


@pytest.mark.parametrize("headers", [
    ("Content-Length: 5", "Transfer-Encoding: chunked"),
    ("Transfer-Encoding: chunked", "Content-Length: 5"),
    ("Transfer-Encoding: gzip", "Content-Length: 5"),
    ("Transfer-Encoding: gzip",),
    ("Content-Length: 5", "Content-Length: 6"),
    ("Content-Length: -1",),
    ("Host: example.org",),
])
def test_an_ambiguous_request_ends_the_connection(raw, headers):
    raw.send(raw.head("GET /v1/boxes", *headers) + b"0\r\n\r\n" + raw.head("GET /v1/health"))
    status, answer = raw.read_json()
    assert (status, answer["error"]["code"]) == (400, "invalid_argument")
    assert raw.is_closed()


@pytest.mark.parametrize("sent, status, names", [
    (b"hello there\r\n\r\n", 400, "HTTP/1.1"),
    (b"\x16\x03\x01\x02\x00", 400, "TLS"),
    pytest.param(b"GET / HTTP/1.1\r\nX: " + b"a" * 100_000, 413, "32 KiB", id="long header"),
])
def test_what_is_not_a_request_is_told_so(raw, sent, status, names):
    raw.send(sent)
    answered, answer = raw.read_json()
    assert answered == status and names in answer["error"]["message"]


def test_the_screen_is_rfb_over_a_websocket(raw, box):
    offer = "Sec-WebSocket-Protocol: base64, binary"
    raw.send(raw.head(f"GET /v1/boxes/{box.id}/screen", *UPGRADE, offer, role="person"))
    status, headers = raw.read_head()
    assert (status, headers["Sec-WebSocket-Protocol"]) == (101, "binary")
    assert headers["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
    assert raw.file.read(14) == b"\x82\x0cRFB 003.008\n"
    raw.send(b"\x82\x8c\0\0\0\0RFB 003.008\n")
    assert raw.file.read(4) == b"\x82\x02\x01\x01"  # one security type, None
    box.call("DELETE")
    assert raw.file.read(1) == b"\x88"  # the closing frame


@pytest.mark.parametrize("headers, role, status",
                         [((), "person", 400), (UPGRADE, "agent", 403), (UPGRADE, "person", 404)])
def test_a_websocket_is_refused_like_any_other_request(raw, headers, role, status):
    raw.send(raw.head("GET /v1/boxes/box-none/screen", *headers, role=role))
    answered, answer = raw.read_json()
    assert answered == status and answer["error"]["hint"]
