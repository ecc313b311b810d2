"""Secrets in a real gnome-keyring, on a session bus of the test's own."""
import contextlib
import os
import subprocess

import pytest

from harness import Engine, Refused, wait_until
from secret_tools import places_holding, put, value_in_box

# The stock configuration would start a keyring, or its password dialog, on demand.
BUS = """<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""


class Desktop:
    def __init__(self, home):
        home.mkdir(mode=0o700)
        (home / "bus.conf").write_text(BUS)
        self.bus = subprocess.Popen(["dbus-run-session", f"--config-file={home}/bus.conf", "--", "sh", "-c",
                                     "echo $DBUS_SESSION_BUS_ADDRESS; cat"],
                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        # Nothing opens this display. It only marks the session as a desktop's.
        self.session = {"DBUS_SESSION_BUS_ADDRESS": self.bus.stdout.readline().strip(), "WAYLAND_DISPLAY": "absent"}
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "XDG_RUNTIME_DIR": str(home), **self.session}
        self.keyring = None

    def run(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=60).stdout

    def secret_service(self, path, method, *arguments):
        return self.run("dbus-send", "--print-reply", "--dest=org.freedesktop.secrets",
                        f"/org/freedesktop/secrets{path}", method, *arguments)

    def start_keyring(self):
        self.keyring = subprocess.Popen(["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"],
                                        env=self.env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        with self.keyring.stdin as password:
            password.write(b"not empty")
        wait_until(lambda: "boolean false" in self.secret_service(
            "/collection/login", "org.freedesktop.DBus.Properties.Get", "string:org.freedesktop.Secret.Collection",
            "string:Locked"), "the keyring is unlocked")

    def stop_keyring(self):
        if self.keyring:
            self.keyring.terminate()
            self.keyring.wait(timeout=60)

    def lock(self):
        assert self.secret_service("", "org.freedesktop.Secret.Service.Lock",
                                   "array:objpath:/org/freedesktop/secrets/collection/login")

    def entries(self):
        return self.run("secret-tool", "search", "--all", "server", "Vitrine")

    def close(self):
        self.stop_keyring()
        self.bus.communicate(timeout=60)


@pytest.fixture
def desktop(tmp_path):
    with contextlib.closing(Desktop(tmp_path / "person")) as session:
        session.start_keyring()
        yield session


@pytest.fixture
def engine(desktop, own_engine):
    own_engine.env.update(desktop.session)
    own_engine.env.pop("DISPLAY", None)
    return own_engine.start()


def restart(engine, settings="{}"):
    engine.stop()
    (engine.home / "settings.json").write_text(settings)
    return engine.start()


def test_on_a_desktop_values_are_in_the_keychain_and_nowhere_else(desktop, engine):
    first = put(engine, "TOKEN")
    value = put(engine, "TOKEN", "rotated, é\nin two lines")
    assert value in desktop.entries() and first not in desktop.entries()
    assert places_holding(engine, first, "in two lines") == []

    del engine.env["WAYLAND_DISPLAY"]  # as for an engine that a service starts
    assert restart(engine).call("GET", "/v1/secrets")["store"] == "keychain"
    with engine.box(goal="It is in two lines") as box:
        assert box.started["goal"] == "It is ****"
    assert value_in_box(engine, "TOKEN") == value
    engine.call("DELETE", "/v1/secrets/TOKEN", role="person")
    assert desktop.entries() == ""


def test_two_data_folders_do_not_share_secrets(engine, tmp_path):
    with contextlib.closing(Engine(tmp_path / "other")) as other:
        other.env = {**engine.env, "VITRINE_HOME": str(other.home)}
        values = put(engine, "TOKEN"), put(other.start(), "TOKEN")
        assert (value_in_box(engine, "TOKEN"), value_in_box(other, "TOKEN")) == values


@pytest.mark.parametrize("fault", [Desktop.stop_keyring, Desktop.lock])
def test_a_keychain_out_of_reach_is_an_error_and_never_a_file(desktop, engine, fault):
    value = put(engine, "TOKEN")
    fault(desktop)
    for attempt in (lambda: put(engine, "OTHER"), lambda: engine.box(secrets=["TOKEN"]),
                    lambda: engine.call("DELETE", "/v1/secrets/TOKEN", role="person")):
        with pytest.raises(Refused, match="keychain") as refused:
            attempt()
        assert refused.value.status == 503
    assert engine.call("GET", "/v1/boxes?all=1")["boxes"] == [] and not (engine.home / "secrets.json").exists()
    with restart(engine).box(goal="Boxes without secrets still start") as box:
        desktop.stop_keyring()
        desktop.start_keyring()
        box.call("POST", "/secrets", {"names": ["TOKEN"]})
        assert box.output("echo ${#TOKEN}") == f"{len(value)}\n"


def test_a_folder_moves_to_the_other_store_only_when_told_and_empty(desktop, engine):
    put(engine, "TOKEN")
    desktop.stop_keyring()
    restart(engine, '{"secretStore": "file"}')
    with pytest.raises(Refused, match="keeps its secrets in the keychain"):
        put(engine, "OTHER")
    assert engine.call("DELETE", "/v1/secrets/TOKEN", role="person")["store"] == "file"
    value = put(engine, "TOKEN")
    desktop.start_keyring()
    assert restart(engine).call("GET", "/v1/secrets")["store"] == "file"
    assert value_in_box(engine, "TOKEN") == value
