//! The first half of the pipeline: a divergence is counted as a repeat, or confirmed and saved.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::repeats::Recognised;
use super::{Bug, Triage};
use crate::case::{Case, Found};
use crate::check::{Change, Device, Sighting};

/// Ends the name of a pending case that looks like a repeat, and is reduced anyway in case it is not.
pub const SAMPLE_TAG: &str = "-sample";
const MAX_WAITING_SAMPLES: usize = 8;
/// The most pending cases that look alike.
const MAX_LOOKALIKES: usize = 24;

pub fn is_sample(pending: &Path) -> bool {
    pending.to_string_lossy().ends_with(SAMPLE_TAG)
}

pub struct Pending {
    pub folder: PathBuf,
    /// It is like no bug, and like no other pending case.
    pub is_novel: bool,
}

impl Triage<'_> {
    /// Follows up the failure `seen` of `case`. `count` hears of a repeat, and says whether to keep it as a sample.
    pub fn admit(
        &self,
        device: &Device,
        case: &Case,
        (seen, sighting): (&Found, Sighting),
        bugs: &[Bug],
        count: &dyn Fn(&Bug) -> bool,
    ) -> Result<Option<Pending>> {
        let waiting_samples = || self.store.lock().pending().iter().filter(|folder| is_sample(folder)).count();
        let tag = match self.recognise(device, case, seen, bugs)? {
            Recognised::Repeat(bug) if count(bug) && waiting_samples() < MAX_WAITING_SAMPLES => SAMPLE_TAG,
            Recognised::Repeat(_) => return Ok(None),
            Recognised::News(_) => "",
        };
        let lookalikes = self.store.lock().lookalikes(case, seen);
        let confirmed = match lookalikes {
            MAX_LOOKALIKES.. => None,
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
        let store = self.store.lock();
        let is_novel = tag.is_empty() && store.lookalikes(&confirmed, &found) == 0;
        let folder = store.add_pending(&Case { note: case.note.clone(), found: Some(found), ..confirmed }, tag)?;
        Ok(Some(Pending { folder, is_novel }))
    }
}
