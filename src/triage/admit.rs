//! The first half of the pipeline: a divergence is counted as a repeat, or confirmed and saved.

use std::path::Path;

use anyhow::Result;

use super::repeats::Recognised;
use super::{Bug, Triage};
use crate::case::{Case, Found};
use crate::check::{Change, Device, Sighting};
use crate::findings::{Queued, SAMPLE_TAG};

const MAX_WAITING_SAMPLES: usize = 8;

pub fn is_sample(pending: &Path) -> bool {
    pending.to_string_lossy().ends_with(SAMPLE_TAG)
}

impl Triage<'_> {
    /// Follows up the failure `seen` of `case`. `count` hears of a repeat, and says whether to keep it as a sample.
    /// Gives nothing for a repeat, sampled or not, nor for a failure that does not show again.
    pub fn admit(
        &self,
        device: &Device,
        case: &Case,
        (seen, sighting): (&Found, Sighting),
        bugs: &[Bug],
        count: &dyn Fn(&Bug) -> bool,
    ) -> Result<Option<Queued>> {
        let waiting_samples = || self.store.lock().pending().iter().filter(|folder| is_sample(folder)).count();
        let tag = match self.recognise(device, case, seen, bugs)? {
            Recognised::Repeat(bug) if count(bug) && waiting_samples() < MAX_WAITING_SAMPLES => SAMPLE_TAG,
            Recognised::Repeat(_) => return Ok(None),
            Recognised::News(_) => "",
        };
        let lookalikes = self.store.lock().lookalikes(case, seen);
        let confirmed = match lookalikes {
            0 if tag.is_empty() => self.testbed.confirm(device, case, sighting)?,
            _ => self.testbed.confirm_cheaply(device, case, sighting)?,
        };
        let Some((mut found, confirmed)) = confirmed.and_then(|it| Some((it.found.clone()?, it))) else {
            return Ok(None);
        };
        if found.verdict == seen.verdict {
            found.levels.clone_from(&seen.levels);
        }
        // In a used worker a bug can look other than it does in a fresh one.
        if let Some(bug) = bugs.iter().find(|bug| bug.is_named_by(&found)) {
            count(bug);
            return Ok(None);
        }
        // It may fail only in company, and there on the baseline too.
        if confirmed.code != case.code
            && self.testbed.change_of(device, &confirmed, &found.levels)?.is_some_and(|it| it != Change::Regressed)
        {
            return Ok(None);
        }
        let queued =
            self.store.lock().enqueue(&Case { note: case.note.clone(), found: Some(found), ..confirmed }, tag)?;
        Ok(tag.is_empty().then_some(queued))
    }
}
