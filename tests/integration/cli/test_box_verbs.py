"""start, exec, list, status and stop, and what all verbs share."""
import json
import os
import signal
import socket
import subprocess

import pytest

from harness import BIN

VERBS = ["connect", "demo", "doctor", "exec", "image", "list", "mcp", "serve", "start", "status", "stop"]


def test_help_and_version_need_no_engine(own_engine):
    assert own_engine.cli("--version").stdout.startswith("vitrine 0.")
    overview = own_engine.cli("--help").stdout
    for verb in VERBS:
        assert f"\n  {verb} " in overview and f"Usage: vitrine {verb}" in own_engine.cli(verb, "--help").stdout
    assert not own_engine.home.exists()


def test_the_program_links_no_qt():
    assert "Qt" not in subprocess.check_output(["ldd", BIN / "vitrine"], text=True)


@pytest.mark.parametrize("arguments, code, names", [
    (["frobnicate"], 2, "frobnicate"),
    (["list", "--everything"], 2, "--everything"),
    (["list", "extra"], 2, "extra"),
    (["status"], 2, "BOX"),
    (["start", "--cpus"], 2, "--cpus"),
    (["start", "--cpus", "nan"], 2, "--cpus"),
    (["start", "--pids", "99999999999"], 2, "--pids"),
    (["start", "--screen", "big"], 1, "big"),
    (["image", "remove"], 1, "remove"),
    (["exec", "box"], 125, "COMMAND"),
    (["exec", "box", "ls", "-l"], 125, "put -- before"),
    (["exec", "box", "-e", "NAME", "true"], 125, "NAME=VALUE"),
    (["exec", "box", b"echo \xff"], 125, "UTF-8"),
])
def test_a_mistake_is_named_before_an_engine_is_started(own_engine, arguments, code, names):
    result = own_engine.cli(*arguments)
    assert (result.returncode, result.stdout) == (code, "") and names in result.stderr
    assert not own_engine.home.exists()


def test_a_box_from_start_to_stop(engine):
    started = engine.cli("start", "--image", "stdlib", "--name", "Demo é", "--memory-mb=256", "--screen", "800x600")
    box = started.stdout.strip()
    assert box in engine.cli("list", "-q").stdout.split()
    job = engine.cli("exec", box, "--background", "--note", "Idling", "sleep 600").stdout.strip()
    status = engine.cli("status", box).stdout
    assert all(fact in status for fact in ("Demo é", "256 MiB", "800x600", job, "Idling"))
    assert json.loads(engine.cli("status", box, "--json").stdout)["limits"]["memoryMb"] == 256

    stopped = engine.cli("stop", "box-none", box)
    assert (stopped.returncode, stopped.stdout) == (1, f"{box} stopped\n") and "box-none" in stopped.stderr
    assert box not in engine.cli("list").stdout and box in engine.cli("list", "--all").stdout


@pytest.mark.parametrize("arguments, code, out, err", [
    ([r"printf 'a\n\nb'; echo no >&2; exit 7"], 7, "a\n\nb", "no\n"),
    (["[ -d /work ]"], 0, "", ""),
    (["--", "printf", "%s|", "--help", "$HOME", "", "--"], 0, "--help|$HOME||--|", ""),
    (["-e", "A=1=2", "--env", "B=[x,y]", "--cwd", "/tmp", "echo $A $B $PWD"], 0, "1=2 [x,y] /tmp\n", ""),
    (["seq 100000"], 0, "".join(f"{n}\n" for n in range(1, 100001)), ""),
    (["seq 100000 >&2"], 0, "", "".join(f"{n}\n" for n in range(1, 100001))),
], ids=["streams", "brackets", "argv", "options", "long output", "long errors"])
def test_exec_passes_on_output_and_exit_code(engine, box, arguments, code, out, err):
    result = engine.cli("exec", box.id, *arguments)
    assert (result.returncode, result.stdout, result.stderr) == (code, out, err)


def test_exec_passes_on_binary_output(engine, box):
    content = bytes(range(256)) * 4
    program = f"import sys; sys.stdout.buffer.write({content!r})"
    assert engine.cli("exec", box.id, "--", "python3", "-c", program, text=False).stdout == content


def test_exec_has_its_own_codes_for_signals_timeouts_and_failures(engine, box):
    assert engine.cli("exec", box.id, "kill -TERM $$").returncode == 128 + signal.SIGTERM
    late = engine.cli("exec", box.id, "--timeout", "0.2", "sleep 600")
    assert late.returncode == 124 and "0.2 s" in late.stderr
    missing = engine.cli("exec", "--json", "box-none", "true")
    assert missing.returncode == 125 and json.loads(missing.stdout)["error"]["code"] == "not_found"


def test_exec_reads_its_input_only_when_asked(engine, box):
    never_closed, writer = os.pipe()
    result = engine.cli("exec", box.id, "cat", stdin=never_closed)
    os.close(never_closed), os.close(writer)
    assert (result.returncode, result.stdout) == (0, "")
    assert engine.cli("exec", box.id, "-i", "wc -c", input="x" * (1 << 20)).stdout == "1048576\n"
    assert b"UTF-8" in engine.cli("exec", box.id, "--json", "-i", "cat", input=b"\xff", text=False).stderr


def test_a_takeover_holds_exec_back_and_the_persons_note_is_shown(engine, box):
    box.call("POST", "/control", role="person")
    assert engine.cli("exec", box.id, "true").returncode == 125
    assert "taken over" in engine.cli("status", box.id).stdout
    box.call("DELETE", "/control", {"message": "Use port 8080"}, role="person")
    assert engine.cli("status", box.id).stderr == ""
    assert "Use port 8080" in engine.cli("exec", box.id, "true").stderr


def test_an_agents_text_cannot_drive_the_terminal(engine):
    hostile = "a\x1b[2J\x1b]0;title\x07\nforged\u202e\x9b"
    with engine.box(name=hostile, goal=hostile) as box:
        box.exec("true", note=hostile)
        for shown in (engine.cli("list").stdout, engine.cli("status", box.id).stdout):
            assert "forged" in shown and "\nforged" not in shown and not set(shown) & set("\x1b\x07\u202e\x9b")


@pytest.mark.parametrize("killed_before", [False, True])
def test_verbs_that_start_at_once_share_one_engine(own_engine, killed_before):
    if killed_before:
        own_engine.start().stop(signal.SIGKILL)
    verbs = [subprocess.Popen([BIN / "vitrine", "list", "--json"], env=own_engine.env, stdout=subprocess.PIPE)
             for _ in range(8)]
    assert [json.loads(verb.communicate(timeout=120)[0]) for verb in verbs] == [{"boxes": []}] * 8
    assert (own_engine.home / "logs/engine.log").read_text().count("Serving") == 1
    assert os.getsid(own_engine.endpoint()["pid"]) != os.getsid(0)


def test_an_engine_that_cannot_be_reached_is_named(own_engine):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        for url, names in ((f"http://{address}", "Cannot reach"), (address, "not an engine's URL"),
                           (f"https://{address}", "Cannot reach"), (f"http://{address}/mcp", "Leave out /mcp")):
            result = own_engine.cli("list", env={**own_engine.env, "VITRINE_URL": url, "VITRINE_TOKEN": "any"})
            assert result.returncode == 1 and address in result.stderr and names in result.stderr
