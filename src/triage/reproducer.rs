//! The last check before a driver is blamed: the finding's own `repro.c` must fail too.
//!
//! A worker and `repro.c` make the same calls through different code, so a bug in either shows as a disagreement.

use std::path::Path;

use anyhow::Result;

use super::Triage;
use crate::case::{Case, Found, Verdict, without_private_folders, write_folder};
use crate::check::{Device, HANG_TIMEOUT_FACTOR};
use crate::driver::Reproduction;
use crate::emit;
use crate::export::{LAST_LINE_IF_WRONG, ReportNotes};
use crate::findings::{Finding, List, fingerprint};
use crate::ledger::Reason;
use crate::tools::{Failure, build_reproducer, missing_c_toolchain};

/// How often `repro.c` may pass before it disagrees with the worker. A bug that reads stray memory can fail in every
/// worker and yet pass in many fresh processes, whose memory is still zero.
const TRIES: usize = 12;

/// The result of building and running a `repro.c`. Each string completes a sentence of the report or of an error
/// message.
enum ReproducerResult {
    Fails(String),
    NotRun(String),
    Disagrees(String),
}

impl ReproducerResult {
    /// Tells the reader of the report that `repro.c` does not fail every time.
    fn after_passes(self, passes: usize) -> ReproducerResult {
        match self {
            ReproducerResult::Fails(how) if passes > 0 => {
                ReproducerResult::Fails(format!("{how} only in run number {}", passes + 1))
            }
            result => result,
        }
    }
}

fn compare(verdict: Verdict, reproduction: Reproduction) -> ReproducerResult {
    match reproduction {
        Reproduction::NotRun(why) => ReproducerResult::NotRun(without_private_folders(&why)),
        Reproduction::Passed => ReproducerResult::Disagrees("passes".into()),
        Reproduction::Hung if verdict == Verdict::Hang => ReproducerResult::Fails("hung".into()),
        Reproduction::Hung => ReproducerResult::Disagrees("hangs".into()),
        Reproduction::Crashed(status) => ReproducerResult::Fails(format!("died with {status}")),
        Reproduction::Failed(line) if verdict == Verdict::WrongCode && line != LAST_LINE_IF_WRONG => {
            ReproducerResult::Disagrees(format!("fails before it compares any value: {line}"))
        }
        Reproduction::Failed(_) => ReproducerResult::Fails("failed".into()),
    }
}

impl Triage<'_> {
    /// Runs the `repro.c` of `finding`, and says so in `notes`. If `repro.c` disagrees with the worker, returns how.
    pub(super) fn check_reproducer(
        &self,
        finding: &Finding,
        device: &Device,
        notes: &mut ReportNotes,
    ) -> Result<Option<String>> {
        // The bug of a SPIR-V producer has a command in place of `repro.c`.
        if notes.command.is_none() {
            // Events and releases seldom bear on a wrong value, so `repro.c` is first tried without them.
            notes.is_brief = finding.found.verdict == Verdict::WrongCode && finding.found.rate.is_none();
            let mut result = self.run_reproducer(finding, device, notes)?;
            if notes.is_brief && !matches!(result, ReproducerResult::Fails(_)) {
                notes.is_brief = false;
                result = self.run_reproducer(finding, device, notes)?;
            }
            notes.reproduction = match result {
                ReproducerResult::Fails(how) => {
                    format!("clfuzz built `repro.c` and ran it on this device, where it {how}.")
                }
                ReproducerResult::NotRun(why) => format!("**`repro.c` has not been run:** {why}."),
                ReproducerResult::Disagrees(how) => return Ok(Some(how)),
            };
        }
        Ok(None)
    }

    fn run_reproducer(&self, finding: &Finding, device: &Device, notes: &ReportNotes) -> Result<ReproducerResult> {
        let (testbed, verdict) = (self.testbed, finding.found.verdict);
        let obstacle = match verdict {
            _ if device.target.build_only => Some("the target only builds programs"),
            Verdict::Hang if device.info.is_gpu && !testbed.may_hang_gpu() => Some("running it could hang the GPU"),
            _ => missing_c_toolchain(),
        };
        if let Some(why) = obstacle {
            return Ok(ReproducerResult::NotRun(why.into()));
        }
        // The published options hide the user's folders, which the driver's compiler may need for this run.
        let found = Found { options: device.target.options.clone(), ..finding.found.clone() };
        let program = match build_reproducer(&notes.reproducer(&Finding { found, ..finding.clone() })) {
            Ok(program) => program,
            Err(Failure::TimedOut) => return Ok(ReproducerResult::NotRun("the C compiler timed out".into())),
            Err(Failure::Failed(errors)) => {
                return Ok(ReproducerResult::Disagrees(format!("does not build:\n{errors}")));
            }
        };
        let limit = HANG_TIMEOUT_FACTOR
            * if verdict == Verdict::Hang { testbed.settings.timeout } else { testbed.settings.startup_timeout() };
        for passes in 0..if notes.is_brief { 1 } else { TRIES } {
            match testbed.reproduce(device, &finding.case, &program, limit)? {
                Reproduction::Passed => {}
                reproduction => return Ok(compare(verdict, reproduction).after_passes(passes)),
            }
        }
        Ok(compare(verdict, Reproduction::Passed))
    }

    /// Saves a case whose `repro.c` does not fail as the worker did, together with the `first` case that it was reduced
    /// from.
    pub(super) fn save_disputed(
        &self,
        finding: &Finding,
        first: &Case,
        notes: &ReportNotes,
        how: &str,
    ) -> Result<Reason> {
        let (found, mut files) = (&finding.found, emit::files(&finding.case));
        let cause = format!(
            "On {}, clfuzz's worker gives the verdict {} for this case, but its repro.c {how}",
            found.label(),
            found.verdict
        );
        let text = format!(
            "{cause}\n\nThat points to a bug in clfuzz, so no driver is blamed. The worker's result was:\n{}\n",
            finding.facts.details
        );
        files.extend([("repro.c".into(), notes.reproducer(finding).into()), ("disagreement.txt".into(), text.into())]);
        files.extend(emit::files(first).into_iter().map(|(name, bytes)| (Path::new("unreduced").join(name), bytes)));
        let name = format!("{}-{}", finding.id, fingerprint(&finding.case));
        let folder = self.store.lock().root.join(List::Disputed.entry(name));
        write_folder(&folder, &files)?;
        let message = format!("{}: the fault is clfuzz's, so no driver is blamed. {cause}", folder.display());
        Ok(Reason::NotTheDriver { message })
    }
}
