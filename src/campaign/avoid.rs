//! Fuzzes past the bugs that are met often, by neutralising their patterns in new cases before those are built.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;

use super::Campaign;
use crate::case::{Case, Level};
use crate::check::Device;
use crate::findings::Bug;
use crate::generate::Feature;
use crate::identity::{Antidote, traits};

/// Cases with a bug's shape are rewritten once more than this share of them hit the bug.
const TOLERATED_HIT_RATE: f64 = 0.02;
/// This share of them always runs as it is, so that a fix or a second bug is noticed.
const LEAST_SHARE: f64 = 0.04;

#[derive(Default)]
struct Exposure {
    /// How many cases with the bug's shape have run as they were.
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

    /// Whether the run's case number `ordinal`, which has the shape of `bug`, is one of those that run as they are.
    fn lets_run(&mut self, bug: &str, ordinal: u64) -> bool {
        let Exposure { cases, hits } = self.0.entry(bug.into()).or_default();
        let share = if *hits == 0.0 { 1.0 } else { (TOLERATED_HIT_RATE * *cases / *hits).max(LEAST_SHARE) };
        // The multiples of the golden ratio spread evenly, whatever pattern the ordinals have.
        let runs = (ordinal as f64 * 0.618_033_988_749_895).fract() < share;
        *cases += f64::from(u8::from(runs));
        runs
    }
}

impl Campaign<'_> {
    /// Returns the cases to run in the place of `case`, each with its levels. The pattern of each common bug of `device` is
    /// neutralised, but only at the levels that have the bug.
    pub(super) fn past_known_bugs(
        &self,
        device: &Device,
        case: &Case,
        ordinal: u64,
        bugs: &[Bug],
    ) -> Result<Vec<(Case, Vec<Level>)>> {
        let (present, triage) = (traits(case), self.triage());
        let exposed = bugs.iter().filter(|bug| bug.is_exposed_by(&present)).collect_vec();
        let mut avoided = exposed.iter().map(|bug| &bug.id).unique().collect_vec();
        avoided.retain(|id| !self.avoidance[device.id].lock().lets_run(id, ordinal));
        let may_add_volatile = self.options.selection.wants(Feature::Volatile) != Some(false);
        let mut antidotes = Level::BOTH.map(|level| (level, Vec::<Antidote>::new()));
        for bug in exposed.iter().filter(|bug| avoided.contains(&&bug.id)) {
            let Some(curable) = triage.curable(device, bug)?.filter(|it| it.is_exposed_by(&present)) else { continue };
            let antidote = Antidote::gentlest(&curable.antidotes, may_add_volatile);
            for (_, list) in antidotes.iter_mut().filter(|(level, _)| curable.bug.identity.levels.contains(level)) {
                list.extend(antidote.filter(|it| !list.contains(it)).cloned());
            }
        }
        let neutralise = |case: Case, antidote: &Antidote| match antidote.applied_to(&case) {
            Some(rewritten) if device.lacks(&rewritten).is_none() => {
                Case { note: format!("{}\nA known bug is avoided by {antidote}.", case.note), ..rewritten }
            }
            _ => case,
        };
        let variants = antidotes.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            (alike[0].1.iter().fold(case.clone(), neutralise), alike.iter().map(|(level, _)| *level).collect_vec())
        });
        // An antidote may not apply, and then both levels have the same case after all.
        let mut variants = variants.collect_vec();
        if variants.iter().map(|(case, _)| case).all_equal() {
            variants.truncate(1);
            variants[0].1 = Level::BOTH.into();
        }
        Ok(variants)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_case_is_rewritten_for_a_rare_bug_and_a_few_stay_as_they_are_for_a_common_one() {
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
