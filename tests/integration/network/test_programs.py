"""Package managers, git and Chromium work with no proxy settings, and trust the authorities that the person adds."""
import base64
import concurrent.futures
import hashlib
import json
import subprocess
import tarfile
import zipfile

import pytest

from harness import Refused, wait_until

GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "init.defaultBranch=main"]
COMMANDS = {
    "curl": "curl -fsS https://example.org/",
    "python": "python3 -c 'import urllib.request as r; print(r.urlopen(\"https://example.org/\").read())'",
    "apt": """echo 'deb [trusted=yes] https://example.org/apt ./' > /etc/apt/sources.list
              apt-get update -o APT::Update::Error-Mode=any && apt-get install -y hello-box && cat /usr/share/hello""",
    "npm": """mkdir n && cd n && npm install --no-audit --registry https://example.org/npm hello
              node -p 'require("hello")'""",
    "pip": "pip install --index-url https://example.org/simple hello && python3 -c 'import hello'",
    "git over HTTPS": "git clone https://example.org/repo.git https && cat https/hello",
    "git over SSH": """(umask 077; cat > /tmp/key); export GIT_SSH_COMMAND='ssh -i /tmp/key -o StrictHostKeyChecking=no'
                       git clone git@example.org:repo.git ssh && cat ssh/hello""",
    "Chromium": "chromium --headless --dump-dom https://www.example.org/",
}
HELLO = "hello from outside"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def run(*command, **options):
    subprocess.run(command, check=True, capture_output=True, **options)


def publish_apt(site, scratch):
    control = "Package: hello-box\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: a test\n"
    write(scratch / "deb/DEBIAN/control", control).parent.chmod(0o755)
    write(scratch / "deb/usr/share/hello", HELLO)
    package = write(site / "apt/hello.deb", "")
    run("dpkg-deb", "--build", scratch / "deb", package)
    content = package.read_bytes()
    write(site / "apt/Packages",
          f"{control}Filename: ./hello.deb\nSize: {len(content)}\nSHA256: {hashlib.sha256(content).hexdigest()}\n")


def publish_npm(site, scratch):
    manifest = {"name": "hello", "version": "1.0.0"}
    write(scratch / "package/package.json", json.dumps(manifest))
    write(scratch / "package/index.js", f"module.exports = '{HELLO}'")
    with tarfile.open(site / "hello.tgz", "w:gz") as archive:
        archive.add(scratch / "package", "package")
    digest = base64.b64encode(hashlib.sha512((site / "hello.tgz").read_bytes()).digest()).decode()
    manifest["dist"] = {"tarball": "https://example.org/hello.tgz", "integrity": f"sha512-{digest}"}
    write(site / "npm/hello", json.dumps({"name": "hello", "dist-tags": {"latest": "1.0.0"},
                                          "versions": {"1.0.0": manifest}}))


