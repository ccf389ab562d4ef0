"""Our kernel against a stock evcxr kernel: the time for a cell, and to the first picture."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import nbformat

from benches.figure import Figure
from tests.e2e.kernels import Kernel, installed_kernel

REPEATS = 3


def register_stock(work: Path) -> None:
    """Registers the same evcxr with no settings, and with the whole standard library's source."""
    ours = installed_kernel(work)
    sysroot = Path(subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip())
    prefixes = [sysroot, *ours.parents[1].glob("rust-src/*")]
    sources = [prefix / "lib/rustlib/src/rust/library" for prefix in prefixes]
    source = next(filter(Path.exists, sources), os.environ.get("RUST_SRC_PATH"))
    env = {"EVCXR_CONFIG_DIR": str(work / "empty"), "RUST_SRC_PATH": str(source)}
    argv = [str(ours / "evcxr_jupyter"), "--control_file", "{connection_file}"]
    spec = {"argv": argv, "display_name": "Rust", "language": "rust", "env": env}
    (work / "kernels/stock").mkdir()
    (work / "kernels/stock/kernel.json").write_text(json.dumps(spec))
    # An empty crate is the quickest `:dep` that a stock kernel can have.
    subprocess.run(["cargo", "new", "--quiet", "--lib", "--vcs=none", work / "tiny"], check=True)


def start(work: Path, name: str) -> Kernel:
    """Starts a kernel without its chatter."""
    return Kernel(work, name, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def stock_times(work: Path) -> tuple[float, list[float]]:
    """The seconds from the start to the end of a first `let`, and for each of some `1 + 1`."""
    began = time.perf_counter()
    with start(work, "stock") as kernel:
        kernel.attempt(f':dep tiny = {{ path = "{work / "tiny"}" }}')
        kernel.run("let counts = vec![1, 3, 7];")
        ready = time.perf_counter() - began
    with start(work, "stock") as kernel:
        return ready, [kernel.run("1 + 1").seconds for _ in range(10)]


def first_picture(work: Path, cells: list[str]) -> float:
    """The seconds from the start to the first picture of a lesson."""
    began = time.perf_counter()
    with start(work, "hanoi") as kernel:
        next(cell for cell in cells if "data:image/svg" in kernel.attempt(cell).html)
        return time.perf_counter() - began


def megabytes(kernel: Kernel) -> float:
    """The resident memory of a kernel's processes."""
    session = str(kernel.manager.provisioner.pid)
    sizes = subprocess.check_output(["ps", "-o", "rss=", "--sid", session], text=True)
    return sum(map(int, sizes.split())) / 1024


def run(hanoi: Path) -> list[Figure]:
    """Runs every instructor's notebook, and a stock kernel beside it."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        env = os.environ | {"JUPYTER_DATA_DIR": folder}
        subprocess.run([hanoi, "kernel", "install"], env=env, check=True)
        subprocess.run([hanoi, "lab", work, "--instructor", "--notebooks-only"], check=True)
        register_stock(work)
        notebooks = [nbformat.read(path, 4) for path in sorted(work.glob("*.ipynb"))]
        first = [cell.source for cell in notebooks[0].cells if cell.cell_type == "code"]

        rounds = [(first_picture(work, first), *stock_times(work)) for _ in range(REPEATS)]
        cells: list[float] = []
        memory = 0.0
        for notebook in notebooks:
            with start(work, "hanoi") as kernel:
                cells += [shown.seconds for _, shown in kernel.run_notebook(notebook)]
                memory = max(memory, megabytes(kernel))

    picture = min(ours for ours, _, _ in rounds)
    ready = min(stock for _, stock, _ in rounds)
    cell = statistics.median(cells)
    simplest = statistics.median(seconds for _, _, sums in rounds for seconds in sums)
    return [
        Figure(
            "Median lesson cell, against a stock kernel's `1 + 1`",
            cell / simplest,
            "×",
            at_most=1.2,
            detail=f"{cell:.2f} s over {len(cells)} cells, against {simplest:.2f} s",
        ),
        Figure(
            "Start to first picture, against a stock kernel's `:dep` and first `let`",
            picture / ready,
            "×",
            at_most=0.3,
            detail=f"{picture:.1f} s against {ready:.1f} s",
        ),
        Figure("Slowest lesson cell", max(cells), "s"),
        Figure("A kernel's memory at the end of a lesson", memory, "MB", detail="the largest"),
    ]
