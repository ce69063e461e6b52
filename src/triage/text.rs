//! Reduces a kernel that has no IR. C-Vise proposes candidates, and the checks for undefined behaviour take the place of
//! the reference interpreter.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::Triage;
use super::predicate::SameBug;
use super::trim::host_candidates;
use crate::case::{Case, Code, Found, Level, Outcome, Verdict};
use crate::check::{CaseVariability, Device, Fault, Halted, Sanitized, judge, self_contained, unit};
use crate::emit;
use crate::tools::{Cvise, Warnings};

/// The hidden subcommand that C-Vise runs for each candidate. A socket's path follows it.
pub const TEST_COMMAND: &str = "interesting";
const YES: &str = "yes";
const TIME_LIMIT: Duration = Duration::from_secs(1800);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

/// Whether the brackets are certainly unbalanced. Comments, literals and directives may contain any brackets, so the
/// answer is false for a source that has any of those.
fn is_unbalanced(source: &[u8]) -> bool {
    let count = |wanted: u8| source.iter().filter(|&&byte| byte == wanted).count();
    let has_comment = source.windows(2).any(|pair| pair == b"//" || pair == b"/*");
    let is_plain = !has_comment && !source.iter().any(|byte| b"\"'#".contains(byte));
    is_plain && [b"()", b"[]", b"{}"].iter().any(|&&[open, close]| count(open) != count(close))
}

/// The ways in which results may legally differ from Oclgrind's. Sub-groups are left out, because Oclgrind's check
/// accepts a kernel only if its result does not depend on the sub-group size.
fn variabilities(case: &Case) -> CaseVariability {
    CaseVariability::of(case).without_sub_groups()
}

/// Asks the triage process that listens at `socket` whether the `kernel.cl` in the current folder shows the bug.
pub fn is_interesting(socket: &Path) -> Result<bool> {
    let mut stream = UnixStream::connect(socket)?;
    stream.write_all(&std::fs::read("kernel.cl")?)?;
    stream.shutdown(Shutdown::Write)?;
    Ok(std::io::read_to_string(stream)? == YES)
}

/// Saves the best case of an unfinished reduction.
type Save<'a> = &'a (dyn Fn(&Case) -> Result<PathBuf> + Sync);

/// The state of a running reduction.
struct TextReduction<'a> {
    same_bug: SameBug<'a>,
    /// The warnings of the original source, which are the only warnings that a candidate may have.
    warnings: Warnings,
    /// Whether the original source passes clang's pedantic checks, in which case candidates must pass them too.
    pedantic: bool,
    /// Whether the original kernel passes all checks for undefined behaviour, in which case candidates must pass them too.
    must_be_defined: bool,
    save: Save<'a>,
    /// The time limit for Oclgrind, because many candidates loop for ever.
    oclgrind_timeout: Duration,
    best: Mutex<Case>,
    start: Instant,
    last_shown: Mutex<Instant>,
}

