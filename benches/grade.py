"""Marking a class: against plain runs of its programs, against nbclient, and as the class grows."""

import os
import random
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbclient
import nbformat

from benches.figure import Cost, Figure, measure
from benches.programs import PLAIN, PROGRAMS

ROOT = Path(__file__).parents[1]
LESSON = ROOT / "notebooks/instructor/03-your-solver-instructor.ipynb"
# Mistakes for a third of the notebooks each: one that runs, and one that does not compile.
MISTAKES = [("", ""), ("two(inter, source,", "two(source, inter,"), ("one(inter,", "one(intr,")]


def make_class(folder: Path, files: Sequence[tuple[str, str]]) -> list[Path]:
    """Gives each student a folder with one of these files, and lists the files."""
    paths = [folder / f"in/{1000 + place}/{name}" for place, (name, _) in enumerate(files)]
    for path, (_, text) in zip(paths, files, strict=True):
        path.parent.mkdir(parents=True)
        path.write_text(text)
    rows = [f"Ann No{path.parent.name},{path.parent.name}\n" for path in paths]
    (folder / "class.csv").write_text("name,id\n" + "".join(rows))
    return paths


def grade(hanoi: Path, folder: Path, *flags: str, afresh: bool = True) -> Cost:
    """Marks a class, which must leave nothing for the teacher to read."""
    out = folder / "out"
    if afresh:
        shutil.rmtree(out, ignore_errors=True)
    roster = folder / "class.csv"
    cost = measure([hanoi, "grade", folder / "in", "--roster", roster, "--out", out, *flags])
    assert "to read" not in (out / "marks.csv").read_text()
    return cost


def on_all_cores(work: Callable[[Path], object], paths: list[Path]) -> float:
    """The seconds that it takes to work on every file."""
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, paths))
    return time.perf_counter() - began


def program(name: str, number: int) -> tuple[str, str]:
    """A right program, unlike any other student's."""
    comment = "#" if name.endswith(".py") else "//"
    return name, f"{(PROGRAMS / name).read_text()}\n{comment} {number}\n"


def run_plainly(path: Path) -> None:
    """Compiles and runs a program as its author would."""
    line = f"cd {shlex.quote(str(path.parent))} && {PLAIN[path.name]}"
    subprocess.run(["sh", "-c", line.removesuffix("10") + "4"], check=True, capture_output=True)


def programs(hanoi: Path, folder: Path, names: list[str], what: str) -> list[Figure]:
    """120 programs, and then the same again."""
    paths = make_class(folder, [program(names[it % len(names)], it) for it in range(120)])
    ours = grade(hanoi, folder, "--", "4").seconds
    again = grade(hanoi, folder, "--", "4", afresh=False).seconds
    plain = on_all_cores(run_plainly, paths)
    detail = f"{ours:.1f} s against {plain:.1f} s; a second run takes {again:.2f} s"
    name = f"120 programs {what}, against their plain compile and run on all cores"
    return [Figure(name, ours / plain, "times", at_most=1.5, detail=detail)]


def notebooks(hanoi: Path, folder: Path) -> Figure:
    """30 copies of the lesson with the most code to compile."""
    text = LESSON.read_text()
    assert all(old in text for old, _ in MISTAKES)
    texts = [text.replace(*MISTAKES[it % 3]) + "\n" * it for it in range(30)]
    paths = make_class(folder, [("a.ipynb", text) for text in texts])
    os.environ["JUPYTER_DATA_DIR"] = str(folder)
    subprocess.run([hanoi, "kernel", "install"], check=True, capture_output=True)
    # The first run compiles the checks, as installing does the kernel.
    grade(hanoi, folder)
    ours = grade(hanoi, folder).seconds

    def execute(path: Path) -> None:
        nbclient.NotebookClient(nbformat.read(path, 4), allow_errors=True).execute()

    theirs = on_all_cores(execute, paths)
    detail = f"{ours:.1f} s against {theirs:.1f} s"
    name = "30 notebooks, against nbclient on all cores"
    return Figure(name, theirs / ours, "times as fast", at_least=5, detail=detail)


def growth(hanoi: Path, folder: Path) -> list[Figure]:
    """Ten times as many hand-ins: Python programs and lists of moves, right and wrong."""
    chance = random.Random(1883)
    moves = subprocess.check_output([hanoi, "solve", "-n", "4"], text=True).splitlines()
    costs = []
    for size in [120, 1200]:
        lists = [
            ("a.txt", "\n".join(moves[: chance.choice([14, 15])]) + "\n" * it)
            for it in range(size // 2)
        ]
        make_class(
            folder / str(size), lists + [program("towers.py", it) for it in range(size // 2)]
        )
        costs.append(grade(hanoi, folder / str(size), "-n", "4", "--", "4"))
    small, large = costs
    return [
        Figure(
            "1,200 hand-ins: time for each, against that of 120",
            large.seconds / small.seconds / 10,
            "times",
            at_most=1.2,
            detail=f"{large.seconds:.1f} s against {small.seconds:.1f} s",
        ),
        Figure(
            "1,200 hand-ins: memory, against that of 120",
            large.peak_mb / small.peak_mb,
            "times",
            at_most=1.2,
            detail=f"{large.peak_mb:.0f} MB against {small.peak_mb:.0f} MB",
        ),
    ]


def run(hanoi: Path) -> list[Figure]:
    """Each class is marked in the sandbox."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return [
            *programs(hanoi, folder / "all", list(PLAIN), "in six languages"),
            *programs(hanoi, folder / "python", ["towers.py"], "in Python"),
            *programs(hanoi, folder / "java", ["Towers.java"], "in Java"),
            notebooks(hanoi, folder / "notebooks"),
            *growth(hanoi, folder),
        ]
