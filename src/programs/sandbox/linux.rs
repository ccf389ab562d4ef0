//! Confining a process as it starts.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use process_wrap::std::{CommandWrap, CommandWrapper};
use rustix::process::{Signal, set_parent_process_death_signal};
use seccompiler::BpfProgram;

use super::{Access, calls};
use crate::{Error, Result};

/// The newest rules that we use. An older kernel gets those that it has; `calls` covers the rest.
const RULES: ABI = ABI::V5;
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_FILES: [&str; 9] = [
    "/usr/share",
    "/nix/store",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/etc/ssl/openssl.cnf",
];
/// How the names in `/etc` that compilers and interpreters need begin.
const SETTINGS: [&str; 5] = ["crypto-policies", "java", "ld.so", "localtime", "python"];

/// Says why there is no sandbox here, if there is none.
pub(crate) fn check() -> Result<()> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = strict.handle_access(AccessFs::from_all(ABI::V1));
    ruleset
        .and_then(Ruleset::create)
        .map(drop)
        .map_err(|_| Error::new("the sandbox needs Linux 5.13 or newer, with Landlock switched on"))
}

/// Whether the kernel can keep a process's signals within its sandbox, as it can from Linux 6.12.
fn can_scope_signals() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.scope(Scope::Signal).is_ok()
}

fn readable(access: &Access) -> Vec<PathBuf> {
    let mut access = access.clone();
    (SYSTEM_PREFIXES.iter()).for_each(|prefix| access.add_software(Path::new(prefix)));
    let mut paths = access.readable;
    paths.extend(SYSTEM_FILES.map(PathBuf::from));
    for entry in fs::read_dir("/etc").into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        paths.extend((SETTINGS.iter().any(|start| name.starts_with(start))).then(|| entry.path()));
    }
    paths
}

fn ruleset(access: &Access) -> Result<RulesetCreated, RulesetError> {
    let (read, all) = (AccessFs::from_read(RULES), AccessFs::from_all(RULES));
    let writable = [&access.folder, Path::new("/dev/null")];
    (Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal)?)
    .create()?
    .add_rules(path_beneath_rules(readable(access), read))?
    .add_rules(path_beneath_rules(writable, all))
}

/// Call this after any other wrapper, since a confined process cannot start a session.
pub(crate) fn confine(command: &mut CommandWrap, access: &Access) -> io::Result<()> {
    clear_environment(command.command_mut(), &access.folder);
    let ruleset = ruleset(access).map_err(io::Error::other)?;
    let filter = calls::filter(access.is_compiler, can_scope_signals());
    command.wrap(Confinement(Some((
        ruleset,
        filter.map_err(io::Error::other)?,
    ))));
    Ok(())
}

/// The teacher's variables may hold passwords.
fn clear_environment(command: &mut Command, folder: &Path) {
    let own = command.get_envs();
    let own = own.filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())));
    let own: Vec<_> = own.collect();
    (command.env_clear())
        .envs(env::var_os("PATH").map(|path| ("PATH", path)))
        .envs([("HOME", folder), ("TMPDIR", folder)])
        .env("LANG", "C.UTF-8")
        .envs(own);
}

#[derive(Debug)]
struct Confinement(Option<(RulesetCreated, BpfProgram)>);

impl CommandWrapper for Confinement {
    fn pre_spawn(&mut self, command: &mut Command, _: &CommandWrap) -> io::Result<()> {
        let mut rules = self.0.take();
        let enter = move || {
            let refused = || io::Error::from(io::ErrorKind::PermissionDenied);
            let (ruleset, filter) = rules.take().ok_or_else(refused)?;
            set_parent_process_death_signal(Some(Signal::KILL))?;
            let status = ruleset.restrict_self().map_err(|_| refused())?;
            if status.ruleset == RulesetStatus::NotEnforced {
                return Err(refused());
            }
            let applied = seccompiler::apply_filter(&filter).map_err(|_| refused());
            std::mem::forget(filter);
            applied
        };
        // SAFETY: between fork and exec this only makes system calls, on data that was built
        // beforehand. It takes no lock, and neither allocates nor frees.
        unsafe { command.pre_exec(enter) };
        Ok(())
    }
}
