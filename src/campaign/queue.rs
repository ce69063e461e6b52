//! Which waiting case is triaged next.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use itertools::Itertools;

use super::Options;
use super::budget::{Budget, Work};
use crate::case::Verdict;
use crate::ledger::{Record, State};

/// The length of a case's first turn. Each further turn is twice as long, and waits for the cases that have had fewer.
const FIRST_TURN: Duration = Duration::from_secs(90);
/// In this last part of a run, waiting cases come before new cases.
const CLOSING_SHARE: f64 = 0.15;
const MAX_CLOSING: Duration = Duration::from_secs(60);
/// One in this many jobs may work on cases that look alike. Most large cases with a wrong value look alike.
const JOBS_PER_LOOKALIKE: usize = 4;

#[derive(Default)]
pub struct Queue {
    /// The id and the kind of each record that a job is working on.
    in_progress: HashMap<String, String>,
    /// The records that this run cannot triage, because their device is not in use or their case does not load.
    set_aside: HashSet<String>,
    seconds_by_target: HashMap<String, f64>,
    budget: Budget,
}

/// How long the next turn of `record` may last.
pub fn turn_of(record: &Record) -> Duration {
    FIRST_TURN * 2u32.pow(record.turns.min(4))
}

impl Queue {
    pub fn is_busy(&self) -> bool {
        !self.in_progress.is_empty()
    }

    /// Takes the record to triage now, if there is time for one. `is_idle` says that no new case is left to run.
    pub fn take(&mut self, records: &[&Record], options: &Options, elapsed: Duration, is_idle: bool) -> Option<Record> {
        let is_closing = options.time.is_some_and(|time| elapsed + time.mul_f64(CLOSING_SHARE).min(MAX_CLOSING) > time);
        let is_due = |record: &&Record| {
            let is_sample = record.state == State::Sample;
            let is_affordable =
                self.budget.allows(options.jobs, elapsed.as_secs_f64(), self.in_progress.len(), is_sample);
            // The reduction of a lookalike may show in a moment that this case is a repeat.
            let alike_in_progress = self.in_progress.values().filter(|kind| **kind == record.kind).count();
            let is_premature = alike_in_progress >= options.jobs.div_ceil(JOBS_PER_LOOKALIKE);
            is_idle || (!is_premature && (is_affordable || (is_closing && !is_sample)))
        };
        let is_free =
            |record: &&Record| !self.in_progress.contains_key(&record.id) && !self.set_aside.contains(&record.id);
        let waiting = records.iter().copied().filter(|it| matches!(it.state, State::Pending | State::Sample));
        let record = self.most_promising(&waiting.filter(is_free).filter(is_due).collect_vec(), records)?.clone();
        self.claim(&record);
        Some(record)
    }

    /// Reserves `record` for one job. Returns false if another job has it.
    pub fn claim(&mut self, record: &Record) -> bool {
        self.in_progress.insert(record.id.clone(), record.kind.clone()).is_none()
    }

    /// The candidate that is least like anything known. Among equals, targets get time in proportion to their backlog, a
    /// common kind goes first because it wastes the most while it is unknown, and a small case is the quickest to reduce.
    fn most_promising<'a>(&self, candidates: &[&'a Record], records: &[&Record]) -> Option<&'a Record> {
        let mut explained: HashMap<&str, u64> = HashMap::new();
        for record in records.iter().filter(|record| !candidates.is_empty() && record.bugs().next().is_some()) {
            *explained.entry(&record.kind).or_default() += record.count;
        }
        let (alike, backlog) =
            (candidates.iter().counts_by(|it| &it.kind), candidates.iter().counts_by(|it| &it.target));
        candidates.iter().copied().min_by_key(|record| {
            let is_slow = record.unexplained.iter().any(|it| it.rate.is_some() || it.verdict == Verdict::Hang);
            let familiarity = explained.get(record.kind.as_str()).map_or(0, |count| 1 + count.ilog(4));
            let served = self.seconds_by_target.get(&record.target).unwrap_or(&0.0) / backlog[&record.target] as f64;
            let urgency = (served as u64, Reverse(alike[&record.kind]), record.source_bytes);
            (record.state == State::Sample, record.turns, record.similar_bugs > 0, is_slow, familiarity, urgency)
        })
    }

    /// Ends a job's work on `record`. Unless `may_retry`, this run will not take the record again.
    pub fn release(&mut self, record: &Record, work: Work, may_retry: bool) {
        self.in_progress.remove(&record.id);
        self.set_aside.extend((!may_retry).then(|| record.id.clone()));
        *self.seconds_by_target.entry(record.target.clone()).or_default() += work.seconds;
        self.budget.charge(work, record.state == State::Sample);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ledger::{End, Reason};

    fn record(id: &str, target: &str, kind: &str) -> Record {
        Record { id: id.into(), target: target.into(), kind: kind.into(), count: 1, ..Record::default() }
    }

    /// The order in which the waiting ones of `records` are taken, if each takes nine seconds and stays unexplained.
    fn order(records: &[Record]) -> Vec<String> {
        let (mut queue, records) = (Queue::default(), records.iter().collect_vec());
        let next = || {
            let record = queue.take(&records, &crate::campaign::tests::options(1), Duration::ZERO, true)?;
            queue.release(&record, Work { seconds: 9.0, ..Work::default() }, false);
            Some(record.id)
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn what_is_least_like_anything_known_goes_first() {
        let reason = Reason::Repeat { bug: "bug".into(), is_known: false };
        let ends = vec![End { reason, verdict: None, levels: Vec::new() }];
        let records = [
            Record { state: State::Closed, count: 50, ends, ..record("explained", "a", "common") },
            Record { state: State::Deferred, ..record("deferred", "a", "rare") },
            Record { state: State::Sample, ..record("sample", "a", "rare") },
            Record { turns: 1, ..record("has had a turn", "a", "rare") },
            Record { similar_bugs: 1, ..record("has a known shape", "a", "rare") },
            record("of a familiar kind", "a", "common"),
            record("unlike anything", "a", "rare"),
        ];
        assert_eq!(
            order(&records),
            ["unlike anything", "of a familiar kind", "has a known shape", "has had a turn", "sample"]
        );
        assert_eq!(turn_of(&records[3]), 2 * turn_of(&records[6]));
    }

    #[test]
    fn targets_take_turns_and_common_kinds_come_first() {
        let records = [
            record("a1", "a", "rare"),
            record("a2", "a", "common"),
            record("a3", "a", "common"),
            record("b", "b", "other"),
        ];
        assert_eq!(order(&records), ["a2", "b", "a1", "a3"]);
    }
}
