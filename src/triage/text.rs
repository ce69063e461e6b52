//! Reducing a kernel that has no IR: C-Vise proposes, and Oclgrind and clang's warnings stand in for the reference.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use itertools::Itertools;
use parking_lot::Mutex;

use super::Triage;
use super::predicate::SameBug;
use super::trim::smaller_hosts;
use crate::case::{Case, Code, Found, Headers, Level, Outcome, Route, Verdict};
use crate::check::{Device, Halted, Leeways, Sanitized, Testbed, judge, unit};
use crate::emit;
use crate::tools::{Cvise, Warnings, preprocessed, without_unused_functions};

/// The hidden subcommand that C-Vise runs for each candidate. A socket's path follows it.
pub const TEST_COMMAND: &str = "interesting";
const YES: &str = "yes";
const TIME_LIMIT: Duration = Duration::from_secs(1800);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

/// `case` as one file, with only the functions that its launches reach.
fn alone(case: &Case) -> Option<Case> {
    let code = String::from_utf8(preprocessed(&unit(case, Level::O2))?).ok()?;
    let launches = case.resolve().ok()?.into_iter().flatten().collect_vec();
    let code = without_unused_functions(&code, &launches.iter().map(|launch| launch.kernel.as_str()).collect_vec());
    let options = shlex::split(&case.options)?.into_iter().filter(|word| word.starts_with("-cl-")).join(" ");
    Some(Case { code: Code::Text(code.into()), headers: Headers::default(), options, ..case.clone() })
}

/// Whether some bracket surely has no partner. Comments, literals and directives may hold any, so they prevent a "yes".
fn is_unbalanced(source: &[u8]) -> bool {
    let count = |wanted: u8| source.iter().filter(|&&byte| byte == wanted).count();
    let has_comment = source.windows(2).any(|pair| pair == b"//" || pair == b"/*");
    let is_plain = !has_comment && !source.iter().any(|byte| b"\"'#".contains(byte));
    is_plain && [b"()", b"[]", b"{}"].iter().any(|&&[open, close]| count(open) != count(close))
}

/// Oclgrind passes a kernel with sub-groups only if its result does not depend on their size.
fn leeways(case: &Case) -> Leeways {
    Leeways::of(case).without_sub_groups()
}

/// What clang or Oclgrind finds wrong with the kernel itself.
pub fn fault_of_kernel(testbed: &Testbed, case: &Case) -> Result<Option<String>> {
    if let Sanitized::Faulty(report) = testbed.sanitize(case)? {
        return Ok(Some(format!("Oclgrind says:\n{report}")));
    }
    Ok(certain_warning(case))
}

/// A warning of undefined behaviour in the code that is launched.
pub fn certain_warning(case: &Case) -> Option<String> {
    let [whole, launched] = [case, &alone(case)?].map(|case| Warnings::of(&unit(case, Level::O2), false));
    // Only the whole source has the lines that its author knows.
    launched.certain().map(|warning| format!("clang says:\n{}", whole.certain().unwrap_or(warning)))
}

/// Asks the triage that listens at `socket` whether the `kernel.cl` in the current folder shows its bug.
pub fn is_interesting(socket: &Path) -> Result<bool> {
    let mut stream = UnixStream::connect(socket)?;
    stream.write_all(&std::fs::read("kernel.cl")?)?;
    stream.shutdown(Shutdown::Write)?;
    Ok(std::io::read_to_string(stream)? == YES)
}

/// A reduction under way.
struct Shrinking<'a> {
    same_bug: SameBug<'a>,
    /// A candidate may have those that the first source has.
    warnings: Warnings,
    /// A kernel that any compiler takes must stay one.
    pedantic: bool,
    /// Many candidates loop for ever.
    limit: Duration,
    best: Mutex<Case>,
    start: Instant,
    last_shown: Mutex<Instant>,
}

