"""Setting up from nothing, and the faults that set-up meets in a school."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import lessons
import pytest
from isolation import isolated
from kernels import Kernel, installed_kernel
from labs import Lab

FIRST = f"{lessons.NAMES[0]}.ipynb"
COMPILING = "Compiling the Hanoi library"


@pytest.fixture(scope="module")
def student(newcomer, hanoi_bin, tmp_path_factory):
    """A home whose first set-up was killed halfway, and then started twice at once.

    Its path and its temp folder have spaces and accents, and it is a Cargo workspace.
    """
    home = tmp_path_factory.mktemp("student") / "Zoë Müller"
    (home / "témp files").mkdir(parents=True)
    (home / "Cargo.toml").write_text("[workspace]\nmembers = []\n")
    (home / "rust-toolchain.toml").write_text('[toolchain]\npath = "/no/such/toolchain"\n')
    env = newcomer(home) | {"TMPDIR": str(home / "témp files")}

    def start():
        return subprocess.Popen(
            [hanoi_bin, "lab", "--setup-only"],
            **{"cwd": home, "env": env, "stderr": subprocess.PIPE, "text": True},
            start_new_session=True,
        )

    with start() as killed:
        log = home / ".cache/hanoi-lab/setup.log"
        while not (log.exists() and "Compiling" in log.read_text()):
            assert killed.poll() is None, killed.stderr.read()
            time.sleep(0.05)
        os.killpg(killed.pid, signal.SIGKILL)
    doctor = subprocess.run([hanoi_bin, "doctor"], env=env, capture_output=True, text=True)
    both = [start(), start()]
    said = [each.communicate()[1] for each in both]
    assert [each.returncode for each in both] == [0, 0], said
    yield {"home": home, "env": env, "doctor": doctor, "said": "".join(said)}
    shutil.rmtree(home)


def kernel_folder(home):
    return installed_kernel(home / ".local/share/jupyter")


def test_doctor_names_the_fix_for_a_killed_set_up(student):
    assert student["doctor"].returncode == 1
    assert "PROBLEM  Kernel" in student["doctor"].stdout
    assert "hint: run `hanoi lab`" in student["doctor"].stdout


def test_two_set_ups_do_each_step_once(student):
    assert "Waiting for another set-up" in student["said"]
    assert student["said"].count(COMPILING) == 1
    assert student["said"].count("Installing JupyterLab") == 1
    assert "Compiling evcxr" not in student["said"], "the one on PATH should be used"
    assert not list(student["home"].glob(".cache/hanoi-lab/*/*.partial"))


def test_the_second_start_needs_no_network_and_no_rustup_and_keeps_edits(student, hanoi_bin):
    notebook = student["home"] / "hanoi-lessons" / FIRST
    notebook.write_text(edited := notebook.read_text().replace("# ", "# My ", 1))
    script = """
        cd "$HOME"
        "$1" lab --no-browser 2>lab.log &
        until grep -q token= lab.log; do kill -0 $!; sleep 0.1; done
        cat lab.log
        "$1" doctor"""
    # As after `rustup update` or `rustup self uninstall`: the Rust that set-up used is gone.
    env = student["env"] | {"PATH": "/usr/bin:/bin", "RUSTUP_HOME": "", "CARGO_HOME": ""}
    said = isolated(script, hanoi_bin, env=env).stdout
    assert "gives the right answer" in said
    assert " ...\n" not in said, "no step should be done again"
    assert notebook.read_text() == edited


def test_a_busy_port_is_skipped_and_the_token_is_needed(student, hanoi_bin, page, tmp_path):
    folder = student["home"] / "my léssons"
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        args = [hanoi_bin, folder, tmp_path / "log", "--port", port]
        with Lab(*args, env=student["env"], cwd=student["home"]) as lab:
            assert lab.port != port
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with pytest.raises(urllib.error.HTTPError, match="403"):
                direct.open(f"{lab.origin}/api/contents")
            lab.open(page)
            page.close()


def test_a_damaged_installation_repairs_itself(student, hanoi):
    env, folder = student["env"], kernel_folder(student["home"])
    (folder / "compiled/libhanoi_lab_core.rlib").unlink()
    assert "libhanoi_lab_core.rlib is gone" in hanoi("doctor", env=env, status=1).stdout
    hanoi("lab", "--setup-only", env=env, cwd=student["home"])
    assert (folder / "compiled/libhanoi_lab_core.rlib").exists()


def test_an_upgrade_registers_the_new_kernel_and_spares_a_running_one(student, hanoi):
    home, env = student["home"], student["env"]
    data, current = home / ".local/share/jupyter", kernel_folder(home)
    unused, running = current.with_name("0.0.1-unused"), current.with_name("0.0.2-running")
    shutil.copytree(current, unused, copy_function=os.link)
    (unused / "record.json").unlink()
    shutil.copy(current / "record.json", unused)
    current.rename(running)
    spec = data / "kernels/hanoi/kernel.json"
    spec.write_text(spec.read_text().replace(current.name, running.name))
    for old in unused, running:
        os.utime(old / "record.json", (0, 0))

    with Kernel(data, env=env) as kernel:
        assert "not installed for this version" in hanoi("doctor", env=env, status=1).stdout
        hanoi("kernel", "install", env=env)
        assert kernel.run("vec![6 * 7]").text == "[42]"
    assert kernel_folder(home) == current
    assert running.exists() and not unused.exists()


def test_uninstall_leaves_only_the_notebooks(student, hanoi):
    """Last of the tests that use this home."""
    home, env = student["home"], student["env"]
    assert "--yes" in hanoi("uninstall", env=env, status=2, stdin=subprocess.DEVNULL).stderr
    assert kernel_folder(home).exists()
    hanoi("uninstall", "--yes", env=env)
    assert not (home / ".cache/hanoi-lab").exists()
    assert not (home / ".local/share/jupyter/kernels/hanoi").exists()
    assert (home / "hanoi-lessons" / FIRST).exists()
    assert "Nothing is installed" in hanoi("uninstall", env=env).stderr


def test_a_full_disk_is_named_and_costs_no_notebook(newcomer, hanoi_bin, tmp_path):
    script = """
        mount -t tmpfs -o size=4m tmpfs "$HOME"
        cd "$HOME"
        "$1" lab --setup-only || echo "set-up: $?"
        find . -name '*.partial'
        echo "my work" >"hanoi-lessons/$2"
        cat /dev/zero >filler || true
        "$1" lab --instructor --notebooks-only || echo "handing out: $?"
        find . -name '*instructor*' -o -name '.hanoi-*' ! -name .hanoi-lab.json
        cat "hanoi-lessons/$2"
        "$1" doctor >&2 || true"""
    done = isolated(script, hanoi_bin, FIRST, env=newcomer(tmp_path))
    assert done.stdout == "set-up: 2\nhanding out: 2\nmy work\n"
    assert done.stderr.count("hint: free some disk space") == 2
    assert "PROBLEM  Disk" in done.stderr


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/bash\n{script}\n")
    path.chmod(0o755)


def test_with_a_systems_rust_a_failed_build_carries_on_and_an_upgrade_is_noticed(
    newcomer, hanoi, tmp_path
):
    """The real compiler, dressed as a system's. Only the long `cargo install` is a mock."""
    env, system = newcomer(tmp_path / "home"), tmp_path / "system"
    real = Path(subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip(), "bin")
    evcxr = shutil.which("evcxr_jupyter", path=env["PATH"])
    rustc = f"""
        [ "$*" != "--print sysroot" ] || exec echo {system}
        [ "$*" != -vV ] || {{ {real}/rustc -vV; exec cat {system}/patch; }}
        exec {real}/rustc "$@" """
    cargo = f"""
        [ "$1" = install ] || exec {real}/cargo "$@"
        [ "$2 $4 $5 $9" = "--locked evcxr_jupyter@0.22.0 --root --target-dir" ] || exit 9
        grep -q opt-level "$8" || exit 9
        half=${{10}}/half
        [ -d "$half" ] || {{ mkdir "$half"; echo "the network went away"; exit 101; }}
        install -D {evcxr} "$6/bin/evcxr_jupyter" """
    write_program(system / "bin/rustc", rustc)
    write_program(system / "bin/cargo", cargo)
    write_program(system / "bin/evcxr_jupyter", "echo an unsuitable version")
    (system / "patch").write_text("patch: 1\n")
    env["PATH"] = f"{system}/bin:/usr/bin:/bin"

    said = hanoi("kernel", "install", env=env, status=2).stderr
    assert said.index("minutes on two cores") < said.index(COMPILING), "say beforehand what is slow"
    assert "the network went away" in said and "again to carry on" in said
    hanoi("kernel", "install", env=env)

    (system / "patch").write_text("patch: 2\n")
    assert "which has changed or is gone" in hanoi("doctor", env=env, status=1).stdout
    assert "Compiling evcxr" not in hanoi("kernel", "install", env=env).stderr
    with Kernel(tmp_path / "home/.local/share/jupyter", env=env) as kernel:
        assert kernel.run("let pegs = vec![Peg::A]; pegs.len()").text == "1"


