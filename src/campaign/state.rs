//! The progress and the statistics that an output folder keeps between runs, in `.state/campaign.json`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rangemap::RangeSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::case::{Level, Verdict, write_file};
use crate::check::Gap;
use crate::ledger::Record;
use crate::migrate::upgrade_state;

const FORMAT: u64 = 2;
const MAX_MOMENTS: usize = 400;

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
pub struct Statistics {
    /// The cases that are done, for each sequence of cases and each device.
    pub done: BTreeMap<String, BTreeMap<String, RangeSet<u64>>>,
    /// The bugs that the latest run was the first to meet.
    pub latest: Vec<String>,
    pub devices: BTreeMap<String, DeviceTotals>,
    /// In how many judged cases each feature was.
    pub features: BTreeMap<String, u64>,
    pub spent: Spent,
    pub timeline: Vec<Moment>,
    /// For each device, the least reached parts of its driver.
    pub gaps: BTreeMap<String, Vec<Gap>>,
    /// The random name of each run that these statistics come from, oldest first. `merge` recognises a folder by them.
    pub runs: Vec<String>,
    /// The figures of each folder that was merged into this one.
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

    /// Reads the statistics in `out`, and the ledger's records for the counts that an earlier release kept among them.
    /// Findings do not depend on this file, so a damaged file only costs a warning. The folder's `owner` moves it aside.
    pub(super) fn load(out: &Path, owner: bool) -> Result<(Statistics, Vec<Record>)> {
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
            eprintln!("warning: {} is damaged ({error}), so statistics and progress start afresh", path.display());
            if owner {
                let names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
                let aside = names.into_iter().find(|name| !name.exists()).expect("some number is free");
                fs::rename(&path, &aside).with_context(|| format!("cannot move {}", path.display()))?;
                eprintln!("note: the damaged file is now {}", aside.display());
            }
            Ok(Default::default())
        })
    }

    pub fn save(&self, out: &Path) -> Result<()> {
        let mut value = serde_json::to_value(self)?;
        value["format"] = FORMAT.into();
        write_file(&Statistics::path(out), &serde_json::to_vec(&value)?)
    }

    /// Adds another folder's own figures, in place of any from an earlier time in that folder.
    pub(super) fn add_share(&mut self, mut share: Statistics) {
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
        let (spacing, mut kept) = (point.seconds / MAX_MOMENTS as f64, f64::MIN);
        self.timeline.retain(|it| {
            let keeps = it.seconds - kept >= spacing || it.seconds == point.seconds;
            kept = if keeps { it.seconds } else { kept };
            keeps
        });
    }

    /// This folder's own figures together with those merged into it. Shards ran side by side, so their times overlap.
    pub fn total(&self) -> Statistics {
        let mut total = Statistics { merged: BTreeMap::new(), ..self.clone() };
        for part in self.merged.values() {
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
