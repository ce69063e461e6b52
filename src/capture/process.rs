//! Runs the user's program so that signals reach it, and its end shows, as if clfuzz were not in between.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use anyhow::Result;
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, setrlimit};
use signal_hook::consts::{SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use crate::driver::is_ignored;

/// Runs `command` to its end. clfuzz passes signals on and survives them, because the launches so far are worth saving.
pub fn run(command: &mut Command) -> Result<ExitStatus> {
    // A signal that is ignored, as under `nohup`, stays ignored in the program only if it gets no handler here.
    let mut signals = SignalsInfo::<WithRawSiginfo>::new([SIGCHLD])?;
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM] {
        if !is_ignored(signal)? {
            signals.add_signal(signal)?;
        }
    }
    let mut child = command.spawn()?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        // The terminal sends its signals to the program too, and only those have a positive code.
        let sent = signals.wait().filter(|it| it.si_signo != SIGCHLD && it.si_code <= 0);
        sent.filter_map(|it| Signal::from_named_raw(it.si_signo))
            .for_each(|it| _ = kill_process(Pid::from_child(&child), it));
    }
}

/// Ends this process by the signal that has ended the program, or else returns the program's exit code.
pub fn end_like(status: ExitStatus) -> u8 {
    let Some(signal) = status.signal() else { return status.code().unwrap_or(2) as u8 };
    // A core file of clfuzz would replace the program's.
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    _ = signal_hook::low_level::emulate_default_handler(signal);
    128 + signal as u8
}
