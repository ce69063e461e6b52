//! What the rest of clfuzz does with the ledger.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use super::book::{Book, RECORD_FILE};
use super::journal::Journal;
use super::{End, Reason, Record, State, Summary};
use crate::case::{CASE_FILE, CHECKPOINT_FOLDER, Case, write_folder};
use crate::emit;
use crate::findings::{List, fingerprint};

/// The name of a sample's folder ends with this, for people who list the pending cases.
const SAMPLE_SUFFIX: &str = "-sample";

/// How many cases may wait. Without these limits, one common bug would fill the disk in a night.
#[derive(Clone, Copy)]
pub struct Caps {
    /// The limits for the cases of one kind.
    pub pending_alike: usize,
    pub deferred_alike: usize,
    /// The limit for the samples of all bugs together.
    pub samples: usize,
}

impl Caps {
    pub const DEFAULT: Caps = Caps { pending_alike: 24, deferred_alike: 500, samples: 8 };
}

pub struct Ledger {
    pub caps: Caps,
    /// A random name for this invocation.
    pub invocation: String,
    book: Mutex<Book>,
}

impl Ledger {
    fn new(book: Book) -> Ledger {
        Ledger {
            caps: Caps::DEFAULT,
            invocation: format!("{:016x}", RandomState::new().hash_one(())),
            book: book.into(),
        }
    }

    /// Opens the ledger of the output folder `root` for writing. Several processes may do so at the same time.
    pub fn open(root: &Path) -> Result<Ledger> {
        let ledger = Ledger::new(Book { root: root.into(), journal: Some(Journal::open(root)?), ..Book::default() });
        ledger.transact(|_| Ok(())).map(|()| ledger)
    }

    /// Reads the ledger of `root`. Changes to its records stay in memory.
    pub fn read(root: &Path) -> Result<Ledger> {
        let mut book = Book { root: root.into(), ..Book::default() };
        Journal::read(root, |record| _ = book.records.insert(record.id.clone(), record))?;
        Ok(Ledger::new(book))
    }

    /// Runs `change` on the current records, while no other thread or process can change the ledger.
    pub(super) fn transact<T>(&self, change: impl FnOnce(&mut Book) -> Result<T>) -> Result<T> {
        let book = &mut *self.book.lock();
        if let Some(journal) = &mut book.journal {
            journal.lock(|record| _ = book.records.insert(record.id.clone(), record))?;
        }
        let result = change(book);
        book.journal.iter().try_for_each(Journal::unlock).and(result)
    }

    /// Enters a new divergence, and returns its record. The `case` of a waiting record is saved if there is room for it.
    pub fn enter(&self, mut record: Record, case: &Case) -> Result<Record> {
        self.transact(|book| {
            let suffix = if record.state == State::Sample { SAMPLE_SUFFIX } else { "" };
            let name = record.is_waiting().then(|| format!("{}-{}{suffix}", record.kind, fingerprint(case)));
            // A resumed run repeats the cases that ran after its progress was last saved.
            let same = name.as_ref().and_then(|name| book.waiting().find(|it| it.folder_name() == Some(name.as_ref())));
            if let Some(same) = same.cloned() {
                book.met.insert(same.id.clone());
                return Ok(same);
            }
            let is_full = |state: State, cap: usize| book.count_alike(state, &record.kind) >= cap;
            if record.state == State::Pending && is_full(State::Pending, self.caps.pending_alike) {
                let is_dropped = is_full(State::Deferred, self.caps.deferred_alike);
                record.state = if is_dropped { State::Counted } else { State::Deferred };
            }
            if let Some(name) = name.filter(|_| record.is_waiting()) {
                let folder = if record.state == State::Deferred { List::Deferred } else { List::Pending }.entry(&name);
                let saved = Case { found: record.unexplained.first().cloned(), ..case.clone() };
                // The origin may be a path of the user's, and users pass these folders on.
                let copy = serde_json::to_vec(&Record { origin: String::new(), ..record.clone() })?;
                write_folder(
                    &book.root.join(&folder),
                    &[emit::files(&saved), vec![(RECORD_FILE.into(), copy)]].concat(),
                )?;
                (record.id, record.first_case) = (book.unused_id(&name), Some(folder));
            } else {
                let outcome = blake3::hash(format!("{:?}", (&record.kind, record.state, &record.ends)).as_bytes());
                record.id = format!("{}-{}", self.invocation, &outcome.to_hex()[..12]);
                if let Some(first) = book.records.get(&record.id) {
                    record = Record { count: first.count + 1, ..first.clone() };
                }
            }
            book.put(record.clone())?;
            book.met.insert(record.id.clone());
            Ok(record)
        })
    }

    /// Changes the fields of a record. Only [`Ledger::close`] may end its wait.
    pub fn update(&self, id: &str, change: impl FnOnce(&mut Record)) -> Result<()> {
        self.transact(|book| {
            let mut record = book.records[id].clone();
            change(&mut record);
            book.put(record)
        })
    }

