//! On which builds of a target each bug was first seen, last seen and fixed.

use std::collections::BTreeMap;
use std::fmt;
use std::time::SystemTime;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::check::{Device, Testbed};

/// One build of a target's driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// A hash of the driver's libraries and version strings.
    pub id: String,
    pub version: String,
    /// The name from `--build`. A new name makes a new build, because a driver can change outside its libraries.
    pub name: Option<String>,
}

/// A build, and the start of the command that used it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub build: Build,
    /// In RFC 3339 with a fixed length, so that later times compare as greater.
    pub time: String,
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Build { id, version, name }, day) = (&self.build, self.time.split('T').next().unwrap_or_default());
        match name {
            Some(name) => write!(f, "{name} ({day})"),
            None => write!(f, "{version}+{id} ({day})"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BugState {
    Open,
    Fixed,
    /// The bug was fixed, and a later build has it again.
    Back,
}

/// The history of one bug on one target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BugHistory {
    pub first_seen: Option<Moment>,
    pub last_seen: Option<Moment>,
    /// The first build of the latest fix.
    pub fixed: Option<Moment>,
    /// The latest build on which the bug's cases passed.
    pub last_passed: Option<Moment>,
}

fn latest(first: &Option<Moment>, second: &Option<Moment>) -> Option<Moment> {
    first.iter().chain(second).max_by_key(|moment| &moment.time).cloned()
}

impl BugHistory {
    pub fn seen(now: &Moment) -> BugHistory {
        BugHistory { first_seen: Some(now.clone()), last_seen: Some(now.clone()), ..BugHistory::default() }
    }

    pub fn passed(now: &Moment) -> BugHistory {
        BugHistory { fixed: Some(now.clone()), last_passed: Some(now.clone()), ..BugHistory::default() }
    }

    /// Adds what `other` knows. The order of joins does not matter, so shards can be merged at any time.
    pub fn join(&mut self, other: &BugHistory) {
        self.first_seen = self.first_seen.iter().chain(&other.first_seen).min_by_key(|moment| &moment.time).cloned();
        self.last_seen = latest(&self.last_seen, &other.last_seen);
        let last_seen = self.last_seen.as_ref();
        // A build on which the bug was seen has not fixed it, whatever the bug's own cases did there.
        let is_sound = |moment: &&Moment| last_seen.is_none_or(|seen| seen.build != moment.build);
        let passes = self.last_passed.iter().chain(&other.last_passed).filter(is_sound);
        self.last_passed = passes.max_by_key(|moment| &moment.time).cloned();
        let fixes = self.fixed.iter().chain(&other.fixed).filter(is_sound).sorted_by_key(|moment| &moment.time);
        let holds = |fix: &&Moment| last_seen.is_none_or(|seen| seen.time < fix.time);
        self.fixed = fixes.clone().find(holds).or(fixes.last()).cloned();
    }

    pub fn state(&self) -> BugState {
        match (&self.fixed, &self.last_seen) {
            (None, _) => BugState::Open,
            (Some(fixed), Some(seen)) if fixed.time <= seen.time => BugState::Back,
            (Some(_), _) => BugState::Fixed,
        }
    }

    /// Whether the latest result for the bug comes from `build`.
    pub fn is_checked_on(&self, build: &Build) -> bool {
        latest(&self.last_seen, &self.last_passed).is_some_and(|moment| moment.build == *build)
    }
}

impl fmt::Display for BugHistory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_back = self.state() == BugState::Back;
        let events = [
            ("first seen in", self.first_seen.as_ref()),
            ("last seen in", self.last_seen.as_ref().filter(|_| !is_back)),
            ("fixed in", self.fixed.as_ref()),
            ("back and last seen in", self.last_seen.as_ref().filter(|_| is_back)),
        ];
        let events = events.into_iter().filter_map(|(event, moment)| Some(format!("{event} {}", moment?))).join(", ");
        f.write_str(if events.is_empty() { "no build is recorded" } else { &events })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TargetHistory {
    /// A hash of the driver's name and of where the target was specified. The label of an unnamed target changes with the
    /// driver's version, and this does not.
    source: String,
    pub latest: Moment,
    /// The keys are the ids of findings and of known issues.
    pub bugs: BTreeMap<String, BugHistory>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// The keys are the targets' labels.
    pub targets: BTreeMap<String, TargetHistory>,
    /// The build of each target that this invocation uses.
    #[serde(skip)]
    pub in_use: BTreeMap<String, Moment>,
}

fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..10].into()
}

