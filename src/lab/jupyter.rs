//! JupyterLab, in a Python environment of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::cache::{Cache, CacheFolder};
use super::kernel::{self, Kernel};
use super::scratch::Scratch;
use super::setup::{Installer, Progress, ask, program, put_first};
use super::{conda, folders};
use crate::files::{self, io_error};
use crate::{Error, Result};

const REQUIREMENT: &str = "jupyterlab>=4.4,<5";
const PROOF: &str = include_str!("assets/prove.py");
/// Among other things, these turn off the commands that a student would give by typing a sentence
/// while no cell is open for typing.
const OVERRIDES: &str = include_str!("../../deploy/overrides.json");

/// Written last into the environment, and into a kernel's folder once it has run a cell.
const INSTALLED: &str = "hanoi-installed";
const PROVED: &str = "proved";

/// A Python that has Jupyter.
pub(crate) struct Jupyter {
    pub(super) python: PathBuf,
    /// The folder of our settings for JupyterLab.
    settings: PathBuf,
}

/// How to start the server.
pub(crate) struct Server<'a> {
    pub(crate) folder: &'a Path,
    /// The notebook to open, within the folder.
    pub(crate) first: &'a str,
    pub(crate) port: Option<u16>,
    pub(crate) browser: bool,
}

/// Sets up whatever is missing of the kernel and JupyterLab, and proves them once with a cell.
pub(crate) fn set_up(cache: &Cache, progress: &dyn Progress) -> Result<(Jupyter, Kernel)> {
    let found = Jupyter::find(cache);
    // Say that Python is missing now, and not after the kernel's long build.
    if found.is_none() && uv().is_none() {
        system_python()?;
    }
    let kernel = kernel::install(cache, progress)?;
    let jupyter =
        found.map_or_else(|| Jupyter::install(&Installer::begin(cache, progress)?), Ok)?;
    // An environment outlasts an upgrade, which may bring other settings.
    let overrides = jupyter.settings.join("overrides.json");
    if std::fs::read_to_string(&overrides).ok().as_deref() != Some(OVERRIDES) {
        files::write(&overrides, OVERRIDES.as_bytes())?;
    }
    if !kernel.folder.join(PROVED).exists() {
        progress.step("Trying the kernel with one cell");
        jupyter.prove(&kernel)?;
        files::write(&kernel.folder.join(PROVED), b"")?;
    }
    Ok((jupyter, kernel))
}

impl Jupyter {
    fn new(cache: &Cache, python: PathBuf) -> Self {
        let settings = (cache.path(CacheFolder::Jupyter)).join("share/jupyter/lab/settings");
        Self { python, settings }
    }

    /// The one that the conda package has brought.
    fn beside_us(cache: &Cache) -> Option<Self> {
        let scripts = if cfg!(windows) { "" } else { "bin" };
        let python = program(&conda::own_environment()?.join(scripts), "python");
        Some(Self::new(cache, python)).filter(|jupyter| jupyter.has("jupyterlab"))
    }

    fn within(cache: &Cache) -> Self {
        let scripts = if cfg!(windows) { "Scripts" } else { "bin" };
        let python = program(&cache.path(CacheFolder::Jupyter).join(scripts), "python");
        Self::new(cache, python)
    }

    pub(super) fn find(cache: &Cache) -> Option<Self> {
        Self::beside_us(cache).or_else(|| Self::installed(cache))
    }

    /// The environment that set-up made, unless it is unfinished or its Python has been replaced.
    fn installed(cache: &Cache) -> Option<Self> {
        let stamp =
            std::fs::read_to_string(cache.path(CacheFolder::Jupyter).join(INSTALLED)).ok()?;
        let jupyter = Self::within(cache);
        (stamp == REQUIREMENT && jupyter.has("jupyterlab")).then_some(jupyter)
    }

    /// Any Python on PATH that can start a kernel, such as a hub's.
    pub(super) fn on_path(cache: &Cache) -> Option<Self> {
        let mut all = pythons().map(|python| Self::new(cache, python));
        all.find(|jupyter| jupyter.has("jupyter_client"))
    }

    fn has(&self, module: &str) -> bool {
        let test = format!("import importlib.util as u; assert u.find_spec('{module}')");
        ask(self.python().args(["-c", &test])).is_some()
    }

    /// Isolated, so that a `random.py` in the student's folder cannot stand in for Python's own.
    fn python(&self) -> Command {
        let mut command = Command::new(&self.python);
        command.args(["-I", "-X", "utf8"]);
        command
    }

    fn install(setup: &Installer) -> Result<Self> {
        if let Some(jupyter) = Self::find(setup.cache) {
            return Ok(jupyter);
        }
        setup
            .progress
            .step("Installing JupyterLab (a minute or two)");
        let home = setup.cache.path(CacheFolder::Jupyter);
        let jupyter = Self::within(setup.cache);
        // uv is several times as fast, but does not read the settings of pip, such as a school's proxy.
        if uv().is_none_or(|uv| jupyter.install_with_uv(setup, &uv, &home).is_err()) {
            jupyter.install_with_pip(setup, &home)?;
        }
        files::write(&home.join(INSTALLED), REQUIREMENT.as_bytes())?;
        folders::remove(&setup.cache.path(CacheFolder::Downloads))?;
        Ok(jupyter)
    }

