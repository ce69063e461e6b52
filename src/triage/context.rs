//! What every step of triage works with.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use super::Profiles;
use crate::case::Case;
use crate::check::{CaseOnDevice, Device, Testbed};
use crate::findings::{Bug, Known, List, Store, fingerprint};
use crate::ledger::Ledger;

#[derive(Clone)]
pub struct Triage<'a> {
    pub testbed: &'a Testbed,
    pub store: &'a Mutex<Store>,
    pub ledger: &'a Ledger,
    pub known: &'a Known,
    pub profiles: Arc<Profiles>,
    /// How many candidates of one reduction may run side by side.
    pub jobs: usize,
    /// If a reduction takes longer than this, its best case is saved and it goes on in a later turn.
    pub turn: Option<Duration>,
    /// Whether some repeats are kept as samples, to be reduced all the same.
    pub takes_samples: bool,
}

impl<'a> Triage<'a> {
    pub fn new(testbed: &'a Testbed, store: &'a Mutex<Store>, ledger: &'a Ledger, known: &'a Known) -> Triage<'a> {
        Triage { testbed, store, ledger, known, profiles: Arc::default(), jobs: 1, turn: None, takes_samples: true }
    }

    /// The findings, the known issues and the published bugs that `device` may have.
    pub fn bugs_on(&self, device: &Device) -> Vec<Bug> {
        self.store.lock().bugs_on(self.known, &device.driver, &device.version, &device.label())
    }

    /// Saves the cases that were on each lost GPU, and returns a message for each lost device. The cases are not run again,
    /// as that could fault the GPU again.
    pub fn save_losses(&self) -> Result<Vec<String>> {
        self.testbed.losses(|device, CaseOnDevice { case, level, activity, .. }| {
            let note = format!("{}\nThis case {activity} at {level} when {} was lost.", case.note, device.name());
            let saved = Case { note: note.trim_start().into(), found: None, ..case.clone() };
            let name = slug::slugify(format!("{} {level} {}", device.label(), fingerprint(case)));
            self.store.lock().keep(&List::Lost.entry(name), &saved).map(Some)
        })
    }
}
