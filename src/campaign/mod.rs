//! A run: keeps every job busy with new cases, and spends a bounded share on triage.

mod batch;
mod compare;
mod corpus;
mod guide;
mod merge;
mod panics;
mod queue;
mod schedule;
mod shard;
mod state;
#[cfg(test)]
mod tests;
mod trouble;
mod vary;
mod visited;
mod yields;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use itertools::Itertools;
use parking_lot::{Mutex, MutexGuard};

pub use compare::Compared;
pub use guide::{Coverage, minimise};
pub use merge::{merge, output_folders};
pub use schedule::Tally;
pub use shard::Shard;
pub use state::{Moment, State, StateFile};
pub use trouble::TroubleLog;
pub use visited::Visited;

use crate::case::{CASE_FILE, Case};
use crate::check::{Change, Halted, Testbed, halt, release_freed_memory};
use crate::findings::{Known, Store};
use crate::generate::Selection;
use crate::triage::{End, Triage, is_sample};
use guide::Guide;
use panics::PanicLog;
use schedule::{Schedule, Task};

const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// Ten minutes, for a run that is killed and so never ends.
const TURNS_BETWEEN_GAPS: u64 = 6000;

fn pending_name(folder: &Path) -> String {
    format!("pending/{}", folder.file_name().unwrap_or_default().to_string_lossy())
}

pub struct Options {
    pub seed: u64,
    pub selection: Selection,
    pub shard: Shard,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    pub jobs: usize,
    pub triage: bool,
    /// Whether a share of the cases runs under other pipelines and options.
    pub varies: bool,
    /// Cases in one program, if that is not left to measurement.
    pub batch: Option<usize>,
    pub coverage: Coverage,
}

pub struct Campaign<'a> {
    pub testbed: &'a Testbed,
    pub options: &'a Options,
    pub known: &'a Known,
    pub store: Mutex<Store>,
    pub panic_log: PanicLog,
    guide: Guide,
    file: StateFile,
    schedule: Mutex<Schedule>,
    start: Instant,
}

impl<'a> Campaign<'a> {
    /// `start` is when the time began to count.
    pub fn new(
        testbed: &'a Testbed,
        options: &'a Options,
        known: &'a Known,
        file: StateFile,
        out: &Path,
        start: Instant,
    ) -> Result<Self> {
        let store = Store::open(out);
        store.remove_old_drafts();
        store.promote_deferred(false)?;
        let schedule = Mutex::new(Schedule::new(testbed, options, file.begin_run()?));
        Ok(Campaign {
            testbed,
            options,
            known,
            store: Mutex::new(store),
            panic_log: PanicLog::default(),
            guide: Guide::open(testbed, options.coverage, out),
            file,
            schedule,
            start,
        })
    }

