"""vitrine serve with a certificate, and the clients' checks of it."""
import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import urllib.parse

import pytest

from harness import BIN, wait_until
from harness.tls import Authority, TlsEngine, fingerprint_of, openssl


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="module")
def secure(authority, tmp_path_factory):
    with contextlib.closing(TlsEngine(tmp_path_factory.mktemp("tls") / "home", authority)) as engine:
        yield engine.start()


def from_afar(engine, *arguments, url=None, input="", **variables):
    """The command line with no data folder to go by."""
    env = {"PATH": os.environ["PATH"], "VITRINE_URL": url or engine.url, "VITRINE_TOKEN": engine.token(), **variables}
    return engine.cli(*arguments, env=env, input=input)


def port_of(engine):
    return urllib.parse.urlsplit(engine.url).port


def test_commands_files_and_tools_work_over_tls(secure, authority, tmp_path):
    trust = {"VITRINE_CA_FILE": authority.certificate}
    content = os.urandom(6 << 20).hex()
    (tmp_path / "sent").mkdir()
    (tmp_path / "sent/file").write_text(content)
    with secure.box() as box:
        assert box.started["takeoverUrl"].startswith("https://")
        assert from_afar(secure, "exec", box.id, "--stdin", "cat", input=content, **trust).stdout == content
        assert from_afar(secure, "sync", box.id, tmp_path / "sent", "/work/d", **trust).returncode == 0
        assert from_afar(secure, "pull", box.id, "/work/d/file", tmp_path / "back", **trust).returncode == 0
        assert (tmp_path / "back").read_text() == content
        messages = [{"id": 0, "method": "initialize", "params": {
                        "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test"}}},
                    {"id": 1, "method": "tools/call", "params": {"name": "sandbox_list"}}]
        lines = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
        assert box.id in from_afar(secure, "mcp", input=lines, **trust).stdout
        assert box.id in secure.cli("list").stdout  # on its own machine, by the fingerprint in endpoint.json


def test_a_client_believes_only_the_right_authority_name_or_fingerprint(secure, authority, tmp_path):
    fingerprint = fingerprint_of(secure.certificate)
    by_name = secure.url.replace("127.0.0.1", "localhost")
    for options, words in (({}, fingerprint), ({"VITRINE_CA_FILE": Authority(tmp_path).certificate}, "not trusted"),
                           ({"VITRINE_CA_FILE": authority.certificate, "url": by_name}, "hostname mismatch"),
                           ({"VITRINE_CA_FILE": authority.key}, "holds no certificate"),
                           ({"VITRINE_CA_FILE": tmp_path / "missing"}, "missing"),
                           ({"VITRINE_CA_FILE": authority.certificate, "VITRINE_FINGERPRINT": "0" * 64}, "pinned"),
                           ({"VITRINE_FINGERPRINT": "yes"}, "not a SHA-256"),
                           ({"url": secure.url.replace("https", "http")}, "speaks TLS")):
        refused = from_afar(secure, "list", **options)
        assert refused.returncode == 1 and words in refused.stderr, options
    for options in ({"VITRINE_FINGERPRINT": fingerprint, "url": by_name}, {"SSL_CERT_FILE": authority.certificate},
                    {"VITRINE_FINGERPRINT": "sha256 Fingerprint=" + fingerprint.replace(":", "").lower()}):
        assert from_afar(secure, "list", **options).returncode == 0, options


def test_https_at_a_plain_engine_is_explained(engine):
    refused = from_afar(engine, "list", url=engine.url.replace("http", "https"))
    assert refused.returncode == 1 and "its URL begins with http://" in refused.stderr


def test_the_names_of_the_certificate_are_the_engines_but_its_wildcard_is_not(secure):
    for host, origin, status in (("engine.test", "https://engine.test", 200),
                                 ("engine.test", "http://engine.test", 403),
                                 ("engine.test", "https://a.preview.test", 403), ("a.preview.test", "", 403)):
        with secure.request("GET", "/v1/boxes", headers={"Host": host, "Origin": origin}) as response:
            assert response.status == status, (host, origin)


