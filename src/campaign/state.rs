//! What an output folder remembers between runs, in `.state/`. Findings hold no counts, so runs do not rewrite them.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

use crate::case::{Level, Verdict, label, write_file};
use crate::check::{Device, Gap};

const FORMAT: u32 = 1;
const MAX_POINTS: usize = 400;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceTotals {
    pub completed: u64,
    /// Cases that it lacks something for, and those left out because they would hit a bug found already.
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
    /// Recognising repeats, and confirming.
    pub confirming: f64,
    pub triage: f64,
    /// In clfuzz's own process and the SPIR-V translator; the others are in drivers.
    pub own: f64,
    /// The part of `own` in which new cases were generated, interpreted and judged.
    pub own_on_new_cases: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Moment {
    pub seconds: f64,
    pub cases: u64,
    pub bugs: usize,
    /// Over all devices.
    #[serde(default)]
    pub coverage: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    format: u32,
    /// Otherwise all devices go by their driver and version, as in the released format.
    is_keyed_by_target: bool,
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
    pub timeline: Vec<Moment>,
    /// For each device, the least reached parts of its driver.
    pub gaps: BTreeMap<String, Vec<Gap>>,
    /// A name for each run that the figures above come from, oldest first. Wherever a folder moves, these tell it.
    runs: Vec<String>,
    /// The figures of each folder that was merged into this one.
    pub merged: BTreeMap<String, Box<State>>,
}

fn add_counts<K: Ord + Clone>(to: &mut BTreeMap<K, u64>, from: &BTreeMap<K, u64>) {
    from.iter().for_each(|(key, count)| *to.entry(key.clone()).or_default() += count);
}

fn rename<V>(map: &mut BTreeMap<String, V>, old: &str, new: String) {
    let moved = map.remove(old).map(|value| (new, value));
    map.extend(moved);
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

    /// An empty state if the folder has none, or a damaged one. Findings do not depend on it.
    pub fn read(out: &Path) -> Result<State> {
        Ok(State::parse(out)?.unwrap_or_else(|cause| {
            eprintln!("warning: {cause}; going on without its counts and progress");
            State { format: FORMAT, ..State::default() }
        }))
    }

    /// The inner error is how the file is damaged.
    fn parse(out: &Path) -> Result<Result<State, String>> {
        let path = State::path(out);
        if !path.exists() {
            return Ok(Ok(State { format: FORMAT, ..State::default() }));
        }
        let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
        let value: Result<serde_json::Value, _> = serde_json::from_slice(&bytes);
        if let Some(format) = value.as_ref().ok().and_then(|value| value["format"].as_u64()) {
            ensure!(
                format == u64::from(FORMAT),
                "{}: format: is {format}, and this clfuzz reads {FORMAT}",
                path.display()
            );
        }
        let state = value.and_then(serde_json::from_value).map(|mut state: State| {
            state.format = FORMAT;
            state.give_history();
            state.merged.values_mut().for_each(|share| share.give_history());
            state
        });
        Ok(state.map_err(|error| format!("{} is damaged ({error})", path.display())))
    }

    /// Figures that name no run, as in the released format, are named after what they are.
    pub(super) fn give_history(&mut self) {
        let timeline: Vec<(u64, u64)> =
            self.timeline.iter().map(|it| ((it.seconds * 100.0) as u64, it.cases)).collect();
        // Merging renames bugs, so their counts are used only where there is nothing else.
        let counts = Some(&self.counts).filter(|counts| timeline.is_empty() && !counts.is_empty());
        if self.runs.is_empty() && (counts.is_some() || !timeline.is_empty()) {
            let figures = format!("{timeline:?} {:?} {counts:?}", self.features);
            self.runs.push(blake3::hash(figures.as_bytes()).to_hex()[..16].to_owned());
        }
    }

    /// Hands the progress and the counts of a driver to the target that has since been named for it.
    pub(super) fn key_by_target(&mut self, devices: &[Device]) {
        let is_old = !std::mem::replace(&mut self.is_keyed_by_target, true);
        for device in devices.iter().filter(|device| is_old && device.target.is_plain()) {
            let old = format!("{}: {}", label(None, &device.driver, &device.version), device.model());
            if devices.iter().all(|other| other.name() != old) {
                rename(&mut self.devices, &old, device.name());
                self.done.values_mut().for_each(|done| rename(done, &old, device.name()));
            }
        }
    }

    pub(super) fn rename_bugs(&mut self, ids: &HashMap<String, String>) {
        let renamed = |id: String| ids.get(&id).cloned().unwrap_or(id);
        for (id, hits) in std::mem::take(&mut self.counts) {
            *self.counts.entry(renamed(id)).or_default() += hits;
        }
        self.latest = self.latest.drain(..).map(renamed).collect();
    }

    /// Adds another folder's own figures, in place of any from an earlier time in that folder.
    pub(super) fn add_share(&mut self, mut share: State) {
        let Some(name) = share.runs.last().cloned() else { return };
        let is_outdated =
            self.merged.values().any(|held| held.runs.len() > share.runs.len() && held.runs.contains(&name));
        if !is_outdated && !self.runs.contains(&name) {
            share.done.clear();
            self.merged.retain(|_, held| !share.runs.starts_with(&held.runs));
            self.merged.insert(name, Box::new(share));
        }
    }

    pub fn note(&mut self, point: Moment) {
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
            total.gaps.extend(part.gaps.clone());
            total.latest.extend(part.latest.clone());
            let (own, other) = (std::mem::take(&mut total.timeline), &part.timeline);
            let at = |line: &[Moment], seconds: f64| {
                line.iter().rev().find(|it| it.seconds <= seconds).copied().unwrap_or_default()
            };
            for &Moment { seconds, .. } in
                if own.last().map(|it| it.seconds) > other.last().map(|it| it.seconds) { &own } else { other }
            {
                let (own, other) = (at(&own, seconds), at(other, seconds));
                total.timeline.push(Moment {
                    seconds,
                    cases: own.cases + other.cases,
                    bugs: own.bugs.max(other.bugs),
                    coverage: own.coverage.max(other.coverage),
                });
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

    /// A damaged file is kept beside the one that replaces it.
    pub fn load(&self) -> Result<State> {
        State::parse(&self.out)?.or_else(|cause| {
            let path = State::path(&self.out);
            let names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
            let aside = names.into_iter().find(|name| !name.exists()).expect("some number is free");
            fs::rename(&path, &aside).with_context(|| cause.clone())?;
            eprintln!("warning: {cause}; it is now {}, and counts and progress start afresh", aside.display());
            State::read(&self.out)
        })
    }

    /// The state, for a run that will add to its figures.
    pub fn begin_run(&self) -> Result<State> {
        let mut state = self.load()?;
        state.runs.push(format!("{:016x}", RandomState::new().hash_one(())));
        Ok(state)
    }

    pub fn save(&self, state: &State) -> Result<()> {
        write_file(&State::path(&self.out), &serde_json::to_vec(state)?)
    }
}