impl Shrinking<'_> {
    /// `candidate`, expecting what Oclgrind computes at O0, if nothing is suspicious about it and it shows the bug.
    fn admitted(&self, candidate: &Case) -> Result<Option<Case>> {
        if !Warnings::of(&unit(candidate, Level::O2), self.pedantic).are_within(&self.warnings) {
            return Ok(None);
        }
        let Sanitized::Clean(Outcome::Ran(outputs)) = self.same_bug.testbed.sanitize_within(candidate, self.limit)?
        else {
            return Ok(None);
        };
        let candidate = leeways(candidate).allowance(&candidate.expecting(&outputs)).decidable;
        Ok(self.same_bug.first_of(std::slice::from_ref(&candidate), 1)?.map(|_| candidate))
    }

    fn show_progress(&self) {
        let mut last_shown = self.last_shown.lock();
        if last_shown.elapsed() >= PROGRESS_INTERVAL {
            let best = self.best.lock();
            let (code, data, seconds) = (emit::code(&best).len(), best.buffer_bytes(), self.start.elapsed().as_secs());
            eprintln!("reducing: {code} bytes of source and {data} of data after {seconds} s; Ctrl-C keeps this");
            *last_shown = Instant::now();
        }
    }

    fn is_over(&self) -> bool {
        Halted::check().is_err() || self.start.elapsed() > TIME_LIMIT
    }

    /// Shrinks the range, the data and the parameters. Says whether that gained anything.
    fn trim_host(&self) -> Result<bool> {
        let (mut place, mut has_gained) = (0, false);
        'shrinking: loop {
            let best = self.best.lock().clone();
            for candidate in smaller_hosts(&best).skip(place).take_while(|_| !self.is_over()) {
                self.show_progress();
                if let Some(smaller) = candidate().map(|it| self.admitted(&it)).transpose()?.flatten() {
                    (*self.best.lock(), has_gained) = (smaller, true);
                    continue 'shrinking;
                }
                place += 1;
            }
            return Ok(has_gained);
        }
    }

    fn trim_source(&self, cvise: &Cvise, jobs: usize) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let socket = scratch.path().join("socket");
        let listener = UnixListener::bind(&socket).context("cannot listen for C-Vise's candidates")?;
        let [program, address] = [&std::env::current_exe()?, &socket].map(|path| path.display().to_string());
        let (first, over) = (self.best.lock().clone(), AtomicBool::new(false));
        // Most candidates cannot compile or have been refused before, and telling so here saves a run of clang.
        let refused = Mutex::new(HashSet::new());
        let with = |source: Vec<u8>| {
            let hash = blake3::hash(&source);
            if is_unbalanced(&source) || refused.lock().contains(&hash) {
                return Ok(None);
            }
            let admitted = self.admitted(&Case { code: Code::Text(source), ..first.clone() })?;
            refused.lock().extend(admitted.is_none().then_some(hash));
            anyhow::Ok(admitted)
        };
        // Candidates come here, where the workers are warm. C-Vise hangs up on those that it no longer needs.
        let answer = |stream: &mut UnixStream| -> Result<()> {
            let mut source = Vec::new();
            stream.read_to_end(&mut source)?;
            if let Some(candidate) = with(source)? {
                let mut best = self.best.lock();
                if emit::code(&candidate).len() < emit::code(&best).len() {
                    *best = candidate;
                }
                stream.write_all(YES.as_bytes())?;
            }
            self.show_progress();
            Ok(())
        };
        let serve = || {
            let streams = listener.incoming().flatten().take_while(|_| !over.load(Ordering::Relaxed));
            streams.for_each(|mut stream| _ = answer(&mut stream));
        };
        let source = std::thread::scope(|scope| {
            (0..jobs).for_each(|_| _ = scope.spawn(serve));
            let source =
                cvise.reduce(&emit::code(&first), &[program, TEST_COMMAND.into(), address], jobs, &|| self.is_over());
            over.store(true, Ordering::Relaxed);
            (0..jobs).for_each(|_| _ = UnixStream::connect(&socket));
            source
        })?;
        let lines = source.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty());
        if let Some(tidy) = with(lines.flat_map(|line| [line, b"\n"].concat()).collect())? {
            *self.best.lock() = tidy;
        }
        Ok(())
    }
}

impl Triage<'_> {
    /// Leaves the best so far in `best`, even if it is interrupted. Gives why the case cannot be reduced, if it cannot.
    pub(super) fn reduce_text(&self, best: &mut Case, device: &Device, found: &Found) -> Result<Option<String>> {
        let Some(cvise) = Cvise::installed() else { return Ok(Some(Cvise::MISSING.into())) };
        if best.route == Route::Module {
            return Ok(Some("it has no source".into()));
        }
        // A smaller source is compared with Oclgrind, which rounds in its own way.
        let exceeds_rounding = |case: &Case| {
            anyhow::Ok(
                found.verdict != Verdict::WrongCode
                    || self.testbed.exceeds_rounding(device, case, &leeways(case), found.levels[0])?,
            )
        };
        if !exceeds_rounding(best)? {
            return Ok(Some(
                "a smaller kernel could differ as much by rounding, or by what the specification leaves to the device"
                    .into(),
            ));
        }
        let checking = Instant::now();
        match self.testbed.sanitize(best)? {
            Sanitized::Clean(outcome) if judge(best, &outcome) == Verdict::Agree => {}
            Sanitized::Unchecked(why) => return Ok(Some(format!("{why}; {}", Cvise::MISSING))),
            _ => {
                return Ok(Some(
                    "Oclgrind, which would vouch for each candidate, does not compute the expected values".into(),
                ));
            }
        }
        let (limit, same_bug) = (checking.elapsed() * 3, SameBug::new(self.testbed, device, best, found));
        let mut first = best.clone();
        if let Some(alone) = alone(best)
            && same_bug.holds_afresh(&alone)?
        {
            first = alone;
        }
        let [warnings, strict] = [false, true].map(|pedantic| Warnings::of(&unit(&first, Level::O2), pedantic));
        let (start, pedantic) = (Instant::now(), !strict.is_invalid);
        let shrinking =
            Shrinking { same_bug, warnings, pedantic, limit, best: first.into(), start, last_shown: start.into() };
        let work = || {
            shrinking.trim_host()?;
            shrinking.trim_source(&cvise, self.jobs)?;
            if shrinking.trim_host()? {
                shrinking.trim_source(&cvise, self.jobs)?;
            }
            anyhow::Ok(Halted::check()?)
        };
        let (result, original) = (work(), std::mem::replace(best, shrinking.best.lock().clone()));
        result?;
        if shrinking.same_bug.holds_afresh(best)? && exceeds_rounding(best)? {
            return Ok(None);
        }
        *best = original;
        Ok(Some("what C-Vise left does not fail again".into()))
    }
}
