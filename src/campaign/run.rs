//! The jobs of a run, and the thread that watches them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use itertools::Itertools;
use parking_lot::Mutex;

use super::avoid::Avoidance;
use super::budget::Work;
use super::guide::Guide;
use super::panics::PanicLog;
use super::schedule::{Schedule, Task};
use super::{Coverage, Options, OutputFolder, Statistics, Tally, points};
use crate::case::{CASE_FILE, Case};
use crate::check::{Device, Halted, Testbed, halt, release_freed_memory};
use crate::findings::{Bug, Known};
use crate::identity::Symptom;
use crate::ledger::{Record, State};
use crate::triage::{Profiles, Repeats, Triage};

const TICK: Duration = Duration::from_millis(100);
const TICKS_BETWEEN_UPDATES: u64 = 10;
/// The gaps in coverage are noted every ten minutes, because a run that is killed never reaches its end.
const TICKS_BETWEEN_GAPS: u64 = 6000;
const MAX_GRACE: Duration = Duration::from_secs(120);
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Campaign<'a> {
    pub testbed: &'a Testbed,
    pub options: &'a Options,
    pub known: &'a Known,
    pub folder: OutputFolder,
    pub panic_log: PanicLog,
    pub guide: Guide,
    /// One for each device.
    pub(super) avoidance: Vec<Mutex<Avoidance>>,
    profiles: Arc<Profiles>,
    pub(super) schedule: Mutex<Schedule>,
    pub(super) start: Instant,
    /// How many lost devices have had their cases saved.
    saved_losses: AtomicUsize,
}

impl<'a> Campaign<'a> {
    /// `start` is when the run's time began to count.
    pub fn new(
        testbed: &'a Testbed,
        options: &'a Options,
        known: &'a Known,
        folder: OutputFolder,
        start: Instant,
    ) -> Result<Self> {
        folder
            .strays
            .iter()
            .for_each(|it| eprintln!("warning: skipping {}, which holds no readable failure", it.display()));
        folder.ledger.promote_deferred()?;
        folder.ledger.carry_over(|record| is_in_scope(testbed, record));
        if options.coverage != Coverage::Off {
            points::restore(testbed, &folder.root);
        }
        let mut statistics = folder.statistics.clone();
        statistics.runs.push(folder.ledger.invocation.clone());
        Ok(Campaign {
            testbed,
            options,
            known,
            panic_log: PanicLog::default(),
            guide: Guide::default(),
            avoidance: testbed.devices.iter().map(|_| Mutex::default()).collect(),
            profiles: Arc::default(),
            schedule: Schedule::new(testbed, options, statistics).into(),
            folder,
            start,
            saved_losses: AtomicUsize::new(0),
        })
    }

