//! Runs fewer of the cases that would most likely hit a bug that has been met often.

use std::collections::HashMap;

use crate::case::{Case, Level, Verdict};
use crate::findings::Bug;
use crate::identity::traits;

/// Cases with a bug's shape are left out once more than this share of them hit the bug.
const TOLERATED_HIT_RATE: f64 = 0.02;
/// This share of them always runs, so that a fix or a second bug is noticed.
const LEAST_SHARE: f64 = 0.04;
/// The hit rate of a bug with fewer hits than this is not known well enough.
const LEAST_HITS: f64 = 3.0;

#[derive(Default)]
struct Exposure {
    /// How many cases with the bug's shape have run.
    cases: f64,
    hits: f64,
}

/// The exposure of one device to each of its bugs.
#[derive(Default)]
pub struct Avoidance(HashMap<String, Exposure>);

impl Avoidance {
    pub fn count_hit(&mut self, bug: &str) {
        self.0.entry(bug.into()).or_default().hits += 1.0;
    }

    /// Whether the run's case number `ordinal`, which has the shape of `bug`, is one of those that still run.
    fn lets_run(&mut self, bug: &str, ordinal: u64) -> bool {
        let Exposure { cases, hits } = self.0.entry(bug.into()).or_default();
        let share = if *hits < LEAST_HITS { 1.0 } else { (TOLERATED_HIT_RATE * *cases / *hits).max(LEAST_SHARE) };
        // The multiples of the golden ratio spread evenly, whatever pattern the ordinals have.
        let runs = (ordinal as f64 * 0.618_033_988_749_895).fract() < share;
        *cases += f64::from(u8::from(runs));
        runs
    }

    /// The levels at which `case` is worth running.
    pub fn levels_to_run(&mut self, case: &Case, ordinal: u64, bugs: &[Bug]) -> Vec<Level> {
        let (present, mut levels) = (traits(case), Vec::from(Level::BOTH));
        // A front end's rejection in one version of the language says little about the other versions.
        let is_likely = |bug: &&Bug| bug.identity.symptom.verdict != Verdict::Rejected || bug.case.std == case.std;
        for Bug { id, identity, .. } in bugs.iter().filter(|bug| bug.is_exposed_by(&present)).filter(is_likely) {
            if identity.levels.iter().any(|level| levels.contains(level)) && !self.lets_run(id, ordinal) {
                levels.retain(|level| !identity.levels.contains(level));
            }
        }
        levels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_bug_costs_no_case_and_a_common_bug_leaves_a_few() {
        let share_that_runs = |cases_per_hit: usize| {
            let (mut avoidance, mut ran) = (Avoidance::default(), 0);
            for ordinal in 0..10_000 {
                if avoidance.lets_run("bug", ordinal) {
                    ran += 1;
                    (ran % cases_per_hit == 0).then(|| avoidance.count_hit("bug"));
                }
            }
            (ran as f64 / 100.0).round()
        };
        assert_eq!([100, 10, 1].map(share_that_runs), [100.0, 20.0, 4.0]);
    }
}
