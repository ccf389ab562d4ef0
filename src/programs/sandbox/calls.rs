//! The system calls that a sandboxed process may make. Any other fails as if it did not exist.
//!
//! There is none here that opens a socket, leaves the process group, inspects another process, or
//! changes a file in a way that Landlock does not see.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Open files, and those that Landlock lets it reach.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ioctl, SYS_flock,
    SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_fallocate, SYS_getdents64, SYS_umask,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat,
    SYS_renameat2, SYS_linkat,
    // A pair of sockets is a pipe, as long as nothing can be sent to an address.
    SYS_socketpair, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Memory.
    SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Its own processes and threads.
    SYS_clone, SYS_clone3, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_prctl,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_futex, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall,
    // Time, and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_setitimer, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2,
    // Facts.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getcpu, SYS_getrandom, SYS_uname,
    SYS_sysinfo,
];

/// Older forms of the same, which newer processors lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_link, SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_fork,
    SYS_vfork, SYS_arch_prctl, SYS_getpgrp, SYS_getrlimit, SYS_time, SYS_alarm, SYS_pause,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[];

const FOR_COMPILERS: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Each with the place of its flags among the arguments.
const OPENING: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// A rule that holds if all these comparisons of one argument do.
fn rule(place: u8, tests: &[(SeccompCmpOp, c_int)]) -> Result<SeccompRule, BackendError> {
    let condition = |(test, value): &(SeccompCmpOp, c_int)| {
        SeccompCondition::new(place, SeccompCmpArgLen::Dword, test.clone(), *value as u64)
    };
    SeccompRule::new(tests.iter().map(condition).collect::<Result<_, _>>()?)
}

/// `may_signal` is for a kernel that keeps signals within the sandbox.
pub(super) fn filter(is_compiler: bool, may_signal: bool) -> Result<BpfProgram, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    let mut always = [ALLOWED, OLDER].concat();
    always.extend(FOR_COMPILERS.iter().filter(|_| is_compiler));
    always.extend([SYS_kill, SYS_tgkill].iter().filter(|_| may_signal));
    let mut rules: BTreeMap<_, _> = always.into_iter().map(|call| (call, Vec::new())).collect();
    // Its own limits, and no other process's.
    rules.insert(SYS_prlimit64, vec![rule(0, &[(Eq, 0)])?]);
    // These two would have the kernel send signals for it.
    const F_SETOWN_EX: c_int = 15;
    let no_owner = rule(1, &[(Ne, F_SETOWN), (Ne, F_SETOWN_EX)])?;
    rules.insert(SYS_fcntl, vec![no_owner]);
    // Before Linux 6.2, Landlock let a file that is open only for reading be emptied.
    for &(call, place) in OPENING {
        let ways = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
        let ways = ways.map(|(mask, value)| rule(place, &[(MaskedEq(mask as u64), value)]));
        rules.insert(call, ways.into_iter().collect::<Result<_, _>>()?);
    }
    let absent = SeccompAction::Errno(ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, absent, SeccompAction::Allow, processor)?.try_into()
}
