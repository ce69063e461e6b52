//! New cases on one device: several to a program, split when that fails, and each divergence followed up.

use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::schedule::Batch;
use super::vary::varied;
use super::{Campaign, Coverage, pending_name};
use crate::case::{Case, Level, Outcome, Verdict};
use crate::check::{Change, Device, Sighting, Testbed, judge, thread_cpu};
use crate::findings::Queued;
use crate::generate::{Generated, seeded};
use crate::identity::traits;
use crate::triage::Bug;

/// How one case fared at one level.
struct Run {
    verdict: Verdict,
    sighting: Option<Sighting>,
}

struct Admitted {
    ordinal: u64,
    generated: Generated,
    levels: Vec<Level>,
    /// One for each of `levels`.
    runs: Vec<Run>,
}

impl Campaign<'_> {
    pub(super) fn fuzz(&self, device: &Device, ordinals: Vec<u64>) -> Result<()> {
        let (start, cpu) = (Instant::now(), Testbed::driver_cpu());
        let mut batch = Batch { ordinals, ..Batch::default() };
        let indices = batch.ordinals.iter().map(|&ordinal| self.options.shard.index(ordinal)).join(", ");
        let task = format!("cases {indices} of seed {} on {}", self.options.seed, device.label());
        let result = self.panic_log.survive(&task, || self.fill(device, &mut batch));
        batch.totals.cpu_seconds = (Testbed::driver_cpu() - cpu).as_secs_f64();
        batch.spent.new_cases = batch.totals.cpu_seconds - batch.spent.confirming;
        let favour = if self.options.coverage == Coverage::Guide {
            self.guide.favour(device, start.elapsed().as_secs_f64())
        } else {
            1.0
        };
        batch.time = start.elapsed().div_f64(favour);
        self.schedule().finished(device, batch);
        result.map(drop)
    }

    /// Runs one case from outside on every device. Gives the points that it was first to reach.
    pub fn try_case(&self, case: &Case) -> Result<Vec<crate::check::Point>> {
        let mut reached = Vec::new();
        for device in self.testbed.devices.iter().filter(|device| device.lacks(case).is_none()) {
            let (bugs, mut sightings) = (self.pipeline(None).bugs_on(device), Vec::new());
            for level in Level::BOTH {
                let mut ran = self.testbed.run_alone(device, case, level, self.watch())?;
                self.learn(device, &[case], level, &ran)?;
                reached.extend(ran.reached.concat());
                let (outcome, was_watched) = (ran.outcomes.remove(0), !ran.reached.is_empty());
                let sighting = Sighting { level, outcome, company: Vec::new(), history: ran.history, was_watched };
                sightings.extend(judge(case, &sighting.outcome).diverges().then_some(sighting));
            }
            self.follow_up(device, case, sightings.into_iter(), &bugs)?;
        }
        self.losses()?;
        Ok(reached)
    }

    fn fill(&self, device: &Device, batch: &mut Batch) -> Result<()> {
        let bugs = self.pipeline(None).bugs_on(device);
        let (mut admitted, own_cpu) = (Vec::new(), thread_cpu());
        for &ordinal in &batch.ordinals {
            let index = self.options.shard.index(ordinal);
            let mut generated = match self.options.coverage {
                Coverage::Guide => self.guided_case(device, index),
                Coverage::Off | Coverage::Measure => seeded(self.options.seed, index, &self.options.selection),
            };
            generated.case.add_options(&self.testbed.settings.options);
            device.fit(&mut generated.case);
            if self.options.varies
                && let Some(case) = varied(self.testbed, device, &generated.case, ordinal)?
            {
                generated.case = case;
            }
            if device.lacks(&generated.case).is_some() || !self.testbed.takes_setup_of(device, &generated.case)? {
                batch.totals.skipped += 1;
                batch.done.push(ordinal);
                continue;
            }
            match self.levels_worth_running(device, &generated.case, ordinal, &bugs) {
                levels if levels.is_empty() => {
                    batch.totals.avoided += 1;
                    batch.done.push(ordinal);
                }
                levels => admitted.push(Admitted { ordinal, generated, levels, runs: Vec::new() }),
            }
        }
        for level in Level::BOTH {
            let mut wanted = admitted.iter_mut().filter(|it| it.levels.contains(&level)).collect_vec();
            let runs = self.run_all(device, &wanted.iter().map(|it| &it.generated.case).collect_vec(), level)?;
            runs.into_iter().for_each(|(at, run)| wanted[at].runs.push(run));
        }
        batch.spent.own_on_new_cases = thread_cpu().saturating_sub(own_cpu).as_secs_f64();
        for Admitted { ordinal, generated, levels, runs } in admitted {
            let (verdicts, sightings): (Vec<_>, Vec<_>) =
                runs.into_iter().map(|run| (run.verdict, run.sighting)).unzip();
            let cpu = Testbed::driver_cpu();
            let followed = self.follow_up(device, &generated.case, sightings.into_iter().flatten(), &bugs);
            batch.spent.confirming += (Testbed::driver_cpu() - cpu).as_secs_f64();
            followed?;
            let never_ran = verdicts.iter().all(|&verdict| verdict == Verdict::Skip);
            if never_ran && self.testbed.lost(device).is_some() {
                continue;
            }
            batch.done.push(ordinal);
            if never_ran {
                batch.totals.skipped += 1;
                continue;
            }
            let judged_at = levels.iter().zip(&verdicts).find(|(_, verdict)| **verdict != Verdict::Skip);
            judged_at.into_iter().try_for_each(|(&level, _)| self.check_comparable(device, &generated.case, level))?;
            batch.judged.push(ordinal);
            batch.totals.completed += 1;
            batch.features.extend(&generated.features);
            for (level, verdict) in levels.into_iter().zip(verdicts) {
                *batch.totals.verdicts.entry(level).or_default().entry(verdict).or_default() += 1;
            }
        }
        Ok(())
    }

    /// Both, but for those at which `case` would most likely hit a bug that has been met often.
    fn levels_worth_running(&self, device: &Device, case: &Case, ordinal: u64, bugs: &[Bug]) -> Vec<Level> {
        let (present, mut levels) = (traits(case), Vec::from(Level::BOTH));
        for Bug { id, identity, .. } in
            bugs.iter().filter(|bug| bug.is_exposed_by(&present) && bug.is_likely_in(case.std))
        {
            if identity.levels.iter().any(|level| levels.contains(level))
                && !self.schedule().admits(device, id, ordinal)
            {
                levels.retain(|level| !identity.levels.contains(level));
            }
        }
        levels
    }

    /// The run of each of `cases`, with its place among them.
    fn run_all(&self, device: &Device, cases: &[&Case], level: Level) -> Result<Vec<(usize, Run)>> {
        let (groups, mut runs) = (Case::joinable(cases, &device.info.capabilities), Vec::new());
        for group in &groups {
            self.run_together(device, &group.iter().map(|&member| cases[member]).collect_vec(), level, &mut runs)?;
        }
        Ok(groups.concat().into_iter().zip(runs).collect())
    }

    /// Adds a run for each of `cases`. A program that does not build is halved until the cause stands alone.
    fn run_together(&self, device: &Device, cases: &[&Case], level: Level, runs: &mut Vec<Run>) -> Result<()> {
        let ran = self.testbed.run_batch(device, cases, level, self.watch())?;
        self.learn(device, if ran.unbuilt { &[] } else { &cases[..ran.outcomes.len()] }, level, &ran)?;
        let sighting = |outcome: &Outcome| {
            let company = cases.iter().map(|&case| case.clone()).collect();
            Sighting {
                level,
                outcome: outcome.clone(),
                company,
                history: ran.history.clone(),
                was_watched: !ran.reached.is_empty(),
            }
        };
        if ran.unbuilt && cases.len() > 1 {
            let first = runs.len();
            let verdict = judge(cases[0], &ran.outcomes[0]);
            // Each halving of a silent program would cost the whole time limit.
            let part = if verdict == Verdict::Hang { 1 } else { cases.len().div_ceil(2) };
            cases.chunks(part).try_for_each(|part| self.run_together(device, part, level, runs))?;
            // If the parts build, it is the whole that fails.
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
    fn follow_up(
        &self,
        device: &Device,
        case: &Case,
        sightings: impl Iterator<Item = Sighting>,
        bugs: &[Bug],
    ) -> Result<()> {
        let by_verdict = sightings.chunk_by(|sighting| judge(case, &sighting.outcome));
        for (verdict, alike) in &by_verdict {
            let mut alike = alike.collect_vec();
            let levels = alike.iter().map(|sighting| sighting.level).collect();
            let sighting = alike.pop().expect("a group is not empty");
            let seen = device.found(verdict, levels, &sighting.outcome);
            if !self.is_regression(device, case, &seen)? {
                continue;
            }
            let count = |bug: &Bug| {
                self.note_compared(Change::Regressed, bug.id.clone(), device, &seen);
                let hits = self.schedule().count(device, &bug.id, self.start.elapsed());
                self.options.triage && bug.wants_sample(hits)
            };
            let name = match self.pipeline(None).admit(device, case, (&seen, sighting), bugs, &count)? {
                None => continue,
                Some(Queued::Pending { folder, is_first }) => {
                    if is_first {
                        self.guide.credit_bug(device, case);
                    }
                    pending_name(&folder)
                }
                Some(Queued::Deferred { kind, folder }) => {
                    self.schedule().tally.only_counted += u64::from(folder.is_none());
                    kind
                }
            };
            self.note_compared(Change::Regressed, name, device, &seen);
            self.schedule().tally.devices[device.id].first_divergence.get_or_insert(self.start.elapsed().as_secs_f64());
        }
        Ok(())
    }
}
