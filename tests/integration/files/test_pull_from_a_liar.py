"""vitrine pull against a stand-in for the engine that sends whatever a test wants."""
import contextlib
import http.server
import itertools
import os
import signal
import subprocess
import threading

import pytest

from file_rig import entry, file, make, mode_of, outcome_of, record, tree_here
from harness import BIN, Refused, wait_until

FOLDER, ONE_FILE, END = record(b"H", b'{"isFolder": true}'), record(b"H"), record(b"Z")


class Liar:
    def __init__(self, top):
        self.local, self.outside = make(top / "local", {"old": "old"}), make(top / "outside", {"precious": "safe"})
        self.top, self.pieces = top, []
        liar = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                with contextlib.suppress(OSError):
                    self.wfile.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
                    for piece in liar.pieces:
                        self.wfile.write(piece)

            def log_message(self, *_):
                pass

        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.env = {"VITRINE_URL": f"http://127.0.0.1:{self.server.server_port}", "VITRINE_TOKEN": "none",
                    "VITRINE_HOME": str(self.local / "data")}
        self.command = [BIN / "vitrine", "pull", "--json", "--max-mb=1", "box", "asked", self.local]

    def pull(self, pieces):
        self.pieces = pieces
        before = self.surroundings()
        try:
            return outcome_of(subprocess.run(self.command, env=self.env, capture_output=True, timeout=300))
        finally:
            assert self.surroundings() == before

    def surroundings(self):
        return {path: what for path, what in tree_here(self.top).items() if not path.startswith("local/")}


@pytest.fixture
def liar(tmp_path):
    made = Liar(tmp_path)
    yield made
    made.server.shutdown()
    made.server.server_close()


@pytest.mark.parametrize("path",
                         [b"../outside/precious", b"a/../../outside/new", b"ABSOLUTE", b"", b".", b"..", b"a//b",
                          b"a/", b"x" * 5000], ids=lambda path: path[:20])
def test_a_path_that_is_not_inside_ends_the_pull(liar, path):
    with pytest.raises(Refused, match="stream of files is broken"):
        liar.pull([FOLDER, file(path.replace(b"ABSOLUTE", bytes(liar.outside / "new")), b"evil"), END])
    assert os.listdir(liar.local) == ["old"]


def test_links_that_lead_out_are_not_made_and_none_is_written_through(liar):
    links = {b"up": b"../outside", b"absolute": bytes(liar.outside), b"d/top": b"..", b"chain": b"d/top/..",
             b"d/far": b"../../outside", b"hooks": b".git/hooks", b"fine": b"d"}
    result = liar.pull([FOLDER, entry(b"d", b"d"), *(entry(name, b"l", target=to) for name, to in links.items()),
                        *(file(name + b"/precious", b"evil") for name in links), END])
    assert result["writtenPaths"] == ["d/top", "fine"]
    assert sorted(tree_here(liar.local)) == ["d", "d/top", "fine", "old"]


def test_links_that_were_there_before_are_not_followed(liar):
    (liar.local / "folder").symlink_to(liar.outside)
    (liar.local / "soft").symlink_to(liar.outside / "precious")
    os.link(liar.outside / "precious", liar.local / "hard")
    os.link(liar.outside / "precious", liar.local / "mode")
    result = liar.pull([FOLDER, file(b"folder/precious", b"evil"), entry(b"folder", b"d", mode=0o777),
                        file(b"folder/new", b"evil"),
                        file(b"soft", b"evil"), file(b"hard", b"evil"), file(b"mode", b"safe", 0o755), END])
    assert result["writtenPaths"] == ["soft", "hard", "mode"]
    assert [skip["path"] for skip in result["skipped"]] == ["folder/precious", "folder"]


def test_git_and_the_data_folder_are_never_written(liar):
    before = tree_here(make(liar.local, {".git/hooks/sample": "", "data/settings.json": "{}"}))
    result = liar.pull([FOLDER, file(b".git/hooks/pre-commit", b"evil", 0o755), entry(b".GIT", b"d"),
                        file(b".git. ", b"x"),
                        file(b"data/settings.json", b"evil"), entry(b"data", b"l", target=b"old"), END])
    assert (result["skippedTotal"], tree_here(liar.local)) == (5, before)


def test_no_special_bit_arrives(liar):
    liar.pull([FOLDER, file(b"f", b"x", 0o7777), entry(b"d", b"d", mode=0o3000), END])
    assert (mode_of(liar.local / "f"), mode_of(liar.local / "d")) == (0o775, 0o700)


def test_a_file_gets_the_name_that_was_asked_for(liar):
    liar.pull([ONE_FILE, file(b".bashrc", b"first"), file(b"old", b"second"), entry(b"l", b"l", target=b"old"), END])
    assert {path.name: path.read_text() for path in liar.local.iterdir()} == {"asked": "first", "old": "old"}


@pytest.mark.parametrize("pieces, words", [
    (lambda: [entry(b"old", size=9), record(b"D", b"half")], "no end"),
    (lambda: [entry(b"old", size=9), record(b"D", b"half"), END], "cut short"),
    (lambda: [entry(b"old", size=9), record(b"D", b"half"), record(b"X", b'{"message": "It \\u001b[2Jbroke."}')],
     r"It \S*broke"),
    (lambda: [entry(b"old", size=2), record(b"D", b"too long")], "belongs to no file"),
    (lambda: [entry(b"old", size=-1)], "not valid"),
    (lambda: [entry(b"old", size=2**63 - 1)], "maxMb"),
    (lambda: [entry(b"old", b"o")], "neither"),
    (lambda: [entry(b"old", record_type=b"R"), END], "out of place"),
    (lambda: [record(b"X", b'{"message": "x", "more": [' + b"0," * 5_000_000 + b"0]}")], "not valid"),
    (lambda: [b"D\xff\xff\xff\xff"], "not valid"),
    (lambda: itertools.repeat(file(b".git", bytes(1000))), "maxMb"),
    (lambda: itertools.repeat(record(b"S", b"x\0y") * 1000), "maxSyncFiles"),
    (lambda: itertools.repeat(record(b"S", bytes(1 << 20))), "maxMb"),
], ids=["cut off", "ends early", "fails", "too long", "negative", "huge", "device", "removal", "huge JSON",
        "huge record", "endless files", "endless skips", "endless noise"])
def test_a_bad_stream_fails_and_leaves_what_was_there(liar, pieces, words):
    with pytest.raises(Refused, match=words + ".*stopped after writing 0 files") as refusal:
        liar.pull(itertools.chain([FOLDER], pieces()))
    assert "\x1b" not in refusal.value.message
    assert {path.name: path.read_text() for path in liar.local.iterdir()} == {"old": "old"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_pull_that_is_ended_leaves_no_part(liar, how):
    ended = threading.Event()

    def pieces():
        yield FOLDER + file(b"first", b"whole") + entry(b"old", size=9) + record(b"D", b"half")
        ended.wait()

    liar.pieces = pieces()
    with subprocess.Popen(liar.command, env=liar.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        wait_until((liar.local / "first").exists, "the first file is there")
        process.send_signal(how)
    ended.set()
    assert process.returncode != 0
    assert {path.name: path.read_text() for path in liar.local.iterdir()} == {"first": "whole", "old": "old"}
