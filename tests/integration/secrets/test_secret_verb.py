"""vitrine secret."""
import json
import os
import pty
import subprocess
import termios

import pytest

from secret_tools import value_in_box


@pytest.fixture
def engine(own_engine):
    own_engine.home.mkdir(mode=0o700)
    (own_engine.home / "settings.json").write_text('{"secretStore": "file"}')
    return own_engine.start()


def stored(engine):
    return json.loads((engine.home / "secrets.json").read_text())


def test_set_list_grant_and_remove(engine):
    assert "Only you can" in engine.cli("secret", "set", "B", "--no-grant", input="value of b\n").stdout
    assert "too short" in engine.cli("secret", "set", "A", input="short").stderr
    assert [line.split()[:2] for line in engine.cli("secret").stdout.splitlines()[1:]] == [["A", "yes"], ["B", "no"]]
    assert "Only the person" in engine.cli("start", "--image", "stdlib", "--secret", "B").stderr
    box = engine.cli("start", "--image", "stdlib", "--secret", "A").stdout.strip()
    assert engine.cli("secret", "grant", box, "B").stdout == "The box now has A, B.\n"
    assert engine.cli("exec", box, "--", "printenv", "A", "B").stdout == "short\n****\n"
    assert json.loads(engine.cli("secret", "rm", "A", "B", "--json").stdout)["names"] == []
    assert "no secret" in engine.cli("secret", "rm", "A").stderr


def test_files_as_people_save_them_give_the_same_value(engine, tmp_path):
    path = tmp_path / "my key é.txt"
    for value in ("tökén value", "first line\n  second line"):
        crlf = value.replace("\n", "\r\n") + "\r\n"
        for content in (value.encode(), f"{value}\n".encode(), crlf.encode(), crlf.encode("utf-8-sig"),
                        crlf.encode("utf-16"), f"{value}\n \n\n".encode(), f"\ufeff{value}".encode("utf-16-be")):
            path.write_bytes(content)
            assert engine.cli("secret", "set", "FILE", "--file", path).returncode == 0
            assert engine.cli("secret", "set", "PIPE", input=content, text=False).returncode == 0
            assert stored(engine) == {"FILE": value, "PIPE": value}, content
    engine.cli("secret", "set", "PIPE", "--exact", input=b" as it is \r\n", text=False)
    assert value_in_box(engine, "PIPE") == " as it is \r\n"


def test_what_would_be_stored_wrongly_is_refused(engine, tmp_path):
    for words, content, cause in ((["set", "A", "hunter2"], b"", "command line"),
                                  (["set", "A=hunter2"], b"", "command line"),
                                  (["add", "A", "hunter2"], b"", "set NAME"), (["set", "A"], b"\n", "empty"),
                                  (["set", "A"], b"hunter2 caf\xe9", "UTF-8"), (["set", "A"], b"hunter2 \n", "--exact"),
                                  (["set", "A", "--file", tmp_path / "absent"], b"", "absent"),
                                  (["set", "A", "--file", "/dev/zero"], b"", "too large")):
        result = engine.cli("secret", *words, input=content, text=False)
        assert result.returncode == 1 and cause in result.stderr.decode() and b"hunter2" not in result.stderr, result
    assert engine.call("GET", "/v1/secrets")["names"] == []


@pytest.mark.parametrize("typed, code", [(b"typed value\n", 0), (b"typed value\nand more\n", 1), (b"typed\x03", -2)])
def test_the_prompt_shows_nothing_and_restores_the_terminal(engine, typed, code):
    keyboard, terminal = pty.openpty()
    verb = subprocess.Popen(["setsid", "--ctty", engine.programs / "vitrine", "secret", "set", "TYPED"], env=engine.env,
                            stdin=terminal, stdout=terminal, stderr=terminal)
    shown = b""
    while b"(not shown): " not in shown:
        shown += os.read(keyboard, 1000)
    os.write(keyboard, typed)
    assert verb.wait(timeout=60) == code
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    os.write(terminal, b"THE END")
    while b"THE END" not in shown:
        shown += os.read(keyboard, 1000)
    os.close(keyboard)
    os.close(terminal)
    assert b"typed" not in shown
    assert engine.call("GET", "/v1/secrets")["names"] == (["TYPED"] if code == 0 else [])
    assert code != 0 or stored(engine) == {"TYPED": "typed value"}
