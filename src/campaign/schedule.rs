//! Who does what next. Each device moves through the cases at its own pace, with an equal share of the time.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use rangemap::RangeSet;

use super::queue::{Queue, turn_of};
use super::state::{DeviceTotals, Moment, Spent};
use super::{Coverage, Options, Shard, Statistics};
use crate::check::{Device, Gap, Testbed, own_cpu};
use crate::generate::{Feature, VERSION};
use crate::ledger::{Record, Summary};

/// The sizes of program that are tried on each device; the first is also the guess before there are measurements.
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
    /// The cases that some device has judged.
    pub(super) judged: RangeSet<u64>,
    pub devices: Vec<DeviceTotals>,
    /// What became of the divergences.
    pub summary: Summary,
    /// The devices on which a case was judged that the baseline judged too.
    pub comparable: BTreeSet<usize>,
    pub spent: Spent,
    /// For each device that is measured, how much of its driver the folder's runs have reached.
    pub coverage: Vec<Option<u64>>,
    pub corpus: usize,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.judged.iter().map(|range| range.end - range.start).sum()
    }
}

/// What a batch came to.
#[derive(Default)]
pub struct Batch {
    pub ordinals: Vec<u64>,
    /// Those that are settled, and of them those that were judged.
    pub done: Vec<u64>,
    pub judged: Vec<u64>,
    pub totals: DeviceTotals,
    pub features: Vec<Feature>,
    pub spent: Spent,
    pub time: Duration,
}

#[derive(Default)]
struct Lane {
    /// Done, or being worked on.
    claimed: RangeSet<u64>,
    seconds: f64,
    /// For each of [`BATCH_SIZES`], the processor seconds and the cases so far.
    costs: [(f64, f64); 3],
    batches: usize,
}