def publish_pip(site):
    with zipfile.ZipFile(write(site / "simple/hello/hello-1-py3-none-any.whl", ""), "w") as wheel:
        wheel.writestr("hello.py", f"print('{HELLO}')")
        wheel.writestr("hello-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: hello\nVersion: 1\n")
        wheel.writestr("hello-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("hello-1.dist-info/RECORD", "")


def publish_git(world, site, scratch):
    """Returns the private key that may clone over SSH."""
    home = world.folder / "git"
    home.mkdir(0o700)
    write(scratch / "repo/hello", HELLO)
    for command in (["init"], ["add", "."], ["commit", "-m", "Hello"], ["clone", "--bare", ".", home / "repo.git"],
                    ["-C", home / "repo.git", "update-server-info"]):
        run(*GIT, *command, cwd=scratch / "repo")
    (site / "repo.git").symlink_to(home / "repo.git")
    run("ssh-keygen", "-t", "ed25519", "-N", "", "-f", scratch / "key")
    write(home / ".ssh/authorized_keys", (scratch / "key.pub").read_text())
    run("dropbearkey", "-t", "ed25519", "-f", scratch / "host-key")
    sshd = [*world.outside.prefix, "dropbear", "-i", "-s", "-r", scratch / "host-key"]
    world.outside.serve(22, lambda connection: subprocess.run(sshd, stdin=connection, stdout=connection))
    return (scratch / "key").read_text()


def test_the_usual_programs_work_and_trust_the_persons_authority(engine, world, servers, change, tmp_path):
    publish_apt(servers.site, tmp_path)
    publish_npm(servers.site, tmp_path)
    publish_pip(servers.site)
    key = publish_git(world, servers.site, tmp_path)
    change(caCertificates=["\ufeff" + servers.authority.replace("\n", "\r\n")])
    with engine.box("workstation") as box, concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert "proxy" not in box.output("env").lower()
        results = dict(zip(COMMANDS, pool.map(lambda cmd: box.exec(cmd, stdin=key, timeoutSec=110), COMMANDS.values())))
        assert {entry["host"] for entry in box.call("GET", "/network")["entries"]} >= {"example.org", "www.example.org"}
        assert "_tcp" not in json.dumps(box.call("GET", "/network"))
    assert {name: result for name, result in results.items() if HELLO not in result["stdout"]} == {}


def test_a_page_is_told_that_it_is_online_unless_the_box_is_offline(engine):
    ask = "chromium --headless --dump-dom 'data:text/html,<script>document.write(`is ${navigator.onLine}`)</script>'"
    with engine.box("workstation", network={"mode": "offline"}) as box:
        assert "is false" in box.output(ask, timeoutSec=100)
        box.call("POST", "/network/allow", {"name": "example.org"}, role="person")
        wait_until(lambda: "eth0" in box.output("ls /sys/class/net"), "the box has an interface")
        assert "is true" in box.output(ask, timeoutSec=100)
        assert HELLO in box.output("curl -fsS http://example.org/")


def test_a_box_with_a_network_has_its_address_on_an_interface_that_leads_nowhere(box):
    addresses = """
import fcntl, socket
for _, name in socket.if_nameindex():
    print(name, socket.inet_ntoa(fcntl.ioctl(socket.socket(), 0x8915, name.encode().ljust(40, bytes(1)))[20:24]))
"""
    wait_until(lambda: box.exec(argv=["python3", "-c", addresses])["stdout"] == "lo 127.0.0.1\neth0 198.18.0.1\n",
               "the box has an interface")
    assert "eth0" not in box.output("cat /proc/net/route /proc/net/if_inet6")
    box.serve("python3 -m http.server 8000", 8000)
    box.output("exec 3<>/dev/tcp/198.18.0.1/8000")
    assert box.call("GET", "/network")["entries"] == []


def test_an_authority_that_is_taken_back_is_not_trusted_from_a_snapshot(engine, servers, change):
    change(caCertificates=[servers.authority])
    with engine.box() as box:
        assert HELLO in box.output(COMMANDS["python"])
        snapshot = box.call("POST", "/snapshot", {})["snapshot"]
    change(caCertificates=[])
    with engine.box(snapshot=snapshot) as box:
        assert "CERTIFICATE_VERIFY_FAILED" in box.exec(COMMANDS["python"])["stderr"]
        assert box.output("grep -c BEGIN /etc/ssl/certs/ca-certificates.crt") != "0\n"
    engine.call("DELETE", f"/v1/snapshots/{snapshot}")


def test_a_bundle_behind_a_link_keeps_its_public_authorities(engine, servers, change):
    count = "grep -c BEGIN /etc/ssl/certs/ca-certificates.crt"
    with engine.box() as box:
        box.output("cd /etc/ssl/certs; mv ca-certificates.crt /opt; ln -s /opt/ca-certificates.crt")
        public = int(box.output(count))
        snapshot = box.call("POST", "/snapshot", {})["snapshot"]
    change(caCertificates=[servers.authority])
    with engine.box(snapshot=snapshot) as box:
        assert int(box.output(count)) == public + 1 and HELLO in box.output(COMMANDS["python"])
    engine.call("DELETE", f"/v1/snapshots/{snapshot}")


def test_what_is_not_a_certificate_is_refused(servers, world, change):
    for text, problem in [("words", "not a certificate"), (servers.authority[:200], "damaged"),
                          (servers.authority + (world.folder / "server.key").read_text(), "private key")]:
        with pytest.raises(Refused, match=problem):
            change(caCertificates=[servers.authority, text])
