//! New cases on one device: several to a program, split when that fails, and each divergence followed up.

use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::schedule::Batch;
use super::{Bug, Campaign, SAMPLE_TAG, bugs_on, recognise};
use crate::case::{Case, Level, Outcome, Verdict};
use crate::check::{Attempt, Device, Lab, Sighting, judge};
use crate::findings::{Store, traits};
use crate::generate::seeded;

/// How one case fared at one level.
struct Run {
    verdict: Verdict,
    sighting: Option<Sighting>,
}

impl Campaign<'_> {
    pub(super) fn fuzz(&self, device: &Device, ordinals: Vec<u64>) -> Result<()> {
        let (start, cpu) = (Instant::now(), Lab::driver_cpu());
        let mut batch = Batch { ordinals, ..Batch::default() };
        let result = self.fill(device, &mut batch);
        batch.totals.cpu_seconds = (Lab::driver_cpu() - cpu).as_secs_f64();
        batch.spent.new_cases = batch.totals.cpu_seconds - batch.spent.confirming;
        batch.time = start.elapsed();
        self.schedule().finished(device, batch);
        result
    }

    fn fill(&self, device: &Device, batch: &mut Batch) -> Result<()> {
        let bugs = bugs_on(device, &self.store(), self.known);
        let mut admitted = Vec::new();
        for &ordinal in &batch.ordinals {
            let generated = seeded(self.options.seed, self.options.shard.index(ordinal), &self.options.selection);
            let present = traits(&generated.case);
            let mut risks = bugs.iter().filter(|bug| bug.signature.is_exposed_by(&present));
            if generated.case.lacking(&device.info.capabilities).is_some() {
                batch.totals.skipped += 1;
            } else if !risks.all(|bug| self.schedule().admits(device, &bug.id, ordinal)) {
                batch.totals.avoided += 1;
            } else {
                admitted.push((ordinal, generated));
                continue;
            }
            batch.done.push(ordinal);
        }
        let cases = admitted.iter().map(|(_, generated)| &generated.case).collect_vec();
        for group in Case::joinable(&cases, &device.info.capabilities) {
            let members = group.iter().map(|&member| cases[member]).collect_vec();
            let mut runs: [Vec<Run>; 2] = Default::default();
            for (level, runs) in Level::BOTH.into_iter().zip(&mut runs) {
                self.run_together(device, &members, level, runs)?;
            }
            let [unoptimised, optimised] = runs;
            for (&member, runs) in group.iter().zip(unoptimised.into_iter().zip(optimised)) {
                let (ordinal, generated) = &admitted[member];
                let verdicts = [runs.0.verdict, runs.1.verdict];
                let cpu = Lab::driver_cpu();
                let followed = self.follow_up(device, &generated.case, [runs.0.sighting, runs.1.sighting], &bugs);
                batch.spent.confirming += (Lab::driver_cpu() - cpu).as_secs_f64();
                followed?;
                if verdicts == [Verdict::Skip; 2] && self.lab.lost(device).is_some() {
                    continue;
                }
                batch.done.push(*ordinal);
                if verdicts == [Verdict::Skip; 2] {
                    batch.totals.skipped += 1;
                    continue;
                }
                batch.judged.push(*ordinal);
                batch.totals.completed += 1;
                batch.features.extend(&generated.features);
                for (level, verdict) in Level::BOTH.into_iter().zip(verdicts) {
                    *batch.totals.verdicts.entry(level).or_default().entry(verdict).or_default() += 1;
                }
            }
        }
        Ok(())
    }

    /// Adds a run for each of `cases`. A program that does not build is halved until the cause stands alone.
    fn run_together(&self, device: &Device, cases: &[&Case], level: Level, runs: &mut Vec<Run>) -> Result<()> {
        let ran = self.lab.run_batch(device, cases, level, Attempt::default())?;
        let sighting = |outcome: &Outcome| {
            let batch = (cases.len() > 1).then(|| Case::join(cases));
            Sighting { level, outcome: outcome.clone(), batch, history: ran.history.clone() }
        };
        if ran.unbuilt && cases.len() > 1 {
            let first = runs.len();
            cases.chunks(cases.len().div_ceil(2)).try_for_each(|half| self.run_together(device, half, level, runs))?;
            // Both halves build, so it is the whole that fails.
            let verdict = judge(cases[0], &ran.outcomes[0]);
            let unexplained = runs[first..].iter().all(|run| run.verdict != verdict)
                && verdict.diverges()
                && verdict != Verdict::Hang;
            if let Some(run) = runs[first..].iter_mut().find(|run| unexplained && run.sighting.is_none()) {
                *run = Run { verdict, sighting: Some(sighting(&ran.outcomes[0])) };
            }
            return Ok(());
        }
        for (case, outcome) in cases.iter().zip(&ran.outcomes) {
            let verdict = judge(case, outcome);
            runs.push(Run { verdict, sighting: verdict.diverges().then(|| sighting(outcome)) });
        }
        match &cases[ran.outcomes.len()..] {
            [] => Ok(()),
            rest => self.run_together(device, rest, level, runs),
        }
    }

    /// Counts each failure of a case as a repeat, or confirms it and saves it for triage.
    fn follow_up(&self, device: &Device, case: &Case, sightings: [Option<Sighting>; 2], bugs: &[Bug]) -> Result<()> {
        let by_verdict = sightings.into_iter().flatten().chunk_by(|sighting| judge(case, &sighting.outcome));
        for (verdict, alike) in &by_verdict {
            let mut alike = alike.collect_vec();
            let levels = alike.iter().map(|sighting| sighting.level).collect();
            let sighting = alike.pop().expect("a group is not empty");
            let seen = device.found(verdict, levels, &sighting.outcome);
            let mut tag = "";
            if let Some(bug) = recognise(self.lab, device, case, &seen, bugs)? {
                let hits = self.schedule().count(device, &bug.id, self.start.elapsed());
                // Taking a trigger out can hide another bug too, so ever fewer repeats are reduced all the same.
                let certain = !bug.signature.fingerprint.is_empty();
                if certain || bug.is_known || !self.options.triage || hits.isqrt().pow(2) != hits {
                    continue;
                }
                tag = SAMPLE_TAG;
            }
            if self.store().lookalikes(case, &seen) >= Store::LOOKALIKE_CAP {
                continue;
            }
            let Some(mut confirmed) = self.lab.confirm(device, case, sighting)? else { continue };
            confirmed.note.clone_from(&case.note);
            self.store().add_pending(&confirmed, tag)?;
            self.schedule().tally.devices[device.id].first_divergence.get_or_insert(self.start.elapsed().as_secs_f64());
        }
        Ok(())
    }
}
