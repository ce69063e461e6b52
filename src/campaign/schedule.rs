//! Assigns tasks to jobs. Each device moves through the cases at its own pace, with an equal share of the time.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use rangemap::RangeSet;

use super::queue::{Queue, turn_of};
use super::state::{DeviceTotals, Spent, TimelinePoint};
use super::{Coverage, Options, Shard, Statistics};
use crate::check::{Device, Gap, Testbed, own_cpu};
use crate::generate::{Feature, VERSION};
use crate::ledger::{Record, Summary};

/// The numbers of cases per program that are tried on each device. The first is used before there are measurements.
const BATCH_SIZES: [usize; 3] = [24, 8, 48];

pub enum Task {
    Fuzz { device: usize, ordinals: Vec<u64> },
    Triage { record: Box<Record>, turn: Option<Duration> },
    Wait,
    Done,
}

/// What this invocation has done.
#[derive(Clone, Default)]
pub struct Tally {
    pub elapsed: Duration,
    /// The ordinals of the cases that at least one device has judged.
    pub(super) judged: RangeSet<u64>,
    pub devices: Vec<DeviceTotals>,
    /// What became of the divergences.
    pub summary: Summary,
    /// The devices that have judged at least one case that their baseline has also judged.
    pub comparable: BTreeSet<usize>,
    pub spent: Spent,
    /// For each device whose coverage is measured, how many points all runs in this output folder have reached.
    pub coverage: Vec<Option<u64>>,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.judged.iter().map(|range| range.end - range.start).sum()
    }
}

/// The results of one batch of cases.
#[derive(Default)]
pub struct Batch {
    pub ordinals: Vec<u64>,
    /// The ordinals that need not run again, because their cases were judged or skipped.
    pub done: Vec<u64>,
    /// The ordinals in `done` whose cases were judged.
    pub judged: Vec<u64>,
    pub totals: DeviceTotals,
    pub features: Vec<Feature>,
    pub spent: Spent,
    pub time: Duration,
}

/// The scheduling state of one device.
#[derive(Default)]
struct DeviceProgress {
    /// The ordinals that are done or in progress.
    claimed: RangeSet<u64>,
    seconds: f64,
    /// For each of [`BATCH_SIZES`], the processor seconds spent and the number of cases judged so far.
    costs: [(f64, f64); 3],
    batches: usize,
}

