"""What passes through a preview, what is changed, and what a server that misbehaves can do."""
import contextlib
import hashlib
import http.client
import os
import urllib.parse

import pytest
import websocket

from harness import wait_until
from preview_rig import answered_with, as_received, connect, fetch, open_socket, url_of

OK = "HTTP/1.1 200 OK\r\n"


def test_a_request_arrives_as_it_was_sent(url):
    origin = url.rstrip("/")
    got = as_received(url + "v1/health/../a%2Fb?x=1&y=%20", headers={
        "Origin": origin, "Cookie": "a=1; b=2", "Authorization": "Bearer the-app's-own", "Connection": "x-hop",
        "X-Hop": "1", "X-Forwarded-Host": "elsewhere"})
    assert got["target"] == "/v1/health/../a%2Fb?x=1&y=%20"
    assert got["headers"] == {"host": origin.removeprefix("http://"), "accept-encoding": "identity", "origin": origin,
                              "cookie": "a=1; b=2", "authorization": "Bearer the-app's-own", "connection": "close"}


def test_the_api_and_a_preview_share_nothing(engine, url):
    code = engine.cli("login").stdout.split("#login=")[1].split()[0]
    session = engine.call("POST", "/session", role=None, headers={"Authorization": f"Bearer {code}"})["token"]
    for token in (engine.token(), engine.token("person"), session):
        got = as_received(url + "v1/boxes", headers={"Authorization": f"Bearer {token}", "Cookie": f"t={token}"})
        assert got["target"] == "/v1/boxes" and token not in str(got)
    with engine.request("GET", "/v1/boxes", headers={"Origin": url.rstrip("/")}) as response:
        assert response.status == 403


@pytest.mark.parametrize("chunked", [False, True])
def test_an_upload_is_not_held_to_the_limit_of_the_api(url, chunked):
    content = os.urandom(20 << 20)
    got = as_received(url, method="PUT", body=iter([content[:7], content[7:]]) if chunked else content)
    assert got["sha256"] == hashlib.sha256(content).hexdigest()
    assert ("transfer-encoding" in got["headers"], "content-length" in got["headers"]) == (chunked, not chunked)


def test_both_bodies_stream_at_once(url):
    with contextlib.closing(connect(url)) as connection:
        connection.putrequest("POST", "/echo")
        connection.putheader("Transfer-Encoding", "chunked")
        connection.endheaders()
        with connection.sock.dup() as sending, connection.getresponse() as response:
            for word in (b"one", b"two"):
                sending.sendall(b"3\r\n%s\r\n" % word)
                assert response.read(3) == word
            sending.sendall(b"0\r\n\r\n")
            assert response.read() == b""


def test_a_slow_reader_holds_the_server_back(site, url):
    with contextlib.closing(connect(url)) as connection:
        connection.request("GET", "/flood?2048")
        response = connection.getresponse()
        assert int(wait_until(lambda: site.exec("cat held")["stdout"], "the server has to wait")) < 64 << 20
        assert response.read() == bytes(range(256)) * 256 * 2048


