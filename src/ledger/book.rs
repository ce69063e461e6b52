//! The records in memory, and the steps that change a record together with its folder.
//!
//! Each step changes the folder first and appends to the journal afterwards. Recovery repairs a kill between the two.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::journal::Journal;
use super::{Reason, Record, State};
use crate::case::write_folder;
use crate::findings::{List, files_in, remove_folder};

/// A copy of the record as it was entered, in the case's folder. Recovery reads it if the journal lacks the record.
pub(super) const RECORD_FILE: &str = "record.json";

#[derive(Default)]
pub(super) struct Book {
    pub root: PathBuf,
    pub records: IndexMap<String, Record>,
    /// The ids of the records that count in the accounts of this invocation.
    pub met: IndexSet<String>,
    /// A ledger that is only read has no journal, and changes only in memory.
    pub journal: Option<Journal>,
}

impl Record {
    pub(super) fn folder_name(&self) -> Option<&OsStr> {
        self.first_case.as_ref()?.file_name()
    }
}

impl Book {
    pub fn waiting(&self) -> impl Iterator<Item = &Record> {
        self.records.values().filter(|record| record.is_waiting())
    }

    pub fn count_alike(&self, state: State, kind: &str) -> usize {
        self.records.values().filter(|record| record.state == state && record.kind == kind).count()
    }

    /// An id for the case in the folder `name`. The same case may have been in the ledger before.
    pub fn unused_id(&self, name: &str) -> String {
        let mut ids = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}#{number}")));
        ids.find(|id| !self.records.contains_key(id)).expect("some number is free")
    }

    pub fn put(&mut self, record: Record) -> Result<()> {
        self.journal.iter_mut().try_for_each(|journal| journal.append(&record))?;
        self.records.insert(record.id.clone(), record);
        Ok(())
    }

    pub fn remove_case_of(&self, record: &Record) -> Result<()> {
        let folder = record.first_case.as_ref().map(|path| self.root.join(path));
        folder.filter(|folder| folder.exists()).map_or(Ok(()), |folder| remove_folder(&folder))
    }

    /// Closes a waiting record. Its case moves to `unrepeated/` if a failure did not repeat, and is deleted otherwise.
    pub fn close(&mut self, record: Record) -> Result<()> {
        assert!(!record.ends.is_empty(), "a record leaves the ledger only with a reason");
        let is_unrepeated = record.ends.iter().any(|end| end.reason == Reason::NotReproduced);
        let folder = record.first_case.as_ref().map(|path| self.root.join(path)).filter(|folder| folder.exists());
        let kept = record.folder_name().filter(|_| is_unrepeated).map(|name| List::Unrepeated.entry(name));
        if let Some((folder, kept)) = folder.zip(kept.as_ref()) {
            write_folder(&self.root.join(kept), &files_in(&folder)?)?;
        }
        self.remove_case_of(&record)?;
        self.put(Record { state: State::Closed, first_case: kept, best_case: None, unexplained: Vec::new(), ..record })
    }

    /// Makes the oldest deferred records pending, as long as fewer than `cap` pending records look like them.
    pub fn promote_deferred(&mut self, cap: usize) -> Result<()> {
        let pending = self.waiting().filter(|record| record.state == State::Pending);
        let mut alike = pending.counts_by(|record| record.kind.clone());
        let has_room = |record: &&Record| {
            let count = alike.entry(record.kind.clone()).or_default();
            *count += 1;
            *count <= cap
        };
        let promoted: Vec<Record> =
            self.waiting().filter(|it| it.state == State::Deferred).filter(has_room).cloned().collect();
        for record in promoted {
            let name = record.folder_name().expect("a waiting record has a folder");
            let [from, to] = [List::Deferred, List::Pending].map(|list| self.root.join(list.entry(name)));
            if from.exists() && !to.exists() {
                let moved = fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(&from, to));
                moved.with_context(|| format!("cannot move {}", from.display()))?;
            }
            self.put(Record { state: State::Pending, first_case: Some(List::Pending.entry(name)), ..record })?;
        }
        Ok(())
    }
}
