//! What an output folder remembers between runs, in `.state/`. Findings hold no counts, so runs do not rewrite them.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

use crate::case::{Level, Verdict, read_text, write_file};

const FORMAT: u32 = 1;
const MAX_POINTS: usize = 400;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceTotals {
    pub completed: u64,
    /// Cases that it lacks something for, and that it was spared because they would hit a bug found already.
    pub skipped: u64,
    pub avoided: u64,
    pub cpu_seconds: f64,
    pub verdicts: BTreeMap<Level, BTreeMap<Verdict, u64>>,
    /// Seconds into a run at which it first diverged.
    pub first_divergence: Option<f64>,
}

/// Processor seconds by what they were spent on.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    pub new_cases: f64,
    /// Telling repeats from news, and confirming.
    pub confirming: f64,
    pub triage: f64,
    /// In clfuzz's own process and the SPIR-V translator; the others are in drivers.
    pub own: f64,
    /// The part of `own` in which new cases were generated, interpreted and judged.
    pub own_on_new_cases: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Point {
    pub seconds: f64,
    pub cases: u64,
    pub bugs: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    format: u32,
    /// For each seed with its features and shard, and each device, the cases that are done.
    pub done: BTreeMap<String, BTreeMap<String, RangeSet<u64>>>,
    /// How often each bug was met.
    pub counts: BTreeMap<String, u64>,
    /// The bugs that the latest run met first.
    pub latest: Vec<String>,
    pub devices: BTreeMap<String, DeviceTotals>,
    /// In how many judged cases each feature was.
    pub features: BTreeMap<String, u64>,
    pub spent: Spent,
    pub timeline: Vec<Point>,
    /// The totals of the folders merged into this one, by path, so that merging one again replaces its share.
    pub merged: BTreeMap<String, Box<State>>,
}

fn add_counts<K: Ord + Clone>(to: &mut BTreeMap<K, u64>, from: &BTreeMap<K, u64>) {
    from.iter().for_each(|(key, count)| *to.entry(key.clone()).or_default() += count);
}

impl DeviceTotals {
    pub fn add(&mut self, other: &DeviceTotals) {
        self.completed += other.completed;
        self.skipped += other.skipped;
        self.avoided += other.avoided;
        self.cpu_seconds += other.cpu_seconds;
        other.verdicts.iter().for_each(|(level, counts)| add_counts(self.verdicts.entry(*level).or_default(), counts));
        self.first_divergence = self.first_divergence.or(other.first_divergence);
    }
}

impl Spent {
    pub fn add(&mut self, other: Spent) {
        self.new_cases += other.new_cases;
        self.confirming += other.confirming;
        self.triage += other.triage;
        self.own += other.own;
        self.own_on_new_cases += other.own_on_new_cases;
    }
}

impl State {
    pub fn path(out: &Path) -> PathBuf {
        out.join(".state/campaign.json")
    }

    /// An empty state if the folder has none.
    pub fn read(out: &Path) -> Result<State> {
        let path = State::path(out);
        if !path.exists() {
            return Ok(State { format: FORMAT, ..State::default() });
        }
        let state: State = serde_json::from_str(&read_text(&path)?).with_context(|| path.display().to_string())?;
        ensure!(
            state.format == FORMAT,
            "{}: format: is {}, and this clfuzz reads {FORMAT}",
            path.display(),
            state.format
        );
        Ok(state)
    }

    pub fn note(&mut self, point: Point) {
        self.timeline.push(point);
        // Keeping points evenly apart bounds the file however long the night is.
        let (spacing, mut kept) = (point.seconds / MAX_POINTS as f64, f64::MIN);
        self.timeline.retain(|it| {
            let keeps = it.seconds - kept >= spacing || it.seconds == point.seconds;
            kept = if keeps { it.seconds } else { kept };
            keeps
        });
    }

    /// This folder's own figures together with those merged into it. Shards ran side by side, so their times overlap.
    pub fn total(&self) -> State {
        let mut total = State { merged: BTreeMap::new(), ..self.clone() };
        for part in self.merged.values() {
            add_counts(&mut total.counts, &part.counts);
            add_counts(&mut total.features, &part.features);
            part.devices.iter().for_each(|(name, totals)| total.devices.entry(name.clone()).or_default().add(totals));
            total.spent.add(part.spent);
            total.latest.extend(part.latest.clone());
            let (own, other) = (std::mem::take(&mut total.timeline), &part.timeline);
            let at = |line: &[Point], seconds: f64| {
                line.iter().rev().find(|it| it.seconds <= seconds).copied().unwrap_or_default()
            };
            for &Point { seconds, .. } in
                if own.last().map(|it| it.seconds) > other.last().map(|it| it.seconds) { &own } else { other }
            {
                let (own, other) = (at(&own, seconds), at(other, seconds));
                total.timeline.push(Point { seconds, cases: own.cases + other.cases, bugs: own.bugs.max(other.bugs) });
            }
        }
        total
    }
}

/// The right to change an output folder, held until this is dropped or the process ends.
pub struct StateFile {
    out: PathBuf,
    _lock: File,
}

impl StateFile {
    pub fn lock(out: &Path) -> Result<StateFile> {
        let path = State::path(out).with_file_name("lock");
        let open = || fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create(&path));
        let lock = open().with_context(|| format!("cannot write in {}", out.display()))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "{}: another clfuzz is using it; give this one another --out, and `clfuzz merge` them later",
                out.display()
            ),
            locked => locked.with_context(|| format!("cannot lock {}", path.display()))?,
        }
        Ok(StateFile { out: out.to_owned(), _lock: lock })
    }

    pub fn load(&self) -> Result<State> {
        State::read(&self.out)
    }

    pub fn save(&self, state: &State) -> Result<()> {
        write_file(&State::path(&self.out), &serde_json::to_vec(state)?)
    }
}
