"""The benchmark runs and tidies up. How fast anything is, is not judged here."""
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bench.cases import CASES
from bench.cgroups import folders_of
from bench.measure import Case, Contender, Samples, Target, measure
from bench.report import format_case, summarise
from harness import REPO


@pytest.mark.skipif(os.geteuid() != 0, reason="the peers need root")
@pytest.mark.parametrize("options, names", [([], list(CASES)),
                                            (["--ordinary-user", "start", "exec"], ["start", "exec"])],
                         ids=["root", "ordinary user"])
def test_every_contender_is_measured_and_nothing_is_left(options, names):
    mounts = Path("/proc/self/mounts").read_text()
    process = subprocess.Popen([sys.executable, "-B", "-m", "bench", "--rounds=1", "--small", "--json", *options],
                               cwd=REPO / "tests", stdout=subprocess.PIPE)
    output = process.communicate(timeout=600)[0]
    assert process.returncode == 0
    cases = json.loads(output)["cases"]
    assert [case["name"] for case in cases] == names
    assert all(len(case["rows"]) > 1 and all(row["medianMs"] > 0 for row in case["rows"]) for case in cases)
    assert not [folder for folder in folders_of(os.getpid()) if (folder / f"vitrine-bench-{process.pid}").exists()]
    assert not list(Path("/var/tmp").glob("vitrine-bench-*"))
    assert Path("/proc/self/mounts").read_text() == mounts


def test_contenders_take_turns_and_the_warm_up_is_not_counted():
    calls = []
    first, second = (Contender(name, lambda name=name: calls.append(name)) for name in "ab")
    samples = measure(Case("", [first, second], Target(first, second, 1)), rounds=20)
    assert len(samples["a"].milliseconds) == 20 < calls.count("a")
    assert set(zip(calls[::2], calls[1::2])) == {("a", "b"), ("b", "a")}


def test_a_missed_target_is_called_missed():
    subject, peer = Contender("subject", print), Contender("peer", print)
    samples = {"subject": Samples([float(ms) for ms in range(100, 0, -1)]), "peer": Samples([10.0])}
    summary = summarise("case", Case("Title", [subject, peer], Target(subject, peer, 5)), samples)
    assert summary["rows"][0] == {"name": "subject", "medianMs": 50.5, "p95Ms": 95, "ratio": 5.05}
    assert "MISSED, at 5.050 x" in format_case(summary)
