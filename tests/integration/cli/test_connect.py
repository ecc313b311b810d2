"""vitrine connect: what it writes works, and what was there stays."""
import difflib
import json
import stat
import subprocess
import tomllib

import pytest

from harness import BIN

USUAL_FILES = {"claude": ".claude.json", "codex": ".codex/config.toml", "cursor": ".cursor/mcp.json",
               "vscode": ".config/Code/User/mcp.json"}
SECTIONS = {"claude": "mcpServers", "codex": "mcp_servers", "cursor": "mcpServers", "vscode": "servers"}


@pytest.fixture
def connect(tmp_path):
    def run(*arguments, **variables):
        return subprocess.run([BIN / "vitrine", "connect", *arguments], env={"HOME": str(tmp_path), **variables},
                              capture_output=True, text=True)
    return run


def servers(client, text):
    return (tomllib.loads if client == "codex" else json.loads)(text)[SECTIONS[client]]


@pytest.mark.parametrize("client", USUAL_FILES)
def test_the_printed_entry_reaches_this_engine(connect, client, engine, box, tmp_path):
    entry = servers(client, connect(client, VITRINE_HOME=str(engine.home)).stdout)["vitrine"]
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "sandbox_list"}}
    command = [entry["command"], *entry["args"]]
    assert box.id in subprocess.check_output(command, env=entry["env"], input=json.dumps(call), text=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("client", USUAL_FILES)
def test_installing_makes_the_usual_file_once(connect, client, tmp_path):
    assert "Added" in connect(client, "--install").stdout
    path = tmp_path / USUAL_FILES[client]
    assert path.read_text() == connect(client).stdout
    assert "already" in connect(client, "--install").stdout
    assert connect(client, "--install", "--name", "second", VITRINE_HOME='/a "b"\\c').returncode == 0
    found = servers(client, path.read_text())
    assert "env" not in found["vitrine"] and found["second"]["env"] == {"VITRINE_HOME": '/a "b"\\c'}


@pytest.mark.parametrize("client, before", [
    ("cursor", ""),
    ("cursor", "\ufeff"),
    ("cursor", '{"mcpServers":{}}'),
    ("cursor", '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"other": {"url": "http://a//b", "n": 1.50}\r\n\t}\r\n}\r\n'),
    ("claude", '{"projects": {"/a": {"mcpServers": {}}}, "note": "mcpServers", "big": 123456789012345678901234567890}'),
    ("claude", '{"a": "\\"mcpServers\\": {", "mcp\\u0053ervers": {\n  }}'),
    ("vscode", '// servers\n{ /* "servers": { */\n  "servers": { // mine\n    "other": {"args": ["a",],},\n  },\n}'),
    ("vscode", "// nothing yet"),
    ("codex", '\ufeffmodel = "x" # mine\r\n\r\n[mcp_servers.other]\r\ncommand = "y"'),
    ("codex", 'notes = """\n[mcp_servers.vitrine]\n"""\n'),
])
def test_installing_only_inserts(connect, tmp_path, client, before):
    path = tmp_path / "config é"
    path.write_bytes(before.encode())
    assert "Added" in connect(client, "--install", "--file", path).stdout
    after = path.read_bytes().decode()
    changes = {kind for kind, *_ in difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()}
    assert changes <= {"equal", "insert"}
    assert "\r\n" not in before or after.count("\n") == after.count("\r\n")
    if client == "vscode":  # with comments, which JavaScript reads and Python's json does not
        after = subprocess.check_output(["node", "-p", f"JSON.stringify({after}\n)"], text=True)
    assert servers(client, after.lstrip("\ufeff"))["vitrine"]["args"] == ["mcp"]
    assert "already" in connect(client, "--install", "--file", path).stdout


@pytest.mark.parametrize("client, before, names", [
    ("cursor", b'{"mcpServers": {\n"a": }}', "line 2"),
    ("cursor", b"{} /* never closed", "Malformed"),
    ("cursor", b"[]", "not a JSON object"),
    ("cursor", b'{"mcpServers": []}', '"mcpServers" is not'),
    ("cursor", b'{"mcpServers": {}, "mcpServers": {}}', "twice"),
    ("cursor", "{}".encode("utf-16"), "UTF-16"),
    ("cursor", b'{"mcpServers": {"vitrine": {"command": "mine"}}}', "--name"),
    ("codex", b"a = 1\nb = \n", "line 2"),
    ("codex", b'mcp_servers = { other = { command = "y" } }', "mcp_servers"),
    ("codex", b"[[mcp_servers]]\n", "mcp_servers"),
    ("codex", b'[mcp_servers."vitrine"]\ncommand = "mine"', "--name"),
])
def test_a_file_that_cannot_take_the_entry_is_left_alone(connect, tmp_path, client, before, names):
    path = tmp_path / "config"
    path.write_bytes(before)
    result = connect(client, "--install", "--file", path)
    assert result.returncode == 1 and names in result.stderr and str(path) in result.stderr
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_link_and_a_mode_are_kept(connect, tmp_path):
    real, link = tmp_path / "dotfile", tmp_path / ".claude.json"
    real.write_text("{}")
    link.symlink_to(real.name)
    real.chmod(0o444)
    assert connect("claude", "--install").returncode == 1
    real.chmod(0o664)
    assert connect("claude", "--install").returncode == 0
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o664
    assert "vitrine" in servers("claude", real.read_text())


def test_an_unknown_client_or_name_is_refused(connect):
    assert "claude, codex, cursor or vscode" in connect("emacs").stderr
    assert "a.b" in connect("codex", "--name", "a.b").stderr
