"""Installs each package as a teacher would: away from the checkout, in an empty home, with no Rust.

Any failure ends it with an error. Times are printed beside their targets, and fail nothing.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"
EXE = ".exe" if IS_WINDOWS else ""
# RHEL 8 has this version of the C library.
NEWEST_GLIBC = (2, 28)
SECONDS = 600

SOLVER = """
def tower(n, source, inter, dest):
    if n > 0:
        tower(n - 1, source, dest, inter)
        print("Move disk", n, "from", source, "to", dest)
        tower(n - 1, inter, source, dest)

tower(3, "A", "B", "C")
"""


class Teacher:
    """Someone with an empty home."""

    def __init__(self, home: Path) -> None:
        self.home = home
        own = ("HANOI_", "JUPYTER_", "XDG_", "CARGO", "RUST", "CONDA_", "MAMBA_", "UV_")
        self.env = {name: it for name, it in os.environ.items() if not name.startswith(own)}
        # Windows does not take these two folders from the environment.
        if IS_WINDOWS:
            self.env["HANOI_CACHE"] = str(home / "cache")
            self.env["JUPYTER_DATA_DIR"] = str(home / "jupyter")
        self.env |= {"HOME": str(home), "USERPROFILE": str(home), "JUPYTER_TOKEN": "check"}
        # Elsewhere the linker is the system's own.
        self.bare = self.env | {"PATH": "" if sys.platform == "linux" else system_path()}
        self.started = time.perf_counter()

    def run(self, *command: str | Path, env: dict[str, str] | None = None) -> str:
        """Runs a command to its end, by default with no toolchain on PATH."""
        done = subprocess.run(
            command,
            cwd=self.home,
            env=env or self.bare,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS,
        )
        said = done.stdout + done.stderr
        require(done.returncode == 0, f"{command} failed:\n{said}")
        require("Compiling" not in said, f"{command} compiled something:\n{said}")
        return done.stdout

    def report(self, what: str, target: int) -> None:
        """Prints the time since the install began."""
        seconds = time.perf_counter() - self.started
        verdict = "met" if seconds <= target else "MISSED"
        print(f"  {what}: {seconds:.1f} s from the start of the install; {target} s is {verdict}")


def require(is_true: object, fault: str) -> None:
    if not is_true:
        sys.exit(f"error: {fault}")


def system_path() -> str:
    windows = os.environ.get("SYSTEMROOT")
    return f"{windows}\\System32;{windows}" if windows else "/usr/bin:/bin"


def tool(name: str) -> str:
    return shutil.which(name) or sys.exit(f"error: this check needs {name} on PATH")


def only(folder: Path, pattern: str) -> Path:
    found = list(folder.glob(pattern))
    require(len(found) == 1, f"{folder} should hold one {pattern}")
    return found[0]


def check_worksheet(teacher: Teacher, hanoi: Path) -> None:
    teacher.run(hanoi, "worksheet", "--out", "sheets")
    require(only(teacher.home, "sheets/*-key.pdf").read_bytes().startswith(b"%PDF"), "no key")


def check_site_and_program(teacher: Teacher, hanoi: Path, python: Path) -> None:
    teacher.run(hanoi, "site", "site")
    require(only(teacher.home, "site/assets-*/engine.bin").stat().st_size, "no engine")
    (teacher.home / "solver.py").write_text(SOLVER)
    env = teacher.bare | {"PATH": os.pathsep.join([str(python.parent), teacher.bare["PATH"]])}
    report = teacher.run(hanoi, "check", "--run", "solver.py", "--format", "json", env=env)
    require(json.loads(report)["solved"], report)
    teacher.run(hanoi, "step", "solver.py", "-o", "stepper.html", env=env)


def check_portable(program: Path) -> None:
    if sys.platform == "linux":
        dynamic = subprocess.check_output([tool("readelf"), "--dynamic", program], text=True)
        require("PATH)" not in dynamic, f"{program.name} looks in the builder's folders")
        versions = re.findall(rb"\0GLIBC_(\d+)\.(\d+)", program.read_bytes())
        newest = max((int(major), int(minor)) for major, minor in versions)
        require(newest <= NEWEST_GLIBC, f"{program.name} needs glibc {newest}")


def archive(folder: Path, teacher: Teacher) -> None:
    shutil.unpack_archive(only(folder, "*.zip" if IS_WINDOWS else "*.tar.gz"), teacher.home)
    hanoi = only(teacher.home, f"hanoi-lab-*/hanoi{EXE}")
    check_worksheet(teacher, hanoi)
    check_portable(hanoi)
    check_site_and_program(teacher, hanoi, Path(sys.executable))


def wheel(folder: Path, teacher: Teacher) -> None:
    # This is what pipx does.
    teacher.run(sys.executable, "-m", "venv", "venv", env=teacher.env)
    scripts = teacher.home / "venv" / ("Scripts" if IS_WINDOWS else "bin")
    teacher.run(scripts / "pip", "install", "--no-index", only(folder, "*.whl"), env=teacher.env)
    check_worksheet(teacher, scripts / "hanoi")
    teacher.report("A worksheet", 20)
    check_site_and_program(teacher, scripts / "hanoi", Path(sys.executable))


def conda(folder: Path, teacher: Teacher) -> None:
    channel = folder / "conda"
    prefix = teacher.home / "env"
    create = [tool("micromamba"), "create", "--yes", "--quiet", "--prefix", str(prefix)]
    channels = ["--override-channels", "-c", channel.as_uri(), "-c", "conda-forge"]
    teacher.run(*create, *channels, "hanoi-lab", env=teacher.env)
    hanoi = prefix / ("Library/bin/hanoi.exe" if IS_WINDOWS else "bin/hanoi")
    python = prefix / ("python.exe" if IS_WINDOWS else "bin/python")
    check_lesson(teacher, hanoi, python)
    check_worksheet(teacher, hanoi)
    check_site_and_program(teacher, hanoi, python)
    check_marking(teacher, hanoi)
    teacher.run(hanoi, "doctor")


def unlocked(_: Path, teacher: Teacher) -> None:
    """Without --locked, `cargo install` takes the newest version of each dependency."""
    source = Path(__file__).resolve().parents[1]
    places: list[str | Path] = ["--root", teacher.home, "--target-dir", source / "target/unlocked"]
    subprocess.run([tool("cargo"), "install", "--debug", "--path", source, *places], check=True)
    check_worksheet(teacher, teacher.home / "bin/hanoi")


def check_lesson(teacher: Teacher, hanoi: Path, python: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command: list[str | Path] = [hanoi, "lab", "--instructor", "--no-browser", f"--port={port}"]
    log = teacher.home / "lab.log"
    with log.open("wb") as out:
        lab = subprocess.Popen(command, cwd=teacher.home, env=teacher.bare, stdout=out, stderr=out)
    address = f"http://127.0.0.1:{port}/api"
    try:
        while not answers(f"{address}/kernelspecs/hanoi?token=check"):
            require(lab.poll() is None, f"`hanoi lab` stopped:\n{log.read_text()}")
            require(time.perf_counter() - teacher.started < SECONDS, "JupyterLab did not start")
            time.sleep(0.2)
        require("Compiling" not in log.read_text(), log.read_text())
        lesson = teacher.home / "hanoi-lessons/01-play-instructor.ipynb"
        teacher.run(python, "-c", "from nbclient.cli import main; main()", "--inplace", lesson)
        teacher.report("JupyterLab, and every picture of lesson 1", 120)
        outputs = [it.get("outputs") for it in json.loads(lesson.read_bytes())["cells"]]
        require("data:image/svg" in json.dumps(outputs), "lesson 1 drew no picture")
    finally:
        if not answers(f"{address}/shutdown?token=check", b""):
            lab.kill()
        lab.wait(SECONDS)
    for kernel in teacher.home.glob(".cache/hanoi-lab/kernels/*"):
        for program in [kernel / "evcxr_jupyter", *kernel.glob("compiled/*.so")]:
            check_portable(program)


def check_marking(teacher: Teacher, hanoi: Path) -> None:
    (teacher.home / "in").mkdir()
    lesson = teacher.home / "hanoi-lessons/03-your-solver-instructor.ipynb"
    shutil.copy(lesson, teacher.home / "in/Ann Lee.ipynb")
    (teacher.home / "class.txt").write_text("Ann Lee\n")
    flags = [] if sys.platform == "linux" else ["--no-sandbox"]
    teacher.run(hanoi, "grade", "in", "--roster", "class.txt", "--out", "marked", *flags)
    row = (teacher.home / "marked/marks.csv").read_text("utf-8").splitlines()[1].split(",")
    require(row[2] == row[3] != "0", f"the solutions were marked {row}")


def answers(address: str, body: bytes | None = None) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(address, body, timeout=10):
            return True
    except OSError:
        return False


def main() -> None:
    routes = {route.__name__: route for route in (archive, wheel, conda, unlocked)}
    require(len(sys.argv) > 1, "name the folder that holds the packages")
    folder = Path(sys.argv[1]).resolve()
    for name in sys.argv[2:] or routes:
        print(name, flush=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            routes[name](folder, Teacher(Path(home).resolve()))
    print("Every package works.")


if __name__ == "__main__":
    main()
