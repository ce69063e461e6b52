//! Reducing a kernel that has no IR: C-Vise proposes, and Oclgrind and clang's warnings stand in for the reference.

use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Triage;
use super::predicate::SameBug;
use crate::case::{Case, Code, Found, Headers, Level, Outcome, Verdict};
use crate::check::{Device, Halted, Lab, Sanitized, judge, unit, with_room_for_rounding};
use crate::emit;
use crate::tools::{Cvise, preprocessed, suspicious_warning};

/// The hidden subcommand that C-Vise runs for each candidate. A socket's path follows it.
pub const TEST_COMMAND: &str = "interesting";
const YES: &str = "yes";

/// What Oclgrind finds wrong with the kernel itself.
pub fn blame(lab: &Lab, case: &Case) -> Result<Option<String>> {
    Ok(if let Sanitized::Faulty(report) = lab.sanitize(case)? { Some(report) } else { None })
}

/// What a smaller source is held to, going by the first.
struct Guards {
    /// A kernel that any compiler takes must stay one.
    pedantic: bool,
    /// Many candidates loop for ever.
    limit: Duration,
}

impl Guards {
    /// `case` with `source`, expecting what Oclgrind computes at O0, if nothing is suspicious about it.
    fn admit(&self, lab: &Lab, case: &Case, source: Vec<u8>) -> Result<Option<Case>> {
        let candidate = Case { code: Code::Text(source), ..case.clone() };
        if suspicious_warning(&unit(&candidate, Level::O2), self.pedantic).is_some() {
            return Ok(None);
        }
        let Sanitized::Clean(Outcome::Ran(outputs)) = lab.sanitize_within(&candidate, self.limit)? else {
            return Ok(None);
        };
        Ok(Some(with_room_for_rounding(&candidate.expecting(&outputs))))
    }
}

/// Asks the triage that listens at `socket` whether the `kernel.cl` in the current folder shows its bug.
pub fn is_interesting(socket: &Path) -> Result<bool> {
    let mut stream = UnixStream::connect(socket)?;
    stream.write_all(&std::fs::read("kernel.cl")?)?;
    stream.shutdown(Shutdown::Write)?;
    Ok(std::io::read_to_string(stream)? == YES)
}

impl Triage<'_> {
    pub(super) fn reduce_text(
        &self,
        best: &mut Case,
        device: &Device,
        found: &Found,
        remarks: &mut Vec<String>,
    ) -> Result<()> {
        let mut unreduced = |why: &str| {
            eprintln!("not reducing: {why}");
            remarks.push(format!("It is not reduced: {why}."));
            Ok(())
        };
        let Some(cvise) = Cvise::installed() else { return unreduced(Cvise::MISSING) };
        if let Some(warning) = suspicious_warning(&unit(best, Level::O2), false) {
            return unreduced(&format!("clang warns of `{warning}`"));
        }
        // A smaller source is compared with Oclgrind, which rounds in its own way.
        if found.verdict == Verdict::WrongCode && !self.lab.exceeds_rounding(device, best, found.levels[0])? {
            return unreduced("a smaller kernel could differ as much by rounding alone");
        }
        let mut whole = best.clone();
        if let Some(code) = preprocessed(&unit(best, Level::O2)).filter(|_| !best.headers.files.is_empty()) {
            let expanded = Case { code: Code::Text(code), headers: Headers::default(), ..best.clone() };
            if SameBug::new(self.lab, device, best, found).holds_afresh(&expanded)? {
                whole = expanded;
            }
        }
        let (pedantic, checking) = (suspicious_warning(&unit(&whole, Level::O2), true).is_none(), Instant::now());
        match self.lab.sanitize(best)? {
            Sanitized::Clean(outcome) if judge(best, &outcome) == Verdict::Agree => {}
            Sanitized::Unchecked(why) => return unreduced(&format!("{why}; {}", Cvise::MISSING)),
            _ => {
                return unreduced(
                    "Oclgrind, which would vouch for each candidate, does not compute the expected values",
                );
            }
        }
        let guards = Guards { pedantic, limit: checking.elapsed() * 3 };
        let scratch = tempfile::tempdir()?;
        let socket = scratch.path().join("socket");
        let listener = UnixListener::bind(&socket).context("cannot listen for C-Vise's candidates")?;
        let [program, address] = [&std::env::current_exe()?, &socket].map(|path| path.display().to_string());
        let (start, same_bug, over) =
            (Instant::now(), SameBug::new(self.lab, device, best, found), AtomicBool::new(false));
        // Candidates come here, where the workers are warm. C-Vise hangs up on those that it no longer needs.
        let answer = |stream: &mut UnixStream| -> Result<()> {
            let mut source = Vec::new();
            stream.read_to_end(&mut source)?;
            if let Some(candidate) = guards.admit(self.lab, &whole, source)?
                && same_bug.first_of(&[candidate], 1)?.is_some()
            {
                stream.write_all(YES.as_bytes())?;
            }
            Ok(())
        };
        let serve = || {
            let streams = listener.incoming().flatten().take_while(|_| !over.load(Ordering::Relaxed));
            streams.for_each(|mut stream| _ = answer(&mut stream));
        };
        let source = std::thread::scope(|scope| {
            (0..self.jobs).for_each(|_| _ = scope.spawn(serve));
            let stop = || Halted::check().is_err() || start.elapsed() > super::reduction::REDUCTION_LIMIT * 3;
            let source = cvise.reduce(&emit::code(&whole), &[program, TEST_COMMAND.into(), address], self.jobs, &stop);
            over.store(true, Ordering::Relaxed);
            (0..self.jobs).for_each(|_| _ = UnixStream::connect(&socket));
            source
        })?;
        let lines = source.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty());
        let tidy = lines.flat_map(|line| [line, b"\n"].concat()).collect();
        let guards = Guards { limit: self.lab.settings.startup_timeout(), ..guards };
        match guards.admit(self.lab, &whole, tidy)? {
            Some(reduced)
                if same_bug.holds_afresh(&reduced)?
                    && self.lab.exceeds_rounding(device, &reduced, found.levels[0])? =>
            {
                *best = reduced
            }
            _ => return unreduced("what C-Vise left does not fail again"),
        }
        Ok(())
    }
}