    pub fn triage(&self) -> Triage<'_> {
        let OutputFolder { store, ledger, .. } = &self.folder;
        let (profiles, takes_samples) = (self.profiles.clone(), self.options.triage);
        Triage { profiles, takes_samples, ..Triage::new(self.testbed, store, ledger, self.known) }
    }

    /// Runs until the time or the cases are used up or the process is halted, and calls `watch` every second.
    pub fn run(&self, mut watch: impl FnMut(&Tally)) -> Result<Tally> {
        let result = std::thread::scope(|scope| {
            // The other jobs would wait for ever for a job that has panicked.
            let work =
                || catch_unwind(AssertUnwindSafe(|| self.work())).unwrap_or_else(|_| bail!("clfuzz itself has a bug"));
            let work = move || Halted::ignore(work()).inspect_err(|_| halt());
            let jobs = (0..self.options.jobs).map(|_| scope.spawn(work)).collect_vec();
            let (mut saved, mut saving) = (Instant::now(), Ok(()));
            for tick in (0u64..).take_while(|_| !jobs.iter().all(|job| job.is_finished())) {
                std::thread::sleep(TICK);
                if saving.is_err() || self.is_over() {
                    halt();
                } else if saved.elapsed() >= SAVE_INTERVAL {
                    (saved, saving) = (Instant::now(), self.save());
                    release_freed_memory();
                }
                if (tick + 1) % TICKS_BETWEEN_GAPS == 0 {
                    self.record_gaps();
                }
                if tick % TICKS_BETWEEN_UPDATES == 0 {
                    watch(&self.tally());
                }
            }
            jobs.into_iter().try_for_each(|job| job.join().expect("a job does not panic").map(drop)).and(saving)
        });
        self.record_gaps();
        result.and(self.save()).map(|()| self.tally())
    }

    /// Whether the time is up. The batches that are running get a little longer, so that their divergences are confirmed.
    fn is_over(&self) -> bool {
        let grace = |time: Duration| {
            if self.schedule.lock().running_batches > 0 { (time / 10).min(MAX_GRACE) } else { Duration::ZERO }
        };
        self.options.time.is_some_and(|time| self.start.elapsed() >= time + grace(time))
    }

    fn tally(&self) -> Tally {
        let tally = self.schedule.lock().tally.clone();
        Tally {
            elapsed: self.start.elapsed(),
            summary: self.folder.ledger.summary(),
            coverage: self.coverage(),
            ..tally
        }
    }

    /// How many points of each device have been reached, if that is measured.
    fn coverage(&self) -> Vec<Option<u64>> {
        let count = |device| self.testbed.coverage(device).count().filter(|_| self.options.coverage != Coverage::Off);
        self.testbed.devices.iter().map(count).collect()
    }

    fn record_gaps(&self) {
        let measured = self.testbed.devices.iter().filter(|_| self.options.coverage != Coverage::Off);
        let gaps = measured.map(|device| (device.name(), self.testbed.gaps(device))).collect_vec();
        self.schedule.lock().record_gaps(gaps);
    }

    fn save(&self) -> Result<()> {
        let (bugs, coverage) = (self.folder.store.lock().findings.len(), self.coverage().into_iter().flatten().sum());
        let statistics = self.schedule.lock().snapshot(self.start.elapsed(), bugs, coverage);
        points::save(self.testbed, &self.folder.root)?;
        self.folder.save(Statistics { latest: self.folder.first_met_bugs(), ..statistics })
    }

    /// Saves the cases of a GPU as soon as it is lost, as the fault may take the machine down next.
    pub(super) fn save_new_losses(&self) -> Result<()> {
        let lost = self.testbed.devices.iter().filter(|device| self.testbed.lost(device).is_some()).count();
        if self.saved_losses.fetch_max(lost, Ordering::Relaxed) < lost {
            self.triage().save_losses().map(drop)
        } else {
            Ok(())
        }
    }

    fn work(&self) -> Result<()> {
        loop {
            self.save_new_losses()?;
            Halted::check()?;
            let task = self.folder.ledger.inspect(|records| {
                let records = records.filter(|it| self.options.triage && is_in_scope(self.testbed, it)).collect_vec();
                self.schedule.lock().next(self.testbed, self.options, self.start.elapsed(), &records)
            });
            match task {
                Task::Fuzz { device, ordinals } => self.fuzz(&self.testbed.devices[device], ordinals)?,
                Task::Triage { record, turn } => self.take_turn(&record, turn)?,
                Task::Wait => std::thread::sleep(TICK / 2),
                Task::Done => return Ok(()),
            }
        }
    }

    /// Triages a record that this job has claimed, and then looks for repeats of whatever new bugs that has found.
    fn take_turn(&self, record: &Record, turn: Option<Duration>) -> Result<()> {
        let (triage, mut new_bugs) = (Triage { turn, ..self.triage() }, Vec::new());
        self.work_on(record, |case, device| {
            let known_before = triage.bugs_on(device);
            let reductions = triage.settle(record, case, device, Repeats::Count)?;
            new_bugs = triage.bugs_on(device);
            // A further example of an old bug may explain other waiting cases too.
            let is_old = |bug: &Bug| known_before.iter().any(|old| old.id == bug.id && old.case == bug.case);
            new_bugs.retain(|bug| !is_old(bug) && reductions.iter().any(|it| it.finding == bug.id));
            let has_used_its_turn = self.folder.ledger.get(&record.id).turns > record.turns;
            Ok((new_bugs.iter().filter(|bug| !bug.is_known).count(), has_used_its_turn))
        })?;
        let may_be_repeat = |other: &Record| {
            let has_symptom = |found| new_bugs.iter().any(|bug| bug.identity.symptom == Symptom::of(found));
            (other.state, &other.target) == (State::Pending, &record.target)
                && is_in_scope(self.testbed, other)
                && other.unexplained.iter().any(has_symptom)
        };
        for id in self.folder.ledger.waiting().into_iter().filter(may_be_repeat).map(|other| other.id) {
            // Another job may have closed the record in the meantime.
            let claim =
                |other: &&Record| other.id == id && other.is_waiting() && self.schedule.lock().queue.claim(other);
            if let Some(other) = self.folder.ledger.inspect(|mut records| records.find(claim).cloned()) {
                self.work_on(&other, |case, device| {
                    triage.close_if_repeat(&other, case, device, &new_bugs).map(|()| (0, true))
                })?;
            }
        }
        Ok(())
    }

    /// Runs `task` on the case and the device of a claimed record, charges the budget for it, and releases the record.
    /// `task` returns how many new bugs it has filed, and whether the record is worth taking again if it still waits.
    fn work_on(&self, record: &Record, task: impl FnOnce(&Case, &Device) -> Result<(usize, bool)>) -> Result<()> {
        let (start, cpu, folder) = (Instant::now(), Testbed::driver_cpu(), self.folder.ledger.folder_of(record));
        let result = self.panic_log.catch(&folder.display().to_string(), || {
            let case =
                Case::load(&folder.join(CASE_FILE)).inspect_err(|error| eprintln!("warning: skipping {error:#}"));
            let device = case.as_ref().ok().and_then(|case| self.testbed.device_for(case.found.as_ref()?));
            let device = device.filter(|it| self.testbed.is_usable(it) && !self.testbed.is_baseline(it));
            case.ok().zip(device).map_or(Ok((0, false)), |(case, device)| task(&case, device))
        });
        let (new_findings, may_retry) = result.as_ref().ok().copied().flatten().unwrap_or_default();
        let closed_records = usize::from(!self.folder.ledger.get(&record.id).is_waiting());
        let mut schedule = self.schedule.lock();
        schedule.queue.release(
            record,
            Work { seconds: start.elapsed().as_secs_f64(), new_findings, closed_records },
            may_retry,
        );
        schedule.tally.spent.triage += (Testbed::driver_cpu() - cpu).as_secs_f64();
        result.map(drop)
    }
}

/// Whether this run answers for a record. A run against a baseline leaves alone what was not compared with that baseline.
fn is_in_scope(testbed: &Testbed, record: &Record) -> bool {
    testbed.settings.baseline.is_none() || record.baseline == testbed.settings.baseline
}
