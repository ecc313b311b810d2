"""Starting from a snapshot: what its installed packages cost, and what copying its /work does."""
from .measure import Case, Contender, Failure, Figure, Samples, Target
from .subject import Vitrine

# Packages of 40 files, of 4 to 100 KiB each and 2 MiB together.
FILL = """
import os, sys
data = os.urandom(100 << 10)
for package in range(int(sys.argv[2]) // 2):
    folder = f"{sys.argv[1]}/package{package}/lib"
    os.makedirs(folder)
    for number in range(40):
        with open(f"{folder}/file{number}", "wb") as file:
            file.write(data[:(4 << 10) + number * 2478])
"""


def starter(vitrine: Vitrine, name: str, snapshot: str = "") -> Contender:
    boxes = []

    def start_and_run() -> None:
        boxes.append(vitrine.start_box(snapshot=snapshot) if snapshot else vitrine.start_box())
        vitrine.execute(boxes[-1], ["true"])

    return Contender(name, start_and_run, tidy=lambda: vitrine.stop_box(boxes.pop()))


def snapshot_with(vitrine: Vitrine, folder: str, megabytes: int) -> tuple[str, float]:
    """Also gives the milliseconds that it took."""
    box = vitrine.start_box()
    vitrine.execute(box, ["python3", "-c", FILL, folder, str(megabytes)])
    saved = vitrine.call("POST", f"/v1/boxes/{box}/snapshot", {"name": folder.replace("/", "-")})
    vitrine.stop_box(box)
    if saved["rootBytes"] + saved["workBytes"] < megabytes << 20:
        raise Failure(f"The snapshot is smaller than it should be: {saved}")
    return saved["snapshot"], saved["ms"]


def from_snapshot(vitrine: Vitrine, small: bool) -> Case:
    megabytes = 4 if small else 500
    snapshot, saving = snapshot_with(vitrine, "/usr/local/lib/packages", megabytes)
    subject = starter(vitrine, "Vitrine over REST, from the snapshot", snapshot)
    plain = starter(vitrine, "Vitrine over REST, from the image")
    return Case(f"Start from a snapshot with {megabytes} MiB of packages, and run `true`", [subject, plain],
                Target(subject, plain, 1.5), figures=lambda _: [Figure("Making the snapshot, once", saving, "ms")])


def copy_of_work(vitrine: Vitrine, small: bool) -> Case:
    megabytes = 4 if small else 100
    subject = starter(vitrine, "Vitrine over REST, from the snapshot", snapshot_with(vitrine, "/work", megabytes)[0])
    plain = starter(vitrine, "Vitrine over REST, from the image")

    def figures(samples: dict[str, Samples]) -> list[Figure]:
        return [Figure("Copying /work adds", samples[subject.name].median - samples[plain.name].median, "ms")]

    return Case(f"Start from a snapshot with {megabytes} MiB in {megabytes * 20:,} files in /work", [subject, plain],
                Target(subject, plain, None), max_rounds=15, figures=figures)
