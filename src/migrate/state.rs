//! Format 1 of an output folder's `.state/campaign.json`, which had no ledger beside it.
//!
//! The ledger adopts the pending cases of such a folder, as it does every case that has no record.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

/// The fields of format 1 that the upgrade reads.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Statistics {
    /// How often each bug was met.
    counts: BTreeMap<String, u64>,
    /// The first release did not write this list.
    runs: Vec<String>,
    features: BTreeMap<String, u64>,
    timeline: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    seconds: f64,
    cases: u64,
}

impl Statistics {
    /// A name for the run that gave these statistics. Every copy of the folder must get the same name, so that `merge`
    /// counts the run once.
    fn derived_run_name(&self) -> Option<String> {
        let timeline: Vec<(u64, u64)> =
            self.timeline.iter().map(|it| ((it.seconds * 100.0) as u64, it.cases)).collect();
        // `merge` renames bugs, so their counts identify a run only where there is nothing else.
        let counts = Some(&self.counts).filter(|counts| timeline.is_empty() && !counts.is_empty());
        let text = format!("{timeline:?} {:?} {counts:?}", self.features);
        (counts.is_some() || !timeline.is_empty()).then(|| blake3::hash(text.as_bytes()).to_hex()[..16].to_owned())
    }
}

/// Whether the pending case in the folder `name` was kept as a sample of a bug's repeats. Only its name said so.
pub fn is_old_sample(name: &str) -> bool {
    name.ends_with("-sample")
}

/// Turns the `state` of the folder `out` into format 2.
/// Returns the ledger's records for the counts of bugs, which format 1 kept in this file.
pub fn upgrade_state(state: &mut Value, out: &Path) -> serde_json::Result<Vec<Value>> {
    let old = Statistics::deserialize(serde_json::Map::deserialize(&*state)?)?;
    let runs = if old.runs.is_empty() { Vec::from_iter(old.derived_run_name()) } else { old.runs };
    // A folder's counts only grew, so the name of its first run identifies them at any later time.
    let record = |(bug, count): (&String, &u64)| {
        // A bug without a folder was a known issue.
        let reason = if out.join(bug).is_dir() { "filed" } else { "repeat" };
        let end = json!({ "reason": reason, "bug": bug, "is_known": false });
        Some(json!({ "id": format!("{}/{bug}", runs.first()?), "state": "closed", "count": count, "ends": [end] }))
    };
    let mut records: Vec<Value> = old.counts.iter().filter_map(record).collect();
    let mut merged = serde_json::Map::new();
    for mut share in state["merged"].as_object().into_iter().flat_map(|shares| shares.values()).cloned() {
        records.extend(upgrade_state(&mut share, out)?);
        let last_run = share["runs"].as_array().and_then(|runs| runs.last()?.as_str()).map(str::to_owned);
        merged.extend(last_run.map(|name| (name, share)));
    }
    (state["format"], state["runs"], state["merged"]) = (json!(2), json!(runs), json!(merged));
    Ok(records)
}