def test_what_is_missing_is_named_before_any_slow_work(hanoi, tmp_path):
    env = {"HOME": str(tmp_path), "PATH": str(tmp_path / "bin")}
    assert "Python 3.10" in hanoi("lab", env=env, cwd=tmp_path, status=2).stderr
    assert "rustup.rs" in hanoi("kernel", "install", env=env, status=2).stderr
    write_program(tmp_path / "bin/rustc", "echo 'release: 1.70.0'")
    write_program(tmp_path / "bin/python3", f'exec {sys.executable} "$@"')
    assert "this is 1.70.0" in hanoi("lab", env=env, cwd=tmp_path, status=2).stderr
    said = hanoi("doctor", env=env | {"HANOI_TMPDIR": str(tmp_path / "gone")}, status=1).stdout
    for subject in "Rust", "Linker", "Scratch", "Kernel", "Jupyter":
        assert f"PROBLEM  {subject}" in said
    assert said.count("PROBLEM") == said.count("hint: ")


def test_bad_folders_are_refused_and_nothing_of_the_users_is_lost(hanoi, tmp_path):
    (file := tmp_path / "index.html").write_text("my course")
    env = {"HOME": str(tmp_path), "HANOI_CACHE": str(tmp_path)}
    assert str(file) in hanoi("lab", file, env=env, status=2).stderr
    assert str(file) in hanoi("kernel", "install", "--prefix", file, env=env, status=2).stderr
    assert str(file) in hanoi("lab", tmp_path, "--export", env=env, status=2).stderr
    (tmp_path / "rust").mkdir()
    hanoi("uninstall", "--yes", env=env)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["index.html", "rust"]
    assert file.read_text() == "my course"


def test_bash_completes_commands_and_flags(hanoi):
    def complete(*words):
        ask = f"""COMP_WORDS=({" ".join(words)}); COMP_CWORD={len(words) - 1}
            _hanoi hanoi {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}" """
        script = hanoi("completions", "bash").stdout + ask
        return subprocess.check_output(["bash"], input=script, text=True).split()

    assert complete("hanoi", "doc") == ["doctor"]
    assert complete("hanoi", "lab", "--inst") == ["--instructor"]
