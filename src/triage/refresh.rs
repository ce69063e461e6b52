//! Writes a finding again from its reduced case, with what the drivers do today.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Triage;
use super::adopt::published_remark;
use super::investigate::{add_experiments, name};
use super::predicate::SameBug;
use super::settle::PRIVATE;
use crate::case::{Files, Found};
use crate::check::Device;
use crate::export::LISTINGS;
use crate::findings::{Facts, Finding, files_in};

pub enum Refreshed {
    /// The files of the finding's new folder.
    Written(Files),
    /// Why the finding cannot be written again.
    LeftOut(String),
}

impl Triage<'_> {
    /// The device that `found` was seen on, or else one with another version of its driver.
    fn device_to_refresh_on(&self, found: &Found) -> Option<&Device> {
        self.testbed.device_for(found).or_else(|| self.testbed.devices.iter().find(|it| it.driver == found.driver))
    }

    /// Runs the case of `old` on every device, blames a pass and checks `repro.c`, as for a case that has just been reduced.
    pub fn refresh(&self, old: &Finding) -> Result<Refreshed> {
        let (testbed, bug) = (self.testbed, old.to_bug(false));
        let Some(device) = self.device_to_refresh_on(&old.found) else {
            return Ok(Refreshed::LeftOut(format!("no target in use has the driver {}", old.found.driver)));
        };
        let is_safe = |it: &Device| !testbed.endangers_gpu(it, old.found.verdict, &old.found.evidence);
        if !is_safe(device) {
            return Ok(Refreshed::LeftOut("it could hang or fault the GPU; `--retire-gpu never` allows that".into()));
        }
        let failure = self.own_failure(device, &bug)?.map(|found| Found { rate: old.found.rate, ..found });
        let again = failure.map(|found| self.tabulate(&old.case, device, &found, is_safe)).transpose()?;
        ensure!(testbed.is_usable(device), "{} was lost", device.name());
        let Some((Finding { case, found, facts, .. }, true)) = again else {
            return Ok(Refreshed::LeftOut(format!("it does not fail in the same way on {}", device.label())));
        };

        let same_bug = SameBug::new(testbed, device, &case, &found).at_confirmed_level();
        let (cause, pass_number) = same_bug.blame(&case)?;
        // No other bug is run here, so what experiments have shown about other bugs is kept.
        let Facts { distinct_from, blames_producer, published, .. } = old.facts.clone();
        let facts = Facts { cause, distinct_from, blames_producer, published, ..facts };
        let mut finding = Finding::new(case, found.clone(), facts);
        let published = self.store.lock().published_as(old).filter(|it| it.finding.id != old.id);
        let remarks = published.map(published_remark).into_iter();
        let remarks = remarks.chain(old.case.ir().is_none().then(|| PRIVATE.into()));
        let mut notes = self.notes_on(&finding, device, remarks.collect())?;
        add_experiments(&mut finding, &mut notes, &same_bug, pass_number)?;
        name(&mut finding);
        if let Some(how) = self.check_reproducer(&finding, device, &mut notes)? {
            return Ok(Refreshed::LeftOut(format!("its repro.c {how} on {}", device.label())));
        }
        ensure!(testbed.is_usable(device), "{} was lost", device.name());

        // The further examples and the user's own files come along.
        let mut files = notes.files(&finding);
        let is_listing = |path: &Path| LISTINGS.iter().any(|(stem, _)| path.with_extension("") == Path::new(stem));
        let mut kept = files_in(&old.folder)?;
        kept.retain(|(path, _)| !is_listing(path) && files.iter().all(|(new, _)| new != path));
        files.extend(kept);
        Ok(Refreshed::Written(files))
    }
}
