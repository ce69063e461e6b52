//! Who does what next. Each device moves through the cases at its own pace, with an equal share of the time.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use rangemap::RangeSet;

use super::queue::Queue;
use super::state::{DeviceTotals, Moment, Spent, State};
use super::{Compared, Coverage, Options, Shard, pending_name};
use crate::check::{Device, Gap, Testbed, own_cpu};
use crate::generate::Feature;

/// The sizes of program that are tried on each device; the first is also the guess before there are measurements.
const BATCH_SIZES: [usize; 3] = [24, 8, 48];

pub enum Task {
    Fuzz { device: usize, ordinals: Vec<u64> },
    Triage { folder: PathBuf, turn: Option<Duration> },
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
    /// How often each bug or known issue was met.
    pub hits: BTreeMap<String, u64>,
    /// Without a baseline, every failure counts as a regression.
    pub compared: Vec<Compared>,
    /// The devices that have had a case judged both on them and on the baseline.
    pub comparable: BTreeSet<usize>,
    pub pending: usize,
    /// The cases in the folder that wait for room among the pending ones.
    pub deferred: usize,
    /// The confirmed divergences that were not saved, as too many like them are deferred.
    pub only_counted: u64,
    /// A message for each reduced case whose `repro.c` did not fail.
    pub disputes: Vec<String>,
    /// Those of the pending cases that look like repeats.
    pub samples: usize,
    pub spent: Spent,
    /// For each device that is measured, how much of its driver the folder's runs have reached.
    pub coverage: Vec<Option<u64>>,
    pub corpus: usize,
}

impl Tally {
    /// Gives a pending regression the `id` that it was filed under, or forgets one that is gone.
    pub(super) fn rename_regression(&mut self, folder: &Path, id: Option<&str>) {
        let Some(at) = self.compared.iter().position(|it| it.name == pending_name(folder)) else { return };
        let (pending, Some(id)) = (self.compared.remove(at), id) else { return };
        match self.compared.iter_mut().find(|it| it.name == id && it.target == pending.target) {
            Some(filed) => filed.cases += pending.cases,
            None => self.compared.push(Compared { name: id.into(), ..pending }),
        }
    }

    /// The cases that wait for triage and are not known to be repeats.
    pub fn unexplained(&self) -> usize {
        self.pending - self.samples + self.deferred
    }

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
    /// For each bug, the cases that had what it needs, and those of them that hit it.
    exposure: HashMap<String, (f64, f64)>,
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
    state: State,
    /// Where the timeline stood when this invocation began.
    origin: Moment,
    key: String,
    /// The ordinals that this invocation may use.
    wanted: RangeSet<u64>,
    lanes: Vec<Lane>,
    names: Vec<String>,
    pub tally: Tally,
    queue: Queue,
    fuzzing: usize,
}

impl Schedule {
    pub fn new(testbed: &Testbed, options: &Options, mut state: State) -> Schedule {
        let Shard { number, count } = options.shard;
        let mut key = format!(
            "{} --seed {} --shard {number}/{count}{}",
            env!("CARGO_PKG_VERSION"),
            options.seed,
            options.selection
        );
        key.extend((!testbed.settings.options.is_empty()).then(|| format!(" --options {}", testbed.settings.options)));
        key.extend(testbed.settings.baseline.iter().map(|name| format!(" --baseline {name}")));
        key.extend((options.coverage == Coverage::Guide).then_some(" --coverage guide"));
        let names = testbed.devices.iter().map(Device::name).collect_vec();
        state.key_by_target(&testbed.devices);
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

    pub fn next(&mut self, testbed: &Testbed, options: &Options, elapsed: Duration, pending: &[PathBuf]) -> Task {
        let is_open =
            |lane: &usize| testbed.lost(&testbed.devices[*lane]).is_none() && self.unclaimed(*lane).next().is_some();
        let lane = (0..self.lanes.len())
            .filter(is_open)
            .min_by(|&a, &b| self.lanes[a].seconds.total_cmp(&self.lanes[b].seconds));
        let left = options.time.map(|time| time.saturating_sub(elapsed));
        if let Some(folder) = self.queue.take(pending, options, elapsed, lane.is_none()) {
            return Task::Triage { turn: lane.map(|_| self.queue.turn(&folder)), folder };
        }
        let Some(device) = lane else {
            return if self.fuzzing + self.queue.in_hand() > 0 { Task::Wait } else { Task::Done };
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

    pub fn triaged(&mut self, folder: &Path, time: Duration, cpu: Duration, wants_more: bool) {
        self.queue.finished(folder, time, wants_more);
        self.tally.spent.triage += cpu.as_secs_f64();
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

    /// Counts a hit of bug `id`, and gives how many there have been in this folder.
    pub fn count(&mut self, device: &Device, id: &str, elapsed: Duration) -> u64 {
        self.tally.devices[device.id].first_divergence.get_or_insert(elapsed.as_secs_f64());
        self.lanes[device.id].exposure.entry(id.into()).or_default().1 += 1.0;
        let hits = self.tally.hits.entry(id.into()).or_default();
        *hits += 1;
        *hits + self.state.counts.get(id).unwrap_or(&0)
    }

    /// Whether `device` should run a case that has what bug `id` needs. If such cases often hit it, only some are run.
    pub fn admits(&mut self, device: &Device, id: &str, ordinal: u64) -> bool {
        const TOLERATED_RATE: f64 = 0.02;
        const LEAST_SHARE: f64 = 0.04;
        let (exposed, hits) = self.lanes[device.id].exposure.entry(id.into()).or_default();
        let share = if *hits < 3.0 { 1.0 } else { (TOLERATED_RATE * *exposed / *hits).max(LEAST_SHARE) };
        // Multiples of the golden ratio spread evenly, whatever pattern the ordinals have.
        let admitted = (ordinal as f64 * 0.618_033_988_749_895).fract() < share;
        *exposed += f64::from(u8::from(admitted));
        admitted
    }

    pub fn note_gaps(&mut self, gaps: Vec<(String, Vec<Gap>)>) {
        self.state.gaps.extend(gaps.into_iter().filter(|(_, gaps)| !gaps.is_empty()));
    }

    /// The folder's state with this invocation's work added.
    pub fn snapshot(&mut self, elapsed: Duration, bugs: usize, coverage: u64) -> State {
        self.tally.spent.own = own_cpu().as_secs_f64();
        let before = self.origin;
        self.state.note(Moment {
            seconds: before.seconds + elapsed.as_secs_f64(),
            cases: before.cases + self.tally.cases(),
            bugs,
            coverage: if coverage > 0 { coverage } else { before.coverage },
        });
        let mut state = self.state.clone();
        state.latest = self.tally.hits.keys().filter(|id| !state.counts.contains_key(*id)).cloned().collect();
        self.tally.hits.iter().for_each(|(id, hits)| *state.counts.entry(id.clone()).or_default() += hits);
        self.names
            .iter()
            .zip(&self.tally.devices)
            .for_each(|(name, it)| state.devices.entry(name.clone()).or_default().add(it));
        state.spent.add(self.tally.spent);
        state
    }
}