    fn pipeline(&self, turn: Option<Duration>) -> Triage<'_> {
        Triage { testbed: self.testbed, store: &self.store, known: self.known, jobs: 1, turn }
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock()
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock()
    }

    /// Saves the cases that were on each lost GPU, and gives a message for each lost device.
    pub fn losses(&self) -> Result<Vec<String>> {
        self.pipeline(None).save_losses()
    }

    /// Runs until the budget is spent or the process is halted, calling `watch` every second.
    pub fn run(&self, mut watch: impl FnMut(&Tally)) -> Result<Tally> {
        let result = std::thread::scope(|scope| {
            // The other jobs would wait for ever on one that panicked.
            let work =
                || catch_unwind(AssertUnwindSafe(|| self.work())).unwrap_or_else(|_| bail!("clfuzz itself has a bug"));
            let work = move || Halted::excuse(work()).inspect_err(|_| halt());
            let jobs = (0..self.options.jobs).map(|_| scope.spawn(work)).collect_vec();
            let (mut saved, mut saving) = (Instant::now(), Ok(()));
            for turn in (0u64..).take_while(|_| !jobs.iter().all(|job| job.is_finished())) {
                std::thread::sleep(Duration::from_millis(100));
                if saving.is_err() || self.options.time.is_some_and(|time| self.start.elapsed() >= time) {
                    halt();
                } else if saved.elapsed() >= SAVE_INTERVAL {
                    (saved, saving) = (Instant::now(), self.save());
                    release_freed_memory();
                }
                if self.options.coverage != Coverage::Off && turn % TURNS_BETWEEN_GAPS == TURNS_BETWEEN_GAPS - 1 {
                    self.note_gaps();
                }
                // Listing the pending cases is too dear to do at every turn.
                if turn % 10 == 0 {
                    watch(&self.tally());
                }
            }
            jobs.into_iter().try_for_each(|job| job.join().expect("a job does not panic").map(drop)).and(saving)
        });
        if self.options.coverage != Coverage::Off {
            self.note_gaps();
        }
        result.and(self.save()).map(|()| self.tally())
    }

    fn tally(&self) -> Tally {
        let tally = self.schedule().tally.clone();
        let (pending, deferred) = {
            let store = self.store();
            (store.pending(), store.deferred().len())
        };
        let samples = pending.iter().filter(|folder| is_sample(folder)).count();
        Tally {
            elapsed: self.start.elapsed(),
            pending: pending.len(),
            samples,
            deferred,
            coverage: self.coverage(),
            corpus: self.guide.corpus.lock().len(),
            ..tally
        }
    }

    /// For each device, if it is measured.
    fn coverage(&self) -> Vec<Option<u64>> {
        let count = |device| self.testbed.coverage(device).count().filter(|_| self.options.coverage != Coverage::Off);
        self.testbed.devices.iter().map(count).collect()
    }

    fn note_gaps(&self) {
        let gaps = self.testbed.devices.iter().map(|device| (device.name(), self.testbed.gaps(device))).collect_vec();
        self.schedule().note_gaps(gaps);
    }

    fn save(&self) -> Result<()> {
        let bugs = self.store().findings.len();
        let coverage = self.coverage().into_iter().flatten().sum();
        let state = self.schedule().snapshot(self.start.elapsed(), bugs, coverage);
        self.guide.save(self.testbed)?;
        self.file.save(&state)
    }

    fn work(&self) -> Result<()> {
        loop {
            self.losses()?;
            Halted::check()?;
            let pending = if self.options.triage { self.store().pending() } else { Vec::new() };
            let task = self.schedule().next(self.testbed, self.options, self.start.elapsed(), &pending);
            match task {
                Task::Fuzz { device, ordinals } => self.fuzz(&self.testbed.devices[device], ordinals)?,
                Task::Triage { folder, turn } => {
                    let (start, cpu) = (Instant::now(), Testbed::driver_cpu());
                    let wants_more =
                        self.panic_log.survive(&folder.display().to_string(), || self.triage(&folder, turn));
                    let (time, cpu) = (start.elapsed(), Testbed::driver_cpu() - cpu);
                    self.schedule().triaged(&folder, time, cpu, matches!(wants_more, Ok(Some(true))));
                    wants_more?;
                }
                Task::Wait => std::thread::sleep(Duration::from_millis(50)),
                Task::Done => return Ok(()),
            }
        }
    }

    /// Whether the case needs another turn.
    fn triage(&self, folder: &Path, turn: Option<Duration>) -> Result<bool> {
        let loaded =
            Case::load(&folder.join(CASE_FILE)).inspect_err(|error| eprintln!("warning: passing over {error:#}"));
        let Some((case, found)) = loaded.ok().and_then(|case| Some((case.clone(), case.found?))) else {
            return Ok(false);
        };
        let Some(device) = self.testbed.device_for(&found).filter(|it| self.testbed.lost(it).is_none()) else {
            return Ok(false);
        };
        // An earlier run may have left it.
        let change = self.testbed.change_of(device, &case, &found.levels)?;
        if self.testbed.is_baseline(device) || change.is_some_and(|change| change != Change::Regressed) {
            return Ok(false);
        }
        let name = pending_name(folder);
        if self.schedule().tally.compared.iter().all(|it| it.name != name) && !is_sample(folder) {
            self.note_compared(Change::Regressed, name, device, &found);
        }
        let before = self.pipeline(turn).bugs_on(device);
        // Samples are drawn when repeats are first seen, and counted then.
        let (filed, end) = self.pipeline(turn).settle((&case, &found), device, folder, &|_| false)?;
        for one in filed.iter().filter(|one| !is_sample(folder) || before.iter().all(|bug| bug.id != one.id)) {
            self.schedule().count(device, &one.id, self.start.elapsed());
        }
        if let End::Disputed(message) = &end {
            self.schedule().tally.disputes.push(message.clone());
        }
        if !folder.exists() {
            self.schedule().tally.rename_regression(folder, filed.first().map(|one| one.id.as_str()));
            self.store().promote_deferred(false)?;
        }
        self.save().map(|()| end == End::Unfinished)
    }

    /// The bugs that this run met and that are no known issues.
    pub fn new_bugs(&self, tally: &Tally) -> BTreeSet<String> {
        let store = self.store();
        let met = store.findings.iter().filter(|finding| tally.hits.contains_key(&finding.id));
        met.filter(|it| self.known.matching(it).is_none()).map(|it| it.id.clone()).collect()
    }
}
