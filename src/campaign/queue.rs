//! Which pending case is triaged next, and whether there is time for one.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::Options;
use crate::case::Verdict;
use crate::findings::kind_of;
use crate::triage::is_sample;

/// Triage may always take this share of the jobs' time.
const SHARE: f64 = 0.03;
/// Early on every bug is new, so triage gets this share on top, until the extra time adds up to `EARLY_SECONDS`.
const EARLY_SHARE: f64 = 0.47;
const EARLY_SECONDS: f64 = 660.0;
/// The part of that for repeats, which are only now and then another bug.
const SAMPLE_SHARE: f64 = 0.01;
/// A case's first turn. Each further one is twice as long, and waits for all cases that have had fewer.
const FIRST_TURN: Duration = Duration::from_secs(90);
/// In this last part of a run, pending cases come before new ones.
const CLOSING_SHARE: f64 = 0.15;
const MAX_CLOSING: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Queue {
    taken: HashSet<PathBuf>,
    /// How many turns each unfinished case has had.
    turns: HashMap<PathBuf, u32>,
    in_hand: usize,
    /// By driver.
    seconds: HashMap<String, f64>,
    sample_seconds: f64,
}

fn driver(folder: &Path) -> String {
    kind_of(folder).split('-').next().unwrap_or_default().to_owned()
}

impl Queue {
    pub fn in_hand(&self) -> usize {
        self.in_hand
    }

    /// How long `folder` may now be reduced for.
    pub fn turn(&self, folder: &Path) -> Duration {
        FIRST_TURN * (1 << self.turns.get(folder).unwrap_or(&0))
    }

    /// The case to triage now, if any. With `idle` there is nothing else to do.
    pub fn take(&mut self, pending: &[PathBuf], options: &Options, elapsed: Duration, idle: bool) -> Option<PathBuf> {
        let job_seconds = elapsed.as_secs_f64() * options.jobs as f64;
        let allowance = SHARE * job_seconds + (EARLY_SHARE * job_seconds).min(EARLY_SECONDS);
        let affordable = self.in_hand < options.jobs.div_ceil(2) && self.seconds.values().sum::<f64>() < allowance;
        let closing = options.time.is_some_and(|time| elapsed + time.mul_f64(CLOSING_SHARE).min(MAX_CLOSING) > time);
        let is_due = |folder: &&PathBuf| match is_sample(folder) {
            true => affordable && self.sample_seconds < SAMPLE_SHARE * job_seconds,
            false => affordable || closing,
        };
        let waiting = pending.iter().filter(|folder| !self.taken.contains(*folder) && (idle || is_due(folder)));
        let folder = self.most_promising(waiting.collect())?.clone();
        self.taken.insert(folder.clone());
        self.in_hand += 1;
        Some(folder)
    }

    /// A common bug wastes the most while it is unknown, and a small, steady case is the quickest to reduce. So drivers
    /// get time in proportion to what waits for them.
    fn most_promising<'a>(&self, waiting: Vec<&'a PathBuf>) -> Option<&'a PathBuf> {
        let (tried, alike) =
            (self.taken.iter().counts_by(|it| kind_of(it)), waiting.iter().counts_by(|it| kind_of(it)));
        let backlog = waiting.iter().filter(|it| !is_sample(it)).counts_by(|it| driver(it));
        waiting.into_iter().min_by_key(|folder| {
            let (kind, driver) = (kind_of(folder), driver(folder));
            let served = self.seconds.get(&driver).unwrap_or(&0.0) / *backlog.get(&driver).unwrap_or(&1) as f64;
            let is_slow = [Verdict::Flaky, Verdict::Hang].iter().any(|verdict| kind.contains(&verdict.to_string()));
            let size = folder.join("kernel.cl").metadata().map_or(0, |it| it.len());
            (
                is_sample(folder),
                self.turn(folder),
                is_slow,
                served as u64,
                Reverse(alike[&kind] / (1 + tried.get(&kind).unwrap_or(&0))),
                size,
            )
        })
    }

    pub fn finished(&mut self, folder: &Path, time: Duration, wants_more: bool) {
        self.in_hand -= 1;
        if wants_more {
            self.taken.remove(folder);
            *self.turns.entry(folder.to_owned()).or_default() += 1;
        }
        *self.seconds.entry(driver(folder)).or_default() += time.as_secs_f64();
        self.sample_seconds += if is_sample(folder) { time.as_secs_f64() } else { 0.0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drivers_take_turns_and_common_steady_kinds_come_first() {
        let names = ["a-flaky-1-1", "a-crash-1-1-sample", "a-crash-2-1", "a-crash-3-1", "a-crash-3-2", "b-crash-1-1"];
        let (pending, mut queue) = (names.map(PathBuf::from), Queue::default());
        let order = [(); 6].map(|()| {
            let waiting = pending.iter().filter(|it| !queue.taken.contains(*it)).collect();
            let next = queue.most_promising(waiting).unwrap();
            queue.taken.insert(next.clone());
            queue.in_hand += 1;
            queue.finished(next, Duration::from_secs(9), false);
            pending.iter().position(|it| it == next).unwrap()
        });
        assert_eq!(order, [3, 5, 2, 4, 0, 1]);
    }

    #[test]
    fn a_long_reduction_lets_the_others_pass_and_then_gets_a_longer_turn() {
        let ([slow, other], mut queue) = (["a-crash-1-1", "a-crash-1-2"].map(PathBuf::from), Queue::default());
        (queue.taken, queue.in_hand) = ([slow.clone()].into(), 1);
        queue.finished(&slow, FIRST_TURN, true);
        assert!(queue.taken.is_empty());
        assert_eq!(queue.most_promising(vec![&slow, &other]), Some(&other));
        assert_eq!(queue.turn(&slow), FIRST_TURN * 2);
    }
}
