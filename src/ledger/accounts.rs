//! What a set of records adds up to.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Reason, Record, State};
use crate::case::{Level, Verdict};
use crate::check::Change;

/// The numbers of divergences by what became of them. Scripts rely on these keys, and on `seen` being the sum of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Accounts {
    pub seen: u64,
    pub filed: u64,
    pub repeats: u64,
    pub pending: u64,
    pub deferred: u64,
    pub dismissed: u64,
    /// How many of the repeats showed nothing but known issues.
    #[serde(skip)]
    pub known_repeats: u64,
}

impl Accounts {
    /// Whether the exit status is 1.
    pub fn has_new_failures(&self) -> bool {
        self.filed + self.pending + self.deferred > 0 || self.repeats > self.known_repeats
    }
}

impl fmt::Display for Accounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Accounts { seen, filed, repeats, pending, deferred, dismissed, known_repeats } = self;
        write!(f, "{seen} divergences: {filed} filed, {repeats} repeats ({known_repeats} of known issues), ")?;
        write!(f, "{pending} pending, {deferred} deferred, {dismissed} dismissed")
    }
}

/// Failures that look alike and that changed against the baseline in the same way.
#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    pub change: Change,
    /// A finding, a known issue, or the folder of the first such case.
    pub name: String,
    pub target: String,
    pub verdict: Option<Verdict>,
    pub levels: Vec<Level>,
    pub cases: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub accounts: Accounts,
    /// How many divergences showed each finding and known issue.
    pub hits: BTreeMap<String, u64>,
    /// The failures that were compared with a baseline, by their change, target and bug or kind.
    pub compared: IndexMap<(Change, String, String), Compared>,
    /// A message for each failure that was not the driver's fault.
    pub problems: Vec<String>,
}

impl Summary {
    pub(super) fn of<'a>(records: impl Iterator<Item = &'a Record>) -> Summary {
        let (mut summary, mut findings) = (Summary::default(), HashSet::new());
        for record in records {
            summary.count(record, &mut findings);
            record.bugs().for_each(|bug| *summary.hits.entry(bug.clone()).or_default() += record.count);
            for end in &record.ends {
                if let Reason::NotTheDriver { message } = &end.reason {
                    summary.problems.push(message.clone());
                }
            }
            if record.baseline.is_some() {
                summary.compare(record);
            }
        }
        summary
    }

    /// Counts a record in exactly one account, which is that of its most serious end. `findings` holds the bugs
    /// that earlier records have filed.
    fn count<'a>(&mut self, record: &'a Record, findings: &mut HashSet<&'a String>) {
        let (accounts, count) = (&mut self.accounts, record.count);
        // Against a baseline, a regression counts whether or not it is a known issue.
        let is_new = |reason: &Reason| match reason {
            Reason::Filed { is_known, .. } | Reason::Repeat { is_known, .. } => !is_known || record.baseline.is_some(),
            _ => false,
        };
        let mut new = record.ends.iter().map(|end| &end.reason).filter(|reason| is_new(reason)).peekable();
        accounts.seen += count;
        match record.state {
            State::Pending => accounts.pending += count,
            State::Deferred | State::Counted => accounts.deferred += count,
            _ if record.is_dismissed() => accounts.dismissed += count,
            _ if new.peek().is_none() => {
                accounts.repeats += count;
                accounts.known_repeats += count;
            }
            _ => {
                // Merged folders may each have filed the same bug, and then only the first counts as filed.
                let filed = new.any(|it| matches!(it, Reason::Filed { bug, .. } if findings.insert(bug)));
                accounts.filed += u64::from(filed);
                accounts.repeats += count - u64::from(filed);
            }
        }
    }

    fn compare(&mut self, record: &Record) {
        let mut add = |change: Change,
                       group: &str,
                       name: &str,
                       target: &str,
                       verdict: Option<Verdict>,
                       levels: &[Level]| {
            let row =
                Compared { change, name: name.into(), target: target.into(), verdict, levels: levels.into(), cases: 0 };
            self.compared.entry((change, target.into(), group.into())).or_insert(row).cases += record.count;
        };
        for end in &record.ends {
            match (&end.reason, end.reason.bug()) {
                (_, Some(bug)) => add(Change::Regressed, bug, bug, &record.target, end.verdict, &end.levels),
                (Reason::NoRegression { change, target, example }, _) => {
                    add(*change, example, example, target, end.verdict, &end.levels);
                }
                _ => {}
            }
        }
        let name = record.first_case.as_ref().map_or(record.kind.clone(), |folder| folder.display().to_string());
        if let Some(found) = record.unexplained.first().filter(|_| record.state != State::Sample) {
            add(Change::Regressed, &record.kind, &name, &record.target, Some(found.verdict), &found.levels);
        }
    }
}
