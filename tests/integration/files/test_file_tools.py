"""The file tools of vitrine mcp, and its roots."""
import io
import json
import os
import subprocess
from pathlib import Path

from PIL import Image

from file_rig import commit_all, make
from harness import BIN


def test_the_official_client_moves_files_within_the_roots_only(own_engine, tmp_path_factory):
    top, picture = tmp_path_factory.mktemp("agent"), io.BytesIO()
    Image.effect_noise((700, 700), 50).save(picture, "PNG")
    commit_all(make(top / "working/project", {"a.txt": "host\n", "picture": picture.getvalue()}))
    outside = make(top / "outside", {"private": ""})
    (top / "working/escape").symlink_to(outside)
    (top / "working/dangling").symlink_to(outside / "new")
    with own_engine.start().box() as box:
        # The second root holds the data folder, which is out of bounds all the same.
        command = ["node", Path(__file__).with_name("file_tools.mjs"), BIN / "vitrine", box.id, own_engine.home.parent,
                   outside]
        result = subprocess.run(command, cwd=top / "working", env=own_engine.env, capture_output=True, text=True,
                                timeout=300)
    assert result.returncode == 0, result.stderr
    assert (sorted(os.listdir(top)), os.listdir(outside)) == (["outside", "working"], ["private"])


def test_the_top_of_the_disk_is_no_root_by_chance(box, tmp_path):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
            "params": {"name": "sandbox_sync", "arguments": {"id": box.id, "localPath": str(tmp_path)}}}
    with subprocess.Popen([BIN / "vitrine", "mcp"], cwd="/", env=box.engine.env, text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as server:
        print(json.dumps(call), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["result"]["structuredContent"]["error"]["code"] == "forbidden"


def test_a_home_folder_that_is_a_root_keeps_its_hidden_files(box, tmp_path):
    home = make(tmp_path / "home", {".ssh/key": "", ".tools/wanted": "", "notes": ""})
    box.output("mkdir out; touch out/.bashrc out/plain")
    with subprocess.Popen([BIN / "vitrine", "mcp", "--root", ".tools"], cwd=home, text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, env={**box.engine.env, "HOME": str(home)}) as server:

        def call(name, **arguments):
            params = {"name": name, "arguments": {"id": box.id, **arguments}}
            message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
            print(json.dumps(message), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())["result"]["structuredContent"]

        assert call("sandbox_sync", localPath=".ssh")["error"]["code"] == "forbidden"
        assert sorted(call("sandbox_sync", localPath=".")["sentPaths"]) == [".tools/wanted", "notes"]
        assert call("sandbox_pull", path="out", localPath=".")["writtenPaths"] == ["plain"]


def test_a_root_that_is_no_folder_is_refused(engine, tmp_path):
    result = engine.cli("mcp", "--root", tmp_path / "missing", input="")
    assert result.returncode == 1 and "is not a folder" in result.stderr
