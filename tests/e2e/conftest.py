"""Fixtures for the tests that need a browser, a kernel or JupyterLab."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from grading import Teacher
from kernels import Kernel, installed_kernel
from labs import Lab
from players import PROJECTOR, settle
from playwright.sync_api import sync_playwright
from sites import CHROMEBOOK, Host, Reader

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def hanoi_bin():
    """The binary under test: $HANOI_BIN, or else the debug build."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
    path = Path(os.environ.get("HANOI_BIN", target / "debug" / "hanoi")).resolve()
    assert path.is_file(), f"{path} is missing: run `cargo build`"
    return path


@pytest.fixture(scope="session")
def hanoi(hanoi_bin):
    """hanoi("solve", "-n", 3) runs the binary and insists on the exit `status`."""

    def run(*args, status=0, **options):
        command = [hanoi_bin, *map(str, args)]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is missing: run scripts/install-tools"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """new_page(**context_options) opens a page. An uncaught script error fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def stepper(hanoi, new_page, tmp_path):
    """stepper(*flags, address="step=3", **context_options) opens the page of `hanoi step`."""

    def open_stepper(*args, address="", **options):
        path = tmp_path / "step.html"
        hanoi("step", *args, "-o", path)
        options = {"viewport": PROJECTOR, "reduced_motion": "reduce", "offline": True} | options
        page = new_page(**options)
        page.goto(f"{path.as_uri()}#{address}")
        settle(page)
        return page

    return open_stepper


@pytest.fixture(scope="session")
def axe():
    """axe(page) lists axe-core's violations, a line each: assert that it equals []."""
    assert "HANOI_TOOLS" in os.environ, "run `. scripts/env` first"
    script = Path(os.environ["HANOI_TOOLS"], "node/node_modules/axe-core/axe.min.js").read_text()

    def violations(page, selector="html", **options):
        page.evaluate(script)
        found = page.evaluate("([at, options]) => axe.run(at, options)", [selector, options])
        return [
            f"{rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in found["violations"]
            for node in rule["nodes"]
        ]

    return violations


@pytest.fixture(scope="session")
def jupyter_data(tmp_path_factory):
    """A Jupyter data folder for this run, so that the user's own kernels stay as they are."""
    return tmp_path_factory.mktemp("jupyter-data")


@pytest.fixture(scope="session")
def lab_env(jupyter_data, tmp_path_factory):
    """The environment for set-up. The slow parts go to the user's cache, and are shared."""
    return os.environ | {
        "JUPYTER_DATA_DIR": str(jupyter_data),
        "JUPYTER_CONFIG_DIR": str(tmp_path_factory.mktemp("jupyter-config")),
        # Tests leave the toolchain alone: if it lacks rust-src, that comes from conda-forge.
        "RUSTUP_DIST_SERVER": (jupyter_data / "no-such-server").as_uri(),
    }


@pytest.fixture(scope="session")
def new_kernel(hanoi, lab_env, jupyter_data):
    """`with new_kernel() as kernel:` starts the real kernel; see kernels.py."""
    hanoi("kernel", "install", env=lab_env)
    return lambda **process_options: Kernel(jupyter_data, **process_options)


@pytest.fixture(scope="module")
def kernel(new_kernel):
    """One kernel for all the tests of a file."""
    with new_kernel() as kernel:
        yield kernel


@pytest.fixture
def jupyterlab(hanoi_bin, new_kernel, lab_env, tmp_path):
    """A running `hanoi lab`; see labs.py."""
    env = lab_env | {"JUPYTER_CONFIG_DIR": str(tmp_path / "config")}
    with Lab(hanoi_bin, tmp_path / "lessons", tmp_path / "lab.log", env=env) as lab:
        yield lab


@pytest.fixture(scope="session")
def newcomer(new_kernel, jupyter_data, lab_env):
    """newcomer(home) is the environment of a user who has Rust and Python and an empty home.

    To save minutes of compiling, evcxr is on PATH, RUST_SRC_PATH is set, and the library is not
    optimised. The other tests' kernel has the library as users get it.
    """
    kernel = installed_kernel(jupyter_data)
    private = ("HANOI_", "JUPYTER_", "XDG_")
    return lambda home: {
        **{name: value for name, value in lab_env.items() if not name.startswith(private)},
        "HOME": str(home),
        "CARGO_HOME": os.environ.get("CARGO_HOME", str(Path.home() / ".cargo")),
        "CARGO_PROFILE_DEV_OPT_LEVEL": "0",
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
        "PATH": f"{os.environ['PATH']}:{kernel}",
        "RUST_SRC_PATH": str(next(kernel.parents[1].glob("rust/*/library"))),
    }


@pytest.fixture(scope="session")
def site(hanoi, lab_env, tmp_path_factory):
    """The folder that `hanoi site` writes."""
    folder = tmp_path_factory.mktemp("host") / "my course"
    hanoi("site", folder, env=lab_env)
    return folder


@pytest.fixture
def new_reader(site, new_page):
    """new_reader(**context_options) is a student at the site. No other host may be asked."""
    asked = []
    with Host(site) as host:

        def open_reader(**options):
            page = new_page(**{"viewport": CHROMEBOOK, "reduced_motion": "reduce"} | options)
            page.context.on("request", lambda request: asked.append(request.url))
            return Reader(page, host)

        yield open_reader
    assert [url for url in asked if not url.startswith((host.address, "blob:", "data:"))] == []


@pytest.fixture
def reader(new_reader):
    return new_reader()


@pytest.fixture
def teacher(hanoi, tmp_path):
    """Someone with a class to mark; see grading.py."""
    return Teacher(hanoi, tmp_path)