impl History {
    /// Identifies the build of each target in `testbed` but the baseline. Without a `name`, a build keeps its old name.
    pub fn identify_builds(&mut self, testbed: &Testbed, name: Option<&str>) -> Result<()> {
        let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
        let targets = testbed.devices.iter().filter(|it| !testbed.is_baseline(it)).into_group_map_by(|it| it.label());
        let identify = |(label, devices): (&String, &Vec<&Device>)| {
            let drivers = devices.iter().unique_by(|device| &device.target.library);
            let ids: Vec<String> = drivers.map(|device| testbed.build_id(device)).try_collect()?;
            Ok((label.clone(), short_hash(&ids.iter().sorted().dedup().join("\n"))))
        };
        for (label, id) in targets.par_iter().map(identify).collect::<Result<BTreeMap<String, String>>>()? {
            let Device { target, driver, version, .. } = targets[&label][0];
            let source = short_hash(&format!("{driver} {}", target.name.as_ref().unwrap_or(&target.origin)));
            let is_other_version =
                |(old, history): &(&String, &TargetHistory)| history.source == source && !targets.contains_key(*old);
            let old_label = self.targets.iter().find(is_other_version).map(|(old, _)| old.clone());
            let old = self.targets.remove(&label).or_else(|| self.targets.remove(&old_label?));
            let old_name =
                old.as_ref().map(|it| &it.latest.build).filter(|it| it.id == id).and_then(|it| it.name.clone());
            let build = Build { id, version: version.clone(), name: name.map(String::from).or(old_name) };
            let (latest, bugs) = (Moment { build, time: time.clone() }, old.map(|old| old.bugs).unwrap_or_default());
            self.in_use.insert(label.clone(), latest.clone());
            self.targets.insert(label, TargetHistory { source, latest, bugs });
        }
        Ok(())
    }

    /// Records an `event`, such as [`BugHistory::seen`], on the build of `target` that is in use.
    pub fn record(&mut self, target: &str, bug: &str, event: fn(&Moment) -> BugHistory) {
        if let Some((now, history)) = self.in_use.get(target).zip(self.targets.get_mut(target)) {
            history.bugs.entry(bug.into()).or_default().join(&event(now));
        }
    }

    /// The history on `target` of the bug that has these `ids`.
    pub fn of<'a>(&self, target: &str, ids: impl Iterator<Item = &'a str>) -> Option<BugHistory> {
        let bugs = &self.targets.get(target)?.bugs;
        ids.filter_map(|id| bugs.get(id)).cloned().reduce(|mut joined, other| {
            joined.join(&other);
            joined
        })
    }

    /// Adds the history of another output folder. `rename` gives the id that a bug of that folder has in this one.
    pub(super) fn merge(&mut self, other: History, rename: impl Fn(&String) -> String) {
        for (label, mut theirs) in other.targets {
            let bugs = std::mem::take(&mut theirs.bugs);
            let own = self.targets.entry(label).or_insert_with(|| theirs.clone());
            if own.latest.time < theirs.latest.time {
                (own.source, own.latest) = (theirs.source, theirs.latest);
            }
            bugs.iter().for_each(|(id, history)| own.bugs.entry(rename(id)).or_default().join(history));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Settings;
    use crate::target::Target;
    use crate::target::fake::Fake;

    /// Joins one event for each night. `A` means that the bug was seen on build `a`, and `a` that it passed there.
    fn after(nights: &str) -> BugHistory {
        let mut history = BugHistory::default();
        for (night, letter) in nights.chars().enumerate() {
            let build =
                Build { id: String::new(), version: String::new(), name: Some(letter.to_lowercase().collect()) };
            let event = if letter.is_uppercase() { BugHistory::seen } else { BugHistory::passed };
            history.join(&event(&Moment { build, time: night.to_string() }));
        }
        history
    }

    #[test]
    fn a_fix_is_the_first_build_that_passes_after_the_last_that_failed() {
        assert_eq!(after("ABcd").to_string(), "first seen in a (0), last seen in b (1), fixed in c (2)");
        assert_eq!(after("AbC").to_string(), "first seen in a (0), fixed in b (1), back and last seen in c (2)");
        assert_eq!(after("AbCde").to_string(), "first seen in a (0), last seen in c (2), fixed in d (3)");
        let states = ["AB", "Ab", "AbA", "AbB", "Aa"].map(|nights| after(nights).state());
        assert_eq!(states, [BugState::Open, BugState::Fixed, BugState::Back, BugState::Open, BugState::Open]);
    }

    #[test]
    fn joining_an_older_copy_changes_nothing() {
        for (older, newer) in [("A", "Abc"), ("Ab", "AbC"), ("Ab", "AbB"), ("AbC", "AbCd")] {
            for (mut joined, other) in [(after(older), after(newer)), (after(newer), after(older))] {
                joined.join(&other);
                assert_eq!(joined, after(newer));
            }
        }
    }

    #[test]
    fn an_unnamed_target_keeps_its_history_when_its_version_changes() {
        let target = Target { name: None, ..Fake::new(|_| None).named("build/fake.icd") };
        let (mut testbed, mut history) = (Testbed::of([target], Settings::default()), History::default());
        history.identify_builds(&testbed, None).unwrap();
        history.record("fake 1.0", "bug", BugHistory::seen);
        testbed.devices[0].version = "2.0".into();
        history.identify_builds(&testbed, None).unwrap();
        assert_eq!(history.targets.keys().collect_vec(), ["fake 2.0"]);
        assert_eq!(history.of("fake 2.0", ["bug"].into_iter()).unwrap().first_seen.unwrap().build.version, "1.0");
    }
}
