"""Syncing many small files: the first time, again, and ten times as many."""
import itertools
import random
import shutil
from pathlib import Path

from .measure import Case, Contender, Programs, Target
from .subject import Vitrine

FILES = 20_000
MAX_ROUNDS = 9  # a round takes seconds


class Syncs:
    """The trees are git repositories with a .gitignore, of text files of up to 4 KiB, 50 to a folder."""

    def __init__(self, programs: Programs, vitrine: Vitrine, scratch: Path) -> None:
        self._programs, self._vitrine, self._scratch = programs, vitrine, scratch

    def first(self) -> Case:
        subject, copy = self._first_sync(FILES), self._scratch / "copy"
        script = 'mkdir "$1" && tar -C "$0" --exclude=./.git -cf - . | tar -C "$1" -xf -'
        peer = Contender("tar | tar", self._programs.action("sh", "-c", script, str(self._tree(FILES)), str(copy)),
                         tidy=lambda: shutil.rmtree(copy))
        return Case(f"Sync {FILES:,} small files", [subject, peer], Target(subject, peer, 2.0), MAX_ROUNDS)

    def again(self) -> Case:
        tree, edits = self._tree(FILES), itertools.count()
        run = self._vitrine.command_line("sync", self._vitrine.start_box(), str(tree))
        subject = Contender("vitrine sync, one change", run,
                            tidy=lambda: (tree / "edited").write_text(str(next(edits))))
        peer = self._first_sync(FILES)
        return Case("Sync them again", [subject, peer], Target(subject, peer, 0.3), MAX_ROUNDS)

    def scaling(self) -> Case:
        subject, peer = self._first_sync(FILES), self._first_sync(FILES // 10)
        return Case("Sync ten times the files", [subject, peer], Target(subject, peer, 12.0), MAX_ROUNDS)

    def _first_sync(self, count: int) -> Contender:
        """Each sample has a new box."""
        vitrine, tree = self._vitrine, str(self._tree(count))
        boxes = [vitrine.start_box()]

        def renew() -> None:
            vitrine.execute(boxes[0], ["sh", "-c", f"test $(find . -name '*.c' | wc -l) = {count}"])
            vitrine.stop_box(boxes[0])
            boxes[0] = vitrine.start_box()

        return Contender(f"vitrine sync, {count:,} files", lambda: vitrine.command_line("sync", boxes[0], tree)(),
                         renew)

    def _tree(self, count: int) -> Path:
        tree, rng = self._scratch / f"tree-{count}", random.Random(0)
        if tree.exists():
            return tree
        for number in range(count):
            path = tree / f"part{number // 1000}/folder{number // 50}/file{number}.c"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(rng.randbytes(rng.randint(1, 2048)).hex("\n", 32))
        (tree / ".gitignore").write_text("*.o\n/build/\nnode_modules/\n.env*\n")
        (tree / "ignored.o").touch()
        self._programs.output("git", "init", str(tree))
        self._programs.output("git", "-C", str(tree), "add", "--intent-to-add", ".")
        return tree
