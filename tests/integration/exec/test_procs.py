"""sandbox_procs: listing, waiting for and stopping commands."""
import concurrent.futures

import pytest

from harness import Refused, wait_until

UNTIL_GO = "until [ -e go ]; do sleep .02; done"


def procs(box, action, job=None, **arguments):
    return box.call("POST", "/procs", {"action": action, **({"bgId": job["bgId"]} if job else {}), **arguments})


def others(box):
    return sorted(set(box.output(argv=["ps", "-e", "-o", "comm="]).split()) - {"ps", "vitrine-boxd", "vitrine-job"})


def test_the_list_has_running_and_finished_background_commands(box):
    done = box.exec("echo bye; exit 3", background=True, note="Short")
    procs(box, "wait", done)
    box.exec(UNTIL_GO, background=True, note="Long")
    box.exec("true")
    first, second = procs(box, "list")["procs"]
    assert first.pop("startedAt") and first.pop("outputBytes") == len("bye\n") and first == {
        **done, "note": "Short", "cmd": "echo bye; exit 3", "stillRunning": False, "exitCode": 3, "logTail": "bye\n",
        "steps": []
    }
    assert (second["note"], second["stillRunning"], "exitCode" in second) == ("Long", True, False)


def test_a_wait_ends_with_the_command_or_its_time(box):
    job = box.exec(f"echo first; {UNTIL_GO}; echo last >&2", background=True)
    early = procs(box, "wait", job, timeoutSec=0.05)
    assert early["stillRunning"] and "still running" in early["hint"]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        waiting = pool.submit(procs, box, "wait", job, timeoutSec=100, tailBytes=8)
        box.output("touch go")
        row = waiting.result()
    assert (row["stillRunning"], row["exitCode"], row["logTail"]) == (False, 0, "st\nlast\n")


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1", "::1"])
def test_ready_by_port(box, address):
    job = box.exec(f"{UNTIL_GO}; python3 -m http.server -b {address} 8000 >/dev/null", background=True, readyPort=8000)
    assert procs(box, "wait", job, until="ready", timeoutSec=0.05)["ready"] is False
    box.output("touch go")
    row = procs(box, "wait", job, until="ready", timeoutSec=100)
    assert row["ready"] and row["stillRunning"]


def test_ready_by_a_line_in_colour_and_in_pieces(box):
    job = box.exec(
        rf"echo not ready in time; {UNTIL_GO}; printf '\e[32mready\e[0m i'; sleep .1; printf 'n 5 ms'; sleep 600",
        background=True, readyLog=r"^ready in \d+ ms$")
    assert procs(box, "wait", job, until="ready", timeoutSec=0.1)["ready"] is False
    box.output("touch go")
    assert procs(box, "wait", job, until="ready", timeoutSec=100)["ready"]


def test_a_pattern_given_at_the_wait_sees_what_was_printed_before(box):
    job = box.exec("echo Listening on 80; seq 100000; touch printed; sleep 600", background=True)
    box.output("until [ -e printed ]; do sleep .02; done")
    assert procs(box, "wait", job, until="ready", readyLog="Listening|Started", timeoutSec=100)["ready"]


def test_a_command_that_ends_first_is_not_waited_for(box):
    row = procs(box, "wait", box.exec("echo broken; exit 1", background=True, readyPort=9), until="ready",
                timeoutSec=100)
    assert (row["ready"], row["exitCode"], row["logTail"]) == (False, 1, "broken\n") and "ended" in row["hint"]


def test_a_server_that_puts_itself_in_the_background_is_waited_for_and_stopped(box):
    job = box.exec(f"({UNTIL_GO}; exec python3 -m http.server 8000) >/dev/null 2>&1 &", background=True, readyPort=8000)
    assert procs(box, "wait", job)["leftoverChildren"]
    box.output("touch go")
    assert procs(box, "wait", job, until="ready", timeoutSec=100)["ready"]
    stopped = procs(box, "stop", job)
    assert stopped["exitCode"] == 0 and "endReason" not in stopped and "leftoverChildren" not in stopped
    assert others(box) == []


def test_stop_ends_every_descendant_and_nothing_else(box):
    box.exec(argv=["tail", "-f", "/dev/null"], background=True)
    job = box.exec("setsid sleep 600 & (setsid env -i sleep 600 &); (trap '' TERM; sleep 600) & "
                   "python3 -m http.server 8000", background=True, readyPort=8000)
    procs(box, "wait", job, until="ready")
    row = procs(box, "stop", job)
    assert (row["stillRunning"], row["endReason"]) == (False, "stopped")
    assert others(box) == ["tail"]
    assert box.exec(": < /dev/tcp/127.0.0.1/8000")["exitCode"] == 1
    assert procs(box, "stop", job)["endReason"] == "stopped"