impl TextReduction<'_> {
    /// Returns `candidate`, with Oclgrind's outputs at O0 as its expected values, if it passes all checks and shows the
    /// bug.
    fn accepted(&self, candidate: &Case) -> Result<Option<Case>> {
        if !Warnings::of(&unit(candidate, Level::O2), self.pedantic).are_within(&self.warnings) {
            return Ok(None);
        }
        let (testbed, limit) = (self.same_bug.testbed, self.oclgrind_timeout);
        let Sanitized::Clean(Outcome::Ran(outputs)) = testbed.sanitize(candidate, limit)? else { return Ok(None) };
        let candidate = variabilities(candidate).allowance(&candidate.expecting(&outputs)).decidable;
        // Oclgrind's own checks protect the device. The others come last, because few candidates get so far.
        let is_accepted = self.same_bug.first_failing(std::slice::from_ref(&candidate), 1)?.is_some()
            && (!self.must_be_defined || matches!(testbed.check_definedness(&candidate, limit)?, Sanitized::Clean(_)));
        Ok(is_accepted.then_some(candidate))
    }

    /// Now and then, says how far the reduction has come, and saves its best case in case the process is killed.
    fn show_progress(&self) -> Result<()> {
        let mut last_shown = self.last_shown.lock();
        if last_shown.elapsed() >= PROGRESS_INTERVAL {
            let best = self.best.lock();
            let (code, data, seconds) = (emit::code(&best).len(), best.buffer_bytes(), self.start.elapsed().as_secs());
            eprintln!(
                "reducing: {code} bytes of source and {data} bytes of data after {seconds} s; Ctrl-C keeps this case"
            );
            (self.save)(&best)?;
            *last_shown = Instant::now();
        }
        Ok(())
    }

    fn should_stop(&self) -> bool {
        Halted::check().is_err() || self.start.elapsed() > TIME_LIMIT
    }

    /// Shrinks the NDRange, the data and the parameters. Returns whether anything became smaller.
    fn trim_host(&self) -> Result<bool> {
        let (mut position, mut has_shrunk) = (0, false);
        'reduction: loop {
            let best = self.best.lock().clone();
            for candidate in host_candidates(&best).skip(position).take_while(|_| !self.should_stop()) {
                self.show_progress()?;
                if let Some(smaller) = candidate().map(|it| self.accepted(&it)).transpose()?.flatten() {
                    (*self.best.lock(), has_shrunk) = (smaller, true);
                    continue 'reduction;
                }
                position += 1;
            }
            return Ok(has_shrunk);
        }
    }

    fn trim_source(&self, cvise: &Cvise, jobs: usize) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let socket = scratch.path().join("socket");
        let listener = UnixListener::bind(&socket).context("cannot listen for C-Vise's candidates")?;
        let [program, address] = [&std::env::current_exe()?, &socket].map(|path| path.display().to_string());
        let (first, is_finished) = (self.best.lock().clone(), AtomicBool::new(false));
        // Most candidates cannot compile or have been rejected before, and detecting that here saves a run of clang.
        let rejected = Mutex::new(HashSet::new());
        let test_source = |source: Vec<u8>| {
            let hash = blake3::hash(&source);
            if is_unbalanced(&source) || rejected.lock().contains(&hash) {
                return Ok(None);
            }
            let accepted = self.accepted(&Case { code: Code::Text(source), ..first.clone() })?;
            rejected.lock().extend(accepted.is_none().then_some(hash));
            anyhow::Ok(accepted)
        };
        // Candidates are tested in this process, whose workers are already running. C-Vise closes the connection of a
        // candidate that it no longer needs.
        let answer = |stream: &mut UnixStream| -> Result<()> {
            let mut source = Vec::new();
            stream.read_to_end(&mut source)?;
            if let Some(candidate) = test_source(source)? {
                let mut best = self.best.lock();
                if emit::code(&candidate).len() < emit::code(&best).len() {
                    *best = candidate;
                }
                stream.write_all(YES.as_bytes())?;
            }
            self.show_progress()
        };
        let serve = || {
            let streams = listener.incoming().flatten().take_while(|_| !is_finished.load(Ordering::Relaxed));
            streams.for_each(|mut stream| _ = answer(&mut stream));
        };
        let source = std::thread::scope(|scope| {
            (0..jobs).for_each(|_| _ = scope.spawn(serve));
            let source = cvise
                .reduce(&emit::code(&first), &[program, TEST_COMMAND.into(), address], jobs, &|| self.should_stop());
            is_finished.store(true, Ordering::Relaxed);
            (0..jobs).for_each(|_| _ = UnixStream::connect(&socket));
            source
        })?;
        let lines = source.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty());
        if let Some(tidy) = test_source(lines.flat_map(|line| [line, b"\n"].concat()).collect())? {
            *self.best.lock() = tidy;
        }
        Ok(())
    }
}

impl Triage<'_> {
    /// Reduces `best` in place, and keeps the smallest case so far if interrupted. If the case cannot be reduced,
    /// returns the reason.
    pub(super) fn reduce_text(
        &self,
        best: &mut Case,
        device: &Device,
        found: &Found,
        save: Save,
    ) -> Result<Option<String>> {
        let Some(cvise) = Cvise::installed() else { return Ok(Some(Cvise::MISSING.into())) };
        let check_start = Instant::now();
        match self.testbed.sanitize(best, self.testbed.checking_limit())? {
            Sanitized::Clean(outcome) if judge(best, &outcome) == Verdict::Agree => {}
            Sanitized::Unchecked(obstacle) => return Ok(Some(obstacle.reason)),
            _ => return Ok(Some("Oclgrind, which must check each smaller kernel, does not pass this one".into())),
        }
        let (oclgrind_timeout, same_bug) = (check_start.elapsed() * 3, SameBug::new(self.testbed, device, best, found));
        let check = |case: &Case| self.testbed.check_definedness(case, self.testbed.checking_limit());
        // Any other failure has been proven to be the driver's, so its kernel is defined.
        let must_be_defined = !found.precedes_launch() || matches!(check(best)?, Sanitized::Clean(_));
        let mut first = best.clone();
        if let Some(single_file) = self_contained(best)
            && same_bug.reproduces_in_fresh_worker(&single_file)?
        {
            first = single_file;
        }
        let [warnings, strict] = [false, true].map(|pedantic| Warnings::of(&unit(&first, Level::O2), pedantic));
        let (start, pedantic) = (Instant::now(), strict.first_error.is_none());
        let reduction = TextReduction {
            same_bug,
            warnings,
            pedantic,
            must_be_defined,
            save,
            oclgrind_timeout,
            best: first.into(),
            start,
            last_shown: start.into(),
        };
        let work = || {
            reduction.trim_host()?;
            reduction.trim_source(&cvise, self.jobs)?;
            if reduction.trim_host()? {
                reduction.trim_source(&cvise, self.jobs)?;
            }
            anyhow::Ok(Halted::check()?)
        };
        let (result, original) = (work(), std::mem::replace(best, reduction.best.lock().clone()));
        result?;
        if reduction.same_bug.reproduces_in_fresh_worker(best)?
            && let Fault::Driver { .. } = self.testbed.whose_fault(best, (device, found), || check(best))?
        {
            return Ok(None);
        }
        *best = original;
        Ok(Some("the kernel that C-Vise produced does not prove the driver wrong".into()))
    }
}