impl Lane {
    fn seconds_per_case(&self) -> f64 {
        let (seconds, cases) = self.costs.iter().fold((0.0, 0.0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
        (seconds + 0.5) / (cases + 1.0)
    }

    /// The cheapest size so far, but each in turn at first and now and then.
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
    state: Statistics,
    /// Where the timeline stood when this invocation began.
    origin: Moment,
    key: String,
    /// The ordinals that this invocation may use.
    wanted: RangeSet<u64>,
    lanes: Vec<Lane>,
    names: Vec<String>,
    pub tally: Tally,
    pub queue: Queue,
    fuzzing: usize,
}

impl Schedule {
    pub fn new(testbed: &Testbed, options: &Options, mut state: Statistics) -> Schedule {
        let Shard { number, count } = options.shard;
        let mut key =
            format!("generator {VERSION} --seed {} --shard {number}/{count}{}", options.seed, options.selection);
        key.extend((!testbed.settings.options.is_empty()).then(|| format!(" --options {}", testbed.settings.options)));
        key.extend(testbed.settings.baseline.iter().map(|name| format!(" --baseline {name}")));
        key.extend((options.coverage == Coverage::Guide).then_some(" --coverage guide"));
        let names = testbed.devices.iter().map(Device::name).collect_vec();
        let done = state.done.entry(key.clone()).or_default();
        let lanes = names
            .iter()
            .map(|name| Lane { claimed: done.get(name).cloned().unwrap_or_default(), ..Lane::default() })
            .collect_vec();
        let everything = 0..1 << 40;
        let wanted = match options.cases {
            Some(mut left) => {
                let anywhere: RangeSet<u64> = lanes.iter().flat_map(|lane| lane.claimed.iter().cloned()).collect();
                let parts = anywhere.gaps(&everything).map(|gap| {
                    let length = left.min(gap.end - gap.start);
                    left -= length;
                    gap.start..gap.start + length
                });
                parts.filter(|part| !part.is_empty()).collect()
            }
            None => [everything].into(),
        };
        let tally = Tally { devices: vec![DeviceTotals::default(); lanes.len()], ..Tally::default() };
        let origin = state.timeline.last().copied().unwrap_or_default();
        Schedule { state, origin, key, wanted, lanes, names, tally, queue: Queue::default(), fuzzing: 0 }
    }

    fn unclaimed(&self, lane: usize) -> impl Iterator<Item = u64> {
        self.wanted.iter().flat_map(move |range| self.lanes[lane].claimed.gaps(range)).flatten()
    }

    pub fn next(&mut self, testbed: &Testbed, options: &Options, elapsed: Duration, records: &[&Record]) -> Task {
        let is_open =
            |lane: &usize| testbed.lost(&testbed.devices[*lane]).is_none() && self.unclaimed(*lane).next().is_some();
        let lane = (0..self.lanes.len())
            .filter(is_open)
            .min_by(|&a, &b| self.lanes[a].seconds.total_cmp(&self.lanes[b].seconds));
        let left = options.time.map(|time| time.saturating_sub(elapsed));
        if let Some(record) = self.queue.take(records, options, elapsed, lane.is_none()) {
            return Task::Triage { turn: lane.map(|_| turn_of(&record)), record: record.into() };
        }
        let Some(device) = lane else {
            return if self.fuzzing > 0 || self.queue.is_busy() { Task::Wait } else { Task::Done };
        };

        let per_case = self.lanes[device].seconds_per_case();
        // A batch that the end cuts short is wasted, and the last cases should be shared among the jobs.
        let in_time = left.map_or(usize::MAX, |left| (left.as_secs_f64() / per_case / 6.0) as usize);
        let size = options.batch.unwrap_or_else(|| self.lanes[device].batch_size().min(in_time));
        let jobs_each = options.jobs.div_ceil(self.lanes.len());
        let share = self.unclaimed(device).take(size * jobs_each).count().div_ceil(jobs_each);
        let ordinals = self.unclaimed(device).take(share.max(1)).collect_vec();
        self.lanes[device].claimed.extend(ordinals.iter().map(|&ordinal| ordinal..ordinal + 1));
        self.lanes[device].seconds += per_case * ordinals.len() as f64;
        self.fuzzing += 1;
        Task::Fuzz { device, ordinals }
    }

    pub fn finished(&mut self, device: &Device, batch: Batch) {
        self.fuzzing -= 1;
        let lane = &mut self.lanes[device.id];
        lane.seconds += batch.time.as_secs_f64() - lane.seconds_per_case() * batch.ordinals.len() as f64;
        let choice = BATCH_SIZES.iter().position_min_by_key(|size| size.abs_diff(batch.ordinals.len())).unwrap_or(0);
        lane.costs[choice].0 += batch.spent.new_cases;
        lane.costs[choice].1 += batch.judged.len() as f64;
        let single = |&ordinal: &u64| ordinal..ordinal + 1;
        let done =
            self.state.done.entry(self.key.clone()).or_default().entry(self.names[device.id].clone()).or_default();
        done.extend(batch.done.iter().map(single));
        self.tally.judged.extend(batch.judged.iter().map(single));
        self.tally.devices[device.id].add(&batch.totals);
        self.tally.spent.add(batch.spent);
        batch.features.iter().for_each(|feature| *self.state.features.entry(feature.to_string()).or_default() += 1);
    }

    pub fn note_gaps(&mut self, gaps: Vec<(String, Vec<Gap>)>) {
        self.state.gaps.extend(gaps.into_iter().filter(|(_, gaps)| !gaps.is_empty()));
    }

    /// The folder's state with this invocation's work added.
    pub fn snapshot(&mut self, elapsed: Duration, bugs: usize, coverage: u64) -> Statistics {
        self.tally.spent.own = own_cpu().as_secs_f64();
        let before = self.origin;
        self.state.note(Moment {
            seconds: before.seconds + elapsed.as_secs_f64(),
            cases: before.cases + self.tally.cases(),
            bugs,
            coverage: if coverage > 0 { coverage } else { before.coverage },
        });
        let mut state = self.state.clone();
        self.names
            .iter()
            .zip(&self.tally.devices)
            .for_each(|(name, it)| state.devices.entry(name.clone()).or_default().add(it));
        state.spent.add(self.tally.spent);
        state
    }
}
