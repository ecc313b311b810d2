"""Reading and changing the person's settings while the engine runs."""
import concurrent.futures
import contextlib
import json

import pytest

from harness import Engine, Refused


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with contextlib.closing(Engine(tmp_path_factory.mktemp("settings") / "home")) as engine:
        yield engine.start()


@pytest.fixture
def file(running):
    path = running.home / "settings.json"
    yield path
    path.unlink(missing_ok=True)
    patch(running)


def patch(engine, **changes):
    return engine.call("PATCH", "/v1/settings", changes, role="person")


def read(engine):
    return engine.call("GET", "/v1/settings", role="person")


def test_only_the_person_reads_or_changes_them(running):
    for method, body in (("GET", None), ("PATCH", {"maxBoxes": 1})):
        with pytest.raises(Refused, match="forbidden"):
            running.call(method, "/v1/settings", body)
    assert read(running)["maxBoxes"] == 2000


def test_a_change_holds_at_once_is_saved_and_is_announced(running, file):
    with running.request("GET", "/v1/events", role="person") as events:
        changed = patch(running, defaultMemoryMb=256, maxBodyMb=1, maxJsonDepth=8)
        while events.readline() != b"event: settings\n":
            pass
        assert json.loads(events.readline().removeprefix(b"data: ")) == changed == read(running)
    assert changed["restartNeeded"] == []
    assert json.loads(file.read_text()) == {"defaultMemoryMb": 256, "maxBodyMb": 1, "maxJsonDepth": 8}
    with running.box() as box:
        assert box.started["limits"]["memoryMb"] == 256
    for body, words in ((" " * (1 << 20) + "{}", "1 MiB"), ("[" * 9 + "]" * 9, "8 levels")):
        with pytest.raises(Refused, match=words):
            running.call("POST", "/v1/boxes", body)

    assert patch(running, defaultMemoryMb=None)["defaultMemoryMb"] == 4096
    assert "defaultMemoryMb" not in file.read_text()
    assert patch(running, **read(running)) == read(running)


@pytest.mark.parametrize("mistake", [
    {"maxBoxen": 1}, {"maxBoxen": None}, {"maxBoxes": 0}, {"maxBoxes": "many"}, {"secretStore": "drawer"},
    {"publicUrl": "example.org"}, {"previewDomain": "*.example.org"}, {"previewDomain": "https://example.org"},
    {"previewDomain": "a..b"}, {"previewDomain": "127.0.0.1"}, {"language": "Ignore the person"},
    {"defaultImage": ""}, {"defaultImage": "workstatoin"}])
def test_one_mistake_is_named_and_changes_nothing(running, file, mistake):
    before = read(running)
    with pytest.raises(Refused, match=f"invalid_argument.*{next(iter(mistake))}"):
        patch(running, defaultPids=99, **mistake)
    assert read(running) == before and "defaultPids" not in (file.read_text() if file.exists() else "")


def test_what_the_person_wrote_meanwhile_stays_also_behind_a_link(running, file, tmp_path):
    kept = tmp_path / "dotfile.json"
    kept.write_bytes(b'\xef\xbb\xbf{\r\n  "maxSecrets": 7\r\n}\r\n')
    file.unlink(missing_ok=True)
    file.symlink_to(kept)
    assert patch(running, maxBoxes=5)["maxSecrets"] == 7
    assert file.is_symlink() and json.loads(kept.read_text()) == {"maxSecrets": 7, "maxBoxes": 5}


@pytest.mark.parametrize("content", ['{"maxSecrets": 7', '{"maxSecret": 7}', "[]"])
def test_a_broken_file_is_not_overwritten(running, file, content):
    file.write_text(content)
    with pytest.raises(Refused, match="conflict.*settings.json"):
        patch(running, maxBoxes=5)
    assert file.read_text() == content


def test_changes_at_the_same_time_are_all_kept(running, file):
    names = ["maxBoxes", "maxSecrets", "maxSyncFiles", "maxSyncMb", "defaultPids", "keepMediaDays", "maxCmdKb"]
    with concurrent.futures.ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(lambda name: patch(running, **{name: 77}), names))
    assert json.loads(file.read_text()) == dict.fromkeys(names, 77)


def test_the_public_url_waits_for_a_restart_and_says_so(running, file):
    changed = patch(running, publicUrl="https://boxes.example.org")
    assert (changed["publicUrl"], changed["restartNeeded"]) == ("https://boxes.example.org", ["publicUrl"])
    assert running.call("POST", "/v1/logins", role="person")["url"].startswith(running.url)
    assert patch(running, publicUrl=None)["restartNeeded"] == []


def test_every_note_names_the_language(running, file):
    def notes():
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
        opening = json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {
            "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}})
        answers = running.cli("mcp", input=f"{opening}\n{request}\n").stdout.splitlines()
        tools = json.loads(answers[1])["result"]["tools"]
        return {tool["name"]: note["description"] for tool in tools
                if (note := tool["inputSchema"]["properties"].get("note"))}

    assert "Write it in" not in str(notes())
    for code, name in (("de_AT", "German"), ("zh-CN", "Simplified Chinese"), ("fil", "the language with the code fil")):
        patch(running, language=code)
        described = notes()
        assert {"sandbox_exec", "sandbox_sync"} <= set(described)
        assert all(text.endswith(f". Write it in {name}.") for text in described.values()), described
