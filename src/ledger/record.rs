//! The record of one divergence, which is one case that fails on one target.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::case::{Case, Found, Level, Verdict};
use crate::check::Change;
use crate::emit;
use crate::findings::Bug;
use crate::identity::lookalike;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// The case is confirmed, and waits in `pending/`. Its reduction has begun if the record has a best case.
    #[default]
    Pending,
    /// The case looks like a repeat. It waits in `pending/` all the same, because a second bug can need the same constructs.
    Sample,
    /// The case waits in `deferred/`, because many pending cases look like it.
    Deferred,
    /// The case was not saved, because many deferred cases look like it.
    Counted,
    /// Every failure of the case has an end.
    Closed,
}

/// Why a failure needs no more work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Reason {
    /// The failure became the finding `bug`. `is_known` says that a known issue covers the failure.
    Filed { bug: String, is_known: bool },
    /// The failure was shown to be the finding or the known issue `bug`.
    Repeat { bug: String, is_known: bool },
    /// The case did not fail again.
    NotReproduced,
    /// The baseline itself failed, and no target has cured that failure.
    BaselineFailed,
    /// The failure is not a regression of `target`. The folder `example` holds the first case of this kind.
    NoRegression { change: Change, target: String, example: String },
    /// The failure is not shown to be the driver's: a hand-written kernel is or may be at fault, or `repro.c` does not fail.
    NotTheDriver { message: String },
    /// Someone removed the case's folder before triage was done with it.
    Removed,
}

impl Reason {
    pub fn repeat_of(bug: &Bug) -> Reason {
        Reason::Repeat { bug: bug.id.clone(), is_known: bug.is_known }
    }

    /// The finding or the known issue that explains the failure.
    pub fn bug(&self) -> Option<&String> {
        if let Reason::Filed { bug, .. } | Reason::Repeat { bug, .. } = self { Some(bug) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    #[serde(flatten)]
    pub reason: Reason,
    /// How the case failed. The counts of earlier releases do not say.
    pub verdict: Option<Verdict>,
    #[serde(default)]
    pub levels: Vec<Level>,
}

impl End {
    pub fn new(found: &Found, reason: Reason) -> End {
        End { reason, verdict: Some(found.verdict), levels: found.levels.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub id: String,
    pub state: State,
    /// How many divergences the record stands for. Divergences whose case is not saved share one record if one invocation
    /// met them, they are of one kind, and they ended in the same way.
    pub count: u64,
    /// Where the first case came from: its seed and index, or its path.
    pub origin: String,
    pub target: String,
    /// The baseline that the target was compared with.
    pub baseline: Option<String>,
    /// A name that divergences share if nothing short of a reduction tells them apart.
    pub kind: String,
    /// How many known bugs have this symptom and a shape that the case contains, and yet were not shown to be the cause.
    pub similar_bugs: usize,
    /// The length of the first case's source.
    pub source_bytes: usize,
    /// The folder of the case as it first failed, relative to the output folder.
    pub first_case: Option<PathBuf>,
    /// The folder of the smallest case that an unfinished reduction has reached, relative to `first_case`.
    pub best_case: Option<PathBuf>,
    /// How many turns of triage the case has used up.
    pub turns: u32,
    /// The failures that have no end yet. A case has two failures if its two levels give different verdicts.
    pub unexplained: Vec<Found>,
    /// A failure has several ends if the case contains several bugs.
    pub ends: Vec<End>,
}

impl Record {
    /// A pending record of a case that failed as `found`, which is not in a ledger yet.
    pub fn new(case: &Case, found: &Found) -> Record {
        Record {
            count: 1,
            origin: case.note.lines().next().unwrap_or_default().into(),
            target: found.label(),
            kind: lookalike(case, found),
            source_bytes: emit::code(case).len(),
            unexplained: vec![found.clone()],
            ..Record::default()
        }
    }

    /// The same record, for a run against `baseline`. Such a run works only on its own records, so they must share neither
    /// folders nor caps with the records of other runs.
    pub fn against(self, baseline: Option<&String>) -> Record {
        let kind = baseline.map_or(self.kind.clone(), |name| slug::slugify(format!("{} against {name}", self.kind)));
        Record { kind, baseline: baseline.cloned(), ..self }
    }

    /// Whether the case waits on disk for triage.
    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Pending | State::Sample | State::Deferred)
    }

    /// The findings and the known issues that the case has shown.
    pub fn bugs(&self) -> impl Iterator<Item = &String> {
        self.ends.iter().filter_map(|end| end.reason.bug())
    }

    /// Whether the divergence has ended without showing any bug.
    pub fn is_dismissed(&self) -> bool {
        self.state == State::Closed && self.bugs().next().is_none()
    }
}
