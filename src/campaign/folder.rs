//! An output folder as a whole: its findings, its ledger, its statistics and the history of its bugs.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use super::{BugHistory, History, Statistics};
use crate::findings::Store;
use crate::ledger::{Ledger, Reason};

/// How many divergences have shown one bug on one target.
#[derive(Clone, Copy, Default)]
pub struct Hits {
    pub all: u64,
    /// The divergences that make the exit status 1.
    pub failing: u64,
}

/// The keys are a target's label and a bug's id.
type HitsByTarget = BTreeMap<(String, String), Hits>;

fn hits_by_target(ledger: &Ledger) -> HitsByTarget {
    let mut counts = HitsByTarget::new();
    ledger.inspect(|records| {
        for (record, end) in records.flat_map(|record| record.ends.iter().map(move |end| (record, end))) {
            if let Reason::Filed { bug, is_known } | Reason::Repeat { bug, is_known } = &end.reason {
                let hits = counts.entry((record.target.clone(), bug.clone())).or_default();
                hits.all += record.count;
                hits.failing += if !is_known || record.baseline.is_some() { record.count } else { 0 };
            }
        }
    });
    counts
}

pub struct OutputFolder {
    pub root: PathBuf,
    pub store: Mutex<Store>,
    pub ledger: Ledger,
    /// The statistics as they were when the folder was opened, without their history.
    pub statistics: Statistics,
    pub history: Mutex<History>,
    /// The hits that the ledger had when the folder was opened.
    earlier_hits: HitsByTarget,
    /// The folders among the waiting cases that hold no readable failure.
    pub strays: Vec<PathBuf>,
    /// The lock that gives this process alone the right to change the statistics and to triage.
    _lock: Option<File>,
}

fn lock(root: &Path) -> Result<File> {
    let path = Statistics::path(root).with_file_name("lock");
    let open = || fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create(&path));
    let lock = open().with_context(|| format!("cannot write in {}", root.display()))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => bail!(
            "{}: another clfuzz is using it; give this one another --out, and `clfuzz merge` them later",
            root.display()
        ),
        locked => locked.map(|()| lock).with_context(|| format!("cannot lock {}", path.display())),
    }
}

impl OutputFolder {
    /// Opens the folder for this process to change. The folder of an earlier release is upgraded in place.
    pub fn lock(root: &Path) -> Result<OutputFolder> {
        let folder = OutputFolder::with(root, Some(lock(root)?))?;
        folder.store.lock().remove_old_drafts();
        Ok(folder)
    }

    /// Opens the folder without writing to it. The folder of an earlier release is upgraded only in memory.
    pub fn read(root: &Path) -> Result<OutputFolder> {
        OutputFolder::with(root, None)
    }

    fn with(root: &Path, lock: Option<File>) -> Result<OutputFolder> {
        let (mut statistics, migrated) = Statistics::load(root, lock.is_some())?;
        let ledger = if lock.is_some() { Ledger::open(root)? } else { Ledger::read(root)? };
        // The old counts stay in the statistics' file until that is next saved, so a kill here loses nothing.
        ledger.add_closed(migrated)?;
        let (strays, store) = (ledger.recover()?, Store::with_gallery(root)?.into());
        let (history, earlier_hits) = (std::mem::take(&mut statistics.history).into(), hits_by_target(&ledger));
        Ok(OutputFolder { root: root.into(), store, ledger, statistics, history, earlier_hits, strays, _lock: lock })
    }

    /// The hits that the ledger has gained since the folder was opened.
    pub fn new_hits(&self) -> HitsByTarget {
        let mut counts = hits_by_target(&self.ledger);
        counts.retain(|key, Hits { all, failing }| {
            let earlier = self.earlier_hits.get(key).copied().unwrap_or_default();
            (*all, *failing) = (all.saturating_sub(earlier.all), failing.saturating_sub(earlier.failing));
            *all > 0
        });
        counts
    }

    /// Records that the bugs with new hits were seen on the builds in use, and saves that history with `statistics`.
    pub fn save(&self, statistics: Statistics) -> Result<()> {
        let (hits, mut history) = (self.new_hits(), self.history.lock());
        hits.keys().for_each(|(target, bug)| history.record(target, bug, BugHistory::seen));
        Statistics { history: history.clone(), ..statistics }.save(&self.root)
    }

    /// The bugs that no earlier invocation in this folder had met, and this one has.
    pub fn first_met_bugs(&self) -> Vec<String> {
        let (now, ever) = (self.ledger.summary().hits, self.ledger.total().hits);
        now.into_iter().filter(|(bug, hits)| ever.get(bug) <= Some(hits)).map(|(bug, _)| bug).collect()
    }
}
