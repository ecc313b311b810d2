"""vitrine image pull, from Debian's registry on loopback."""
import contextlib
import json
import select
import socket
import socketserver
import subprocess
import threading
from pathlib import Path

import pytest

from harness import Refused, wait_until
from harness.processes import is_alive
from image_rig import Registry, failure, finished, image_command, info, run_in, traces
from oci import ARCHITECTURE, Image, file, for_platforms, marked, tar

PASSWORD = "s3cret: with spaces é"
LOGIN = "builder:$2b$04$Hkkk6VHEzKN7HcLY46gEAO6J..FbT0e9GgVfYl.tn4HlTQIqK9w7e"  # its bcrypt hash


def pull(engine, *arguments, **options):
    return image_command(engine, "pull", *arguments, **options)["images"][0]


def test_this_machines_platform_is_pulled_once(anyones_engine, registry):
    engine, own = anyones_engine, f"linux/{ARCHITECTURE}"
    index = for_platforms("linux/s390x", own)
    reference = registry.push(index, "team/app", "v1")
    first = engine.cli("image", "pull", reference)
    assert first.returncode == 0 and f"Pulling the {reference} image" in first.stderr
    assert run_in(engine, reference, "cat /mark") == own
    pulled = info(engine, reference)
    assert (pulled["kind"], pulled["source"], pulled["digest"]) == ("pulled", reference, index.top["digest"])
    assert "it was up to date" in engine.cli("image", "pull", reference).stdout and info(engine, reference) == pulled


def test_a_digest_zstd_layers_and_a_name_of_ones_own(engine, registry):
    image = marked("pinned", compression="zstd", env=["FROM=registry"])
    registry.push(image, "pinned")
    assert pull(engine, f"{registry.host}/pinned:other@{image.top['digest']}", "--name", "mine")["name"] == "mine"
    assert run_in(engine, "mine", "cat /mark; echo \" $FROM\"") == "pinned registry\n"


def test_dockers_own_manifest_is_understood(engine, registry, tmp_path):
    (tmp_path / "a.tar").write_bytes(marked("docker").archive())
    subprocess.run(["skopeo", "copy", "-q", "--format=v2s2", "--dest-tls-verify=false", "oci-archive:a.tar",
                    f"docker://{registry.host}/docker"], cwd=tmp_path, check=True)
    assert run_in(engine, pull(engine, f"{registry.host}/docker")["name"], "cat /mark") == "docker"


def test_a_new_pull_leaves_running_boxes_alone_and_is_announced(engine, registry):
    name = pull(engine, registry.push(marked("old"), "moving"))["name"]
    with engine.box(name) as old, engine.request("GET", "/v1/events") as events:
        engine.call("POST", "/v1/images/pull", {"reference": registry.push(marked("new"), "moving")}, role="person")
        seen = []
        while not seen or seen[-1]["status"] == "building":
            if events.readline() == b"event: image\n":
                seen.append(json.loads(next(line for line in events if line.startswith(b"data:"))[5:]))
        percents = [image["percent"] for image in seen[:-1]]
        assert percents == sorted(percents) and percents[0] < percents[-1] and seen[-1]["status"] == "ready"

        assert run_in(engine, name, "cat /mark") == "new"
        assert image_command(engine, "prune")["versions"] == 0
        assert old.output("cat /mark") == "old"


def test_a_password_is_needed_and_kept_nowhere(engine, registry, tmp_path):
    registry.push(marked("private"), "private")
    with contextlib.closing(Registry(tmp_path / "closed", registry.storage, LOGIN)) as closed:
        reference = f"{closed.host}/private"
        assert "--user NAME" in failure(engine, "pull", reference)
        assert "refused the login" in failure(engine, "pull", reference, "--user", "builder", input=b"wrong\n")
        assert traces(engine, reference) == []
        pull(engine, reference, "--user", "builder", input=PASSWORD.encode() + b"\r\n")
        assert run_in(engine, reference, "cat /mark") == "private"
        assert "--user NAME" in failure(engine, "pull", reference, "--force")
    assert subprocess.run(["grep", "-rqF", PASSWORD, engine.home, engine.env["VITRINE_IMAGES"]]).returncode == 1
    assert "s3cret" not in failure(engine, "pull", f"builder:s3cret@{registry.host}/private")


