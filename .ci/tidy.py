"""Runs clang-tidy on the source files named as arguments, which have to be in build/compile_commands.json.

clang-tidy spends most of its time on the standard and Qt headers, again for every file. So files with the same flags
are joined and checked as one, and a file that has passed is not checked again until something that it reads changes.
"""
import bisect
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vitrine/clang-tidy"
BATCH_SIZE = 16
CACHE_SECONDS = 30 * 24 * 3600
FINDING = re.compile(r"^(.+?):(\d+):\d+: (?:fatal )?error: .*?(\[clang-diagnostic-error\])?$", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    compiler: str
    flags: tuple[str, ...]


def read_sources(paths: list[Path]) -> list[Source]:
    known = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        compiler, *arguments = shlex.split(entry["command"])
        path = Path(entry["file"]).resolve()
        known[path] = Source(path, compiler, tuple(arguments[:arguments.index("-o")]))
    if unknown := [str(path) for path in paths if path not in known]:
        sys.exit(f"No target compiles {', '.join(unknown)}.")
    return [known[path] for path in paths]


def portable(text: bytes) -> bytes:
    """The same in every clone, wherever it is."""
    return text.replace(bytes(ROOT), b"")


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(portable(bytes(path) + b"\0" + path.read_bytes())).digest()


@functools.cache
def tool_digest() -> bytes:
    version = subprocess.run(["clang-tidy", "--version"], check=True, capture_output=True).stdout
    return version.split(b"Host CPU")[0] + digest(ROOT / ".clang-tidy") + digest(Path(__file__).resolve())


def pass_record(source: Source) -> Path | None:
    """The file whose existence says that this source has passed as it is now. None if it cannot be preprocessed."""
    rule = subprocess.run([source.compiler, *source.flags, "-M", "-MT", "", source.path], cwd=BUILD,
                          capture_output=True, text=True)
    if rule.returncode != 0:
        return None
    key = hashlib.sha256(tool_digest() + portable("\0".join(source.flags).encode()))
    for name in re.findall(r"(?:\\[ #]|[^\s\\])+", rule.stdout.partition(":")[2]):
        key.update(digest(BUILD / re.sub(r"\\(.)|\$(\$)", r"\1\2", name)))
    return CACHE / key.hexdigest()


def run_tidy(path: Path, flags: list[str]) -> tuple[bool, str]:
    # Warnings are the compiler's business.
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(path), "--", *flags, "-w"]
    result = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, errors="replace")
    if result.returncode < 0 or not result.stdout:
        crash = re.sub(r"(?m)^ *#\d+ 0x.*\n", "", result.stderr)
        return result.returncode == 0, f"clang-tidy failed on {path}:\n{crash}"
    return result.returncode == 0, result.stdout


def check(batch: list[Source]) -> dict[Source, str]:
    """What is wrong with each source that fails."""
    if not batch:
        return {}
    if len(batch) == 1:
        passed, output = run_tidy(batch[0].path, list(batch[0].flags))
        return {} if passed else {batch[0]: output}

    texts = [source.path.read_bytes() + b"\n" for source in batch]
    first_lines = [1]
    for text in texts:
        first_lines.append(first_lines[-1] + text.count(b"\n"))
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(b"".join(texts))
        joined.flush()
        folders = sorted({f"-iquote{source.path.parent}" for source in batch})
        passed, output = run_tidy(Path(joined.name), [*batch[0].flags, *folders])
    if passed:
        return {}

    findings = FINDING.findall(output)
    clashes = [finding for finding in findings if finding[2]]
    blamed = {batch[bisect.bisect(first_lines, int(line)) - 1]
              for file, line, _ in clashes or findings if file == joined.name}
    suspects = [source for source in batch if source in blamed]
    others = [source for source in batch if source not in blamed]
    if clashes or not findings:
        # Probably two files use one private name. Nothing from this run can be trusted, so keep them apart.
        halves = (suspects, others) if suspects and others else (batch[::2], batch[1::2])
        return check(halves[0]) | check(halves[1])

    # A finding counts only if the file has it by itself, where its lines have their real numbers too.
    failures = {source: report for suspect in suspects for source, report in check([suspect]).items()}
    if in_headers := [report for report in split_reports(output) if not report.startswith(joined.name)]:
        failures = {source: "".join(in_headers) + failures.get(source, "") for source in batch}
    return failures


def split_reports(output: str) -> list[str]:
    starts = [match.start() for match in FINDING.finditer(output)] or [0]
    return [output[start:end] for start, end in zip(starts, [*starts[1:], len(output)])]


def batches_of(sources: list[Source]) -> list[list[Source]]:
    groups: dict[object, list[Source]] = {}
    for source in sorted(sources, key=lambda source: source.path):
        groups.setdefault(source.path if source.path.name == "main.cpp" else source.flags, []).append(source)
    batches = [group[i:i + BATCH_SIZE] for group in groups.values() for i in range(0, len(group), BATCH_SIZE)]
    return sorted(batches, key=len, reverse=True)


def main(arguments: list[str]) -> int:
    sources = read_sources([Path(argument).resolve() for argument in arguments])
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        records = dict(zip(sources, pool.map(pass_record, sources)))
        known = {source for source, record in records.items() if record and record.exists()}
        batches = batches_of([source for source in sources if source not in known])
        print(f"clang-tidy: {len(sources) - len(known)} of {len(sources)} files to check", flush=True)
        failures = {source: report for failed in pool.map(check, batches) for source, report in failed.items()}
    for source, record in records.items():
        if record and source not in failures:
            record.touch()
    for entry in CACHE.iterdir():
        if entry.stat().st_mtime < time.time() - CACHE_SECONDS:
            entry.unlink(missing_ok=True)
    print("".join(sorted({report for output in failures.values() for report in split_reports(output)})), end="")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