def test_stop_lets_a_command_clean_up(box):
    job = box.exec("trap 'echo cleaned; exit 0' TERM; echo up; sleep 600 & wait", background=True, readyLog="up")
    procs(box, "wait", job, until="ready")
    row = procs(box, "stop", job)
    assert (row["exitCode"], row["endReason"], row["logTail"]) == (0, "stopped", "up\ncleaned\n")


def test_stop_ends_a_process_bomb_that_leaves_its_group(engine):
    with engine.box(pids=100, cpus=1) as box:
        job = box.exec(
            argv=[
                "python3", "-c", "import os, signal, time\nsignal.signal(15, signal.SIG_IGN)\nwhile True:\n"
                " try: os.fork() or os.setsid()\n except OSError: time.sleep(.01)"
            ], background=True)
        wait_until(lambda: box.status()["usage"]["pids"] == 100, "the box is full")
        assert procs(box, "stop", job)["stillRunning"] is False
        assert others(box) == []


def test_a_foreground_command_is_fetched_and_stopped_by_its_exec_id(engine, box):
    with concurrent.futures.ThreadPoolExecutor() as pool:
        call = pool.submit(box.exec, "seq 10000; touch printed; sleep 600", execId="cut-off")
        box.output("until [ -e printed ]; do sleep .02; done")
        assert "result" not in procs(box, "wait", {"bgId": "cut-off"}, timeoutSec=0)
        stopped = procs(box, "stop", {"bgId": "cut-off"})["result"]
        result = call.result()
    fetched = procs(box, "wait", {"bgId": "cut-off"})["result"]
    assert engine.download(fetched.pop("outputUrl")) == engine.download(result.pop("outputUrl"))
    assert fetched == result and stopped["endReason"] == result["endReason"] == "stopped"


def test_a_kill_from_elsewhere_and_a_lack_of_memory_are_named(engine):
    with engine.box(memoryMb=64) as box:
        job = box.exec("sleep 600", background=True)
        box.output("until pkill -KILL -x sleep; do :; done")
        killed = procs(box, "wait", job)
        assert (killed["signal"], killed["endReason"]) == ("SIGKILL", "killed")
        assert procs(box, "wait", box.exec("tail /dev/zero; exit", background=True))["endReason"] == "out_of_memory"
        failed = box.exec("tail /dev/zero || exit 2")
        assert "endReason" not in failed and "memory" in failed["hint"]


def test_a_signal_reaches_the_command(box):
    job = box.exec("trap 'echo reloaded' HUP; echo up; while :; do sleep 600 & wait; done", background=True,
                   readyLog="up")
    procs(box, "wait", job, until="ready")
    procs(box, "signal", job, signal="HUP")
    assert procs(box, "wait", job, until="ready", readyLog="reloaded", timeoutSec=100)["stillRunning"]


@pytest.mark.parametrize("user", ["root", "tester"])
def test_psbx_step_records_each_step(box, user):
    job = box.exec(
        f"psbx-step 'the build' -- echo built && psbx-step test -- sh -c 'echo in; {UNTIL_GO}; exit 4' && echo no",
        background=True, readyLog="^in$", user=user)
    steps = procs(box, "wait", job, until="ready")["steps"]
    assert [(step["name"], step["running"], step.get("exitCode")) for step in steps] == [("the build", False, 0),
                                                                                         ("test", True, None)]
    box.output("touch go")
    row = procs(box, "wait", job)
    assert (row["exitCode"], row["steps"][1]["exitCode"],
            row["logTail"]) == (4, 4, "built\nin\n") and row["steps"][1]["ms"] >= 0
    assert box.exec("psbx-step no-dashes true")["exitCode"] == 2


def test_procs_works_during_a_takeover(box):
    job = box.exec("sleep 600", background=True)
    box.call("POST", "/control", {}, role="person")
    assert procs(box, "stop", job)["endReason"] == "stopped"


def test_bad_arguments(box):
    job = box.exec("sleep 600", background=True)
    for arguments, expected in (({"action": "wait"}, "400.*bgId"), ({"action": "restart"}, "400.*action"),
                                ({"action": "wait", "bgId": "bg-unknown"}, "404.*bg-unknown"),
                                ({"action": "wait", **job, "until": "ready"}, "400.*readyPort"),
                                ({"action": "wait", **job, "readyLog": "(?<=a)b"}, "400.*readyLog"),
                                ({"action": "stop", **job, "readyPort": 80}, "400.*readyPort"),
                                ({"action": "signal", **job, "signal": "SIGNONE"}, "400.*SIGNONE")):
        arguments.pop("logPath", None)
        with pytest.raises(Refused, match=expected):
            box.call("POST", "/procs", arguments)
    with pytest.raises(Refused, match="400.*readyLog"):
        box.exec("touch ran", background=True, readyLog="(")
    with pytest.raises(Refused, match="400.*background"):
        box.exec("touch ran", readyPort=80)
    assert box.output("ls") == "" and len(procs(box, "list")["procs"]) == 1