class Tunnel(socketserver.StreamRequestHandler):
    """A proxy that leads every CONNECT to one port on loopback."""

    def handle(self):
        while self.rfile.readline().strip():
            pass
        with socket.create_connection(("127.0.0.1", self.server.target)) as far, contextlib.suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            other = {far: self.request, self.request: far}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


def test_a_private_authority_and_a_proxy_are_settings(engine, registry, tmp_path):
    registry.push(marked("secure"), "secure")
    tls = {"certificate": str(tmp_path / "cert.pem"), "key": str(tmp_path / "key.pem")}
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=registry.test", "-addext", "subjectAltName=DNS:registry.test",
                    "-out", tls["certificate"], "-keyout", tls["key"]], check=True, capture_output=True)

    def change(**settings):
        engine.call("PATCH", "/v1/settings", settings, role="person")

    with contextlib.ExitStack() as cleanup:
        secure = cleanup.enter_context(contextlib.closing(Registry(tmp_path / "secure", registry.storage, tls=tls)))
        proxy = cleanup.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel))
        proxy.target = int(secure.host.split(":")[1])
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        cleanup.callback(proxy.shutdown)
        cleanup.callback(change, networkProxy=None, caCertificates=None)
        change(networkProxy=f"http://127.0.0.1:{proxy.server_address[1]}")

        assert "caCertificates" in failure(engine, "pull", "registry.test/secure")
        pull(engine, "registry.test/secure", "--insecure", "--name", "unchecked")
        change(caCertificates=[Path(tls["certificate"]).read_text()])
        assert run_in(engine, pull(engine, "registry.test/secure")["name"], "cat /mark") == "secure"


def test_what_cannot_be_pulled_says_why_and_leaves_nothing(engine, registry):
    changed = Image(tar(file("changed", "in the registry")))
    registry.push(changed, "changed")
    stored = next(registry.storage.glob(f"**/blobs/sha256/*/{changed.packed[0]['digest'][7:]}/data"))
    stored.write_bytes(stored.read_bytes()[:-1] + b"\xff")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for reference, cause in [
                (f"{registry.host}/no-such", "has no image"),
                (f"{registry.host}/changed", "does not match its digest"),
                (registry.push(for_platforms("linux/s390x", "linux/ppc64le"), "foreign"), "linux/ppc64le, linux/s390x"),
                (registry.push(Image(tar(file("../up"))), "hostile"), "points outside"),
                (f"127.0.0.1:{unused.getsockname()[1]}/app", "cannot be reached")]:
            assert cause in failure(engine, "pull", reference, "--name", "unpulled")
            assert traces(engine, "unpulled") == [] and info(engine, "unpulled")["status"] == "failed"
    image_command(engine, "rm", "unpulled")
    assert info(engine, "unpulled") is None


def test_removing_cancels_a_pull_that_hangs(engine):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        reference = f"127.0.0.1:{silent.getsockname()[1]}/app"
        for _ in range(2):
            begun = engine.call("POST", "/v1/images/pull", {"reference": reference}, role="person")
            assert begun["status"] == "building"
        with silent.accept()[0]:
            with pytest.raises(Refused) as refused:
                engine.box(reference)
            assert refused.value.code == "image_not_ready"
            [skopeo] = [path.parent.name for path in Path("/proc").glob("[0-9]*/cmdline") if reference in text_of(path)]
            image_command(engine, "rm", reference)
            wait_until(lambda: not is_alive(skopeo), "skopeo has ended")
    assert info(engine, reference) is None and traces(engine, reference) == []


def text_of(path):
    with contextlib.suppress(OSError):
        return path.read_text(errors="replace")
    return ""


def test_an_agent_may_not_pull_import_or_remove(engine, registry):
    reference = registry.push(marked(""), "for-agents")
    for method, route, body in [("POST", "/pull", {"reference": reference}), ("POST", "/import?name=x", b"x"),
                                ("POST", "/prune", {}), ("DELETE", "/busybox", None)]:
        with pytest.raises(Refused) as refused:
            engine.call(method, "/v1/images" + route, body)
        assert refused.value.status == 403
    assert finished(engine, "busybox")["status"] == "ready"
