//! Reducing a kernel that has no IR: C-Vise proposes, and Oclgrind and clang's warnings stand in for the reference.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use super::Triage;
use super::predicate::SameBug;
use crate::case::{CASE_FILE, Case, Code, Found, Level, Outcome, Verdict, read_text, write_folder};
use crate::check::{Attempt, Device, Halted, Lab, Purpose, Sanitized, judge};
use crate::emit;
use crate::tools::{Cvise, suspicious_warning};

/// The hidden subcommand that C-Vise runs for each candidate. The case's file and the driver's library follow it.
pub const TEST_COMMAND: &str = "interesting";

/// What Oclgrind finds wrong with the kernel itself.
pub fn blame(lab: &Lab, case: &Case) -> Result<Option<String>> {
    Ok(if let Sanitized::Faulty(report) = lab.sanitize(case)? { Some(report) } else { None })
}

/// `case` with `source`, expecting what Oclgrind computes at O0, if nothing is suspicious about it.
fn with_source(lab: &Lab, case: &Case, source: String) -> Result<Option<Case>> {
    if suspicious_warning(&source, &emit::build_options(case, Level::O2)).is_some() {
        return Ok(None);
    }
    let candidate = Case { code: Code::Text(source), ..case.clone() };
    let Sanitized::Clean(Outcome::Ran(outputs)) = lab.sanitize(&candidate)? else { return Ok(None) };
    Ok(Some(candidate.expecting(&outputs)))
}

/// Whether the `kernel.cl` in the current folder shows the bug of the case at `path`.
pub fn is_interesting(lab: &Lab, path: &Path) -> Result<bool> {
    let case = Case::load(path)?;
    let found = case.found.as_ref().context("found: missing")?;
    let device = lab.devices.iter().find(|device| device.is_where(found)).context("the device is gone")?;
    let Some(candidate) = with_source(lab, &case, read_text(Path::new("kernel.cl"))?)? else { return Ok(false) };
    SameBug::new(lab, device, &case, found)
        .holds(&candidate, Attempt { purpose: Purpose::Reduce, ..Attempt::default() })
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
        let source = emit::source(best).into_owned();
        if let Some(warning) = suspicious_warning(&source, &emit::build_options(best, Level::O2)) {
            return unreduced(&format!("clang warns of `{warning}`"));
        }
        match self.lab.sanitize(best)? {
            Sanitized::Clean(outcome) if judge(best, &outcome) == Verdict::Agree => {}
            Sanitized::Unchecked(why) => return unreduced(&format!("{why}; {}", Cvise::MISSING)),
            _ => {
                return unreduced(
                    "Oclgrind, which would vouch for each candidate, does not compute the expected values",
                );
            }
        }
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path().join("case");
        write_folder(&folder, &emit::files(best))?;
        let [program, case] = [std::env::current_exe()?, folder.join(CASE_FILE)].map(|path| path.display().to_string());
        let timeout = humantime::format_duration(self.lab.settings.timeout).to_string();
        let test = [
            program,
            TEST_COMMAND.into(),
            case,
            "--icd".into(),
            device.icd.library.clone(),
            "--timeout".into(),
            timeout,
        ];
        let start = Instant::now();
        let stop = || Halted::check().is_err() || start.elapsed() > super::REDUCTION_LIMIT * 3;
        let source = cvise.reduce(&source, &test, self.jobs, &stop)?;
        let tidy = source
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| format!("{}\n", line.trim_end()))
            .collect();
        let reduced = with_source(self.lab, best, tidy)?;
        match reduced {
            Some(reduced) if SameBug::new(self.lab, device, best, found).holds_afresh(&reduced)? => *best = reduced,
            _ => return unreduced("what C-Vise left does not fail again"),
        }
        Ok(())
    }
}