def test_previews_are_plain_below_localhost_and_tls_below_a_domain(secure):
    with secure.box(services=[{"name": "web", "port": 8000}]) as box:
        box.serve("echo hi > page; python3 -m http.server --bind 127.0.0.1 8000", 8000)
        for domain, scheme in (("", "http"), ("preview.test", "https")):
            secure.call("PATCH", "/v1/settings", {"previewDomain": domain}, role="person")
            url = urllib.parse.urlsplit(box.status()["services"][0]["url"])
            assert url.scheme == scheme
            with contextlib.closing(http.client.HTTPConnection(url.netloc)) as connection:
                connection.sock = socket.create_connection(("127.0.0.1", url.port), timeout=60)
                if domain:
                    verifying = ssl.create_default_context(cafile=secure.authority.certificate)
                    connection.sock = verifying.wrap_socket(connection.sock, server_hostname=url.hostname)
                connection.request("GET", "/page")
                assert connection.getresponse().read() == b"hi\n"


def test_a_broken_or_unfinished_handshake_harms_no_other_client(secure):
    with socket.create_connection(("127.0.0.1", port_of(secure)), timeout=60) as stalled, \
            socket.create_connection(("127.0.0.1", port_of(secure)), timeout=60) as broken:
        stalled.sendall(b"\x16\x03\x01")
        broken.sendall(b"\x16\x03\x01\x00\x04junk")
        while broken.recv(4096):
            pass
        assert secure.call("GET", "/v1/health")["status"] == "ok"


def test_a_hang_up_renews_the_certificate_and_bad_files_do_not(secure, authority):
    def renew(certificate, key):
        shutil.copy(certificate, secure.certificate)
        shutil.copy(key, secure.key)
        secure.process.send_signal(signal.SIGHUP)

    def renewed(files):
        renew(*files)
        wait_until(lambda: secure.endpoint()["fingerprint"] == fingerprint_of(files[0]), "the engine has read them")
        return from_afar(secure, "list", VITRINE_CA_FILE=authority.certificate)

    assert "expired" in renewed(authority.issue("expired", days=-1)).stderr
    fresh = authority.issue("fresh")
    assert renewed(fresh).returncode == 0
    renew(fresh[0], authority.key)
    assert secure.cli("list").returncode == 0 and secure.endpoint()["fingerprint"] == fingerprint_of(fresh[0])


def test_files_that_cannot_serve_are_named(own_engine, authority, tmp_path):
    certificate, key = authority.issue("spare")
    locked, cut = tmp_path / "locked.key", tmp_path / "cut.pem"
    openssl("pkey", "-in", key, "-aes128", "-passout", "pass:secret", "-out", locked)
    cut.write_text(certificate.read_text()[:200])
    for files, words in (((certificate,), "--tls-key"), ((key, certificate), "holds no certificate"),
                         ((certificate, certificate), "no private key"), ((certificate, locked), "password"),
                         ((certificate, authority.key), "not the key"), ((cut, key), "damaged"),
                         ((tmp_path / "absent", key), "absent")):
        options = [word for pair in zip(("--tls-cert", "--tls-key"), files) for word in pair]
        refused = own_engine.cli("serve", "--listen", "127.0.0.1:0", *options)
        assert refused.returncode == 1 and words in refused.stderr, files


def test_on_every_address_the_links_have_the_name_of_the_certificate(own_engine, authority):
    certificate, key = authority.issue("named")
    script = """ip link set lo up
                mkfifo "$1"
                "$0" serve --listen 0.0.0.0:7420 --tls-cert "$2" --tls-key "$3" > "$1" &
                read -r serving < "$1" && "$0" login
                kill $! && wait"""
    ran = subprocess.run(["unshare", "--map-root-user", "--net", "sh", "-c", script, BIN / "vitrine",
                          own_engine.home.with_name("output"), certificate, key],
                         env=own_engine.env, capture_output=True, text=True, timeout=100)
    assert ran.stdout.startswith("https://engine.test:7420/boxes#login="), ran.stderr


@pytest.mark.parametrize("address", ["0.0.0.0:0", "[::]:0"])
def test_plain_http_beyond_loopback_has_to_be_asked_for(own_engine, authority, address):
    def first_lines(*options, count=1):
        # In a network of its own, which nobody can reach.
        with subprocess.Popen(["unshare", "--map-current-user", "--net", BIN / "vitrine", "serve", "--listen", address,
                               *options], env=own_engine.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              text=True) as process:
            lines = "".join(process.stdout.readline() for _ in range(count))
            process.terminate()
            return lines or process.stderr.read()

    assert "--allow-plain-http" in first_lines()
    assert " at http://" in first_lines("--allow-plain-http")
    certificate, key = authority.issue("open")
    assert fingerprint_of(certificate) in first_lines("--tls-cert", certificate, "--tls-key", key, count=2)
