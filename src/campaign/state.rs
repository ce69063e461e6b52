//! The progress and the statistics that an output folder keeps between runs, in `.state/campaign.json`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rangemap::RangeSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::History;
use crate::case::{Level, Verdict, write_file};
use crate::check::Gap;
use crate::ledger::Record;
use crate::migrate::upgrade_state;

const FORMAT: u64 = 2;
const MAX_TIMELINE_POINTS: usize = 400;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceTotals {
    /// The number of cases that were judged.
    pub completed: u64,
    /// The number of cases that the device could not run.
    pub skipped: u64,
    /// How many of the judged cases were rewritten so that they miss a known bug.
    pub avoided: u64,
    pub cpu_seconds: f64,
    pub verdicts: BTreeMap<Level, BTreeMap<Verdict, u64>>,
    /// The seconds from the start of a run to the device's first divergence.
    pub first_divergence: Option<f64>,
}

/// Processor seconds, by activity.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    pub new_cases: f64,
    /// The time spent on confirming failures and recognising repeats.
    pub confirming: f64,
    pub triage: f64,
    /// The time spent in clfuzz's own process and the SPIR-V translator. The fields above count time in the drivers.
    pub own: f64,
    /// The part of `own` in which new cases were generated, interpreted and judged.
    pub own_on_new_cases: f64,
}

/// One point of the timeline, with the totals up to that time.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct TimelinePoint {
    pub seconds: f64,
    pub cases: u64,
    pub bugs: usize,
    /// The coverage points reached, summed over all devices.
    #[serde(default)]
    pub coverage: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    /// The cases that are done. The outer key names the generator, the seed and the flags, and the inner key the device.
    pub done: BTreeMap<String, BTreeMap<String, RangeSet<u64>>>,
    /// The bugs that were first found by the latest run.
    pub latest: Vec<String>,
    pub devices: BTreeMap<String, DeviceTotals>,
    /// For each feature, the number of judged cases that used it.
    pub features: BTreeMap<String, u64>,
    pub spent: Spent,
    pub timeline: Vec<TimelinePoint>,
    /// For each device, the least covered parts of its driver.
    pub gaps: BTreeMap<String, Vec<Gap>>,
    /// The random name of each run that these statistics come from, oldest first. `merge` identifies a folder by its
    /// runs.
    pub runs: Vec<String>,
    /// The builds on which the bugs were seen and fixed, including those of merged folders.
    pub history: History,
    /// The statistics of each folder that was merged into this folder.
    pub merged: BTreeMap<String, Box<Statistics>>,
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

impl Statistics {
    pub fn path(out: &Path) -> PathBuf {
        out.join(".state/campaign.json")
    }

    /// Reads the statistics in `out`. If the file is from an earlier release, also returns its counts of divergences as
    /// ledger records. Findings do not depend on this file, so damage only causes a warning. If `owns_folder`, a
    /// damaged file is moved aside.
    pub(super) fn load(out: &Path, owns_folder: bool) -> Result<(Statistics, Vec<Record>)> {
        let path = Statistics::path(out);
        if !path.exists() {
            return Ok(Default::default());
        }
        let value = serde_json::from_slice::<Value>(&fs::read(&path).with_context(|| path.display().to_string())?);
        let format = value.as_ref().ok().and_then(|value| value["format"].as_u64()).unwrap_or(1);
        ensure!(format <= FORMAT, "{}: format: is {format}, and this clfuzz reads up to {FORMAT}", path.display());
        let parse = |mut value: Value| {
            let records = if format < FORMAT { upgrade_state(&mut value, out)? } else { Vec::new() };
            Ok((serde_json::from_value(value)?, serde_json::from_value(records.into())?))
        };
        value.and_then(parse).or_else(|error| {
            eprintln!("warning: {} is damaged ({error}), so statistics and progress are reset", path.display());
            if owns_folder {
                let names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
                let aside = names.into_iter().find(|name| !name.exists()).expect("some number is free");
                fs::rename(&path, &aside).with_context(|| format!("cannot move {}", path.display()))?;
                eprintln!("note: the damaged file is now {}", aside.display());
            }
            Ok(Default::default())
        })
    }

    pub(super) fn save(&self, out: &Path) -> Result<()> {
        let mut value = serde_json::to_value(self)?;
        value["format"] = FORMAT.into();
        write_file(&Statistics::path(out), &serde_json::to_vec(&value)?)
    }

    /// Adds another folder's own statistics, replacing any that were merged from an earlier state of that folder.
    pub(super) fn add_merged(&mut self, mut other: Statistics) {
        let Some(name) = other.runs.last().cloned() else { return };
        let is_outdated = self
            .merged
            .values()
            .any(|existing| existing.runs.len() > other.runs.len() && existing.runs.contains(&name));
        if !is_outdated && !self.runs.contains(&name) {
            other.done.clear();
            self.merged.retain(|_, existing| !other.runs.starts_with(&existing.runs));
            self.merged.insert(name, Box::new(other));
        }
    }

    pub fn add_to_timeline(&mut self, point: TimelinePoint) {
        self.timeline.push(point);
        // Keeping a minimum distance between points bounds the file's size, however long the run is.
        let (spacing, mut kept) = (point.seconds / MAX_TIMELINE_POINTS as f64, f64::MIN);
        self.timeline.retain(|it| {
            let keeps = it.seconds - kept >= spacing || it.seconds == point.seconds;
            kept = if keeps { it.seconds } else { kept };
            keeps
        });
    }

    /// This folder's own statistics plus the merged statistics. Shards run in parallel, so their timelines overlap.
    pub fn total(&self) -> Statistics {
        let mut total = Statistics { merged: BTreeMap::new(), ..self.clone() };
        for part in self.merged.values() {
            add_counts(&mut total.features, &part.features);
            part.devices.iter().for_each(|(name, totals)| total.devices.entry(name.clone()).or_default().add(totals));
            total.spent.add(part.spent);
            total.gaps.extend(part.gaps.clone());
            total.latest.extend(part.latest.clone());
            let (own, other) = (std::mem::take(&mut total.timeline), &part.timeline);
            let at = |line: &[TimelinePoint], seconds: f64| {
                line.iter().rev().find(|it| it.seconds <= seconds).copied().unwrap_or_default()
            };
            for &TimelinePoint { seconds, .. } in
                if own.last().map(|it| it.seconds) > other.last().map(|it| it.seconds) { &own } else { other }
            {
                let (own, other) = (at(&own, seconds), at(other, seconds));
                total.timeline.push(TimelinePoint {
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
