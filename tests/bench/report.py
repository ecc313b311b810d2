"""The figures and the machine that they come from, as JSON and as text."""
import math
import os
import platform
import re
from pathlib import Path
from typing import Any

from harness import BIN

from . import cgroups
from .measure import Case, Figure, Programs, Samples


def describe_machine(programs: Programs, scratch: Path) -> dict[str, Any]:
    processor = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "processor": processor[1] if processor else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memoryGib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30, 1),
        "system": platform.freedesktop_os_release()["PRETTY_NAME"],
        "kernel": platform.release(),
        "cgroups": "v2" if cgroups.is_v2() else "v1",
        "fileSystem": programs.output("findmnt", "--noheadings", "--output=FSTYPE", "--target", str(scratch)),
        "load": round(os.getloadavg()[0], 2),
        "versions": [programs.output(program, "--version").splitlines()[0]
                     for program in [str(BIN / "vitrine"), "bwrap", "runc", "podman"]],
    }


def summarise_figure(figure: Figure) -> dict[str, Any]:
    bound = f"at most {figure.at_most:g}" if math.isfinite(figure.at_most) else f"at least {figure.at_least:g}"
    if math.isinf(figure.at_most) and math.isinf(figure.at_least):
        bound = ""
    return {"name": figure.name, "value": round(figure.value, 2), "unit": figure.unit, "target": bound,
            "met": figure.at_least <= figure.value <= figure.at_most}


def summarise(name: str, case: Case, samples: dict[str, Samples]) -> dict[str, Any]:
    target = case.target
    peer = samples[target.peer.name].median
    ratio = samples[target.subject.name].median / peer
    return {
        "name": name,
        "title": case.title + (f" (at most {case.max_rounds} rounds)" if case.max_rounds else ""),
        "rows": [{"name": contender, "medianMs": round(times.median, 3), "p95Ms": round(times.p95, 3),
                  "ratio": round(times.median / peer, 4)} for contender, times in samples.items()],
        "target": {"subject": target.subject.name, "peer": target.peer.name, "atMost": target.ratio,
                   "ratio": round(ratio, 4), "met": target.ratio is None or ratio <= target.ratio},
        "figures": [summarise_figure(figure) for figure in case.figures(samples)],
    }


def format_case(case: dict[str, Any]) -> str:
    target = case["target"]
    width = max(len(row["name"]) for row in case["rows"])
    lines = [case["title"], f"  {'':{width}}  median ms     p95 ms  x {target['peer']}"]
    lines += [f"  {row['name']:{width}}  {row['medianMs']:9.2f}  {row['p95Ms']:9.2f}  {row['ratio']:8.3f}"
              for row in case["rows"]]
    if target["atMost"] is not None:
        lines.append(f"  Target: at most {target['atMost']} x {target['peer']}. "
                     f"{'Met' if target['met'] else 'MISSED'}, at {target['ratio']:.3f} x.")
    for figure in case["figures"]:
        verdict = f" Target: {figure['target']}. {'Met' if figure['met'] else 'MISSED'}." if figure["target"] else ""
        lines.append(f"  {figure['name']}: {figure['value']:g} {figure['unit']}.{verdict}")
    return "\n".join(lines)


def format_report(report: dict[str, Any]) -> str:
    heading = ("{processor}, {cores} cores, {memoryGib} GiB, load {load} at the start\n"
               "{system}, Linux {kernel}, cgroup {cgroups}, {fileSystem}\n").format(**report["machine"])
    heading += "; ".join(report["machine"]["versions"])
    heading += f"\n{report['rounds']} rounds. Vitrine runs as {report['vitrineRunsAs']}, the peers as root."
    note = ("The peers are timed as whole processes, teardown included. The REST rows use an open connection to a\n"
            "running engine. The second row of their tables adds what the first leaves out.")
    return "\n\n".join([heading, *map(format_case, report["cases"]), note])