def test_framing_is_stated_anew_and_the_connection_is_kept(url):
    cases = [("GET", "HTTP/1.0 200 OK\r\n\r\nto the end", 200, b"to the end"),
             ("GET", OK + "Content-Length: 2\r\n\r\nokHTTP/1.1 500 Smuggled\r\n\r\n", 200, b"ok"),
             ("GET", OK + "Transfer-Encoding: chunked\r\n\r\n2;x=y\r\nok\r\n0\r\nSet-Cookie: a=1\r\n\r\n", 200, b"ok"),
             ("GET", "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + OK + "Content-Length: 0\r\n\r\n", 200, b""),
             ("GET", "HTTP/1.1 304 Not Modified\r\nContent-Length: 9\r\n\r\n", 304, b""),
             ("GET", "HTTP/1.1 204 No Content\r\n\r\nstray", 204, b""),
             ("HEAD", OK + "Content-Length: 9\r\n\r\n", 200, b"")]
    with contextlib.closing(connect(url)) as connection:
        first = connection.sock
        for method, answer, status, body in cases:
            connection.request(method, "/raw?" + urllib.parse.quote(answer))
            response = connection.getresponse()
            assert (response.status, response.read(), connection.sock) == (status, body, first), answer
            assert not {"Set-Cookie", "Link", "Cache-Control"} & set(response.headers)
        assert response.headers["Content-Length"] == "9"


@pytest.mark.parametrize("path", [
    "raw?", "raw?SSH-2.0-OpenSSH\r\n\r\n", f"raw?{OK}Cut: short", "raw?HTTP/1.1 000 No\r\n\r\n",
    f"raw?{OK}Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", f"raw?{OK}Content-Length: -1\r\n\r\n",
    f"raw?{OK}Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    f"raw?{OK}Transfer-Encoding: gzip\r\n\r\n", f"raw?{OK}A: b\rSet-Cookie: c=d\r\n\r\n",
    "raw?HTTP/1.1 101 Unasked\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n",
    f"endless?{OK}|Another: header\r\n", f"endless?{OK}Long: |aaaaaaaa", "endless?|HTTP/1.1 100 Continue\r\n\r\n"])
def test_a_broken_head_is_a_bad_gateway(url, path):
    response = fetch(url + urllib.parse.quote(path, safe="?"))
    assert response.status == 502 and b"log in the box" in response.body


@pytest.mark.parametrize("path", [
    f"raw?{OK}Content-Length: 9\r\n\r\nshort", f"raw?{OK}Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n",
    f"endless?{OK}Transfer-Encoding: chunked\r\n\r\n1;|extension",
    f"endless?{OK}Transfer-Encoding: chunked\r\n\r\n0\r\n|Trailer: again\r\n"])
def test_a_broken_body_is_never_passed_off_as_whole(url, path):
    with pytest.raises(http.client.IncompleteRead):
        fetch(url + urllib.parse.quote(path, safe="?"))


def test_a_silent_server_holds_a_bounded_number_of_requests_until_their_clients_leave(engine, site, url):
    with contextlib.ExitStack() as stack:
        for _ in range(256):
            stack.enter_context(contextlib.closing(connect(url))).request("GET", "/silent")
        wait_until(lambda: fetch(url).status == 503, "the box has its fill")
        assert engine.call("GET", "/v1/health")["status"] == "ok"
    wait_until(lambda: fetch(url).status == 200, "there is room again")
    wait_until(lambda: site.exec("test -e released")["exitCode"] == 0, "the server has seen a client leave")


def test_a_client_that_leaves_during_its_handshake_is_let_go(site, url):
    site.output("rm -f released")
    client = connect(url)
    client.request("GET", "/silent?handshake", headers={
        "Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "=="})
    wait_until(lambda: site.exec("grep -q handshake requests")["exitCode"] == 0, "the server has the handshake")
    client.close()
    wait_until(lambda: site.exec("test -e released")["exitCode"] == 0, "the server has seen the client leave")


def test_without_fetch_metadata_a_strangers_link_passes_and_its_image_does_not(url):
    stranger = {"Referer": "http://stranger.test/"}
    assert fetch(url, headers=stranger).status == 403
    assert fetch(url, headers={**stranger, "Upgrade-Insecure-Requests": "1"}).status == 200


@pytest.mark.parametrize("name", ["web", "six"])
def test_a_web_socket_passes(site, name):
    link = open_socket(url_of(site, name))
    assert link.recv() == "hello"
    link.send("测试")
    link.send_binary(b"\0\xff")
    assert [link.recv(), link.recv()] == ["测试", b"\0\xff"]
    link.shutdown()


def test_where_nothing_listens_a_page_says_so(site):
    page = fetch(url_of(site, "idle"), headers={"Accept": "text/html"})
    assert page.status == 502 and b"<h1>Nothing listens on port 8009 in the box." in page.body
    assert page.headers["Cache-Control"] == "no-store"
    with pytest.raises(websocket.WebSocketBadStatusException, match="502"):
        open_socket(url_of(site, "idle"))


def test_redirects_come_back_to_the_preview_and_cookies_stay_with_it(site, url):
    for location, expected in (("http://localhost:8000/a?b", url + "a?b"), ("http://[::1]:8006/", url_of(site, "six")),
                               ("/next", "/next"), ("https://login.test/?to=http://localhost:8000/", None),
                               ("http://localhost:8000@other.test/", None), ("http://localhost:9/", None)):
        response = answered_with(url, f"HTTP/1.1 302 Found\r\nLocation: {location}\r\n\r\n")
        assert response.headers["Location"] == (expected or location)
    response = answered_with(url, OK + "Set-Cookie: domain=1; DOMAIN = localhost; HttpOnly\r\nSet-Cookie: b=2\r\n"
                                       "Alt-Svc: h2=\":1\"\r\nX-Accel-Redirect: /secret\r\n\r\n")
    assert response.headers.get_all("Set-Cookie") == ["domain=1; HttpOnly", "b=2"]
    assert not {"Alt-Svc", "X-Accel-Redirect"} & set(response.headers)


def test_under_a_domain_the_server_sees_the_name_that_it_knows(site, domain):
    url = url_of(site)
    assert f".{domain}:" in url
    headers = as_received(url, headers={"Origin": url.rstrip("/"), "Referer": url + "from"})["headers"]
    assert [headers[name] for name in ("host", "origin", "referer")] == [
        "localhost:8000", "http://localhost:8000", "http://localhost:8000/from"]
