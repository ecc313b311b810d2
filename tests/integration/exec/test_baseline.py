"""baseline: true, in a real box."""
import concurrent.futures

import pytest

from harness import Refused, wait_until

NODE_TESTS = """
const { test } = require('node:test');
const fs = require('node:fs');
for (const name of ['old', 'fixed', 'broken', 'fine'])
  test(name, () => { if (fs.readFileSync('failing', 'utf8').includes(name)) throw new Error(name); });
"""
REPORT = "for name in $(cat failing); do echo not ok 1 - $name; done; ! test -s failing"
COMPARED = ("onlyMine", "alreadyFailing", "fixedByMine")


def plant(box, mine="old broken", earlier="old fixed"):
    for tree, failing in (("app", mine), ("app-baseline", earlier)):
        box.output(f"mkdir -p {tree}/src; cat > {tree}/src/failing", stdin=failing)
    return box


def compare(box, cmd=REPORT, **arguments):
    return box.exec(cmd, **{"baseline": True, "cwd": "app/src", **arguments})


def await_file(box, path):
    wait_until(lambda: box.exec(f"test -e {path}", readOnly=True)["exitCode"] == 0, f"{path} exists")


def test_a_real_runner_is_compared_in_both_trees(workstation):
    box = plant(workstation)
    box.output("tee app/src/a.test.js > app-baseline/src/a.test.js", stdin=NODE_TESTS)
    result = compare(box, "node --test")
    assert [result[key] for key in COMPARED] == [[f"src/a.test.js › {name}"] for name in ("broken", "old", "fixed")]
    assert result["counts"] == dict.fromkeys(COMPARED, 1)
    assert (result["exitCode"], result["baselineExitCode"], result["conclusive"]) == (1, 1, True)
    assert result["summary"] == "1 test fixed, 1 newly failing, 1 already failing."
    assert box.status()["steps"][-1]["tests"] == {key: result[key] for key in ("summary", "counts", "conclusive")}


def test_both_logs_are_whole_and_the_runs_take_turns(box):
    script = f"echo + $PWD >> /tmp/order; cat; seq 100000 >&2; echo - >> /tmp/order; {REPORT}"
    result = compare(plant(box, mine=""), script, stdin="input\n")
    assert (result["exitCode"], result["baselineExitCode"]) == (0, 1)
    assert (result["onlyMine"], result["summary"]) == ([], "2 tests fixed, none newly failing.")
    assert box.output("cat /tmp/order") == "+ /work/app/src\n-\n+ /work/app-baseline/src\n-\n"
    for log, lines in ((result["mineLog"], 100001), (result["baselineLog"], 100003)):
        assert log.startswith("/work/.sbx/logs/")
        assert box.output(f"head -n 1 {log}; wc -l < {log}") == f"input\n{lines}\n"


@pytest.mark.parametrize("how", [{"user": "tester"}, {"pty": True}, {"cwd": "/workspace/app/./src/"},
                                 {"cmd": None, "argv": ["sh", "-c", REPORT]}])
def test_it_goes_with_the_other_ways_to_run(box, how):
    result = compare(plant(box), **how)
    assert [result[key] for key in COMPARED] == [["broken"], ["old"], ["fixed"]]


def test_asking_again_runs_nothing(own_engine):
    with own_engine.start().box() as box:
        first = compare(plant(box), f"echo run >> /tmp/runs; {REPORT}", execId="once")
        own_engine.stop()
        own_engine.start()
        assert compare(box, execId="once") == first
        assert box.call("POST", "/procs", {"action": "wait", "bgId": "once"})["result"] == first
        assert box.output("cat /tmp/runs") == "run\nrun\n"


def test_the_comparison_survives_the_engine(own_engine):
    with own_engine.start().box() as box, concurrent.futures.ThreadPoolExecutor() as pool:
        script = f"touch /tmp/began; until test -e /tmp/go; do sleep .02; done; {REPORT}"
        call = pool.submit(compare, plant(box), script, execId="cut-off")
        await_file(box, "/tmp/began")
        own_engine.stop()
        assert call.exception()
        own_engine.start()
        box.output("touch /tmp/go")
        result = box.call("POST", "/procs", {"action": "wait", "bgId": "cut-off"})["result"]
        assert [result[key] for key in COMPARED] == [["broken"], ["old"], ["fixed"]]
        wait_until(lambda: any("tests" in step for step in box.status()["steps"]), "the step has the comparison")


@pytest.mark.parametrize("crash, said", [("kill -SEGV $$", "was ended by SIGSEGV"), ("sleep 600", "ran out of time"),
                                         ("exit 2", "no failing test was recognised")])
def test_a_run_that_ends_early_fixes_nothing(box, crash, said):
    result = compare(plant(box), f"if [[ $PWD != *-baseline/* ]]; then {crash}; fi; {REPORT}", timeoutSec=3)
    assert (result["fixedByMine"], result["unconfirmed"], result["conclusive"]) == ([], ["fixed", "old"], False)
    assert said in result["summary"] and result["baselineExitCode"] == 1


@pytest.mark.parametrize("tree, said", [("app", "baseline run did not take place"),
                                        ("app-baseline", "baseline run was stopped")])
def test_stop_ends_either_run(box, tree, said):
    with concurrent.futures.ThreadPoolExecutor() as pool:
        call = pool.submit(compare, plant(box), f"if [ $PWD = /work/{tree}/src ]; then touch /tmp/began; sleep 600; fi",
                           execId="long")
        await_file(box, "/tmp/began")
        stopped = box.call("POST", "/procs", {"action": "stop", "bgId": "long"})
        assert said in call.result()["summary"] and stopped["result"] == call.result()


@pytest.mark.parametrize("arguments, said", [
    ({"background": True}, '"background"'),
    ({"cwd": ""}, "<dest>-baseline"),
    ({"cwd": "app-baseline/src"}, "<dest>-baseline"),
    ({"cwd": "app/new"}, 'no folder "/work/app-baseline/new"'),
    ({"cwd": "app/missing"}, 'no folder "/work/app/missing"'),
])
def test_what_cannot_be_compared_is_refused_before_it_runs(box, arguments, said):
    plant(box).output("mkdir app/new")
    with pytest.raises(Refused) as refusal:
        compare(box, "touch /tmp/ran", **arguments)
    assert refusal.value.status == 400 and said in refusal.value.message
    box.output("test ! -e /tmp/ran")