    fn install_with_uv(&self, setup: &Installer, uv: &Path, home: &Path) -> Result<()> {
        folders::remove(home)?;
        let [mut venv, mut pip] = [(); 2].map(|()| Command::new(uv));
        venv.args(["venv", "--no-project", "--python", ">=3.10"])
            .arg(home);
        pip.args(["pip", "install", REQUIREMENT, "--python"])
            .arg(&self.python);
        [venv, pip].into_iter().try_for_each(|mut command| {
            command.env("UV_CACHE_DIR", setup.cache.path(CacheFolder::Downloads));
            setup.run(command, "install JupyterLab with uv", PYTHON_HINT)
        })
    }

    fn install_with_pip(&self, setup: &Installer, home: &Path) -> Result<()> {
        // An environment cannot be moved into place, and a half-made one cannot be trusted. What
        // pip has downloaded is kept, so little is lost.
        folders::remove(home)?;
        let mut venv = Command::new(system_python()?);
        venv.args(["-I", "-m", "venv"]).arg(home);
        setup.run(venv, "make a Python environment", PYTHON_HINT)?;

        let mut pip = self.python();
        pip.args([
            "-m",
            "pip",
            "install",
            "--no-input",
            "--no-compile",
            REQUIREMENT,
        ]);
        pip.arg("--cache-dir")
            .arg(setup.cache.path(CacheFolder::Downloads));
        setup.run(
            pip,
            "install JupyterLab",
            "connect to the network and try again",
        )
    }

    /// Python, with `kernel` registered in `data` ahead of any other named `hanoi`.
    fn with_kernel(&self, kernel: &Kernel, data: &Path) -> Result<Command> {
        kernel.register(&data.join("kernels").join("hanoi"))?;
        let mut command = self.python();
        put_first(&mut command, "JUPYTER_PATH", &[data]);
        Ok(command)
    }

    /// Starts the kernel as JupyterLab will, and runs a cell.
    pub(super) fn prove(&self, kernel: &Kernel) -> Result<()> {
        let scratch = Scratch::new()?;
        let mut python = self.with_kernel(kernel, scratch.path())?;
        python
            .args(["-c", PROOF])
            .current_dir(scratch.path())
            .env("TMPDIR", scratch.place());
        let output = python
            .output()
            .map_err(|cause| io_error("start", &self.python, &cause))?;
        if output.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&output.stderr)
            .trim()
            .replace('\n', "\n    ");
        Err(
            Error::new(format!("the kernel cannot run a cell:\n    {said}")).with_hint(format!(
                "check that a C compiler is installed; if programs may not run from {}, set \
             HANOI_TMPDIR to another folder; or remove {} and set up again",
                scratch.place().display(),
                kernel.folder.display(),
            )),
        )
    }

    /// Runs JupyterLab on loopback, with its token, until the user stops it.
    pub(crate) fn serve(&self, kernel: &Kernel, server: &Server) -> Result<()> {
        let mut python = self.with_kernel(kernel, &kernel.folder.join("jupyter"))?;
        python
            .args(["-m", "jupyterlab", "--allow-root"])
            .current_dir(server.folder);
        python.args([
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.root_dir=.",
            "--ServerApp.log_level=WARN",
            "--LabApp.log_level=WARN",
            "--MappingKernelManager.default_kernel_name=hanoi",
            // A slow laptop must not be told that its kernel is dead.
            "--MappingKernelManager.kernel_info_timeout=300",
            // These two would wait for the network.
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]);
        python.arg(format!("--LabApp.default_url=/lab/tree/{}", server.first));
        python.arg(format!(
            "--LabApp.app_settings_dir={}",
            self.settings.display()
        ));
        // If the port is busy, Jupyter tries those after it.
        python.args(server.port.map(|port| format!("--port={port}")));
        python.args((!server.browser).then_some("--no-browser"));
        self.hand_over(python)
    }

    /// Becomes the server, so that Ctrl-C and signals reach it and it can save and stop its kernels.
    #[cfg(unix)]
    fn hand_over(&self, mut server: Command) -> Result<()> {
        let cause = std::os::unix::process::CommandExt::exec(&mut server);
        Err(io_error("start", &self.python, &cause))
    }

    #[cfg(not(unix))]
    fn hand_over(&self, mut server: Command) -> Result<()> {
        // Ctrl-C reaches us too, and the server must be left to ask whether to stop.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Default::default());
        let status = server
            .status()
            .map_err(|cause| io_error("start", &self.python, &cause))?;
        if status.success() {
            return Ok(());
        }
        Err(Error::new(format!("JupyterLab stopped: {status}")).with_hint("run `hanoi doctor`"))
    }
}

const PYTHON_HINT: &str = "install Python 3.10 or newer from https://www.python.org; \
    on Debian and Ubuntu, run `sudo apt install python3-venv`";

fn uv() -> Option<PathBuf> {
    which::which("uv").ok()
}

fn pythons() -> impl Iterator<Item = PathBuf> {
    let names = ["python3", "python", "py"].into_iter();
    names.flat_map(|name| which::which_all(name).into_iter().flatten())
}

/// A Python that can make an environment for JupyterLab.
pub(super) fn system_python() -> Result<PathBuf> {
    let test = "import ensurepip, sys, venv; assert sys.version_info >= (3, 10)";
    let fit = |python: &PathBuf| ask(Command::new(python).args(["-I", "-c", test])).is_some();
    pythons().find(fit).ok_or_else(|| {
        Error::new(
            "JupyterLab needs Python 3.10 or newer with its venv module, and none is on PATH",
        )
        .with_hint(PYTHON_HINT)
    })
}
