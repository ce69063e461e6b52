//! An output folder as a whole: its findings, its ledger and its statistics.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use super::Statistics;
use crate::findings::{Store, gallery};
use crate::ledger::Ledger;

pub struct OutputFolder {
    pub root: PathBuf,
    pub store: Mutex<Store>,
    pub ledger: Ledger,
    /// The statistics as they were when the folder was opened.
    pub statistics: Statistics,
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
        let (statistics, migrated) = Statistics::load(root, lock.is_some())?;
        let ledger = if lock.is_some() { Ledger::open(root)? } else { Ledger::read(root)? };
        // The old counts stay in the statistics' file until that is next saved, so a kill here loses nothing.
        ledger.add_closed(migrated)?;
        let (strays, store) = (ledger.recover()?, Store { gallery: gallery()?, ..Store::open(root) }.into());
        Ok(OutputFolder { root: root.into(), store, ledger, statistics, strays, _lock: lock })
    }

    /// The bugs that no earlier invocation in this folder had met, and this one has.
    pub fn first_met_bugs(&self) -> Vec<String> {
        let (now, ever) = (self.ledger.summary().hits, self.ledger.total().hits);
        now.into_iter().filter(|(bug, hits)| ever.get(bug) <= Some(hits)).map(|(bug, _)| bug).collect()
    }
}
