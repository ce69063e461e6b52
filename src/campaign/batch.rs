//! Generates a batch of new cases for one device, executes them, and hands their divergences to triage.

use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;

use super::schedule::Batch;
use super::vary::varied;
use super::{Campaign, Coverage};
use crate::case::{Case, Level, Verdict};
use crate::check::{Attempt, Device, Execution, Testbed, judge, thread_cpu};
use crate::findings::Bug;
use crate::generate::{Generated, Selection, seeded};
use crate::ledger::Record;

/// A case that is going to run. One ordinal has two such cases if it is rewritten differently for its two levels.
struct Planned {
    ordinal: u64,
    generated: Generated,
    levels: Vec<Level>,
    /// Whether the case was rewritten to avoid a known bug.
    is_rewritten: bool,
}

impl Campaign<'_> {
    pub(super) fn fuzz(&self, device: &Device, ordinals: Vec<u64>) -> Result<()> {
        let (start, cpu) = (Instant::now(), Testbed::driver_cpu());
        let mut batch = Batch { ordinals, ..Batch::default() };
        let indices = batch.ordinals.iter().map(|&ordinal| self.options.shard.index(ordinal)).join(", ");
        let task = format!("cases {indices} of seed {} on {}", self.options.seed, device.label());
        let result = self.panic_log.catch(&task, || self.run_cases(device, &mut batch));
        batch.totals.cpu_seconds = (Testbed::driver_cpu() - cpu).as_secs_f64();
        batch.spent.new_cases = batch.totals.cpu_seconds - batch.spent.confirming;
        batch.time = start.elapsed();
        self.schedule.lock().finished(device, batch);
        result.map(drop)
    }

    /// Generates the cases of `batch`. A case that `device` cannot run is counted and left out.
    fn plan(&self, device: &Device, batch: &mut Batch, selection: &Selection, bugs: &[Bug]) -> Result<Vec<Planned>> {
        let mut planned = Vec::new();
        for &ordinal in &batch.ordinals {
            let mut generated = seeded(self.options.seed, self.options.shard.index(ordinal), selection);
            generated.case.add_options(&self.testbed.settings.options);
            device.fit(&mut generated.case);
            if self.options.varies
                && !generated.has_stock_kernels
                && let Some(case) = varied(self.testbed, device, &generated.case, ordinal)?
            {
                generated.case = case;
            }
            if device.lacks(&generated.case).is_some() || !self.testbed.accepts_setup_of(device, &generated.case)? {
                batch.totals.skipped += 1;
                batch.done.push(ordinal);
                continue;
            }
            let cpu = Testbed::driver_cpu();
            let variants = self.past_known_bugs(device, &generated.case, ordinal, bugs)?;
            batch.spent.confirming += (Testbed::driver_cpu() - cpu).as_secs_f64();
            for (case, levels) in variants {
                let is_rewritten = case != generated.case;
                let (features, families) = (generated.features.clone(), generated.families.clone());
                planned.push(Planned {
                    ordinal,
                    generated: Generated { case, features, families, ..generated },
                    levels,
                    is_rewritten,
                });
            }
        }
        Ok(planned)
    }

    fn run_cases(&self, device: &Device, batch: &mut Batch) -> Result<()> {
        let (triage, own_cpu) = (self.triage(), thread_cpu());
        let is_guided = self.options.coverage == Coverage::Guide;
        let focus = is_guided.then(|| self.guide.focus(device, self.options.seed ^ batch.ordinals[0]));
        let selection = self.options.selection.steered_to(focus.iter().flat_map(|focus| focus.families.clone()));
        let mut planned = self.plan(device, batch, &selection, &triage.bugs_on(device))?;
        planned.sort_by_key(|it| it.generated.has_stock_kernels);
        let cases = planned.iter().map(|it| (&it.generated.case, &it.levels[..])).collect_vec();
        let attempt = Attempt { measures_coverage: self.options.coverage != Coverage::Off, ..Attempt::default() };
        let (own, stock) = cases.split_at(planned.partition_point(|it| !it.generated.has_stock_kernels));
        let mut executions = self.testbed.execute(device, own, attempt)?;
        // Coverage is counted in compilers, which have little to do for stock kernels.
        executions.extend(self.testbed.execute(
            device,
            stock,
            Attempt { reuses_program: true, ..Attempt::default() },
        )?);
        if let Some(focus) = focus {
            let used = planned.iter().flat_map(|it| &it.generated.families).copied().collect();
            let points = executions.iter_mut().flatten().flat_map(|it| std::mem::take(&mut it.new_points)).collect();
            self.guide.learn(device, focus, &used, planned.len(), points);
        }
        batch.spent.own_on_new_cases = thread_cpu().saturating_sub(own_cpu).as_secs_f64();
        // Another job may have filed a bug while the batch ran.
        let bugs = triage.bugs_on(device);
        for variants in planned.iter().zip(executions).collect_vec().chunk_by(|a, b| a.0.ordinal == b.0.ordinal) {
            let cpu = Testbed::driver_cpu();
            let admitted = self.admit_variants(device, variants, &bugs);
            batch.spent.confirming += (Testbed::driver_cpu() - cpu).as_secs_f64();
            admitted?;
            let executions = || variants.iter().flat_map(|(planned, all)| all.iter().map(move |it| (*planned, it)));
            let Some((Planned { ordinal, generated, .. }, judged)) =
                executions().find(|it| it.1.verdict != Verdict::Skip)
            else {
                // A case that was skipped because its device is lost stays open for the next run.
                if self.testbed.lost(device).is_none() {
                    batch.totals.skipped += 1;
                    batch.done.push(variants[0].0.ordinal);
                }
                continue;
            };
            batch.done.push(*ordinal);
            batch.judged.push(*ordinal);
            batch.totals.completed += 1;
            batch.totals.avoided += u64::from(variants.iter().any(|(planned, _)| planned.is_rewritten));
            batch.features.extend(&generated.features);
            for (_, Execution { level, verdict, .. }) in executions() {
                *batch.totals.verdicts.entry(*level).or_default().entry(*verdict).or_default() += 1;
            }
            self.check_comparable(device, &generated.case, judged.level)?;
        }
        Ok(())
    }

    /// Admits the divergences of the cases of one ordinal. If two cases fail alike at one level each, that is probably one
    /// failure at both levels. So one case runs at the other level too, and stands for both if it fails there as well.
    fn admit_variants(&self, device: &Device, variants: &[(&Planned, Vec<Execution>)], bugs: &[Bug]) -> Result<()> {
        let admit = |Planned { generated, .. }: &Planned, executions: &[Execution]| {
            let records = self.triage().admit(device, &generated.case, executions, bugs)?;
            self.note_divergences(device, &records);
            Ok(())
        };
        if let [(_, first), (planned, second)] = variants
            && let verdict = first[0].verdict
            && verdict == second[0].verdict
            && verdict.diverges()
            && verdict != Verdict::Hang
        {
            let case = [(&planned.generated.case, &Level::BOTH[..])];
            let both = self.testbed.execute(device, &case, Attempt::default())?.remove(0);
            if both.iter().all(|it| it.verdict == verdict) {
                return admit(planned, &both);
            }
        }
        variants.iter().try_for_each(|(planned, executions)| admit(planned, executions))
    }

    /// Tells avoidance and the statistics about the `records` of a case.
    fn note_divergences(&self, device: &Device, records: &[Record]) {
        for record in records.iter().filter(|record| !record.is_dismissed()) {
            record.bugs().for_each(|bug| self.avoidance[device.id].lock().count_hit(bug));
            self.schedule.lock().tally.devices[device.id]
                .first_divergence
                .get_or_insert(self.start.elapsed().as_secs_f64());
        }
    }

    /// Runs a case that `device` has judged on the baseline too, until one such case has had a verdict on both. A case
    /// that passes needs no baseline, so without this check a baseline that can run nothing would go unnoticed.
    fn check_comparable(&self, device: &Device, case: &Case, level: Level) -> Result<()> {
        let is_due = |_: &&Device| !self.schedule.lock().tally.comparable.contains(&device.id);
        let Some(baseline) = self.testbed.baseline_for(device).filter(is_due) else { return Ok(()) };
        if device.is_comparable_with(judge(case, &self.testbed.run(baseline, case, level, Attempt::default())?)) {
            self.schedule.lock().tally.comparable.insert(device.id);
        }
        Ok(())
    }
}
