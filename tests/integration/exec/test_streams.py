"""Live output, input and terminals, over a command's WebSocket."""
import contextlib
import json
import select

import pytest
import websocket

from harness import wait_until
from harness.processes import process_status


class Stream(contextlib.AbstractContextManager):
    def __init__(self, box, job, query="", role="agent"):
        path = f"/v1/boxes/{box.id}/procs/{job.get('bgId') or job['execId']}/stream{query}"
        self.socket = websocket.create_connection(
            box.engine.url.replace("http", "ws") + path, timeout=60, suppress_origin=True,
            header={"Authorization": f"Bearer {box.engine.token(role)}"})
        self.pieces, self.end = [], None

    def __exit__(self, *_):
        self.socket.shutdown()

    def output(self, stream=None):
        return b"".join(piece for kind, piece in self.pieces if stream in (None, kind))

    def read(self, until=None):
        """Until that output has come, or else to the end."""
        while self.end is None and (until is None or until not in self.output()):
            message = self.socket.recv()
            if isinstance(message, str):
                self.end = json.loads(message)
            else:
                self.pieces.append((message[0], message[1:]))
        assert until is None or until in self.output(), (self.output(), self.end)
        return self

    def send(self, message):
        self.socket.send_binary(message) if isinstance(message, bytes) else self.socket.send(json.dumps(message))
        return self


def test_output_is_live_and_input_reaches_the_command(box):
    job = box.exec("echo name?; read name; echo hello $name >&2; wc -c; exit 5", stream=True)
    with Stream(box, job) as stream:
        stream.read(b"name?\n").send(b"Vitrine\n").read(b"hello Vitrine\n")
        stream.send(bytes(3 << 20)).send({"type": "eof"}).read()
    assert stream.pieces == [(1, b"name?\n"), (2, b"hello Vitrine\n"), (1, b"3145728\n")]
    assert (stream.end["type"], stream.end["exitCode"]) == ("exit", 5)
    assert box.status()["steps"][-1]["exitCode"] == 5


def test_a_stream_starts_from_any_offset_also_after_the_end(box):
    whole = "".join(f"{number}\n" for number in range(1, 200001)).encode()
    job = box.exec("seq 200000")
    for offset in (0, 1000, len(whole) - 3, len(whole), len(whole) + 5):
        with Stream(box, job, f"?offset={offset}") as stream:
            assert stream.read().output() == whole[offset:] and stream.end["exitCode"] == 0


def test_no_piece_splits_a_character(box):
    job = box.exec(
        r"printf '\xe2'; sleep .1; printf '\x89'; sleep .1; printf '\xa4'; python3 -c 'print(\"a\" + \"🙂\" * 300000)'".
        replace('\\"', '"'), background=True)
    with Stream(box, job) as stream:
        assert "".join(piece.decode() for _, piece in stream.read().pieces) == "≤a" + "🙂" * 300000 + "\n"


def test_a_terminal_has_a_size_a_locale_and_ctrl_c(box):
    job = box.exec(argv=["bash", "-l"], pty=True, rows=30, cols=100, background=True, env={"PS1": "$ "})
    with Stream(box, job) as stream:
        stream.send(b"stty size; locale charmap; echo $TERM\r").read(b"30 100\r\nUTF-8\r\nxterm-256color\r\n")
        stream.send({"type": "resize", "rows": 40, "cols": 120}).send(b"stty size; sleep 600\r").read(b"40 120\r\n")
        wait_until(lambda: box.exec("pgrep -x sleep")["exitCode"] == 0, "sleep runs")
        stream.send(b"\x03").send(b"echo status $?; exit 7\r").read()
    assert b"status 130" in stream.output() and stream.end["exitCode"] == 7


def test_every_byte_of_a_terminal_arrives_before_the_exit(box):
    with Stream(box, box.exec("head -c 1000000 /dev/zero | tr '\\0' x", pty=True, stream=True)) as stream:
        assert stream.read().output(1) == b"x" * 1000000


def test_a_terminal_also_works_without_a_stream(box):
    assert box.output("test -t 0 && test -t 1 && echo out && echo err >&2; cat", pty=True) == "out\r\nerr\r\n"
    assert box.output("wc -c", pty=True, stdin="abc", user="tester").endswith("3\r\n")


def test_a_terminal_that_the_command_has_closed_can_be_opened_again(box):
    assert box.output("exec >log 2>&1 </dev/null; sleep .2; echo prompt >/dev/tty", pty=True) == "prompt\r\n"


def test_a_signal_and_a_mistake(box):
    job = box.exec("echo up; exec sleep 600", stream=True)
    with Stream(box, job) as stream:
        assert "terminal" in stream.send({"type": "resize", "rows": 1, "cols": 1}).read().end["error"]["message"]
    with Stream(box, job) as stream:
        end = stream.read(b"up").send({"type": "signal", "signal": "SIGINT"}).read().end
        assert (end["signal"], end["endReason"]) == ("SIGINT", "stopped")
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        Stream(box, {"bgId": "bg-unknown"})


def test_a_stream_ends_with_its_box(engine):
    box = engine.box()
    with Stream(box, box.exec("sleep 600", background=True)) as stream:
        box.call("DELETE")
        assert stream.read().end["error"]["code"] == "box_stopped"


def test_a_reader_that_stalls_holds_up_neither_the_command_nor_memory(engine, box):
    def resident():
        return int(process_status(engine.endpoint()["pid"])["RssAnon"].split()[0]) << 10

    job = box.exec("read go; head -c 100M /dev/zero", stream=True)
    before = resident()
    with Stream(box, job) as stream:
        stream.send(b"\n")
        wait_until(lambda: box.status()["steps"][-1].get("ok"), "the command has ended")
        assert resident() - before < 32 << 20


def test_a_pacing_reader_holds_the_command_back_until_it_leaves(box):
    job = box.exec("read go; exec head -c 100M /dev/zero", stream=True)
    with Stream(box, job, "?pace=1") as stream:
        stream.send(b"\n")
        assert select.select([stream.socket.sock], [], [], 60)[0]
        assert box.call("POST", "/procs", {"action": "wait", "bgId": job["execId"], "timeoutSec": 1})["stillRunning"]
        assert int(box.output("grep wchar /proc/$(pgrep -x head)/io").split()[1]) < 30 << 20
    wait_until(lambda: box.status()["steps"][1].get("ok"), "the command has ended")


def test_an_agents_input_waits_out_a_takeover(box):
    job = box.exec("cat", stream=True)
    with Stream(box, job) as agent, Stream(box, job, role="person") as person:
        box.call("POST", "/control", {}, role="person")
        agent.send(b"agent\n")
        person.send(b"person\n").read(b"person\n")
        box.call("DELETE", "/control", role="person")
        assert agent.read(b"agent\n").output() == b"person\nagent\n"


def test_a_passive_stream_lets_the_box_freeze_and_its_input_wakes_it(box):
    job = box.exec("cat", background=True, pty=True, stream=True)
    with Stream(box, job) as holding:
        holding.send(b"one\n").read(b"one\r\none")
        assert "call" in box.status()["freeze"]["blockedBy"]
    wait_until(lambda: "call" not in box.status()["freeze"]["blockedBy"], "the first stream has gone")
    assert box.call("POST", "/procs", {})["procs"][0]["outputBytes"] == 10
    with Stream(box, job, "?passive=1", role="person") as stream:
        stream.read(b"one")
        assert box.call("POST", "/freeze")["status"] == "frozen"
        stream.send(b"two\n").read(b"two\r\ntwo")
        assert stream.send({"type": "stop"}).read().end["endReason"] == "stopped"