impl DeviceProgress {
    fn seconds_per_case(&self) -> f64 {
        let (seconds, cases) = self.costs.iter().fold((0.0, 0.0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
        (seconds + 0.5) / (cases + 1.0)
    }

    /// Returns the batch size with the lowest cost per case. The first batches, and every tenth, try the sizes in turn.
    fn batch_size(&mut self) -> usize {
        self.batches += 1;
        let cost = |choice: &usize| self.costs[*choice].0 / self.costs[*choice].1.max(1.0);
        let cheapest = (0..BATCH_SIZES.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        BATCH_SIZES[if self.batches <= BATCH_SIZES.len() || self.batches.is_multiple_of(10) {
            (self.batches - 1) % BATCH_SIZES.len()
        } else {
            cheapest
        }]
    }
}

pub struct Schedule {
    statistics: Statistics,
    /// The last point of the timeline when this invocation began.
    origin: TimelinePoint,
    /// Identifies this run's sequence of cases in [`Statistics::done`].
    key: String,
    /// The ordinals that this invocation may use.
    wanted: RangeSet<u64>,
    progress: Vec<DeviceProgress>,
    device_names: Vec<String>,
    pub tally: Tally,
    pub queue: Queue,
    pub running_batches: usize,
}

impl Schedule {
    pub fn new(testbed: &Testbed, options: &Options, mut statistics: Statistics) -> Schedule {
        let Shard { number, count } = options.shard;
        let mut key =
            format!("generator {VERSION} --seed {} --shard {number}/{count}{}", options.seed, options.selection);
        key.extend((!testbed.settings.options.is_empty()).then(|| format!(" --options {}", testbed.settings.options)));
        key.extend(testbed.settings.baseline.iter().map(|name| format!(" --baseline {name}")));
        key.extend((options.coverage == Coverage::Guide).then_some(" --coverage guide"));
        let device_names = testbed.devices.iter().map(Device::name).collect_vec();
        let done = statistics.done.entry(key.clone()).or_default();
        let progress = device_names
            .iter()
            .map(|name| DeviceProgress {
                claimed: done.get(name).cloned().unwrap_or_default(),
                ..DeviceProgress::default()
            })
            .collect_vec();
        let everything = 0..1 << 40;
        let wanted = match options.cases {
            Some(mut left) => {
                let claimed_anywhere: RangeSet<u64> =
                    progress.iter().flat_map(|it| it.claimed.iter().cloned()).collect();
                let parts = claimed_anywhere.gaps(&everything).map(|gap| {
                    let length = left.min(gap.end - gap.start);
                    left -= length;
                    gap.start..gap.start + length
                });
                parts.filter(|part| !part.is_empty()).collect()
            }
            None => [everything].into(),
        };
        let tally = Tally { devices: vec![DeviceTotals::default(); progress.len()], ..Tally::default() };
        let origin = statistics.timeline.last().copied().unwrap_or_default();
        Schedule {
            statistics,
            origin,
            key,
            wanted,
            progress,
            device_names,
            tally,
            queue: Queue::default(),
            running_batches: 0,
        }
    }

    fn unclaimed(&self, device: usize) -> impl Iterator<Item = u64> {
        self.wanted.iter().flat_map(move |range| self.progress[device].claimed.gaps(range)).flatten()
    }

    pub fn next(&mut self, testbed: &Testbed, options: &Options, elapsed: Duration, records: &[&Record]) -> Task {
        let has_work = |id: &usize| testbed.is_usable(&testbed.devices[*id]) && self.unclaimed(*id).next().is_some();
        let next_device = (0..self.progress.len())
            .filter(has_work)
            .min_by(|&a, &b| self.progress[a].seconds.total_cmp(&self.progress[b].seconds));
        let left = options.time.map(|time| time.saturating_sub(elapsed));
        if left == Some(Duration::ZERO) {
            return Task::Done;
        }
        if let Some(record) = self.queue.take(records, options, elapsed, next_device.is_none()) {
            return Task::Triage { turn: next_device.map(|_| turn_of(&record)), record: record.into() };
        }
        let Some(device) = next_device else {
            return if self.running_batches > 0 || self.queue.is_busy() { Task::Wait } else { Task::Done };
        };

        let per_case = self.progress[device].seconds_per_case();
        // A batch that the time limit interrupts is wasted, and the last cases should be shared among the jobs.
        let cases_in_time_left = left.map_or(usize::MAX, |left| (left.as_secs_f64() / per_case / 6.0) as usize);
        let size = options.batch.unwrap_or_else(|| self.progress[device].batch_size().min(cases_in_time_left));
        let jobs_each = options.jobs.div_ceil(self.progress.len());
        let share = self.unclaimed(device).take(size * jobs_each).count().div_ceil(jobs_each);
        let ordinals = self.unclaimed(device).take(share.max(1)).collect_vec();
        self.progress[device].claimed.extend(ordinals.iter().map(|&ordinal| ordinal..ordinal + 1));
        self.progress[device].seconds += per_case * ordinals.len() as f64;
        self.running_batches += 1;
        Task::Fuzz { device, ordinals }
    }

    pub fn finished(&mut self, device: &Device, batch: Batch) {
        self.running_batches -= 1;
        let progress = &mut self.progress[device.id];
        progress.seconds += batch.time.as_secs_f64() - progress.seconds_per_case() * batch.ordinals.len() as f64;
        let choice = BATCH_SIZES.iter().position_min_by_key(|size| size.abs_diff(batch.ordinals.len())).unwrap_or(0);
        progress.costs[choice].0 += batch.spent.new_cases;
        progress.costs[choice].1 += batch.judged.len() as f64;
        let single = |&ordinal: &u64| ordinal..ordinal + 1;
        let done = self
            .statistics
            .done
            .entry(self.key.clone())
            .or_default()
            .entry(self.device_names[device.id].clone())
            .or_default();
        done.extend(batch.done.iter().map(single));
        self.tally.judged.extend(batch.judged.iter().map(single));
        self.tally.devices[device.id].add(&batch.totals);
        self.tally.spent.add(batch.spent);
        batch
            .features
            .iter()
            .for_each(|feature| *self.statistics.features.entry(feature.to_string()).or_default() += 1);
    }

    pub fn record_gaps(&mut self, gaps: Vec<(String, Vec<Gap>)>) {
        self.statistics.gaps.extend(gaps.into_iter().filter(|(_, gaps)| !gaps.is_empty()));
    }

    /// The output folder's statistics with this invocation's work added.
    pub fn snapshot(&mut self, elapsed: Duration, bugs: usize, coverage: u64) -> Statistics {
        self.tally.spent.own = own_cpu().as_secs_f64();
        let before = self.origin;
        self.statistics.add_to_timeline(TimelinePoint {
            seconds: before.seconds + elapsed.as_secs_f64(),
            cases: before.cases + self.tally.cases(),
            bugs,
            coverage: if coverage > 0 { coverage } else { before.coverage },
        });
        let mut statistics = self.statistics.clone();
        self.device_names
            .iter()
            .zip(&self.tally.devices)
            .for_each(|(name, it)| statistics.devices.entry(name.clone()).or_default().add(it));
        statistics.spent.add(self.tally.spent);
        statistics
    }
}
