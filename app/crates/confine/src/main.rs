//! `impish-confine FOLDER READABLE… -- PROGRAM ARGUMENT…` becomes the program, which can then write only in the folder.
//!
//! Landlock limits the files. Seccomp does the rest, since Landlock covers sockets and signals only on newer kernels,
//! and never a file's mode or times. Neither needs any privilege, and neither can be undone.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules};
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The network and the display; other processes; and what the kernel would keep after the program had ended.
const FORBIDDEN: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
    libc::SYS_tkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_open,
    libc::SYS_setpriority,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_memfd_create,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_truncate,
];

/// The C library then uses `clone`, whose flags a filter can read.
const MISSING: &[i64] = &[libc::SYS_clone3];

/// Calls that are newer than the libc crate's lists. Their numbers are the same on every processor.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;

/// They change a file's mode, owner or times. They do nothing and succeed, so that copying a file still works.
const IGNORED: &[i64] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
];

fn limit_files(folder: &OsString, readable: &[OsString]) -> Result<()> {
    // An older kernel enforces as much of this as it knows.
    let version = ABI::V5;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(version))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(version)))?
        .add_rules(path_beneath_rules([folder, &"/dev/null".into()], AccessFs::from_all(version)))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("this Linux has no Landlock, which came with version 5.13, or it is turned off".into());
    }
    Ok(())
}

/// Has each call give an error number in place of running: always, or else where one of its rules holds.
fn answer(calls: BTreeMap<i64, Vec<SeccompRule>>, error: i32) -> Result<()> {
    let (refusal, processor) = (SeccompAction::Errno(error.try_into()?), std::env::consts::ARCH.try_into()?);
    let filter: BpfProgram = SeccompFilter::new(calls, SeccompAction::Allow, refusal, processor)?.try_into()?;
    Ok(seccompiler::apply_filter(&filter)?)
}

fn limit_calls() -> Result<()> {
    let always = |calls: &[i64]| BTreeMap::from_iter(calls.iter().map(|&call| (call, Vec::new())));
    let if_first_argument = |test, value| -> Result<Vec<SeccompRule>> {
        Ok(vec![SeccompRule::new(vec![SeccompCondition::new(0, SeccompCmpArgLen::Dword, test, value)?])?])
    };
    let mut forbidden = always(FORBIDDEN);
    forbidden.insert(libc::SYS_clone, if_first_argument(SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64), 0)?);
    forbidden.insert(libc::SYS_prlimit64, if_first_argument(SeccompCmpOp::Ne, 0)?);
    for signal in [libc::SYS_kill, libc::SYS_tgkill] {
        forbidden.insert(signal, if_first_argument(SeccompCmpOp::Ne, std::process::id().into())?);
    }
    answer(forbidden, libc::EPERM)?;
    answer(always(MISSING), libc::ENOSYS)?;
    answer(always(IGNORED), 0)
}

fn confine_and_run(arguments: &[OsString]) -> Result<Infallible> {
    let (paths, command) = arguments.split_at(arguments.iter().position(|it| it == "--").unwrap_or(0));
    let ([folder, readable @ ..], [_, program, arguments @ ..]) = (paths, command) else {
        return Err("run this through ./lab check".into());
    };
    limit_files(folder, readable)?;
    // In a container the teacher is often root, who could otherwise lift the limits on memory and time.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    limit_calls()?;
    Err(Command::new(program).args(arguments).exec().into())
}

fn main() -> ExitCode {
    let Err(error) = confine_and_run(&Vec::from_iter(std::env::args_os().skip(1)));
    eprintln!("{error}");
    ExitCode::FAILURE
}
