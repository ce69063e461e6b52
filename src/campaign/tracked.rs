//! The findings of an output folder and the known issues as one list, in which each bug stands once.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::{BugHistory, BugState, History};
use crate::findings::{Bug, Finding, Known, Published, Store, is_same_example};

/// The three lists in which bugs are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    New,
    /// The bug is in the gallery, and is not a known issue.
    Published,
    Known,
}

/// A finding, a known issue, or a finding that has been accepted as a known issue.
pub struct TrackedBug<'a> {
    pub id: &'a str,
    pub finding: Option<&'a Finding>,
    /// The entries of the known-issues file that list this bug's own case. They all have one id.
    pub entries: Vec<&'a Bug>,
    pub published: Option<&'static Published>,
    pub standing: Standing,
    /// The bug's history on each target that has one.
    pub history: BTreeMap<String, BugHistory>,
}

impl<'a> TrackedBug<'a> {
    pub fn all(store: &'a Store, known: &'a Known, history: &History) -> Vec<TrackedBug<'a>> {
        let (mut issues, mut bugs) = (known.issues.iter().into_group_map_by(|&it| it.id.as_str()), Vec::new());
        for finding in &store.findings {
            let (issue, published) = (known.issue_for(finding), store.published_as(finding));
            let standing = match (issue, published) {
                (Some(_), _) => Standing::Known,
                (None, Some(_)) => Standing::Published,
                (None, None) => Standing::New,
            };
            let own = issue.filter(|issue| is_same_example(&issue.case, &finding.case));
            let entries = own.and_then(|issue| issues.remove(issue.id.as_str())).unwrap_or_default();
            let history = BTreeMap::new();
            bugs.push(TrackedBug { id: &finding.id, finding: Some(finding), entries, published, standing, history });
        }
        for (id, entries) in issues.into_iter().sorted_by_key(|(id, _)| *id) {
            let published = store
                .published_for(&entries[0].identity.driver)
                .into_iter()
                .find(|it| is_same_example(&it.finding.case, &entries[0].case));
            let (standing, history) = (Standing::Known, BTreeMap::new());
            bugs.push(TrackedBug { id, finding: None, entries, published, standing, history });
        }
        for bug in &mut bugs {
            let on = |target: &String| Some((target.clone(), history.of(target, bug.ids())?));
            bug.history = history.targets.keys().filter_map(on).collect();
            // An entry for the version on which a bug was found does not excuse the bug on another version.
            if bug
                .finding
                .and_then(|it| known.issue_for(it))
                .is_some_and(|issue| !bug.is_listed_where_seen(known, issue))
            {
                bug.standing = if bug.published.is_some() { Standing::Published } else { Standing::New };
            }
        }
        bugs
    }

    fn is_listed_where_seen(&self, known: &Known, issue: &Bug) -> bool {
        let open = self.history.iter().filter(|(_, history)| history.state() != BugState::Fixed);
        let mut sightings = open.filter_map(|(target, history)| Some((target, history.last_seen.as_ref()?)));
        sightings.all(|(target, seen)| known.lists_on(issue, &seen.build.version, target))
    }

    /// The ids under which the ledger and the history may have this bug.
    pub fn ids(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        [self.id].into_iter().chain(self.entries.first().map(|entry| entry.id.as_str())).dedup()
    }

    /// Whether the bug is fixed on every target on which it has a history.
    pub fn is_fixed(&self) -> bool {
        !self.history.is_empty() && self.history.values().all(|history| history.state() == BugState::Fixed)
    }

    /// Whether someone has yet to fix or accept the bug.
    pub fn is_unresolved(&self) -> bool {
        self.standing != Standing::Known && !self.is_fixed()
    }

    /// The bug's share of `hits`, which counts divergences by id.
    pub fn hits(&self, hits: &BTreeMap<String, u64>) -> Option<u64> {
        self.ids().filter_map(|id| hits.get(id).copied()).sum1()
    }
}
