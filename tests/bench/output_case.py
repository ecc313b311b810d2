"""A command that prints a great deal: how fast that passes, and what it costs the engine in memory."""
from pathlib import Path

from .measure import Case, Contender, Failure, Figure, Programs, Samples, Target
from .subject import Vitrine

BYTES = 200 << 20
PRINT = ["head", "-c", str(BYTES), "/dev/zero"]


def memory_mib(pid: int, field: str) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def output(vitrine: Vitrine, programs: Programs) -> Case:
    box = vitrine.start_box()

    def keep() -> None:
        result = vitrine.call("POST", f"/v1/boxes/{box}/exec", {"argv": PRINT})
        if result.get("outputBytes") != BYTES or "outputUrl" not in result:
            raise Failure(f"The output did not arrive whole: {result}")

    kept = Contender("Vitrine over REST, stored behind outputUrl", keep, tidy=vitrine.delete_outputs)
    streamed = Contender("vitrine exec, streamed", vitrine.command_line("exec", box, "--", *PRINT, quiet=True))
    pipe = Contender("a local pipe", programs.action("sh", "-c", f"{' '.join(PRINT)} | cat > /dev/null"))
    Path(f"/proc/{vitrine.pid}/clear_refs").write_text("5")  # starts the peak afresh
    before = memory_mib(vitrine.pid, "VmRSS")

    def figures(samples: dict[str, Samples]) -> list[Figure]:
        rates = [
            Figure(row.name, BYTES / 1000 / samples[row.name].median, "MB/s", at_least=300) for row in (kept, streamed)
        ]
        return [
            *rates,
            Figure("The engine's peak growth",
                   memory_mib(vitrine.pid, "VmHWM") - before, "MiB", at_most=32)
        ]

    return Case("Print 200 MiB", [kept, streamed, pipe], Target(kept, pipe, None), max_rounds=7, figures=figures)
