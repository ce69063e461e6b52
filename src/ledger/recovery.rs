//! Brings the records into line with the case folders, and joins the ledgers of two output folders.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexMap;
use itertools::Itertools;

use super::book::{Book, RECORD_FILE};
use super::{End, Ledger, Reason, Record, State};
use crate::case::{CASE_FILE, CHECKPOINT_FOLDER, Case, write_folder};
use crate::findings::{List, case_folders, copy_without_overwriting, files_in};
use crate::migrate::is_old_sample;

/// A record for the case in the folder `name` of `list`, if that case can be read and says how it failed.
fn adopt(book: &Book, list: List, name: &str) -> Option<Record> {
    let folder = book.root.join(list.entry(name));
    let case = Case::load(&folder.join(CASE_FILE)).ok()?;
    let best = case_folders(&folder.join(CHECKPOINT_FOLDER)).pop();
    let copy = fs::read(folder.join(RECORD_FILE)).ok().and_then(|bytes| serde_json::from_slice::<Record>(&bytes).ok());
    let is_intact = |copy: &Record| {
        copy.is_waiting()
            && copy.unexplained.first() == case.found.as_ref()
            && copy.unexplained.iter().all(|it| !it.levels.is_empty())
    };
    let from_case = Record::new(&case, case.found.as_ref()?);
    let record = match copy.filter(is_intact) {
        Some(copy) => Record { origin: from_case.origin, ..copy },
        // An earlier release has counted its sample among the hits of a bug already.
        None if is_old_sample(name) => Record { state: State::Sample, count: 0, ..from_case },
        None => from_case,
    };
    let best_case = best.and_then(|best| Some(best.strip_prefix(&folder).ok()?.into()));
    Some(Record { id: book.unused_id(name), best_case, ..record })
}

/// `record` as it must be if its case is in the folder `name` of `list`.
fn placed(record: Record, list: List, name: &str) -> Record {
    let state = match (list, record.state) {
        (List::Deferred, _) => State::Deferred,
        (_, State::Deferred) => State::Pending,
        (_, state) => state,
    };
    Record { state, first_case: Some(list.entry(name)), ..record }
}

/// A record that only counts the hits of one bug is named after that bug, so two such records can become one.
fn with_bugs_renamed(records: impl Iterator<Item = Record>, ids: &HashMap<String, String>) -> Vec<Record> {
    let mut renamed: IndexMap<String, Record> = IndexMap::new();
    for mut record in records {
        for end in &mut record.ends {
            if let Reason::Filed { bug, .. } | Reason::Repeat { bug, .. } = &mut end.reason
                && let Some(new) = ids.get(bug)
            {
                record.id =
                    record.id.strip_suffix(&format!("/{bug}")).map_or(record.id.clone(), |run| format!("{run}/{new}"));
                new.clone_into(bug);
            }
        }
        renamed.entry(record.id.clone()).and_modify(|first| first.count += record.count).or_insert(record);
    }
    renamed.into_values().collect()
}

impl Ledger {
    /// Repairs what a kill, an earlier release or a user has left: a case without a record gets a record, and a waiting
    /// record without its case is closed. Returns the folders among the waiting cases that hold no readable failure.
    pub fn recover(&self) -> Result<Vec<PathBuf>> {
        self.transact(|book| {
            let (mut lists, mut strays) = (BTreeMap::new(), Vec::new());
            for list in [List::Pending, List::Deferred] {
                for folder in list.cases_in(&book.root) {
                    match folder.file_name().and_then(|name| name.to_str()).filter(|name| !lists.contains_key(*name)) {
                        Some(name) => _ = lists.insert(name.to_owned(), list),
                        None => strays.push(folder),
                    }
                }
            }
            for record in book.waiting().cloned().collect_vec() {
                let mut repaired = record.clone();
                if let Some((name, list)) = record.folder_name().and_then(|name| lists.remove_entry(name.to_str()?)) {
                    repaired = placed(repaired, list, &name);
                } else {
                    let removed = record.unexplained.iter().map(|found| End::new(found, Reason::Removed));
                    repaired.ends.extend(removed);
                    repaired = Record { state: State::Closed, first_case: None, unexplained: Vec::new(), ..repaired };
                }
                if repaired != record {
                    book.put(repaired)?;
                }
            }
            for (name, list) in lists {
                match adopt(book, list, &name) {
                    Some(record) => book.put(placed(record, list, &name))?,
                    None => strays.push(book.root.join(list.entry(name))),
                }
            }
            book.journal.iter().try_for_each(|journal| journal.compact(book.records.values()))?;
            Ok(strays)
        })
    }

    /// Takes in closed records. A record that this ledger has already is replaced only by one with a higher count.
    pub fn add_closed(&self, records: Vec<Record>) -> Result<()> {
        self.transact(|book| {
            let is_newer = |record: &Record| book.records.get(&record.id).is_none_or(|own| own.count < record.count);
            records.into_iter().filter(is_newer).collect_vec().into_iter().try_for_each(|record| book.put(record))
        })
    }

    /// Takes in the records of `other`, with their waiting cases. `ids` gives the ids that its findings have in this folder.
    /// Of two records with one id, the one that has got further counts, so joining the same ledger again changes nothing.
    pub fn join(&self, other: &Ledger, ids: &HashMap<String, String>) -> Result<()> {
        // A user who deletes a shard's cases after merging them has not triaged them.
        let was_removed = |record: &Record| record.ends.iter().any(|end| end.reason == Reason::Removed);
        let progress = |record: &Record| (!record.is_waiting() && !was_removed(record), record.count);
        self.transact(|book| {
            for record in other.inspect(|records| with_bugs_renamed(records.cloned(), ids)) {
                let holds_its_case = |own: &&Record| record.is_waiting() && own.folder_name() == record.folder_name();
                let own = book.records.get(&record.id).or_else(|| book.waiting().find(holds_its_case));
                if own.is_some_and(|own| progress(own) >= progress(&record)) {
                    continue;
                }
                own.filter(|own| own.is_waiting()).map_or(Ok(()), |own| book.remove_case_of(own))?;
                if let Some(path) = record.first_case.as_ref().filter(|_| record.is_waiting()) {
                    let (from, to) = (other.folder_of(&record), book.root.join(path));
                    write_folder(&to, &files_in(&from)?).and_then(|()| copy_without_overwriting(&from, &to))?;
                }
                book.put(record)?;
            }
            Ok(())
        })
    }
}
