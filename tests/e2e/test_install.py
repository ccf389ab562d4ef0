"""Each way of installing gives a program that works with its source gone and an empty home."""

import hashlib
import os
import shutil
import subprocess
import uuid
from pathlib import Path

import lessons
import pytest
from kernels import Kernel

ROOT = lessons.NOTEBOOKS.parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def shared(hanoi_bin, tmp_path_factory):
    """What the routes share, so that Typst and serde are not compiled again for each."""
    folder = tmp_path_factory.mktemp("routes")
    (folder / "target/debug").mkdir(parents=True)
    built = [hanoi_bin.with_name(name) for name in (".fingerprint", "build", "deps")]
    for part in filter(Path.exists, built):
        ours = shutil.ignore_patterns("hanoi*", "libhanoi*", "it-*")
        shutil.copytree(part, folder / "target/debug" / part.name, ignore=ours)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def source(tmp_path):
    """The working tree as a repository of its own. Cargo's copies of it go afterwards."""
    folder = tmp_path / f"hanoi-{uuid.uuid4().hex}"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]:
        run(*git, *step, cwd=folder)
    yield folder
    delete(folder)


def delete(source):
    cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    for copy in [source, *cargo_home.glob(f"git/*/{source.name}-*")]:
        shutil.rmtree(copy, ignore_errors=True)


def cargo_install(shared, root, *args):
    places = ["--root", root, "--target-dir", shared / "target"]
    # Unlocked, it would compile Typst again. scripts/check-release tries that.
    command = ["cargo", "install", "--debug", "--locked", *places, *args]
    run(*command, env=os.environ | {"CARGO_INCREMENTAL": "0"})
    return root / "bin/hanoi"


def check(program, home, shared, newcomer):
    home.mkdir()
    # No PATH, so neither Rust nor Python.
    bare = {"cwd": home, "env": {"HOME": str(home), "PATH": ""}}
    run(program, "worksheet", "--out", "sheets", **bare)
    [key] = home.glob("sheets/*-key.pdf")
    for pdf in key, key.with_name(key.name.replace("-key", "")):
        assert "disks" in run("pdftotext", pdf, "-")
    run(program, "step", "-o", "stepper.html", **bare)
    assert "<script" in (home / "stepper.html").read_text()

    shutil.rmtree(shared / "cache/kernels", ignore_errors=True)
    env = newcomer(home) | {"HANOI_CACHE": str(shared / "cache")}
    run(program, "kernel", "install", env=env)
    notebook = lessons.hand_out(program, home)(lessons.NAMES[0], "instructor")
    program.unlink()
    with Kernel(home / ".local/share/jupyter", env=env, cwd=home) as kernel:
        assert list(lessons.faults(kernel.run_notebook(notebook), "instructor")) == []


def test_cargo_install_from_git(source, shared, newcomer, tmp_path):
    program = cargo_install(shared, tmp_path / "installed", "--git", source.as_uri())
    delete(source)
    check(program, tmp_path / "home", shared, newcomer)


def test_cargo_install_from_packages(source, shared, newcomer, tmp_path):
    run("cargo", "package", "--workspace", "--no-verify", "--target-dir", "target", cwd=source)
    unpacked = tmp_path / "unpacked"
    unpacked.mkdir()
    for package in source.glob("target/package/*.crate"):
        assert package.stat().st_size < 10 << 20, "the limit of the registry"
        run("tar", "-xzf", package, "-C", unpacked)
    delete(source)
    main, *others = sorted(unpacked.iterdir())
    # Stands in for the registry, from which the other packages would come.
    patches = [
        f"--config=patch.crates-io.{path.name.rsplit('-', 1)[0]}.path='{path}'" for path in others
    ]
    program = cargo_install(shared, tmp_path / "installed", "--path", main, *patches)
    shutil.rmtree(unpacked)
    check(program, tmp_path / "home", shared, newcomer)


def test_a_clone_with_windows_line_ends_has_the_same_bytes(source, tmp_path):
    run("git", "clone", "--config", "core.autocrlf=true", source, tmp_path / "clone")
    run("diff", "--recursive", "--exclude=.git", source, tmp_path / "clone")


def test_the_release_archive(source, hanoi_bin, shared, newcomer, tmp_path):
    env = os.environ | {"HANOI_BIN": str(hanoi_bin)}
    archive = Path(run(source / "scripts/release", tmp_path / "dist", env=env).strip())
    delete(source)
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert Path(f"{archive}.sha256").read_text().split() == [checksum, archive.name]
    run("tar", "-xzf", archive, "-C", tmp_path)
    folder = tmp_path / archive.name.removesuffix(".tar.gz")
    for name in "README.md", "LICENSE-MIT", "docs/install.md", "completions/_hanoi":
        assert (folder / name).stat().st_size > 0
    check(folder / "hanoi", tmp_path / "home", shared, newcomer)