    /// Adds an end to a record. A record counts each bug once, even if a resumed triage finds that bug again.
    pub fn add_end(&self, id: &str, end: End) -> Result<()> {
        self.transact(|book| {
            let mut record = book.records[id].clone();
            let is_same =
                |old: &End| *old == end || (old.reason.bug().is_some() && old.reason.bug() == end.reason.bug());
            let earlier = record.ends.iter().position(is_same);
            // A sample was counted when it was met. It counts in a later invocation only if it turns out to be another bug.
            let is_other_bug = earlier.is_none() && end.reason.bug().is_some() && record.count > 0;
            let is_filed = matches!(end.reason, Reason::Filed { .. });
            if record.state != State::Sample
                || is_other_bug
                || is_filed
                || matches!(end.reason, Reason::NotTheDriver { .. })
            {
                book.met.insert(id.into());
            }
            record.count = record.count.max(is_filed.into());
            match (earlier.map(|at| &mut record.ends[at].reason), end.reason) {
                // The user may have accepted the bug in the meantime.
                (
                    Some(Reason::Filed { is_known, .. } | Reason::Repeat { is_known, .. }),
                    Reason::Repeat { is_known: now, .. },
                ) => {
                    *is_known = now;
                }
                (Some(_), _) => {}
                (None, reason) => record.ends.push(End { reason, ..end }),
            }
            book.put(record)
        })
    }

    /// Closes a record whose failures all have an end. A deferred case of its kind then takes its place.
    pub fn close(&self, id: &str) -> Result<()> {
        self.transact(|book| {
            // Two jobs share a record if the user names the same case twice.
            let record = book.records[id].clone();
            if record.is_waiting() {
                book.close(record)?;
            }
            book.promote_deferred(self.caps.pending_alike)
        })
    }

    pub fn promote_deferred(&self) -> Result<()> {
        self.transact(|book| book.promote_deferred(self.caps.pending_alike))
    }

    /// Counts in this invocation's accounts the waiting divergences that `is_due` picks. Samples were counted as repeats
    /// when they were met.
    pub fn carry_over(&self, is_due: impl Fn(&Record) -> bool) {
        let book = &mut *self.book.lock();
        let due = book.waiting().filter(|record| record.state != State::Sample && is_due(record));
        book.met.extend(due.map(|record| record.id.clone()).collect_vec());
    }

    /// The folder of a waiting record's first case.
    pub fn folder_of(&self, record: &Record) -> PathBuf {
        self.book.lock().root.join(record.first_case.as_ref().expect("a waiting record has a folder"))
    }

    /// Saves the smallest case that the reduction of `start` has reached, and returns its folder. `start` is the record's
    /// first case, or what is left of that case without the bugs that were found in it.
    pub fn save_best_case(&self, id: &str, start: &Case, best: &Case) -> Result<PathBuf> {
        self.transact(|book| {
            let record = Record {
                best_case: Some(Path::new(CHECKPOINT_FOLDER).join(fingerprint(start))),
                ..book.records[id].clone()
            };
            let folder =
                record.first_case.iter().chain(&record.best_case).fold(book.root.clone(), |path, part| path.join(part));
            if record.is_waiting() {
                write_folder(&folder, &emit::files(best))?;
                book.put(record)?;
            }
            Ok(folder)
        })
    }

    /// The case at which an earlier reduction of `start` stopped.
    pub fn best_case(&self, id: &str, start: &Case) -> Option<Case> {
        let record = self.get(id);
        let path = record.best_case.as_ref().filter(|path| path.ends_with(fingerprint(start)))?;
        Case::load(&self.folder_of(&record).join(path).join(CASE_FILE)).ok()
    }

    pub fn get(&self, id: &str) -> Record {
        self.book.lock().records[id].clone()
    }

    /// Lets `look` read all records.
    pub fn inspect<T>(&self, look: impl FnOnce(indexmap::map::Values<String, Record>) -> T) -> T {
        look(self.book.lock().records.values())
    }

    pub fn waiting(&self) -> Vec<Record> {
        self.book.lock().waiting().cloned().collect()
    }

    /// How many records are in one of `states`.
    pub fn count_in(&self, states: &[State]) -> usize {
        self.inspect(|records| records.filter(|record| states.contains(&record.state)).count())
    }

    /// How many pending cases are of this kind.
    pub fn pending_alike(&self, kind: &str) -> usize {
        self.book.lock().count_alike(State::Pending, kind)
    }

    /// How many divergences in this folder have shown `bug`.
    pub fn hits(&self, bug: &str) -> u64 {
        self.inspect(|records| records.filter(|it| it.bugs().any(|id| id == bug)).map(|record| record.count).sum())
    }

    /// The summary of the divergences that this invocation met or took over.
    pub fn summary(&self) -> Summary {
        let book = self.book.lock();
        Summary::of(book.met.iter().map(|id| &book.records[id]))
    }

    /// The summary of all divergences that the folder has ever had.
    pub fn total(&self) -> Summary {
        self.inspect(|records| Summary::of(records))
    }
}
